-- Balls bounce down a beach into the sea, where they float or sink; click to drop one.
local balls, impacts, splash = require("fx.balls"), require("fx.impacts"), require("fx.splash")
local mirror, ripples, water = require("fx.mirror"), require("fx.ripples"), require("fx.water")
local builder = require("fx.builder")

fx.param("density", 300, { min = 20, max = 2500, help = "kg/m³; water is 998" })
fx.param("bounce", 0.65, { min = 0, max = 0.95, help = "the share of its speed that a ball keeps" })
fx.param("level", 0, { min = -0.3, max = 0.3, help = "of the water, in metres" })

local RADIUS = 0.09

-- One function shapes the sand, for the eye and for the balls.
local function sand(x, z)
  local inland = -0.9 * x + 0.25 * z + 0.2 * math.sin(1.3 * z) - 0.7
  return 0.3 * inland / (1 + math.max(0.4 * inland, -0.12 * inland)) + 0.025 * fx.noise(x, z)
end

local world = balls.world { ground = sand, level = 0, limit = 24 }
local state = fx.state { balls = {}, impacts = {} }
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
  world.level = fx.params.level
  if fx.tick % 50 == 1 then drop(-2.2, 1.3, math.random() * 1.8 - 1, 1 + 2.5 * math.random()) end
  if fx.input.pressed("mouse_left") then
    local x, y, z = balls.pick(world, camera, fx.input.mouse)
    if x and y and z then drop(x, y + 1, z, 0) end
  end
  impacts.update(state.impacts, dt)
  balls.update(state.balls, world, dt, state.impacts)
end

-- The rest is the picture.
local picture = require("fx.picture").new { contrast = 1.4, saturation = 1.2, vignette = 0.25 }
local light = require("fx.lighting").new {
  sun = 42000,
  sun_color = { 1, 0.82, 0.58 },
  fog_color = { 8000, 12000, 18000 },
  fog = 0.002,
  ev100 = 13.8,
  sun_direction = { -0.3, 0.65, 0.6 },
  sky = 20000,
  sky_color = { 0.4, 0.8, 1.8 },
  ground = { 0.4, 0.36, 0.3 },
}
local beach = fx.cache("beach", function()
  local b = builder.new()
  b:sheet({}, 96, 96, function(u, v)
    local x, z = 2 * math.tan(3.13 * (u - 0.5)), 2 * math.tan(3.13 * (0.5 - v))
    return x, sand(x, z), z
  end)
  return b:mesh()
end)
local rings, reflection = ripples.new { radii = { 0.6 * RADIUS }, gain = 8 }, mirror.new()
local sea = water.new {
  ripples = rings,
  mirror = reflection,
  absorption = { 2.2, 0.45, 0.4 },
  murk = { 0, 0.08, 0.16 },
  breeze = 0.02,
}
local shore = sea:ground({ color = { 0.6, 0.46, 0.27 }, hollows = 0.002 })
local ball, vinyl = balls.mesh(), balls.material { fade_depth = 0.6 }
local spray, around = splash.new(), { radius = 3.5 }

local function draw_balls(pass)
  balls.draw(pass, state.balls, ball, vinyl.shader, vinyl.uniforms)
end

function fx.draw()
  sea:set(world.level, 0)
  rings:prepare(0, state.impacts)
  light:cast_shadows(draw_balls, around)
  local pass = reflection:begin(camera, world.level, light.uniforms)
  light:draw_sky(pass)
  draw_balls(pass)
  reflection:finish()

  pass = picture:begin(camera, light.uniforms)
  shore:draw(pass, beach)
  light:draw_sky(pass)
  balls.draw_wet(pass, state.balls, ball, vinyl, world)
  spray:draw(pass, state.impacts, world.level)
  picture:finish()
end
