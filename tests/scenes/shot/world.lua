-- Three things that fall side by side, moved in three ways. At 0.5 s they are level with the camera.
fx.param("blur", true)
fx.param("dolly", 0.0, { help = "Along x, in m/s" })
local world = require("fx.world").new { night = true, rain = 0, motion_blur = fx.params.blur }
local TOP = 9.81 / 8
local function height(seconds)
  return TOP - 9.81 / 2 * seconds ^ 2
end
local ball, glowing = fx.mesh.sphere { radius = 0.15 }, { emissive = { 50, 50, 50 } }
world:add(ball, {
  material = glowing,
  position = function(seconds)
    return { 0, height(seconds), 0 }
  end,
})
local written = world:add(ball, { material = glowing, position = { 0.5, TOP, 0 }, moves = true })
world:lamp { position = { 0, 0, 3 }, lumens = 20000, bulb = false }
local camera = fx.camera { position = { 0, 0, 10 }, fov = math.deg(2 * math.atan(0.1)) }

function fx.update(dt)
  if fx.tick == 1 then
    world:drop("ball", { position = { -0.5, TOP, 0 }, radius = 0.15, density = 8000 })
  end
  written.position = { 0.5, height(fx.time), 0 }
  camera.position.x = fx.params.dolly * (fx.time - 0.5)
  camera.target.x = camera.position.x
  world:update(dt, camera)
end

function fx.draw()
  world:draw(camera)
end
