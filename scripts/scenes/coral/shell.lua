-- The cells of a grid that hug a mesh, each with its six neighbours. A reaction that runs in them
-- needs no uvs and meets no seams, however coarse or open the mesh is.
local shell = {}

local WIDTH = 128 -- cells in a row of the textures

---@class coral.Shell
---@field mesh fx.Mesh Centred, and just inside a cube of 1 m.
---@field size integer[] Of the textures, which have a texel for each cell.
---@field places fx.Texture Each cell's x, y and z in the grid.
---@field before fx.Texture The numbers of its neighbours along -x, -y and -z; its own if there is none.
---@field after fx.Texture The same along +x, +y and +z.
---@field points fx.Mesh A vertex for each cell.

---@param source fx.Mesh
---@param cells integer
---@return fx.MeshData
local function fit(source, cells)
  local data, min, max = source:data(), source:bounds()
  if select(2, source:counts()) == 0 then error "coral needs a model with triangles" end
  local center, longest = (min + max) / 2, math.max(1e-30, (max - min):unpack())
  for i, value in ipairs(data.positions) do
    data.positions[i] = (value - center[(i - 1) % 3 + 1]) / longest * (1 - 4 / cells)
  end
  return data
end

---The keys of the cells whose middles surround any point of the triangles, in the order met.
---@param data fx.MeshData
---@param cells integer
---@return integer[] keys
---@return table<integer, integer> numbers From 0, by key.
local function cover(data, cells)
  local keys, numbers, visited, corners = {}, {}, {}, {}
  local function visit(x, y, z)
    local first = math.floor(x) + cells * (math.floor(y) + cells * math.floor(z))
    if visited[first] then return end
    visited[first] = true
    for i = 0, 7 do
      local key = first + i % 2 + cells * (i // 2 % 2 + cells * (i // 4))
      if not numbers[key] then
        numbers[key] = #keys
        keys[#keys + 1] = key
      end
    end
  end
  for i = 1, #data.positions // 3 do
    corners[i] = (fx.vec3(table.unpack(data.positions, 3 * i - 2, 3 * i)) + 0.5) * cells - 0.5
  end
  local indices = assert(data.indices)
  for i = 1, #indices - 2, 3 do
    local a, b, c = corners[indices[i]], corners[indices[i + 1]], corners[indices[i + 2]]
    local steps = math.ceil(1.2 * math.max(a:distance(b), b:distance(c), c:distance(a), 0.1))
    local ax, ay, az = a:unpack()
    local bx, by, bz = ((b - a) / steps):unpack()
    local cx, cy, cz = ((c - a) / steps):unpack()
    for s = 0, steps do
      for t = 0, steps - s do
        visit(ax + s * bx + t * cx, ay + s * by + t * cy, az + s * bz + t * cz)
      end
    end
  end
  return keys, numbers
end

---@param source fx.Mesh
---@param cells integer Along the grid's side.
---@return coral.Shell
function shell.build(source, cells)
  local data = fit(source, cells)
  local keys, numbers = cover(data, cells)
  local rows, strides = (#keys + WIDTH - 1) // WIDTH, { 1, cells, cells * cells }
  local places, before, after, points = {}, {}, {}, {}
  for row = rows - 1, 0, -1 do -- a texture's data starts with its top row
    for number = row * WIDTH, row * WIDTH + WIDTH - 1 do
      local key, at = keys[number + 1], #places
      for axis, stride in ipairs(strides) do
        places[at + axis] = key and key // stride % cells or -1
        before[at + axis] = key and numbers[key - stride] or number
        after[at + axis] = key and numbers[key + stride] or number
        points[3 * number + axis] = 0
      end
      places[at + 4], before[at + 4], after[at + 4] = 0, 0, 0
    end
  end
  local size = { WIDTH, rows }
  local function texture(values)
    return fx.texture.new { size = size, format = "rgba32f", data = values }
  end
  return {
    mesh = fx.mesh.new(data),
    size = size,
    places = texture(places),
    before = texture(before),
    after = texture(after),
    points = fx.mesh.new { positions = points, mode = "points" },
  }
end

return shell
