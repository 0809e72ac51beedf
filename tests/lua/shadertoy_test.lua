-- Shadertoy exports and lone fragment shaders, run as scenes.
local stand_ins = require("tools.shadertoy.stand_ins")
local stock = require("tools.shadertoy.stock")

local function open(t, name, set)
  return t:open("shadertoy/" .. name, { size = { 16, 8 }, set = set })
end

-- A pixel counted from the bottom left, as shaders do.
local function at(image, x, y)
  local _, height = image:size()
  return { image:pixel(x, height - 1 - y) }
end

local function bytes_at(scene, x, y)
  local pixel = at(scene:image(), x, y)
  for i = 1, 4 do
    pixel[i] = math.floor(pixel[i] * 255 + 0.5)
  end
  return pixel
end

local function buffer_at(scene, name, x, y)
  return at(scene:texture(name):read(), x, y)
end

for _, shape in ipairs { "api", "page" } do
  fx.test(
    "buffers of the " .. shape .. " shape see this frame before them, and the last after",
    function(t)
      -- A counts its frames and copies B, which is ten times A. Image shows A, B and A's copy.
      local scene = open(t, "counter_" .. shape .. ".json")
      t:equal(bytes_at(scene, 3, 3), { 1, 10, 0, 255 })
      t:equal(bytes_at(scene, 3, 3), { 1, 10, 0, 255 }, "drawing advances nothing")
      scene:step(4)
      t:equal(bytes_at(scene, 3, 3), { 5, 50, 40, 255 })
      t:near(buffer_at(scene, "buffer_a", 0, 0), { 5, 40, 4, 4 / 60 })
      scene:seek(2 / 60)
      t:equal(bytes_at(scene, 3, 3), { 3, 30, 20, 255 })
    end
  )
end

fx.test("a discarded pixel holds the frame before last", function(t)
  local scene = open(t, "discard.json")
  scene:step(3) -- frames 0, 1 and 2 write 10, 11 and 12; later ones discard
  t:equal(bytes_at(scene, 0, 0)[1], 11)
  scene:step()
  t:equal(bytes_at(scene, 0, 0)[1], 12)
end)

fx.test("a Sound pass, old or new, gives its wave with no seam between seconds", function(t)
  for _, name in ipairs { "sound.json", "sound.frag" } do
    local scene = open(t, name)
    t:between(scene:sound(0.1):rms { channel = 1 }, 0.35, 0.36)
    scene:seek(0.95)
    local mix, left, right = scene:sound(0.1), {}, {}
    for i = 1, 4800 do
      left[i], right[i] = 0.5 * math.sin(2 * math.pi * 441 * (0.95 + (i - 1) / 48000)), 1
    end
    t:near(mix:samples { channel = 1 }, left, 0.002, name)
    t:near(mix:samples { channel = 2 }, right, 0.002, "it is clamped")
  end
end)

fx.test("iMouse follows a press, a drag and a release", function(t)
  local scene = open(t, "input.json")
  local function after(input)
    scene:input(input)
    scene:step()
    return buffer_at(scene, "buffer_a", 0, 0)
  end
  t:equal(after { mouse = { 0.25, 0.25 } }, { 0, 0, 0, 0 })
  t:equal(after { mouse_left = true }, { 4, 2, 4, 2 })
  t:equal(after { mouse = { 0.53, 0.75 } }, { 8, 6, 4, -2 })
  t:equal(after { mouse_left = false, mouse = { 1, 1 } }, { 8, 6, -4, -2 })
end)

fx.test("the keyboard's rows are held, pressed and toggled", function(t)
  local scene = open(t, "input.json")
  local function after(input)
    scene:input(input)
    scene:step()
    return buffer_at(scene, "buffer_a", 1, 0) -- the three rows of A, then the left arrow held
  end
  t:equal(after { a = true }, { 1, 1, 1, 0 })
  t:equal(after { left = true }, { 1, 0, 1, 1 })
  t:equal(after { a = false, left = false }, { 0, 0, 1, 0 })
  t:equal(after { a = true }, { 1, 1, 0, 0 })
end)

fx.test("the date is a parameter that runs with the time", function(t)
  local scene = open(t, "input.json", { date = "2023-12-31 23:59:59" })
  t:equal(buffer_at(scene, "buffer_a", 2, 0), { 2023, 11, 31, 86399 })
  scene:step(90)
  t:equal(buffer_at(scene, "buffer_a", 2, 0), { 2024, 0, 1, 0.5 })
  t:fails(function()
    open(t, "input.json", { date = "2023-02-29" })
  end, "'2023-02-29' is not a day")
end)

