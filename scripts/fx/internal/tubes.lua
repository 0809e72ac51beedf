---Round tubes along paths in the xy plane, with round ends and corners.
local tubes = {}

local SIDES = 8
local SHARP = math.cos(math.rad(50)) -- a tighter bend is two tubes that meet

---A ring about `at`, leaning from a full one at `lean` 0 to a tip ahead at 1 and behind at -1.
---@param data fx.MeshData
---@param at fx.vec2
---@param ahead fx.vec2
---@param radius number
---@param lean number
local function add_ring(data, at, ahead, radius, lean)
  local positions, normals = data.positions, data.normals --[[@as number[] ]]
  local girth = math.sqrt(1 - lean * lean)
  for side = 1, SIDES do
    local angle = 2 * math.pi * side / SIDES
    local across, z = girth * math.cos(angle), girth * math.sin(angle)
    local x, y = ahead.x * lean - ahead.y * across, ahead.y * lean + ahead.x * across
    local n = #positions
    positions[n + 1], positions[n + 2], positions[n + 3] =
      at.x + radius * x, at.y + radius * y, radius * z
    normals[n + 1], normals[n + 2], normals[n + 3] = x, y, z
  end
end

---Adds a ring, and joins it to the one before.
---@param data fx.MeshData
---@param at fx.vec2
---@param ahead fx.vec2
---@param radius number
---@param lean number
local function extend(data, at, ahead, radius, lean)
  local indices, before =
    data.indices, --[[@as integer[] ]]
    #data.positions // 3 - SIDES
  add_ring(data, at, ahead, radius, lean)
  for side = 1, SIDES do
    local a, b = before + side, before + side % SIDES + 1
    table.move({ a, b, b + SIDES, a, b + SIDES, a + SIDES }, 1, 6, #indices + 1, indices)
  end
end

---Adds the tube from point `first` to the next sharp bend, and returns where it stopped.
---@param data fx.MeshData
---@param path fx.vec2[]
---@param first integer
---@param radius number
---@return integer
local function add_piece(data, path, first, radius)
  local last = math.min(first + 1, #path)
  local ahead = last > first and (path[last] - path[first]):normalize() or fx.vec2(1, 0)
  add_ring(data, path[first], ahead, radius, -1)
  extend(data, path[first], ahead, radius, -0.7)
  extend(data, path[first], ahead, radius, 0)
  while last < #path do
    local onward = (path[last + 1] - path[last]):normalize()
    if onward:dot(ahead) < SHARP then break end
    extend(data, path[last], (ahead + onward):normalize(), radius, 0)
    ahead, last = onward, last + 1
  end
  for _, lean in ipairs({ 0, 0.7, 1 }) do
    extend(data, path[last], ahead, radius, lean)
  end
  return last
end

---@param paths fx.vec2[][]
---@param radius number
---@return fx.Mesh
function tubes.mesh(paths, radius)
  local data = { positions = {}, normals = {}, indices = {} }
  for _, path in ipairs(paths) do
    local at = 1
    repeat
      at = add_piece(data, path, at, radius)
    until at == #path
  end
  return fx.mesh.new(data)
end

return tubes
