-- Depth of field, measured against the thin lens's formula.
local depth_of_field = require("fx.depth_of_field")
local spread = require("shot.spread")

local ROWS = 720

local function open(t, set)
  return t:open("shot/lens.lua", { size = { 96, ROWS }, set = set })
end

local function measure(scene, pass)
  return spread(scene:pass(pass), 0, ROWS / 2 - 48, 96, 96)
end

-- A disc of diameter d adds d²/16 to the variance along each axis.
local function blur_across(scene)
  local light, sharp = measure(scene, "sharp")
  local kept, across, down = measure(scene, "result")
  return 4 * math.sqrt(math.max((across + down) / 2 - sharp, 0)), kept / light
end

local function circle(distance, focus, f_stop)
  return 0.05 ^ 2 * math.abs(distance - focus) / (f_stop * distance * (focus - 0.05)) / 0.024 * ROWS
end

fx.test("a light blurs to the thin lens's circle, before and behind the focus", function(t)
  t:near(circle(10, 2, 2), 15.4, 0.05)
  local scene = open(t)
  for _, case in ipairs { { 10, 2, 2 }, { 10, 2, 1 }, { 1, 2, 2 }, { 1.5, 20, 1.4 } } do
    scene:set("distance", case[1])
    scene:set("focus", case[2])
    scene:set("f_stop", case[3])
    local across, kept = blur_across(scene)
    local expected = circle(table.unpack(case))
    t:near(across, expected, 0.1 * expected, table.concat(case, " "))
    t:near(kept, 1, 0.15, "its light is kept: " .. table.concat(case, " "))
  end
  t:finite(scene)
end)

fx.test("what is in focus is left as it was, and hides the bokeh behind it", function(t)
  local scene = open(t, { distance = 2 })
  t:near(scene:pass("result"):max(), 1, 1e-3)
  t:near(blur_across(scene), 0, 2)
  scene:set("distance", 10)
  scene:set("wall", 2)
  local image = scene:pass("result")
  t:near(image:max(0, 0, 47, ROWS), 0, 1e-3)
  t:ok(image:pixel(52, ROWS // 2) > 0.05, "it shows beside the wall")
end)

fx.test("bokeh is an even disc, or has the aperture's corners", function(t)
  local set = { f_stop = 0.8, size = 0.6 }
  local radius, image = circle(10, 2, 0.8) / 2, open(t, set):pass("result")
  local middle = image:mean(42, ROWS // 2 - 6, 12, 12)
  t:near(image:mean(58, ROWS // 2 - 3, 4, 6), middle, 0.25 * middle)
  local beyond = math.floor(radius * 1.25)
  local function sides(picture)
    return picture:pixel(48 + beyond, ROWS // 2) + picture:pixel(47 - beyond, ROWS // 2)
  end
  t:ok(sides(image) < 0.1 * middle)
  set.blades = 3 -- a corner of a triangle of the same area is at 1.55 radii
  t:ok(sides(open(t, set):pass("result")) > 0.3 * middle)
end)

fx.test("focus takes a track or a point, and bad values are named", function(t)
  local camera = fx.camera { position = { 0, 0, 3 }, fov = depth_of_field.fov(50) }
  local lens = depth_of_field.new { focus = require("fx.track").new { { -1, 2 }, { 1, 6 } } }
  lens:set(camera)
  t:near(lens.uniforms.u_focus[2], 4)
  lens.focus = { 5, 1, -4 }
  lens:set(camera)
  t:near(lens.uniforms.u_focus[2], 7, 1e-5)
  lens.f_stop = 0
  t:fails(function()
    lens:set(camera)
  end, "'f_stop' must be a number above 0")
  t:fails(function()
    depth_of_field.new { blades = 2 }
  end, "from 3 to 16")
end)

local function puddle(t, set, quality)
  local options = { size = { 120, 240 }, quality = quality or "medium", set = set }
  return t:open("shot/puddle.lua", options)
end

fx.test("a multisampled reflection keeps its own distance too", function(t)
  local function brightest(f_stop)
    return puddle(t, { focus = 12, f_stop = f_stop }, "high"):pass("scene"):max(40, 130, 40, 110)
  end
  local pinhole = brightest(1000)
  t:near(brightest(0.1), pinhole, 0.25 * pinhole)
end)

fx.test("a reflection is sharp with the focus on what it shows, and not on the puddle", function(t)
  local scene = puddle(t, { focus = 12 })
  local function brightest()
    return scene:pass("scene"):max(40, 130, 40, 110)
  end
  local far = brightest()
  scene:set("focus", 1.1)
  t:ok(brightest() < 0.3 * far)
  scene:set("focus", 12)
  scene:set("f_stop", 1000)
  t:near(far, brightest(), 0.25 * far)
  t:finite(scene)
end)

fx.test(
  "rain in focus stays sharp before a blurred sky, and blurs when that is in focus",
  function(t)
    local scene = puddle(t, { focus = 2, rain = 40, f_stop = 1000 })
    local function grain()
      local image, sum = scene:pass("scene"), 0
      for y = 0, 39 do
        for x = 1, 119 do
          sum = sum + (image:pixel(x, y) - image:pixel(x - 1, y)) ^ 2
        end
      end
      return sum
    end
    local sharp = grain()
    scene:set("f_stop", 1)
    local near = grain()
    scene:set("focus", 0.3)
    t:between(near / sharp, 0.1, 1, "rain near the focus shows")
    t:between(grain() / near, 0, 0.2, "rain far from it does not")
  end
)
