-- A cloudburst fills a road from the gutters up, and its grate drains it again.
local builder, flood, material = require("fx.builder"), require("fx.flood"), require("fx.material")
local mirror, probe = require("fx.mirror"), require("fx.probe")
local ripples, water, weather = require("fx.ripples"), require("fx.water"), require("fx.weather")
local pole, rain = require("fx.pole"), require("fx.rain")

fx.param("rain", 60, { min = 0, max = 150, help = "mm/h" })
fx.param("blocked", true, { help = "leaves block the grate" })
fx.param("time_scale", 60, { min = 1, max = 600, help = "seconds of filling in each second" })
fx.param("classic", false, { help = "a falling threshold on noise, in place of a volume" })

local HALF_WIDTH, HALF_LENGTH, KERB = 3.5, 40, 0.13
local CLASSIC_FILL_S = 20

-- A crown that falls 2% to each gutter, with wheel ruts and some settling.
local function road_height(x, z)
  local ruts = 0.005 * math.cos(x * 3.6) + 0.012 * fx.noise(x * 0.5, z * 0.3)
  return 0.02 * (HALF_WIDTH - math.sqrt(x * x + 0.2)) + ruts
end

local basin = flood.basin {
  height = road_height,
  min = { -HALF_WIDTH, -HALF_LENGTH },
  max = { HALF_WIDTH, HALF_LENGTH },
  catchment = 1200, -- the pavements and the land behind them drain here too
  drains = { { height = 0 } },
}
local grate = basin.drains[1]
local pond = fx.state("flood", flood.new(basin, 0.012))
local today = fx.state("weather", weather.new { rate = fx.params.rain, wind = { 1, 0, 0 } })

local b = builder.new()
local concrete, white =
  { color = { 0.12, 0.115, 0.1 } }, { color = { 5, 5, 4.6, 0 }, group = "road" }
local function pave(paint, x, width, z, length, lift)
  b:sheet(paint, math.ceil(width * 5), math.ceil(length), function(u, v)
    local at_x, at_z = x + width * u, z - length * v
    return at_x, road_height(at_x, at_z) + lift, at_z
  end)
end
pave({ group = "road" }, -HALF_WIDTH, 2 * HALF_WIDTH, HALF_LENGTH, 2 * HALF_LENGTH, 0)
for z = -HALF_LENGTH, HALF_LENGTH - 1 do
  if z % 5 == 0 then pave(white, -0.06, 0.12, z + 2, 2, 0.002) end
  for side = -1, 1, 2 do
    b:box(concrete, { side * HALF_WIDTH, -0.1, z }, { side * 3.7, KERB, z + 0.99 }, 0.015)
    b:box(concrete, { side * 3.71, -0.1, z }, { side * 5.5, KERB, z + 0.99 })
  end
end
b:box({ color = { 0.02, 0.045, 0.008 } }, { -300, -1, -300 }, { 300, -0.1, 300 })
for i = 0, 4 do
  pole.build(b, { position = { 4.2, KERB, -6 - 14 * i }, seed = i })
  pole.build(b, { position = { -4.2, KERB, -10 - 14 * i }, seed = i + 5, transformer = i == 0 })
end
local meshes, paint = b:meshes(), material.new { color = { 1, 1, 1 }, roughness = 0.4 }

local camera = fx.camera { position = { 1.6, 1.5, 7 }, target = { 0, 0.4, -4 }, fov = 45 }
local picture = require("fx.picture").new { contrast = 1.35, saturation = 1.2, vignette = 0.25 }
local light = require("fx.lighting").new { fog = 0.012, fog_start = 40, clouds = 0.7, ev100 = 8.7 }

local function draw_surroundings(pass)
  paint:draw(pass, meshes.main)
  light:draw_sky(pass)
end

local rings, reflection, shower = ripples.new(), mirror.new(), rain.new { gain = 0.6 }
local wet = water.new { ripples = rings, mirror = reflection }
local asphalt = wet:ground({ hollows = 0.002, color = { 0.08, 0.08, 0.08 } })

-- The classic water is a plane over the road, which reflects a probe.
local room = probe.new { position = { 1.6, 0.1, 2 } }
room:capture(draw_surroundings, light.uniforms)
local sheet = fx.mesh.plane { size = { 2 * HALF_WIDTH, 2 * HALF_LENGTH } }
local classic = fx.shader { fragment = "classic.frag", blend = "premultiplied" }
local classic_uniforms =
  fx.uniforms { u_noise = fx.texture.load("fx/noise.png"), u_probe = room.texture }

function fx.update(dt)
  local flood_dt = dt * fx.params.time_scale
  grate.area = fx.params.blocked and 0.01 or 0.05
  weather.update(today, flood_dt, fx.params.rain)
  flood.update(pond, basin, flood_dt, today.rate)
end

function fx.draw()
  local level = fx.params.classic and -0.05 or pond.level
  rings:prepare(today.rate)
  wet:set(level, today.wetness)
  draw_surroundings(reflection:begin(camera, level, light.uniforms))
  reflection:finish()

  local pass = picture:begin(camera, light.uniforms)
  asphalt:draw(pass, meshes.road)
  draw_surroundings(pass)
  if fx.params.classic then
    classic_uniforms.u_line = flood.classic_line(fx.time, CLASSIC_FILL_S)
    pass:draw(sheet, classic, classic_uniforms, 0, 0.09, 0)
  end
  shower:draw(pass, today, math.max(level, 0.06))
  picture:finish()
end
