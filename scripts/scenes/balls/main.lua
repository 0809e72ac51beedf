-- Balls bounce down a beach into the sea, where they float or sink; click to drop one.
local balls = require("fx.balls")

fx.param("density", 300, { min = 20, max = 2500, help = "kg/m³; water is 998" })
fx.param("bounce", 0.65, { min = 0, max = 0.95, help = "the share of its speed that a ball keeps" })
fx.param("level", 0, { min = -0.3, max = 0.3, help = "of the water, in metres" })

local RADIUS = 0.09

-- One function shapes the sand, for the eye and for the balls.
local function sand(x, z)
  local inland = -0.9 * x + 0.25 * z + 0.2 * math.sin(1.3 * z) - 0.7
  return 0.3 * inland / (1 + math.max(0.4 * inland, -0.12 * inland)) + 0.025 * fx.noise(x, z)
end

local world = require("fx.world").new {
  rain = 0,
  water_level = 0,
  water = { absorption = { 2.2, 0.45, 0.4 }, murk = { 0, 0.08, 0.16 }, breeze = 0.02 },
  skyline = false,
  sun = 42000,
  sun_color = { 1, 0.82, 0.58 },
  sun_direction = { -0.3, 0.65, 0.6 },
  sky = 20000,
  sky_color = { 0.4, 0.8, 1.8 },
  clouds = 0.35,
  ground = { 0.4, 0.36, 0.3 },
  fog = 0.002,
  fog_color = { 8000, 12000, 18000 },
  ev100 = 13.8,
  min = { -4, -1, -4 },
  max = { 3, 2, 3 },
}
world:ground { size = 16, surface = "plaster", color = { 0.6, 0.46, 0.27 }, height = sand }

-- `fx.balls` is all Lua, and its balls pass through each other. `world:drop` gives rigid bodies.
local sea = balls.world { ground = sand, level = 0, limit = 24 }
local state = fx.state { balls = {} }
local ball = balls.mesh()
local vinyl = require("fx.material").new { color = { 1, 1, 1 }, roughness = 0.2 }
world:add(function(pass)
  balls.draw(pass, state.balls, ball, vinyl.shader, vinyl.uniforms)
end, { wet = false })
local camera = fx.camera { position = { 0.4, 0.95, 3 }, target = { -0.3, 0.2, 0 }, fov = 38 }

local function drop(x, y, z, vx)
  balls.drop(state.balls, {
    position = { x, y, z },
    velocity = { vx, 0, 0 },
    radius = RADIUS,
    density = fx.params.density,
    bounce = fx.params.bounce,
    lifetime = 14,
  })
end

function fx.update(dt)
  sea.level, world.water_level = fx.params.level, fx.params.level
  if fx.tick % 50 == 1 then drop(-2.2, 1.3, math.random() * 1.8 - 1, 1 + 2.5 * math.random()) end
  if fx.input.pressed("mouse_left") then
    local x, y, z = balls.pick(sea, camera, fx.input.mouse)
    if x and y and z then drop(x, y + 1, z, 0) end
  end
  world:update(dt)
  balls.update(state.balls, sea, dt, world.state.impacts)
end

function fx.draw()
  world:draw(camera)
end
