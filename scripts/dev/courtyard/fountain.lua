-- A stone fountain of two fluted bowls in a round basin, 3 m across, with a bronze on top.
local builder = require("fx.builder")

local MATERIALS = {
  stone = { color = { 0.46, 0.42, 0.35 }, roughness = 0.85, shaded = true },
  water = { color = { 0.006, 0.014, 0.012 }, roughness = 0.03 },
  bronze = { color = { 0.8, 0.5, 0.2 }, metallic = 1, roughness = 0.28 },
}
local ORIGIN, BLOCKS = { 0, 0, 0 }, 14

local b, water, bronze = builder.new(), { group = "water" }, { group = "bronze" }

-- Blotched, streaked where water runs, and dark underneath.
local function stone(tone)
  local function shade(x, y, z, nx, ny, nz)
    local stain = 0.5 * fx.noise(9 * x, 1.5 * y, 9 * z) + 0.4 * fx.noise(2 * x, 2 * y, 2 * z)
    local up = ny / math.max(fx.vec3(nx, ny, nz):length(), 1e-9)
    return math.max(0.15, math.min(tone * (0.66 + 0.55 * stain + 0.15 * up), 1))
  end
  return { group = "stone", shade = shade }
end

-- The basin's wall is laid in blocks, with a joint between each two.
local WALL = {
  1.5,
  0,
  1.5,
  0.1,
  1.44,
  0.13,
  1.42,
  0.36,
  1.5,
  0.41,
  1.52,
  0.46,
  1.49,
  0.51,
  1.27,
  0.51,
  1.25,
  0.3,
}
for block = 1, BLOCKS do
  local paint = stone(0.95 + 0.3 * fx.noise(block * 3.3, 0.5))
  for i = 1, #WALL - 2, 2 do
    b:sheet(paint, 4, 1, function(u, v)
      local angle = 2 * math.pi * (block + 0.01 + 0.98 * u) / BLOCKS
      local radius = WALL[i] + (WALL[i + 2] - WALL[i]) * v
      return radius * math.sin(angle),
        WALL[i + 1] + (WALL[i + 3] - WALL[i + 1]) * v,
        radius * math.cos(angle)
    end)
  end
end
b:lathe(stone(0.2), ORIGIN, { 1.4, 0, 1.4, 0.49, 1.28, 0.49, 1.28, 0.3 }, 42)
b:lathe(water, ORIGIN, { 1.3, 0.4, 0, 0.4 }, 42)

local function bowl(y, radius)
  local stem =
    { 0.42, -0.95, 0.42, -0.75, 0.3, -0.7, 0.17, -0.62, 0.26, -0.45, 0.13, -0.25, 0.22, -0.2 }
  for i = 1, #stem do
    stem[i] = stem[i] * (i % 2 == 1 and radius or 0.55 + 0.55 * radius)
  end
  b:lathe(stone(1), { 0, y, 0 }, stem, 24)
  b:sheet(stone(1), 96, 6, function(u, v)
    local angle, out = 2 * math.pi * u, 0.15 + 0.8 * math.sin(v * math.pi / 2)
    local flute = 1 + 0.07 * math.abs(math.sin(8 * angle)) * math.sin(math.pi * v ^ 1.5)
    local depth = 0.3 * radius * math.cos(v * math.pi / 2) * flute
    return radius * out * flute * math.sin(angle), y - depth, radius * out * flute * math.cos(angle)
  end)
  local lip = {
    0.95 * radius,
    0,
    radius + 0.02,
    0.02,
    radius + 0.02,
    0.06,
    0.9 * radius,
    0.07,
    0.88 * radius,
    0,
  }
  b:lathe(stone(1.1), { 0, y, 0 }, lip, 40)
  b:lathe(water, { 0, y, 0 }, { 0.9 * radius, 0.045, 0, 0.045 }, 24)
end
bowl(1.3, 0.85)
bowl(2.02, 0.48)

b:lathe(bronze, { 0, 2.05, 0 }, { 0.12, 0, 0.1, 0.06, 0.035, 0.1, 0.03, 0.24 }, 16)
local knot = {}
for i = 0, 96 do
  local t = 2 * math.pi * i / 96
  local x, y = math.sin(t) + 2 * math.sin(2 * t), math.cos(t) - 2 * math.cos(2 * t)
  knot[i + 1] = { 0.1 * x, 2.55 + 0.1 * y, 0.11 * math.sin(3 * t) }
end
b:tube(bronze, knot, 0.042, 10)

return { meshes = b:meshes(), materials = MATERIALS }
