-- Night rain on a shelter: streaks, splashes, drips, dry ground and a lamp's halo.
local builder, rain = require("fx.builder"), require("fx.rain")

fx.param("rain", 20, { min = 0, max = 100, help = "mm/h: 2 is light and 50 a downpour" })
fx.param("wind", 1.2, { min = -6, max = 6, help = "m/s, to the right" })
fx.param("lightning", 0, { min = 0, max = 30, help = "strikes a minute; beware, it flashes" })
fx.param("streaks", 0, { min = 0, max = 4e6, step = 1000, help = "0 leaves it to the quality" })

local LAMPS = { { 1.9, 4.2, -1.5 }, { -1.5, 4.2, -17 }, { -4.9, 4.2, -33 } }
local TUBE = { -1.6, 2.28, 0 }

local camera = fx.camera { position = { 2.8, 0.8, 8.5 }, target = { 0, 1.5, 0 }, fov = 44 }
local world = require("fx.world").new {
  night = true,
  rain = fx.params.rain,
  wind = { fx.params.wind, 0, 0 },
  fog = 0.012,
  fog_start = 0,
}
world:ground { color = { 0.12, 0.12, 0.12 } }
world:lamp { position = TUBE, lumens = 500, color = { 0.6, 0.9, 1 }, bulb = false }
for _, position in ipairs(LAMPS) do
  world:lamp { position = position, lumens = 4000, radius = 0.11 }
end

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
  b:pop()
end
world:add(b:mesh(), { material = { color = { 1, 1, 1 }, roughness = 0.35 } })
world:add(b:mesh("bulbs"), { material = { emissive = { 2000, 2600, 3000 } }, wet = false })

-- Any of a world's parts can be replaced, once it has made them.
if fx.params.streaks > 0 then
  world:prepare()
  world.parts.rain = rain.new { cover = world.parts.cover, streaks = fx.params.streaks }
end

function fx.update(dt)
  if math.random() < fx.params.lightning * dt / 60 then
    world:lightning { direction = { math.random() - 0.8, 0, -1 }, distance = 1200 }
  end
  world:update(dt)
end

function fx.draw()
  world:draw(camera)
end
