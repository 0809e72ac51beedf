-- What a scene reads of parameters that a preset has keyed.
local track = require("fx.track")

local function open(t, set)
  return t:open("shot/keyed.lua", { size = { 4, 4 }, preset = "shot/keyed.preset", set = set })
end

fx.test("keys ease as a track does, at the frame's own time", function(t)
  local expected = track.new {
    { 0.25, 1 },
    { 1, 3, ease = "smooth" },
    { 1.5, -2, ease = "in" },
    { 2, 4, ease = "out" },
    { 2.2, 0, ease = "spline" },
    { 3, 5, ease = "spline" },
    { 3, 1 },
    { 3.5, 2, ease = "spline" },
    { 4, -1, ease = "step" },
    { 5, 6, ease = { 0.3, -0.4, 0.6, 1.2 } },
  }
  local scene = open(t)
  for seconds = 0, 5.3, 0.0713 do -- between ticks
    scene:seek(seconds)
    t:near(scene:pass("level"):pixel(0, 0), expected:at(seconds), 1e-5, seconds .. " s")
    t:near(scene:params().level, expected:at(scene:tick() / 60), 1e-5)
  end
  scene:seek(0.625)
  t:near(scene:pass("level"):pixel(0, 0), 2)
end)

fx.test("vectors and the camera blend, the rest step, and a value keeps to its range", function(t)
  local scene = open(t)
  scene:seek(0.5)
  local state = scene:state()
  t:near({ state.tint, state.eye }, { { 0.25, 0.5, 1 }, { 1, 0, 5 } }, 1e-5)
  t:equal({ state.word, state.on, state.bounded }, { "", false, 4 })
  t:equal(math.type(state.bounded), "integer")
  scene:seek(1)
  state = scene:state()
  t:equal({ state.word, state.on, state.kicks }, { "two words", true, { 30, 31, 45 } })
end)

fx.test("a plain value takes the place of keys", function(t)
  local scene = open(t, { level = 7 })
  scene:seek(1)
  scene:set("tint", { 9, 9, 9 })
  t:equal({ scene:state().level, scene:state().tint }, { 7, { 9, 9, 9 } })
end)
