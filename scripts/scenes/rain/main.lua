-- Night rain on a shelter: streaks, splashes, drips, dry ground and a lamp's halo.
local builder, material = require("fx.builder"), require("fx.material")
local cover, halo, rain = require("fx.cover"), require("fx.halo"), require("fx.rain")
local mirror, ripples, water = require("fx.mirror"), require("fx.ripples"), require("fx.water")
local weather = require("fx.weather")

fx.param("rain", 20, { min = 0, max = 100, help = "mm/h: 2 is light and 50 a downpour" })
fx.param("wind", 1.2, { min = -6, max = 6, help = "m/s, to the right" })
fx.param("lightning", 0, { min = 0, max = 30, help = "strikes a minute; beware, it flashes" })
fx.param("streaks", 0, { min = 0, max = 4e6, step = 1000, help = "0 leaves it to the quality" })

local LAMPS = { { 1.9, 4.2, -1.5 }, { -1.5, 4.2, -17 }, { -4.9, 4.2, -33 } }
local TUBE = { -1.6, 2.28, 0 }
local LEVEL = 0

local camera = fx.camera { position = { 2.8, 0.8, 8.5 }, target = { 0, 1.5, 0 }, fov = 44 }
local picture = require("fx.picture").new { contrast = 1.2, vignette = 0.3 }
local lamps = { { position = TUBE, lumens = 500, color = { 0.6, 0.9, 1 } } }
for i, position in ipairs(LAMPS) do
  lamps[i + 1] = { position = position, lumens = 4000 }
end
local light = require("fx.lighting").new { night = true, lamps = lamps, fog = 0.012, sky = 4 }

local b = builder.new()
local steel, wood = { color = { 0.08, 0.12, 0.12 } }, { color = { 0.45, 0.22, 0.1 } }
local bulb = { group = "bulbs" }
b:box(steel, { -3.6, 2.35, -1.2 }, { 0.4, 2.47, 1.3 }, 0.03)
for _, x in ipairs { -3.3, 0.1 } do
  b:box(steel, { x - 0.04, 0, -0.9 }, { x + 0.04, 2.35, -0.82 }, 0.01)
  b:box(steel, { x * 0.6 - 0.67, 0, -0.7 }, { x * 0.6 - 0.61, 0.44, -0.25 }, 0.01)
end
for slat = 0, 2 do
  local gap = 0.16 * slat
  b:box(wood, { -2.9, 0.44, gap - 0.7 }, { -0.3, 0.48, gap - 0.57 }, 0.01)
  b:box(wood, { -3.3, 0.65 + gap, -0.82 }, { 0.1, 0.78 + gap, -0.78 }, 0.01)
end
b:box(bulb, { TUBE[1] - 0.4, 2.34, -0.02 }, { TUBE[1] + 0.4, 2.35, 0.02 })
for _, lamp in ipairs(LAMPS) do
  b:push(fx.mat4.translation(lamp))
  local arm =
    { { 0.9, -4.2, 0 }, { 0.9, -1, 0 }, { 0.88, 0.1, 0 }, { 0.45, 0.5, 0 }, { 0, 0.2, 0 } }
  b:tube(steel, builder.curve(arm), 0.04)
  b:lathe(steel, { 0, 0.04, 0 }, { 0.26, 0, 0.2, 0.1, 0, 0.2 })
  b:lathe(bulb, { 0, 0, 0 }, { 0, -0.03, 0.08, -0.01, 0.12, 0.05 })
  b:pop()
end
local meshes, ground = b:meshes(), fx.mesh.plane { size = 400 }
local paint = material.new { color = { 1, 1, 1 }, roughness = 0.35 }
local glass = material.new { emissive = { 3000, 2600, 2000 } }

local function draw_things(pass)
  paint:draw(pass, meshes.main)
end
light:cast_shadows(draw_things)

-- The cover map is the scene as the rain sees it, so it is drawn again when the wind changes.
local wind = fx.vec3(fx.params.wind, 0, 0)
local shelter = cover.new { min = { -8, 0, -6 }, max = { 8, 5, 6 }, wind = wind }
draw_things(shelter:begin())
shelter:finish()

local today = fx.state("weather", weather.new { rate = fx.params.rain, wind = wind })
local shower =
  rain.new { cover = shelter, streaks = fx.params.streaks > 0 and fx.params.streaks or nil }
local glow, rings, puddles = halo.new(), ripples.new(), mirror.new()
local wet = water.new { ripples = rings, mirror = puddles, cover = shelter }
local asphalt = wet:ground({ color = { 0.16, 0.16, 0.16 } })

function fx.update(dt)
  weather.update(today, dt, fx.params.rain, wind)
end

function fx.draw()
  light:set_flash(weather.flash(fx.time, fx.params.lightning))
  rings:prepare(today.rate)
  wet:set(LEVEL, today.wetness)

  local pass = puddles:begin(camera, 0, light.uniforms)
  draw_things(pass)
  light:draw_sky(pass)
  puddles:finish()

  pass = picture:begin(camera, light.uniforms)
  draw_things(pass)
  glass:draw(pass, meshes.bulbs)
  asphalt:draw(pass, ground)
  light:draw_sky(pass)
  shower:draw(pass, today)
  picture:finish(nil, glow:gather(picture.hdr, camera, light.uniforms))
end
