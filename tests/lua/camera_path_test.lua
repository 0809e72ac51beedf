-- fx.shot, camera paths, fades and titles.
local camera_path, titles = require("fx.camera_path"), require("fx.titles")

local BEND = { { 0, 1, 0 }, { 1, 1, 0 }, { 9, 1, 0 }, { 10, 2, -5 } } -- unevenly spaced
local ORIGIN = { 0, 0, 0 }

local function position(path, seconds)
  return fx.vec3(path:at(seconds).position)
end

fx.test("a path is travelled at an even speed, from its first point to its last", function(t)
  local path = camera_path.new { { time = 1, duration = 4, path = BEND } }
  t:near(position(path, 0), BEND[1])
  t:near(position(path, 9), BEND[4])
  local usual = position(path, 3):distance(position(path, 3.02))
  for seconds = 1, 4.97, 0.02 do
    t:near(position(path, seconds):distance(position(path, seconds + 0.02)), usual, 0.02 * usual)
  end
end)

fx.test("without look_at it looks along the path, and an ease shapes its speed", function(t)
  local path = camera_path.new { { path = { ORIGIN, { 8, 0, 0 } }, duration = 2, ease = "in" } }
  t:near(position(path, 1), { 2, 0, 0 })
  t:near(path:at(2).target, { 9, 0, 0 })
end)

fx.test("it looks at a moving thing, leans, and cuts with no motion across the cut", function(t)
  local function runner(seconds)
    return { seconds, 0, -5 }
  end
  local path = camera_path.new {
    { position = ORIGIN, look_at = runner, focal_length = 12 },
    { time = 0.001, position = { 0, 0, 9 }, look_at = ORIGIN, roll = 90 },
  }
  t:near(path:at(0).fov, 90)
  t:near(path:at(0.0005):view():point(runner(0.0005)), { 0, 0, -5 }, 1e-4)
  t:near(path:at(0.001).up, { -1, 0, 0 }, 1e-6)
  t:near(path:view_after(1):point(runner(1)), { 0, 0, -math.sqrt(26) }, 1e-4)
  t:near(path.camera.target, runner(0), 0, "it is put back")
end)

fx.test("the last take lasts until the shot ends", function(t)
  local takes = { { time = 2, path = { ORIGIN, { 8, 0, 0 } } } }
  t:equal(fx.shot(), nil)
  t:fails(function()
    camera_path.new(takes)
  end, "take 1 needs a 'duration'")
  t:equal(fx.shot { duration = 10 }, { duration = 10, fps = 60 })
  t:near(position(camera_path.new(takes), 5), { 3, 0, 0 })
end)

fx.test("mistakes are named", function(t)
  local still = { position = ORIGIN, look_at = { 1, 0, 0 } }
  for message, action in pairs {
    ["did you mean 'look_at'?"] = { camera_path.new, { { position = ORIGIN, lookat = ORIGIN } } },
    ["either 'path' or 'position'"] = { camera_path.new, { {} } },
    ["take 2 needs a 'time'"] = { camera_path.new, { still, still } },
    ["give a 'duration'"] = { fx.shot, { fps = 24 } },
    ["did you mean 'fps'?"] = { fx.shot, { duration = 1, fsp = 24 } },
    ["needs an fx.shot"] = { titles.new, { fade_out = 1 } },
    ["'to' must be after 'from'"] = { titles.new, { { "A", from = 2, to = 1 } } },
  } do
    t:fails(function()
      action[1](action[2])
    end, message)
  end
end)

fx.test("the image fades in and out, and a title comes and goes over it", function(t)
  local scene = t:open("shot/titled.lua", { size = { 64, 40 } })
  local function at(seconds)
    scene:seek(seconds)
    local image = scene:image()
    return { image:pixel(0, 0), (select(2, image:max(24, 10, 16, 20))) }
  end
  t:near(at(0), { 0, 0 })
  t:near(at(0.5), { 0.5, 0 }, 0.01)
  t:near(at(1.25), { 1, 0.5 }, 0.01)
  t:near(at(2), { 1, 1 })
  t:near(at(3), { 1, 0 })
  t:near(at(3.75), { 3 / 16 - 2 / 64, 0 }, 0.01)
end)
