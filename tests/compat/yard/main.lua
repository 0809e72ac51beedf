-- A wet yard at night: it rains, the yard floods, a ball falls in, and a candle melts.
local balls, impacts = require("fx.balls"), require("fx.impacts")
local flood, weather, lens = require("fx.flood"), require("fx.weather"), require("fx.lens")
fx.param("rain", 36, { min = 0, max = 100 })

local camera = fx.camera({ position = { 0, 1.2, 4 }, target = { 0, 0.6, 0 } })
local picture = require("fx.picture").new({ bloom = 0.05, antialias = "none" })
local light = require("fx.lighting").new({
  night = true,
  fog = 0.01,
  lamps = { { position = { 0, 3, 1 }, lumens = 3000, shadows = false } },
})
local brick =
  require("fx.material").new({ color = { 0.5, 0.1, 0.05 }, roughness = 0.8, shadows = false })
local shed = fx.cache("shed", function(height)
  local b = require("fx.builder").new()
  b:box({ color = { 1, 1, 1 } }, { -1, 0, -2 }, { 1, height, -1 }, 0.02)
  return b:mesh()
end, 2)
local candle = require("fx.melt").new({ mesh = fx.mesh.cylinder(), size = 0.4, classic = true })

local shelter = require("fx.cover").new({ min = { -4, 0, -4 }, max = { 4, 3, 4 }, size = 64 })
brick:draw(shelter:begin(), shed)
shelter:finish()

local rain = require("fx.rain").new({ streaks = 200, splashes = 20, cover = shelter })
local mirror = require("fx.mirror").new()
local water = require("fx.water").new({ mirror = mirror, cover = shelter })
local asphalt, ground = water:ground(), fx.mesh.plane({ size = 8 })
local halo, splash, pane = require("fx.halo").new(), require("fx.splash").new(), lens.new()

local basin = flood.basin({
  height = function()
    return 0
  end,
  min = { -4, -4 },
  max = { 4, 4 },
})
local world, ball = balls.world({ ground = -1, level = 0, drag = false }), balls.mesh()
local state = fx.state({
  balls = {},
  impacts = {},
  weather = weather.new({ rate = fx.params.rain, wind = { 1, 0, 0 } }),
  flood = flood.new(basin),
  lens = lens.state(),
})

function fx.update(dt)
  if fx.tick == 1 then balls.drop(state.balls, { position = { 0, 1.1, 1 }, radius = 0.1 }) end
  weather.update(state.weather, dt, fx.params.rain)
  flood.update(state.flood, basin, dt * 60, fx.params.rain)
  impacts.update(state.impacts, dt)
  balls.update(state.balls, world, dt, state.impacts)
  pane:update(state.lens, dt, fx.params.rain)
end

function fx.draw()
  water:set(state.flood.level, state.weather.wetness)
  brick:draw(mirror:begin(camera, state.flood.level, light.uniforms), shed)
  mirror:finish()

  local pass = picture:begin(camera, light.uniforms)
  asphalt:draw(pass, ground)
  brick:draw(pass, shed)
  candle:draw(pass, fx.time / 10, 1.5, 0, 0)
  balls.draw(pass, state.balls, ball, brick.shader, brick.uniforms)
  light:draw_sky(pass)
  splash:draw(pass, state.impacts, state.flood.level)
  rain:draw(pass, state.weather, state.flood.level)
  picture:finish(function(on_lens, reduced)
    pane:draw(on_lens, state.lens, reduced)
  end, halo:gather(picture.hdr, camera, light.uniforms))
end
