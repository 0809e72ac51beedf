-- `count` balls fall into a pool, which grows with them so that they are as crowded at any count.
local balls = require("fx.balls")
local impacts = require("fx.impacts")

fx.param("count", 100, { min = 1, step = 1 })

local half = 0.15 * math.sqrt(fx.params.count)
local world = balls.world {
  ground = -1,
  level = 0,
  min = { -half, -half },
  max = { half, half },
  limit = fx.params.count,
}
local state = fx.state { balls = {}, impacts = {} }
local mesh, shader = balls.mesh { segments = 8 }, fx.shader { cull = "back" }
local camera = fx.camera { position = { 0, 2 * half, 2 * half } }

while #state.balls < fx.params.count do
  local x, z = half * (2 * math.random() - 1), half * (2 * math.random() - 1)
  balls.drop(state.balls, { position = { x, 0.1 + math.random(), z } })
end

function fx.update(dt)
  impacts.update(state.impacts, dt)
  balls.update(state.balls, world, dt, state.impacts)
end

function fx.draw()
  balls.draw(fx.pass { camera = camera, clear = { 0, 0, 0 } }, state.balls, mesh, shader)
end
