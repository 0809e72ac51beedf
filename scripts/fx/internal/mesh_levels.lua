-- Levels of detail for a builder's mesh that is lit at its vertices. It is cut into chunks, each with
-- copies that leave out ever larger triangles, and long triangles are split so that light can vary
-- across them.
local bounds = require("fx.internal.bounds")

local levels = {}

local CHUNK_TRIANGLES = 2500 -- fewer would cost more in draw calls than they save
local FIRST_AREA, AREA_STEP, LEVELS = 4e-4, 3, 7 -- m²
local WORTH_A_LEVEL = 0.75 -- it has at most this share of the triangles of the one before
local EDGE_M, EDGE_SHARE = 3.5, 0.4 -- the longest edge, and as a share of its distance from the origin
local BRIGHT = 40 -- cd/m²; what glows more counts as larger, as a bulb shows however small it is
local MOST_SPLITS = 20000
local WIDTHS = { positions = 3, normals = 3, uvs = 2, colors = 4, a_data = 4 }

-- How many times longer than allowed an edge is. Both its triangles agree, so no crack opens.
local function excess(p, a, b)
  local ax, ay, az, bx, by, bz =
    p[3 * a - 2], p[3 * a - 1], p[3 * a], table.unpack(p, 3 * b - 2, 3 * b)
  local far = EDGE_SHARE * EDGE_SHARE * ((ax + bx) ^ 2 + (ay + by) ^ 2 + (az + bz) ^ 2) / 4
  return ((ax - bx) ^ 2 + (ay - by) ^ 2 + (az - bz) ^ 2) / math.max(EDGE_M * EDGE_M, far)
end

local function midpoint(lists, made, a, b)
  local key = math.min(a, b) << 32 | math.max(a, b)
  if made[key] then return made[key] end
  for name, list in pairs(lists) do
    local width = WIDTHS[name]
    for i = 1 - width, 0 do
      list[#list + 1] = (list[width * a + i] + list[width * b + i]) / 2
    end
  end
  made[key], made.count = #lists.positions // 3, made.count + 1
  return made[key]
end

-- Adds a triangle as its corners, the x and z of its middle, the area that it came from, and a
-- measure of its distance from the origin.
local function add_split(triangles, lists, made, a, b, c, area)
  local p = lists.positions
  local ab, bc, ca = excess(p, a, b), excess(p, b, c), excess(p, c, a)
  local worst = math.max(ab, bc, ca)
  if worst <= 1 or made.count > MOST_SPLITS then
    local x, z = p[3 * a - 2] + p[3 * b - 2] + p[3 * c - 2], p[3 * a] + p[3 * b] + p[3 * c]
    triangles[#triangles + 1] = { a, b, c, x / 3, z / 3, area, x * x + z * z }
    return
  end
  if worst == bc then
    a, b, c = b, c, a
  elseif worst == ca then
    a, b, c = c, a, b
  end
  local middle = midpoint(lists, made, a, b)
  add_split(triangles, lists, made, a, middle, c, area)
  add_split(triangles, lists, made, middle, b, c, area)
end

local function area_of(p, a, b, c)
  local x, y, z = p[3 * a - 2], p[3 * a - 1], p[3 * a]
  local ux, uy, uz = p[3 * b - 2] - x, p[3 * b - 1] - y, p[3 * b] - z
  local vx, vy, vz = p[3 * c - 2] - x, p[3 * c - 1] - y, p[3 * c] - z
  return math.sqrt((uy * vz - uz * vy) ^ 2 + (uz * vx - ux * vz) ^ 2 + (ux * vy - uy * vx) ^ 2) / 2
end

local function mesh_of(lists, triangles)
  local data, indices, numbers, order = {}, {}, {}, {}
  for i, triangle in ipairs(triangles) do
    for corner = 1, 3 do
      local vertex = triangle[corner]
      if not numbers[vertex] then
        order[#order + 1] = vertex
        numbers[vertex] = #order
      end
      indices[3 * i - 3 + corner] = numbers[vertex]
    end
  end
  for name, list in pairs(lists) do
    local width, kept = WIDTHS[name], {}
    for n, vertex in ipairs(order) do
      table.move(list, width * (vertex - 1) + 1, width * vertex, width * (n - 1) + 1, kept)
    end
    data[name] = kept
  end
  data.indices, data.attributes, data.a_data = indices, { a_data = data.a_data }, nil
  return fx.mesh.new(data)
end

-- Cameras mostly stand near the origin, so what is nearest to it comes first and hides the rest.
local function chunk_of(lists, triangles)
  table.sort(triangles, function(a, b)
    return a[7] < b[7]
  end)
  local chunk = { { area = 0, mesh = mesh_of(lists, triangles) } }
  local min, max = chunk[1].mesh:bounds()
  chunk.middle, chunk.half = (min + max) / 2, (max - min) / 2
  for level = 1, LEVELS do
    local area, large = FIRST_AREA * AREA_STEP ^ (level - 1), {}
    for _, triangle in ipairs(triangles) do
      large[#large + 1] = triangle[6] >= area and triangle or nil
    end
    if #large < WORTH_A_LEVEL * #triangles then
      chunk[#chunk + 1], triangles =
        { area = area, mesh = large[1] and mesh_of(lists, large) }, large
    end
  end
  return chunk
end

-- Halves the box of the triangles' middles across its longer side, until few enough are in each.
local function add_chunks(chunks, lists, triangles)
  local box, near, far = {}, {}, {}
  for i = 1, #triangles > CHUNK_TRIANGLES and #triangles or 0, 16 do
    bounds.add_point(box, { triangles[i][4], 0, triangles[i][5] })
  end
  if box.min then
    local span, middle = box.max - box.min, (box.min + box.max) / 2
    local field, cut = span.x > span.z and 4 or 5, span.x > span.z and middle.x or middle.z
    for _, triangle in ipairs(triangles) do
      table.insert(triangle[field] < cut and near or far, triangle)
    end
  end
  if #near == 0 or #far == 0 then
    chunks[#chunks + 1] = triangles[1] and chunk_of(lists, triangles)
    return
  end
  add_chunks(chunks, lists, near)
  add_chunks(chunks, lists, far)
end

---@param mesh fx.Mesh
---@return table[] chunks For `levels.pick`. `fx.cache` can keep them.
function levels.build(mesh)
  local data = mesh:data()
  local lists = { positions = data.positions, normals = data.normals, uvs = data.uvs }
  lists.colors, lists.a_data = data.colors, data.attributes and data.attributes.a_data
  local indices, triangles, made, chunks = assert(data.indices), {}, { count = 0 }, {}
  for i = 1, #indices, 3 do
    local a, b, c = table.unpack(indices, i, i + 2)
    local shine = lists.a_data and math.max(lists.a_data[4 * a - 1] / BRIGHT, 1) or 1
    add_split(triangles, lists, made, a, b, c, area_of(data.positions, a, b, c) * shine ^ 2)
  end
  add_chunks(chunks, lists, triangles)
  table.sort(chunks, function(a, b)
    return a.middle:length() < b.middle:length()
  end)
  return chunks
end

---The mesh that shows a chunk well enough, or nil if none of it shows.
---@param chunk table
---@param pixel number The width of a pixel at the chunk, in the mesh's units.
---@return fx.Mesh?
function levels.pick(chunk, pixel)
  for level = #chunk, 2, -1 do
    if chunk[level].area <= pixel * pixel then return chunk[level].mesh end
  end
  return chunk[1].mesh
end

return levels
