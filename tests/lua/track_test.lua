local track = require("fx.track")

local function eased(ease, t)
  return track.new({ { 2, 10 }, { 6, 20, ease = ease } }):at(2 + 4 * t) / 10 - 1
end

fx.test("each ease follows its formula, and the ends hold", function(t)
  local quarter =
    { linear = 0.25, step = 0, smooth = 0.15625, ["in"] = 0.0625, out = 0.4375, spline = 0.25 }
  for ease, share in pairs(quarter) do
    t:near(eased(ease, 0.25), share, 1e-12, ease)
    t:equal({ eased(ease, -3), eased(ease, 0), eased(ease, 1), eased(ease, 9) }, { 0, 0, 1, 1 })
  end
  t:near(eased(nil, 0.7), 0.7)
  t:equal(eased("step", 0.999), 0)
  t:equal(track.new({ { 1, 5 } }):at(-math.huge), 5)
end)

fx.test("four numbers ease along that Bezier curve, overshoot and all", function(t)
  for _, handles in ipairs { { 0.25, 0.1, 0.25, 1 }, { 0.3, -0.6, 0.7, 1.6 }, { 0, 1, 1, 0 } } do
    for s = 0.05, 1, 0.1 do
      local a, b, c = 3 * s * (1 - s) ^ 2, 3 * s ^ 2 * (1 - s), s ^ 3
      local x, y = a * handles[1] + b * handles[3] + c, a * handles[2] + b * handles[4] + c
      t:near(eased(handles, x), y, 1e-9)
    end
  end
end)

fx.test("a spline is Catmull and Rom's, with no kink at uneven keys", function(t)
  local even = track.new { { 0, 1 }, { 1, 4 }, { 2, 2, ease = "spline" }, { 3, 8 } }
  t:near(even:at(1.5), (-1 + 9 * 4 + 9 * 2 - 8) / 16)
  local uneven = track.new { { 0, 0 }, { 1, 3, ease = "spline" }, { 5, -1, ease = "spline" } }
  t:equal(uneven:at(1), 3)
  t:near((uneven:at(1 + 1e-6) - 3) / 1e-6, -1 / 5, 1e-4)
  t:near((3 - uneven:at(1 - 1e-6)) / 1e-6, -1 / 5, 1e-4)
end)

fx.test("two keys at one time jump, and a spline does not reach across", function(t)
  local cut =
    track.new { { 0, 0 }, { 1, 1, ease = "spline" }, { 1, 50 }, { 2, 52, ease = "spline" } }
  t:near({ cut:at(0.75), cut:at(1), cut:at(1.25) }, { 0.75, 50, 50.5 })
  t:equal({ cut.start, cut.finish }, { 0, 2 })
end)

fx.test("vectors are copied in and out", function(t)
  local first = fx.vec3(0, 0, 0)
  local path = track.new { { 0, first }, { 2, { 2, 4, 6 } } }
  first.x, path:at(0).y = 9, 9
  t:equal(path:at(1), fx.vec3(1, 2, 3))
end)

fx.test("quaternions turn evenly, the short way round", function(t)
  local function turn(degrees)
    return fx.quat.axis_angle({ 0, 1, 0 }, math.rad(degrees))
  end
  local spin = track.new { { 0, turn(0) }, { 4, turn(240) } }
  t:near(spin:at(1) * fx.vec3(1, 0, 0), turn(-30) * fx.vec3(1, 0, 0))
  local curve = track.new { { 0, turn(0) }, { 1, turn(90), ease = "spline" }, { 2, turn(100) } }
  t:near(curve:at(0.3):length(), 1)
end)

fx.test("track.value takes a value, a track or a function of time", function(t)
  local ramp, list = track.new { { 0, 0 }, { 10, 5 } }, { 1, 2, 3 }
  t:equal({ track.value(7, 4), track.value(ramp, 4), track.value(math.sqrt, 4) }, { 7, 2, 2 })
  t:ok(track.value(list, 4) == list and track.value(nil, 4) == nil)
  t:ok(track.changes(ramp) and track.changes(print))
  t:ok(not (track.changes(list) or track.changes(fx.vec3(1)) or track.changes("text")))
end)

fx.test("a bad key is an error that names it and the caller's line", function(t)
  local cases = {
    { {}, "expected a list of keys" },
    { { 0, 2 }, "key 1 must be a finite time and a value" },
    { { { 0, 1, "smooth" } }, "key 1 must be a finite time and a value" },
    { { { 0 / 0, 1 } }, "key 1 must be a finite time" },
    { { { 0, 1 }, ease = "in" }, "an ease goes inside its key" },
    { { { 2, 1 }, { 1, 1 } }, "key 2, at 1 s, is earlier" },
    { { { 0, { 1, math.huge } } }, "the value must be a finite" },
    { { { 0, "red" } }, "the value must be a finite" },
    { { { 0, 1 }, { 1, { 1, 2 } } }, "key 2 holds a vector of 2, but key 1 holds a number" },
    { { { 0, 1, eas = "in" } }, "did you mean 'ease'?" },
    { { { 0, 1, ease = "smoth" } }, "did you mean 'smooth'?" },
    { { { 0, 1, ease = { 2, 0, 1, 1 } } }, "each x from 0 to 1" },
  }
  for _, case in ipairs(cases) do
    local message = t:fails(function()
      track.new(case[1])
    end, case[2])
    t:ok(message:find("track_test.lua:", 1, true), message)
  end
  t:fails(function()
    track.new({ { 0, 1 } }):at(0 / 0)
  end, "expected a time in seconds")
end)
