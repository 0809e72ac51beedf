-- Motion blur, alone and in a world; and a world's lens.
local spread = require("shot.spread")

-- An even streak of length n adds n²/12 to the variance along it.
local function streak(before, after)
  return math.sqrt(12 * math.max(after - before, 0))
end

local function measure(t, options)
  options.size = { 96, 360 }
  local scene = t:open("shot/lens.lua", options)
  local light, across, down = spread(scene:pass("sharp"), 0, 132, 96, 96)
  local kept, blurred_across, blurred_down = spread(scene:pass("result"), 0, 132, 96, 96)
  t:finite(scene)
  return streak(across, blurred_across), streak(down, blurred_down), kept / light
end

fx.test("a thing blurs by its speed times the shutter, along its way only", function(t)
  for _, speed in ipairs { 2, -4 } do
    local along, across, kept = measure(t, { set = { distance = 2, size = 4, speed = speed } })
    local expected = math.abs(speed) * 360 / 50
    t:near(along, expected, 0.1 * expected)
    t:near(across, 0, 2)
    t:near(kept, 1, 0.1)
  end
end)

fx.test("the camera's keys blur what stands still, and a cut does not", function(t)
  local set = { distance = 2, size = 4 }
  local along = measure(t, { set = set, preset = "shot/dolly.preset" })
  t:near(along, 3 / 0.96 * 360 / 50, 2.5) -- 3 m/s, where the image is 0.96 m high
  t:near(measure(t, { set = set, preset = "shot/cut.preset" }), 0, 2)
end)

local function world(t, set, seconds)
  local scene = t:open("shot/world.lua", { size = { 160, 160 }, quality = "low", set = set })
  scene:seek(seconds)
  return scene
end

-- The largest step between neighbours along a column: 1 for a sharp edge of the brightest value.
local function sharpness(image, x)
  local steepest, brightest = 0, 0
  for y = 1, select(2, image:size()) - 1 do
    steepest = math.max(steepest, math.abs(image:pixel(x, y) - image:pixel(x, y - 1)))
    brightest = math.max(brightest, (image:pixel(x, y)))
  end
  return steepest / brightest
end

fx.test(
  "a world blurs a body, a track and what update writes, each falling at one speed",
  function(t)
    local scene = world(t, {}, 0.5)
    local blurred = scene:pass("motion blur")
    for name, x in pairs { body = 40, track = 80, written = 120 } do
      t:ok(sharpness(blurred, x) < 0.5, name)
    end
    local motion = scene:pass("motion")
    for _, x in ipairs { 40, 80, 120 } do
      -- Half of 4.9 m/s for 1/45 s, at 80 pixels a metre.
      t:near(select(2, motion:min(x, 0, 1, 160)), -4.9 / 45 * 80 / 2, 0.45)
    end
    t:finite(scene)
    local playing = scene:image()
    scene:seek(0.1)
    scene:seek(0.5)
    t:equal(scene:image(), playing)
    t:ok(sharpness(world(t, { blur = false }, 0.5):pass("scene"), 120) > 0.9)
  end
)

fx.test("a camera that update moves blurs the world", function(t)
  t:near(world(t, { dolly = 3 }, 0.5):pass("motion"):pixel(80, 80), -3 / 45 * 80 / 2, 0.1)
end)

fx.test("a world blurs a reflection too, multisampled or not", function(t)
  local expected = 18 / 45 * 240 / (2 * 12 * math.tan(math.rad(27 / 2)))
  for _, quality in ipairs { "medium", "high" } do
    local function width_of_reflection(speed)
      local set = { speed = speed, f_stop = 1000 }
      local scene = t:open("shot/puddle.lua", { size = { 120, 240 }, quality = quality, set = set })
      local image = scene:pass("scene")
      local floor, columns = 0.1 * image:max(40, 160, 40, 50), 0
      for x = 40, 79 do
        columns = columns + (image:max(x, 160, 1, 50) > floor and 1 or 0)
      end
      return columns
    end
    t:near(width_of_reflection(18) - width_of_reflection(0), expected, 0.3 * expected, quality)
  end
end)

fx.test("an even image stays even, whatever its size", function(t)
  for _, size in ipairs { { 144, 80 }, { 131, 90 }, { 128, 96 } } do
    local image = t:open("shot/even.lua", { size = size }):pass("result")
    t:near(image:min(), 0.5, 1e-3, table.concat(size, "x"))
    t:near(image:max(), 0.5, 1e-3, table.concat(size, "x"))
  end
end)
