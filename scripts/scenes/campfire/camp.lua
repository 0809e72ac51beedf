-- A clearing among birches, with a ring of stones and a stack of logs. Alpha says what can burn.
local builder = require("fx.builder")

local camp = {}

local EARTH, STONE = { color = { 0.13, 0.095, 0.06, 0 } }, { color = { 0.25, 0.23, 0.21, 0 } }
local LOG, BIRCH = { color = { 0.16, 0.09, 0.045, 1 } }, { color = { 0.5, 0.48, 0.43, 0 } }

---Adds a lumpy ball.
---@param b fx.Builder
---@param paint fx.Paint
---@param center number[]
---@param radius number
local function lump(b, paint, center, radius)
  local offset, columns = fx.vec3(99 * math.random()), radius > 0.06 and 24 or 8
  b:sheet(paint, columns, columns // 2, function(u, v)
    local around, up = 2 * math.pi * u, math.pi * (v - 0.5)
    local out =
      fx.vec3(math.sin(around) * math.cos(up), math.sin(up), math.cos(around) * math.cos(up))
    local bumps = 0.35 * fx.noise(out + offset) + 0.1 * fx.noise(out * 2.6 + offset)
    return (out * fx.vec3(1, 0.75, 1) * radius * (1 + bumps) + fx.vec3(center)):unpack()
  end)
end

---Adds a crooked log with closed ends.
---@param b fx.Builder
---@param paint fx.Paint
---@param from fx.vec3
---@param to fx.vec3
---@param radius number
local function log(b, paint, from, to, radius)
  local points, radii, offset = {}, {}, 99 * math.random()
  for i, share in ipairs { 0, 0.002, 0.02, 0.2, 0.4, 0.6, 0.8, 0.98, 0.998, 1 } do
    local crook = fx.vec3(fx.noise(2 * share, offset), 0, fx.noise(offset, 2 * share))
    points[i] = from:lerp(to, share) + crook * 0.6 * radius
    radii[i] = (share == 0 or share == 1) and 0 or radius * (1 - 0.25 * share)
  end
  b:tube(paint, points, radii, 10)
end

---@param angle number
---@param radius number
---@param y number
---@return fx.vec3
local function around(angle, radius, y)
  return fx.vec3(radius * math.sin(angle), y, radius * math.cos(angle))
end

---@return fx.Mesh
function camp.build()
  local b = builder.new()
  b:add(EARTH, fx.mesh.plane { size = 200 })
  for i = 1, 15 do
    lump(b, STONE, around(2 * math.pi * i / 15, 0.58, 0.035), 0.095 + 0.035 * math.random())
  end
  for i = 1, 7 do
    local angle = 0.9 * i + 0.3 * math.random()
    log(
      b,
      LOG,
      around(angle, 0.43, 0.02),
      around(angle + 1, 0.06, 0.3 + 0.12 * math.random()),
      0.047
    )
  end
  for i = 1, 70 do
    lump(b, LOG, around(2.4 * i, 0.04 * math.sqrt(i), 0.015), 0.025 + 0.025 * math.random())
  end
  for i = 1, 150 do
    lump(b, STONE, around(2.4 * i, 0.7 + 0.016 * i, 0), 0.008 + 0.03 * math.random() ^ 3)
  end
  log(b, BIRCH, fx.vec3(-2, 0.15, -0.2), fx.vec3(-0.8, 0.15, -1.3), 0.17)
  for i = 1, 150 do
    local foot = around(2.4 * i, 3.3 + 0.11 * i, -0.1)
    log(
      b,
      BIRCH,
      foot,
      foot + fx.vec3(math.random() - 0.5, 9, math.random() - 0.5),
      0.05 + 0.06 * math.random()
    )
  end
  return b:mesh()
end

return camp
