---Builds large meshes out of small shapes: bevelled boxes, tubes along curves, turned and extruded
---profiles, and other meshes. Each shape takes a paint, which gives its vertex colour and the group
---whose mesh it joins. Uvs are in metres unless you give your own.
---
---```lua
---local b = require("fx.builder").new()
---local red = { color = { 0.6, 0.05, 0.03 } }
---b:box(red, { -1, 0, -1 }, { 1, 0.2, 1 }, 0.02)
---b:push(fx.mat4.translation(0, 0.2, 0))
---b:tube(red, { { 0, 0, 0 }, { 0, 1, 0 }, { 0.5, 1.5, 0 } }, 0.05)
---b:pop()
---local mesh = b:mesh()
---```
local lights = require("fx.internal.builder_lights")
local options = require("fx.internal.options")

local builder = {}

---@class fx.Paint
---@field color? fx.Vector Linear RGB, with or without alpha. Default white.
---@field group? string Which mesh the shape joins. Default "main".
---@field data? number[] Four numbers for your own shader's `in vec4 a_data`. Default zeros.
---@field shade? fun(x: number, y: number, z: number, nx: number, ny: number, nz: number): number, number? Each vertex's brightness and alpha, from its place and normal before the transform.

---@class fx.BuilderOptions
---@field coarse? boolean Leave out bevels and halve the sides of round things. Default false.

---@class fx.Builder
---@field coarse boolean May be changed between shapes.
---@field package groups table<string, table>
---@field package stack table[]
---@field package frame table
---@field package lights table
local Builder = {}
Builder.__index = Builder

local WHITE, NO_DATA = { 1, 1, 1 }, { 0, 0, 0, 0 }
local CREASE_COS = math.cos(math.rad(40))
local sqrt, abs = math.sqrt, math.abs

-- A transform as bare numbers, which Lua reads much faster than a matrix.
local function frame_of(matrix)
  local m, n = {}, {}
  local for_normals = matrix:inverse():transpose()
  for i = 1, 16 do
    m[i], n[i] = matrix[i], for_normals[i]
  end
  local x, y = fx.vec3(m[1], m[2], m[3]), fx.vec3(m[5], m[6], m[7])
  local mirrored = x:cross(y):dot(fx.vec3(m[9], m[10], m[11])) < 0
  return { matrix = matrix, m = m, n = n, mirrored = mirrored }
end

local function vec3(p)
  return fx.vec3(p[1], p[2], p[3])
end

---Makes an empty builder.
---@param given? fx.BuilderOptions
---@return fx.Builder
function builder.new(given)
  local o = options.check("builder.new", given, { coarse = false })
  local self = { coarse = o.coarse, groups = {}, stack = {}, frame = frame_of(fx.mat4()) }
  self.lights = lights.new()
  return setmetatable(self, Builder)
end

---A copy of a paint with some of its fields replaced.
---@param paint fx.Paint
---@param changes fx.Paint
---@return fx.Paint
function builder.vary(paint, changes)
  return {
    color = changes.color or paint.color,
    group = changes.group or paint.group,
    data = changes.data or paint.data,
    shade = changes.shade or paint.shade,
  }
end

