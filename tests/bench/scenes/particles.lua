-- A full system of bouncing sparks.
fx.param("count", 1000000, { min = 1, max = 4000000 })
fx.param("curl", false)
fx.param("drawn", true)

local count = fx.params.count // 1
local sparks = require("fx.particles").new {
  count = count,
  ground = 0,
  curl = fx.params.curl and {} or nil,
  blend = "add",
  size = 0.004,
  color = { { 1, 0.5, 0.2, 0.3 }, { 0.5, 0.1, 0, 0 } },
  emitters = { { rate = count / 4, life = 4, position = { 0, 2, 0 }, radius = 1, spread = 4 } },
}
sparks:emit { count = count, life = 4, position = { 0, 2, 0 }, radius = 2, spread = 4 }
local camera = fx.camera { position = { 0, 4, 10 }, target = { 0, 1, 0 } }

function fx.update(dt)
  sparks:update(dt)
end

function fx.draw()
  local pass = fx.pass { camera = camera, clear = { 0, 0, 0 }, name = "sprites" }
  if fx.params.drawn then sparks:draw(pass) end
end
