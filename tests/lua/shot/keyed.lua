-- Its update notes what its parameters are, and its frame shows `level`.
fx.param("level", 0.0, { min = -9, max = 9 })
fx.param("bounded", 0, { min = 0, max = 4, step = 1 })
fx.param("tint", { 0, 0, 0 })
fx.param("word", "plain")
fx.param("on", false)
fx.param("kick", false, { button = true })
local state = fx.state { kicks = {} }
local camera, target = fx.camera(), fx.texture.new { size = 1, format = "rgba32f" }

function fx.update()
  for name, value in pairs(fx.params) do
    state[name] = value
  end
  if fx.params.kick then table.insert(state.kicks, fx.tick) end
  state.eye = camera:view():inverse():point(0, 0, 0)
end

function fx.draw()
  fx.pass { target = target, clear = { fx.params.level, 0, 0 }, name = "level" }
end
