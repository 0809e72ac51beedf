-- The mesh of an `fx.figure`, 1.75 m tall, standing with its arms down. Bones that blend are
-- neighbours: from one foot through the hips to the other, and from hand to hand through the chest.
local builder = require("fx.builder")
local dice = require("fx.dice")
local puppet = require("fx.internal.puppet")

local figure_mesh = {}

local paint, on, SKINNED = puppet.paint, puppet.on, puppet.SKINNED
local HIPS, CHEST, HEAD, UMBRELLA = 3, 9, 12, 13
local SKINS = { { 0.55, 0.33, 0.24 }, { 0.42, 0.24, 0.15 }, { 0.2, 0.1, 0.055 }, { 0.6, 0.4, 0.3 } }
local HAIRS =
  { { 0.012, 0.01, 0.008 }, { 0.06, 0.028, 0.012 }, { 0.3, 0.19, 0.07 }, { 0.25, 0.25, 0.24 } }
local COATS = {
  { 0.27, 0.18, 0.09 },
  { 0.025, 0.05, 0.13 },
  { 0.28, 0.025, 0.02 },
  { 0.62, 0.4, 0.03 },
  { 0.06, 0.12, 0.06 },
  { 0.09, 0.09, 0.1 },
  { 0.025, 0.11, 0.13 },
  { 0.26, 0.24, 0.2 },
}
local TROUSERS = { { 0.015, 0.016, 0.02 }, { 0.03, 0.055, 0.11 }, { 0.07, 0.06, 0.05 } }
local CANOPIES = {
  { 0.5, 0.02, 0.02 },
  { 0.02, 0.02, 0.025 },
  { 0.03, 0.1, 0.4 },
  { 0.7, 0.5, 0.04 },
  { 0.02, 0.22, 0.14 },
  { 0.6, 0.58, 0.55 },
}

---Heights of the joints, how far out they are, and the canopy's radius and height over the hand.
figure_mesh.REST = {
  ankle = 0.08,
  knee = 0.5,
  hip = 0.93,
  hip_x = 0.088,
  wrist = 0.87,
  elbow = 1.13,
  shoulder = 1.42,
  shoulder_x = 0.185,
  neck = 1.52,
  canopy = 0.52,
  rim = 0.6,
}
local REST = figure_mesh.REST

