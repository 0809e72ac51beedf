-- A small sign 12 m off, whose reflection lies in still water 1.1 m from the camera.
fx.param("focus", 12.0)
fx.param("f_stop", 0.5)
fx.param("rain", 0.0)
fx.param("speed", 0.0, { help = "Of the sign along x, in m/s" })
local function param(name)
  return function()
    return fx.params[name]
  end
end
local world = require("fx.world").new {
  night = true,
  rain = fx.params.rain,
  wetness = 1,
  water_level = 0.02,
  water = { breeze = 0 },
  skyline = false,
  sound = false,
  focus = param("focus"),
  f_stop = param("f_stop"),
}
world:ground { size = 30 }
local SPEED = fx.params.speed
world:add(fx.mesh.sphere { radius = 0.1 }, {
  position = SPEED == 0 and { 0, 1.5, -12 } or function(seconds)
    return { SPEED * seconds, 1.5, -12 }
  end,
  material = { emissive = { 900, 900, 900 } },
})
world:lamp { position = { 2, 3, -3 }, lumens = 5000, bulb = false }
local camera = fx.camera { position = { 0, 0.17, 0 }, target = { 0, 0.17, -1 }, fov = 27 }

function fx.update(dt)
  world:update(dt)
end

function fx.draw()
  world:draw(camera)
end
