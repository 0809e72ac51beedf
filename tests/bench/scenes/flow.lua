-- A storm on rolling ground, 30 m across, with nothing drawn: the cost of `fx.flow` alone.
fx.param("cells", 1024, { min = 1, max = 4096 })
fx.param("speed", 2, { min = 0.1, help = "m/s; it sets the steps in a tick" })

local water = require("fx.flow").new {
  size = 30,
  cells = fx.params.cells // 1,
  speed = fx.params.speed,
  ground = function(x, z)
    return 0.01 * x + 0.1 * math.sin(x) * math.sin(0.7 * z)
  end,
  depth = 0.03,
}

function fx.update(dt)
  water:update(dt, 50)
end

function fx.draw()
  fx.pass { clear = { 0, 0, 0 } }
end
