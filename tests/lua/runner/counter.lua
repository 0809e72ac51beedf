-- Counts what happens to it, for the tests of the test runner.
fx.param("gain", 1)
fx.param("start", 0)
fx.param("mischief", "none", { choices = { "none", "draw", "update" } })
local state = fx.state { sum = fx.params.start, presses = 0, held = 0, wheel = 0, log = { 0 } }
local about = fx.state("about", { seed = fx.seed, quality = fx.quality, at = fx.vec2(0, 0) })
local trail = fx.texture.new { size = 1, format = "r32f", keep = "trail" }

function fx.update()
  assert(fx.params.mischief ~= "update", "a fault in update")
  state.sum = state.sum + fx.params.gain
  state.presses = state.presses + (fx.input.pressed "space" and 1 or 0)
  state.held = state.held + (fx.input.down "space" and 1 or 0)
  state.wheel = state.wheel + fx.input.wheel
  about.at = fx.vec2(fx.input.mouse.x, fx.input.mouse.y)
  trail:write { state.sum }
end

function fx.draw()
  if fx.params.mischief == "draw" then state.log[1] = 7 end
  fx.pass { clear = { fx.time, 0, 1 } }
end
