-- The font's shapes are in fonts/make_shapes.lua.
local gpu = require("gpu")
local text = require("fx.text")

local FONT = "fonts/shapes.ttf"

local function measure(words, options)
  options = options or {}
  options.font = FONT
  return fx.font.quads(words, options)
end

local function ink(target)
  local image, sum = target:read(), 0
  local width, height = image:size()
  for y = 0, height - 1 do
    for x = 0, width - 1 do
      sum = sum + image:pixel(x, y)
    end
  end
  return sum
end

local function printed(size, words, options)
  local target = gpu.target({ size = size, format = "rgba16f" })
  options.font = FONT
  text.print(fx.pass({ target = target }), words, options)
  return target
end

fx.test("letters advance by the font's widths, less its kerning", function(t)
  t:near(measure("H H").width, (600 + 400 + 600) / 800)
  t:near(measure("VA").width, 2)
  t:near(measure("AV").width, 2 - 200 / 800)
  t:near(measure("AV").max, { 1.75, 1 })
  local function width(words)
    return fx.font.quads(words).width
  end
  t:ok(width("To") < width("T") + width("o") - 0.1, "the default font kerns too")
end)

fx.test("characters beyond ASCII find their glyphs, and Hebrew runs from the right", function(t)
  local function corners(words)
    return measure(words).mesh:data().positions
  end
  t:equal(corners("é😀"), corners("AH"))
  t:equal(corners("אב"), corners("HA"))
  t:equal(corners("T אב O"), corners("T HA O"))
  t:equal(corners("\u{FEFF}A\r\nH"), corners("A\nH"))
end)

fx.test("lines are aligned, spaced and wrapped", function(t)
  local line = 1200 / 800
  t:near(measure("A\n\nA").min, { 0, -2 * line })
  t:near(measure("A\nA", { line_spacing = 2 }).min, { 0, -2 * line })
  t:near(measure("AA", { align = "center" }).min, { -1, 0 })
  t:near(measure("AA\nA", { align = "right" }).max, { 0, 1 })
  local wrapped = measure("A A A AAAA A", { width = 2.6 })
  t:near({ wrapped.width, wrapped.min.y }, { 4, -3 * line })
  t:equal(measure("").mesh:counts(), 0)
end)

fx.test("a glyph's pixels add up to its area, from under a pixel to many", function(t)
  -- A parabola fills two thirds of the triangle of its control points.
  local areas = { A = 1 / 2, D = 2 / 3, O = 1 / 2 + 4 * (2 / 3) / 8 - 1 / 16 }
  for letter, area in pairs(areas) do
    for _, height in ipairs({ 0.6, 3.3, 41.7 }) do
      local target = printed(48, letter, { height = height, position = { 2.3, 3.6 } })
      t:near(ink(target) / height ^ 2, area, 0.003, letter .. height)
    end
  end
end)

fx.test("an edge is one pixel wide in a letter 20,000 pixels high", function(t)
  -- The top of the arch, which is level to 0.001 pixels within this target.
  local target = printed(4, "D", { height = 20000, position = { -9998, 1.25 } })
  for y, covered in ipairs({ 0, 0.75, 1, 1 }) do
    t:near(gpu.pixel(target, 1, y - 1)[1], covered, 0.02)
  end
end)

fx.test("text on a surface keeps its area at a grazing angle, and shows over it", function(t)
  local camera = fx.camera({ position = { 0, 0.5, 10 }, ortho = 4, orbit = false })
  local flat = fx.quat.axis_angle({ 1, 0, 0 }, -math.pi / 2)
  local paint = { font = FONT, height = 2, rotation = flat, lit = false, color = { 1, 1, 1 } }
  local target = gpu.target({ size = 32, format = "rgba16f", depth = true })
  local pass = fx.pass({ target = target, camera = camera, clear = { 0, 0, 0 } })
  pass:draw(fx.mesh.plane({ size = 15 }), gpu.shader("", "vec4(0.0)"))
  text.new("A", paint):draw(pass)
  local sine = 0.5 / math.sqrt(0.5 ^ 2 + 10 ^ 2)
  t:near(ink(target) / (16 ^ 2 / 2 * sine), 1, 0.01)
end)