---Points along a smooth curve through the given ones (Catmull-Rom), for `tube`.
---@param points fx.Vector[] At least two.
---@param steps? integer Between each pair. Default 6.
---@return fx.vec3[]
function builder.curve(points, steps)
  steps = steps or 6
  local curve = { vec3(points[1]) }
  for i = 1, #points - 1 do
    local a, b = vec3(points[math.max(i - 1, 1)]), vec3(points[i])
    local c, d = vec3(points[i + 1]), vec3(points[math.min(i + 2, #points)])
    for step = 1, steps do
      local t = step / steps
      local bend = (a * 2 - b * 5 + c * 4 - d) + ((b - c) * 3 + d - a) * t
      curve[#curve + 1] = b + ((c - a) + bend * t) * (t / 2)
    end
  end
  return curve
end

---Places what follows by `matrix`, within the transforms already pushed.
---@param matrix fx.mat4
function Builder:push(matrix)
  self.stack[#self.stack + 1] = self.frame
  self.frame = frame_of(self.frame.matrix * matrix)
end

---Undoes the last `push`.
function Builder:pop()
  self.frame = table.remove(self.stack) or error("builder: pop without a push", 2)
end

---Where a point ends up under the transforms pushed so far.
---@param point fx.Vector
---@return fx.vec3
function Builder:place(point)
  return self.frame.matrix:point(vec3(point))
end

---The transforms pushed so far, as one matrix.
---@return fx.mat4
function Builder:transform()
  return fx.mat4(self.frame.matrix)
end

---Notes a lamp, placed like a shape, for `finish`.
---@param lamp fx.Lamp
function Builder:lamp(lamp)
  lights.add(self, "lamps", lamp)
end

---Notes the light that a window or a sign sheds: a lamp that is only baked.
---@param lamp fx.Lamp
function Builder:glow(lamp)
  lights.add(self, "glows", lamp)
end

---Notes a hanging wire, placed like a shape, for `finish`.
---@param wire fx.Wire
function Builder:wire(wire)
  lights.add(self, "wires", wire)
end

---Adds a vertex, for `triangle`.
---@param paint fx.Paint
---@param x number
---@param y number
---@param z number
---@param nx number The normal, of any length.
---@param ny number
---@param nz number
---@param u? number Default: metres along the surface.
---@param v? number
---@return integer index
function Builder:vertex(paint, x, y, z, nx, ny, nz, u, v)
  local name = paint.group or "main"
  local group = self.groups[name]
  if not group then
    group =
      { count = 0, positions = {}, normals = {}, uvs = {}, colors = {}, data = {}, indices = {} }
    self.groups[name] = group
  end
  if not u then
    if abs(ny) > abs(nx) and abs(ny) > abs(nz) then
      u, v = x, -z
    else
      u, v = abs(nx) > abs(nz) and (nx > 0 and -z or z) or (nz > 0 and x or -x), y
    end
  end
  local m, n, count = self.frame.m, self.frame.n, group.count
  local wx = n[1] * nx + n[5] * ny + n[9] * nz
  local wy = n[2] * nx + n[6] * ny + n[10] * nz
  local wz = n[3] * nx + n[7] * ny + n[11] * nz
  local length = sqrt(wx * wx + wy * wy + wz * wz)
  if length < 1e-20 then
    wy, length = 1, 1
  end
  local i, list = 3 * count, group.positions
  list[i + 1] = m[1] * x + m[5] * y + m[9] * z + m[13]
  list[i + 2] = m[2] * x + m[6] * y + m[10] * z + m[14]
  list[i + 3] = m[3] * x + m[7] * y + m[11] * z + m[15]
  list = group.normals
  list[i + 1] = wx / length
  list[i + 2] = wy / length
  list[i + 3] = wz / length
  list = group.uvs
  list[2 * count + 1] = u
  list[2 * count + 2] = v
  local color, data, shade, alpha = paint.color or WHITE, paint.data or NO_DATA, 1, nil
  if paint.shade then
    shade, alpha = paint.shade(x, y, z, nx, ny, nz)
  end
  i, list = 4 * count, group.colors
  list[i + 1] = color[1] * shade
  list[i + 2] = color[2] * shade
  list[i + 3] = color[3] * shade
  list[i + 4] = alpha or #color > 3 and color[4] or 1
  list = group.data
  list[i + 1] = data[1]
  list[i + 2] = data[2]
  list[i + 3] = data[3]
  list[i + 4] = data[4]
  group.has_data = group.has_data or data ~= NO_DATA
  group.count = count + 1
  return count + 1
end

---Joins three vertices of one paint, counter-clockwise; with a fourth, a quad.
---@param paint fx.Paint
---@param a integer
---@param b integer
---@param c integer
---@param d? integer
function Builder:triangle(paint, a, b, c, d)
  local indices = self.groups[paint.group or "main"].indices
  local i, mirrored = #indices, self.frame.mirrored
  indices[i + 1] = a
  indices[i + 2] = mirrored and c or b
  indices[i + 3] = mirrored and b or c
  if d then self:triangle(paint, a, c, d) end
end

-- Newell's method: twice the area, along the normal.
local function area_normal(points)
  local nx, ny, nz, a = 0, 0, 0, points[#points]
  for _, b in ipairs(points) do
    nx = nx + (a[2] - b[2]) * (a[3] + b[3])
    ny = ny + (a[3] - b[3]) * (a[1] + b[1])
    nz = nz + (a[1] - b[1]) * (a[2] + b[2])
    a = b
  end
  return nx, ny, nz
end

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

---Adds a copy of a triangle mesh. The paint's colour multiplies the mesh's own.
---@param paint fx.Paint
---@param mesh fx.Mesh
---@param transform? fx.mat4
function Builder:add(paint, mesh, transform)
  local data = mesh:data()
  if (data.mode or "triangles") ~= "triangles" then
    error(("builder: can add only triangles, not %s"):format(data.mode), 2)
  end
  self:push(transform or fx.mat4())
  local p, n, uv, count, last = data.positions, data.normals, data.uvs, #data.positions // 3, 0
  ---@cast n number[]
  ---@cast uv number[]
  for i = 1, count do
    local k = 3 * i
    last = self:vertex(
      paint,
      p[k - 2],
      p[k - 1],
      p[k],
      n[k - 2],
      n[k - 1],
      n[k],
      uv[2 * i - 1],
      uv[2 * i]
    )
    local colors = self.groups[paint.group or "main"].colors
    for c = -3, 0 do
      colors[4 * last + c] = colors[4 * last + c] * data.colors[4 * i + c]
    end
  end
  local before, indices = last - count, data.indices or {}
  for i = 1, #indices, 3 do
    self:triangle(paint, before + indices[i], before + indices[i + 1], before + indices[i + 2])
  end
  self:pop()
end

---The mesh of one group.
---@param name? string Default "main".
---@return fx.Mesh
function Builder:mesh(name)
  local group = options.choose("builder:mesh", "group", name or "main", self.groups)
  return fx.mesh.new({
    positions = group.positions,
    normals = group.normals,
    uvs = group.uvs,
    colors = group.colors,
    indices = group.indices,
    attributes = group.has_data and { a_data = group.data } or nil,
  })
end

---The mesh of every group, by name.
---@return table<string, fx.Mesh>
function Builder:meshes()
  local meshes = {}
  for name in pairs(self.groups) do
    meshes[name] = self:mesh(name)
  end
  return meshes
end

---Plain data and meshes, which `fx.cache` can keep.
---@class fx.Built
---@field meshes table<string, fx.Mesh> By group. Any wires are in "wires".
---@field lamps fx.Lamp[]
---@field glows fx.Lamp[]

---All that was built, for `fx.scenery` or `fx.world`.
---@return fx.Built
function Builder:finish()
  return lights.finish(self, self:meshes())
end

return builder
