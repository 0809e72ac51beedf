-- Rings on a pond, from rain and from pebbles; click to drop one.
local builder, impacts, material = require "fx.builder", require "fx.impacts", require "fx.material"
local mirror, ripples, water = require "fx.mirror", require "fx.ripples", require "fx.water"

fx.param("rain", 1, { min = 0, max = 50, help = "mm/h" })
fx.param("pebbles", true, { help = "one falls by itself every second or so" })

local PEBBLE_M, PEBBLE_SPEED = 0.025, 4

local camera = fx.camera { position = { 0, 0.7, 2.1 }, target = { 0, 0, -0.1 }, fov = 36 }
local picture = require("fx.picture").new { contrast = 1.2, saturation = 1.15, vignette = 0.3 }
local light =
  require("fx.lighting").new { sky_color = { 0.7, 0.95, 1.3 }, clouds = 0.7, ev100 = 7.6 }
local state = fx.state { impacts = {} }

-- Rings show only as bent reflections, so the pond needs something to reflect: reeds and stones.
local b = builder.new()
for _ = 1, 130 do
  local x = (math.random() + math.random() - 1) * 0.9 + (math.random() < 0.6 and -1.2 or 1.5)
  local z, height = -1.2 - math.random(), 0.6 + math.random()
  local lean = (math.random() - 0.5) * height * 0.5
  local green = { color = { 0.02 + 0.05 * math.random(), 0.06, 0.012 } }
  local stem = { { x, -0.05, z }, { x + 0.3 * lean, 0.6 * height, z }, { x + lean, height, z } }
  b:tube(green, builder.curve(stem, 2), { 0.009, 0.009, 0.007, 0.005, 0 }, 4)
end
local stone = fx.mesh.sphere { radius = 1, segments = 24 }
for _, at in ipairs { { 0.95, -0.7, 0.22 }, { 1.25, -0.45, 0.13 }, { -0.9, -0.8, 0.14 } } do
  local place = fx.mat4.translation(at[1], 0, at[2]) * fx.mat4.rotation({ 0, 1, 0.15 }, 9 * at[3])
  b:add(
    { color = { 0.035, 0.033, 0.03 } },
    stone,
    place * fx.mat4.scaling(at[3], 0.45 * at[3], 0.7 * at[3])
  )
end
local bank, paint = b:mesh(), material.new { color = { 1, 1, 1 }, roughness = 0.4 }

local rings, reflection = ripples.new { radii = { PEBBLE_M } }, mirror.new { scale = 1 }
local wet = water.new { ripples = rings, mirror = reflection, murk = { 0.004, 0.011, 0.01 } }
local surface = water.surface(wet, { depth = 2, displace = false })
local pond, lit = fx.mesh.plane { size = 400 }, { uniforms = light.uniforms }

function fx.update(dt)
  impacts.update(state.impacts, dt)
  if fx.params.pebbles and fx.tick % 70 == 1 then
    local x, z = 1.2 * math.random() - 0.6, math.random() - 0.4
    impacts.add(state.impacts, x, z, PEBBLE_SPEED, PEBBLE_M)
  end
  if fx.input.pressed("mouse_left") then
    local origin, direction = camera:ray(fx.input.mouse)
    if direction.y < 0 then
      local hit = origin - direction * (origin.y / direction.y)
      impacts.add(state.impacts, hit.x, hit.z, PEBBLE_SPEED, PEBBLE_M)
    end
  end
end

local function draw_surroundings(pass)
  paint:draw(pass, bank)
  light:draw_sky(pass)
end

function fx.draw()
  ripples.prepare(rings, fx.params.rain, state.impacts)
  draw_surroundings(mirror.pass(reflection, camera, 0, lit))
  mirror.finish(reflection)

  local pass = picture:begin(camera, light.uniforms)
  draw_surroundings(pass)
  pass:draw(pond, surface.shader, surface.uniforms)
  picture:finish()
end
