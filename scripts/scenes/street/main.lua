-- A shopping street in the rain, by day or by night: click to drop a ball in a puddle.
local balls = require("fx.balls")
local flood = require("fx.flood")
local halo = require("fx.halo")
local impacts = require("fx.impacts")
local lens = require("fx.lens")
local melt = require("fx.melt")
local picture = require("fx.picture")
local rain = require("fx.rain")
local splash = require("fx.splash")
local weather = require("fx.weather")

local ground = require("parts.ground")
local plan = require("plan") -- what stands where
local road = require("road") -- the water on the ground
local stage = require("stage") -- builds and lights all that stands still
local views = require("views")

fx.param("night", false, { help = "Lamps and neon in place of daylight" })
fx.param("view", "street", { choices = views.NAMES, help = "Where the camera stands" })
fx.param("rain", 14, { min = 0, max = 100, help = "In mm/h; from about 50 the road floods" })
fx.param("lightning", 0, { min = 0, max = 30, help = "Flashes a minute" })
fx.param("balls", true, { help = "Drop a ball now and then" })
fx.param("lens", true, { help = "Raindrops on the camera" })
fx.param("polish", false, { help = "Multisampling and a full-size mirror, for stills" })
fx.param("scale", 1, { min = 0.5, max = 1, help = "Draw fewer pixels, and stretch them" })
fx.param("classic", false, { help = "The classic wave, water, melt and lens" })
local params = fx.params
local night, classic, low = params.night, params.classic, fx.quality == "low"

local WIND = { 1.3, 0, 0.6 } -- m/s
local HURRY = 20 -- the street floods and dries this many times faster than a real one
local MIST = 0.008 -- per metre, besides the rain's own haze
local BALL_RADIUS, BALL_TICKS, BALL_LIFE_S = 0.1, 140, 7
local MELT_S = 60
local HALO_SCALE = fx.height > 1080 and 180 / fx.height or nil -- halos need no more rows

local DAY = {
  sky = 2000,
  sky_color = { 0.88, 1, 1.16 },
  clouds = 0.6,
  ev100 = 8.45,
  fog = 0.01,
  fog_start = 30,
  fog_color = { 170, 205, 245 },
}
local NIGHT = {
  night = true,
  sky = 10,
  sky_color = { 0.35, 0.65, 1.3 },
  clouds = 0.7,
  ev100 = 4.7,
  fog = 0.01,
  fog_start = 30,
  fog_color = { 0.7, 1.3, 2.1 },
}

-- The place.
local street = stage.new(plan, night and NIGHT or DAY, WIND)
local light = street.light
local surface = road.new(street, BALL_RADIUS, classic, params.polish)
local camera = views.camera(params.view)

-- The air.
local shower = rain.new {
  cover = street.cover,
  gain = low and night and 2.5 or 1.3,
  streaks = low and 2200 or nil,
}
local mist = night and halo.new { gain = 0.95, lamps = low and 4 or 6, scale = HALO_SCALE }
local glass = lens.new { classic = classic, limit = 36 }
local film = picture.new {
  antialias = params.polish and "msaa" or "fxaa",
  scale = params.scale,
  background = false,
  contrast = 1.4,
  saturation = 1.03,
  vignette = 0.3,
  bloom = 0.06,
}

-- What moves: beach balls, and a wax queen that melts outside the toy shop.
local world = balls.world { ground = ground.height, min = { -6.3, -75 }, max = { 6.3, 10 } }
local ball_mesh, rubber, dry_rubber = balls.mesh(), balls.material(), balls.material()
local spray = splash.new { rise = 1.6, droplets = 70 }
local queen = melt.new {
  size = 1.3,
  look = night and "metal" or "wax",
  color = not night and { 0.62, 0.56, 0.44 } or nil,
  drips = low and 3 or 9,
  mesh = melt.queen(low and "low" or "medium"),
  triangles = low and 1000 or 4000,
  classic = classic,
}
local plinth = plan.furniture.plinth[1]

local state = fx.state {
  weather = weather.new { wind = WIND, wetness = 0.88 },
  flood = flood.new(street.basin, 0.022),
  balls = {},
  impacts = {},
  lens = lens.state(),
}

local function drop_ball(x, z, height)
  balls.drop(state.balls, {
    position = { x, height, z },
    radius = BALL_RADIUS,
    density = 80,
    bounce = 0.55,
    lifetime = BALL_LIFE_S,
  })
end

local function water_level()
  return classic and road.CLASSIC_LEVEL or state.flood.level
end

function fx.update(dt)
  weather.update(state.weather, dt * HURRY, params.rain, WIND)
  world.level = water_level() -- a save does not keep the last tick's
  local displaced = balls.displaced(state.balls, world)
  flood.update(state.flood, street.basin, dt * HURRY, params.rain, displaced)
  world.level = water_level()

  if params.balls and fx.tick % BALL_TICKS == 1 then
    drop_ball(2.3 + 0.6 * math.random(), -6 - 3 * math.random(), 4.5)
  end
  if fx.input.pressed("mouse_left") then
    local x, y, z = balls.pick(world, camera, fx.input.mouse)
    if x then drop_ball(x, z, y + 2) end
  end
  impacts.update(state.impacts, dt)
  balls.update(state.balls, world, dt, state.impacts)
  glass:update(state.lens, dt, params.lens and params.rain / 6 or 0)
end

local function draw_queen(pass)
  local cycle = (0.11 + fx.time / MELT_S) % 1.1 -- she melts, then grows back ten times as fast
  queen:draw(pass, math.min(cycle, 11 - 10 * cycle), plinth[1], 0.5, plinth[2])
end

local function draw_moving(pass)
  balls.draw(pass, state.balls, ball_mesh, dry_rubber.shader, dry_rubber.uniforms)
  if not low then draw_queen(pass) end
end

local function draw_lens(pass, reduced)
  glass:draw(pass, state.lens, reduced)
end

function fx.draw()
  light:set_fog(MIST + weather.haze(state.weather.rate))
  stage.prepare(street, state.weather.wetness, weather.flash(fx.time, params.lightning))
  road.prepare(surface, camera, state, draw_moving)

  local pass = film:begin(camera, street.uniforms)
  draw_queen(pass)
  stage.draw_solid(street, pass)
  road.draw(surface, pass)
  stage.draw_rest(street, pass)
  balls.draw_wet(pass, state.balls, ball_mesh, rubber, world)
  spray:draw(pass, state.impacts, world.level)
  shower:draw(pass, state.weather, world.level)
  local veil = mist and mist:gather(film.hdr, camera, light.uniforms)
  film:finish(params.lens and draw_lens or nil, veil or nil)
end
