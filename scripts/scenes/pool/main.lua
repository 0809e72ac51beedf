-- Balls fall into a swimming pool and ring the water; click to drop one.
-- How fast a wave dies is one line of fx/impacts.lua.
local balls, impacts, splash = require("fx.balls"), require("fx.impacts"), require("fx.splash")
local material, setting = require("fx.material"), require("setting")

fx.param("classic", false, { help = "the classic sine wave and probe reflection" })
fx.param("drop_height", 2, { min = 0, help = "metres from a ball's underside to the water" })
fx.param("interval", 0.9, { min = 0.001, help = "seconds between balls" })

local RADIUS, GRAVITY = 0.2, 9.81
local AFLOAT_S = 12 -- how long a ball stays, unless many more are coming

local camera = fx.camera { position = { 1.5, 1.85, 2.7 }, target = { -0.2, 0.45, -0.4 }, fov = 56 }
local picture = require("fx.picture").new { contrast = 1.4, saturation = 1.2, vignette = 0.2 }
local light = require("fx.lighting").new {
  sun = 36000,
  sun_direction = { -0.45, 0.62, 0.55 },
  sun_color = { 1, 0.8, 0.55 },
  sky = 30000,
  sky_color = { 0.5, 0.9, 1.6 },
  fog_color = { 11000, 15000, 20000 },
  ev100 = 13.55,
  ground = { 0.3, 0.32, 0.3 },
  clouds = 0.6,
  fog = 0.003,
}
local world = balls.world {
  level = 0,
  ground = -setting.DEPTH,
  min = { -setting.X, -setting.Z },
  max = { setting.X, setting.Z },
  drag = false,
  limit = 1024,
}
-- `due` is when the next ball drops, and `dropped` how many have.
local state = fx.state { balls = {}, impacts = {}, cavities = {}, due = 0, dropped = 0 }

local ball, spray = balls.mesh(), splash.new { jet = true }
local vinyl = material.new { color = { 1, 1, 1 }, roughness = 0.22, double_sided = false }
-- Under the water, things are drawn where refraction shows them. Classic water has none, and no air.
local sunk = not fx.params.classic and "sunk.vert" or nil
local sunk_vinyl = vinyl:variant { vertex = sunk }
local air = sunk and require("cavities").new(state)
local scenery = setting.new(light, state, sunk)
local water = require(fx.params.classic and "classic_water" or "physical_water")({
  camera = camera,
  picture = picture,
  light = light,
  scenery = scenery,
  radius = RADIUS,
})

-- Lets go of a ball `late` seconds ago, since an interval need not be a whole number of ticks.
local function drop(x, z, late)
  local height = fx.params.drop_height
  local fallen = math.min(GRAVITY * late ^ 2 / 2, height)
  balls.drop(state.balls, {
    position = { x, RADIUS + height - fallen, z },
    velocity = { 0, -math.sqrt(2 * GRAVITY * fallen), 0 },
    radius = RADIUS,
    density = 680,
    bounce = 0.3,
    lifetime = math.sqrt(2 * height / GRAVITY) + math.min(AFLOAT_S, 2 + 40 * fx.params.interval),
  })
end

-- The first lands in the middle, and the rest spread out like the seeds of a sunflower.
local function drop_those_due()
  while state.due <= fx.time + 1e-9 do
    local reach, angle = 0.62 * math.sqrt(state.dropped * 5 % 13 / 13), 2.4 * state.dropped
    local x, z = setting.X * reach * math.cos(angle), setting.Z * reach * math.sin(angle)
    drop(x, z, math.max(fx.time - state.due, 0))
    state.due, state.dropped = state.due + fx.params.interval, state.dropped + 1
  end
end
if state.dropped == 0 then drop_those_due() end

function fx.update(dt)
  impacts.update(state.impacts, dt)
  balls.update(state.balls, world, dt, state.impacts)
  if air then air.update(dt) end
  state.due = math.min(state.due, fx.time + fx.params.interval) -- the slider shows at once
  drop_those_due()
  if fx.input.pressed("mouse_left") then
    local x, _, z = balls.pick(world, camera, fx.input.mouse)
    if x and z and math.abs(x) < setting.X and math.abs(z) < setting.Z then drop(x, z, 0) end
  end
end

local function draw_balls(pass)
  balls.draw(pass, state.balls, ball, vinyl.shader, vinyl.uniforms)
end

function fx.draw()
  water.prepare(state.impacts, draw_balls)
  local pass = picture:begin(camera, light.uniforms)
  balls.draw(pass, state.balls, ball, sunk_vinyl.shader, sunk_vinyl.uniforms)
  scenery.draw_basin(pass, water.uniforms)
  scenery.draw(pass, true)
  if air then air.draw_under(pass) end
  water.draw(pass)
  if air then air.draw_over(pass) end
  spray:draw(pass, state.impacts, 0)
  picture:finish()
end
