--- The builder's smooth shapes, which are rows of vertices stitched together.
local geometry = require("fx.internal.builder.geometry")

---@class fx.Builder
local Builder = {}

local CREASE_COS = math.cos(math.rad(40))
local area_normal, vec3, sqrt, abs = geometry.area_normal, geometry.vec3, math.sqrt, math.abs

-- Joins the row of `across` + 1 vertices that ends at `last` to the row before it.
local function stitch(self, paint, last, across)
  for i = last - across, last - 1 do
    self:triangle(paint, i - across - 1, i - across, i + 1, i)
  end
end

local function sides_of(self, sides)
  sides = sides or 12
  return math.max(self.coarse and sides // 2 or sides, 3)
end

---Adds a tube through points, without twist. Its ends are open, unless they meet.
---@param paint fx.Paint
---@param points fx.Vector[] At least two.
---@param radius number|number[] Or one for each point; 0 closes an end.
---@param sides? integer Default 12.
function Builder:tube(paint, points, radius, sides)
  if #points < 2 then error("builder: a tube needs at least two points", 2) end
  sides = sides_of(self, sides)
  local closed = #points > 3 and vec3(points[1]):distance(vec3(points[#points])) < 1e-6
  local radii = type(radius) == "table" and radius or {}
  local girth, side, along = 2 * math.pi * (radii[1] or radius), nil, 0
  for i = 1, #points do
    local before, here = vec3(points[math.max(i - 1, 1)]), vec3(points[i])
    local chord = vec3(points[math.min(i + 1, #points)]) - before
    if closed and (i == 1 or i == #points) then
      chord = vec3(points[2]) - vec3(points[#points - 1])
    end
    local length = chord:length()
    if length == 0 then error(("builder: the tube has no direction at point %d"):format(i), 2) end
    local ahead, r = chord / length, radii[i] or radius
    local taper = ((radii[math.max(i - 1, 1)] or r) - (radii[math.min(i + 1, #points)] or r))
      / length
    side = side and side - ahead * side:dot(ahead)
    if not side or side:length() < 1e-3 then
      side = ahead:cross(abs(ahead.y) < 0.9 and fx.vec3(0, 1, 0) or fx.vec3(0, 0, 1))
    end
    side, along = side:normalize(), along + here:distance(before)
    local x, y, z = here:unpack()
    local ax, ay, az = side:unpack()
    local bx, by, bz = ahead:cross(side):unpack()
    local tx, ty, tz = (ahead * taper):unpack()
    local last = 0
    for k = 0, sides do
      local c, s =
        math.cos(2 * math.pi * (k % sides) / sides), math.sin(2 * math.pi * (k % sides) / sides)
      local nx, ny, nz = ax * c + bx * s, ay * c + by * s, az * c + bz * s
      last = self:vertex(
        paint,
        x + nx * r,
        y + ny * r,
        z + nz * r,
        nx + tx,
        ny + ty,
        nz + tz,
        girth * k / sides,
        along
      )
    end
    if i > 1 then stitch(self, paint, last, sides) end
  end
end

---Turns a profile about a vertical axis. Bends of over 40° stay sharp.
---@param paint fx.Paint
---@param foot fx.Vector Where the profile's (0, 0) goes.
---@param profile number[] Radius and height in turn, from the bottom up.
---@param sides? integer Default 12.
function Builder:lathe(paint, foot, profile, sides)
  sides = sides_of(self, sides)
  local function normal_after(i)
    if i < 1 or i + 3 > #profile then return 0, 0 end
    local out, up = profile[i + 3] - profile[i + 1], profile[i] - profile[i + 2]
    local length = math.max(sqrt(out * out + up * up), 1e-12)
    return out / length, up / length
  end
  local function ring(i, out, up)
    local r, y, last = profile[i], foot[2] + profile[i + 1], 0
    for k = 0, sides do
      local c, s =
        math.cos(2 * math.pi * (k % sides) / sides), -math.sin(2 * math.pi * (k % sides) / sides)
      last = self:vertex(
        paint,
        foot[1] + r * c,
        y,
        foot[3] + r * s,
        out * c,
        up,
        out * s,
        2 * math.pi * r * k / sides,
        y
      )
    end
    return last
  end
  for i = 1, #profile - 1, 2 do
    local out_a, up_a = normal_after(i - 2)
    local out_b, up_b = normal_after(i)
    if out_a * out_b + up_a * up_b > CREASE_COS then
      stitch(self, paint, ring(i, out_a + out_b, up_a + up_b), sides)
    else
      if i > 1 then stitch(self, paint, ring(i, out_a, up_a), sides) end
      if i + 2 < #profile then ring(i, out_b, up_b) end
    end
  end
end

---Adds a smooth sheet. It faces the side from which u runs right and v up.
---@param paint fx.Paint
---@param columns integer
---@param rows integer
---@param point fun(u: number, v: number): number, number, number, number?, number? From u and v in 0 to 1 to x, y, z and, if wanted, a uv.
function Builder:sheet(paint, columns, rows, point)
  local grid = {}
  for row = 0, rows do
    grid[row] = {}
    for column = 0, columns do
      grid[row][column] = { point(column / columns, row / rows) }
    end
  end
  for row = 0, rows do
    local line, below, above, last =
      grid[row], grid[row - 1] or grid[row], grid[row + 1] or grid[row], 0
    for column = 0, columns do
      local p = line[column]
      local nx, ny, nz =
        area_normal({ line[column - 1] or p, below[column], line[column + 1] or p, above[column] })
      local length = math.max(sqrt(nx * nx + ny * ny + nz * nz), 1e-30)
      last = self:vertex(paint, p[1], p[2], p[3], nx / length, ny / length, nz / length, p[4], p[5])
    end
    if row > 0 then stitch(self, paint, last, columns) end
  end
end

return Builder
