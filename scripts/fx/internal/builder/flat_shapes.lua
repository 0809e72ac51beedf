--- The builder's shapes with flat faces.
local geometry = require("fx.internal.builder.geometry")

---@class fx.Builder
local Builder = {}

local area_normal, sqrt, abs = geometry.area_normal, math.sqrt, math.abs

---Adds a flat face, counter-clockwise. All of it must be in sight of its first point.
---@param paint fx.Paint
---@param points fx.Vector[]
---@param uvs? fx.Vector[] One for each point.
function Builder:polygon(paint, points, uvs)
  local nx, ny, nz = area_normal(points)
  local length = sqrt(nx * nx + ny * ny + nz * nz)
  if length == 0 then return end
  nx, ny, nz = nx / length, ny / length, nz / length
  for i, p in ipairs(points) do
    local uv = uvs and uvs[i]
    local index = self:vertex(paint, p[1], p[2], p[3], nx, ny, nz, uv and uv[1], uv and uv[2])
    if i > 2 then self:triangle(paint, index - i + 1, index - 1, index) end
  end
end

-- A box's corners are numbered by bits: 1 for +x, 2 for +y, 4 for +z.
local FACES = {
  { 1, 0, 0, corners = { 5, 1, 3, 7 } },
  { -1, 0, 0, corners = { 0, 4, 6, 2 } },
  { 0, 1, 0, corners = { 6, 7, 3, 2 } },
  { 0, -1, 0, corners = { 0, 1, 5, 4 } },
  { 0, 0, 1, corners = { 4, 5, 7, 6 } },
  { 0, 0, -1, corners = { 1, 0, 2, 3 } },
}

-- The strips and corners between a bevelled box's faces, as offsets into its 24 vertices.
local function bevel_joins()
  local joins, edges, after = {}, {}, {}
  for f, face in ipairs(FACES) do
    for k, from in ipairs(face.corners) do
      local a, b, to = 4 * f + k - 5, 4 * f + k % 4 - 4, face.corners[k % 4 + 1]
      local twin = edges[8 * to + from]
      edges[8 * from + to] = { a, b }
      if twin then
        joins[#joins + 1] = { b, a, twin[2], twin[1] }
        after[twin[2]], after[b] = a, twin[1]
      end
    end
  end
  for a = 0, 7 do -- the first two faces touch every corner once
    joins[#joins + 1] = { a, after[a], after[after[a]] }
  end
  return joins
end
local BEVEL_JOINS = bevel_joins()

---Adds a box between two opposite corners.
---@param paint fx.Paint
---@param from fx.Vector
---@param to fx.Vector
---@param bevel? number How far its edges are rounded, in metres. Default 0.
function Builder:box(paint, from, to, bevel)
  local x, y, z = (from[1] + to[1]) / 2, (from[2] + to[2]) / 2, (from[3] + to[3]) / 2
  local hx, hy, hz = abs(to[1] - x), abs(to[2] - y), abs(to[3] - z)
  bevel = self.coarse and 0 or math.min(bevel or 0, hx, hy, hz)
  local last = 0
  for _, face in ipairs(FACES) do
    local nx, ny, nz = face[1], face[2], face[3]
    local ax, ay, az =
      nx == 0 and hx - bevel or hx, ny == 0 and hy - bevel or hy, nz == 0 and hz - bevel or hz
    for _, corner in ipairs(face.corners) do
      local px = corner & 1 == 0 and x - ax or x + ax
      local py = corner & 2 == 0 and y - ay or y + ay
      local pz = corner & 4 == 0 and z - az or z + az
      last = self:vertex(paint, px, py, pz, nx, ny, nz)
    end
    self:triangle(paint, last - 3, last - 2, last - 1, last)
  end
  if bevel > 0 then
    local first = last - 23
    for _, j in ipairs(BEVEL_JOINS) do
      self:triangle(paint, first + j[1], first + j[2], first + j[3], j[4] and first + j[4])
    end
  end
end

---Sweeps a flat outline along a straight line, and closes both ends.
---@param paint fx.Paint
---@param outline fx.Vector[] In either order, and all in sight of the first.
---@param offset fx.Vector
function Builder:extrude(paint, outline, offset)
  local nx, ny, nz = area_normal(outline)
  local forward = nx * offset[1] + ny * offset[2] + nz * offset[3] > 0
  local count, near, far = #outline, {}, {}
  for i = 1, count do
    local p = outline[forward and i or (1 - i) % count + 1]
    far[i] = { p[1] + offset[1], p[2] + offset[2], p[3] + offset[3] }
    near[(1 - i) % count + 1] = p
  end
  self:polygon(paint, near)
  self:polygon(paint, far)
  for i = 1, count do
    self:polygon(
      paint,
      { near[(1 - i) % count + 1], near[-i % count + 1], far[i % count + 1], far[i] }
    )
  end
end

return Builder