fx.test("a shader is told the sizes and the rates", function(t)
  local scene = open(t, "input.json")
  t:near(buffer_at(scene, "buffer_a", 3, 0), { 16, 8, 1, 1 / 60 })
  t:equal(buffer_at(scene, "buffer_a", 4, 0), { 256, 3, 16, 0 })
  t:equal(buffer_at(scene, "buffer_a", 5, 0), { 0, 0, 0, 1 }, "an empty channel")
end)

fx.test("each reader of a buffer has its own filter and wrap", function(t)
  -- The buffer holds 10 x. Channels: nearest and clamped, linear and repeating, mipmapped, no pass.
  local scene = open(t, "samplers.json")
  t:equal(bytes_at(scene, 0, 0), { 20, 25, 75, 255 })
  t:equal(bytes_at(scene, 1, 0), { 150, 0, 0, 255 })
end)

fx.test("Cube A returns the direction that each texel was drawn for", function(t)
  local image = open(t, "cube.json"):image()
  for x = 0, 15 do
    for y = 0, 7 do
      local direction = fx.vec3(math.cos(x), y - 3.5, 3 * math.sin(x)):normalize()
      local expected = { 0.5 + direction.x / 2, 0.5 + direction.y / 2, 0.5 + direction.z / 2, 1 }
      t:near(at(image, x, y), expected, 1.5 / 255)
    end
  end
end)

fx.test("a Book of Shaders file runs as it is", function(t)
  local scene = open(t, "book.frag")
  scene:input { mouse = { 0.5, 0.5 } }
  scene:step(30)
  t:near(at(scene:image(), 3, 5), { 3.5 / 16, 5.5 / 8, 0.5, 0.5 }, 1 / 255)
end)

fx.test("a glslViewer file gets its buffers, varyings and includes", function(t)
  local scene = open(t, "viewer.frag")
  scene:step(9)
  t:near(at(scene:image(), 3, 5), { 3.5 / 16, 10 / 255, 9 / 255, 1 }, 0.6 / 255)
end)

fx.test("the noise has the kinship of channels that 3D noise relies on", function(t)
  local image = stand_ins.make(stock.NAMED.rgba_noise, true):read()
  local sum, squares, neighbours = 0, 0, 0
  for y = 0, 255, 5 do
    for x = 0, 255, 5 do
      local r, _, b = image:pixel(x, y)
      local _, g, _, a = image:pixel((x + 37) % 256, (y + 17) % 256)
      t:equal({ g, a }, { r, b })
      sum, squares = sum + r, squares + (r - 0.5) ^ 2
      neighbours = neighbours + (r - 0.5) * (image:pixel((x + 1) % 256, y) - 0.5)
    end
  end
  t:near(sum / 52 ^ 2, 0.5, 0.02)
  t:near(squares / 52 ^ 2, 1 / 12, 0.005)
  t:near(neighbours / squares, 0, 0.07)
end)

fx.test("the Bayer matrix holds each of 64 levels once", function(t)
  local image, seen = stand_ins.make(stock.NAMED.bayer, true):read(), {}
  for i = 0, 63 do
    seen[math.floor(image:pixel(i % 8, math.floor(i / 8)) * 64 + 0.5) + 1] = true
  end
  for level = 1, 64 do
    t:ok(seen[level], "level " .. level)
  end
end)

fx.test("the font has its letters at their codes, with distances", function(t)
  local image = stand_ins.make(stock.NAMED.font, true):read()
  local function centre(character)
    local code = character:byte()
    return { image:pixel(code % 16 * 64 + 32, math.floor(code / 16) * 64 + 30) }
  end
  t:equal({ centre("I")[1], centre("O")[1], centre(" ")[1] }, { 1, 0, 0 })
  t:ok(centre("I")[4] < 0.5 and centre("O")[4] > 0.55 and centre(" ")[4] > 0.95)
end)

fx.test("each kind of stand-in has its size, and is not flat", function(t)
  local kinds = {}
  for _, entry in pairs(stock.NAMED) do
    kinds[entry.kind .. " " .. entry.look] = entry
  end
  for name, entry in pairs(kinds) do
    local small = setmetatable({}, { __index = entry })
    if entry.size[1] > 256 then small.size = { 64, 64 } end
    local texture = stand_ins.make(small, true)
    t:equal({ texture:size() }, small.size, name)
    local image, least, most = texture:read(), 1, 0
    for i = 0, 999 do
      local red = image:pixel(i * 7 % small.size[1], math.floor(i * small.size[2] / 1000))
      least, most = math.min(least, red), math.max(most, red)
    end
    t:ok(most - least > 0.15, name)
  end
end)
