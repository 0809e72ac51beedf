-- Between metres and the cells of an `fx.Flow`: filling its textures, and reading them back.
local grid = {}

local TILE = 32 -- cells along the side of what is read back at once
local KEY_ROW, MOST_AHEAD = 4096, 32
local WET_M = 1e-4

---A texture of a number or a function of x and z, at the middle of each cell.
---@param water { cells: integer[], min: fx.vec2, cell: fx.vec2 }
---@param name string For errors.
---@param field any
---@param least number
---@param most number
---@return fx.Texture texture Of one texel, for a number.
---@return number lowest
---@return number highest
function grid.sample(water, name, field, least, most)
  local varies = type(field) == "function"
  local columns, rows = table.unpack(varies and water.cells or { 1, 1 })
  local data, lowest, highest = {}, math.huge, -math.huge
  local x0, z0, dx, dz = water.min.x, water.min.y, water.cell.x, water.cell.y
  for row = rows - 0.5, 0, -1 do
    for column = 0.5, columns do
      local x, z, value = x0 + column * dx, z0 + row * dz, field
      if varies then value = field(x, z) end
      if not (type(value) == "number" and value >= least and value <= most) then
        local message = "%s must be a number from %g to %g, but at (%g, %g) it is %s"
        error(message:format(name, least, most, x, z, value), 4)
      end
      data[#data + 1] = value
      if value < lowest then lowest = value end
      if value > highest then highest = value end
    end
  end
  return fx.texture.new { size = { columns, rows }, format = "r32f", data = data }, lowest, highest
end

---The corners of a rectangle in shares of the grid, a cell wider all round.
---@param water fx.Flow
---@param x0 number
---@param z0 number
---@param x1 number
---@param z1 number
---@return number[]
function grid.patch(water, x0, z0, x1, z1)
  local low = (fx.vec2(x0, z0) - water.cell - water.min) / water.size
  local high = (fx.vec2(x1, z1) + water.cell - water.min) / water.size
  return { math.max(low.x, 0), math.max(low.y, 0), math.min(high.x, 1), math.min(high.y, 1) }
end

-- The sum of i² from 0 to n.
local function squares(n)
  return n * (n + 1) * (2 * n + 1) / 6
end

---A disc for disc.frag, the patch around it, and the sum of its weights over the grid's cells.
---@param water fx.Flow
---@param x number
---@param z number
---@param radius number
---@return number[] disc
---@return number[] patch
---@return number weight
function grid.disc(water, x, z, radius)
  local cell, weight = water.cell, 0
  local cx, cz = (x - water.min.x) / cell.x, (z - water.min.y) / cell.y
  local rx, rz = math.max(radius / cell.x, 1), math.max(radius / cell.y, 1)
  for row = math.max(math.ceil(cz - rz - 0.5), 0), math.min(cz + rz - 0.5, water.cells[2] - 1) do
    local top = math.max(1 - ((row + 0.5 - cz) / rz) ^ 2, 0)
    local half = rx * math.sqrt(top)
    local first = math.max(math.ceil(cx - half - 0.5), 0)
    local n, from =
      math.min(math.floor(cx + half - 0.5), water.cells[1] - 1) - first, first + 0.5 - cx
    if n >= 0 then
      weight = weight + (n + 1) * top - ((n + 1) * from * (from + n) + squares(n)) / rx ^ 2
    end
  end
  local patch =
    grid.patch(water, x - rx * cell.x, z - rz * cell.y, x + rx * cell.x, z + rz * cell.y)
  return { cx, cz, 1 / rx, 1 / rz }, patch, weight > 1e-6 and weight or 0
end

local function copy_tile(water, key, slot)
  water.spares[slot] = water.spares[slot] or fx.texture.new { size = TILE + 1, format = "rgba32f" }
  water.copy = water.copy or fx.shader { fragment = "fx/internal/flow/tile.frag" }
  fx.pass({ target = water.spares[slot], name = "flow reading" }):fill(water.copy, {
    u_state = water.texture,
    u_cells = water.cells,
    u_first = { key % KEY_ROW * TILE, key // KEY_ROW * TILE },
  })
  return water.spares[slot]
end

---Forgets what has been read. Call it whenever the water changes.
---@param water fx.Flow
function grid.forget(water)
  water.tiles, water.coming = {}, {}
end

---Starts to read the tiles that were wanted in the last update, as they will likely be again. They
---then arrive while the frame is drawn, and the GPU need not stop.
---@param water fx.Flow
function grid.read_ahead(water)
  local slot = 1
  for key in pairs(water.wanted) do
    if slot > MOST_AHEAD then break end
    slot = slot + 1
    water.coming[key] = copy_tile(water, key, slot)
  end
  for _, texture in pairs(water.coming) do
    texture:prefetch()
  end
  water.wanted = {}
end

local function tile_at(water, column, row)
  local key = row * KEY_ROW + column
  water.tiles[key] = water.tiles[key] or (water.coming[key] or copy_tile(water, key, 1)):read()
  water.wanted[key] = true
  return water.tiles[key]
end

---The water between the four cells around a point.
---@param water fx.Flow
---@param x number
---@param z number
---@return number depth
---@return number along_x
---@return number along_z
---@return number? level Of those that are wet.
function grid.read(water, x, z)
  if not (type(x) == "number" and type(z) == "number" and x == x and z == z) then
    error(("flow: expected an x and a z, got %s and %s"):format(x, z), 3)
  end
  local min, max = water.min, water.max
  if x < min.x or x > max.x or z < min.y or z > max.y then return 0, 0, 0, nil end
  local u = math.min(math.max((x - min.x) / water.cell.x - 0.5, 0), water.cells[1] - 1)
  local v = math.min(math.max((z - min.y) / water.cell.y - 0.5, 0), water.cells[2] - 1)
  local column, row = math.floor(u), math.floor(v)
  local tile = tile_at(water, column // TILE, row // TILE)
  local depth, along_x, along_z, level = 0, 0, 0, 0
  for j = 0, 1 do
    for i = 0, 1 do
      local weight = (1 - math.abs(u - column - i)) * (1 - math.abs(v - row - j))
      local h, vx, vz, y = tile:pixel(column % TILE + i, TILE - row % TILE - j)
      depth, level = depth + weight * h, level + weight * h * y
      along_x, along_z = along_x + weight * vx, along_z + weight * vz
    end
  end
  return depth, along_x, along_z, depth > WET_M and level / depth or nil
end

return grid
