-- What the snow falls on: a bench, a lamp, stones and firs.
local builder = require("fx.builder")

local park = { LAMP = { -0.95, 2.2, 0.25 } }

local WOOD, IRON = { color = { 0.3, 0.11, 0.04 } }, { color = { 0.015, 0.018, 0.02 } }
local NEEDLES, STONE = { color = { 0.015, 0.06, 0.035 } }, { color = { 0.1, 0.1, 0.11 } }

---@param b fx.Builder
local function bench(b)
  b:push(fx.mat4.translation(-0.15, 0, 0.3):rotate({ 0, 1, 0 }, -0.1))
  b:box(WOOD, { -0.8, 0.44, -0.2 }, { 0.8, 0.49, 0.27 }, 0.01)
  b:box(WOOD, { -0.8, 0.92, -0.34 }, { 0.8, 0.96, -0.19 }, 0.01)
  for y = 0.62, 0.8, 0.15 do
    b:box(WOOD, { -0.78, y, -0.27 }, { 0.78, y + 0.1, -0.24 }, 0.008)
  end
  for x = -0.68, 0.7, 1.36 do
    b:tube(IRON, { { x, 0, -0.32 }, { x, 0.45, -0.26 }, { x, 0.92, -0.29 } }, 0.022)
    b:tube(IRON, builder.curve { { x, 0, 0.24 }, { x, 0.38, 0.19 }, { x, 0.41, -0.26 } }, 0.022)
  end
  b:pop()
end

---@param b fx.Builder
local function lamp(b)
  local x, y, z = table.unpack(park.LAMP)
  local post = x - 0.5
  b:lathe(
    IRON,
    { post, 0, z },
    { 0.09, 0, 0.08, 0.35, 0.05, 0.42, 0.06, 0.47, 0.035, 0.55, 0.025, y }
  )
  local crook =
    { { post, y, z }, { post + 0.1, y + 0.32, z }, { x - 0.1, y + 0.34, z }, { x, y + 0.15, z } }
  b:tube(IRON, builder.curve(crook), 0.018)
  b:lathe(IRON, { x, y + 0.05, z }, { 0.2, 0, 0.19, 0.02, 0.05, 0.08, 0.02, 0.14 }, 24)
  b:add({ group = "bulb" }, fx.mesh.sphere { radius = 0.06 }, fx.mat4.translation(x, y + 0.03, z))
end

---Adds tiers of drooping boughs, each a cone with a ragged hem.
---@param b fx.Builder
---@param foot number[]
---@param height number
---@param columns integer
local function fir(b, foot, height, columns)
  b:push(fx.mat4.translation(foot):scale(height))
  b:tube(IRON, { { 0, 0, 0 }, { 0, 0.8, 0 } }, { 0.025, 0.005 })
  for tier = 0, 8 do
    local top, reach, turn = 1 - 0.093 * tier, 0.06 + 0.038 * tier, math.random() * 7
    b:sheet(NEEDLES, columns, columns // 24, function(around, up)
      local angle, out = 2 * math.pi * around, 1 - up
      local bough = math.abs(math.sin((3 + tier // 2) * angle + turn))
      local ragged = fx.noise(3 * math.cos(angle), 3 * math.sin(angle), turn)
      local radius = reach * out * (0.72 + 0.28 * bough + 0.15 * ragged)
      local droop = (0.11 + 0.012 * tier) * out ^ 0.7
      return radius * math.sin(angle), top - droop, radius * math.cos(angle)
    end)
  end
  b:pop()
end

---@return fx.Mesh near What stands in the simulated square.
---@return fx.Mesh far
---@return fx.Mesh bulb
function park.build()
  local near, far = builder.new(), builder.new { coarse = true }
  bench(near)
  lamp(near)
  fir(near, { 1.15, 0, -1.15 }, 2.9, 96)
  fir(near, { -1.85, 0, -1.3 }, 1.4, 64)
  for _, stone in ipairs { { 1.3, 0.75, 0.26 }, { 1.68, 0.95, 0.15 }, { -1.75, 1.1, 0.2 } } do
    local place = fx.mat4.translation(stone[1], 0.09, stone[2]):scale(1, 0.6, 0.85)
    near:add(STONE, fx.mesh.sphere { radius = stone[3] }, place)
  end
  for i = 1, 44 do
    local angle, distance = 2.4 * i, 7 + 0.33 * i
    fir(
      far,
      { distance * math.sin(angle), 0, distance * math.cos(angle) },
      4 + 3 * math.random(),
      24
    )
  end
  return near:mesh(), far:mesh(), near:mesh "bulb"
end

---Ground that is fine in the middle and reaches into the fog.
---@return fx.Mesh
function park.field()
  local grid = fx.mesh.plane({ size = 2, segments = fx.quality == "low" and 64 or 160 }):data()
  for i, value in ipairs(grid.positions) do
    grid.positions[i] = 2.8 * value + 80 * value ^ 15
  end
  return fx.mesh.new(grid)
end

return park
