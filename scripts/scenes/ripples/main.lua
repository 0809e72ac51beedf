-- Rings on a pond, from rain and from pebbles; click to drop one.
local builder, impacts, material =
  require("fx.builder"), require("fx.impacts"), require("fx.material")
local mirror, ripples, water = require("fx.mirror"), require("fx.ripples"), require("fx.water")
local echoes, tree = require("fx.echoes"), require("fx.tree")

fx.param("rain", 1.5, { min = 0, max = 50, help = "mm/h" })
fx.param("pebbles", true, { help = "one falls by itself every second or so" })
fx.param("echoes", false, { help = "pebbles raise waves that bounce off the stones" })

local PEBBLE_M, PEBBLE_SPEED = 0.025, 4
local STONES = { { 0.75, -0.5, 0.2 }, { 1.05, -0.3, 0.11 }, { -0.8, -0.6, 0.14 } } -- x, z, radius

local camera = fx.camera { position = { 0, 0.7, 2.1 }, target = { 0, 0, -0.1 }, fov = 36 }
local picture = require("fx.picture").new { contrast = 1.35, saturation = 1.15, vignette = 0.3 }
local light =
  require("fx.lighting").new { sky_color = { 0.7, 0.95, 1.3 }, clouds = 0.7, ev100 = 7.6 }
local state = fx.state { impacts = {} }

-- Rings show only as bent reflections, so the pond needs something to reflect: reeds and trees.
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
for _, at in ipairs(STONES) do
  local place = fx.mat4.translation(at[1], 0, at[2]) * fx.mat4.rotation({ 0, 1, 0.15 }, 9 * at[3])
  b:add(
    { color = { 0.02, 0.018, 0.015 } },
    stone,
    place * fx.mat4.scaling(at[3], 0.45 * at[3], at[3])
  )
end
for i, x in ipairs { -5.5, -0.5, 5 } do
  tree.build(b, { position = { x, -1, -9 - i }, height = 8, spread = 3.2, seed = i })
end
local bank, foliage = b:meshes(), tree.foliage()
local paint = material.new { color = { 1, 1, 1 }, roughness = 0.6 }

local function bed_height(x, z)
  for _, at in ipairs(STONES) do
    if (x - at[1]) ^ 2 + (z - at[2]) ^ 2 < at[3] ^ 2 then return 1 end
  end
  return -1
end

local rings, reflection =
  ripples.new { radii = { PEBBLE_M }, gain = 2, rain_gain = 1.5 }, mirror.new { scale = 1 }
local field = fx.params.echoes
    and echoes.new { min = { -2.5, -2.5 }, max = { 2.5, 2 }, height = bed_height, keep = "echoes" }
  or nil
local wet = water.new {
  ripples = rings,
  echoes = field,
  mirror = reflection,
  murk = { 0.002, 0.006, 0.005 },
  breeze = 0.003,
}
local surface = wet:surface({ depth = 2, displace = false })
local pond = fx.mesh.plane { size = 400 }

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
  if field then field:update(state.impacts) end
end

local function draw_surroundings(pass)
  paint:draw(pass, bank.main)
  pass:draw(bank.leaves, foliage.shader, foliage.uniforms)
  light:draw_sky(pass)
end

function fx.draw()
  rings:prepare(fx.params.rain, not field and state.impacts or nil)
  wet:set(0)
  draw_surroundings(reflection:begin(camera, 0, light.uniforms))
  reflection:finish()

  local pass = picture:begin(camera, light.uniforms)
  draw_surroundings(pass)
  surface:draw(pass, pond)
  picture:finish()
end
