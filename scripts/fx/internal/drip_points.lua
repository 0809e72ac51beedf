--- Finds where water leaves a mesh: the rims of what faces down, and its lowest tips.
local melt_mesh = require("fx.internal.melt_mesh")

local drip_points = {}

local UNDERSIDE = -0.55 -- a face whose normal's y is below this sheds what runs onto it
local LEAST_RUN = 0.3 -- the sine of the steepest edge that water drips from, rather than runs along
local WELD_STEPS = 1 << 16 -- across the mesh; vertices within a step are one

---One integer for the nearest point of the unit grid, which repeats every 2^20.
---@param x number
---@param y number
---@param z number
---@return integer
local function cell_key(x, y, z)
  local floor, span = math.floor, 1 << 20
  return floor((x + 0.5) % span) << 42 | floor((y + 0.5) % span) << 21 | floor((z + 0.5) % span)
end

---Moves the positions into the world, and gives vertices at one place a single index.
---@param positions number[]
---@param m fx.mat4
---@param step number
---@return integer[] welded
local function place(positions, m, step)
  local xx, xy, xz, _, yx, yy, yz, _, zx, zy, zz, _, tx, ty, tz = table.unpack(m, 1, 15)
  local welded, first = {}, {}
  for v = 1, #positions // 3 do
    local a, b, c = positions[3 * v - 2], positions[3 * v - 1], positions[3 * v]
    local x, y, z = xx * a + yx * b + zx * c, xy * a + yy * b + zy * c, xz * a + yz * b + zz * c
    positions[3 * v - 2], positions[3 * v - 1], positions[3 * v] = x + tx, y + ty, z + tz
    local key = cell_key(a / step, b / step, c / step)
    first[key] = first[key] or v
    welded[v] = first[key]
  end
  return welded
end

-- What is known of an edge, as bits.
local SHARED, FED, DRAINED, OVERHUNG = 1, 2, 4, 8

---Notes for each edge whether a face brings water to it, takes water from it, or faces down.
---@param p number[]
---@param indices integer[]
---@param welded integer[]
---@param hand number -1 under a transform that mirrors.
---@return table<integer, integer> edges
---@return integer[] keys In the mesh's order.
local function survey(p, indices, welded, hand)
  local edges, keys = {}, {}
  local function note(a, b, c, facing)
    local key = a < b and a << 32 | b or b << 32 | a
    -- Whether the face rises from the edge, at right angles to it.
    local ex, ey, ez = p[3 * b - 2] - p[3 * a - 2], p[3 * b - 1] - p[3 * a - 1], p[3 * b] - p[3 * a]
    local cx, cy, cz = p[3 * c - 2] - p[3 * a - 2], p[3 * c - 1] - p[3 * a - 1], p[3 * c] - p[3 * a]
    local along = (ex * cx + ey * cy + ez * cz) / (ex * ex + ey * ey + ez * ez)
    local rise = (cy - ey * along) / math.sqrt(cx * cx + cy * cy + cz * cz)
    local bits = facing < UNDERSIDE and 0 or rise > -0.02 and FED or DRAINED
    bits = facing < -0.05 and bits | OVERHUNG or bits
    if not edges[key] then keys[#keys + 1] = key end
    edges[key] = edges[key] and edges[key] | bits | SHARED or bits
  end
  for i = 1, #indices, 3 do
    local a, b, c = welded[indices[i]], welded[indices[i + 1]], welded[indices[i + 2]]
    local x, y, z = melt_mesh.face(p, a, b, c)
    local area = math.sqrt(x * x + y * y + z * z)
    if area > 0 then
      local facing = hand * y / area
      note(a, b, c, facing)
      note(b, c, a, facing)
      note(c, a, b, facing)
    end
  end
  return edges, keys
end

---Collects points, no two in one cell of a grid and none below `lowest`.
---@param spacing number The cell's side.
---@param lowest number
---@return number[][] points
---@return fun(x: number, y: number, z: number) keep
function drip_points.collector(spacing, lowest)
  local points, taken = {}, {}
  return points,
    function(x, y, z)
      local cell = cell_key(x / spacing, y / spacing, z / spacing)
      if y >= lowest and not taken[cell] then
        taken[cell], points[#points + 1] = true, { x, y, z }
      end
    end
end

---Calls `keep` with points along a mesh's drip edges, about `spacing` apart.
---@param mesh fx.Mesh
---@param transform fx.mat4
---@param spacing number Metres.
---@param keep fun(x: number, y: number, z: number)
function drip_points.walk(mesh, transform, spacing, keep)
  local low, high = mesh:bounds()
  if select(2, mesh:counts()) == 0 or low == high then return end
  local data = mesh:data()
  local p, m = data.positions, {}
  for i = 1, 16 do
    m[i] = transform[i]
  end
  local hand = fx.vec3(m[1], m[2], m[3]):cross({ m[5], m[6], m[7] }):dot { m[9], m[10], m[11] }
  local welded = place(p, m, low:distance(high) / WELD_STEPS)
  local edges, keys = survey(p, melt_mesh.triangles(data), welded, hand < 0 and -1 or 1)

  local uneven = 0
  for _, key in ipairs(keys) do
    -- Water arrives, and no face leads it on: the edge is an underside's rim, a keel or a free end.
    local bits = edges[key]
    if bits & (FED | DRAINED) == FED and bits & (SHARED | OVERHUNG) ~= SHARED then
      local a, b = key >> 32, key & 0xffffffff
      if p[3 * a - 1] > p[3 * b - 1] then
        a, b = b, a
      end
      local x, y, z = p[3 * a - 2], p[3 * a - 1], p[3 * a]
      local dx, dy, dz = p[3 * b - 2] - x, p[3 * b - 1] - y, p[3 * b] - z
      local length = math.sqrt(dx * dx + dy * dy + dz * dz)
      local count = dy < LEAST_RUN * length and math.ceil(length / spacing) or 0
      for i = 1, count do
        uneven = (uneven + 0.618034) % 1
        local share = (i - 1 + uneven) / count
        keep(x + dx * share, y + dy * share, z + dz * share)
      end
    end
  end
end

return drip_points
