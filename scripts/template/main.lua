-- A rainy corner of your own. Press space to drop a ball, or edit this file and save.

-- Parameters get a control in the panel, and can be given as --set rain=50.
fx.param("night", true)
fx.param("rain", 12, { min = 0, max = 100, help = "In mm/h" })

local world = require("fx.world").new { night = fx.params.night, lens = true }
world:ground { surface = "cobbles" } -- or asphalt, paving, brick...

-- For a model of your own: world:add("thing.glb", { size = 2 })
local gold = { color = { 1, 0.7, 0.3 }, metallic = 1, roughness = 0.25 }
world:add(fx.mesh.torus(), {
  position = { 0, 0.9, 0 },
  rotation = function(seconds) -- most values may be functions of time
    return fx.quat.euler(1.2, 0.4 * seconds, 0)
  end,
  material = gold,
})
world:build(function(b)
  local shop =
    { name = "TOYS", goods = "toys", awning = { { 0.3, 0.03, 0.02 }, { 0.5, 0.45, 0.35 } } }
  require("fx.house").build(b, { position = { -8, 0, -5 }, style = "sash", shop = shop })
  require("fx.furniture").build(b, "lantern", { position = { 4.4, 0, -3.5 } })
end)
world:lamp { position = { 0.5, 5, 1.5 }, lumens = 3000, color = { 0.7, 0.9, 1 } }
world:text("Hello", { position = { 2, 1.6, -5 }, height = 0.7, neon = true })

local camera = fx.camera { position = { 1.5, 1.2, 5.5 }, target = { 0, 1.1, 0 } }

-- What changes is in fx.state("world"), which survives a save: an edit never restarts the motion.
function fx.update(dt)
  if fx.input.pressed("space") then
    world:drop("ball", { position = { math.random() - 0.5, 3, 1.5 }, radius = 0.15 })
  end
  world.rain = fx.params.rain
  world:update(dt)
end

function fx.draw()
  world:draw(camera)
end