-- Rings from the bottom up, each of a height, half a width, half a depth, a z and a bone.
local function loft(b, surface, x, rings, sides, change)
  local steps = b.coarse and 1 or 2
  local function ring_at(place)
    local i = math.min(math.floor(place), #rings - 2)
    local t, ring = place - i, {}
    local p, q, r, s =
      rings[math.max(i, 1)], rings[i + 1], rings[i + 2], rings[math.min(i + 3, #rings)]
    for k = 1, 5 do
      local bulge = (k == 2 or k == 3) and t * (1 - t) * (q[k] + r[k] - p[k] - s[k]) / 4 or 0
      ring[k] = q[k] + (r[k] - q[k]) * t + math.min(bulge, 0.1 * (r[1] - q[1]))
    end
    return ring
  end
  b:sheet(
    on(surface, SKINNED),
    b.coarse and sides // 2 or sides,
    (#rings - 1) * steps,
    function(u, v)
      local y, wide, deep, z, bone = table.unpack(ring_at(v * (#rings - 1)))
      local angle, swell = 2 * math.pi * (u - 0.5), 1
      if change then
        swell, bone = change(angle, y, bone)
      end
      return x + swell * wide * math.sin(angle), y, z + swell * deep * math.cos(angle), bone, 0
    end
  )
end

local function blob(b, surface, center, radii)
  b:push(
    fx.mat4.translation(center[1], center[2], center[3])
      * fx.mat4.scaling(radii[1], radii[2], radii[3])
  )
  local round = { 0, -1, 0.5, -0.87, 0.87, -0.5, 1, 0, 0.87, 0.5, 0.5, 0.87, 0, 1 }
  b:lathe(surface, { 0, 0, 0 }, b.coarse and { 0, -1, 0.87, -0.5, 0.87, 0.5, 0, 1 } or round, 10)
  b:pop()
end

local function leg(b, look, side)
  local x, thigh, shin, foot = side * REST.hip_x, HIPS + side, HIPS + 2 * side, HIPS + 3 * side
  local slim = look.slight and 0.86 or 1
  loft(b, look.trousers, x, {
    { 0.07, 0.044 * slim, 0.05 * slim, 0, shin },
    { 0.2, 0.046 * slim, 0.05 * slim, -0.004, shin },
    { 0.38, 0.058 * slim, 0.066 * slim, -0.012, shin },
    { 0.5, 0.056 * slim, 0.062 * slim, 0.004, (shin + thigh) / 2 },
    { 0.6, 0.066 * slim, 0.072 * slim, 0.004, thigh },
    { 0.82, 0.082, 0.088, 0, thigh },
    { 0.98, 0.07, 0.085, -0.005, HIPS },
  }, 10)
  local shoe = on(look.shoes, foot)
  blob(b, shoe, { x, 0.04, 0.085 }, { 0.047, 0.04, 0.115 })
  blob(b, shoe, { x, 0.06, 0 }, { 0.043, 0.06, 0.065 })
  if not b.coarse then b:box(shoe, { x - 0.04, 0, -0.06 }, { x + 0.04, 0.025, 0.17 }, 0.012) end
end

local function arm(b, look, side)
  local x, upper, fore = side * REST.shoulder_x, CHEST + side, CHEST + 2 * side
  loft(b, look.coat, x, {
    { 0.875, 0.02, 0.02, 0, fore },
    { 0.88, 0.037, 0.04, 0, fore },
    { 1.05, 0.045, 0.049, 0, fore },
    { 1.13, 0.047, 0.052, 0, (fore + upper) / 2 },
    { 1.2, 0.049, 0.056, 0, upper },
    { 1.38, 0.053, 0.063, 0, upper },
    { 1.435, 0.04, 0.052, 0, upper - 0.5 * side },
    { 1.458, 0.002, 0.002, 0, CHEST },
  }, 10)
  blob(b, on(look.skin, fore), { x, 0.825, 0.004 }, { 0.024, 0.068, 0.04 })
end

local function coat(b, look)
  local hem, waist = look.hem, look.slight and 0.135 or 0.165
  local flare = 0.19 + 0.13 * (0.9 - hem)
  loft(
    b,
    look.coat,
    0,
    {
      { hem + 0.02, 0.02, 0.02, 0, HIPS },
      { hem, flare - 0.002, flare * 0.75, 0, HIPS },
      { hem + 0.004, flare, flare * 0.76, 0, HIPS },
      { (hem + 0.95) / 2, (flare + 0.19) / 2, (flare + 0.185) * 0.37, -0.004, HIPS },
      { 0.95, 0.182, 0.128, -0.008, HIPS },
      { 1.09, waist, waist * 0.72, 0, CHEST },
      { 1.29, look.slight and 0.16 or 0.18, 0.128, 0.008, CHEST },
      { 1.41, 0.19, 0.098, -0.004, CHEST },
      { 1.46, 0.155, 0.075, -0.012, CHEST },
      { 1.5, 0.06, 0.058, -0.014, CHEST },
    },
    24,
    function(angle, y, bone)
      if y >= 0.95 then return 1, bone > HIPS and CHEST or HIPS end
      local hang = math.min((0.95 - y) / 0.2, 1) -- the skirt folds, and follows the thigh under it
      return 1 + 0.04 * hang * math.cos(8 * angle),
        HIPS + 0.8 * hang * math.max(-1, math.min(2.2 * math.sin(angle), 1))
    end
  )
  loft(b, look.scarf, 0, {
    { 1.455, 0.085, 0.085, 0, CHEST },
    { 1.5, 0.078, 0.08, -0.004, CHEST },
    { 1.545, 0.056, 0.06, -0.008, CHEST },
  }, 10)
  if b.coarse then return end
  local dark = on(look.shoes, CHEST)
  if hem < 0.7 then
    local wide, deep = waist + 0.006, waist * 0.72 + 0.007
    loft(
      b,
      dark,
      0,
      { { 1.065, wide + 0.005, deep + 0.002, 0, CHEST }, { 1.11, wide, deep, 0, CHEST } },
      24
    )
  end
  b:box(on(look.scarf, CHEST), { 0.005, 1.24, 0.105 }, { 0.075, 1.46, 0.142 }, 0.016)
  for _, button in ipairs { { 1.33, 0.128 }, { 1.24, 0.132 }, { 1.15, waist * 0.72 + 0.01 } } do
    b:box(
      dark,
      { -0.03, button[1], button[2] - 0.01 },
      { -0.008, button[1] + 0.022, button[2] + 0.004 }
    )
  end
end

local function head(b, look)
  local skin, hair = on(look.skin, HEAD), on(look.hair, HEAD)
  loft(b, skin, 0, {
    { 1.5, 0.046, 0.048, -0.008, HEAD },
    { 1.54, 0.046, 0.056, 0.004, HEAD },
    { 1.555, 0.055, 0.078, 0.016, HEAD },
    { 1.61, 0.07, 0.09, 0.01, HEAD },
    { 1.68, 0.073, 0.093, 0.006, HEAD },
    { 1.725, 0.052, 0.068, 0.002, HEAD },
    { 1.742, 0.002, 0.002, 0, HEAD },
  }, 12)
  blob(b, hair, { 0, 1.672, -0.012 }, { 0.083, 0.085, 0.102 })
  if look.slight then blob(b, hair, { 0, 1.595, -0.042 }, { 0.088, 0.115, 0.075 }) end
  if look.hat then
    b:push(fx.mat4.translation(0, 1.695, 0) * fx.mat4.scaling(0.9, 1, 1.08))
    b:lathe(
      on(look.trousers, HEAD),
      { 0, 0, 0 },
      { 0, 0, 0.15, -0.008, 0.15, 0, 0.098, 0.012, 0.085, 0.09, 0, 0.085 },
      14
    )
    b:pop()
  end
  if b.coarse then return end
  blob(b, skin, { 0, 1.622, 0.097 }, { 0.013, 0.026, 0.019 })
  for side = -1, 1, 2 do
    b:box(hair, { side * 0.016, 1.648, 0.08 }, { side * 0.046, 1.657, 0.096 })
  end
end

-- About the hand that holds it.
local function umbrella(b, color)
  local cloth, steel =
    paint(color, 0.3, { bone = UMBRELLA }), paint({ 0.02, 0.02, 0.02 }, 0.3, { bone = UMBRELLA })
  for side = -1, 1, 2 do
    b:sheet(cloth, b.coarse and 8 or 32, b.coarse and 2 or 5, function(u, v)
      local slack, down = math.abs(math.sin(8 * math.pi * u)), 1.05 * (1 - v)
      local radius, angle =
        REST.canopy * math.sin(down) / math.sin(1.05) * (1 - 0.07 * slack), 2 * math.pi * u * side
      local y = REST.rim + 0.46 * (math.cos(down) - math.cos(1.05)) + 0.02 * slack * (1 - v) ^ 3
      return radius * math.sin(angle), y + 0.002 * side, radius * math.cos(angle)
    end)
  end
  b:tube(
    steel,
    { { 0, -0.08, 0 }, { 0, 0.06, 0 }, { 0, 0.07, 0 }, { 0, REST.rim + 0.31, 0 } },
    { 0.014, 0.014, 0.007, 0.006 },
    6
  )
end

---@param coarse boolean
---@param seed number
---@param o { coat: number[]?, umbrella: boolean|number[] }
---@return fx.Mesh
function figure_mesh.build(coarse, seed, o)
  local b, roll = builder.new { coarse = coarse }, dice.new(seed)
  local cloth, canopy =
    COATS[math.floor(seed) % #COATS + 1], CANOPIES[math.floor(seed) % #CANOPIES + 1]
  local look = {
    slight = roll() < 0.5,
    hem = dice.pick(roll, { 0.54, 0.62, 0.72, 0.84 }),
    coat = paint(o.coat or cloth, roll(0.42, 0.75)),
    scarf = paint(dice.pick(roll, COATS), 0.9),
    trousers = paint(dice.pick(roll, TROUSERS), 0.85),
    shoes = paint({ 0.02, 0.013, 0.01 }, 0.35),
    skin = paint(dice.pick(roll, SKINS), 0.55),
    hair = paint(dice.pick(roll, HAIRS), 0.6),
    hat = roll() < 0.25 or not o.umbrella,
  }
  for side = -1, 1, 2 do
    leg(b, look, side)
    arm(b, look, side)
  end
  coat(b, look)
  head(b, look)
  if o.umbrella then umbrella(b, o.umbrella == true and canopy or o.umbrella) end
  return b:mesh()
end

return figure_mesh