fx.test("painted text is lit as a material is", function(t)
  local light = require("fx.lighting").new({ sun = 3000 })
  local camera = fx.camera({ position = { 0, 0, 3 }, fov = 1, orbit = false })
  local function shade(draw)
    local target = gpu.target({ size = 3, format = "rgba16f" })
    draw(fx.pass({ target = target, camera = camera, uniforms = light.uniforms }))
    return gpu.pixel(target, 1, 1)
  end
  local color = { 0.6, 0.3, 0.1 }
  local painted = shade(function(pass)
    text.new("H", { font = FONT, height = 1, position = { 0, -0.5, 0 }, color = color }):draw(pass)
  end)
  local solid = shade(function(pass)
    require("fx.material").new({ color = color }):draw(pass, gpu.square())
  end)
  t:near(painted, solid, 0.002)
end)

fx.test("strokes follow the middle of a letter's ink", function(t)
  local paths, length = fx.font.paths("T", { font = FONT }).paths, 0
  for _, path in ipairs(paths) do
    for i, point in ipairs(path) do
      t:near(math.min(math.abs(point.x - 0.5), math.abs(point.y - 15 / 16)), 0, 0.012)
      length = length + point:distance(path[math.max(i - 1, 1)])
    end
  end
  t:near(length, 2 * 7 / 8, 0.05, "each stroke stops half its width short of its end")
  t:near(fx.font.paths(".", { font = FONT }).paths, { { { 1 / 16, 1 / 16 } } }, 0.012)
  local square = { { 0, 0 }, { 0, 1 }, { 0.5, 1 }, { 0.5, 0 }, { 0, 0 } }
  t:near(fx.font.paths("H", { font = FONT, follow = "outlines" }).paths, { square })
end)

fx.test("neon's lamps share its lumens along the sign, wherever it is turned", function(t)
  local place = { font = FONT, height = 2, position = { 5, 1, 0 }, rotation = 90 }
  place.lumens, place.lamps, place.follow = 900, 3, "outlines"
  local sign = text.neon("HHH", place)
  t:equal(#sign.lamps, 3)
  for i, lamp in ipairs(sign.lamps) do
    local middle = 2 * (0.75 * (i - 1) + 0.25 - 1.125)
    t:near(lamp.lumens, 300)
    t:near({ lamp.position.y, lamp.position.z }, { 2, -middle }, 1e-4)
    t:ok(lamp.position.x > 5, "in front")
  end
  t:near({ sign.min.y, sign.max.y }, { 1 - 0.04, 3 + 0.04 }, 1e-5)
  t:ok(require("fx.lighting").new({ lamps = sign.lamps }))
end)

fx.test("neon's tubes give off the lumens that its lamps do", function(t)
  local sign = text.neon("H", { font = FONT, height = 2, radius = 0.05, follow = "outlines" })
  local glow = sign.uniforms.u_emissive
  local cd_m2 = 0.2126 * glow[1] + 0.7152 * glow[2] + 0.0722 * glow[3]
  t:near(sign.lamps[1].lumens, math.pi * cd_m2 * (2 * math.pi * 0.05 * 6), 0.01)
  t:near({ sign.mesh:bounds() }, { { -0.4, -0.025, -0.025 }, { 0.15, 1.025, 0.025 } }, 1e-5)
  t:equal(text.neon(" ").lamps, {})
end)

fx.test("bad text, fonts and options are refused by name", function(t)
  for message, call in pairs({
    ["not UTF-8, at byte 4"] = { text.new, "Caf\xe9 13" },
    ["past the limit of 65536"] = { text.new, ("a"):rep(65537) },
    ["past the limit of 1024"] = { text.neon, ("a"):rep(1025) },
    ["cannot find 'none.ttf'"] = { text.new, "a", { font = "none.ttf" } },
    ["gpu.lua' is not a TrueType or OpenType font"] = { text.new, "a", { font = "gpu.lua" } },
    ["did you mean 'height'?"] = { text.neon, "a", { hieght = 1 } },
    ["did you mean 'center'?"] = { text.new, "a", { align = "centre" } },
    ["'rotation' must be"] = { text.new, "a", { rotation = { 0, 90, 0 } } },
    ["string expected"] = { text.new },
  }) do
    t:fails(function()
      call[1](call[2], call[3])
    end, message)
  end
end)

fx.test("a rotation that is none is refused at the scene's line", function(t)
  for _, make in ipairs { text.new, text.neon } do
    for _, rotation in ipairs { 0 / 0, math.huge, fx.vec3(0, 1, 0) } do
      local ok, message = pcall(function()
        make("a", { rotation = rotation })
      end)
      t:ok(not ok)
      t:ok(tostring(message):find("text_test.lua:%d+: .*must be degrees or a quaternion"))
    end
  end
end)
