--- Readies any mesh for melting: stood on the origin, sized, wound outward and cut fine.
local melt_mesh = {}

---The numbers that a vertex has in each list that the data may hold.
melt_mesh.CHANNELS =
  { positions = 3, normals = 3, colors = 4, uvs = 2, a_uv2 = 2, a_tangent = 4, owners = 1 }

---Twice a triangle's area, along its normal.
---@param p number[] Positions.
---@param a integer
---@param b integer
---@param c integer
---@return number x
---@return number y
---@return number z
function melt_mesh.face(p, a, b, c)
  local x, y, z = p[3 * a - 2], p[3 * a - 1], p[3 * a]
  local ux, uy, uz = p[3 * b - 2] - x, p[3 * b - 1] - y, p[3 * b] - z
  local vx, vy, vz = p[3 * c - 2] - x, p[3 * c - 1] - y, p[3 * c] - z
  return uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx
end

---@param strip integer[]
---@return integer[]
local function unstrip(strip)
  local indices = {}
  for i = 3, #strip do
    local odd, count = i % 2, #indices
    indices[count + 1], indices[count + 2] = strip[i - 1 - odd], strip[i - 2 + odd]
    indices[count + 3] = strip[i]
  end
  return indices
end

---@param data fx.MeshData
---@return integer[] indices Three a triangle.
function melt_mesh.triangles(data)
  return data.mode == "triangle_strip" and unstrip(data.indices or {}) or data.indices or {}
end

---Turns an inside-out mesh the right way.
---@param data fx.MeshData
---@return number area
local function face_outward(data)
  local p, n, indices = data.positions, data.normals or {}, data.indices or {}
  local area, volume, agreement = 0, 0, 0
  for i = 1, #indices, 3 do
    local a, b, c = indices[i], indices[i + 1], indices[i + 2]
    local x, y, z = melt_mesh.face(p, a, b, c)
    area = area + math.sqrt(x * x + y * y + z * z) / 2
    volume = volume + y * (p[3 * a - 1] + p[3 * b - 1] + p[3 * c - 1])
    agreement = agreement + x * n[3 * a - 2] + y * n[3 * a - 1] + z * n[3 * a]
  end
  if volume < 0 then
    for i = 1, #indices, 3 do
      indices[i], indices[i + 1] = indices[i + 1], indices[i]
    end
  end
  if (volume < 0) ~= (agreement < 0) then
    for i = 1, #n do
      n[i] = -n[i]
    end
  end
  return area
end

---Halves edges until none is longer than `longest`. Whether an edge splits depends on it alone, so
---neighbours agree and no cracks open, even where they share no vertices.
---@param data fx.MeshData Gains the new vertices.
---@param longest number
---@param most integer Gives up past this many indices.
---@return integer[]? indices
local function subdivide(data, longest, most)
  local p, source, indices, middles, count = data.positions, data.indices or {}, {}, {}, 0
  local function square(a, b)
    local x, y, z = p[3 * a - 2] - p[3 * b - 2], p[3 * a - 1] - p[3 * b - 1], p[3 * a] - p[3 * b]
    return x * x + y * y + z * z
  end
  local function middle(a, b)
    local key = math.min(a, b) << 32 | math.max(a, b)
    if not middles[key] then
      for name, size in pairs(melt_mesh.CHANNELS) do
        local list = data[name]
        for back = list and size - 1 or -1, 0, -1 do
          list[#list + 1] = (list[size * a - back] + list[size * b - back]) / 2
        end
      end
      middles[key] = #p // 3
    end
    return middles[key]
  end
  local function split(a, b, c)
    local ab, bc, ca = square(a, b), square(b, c), square(c, a)
    if bc > ab and bc >= ca then
      a, b, c, ab = b, c, a, bc
    elseif ca > ab then
      a, b, c, ab = c, a, b, ca
    end
    if ab <= longest * longest then
      indices[count + 1], indices[count + 2], indices[count + 3], count = a, b, c, count + 3
    elseif count <= most then
      local m = middle(a, b)
      split(a, m, c)
      split(m, b, c)
    end
  end
  for i = 1, #source, 3 do
    split(source[i], source[i + 1], source[i + 2])
  end
  return count <= most and indices or nil
end

---@param mesh fx.Mesh
---@return fx.MeshData data What a plain melt needs of it.
function melt_mesh.read(mesh)
  local source = mesh:data()
  return {
    positions = source.positions,
    normals = source.normals,
    colors = source.colors,
    indices = melt_mesh.triangles(source),
  }
end

---@param data fx.MeshData Of triangles. It is changed.
---@param low fx.vec3 A corner of the box around it.
---@param high fx.vec3
---@param scale number
---@param triangles integer About how many to cut a coarse mesh into.
---@return fx.MeshData data With the middle of its foot at the origin.
---@return number area
function melt_mesh.prepare(data, low, high, scale, triangles)
  local p, x, y, z = data.positions, (low.x + high.x) / 2, low.y, (low.z + high.z) / 2
  for i = 1, #p, 3 do
    p[i], p[i + 1], p[i + 2] = (p[i] - x) * scale, (p[i + 1] - y) * scale, (p[i + 2] - z) * scale
  end
  local area, vertices = face_outward(data), #p // 3
  local longest = math.max(math.sqrt(7 * area / triangles), low:distance(high) * scale / 200)
  while true do
    -- Slivers split into far more triangles than their area suggests.
    local indices = subdivide(data, longest, #data.indices + 6 * triangles)
    if indices then
      data.indices = indices
      return data, area
    end
    for name, size in pairs(melt_mesh.CHANNELS) do
      data[name] = data[name] and table.move(data[name], 1, size * vertices, 1, {})
    end
    longest = longest * 1.5
  end
end

return melt_mesh
