---Sorts local lamps into the cells of a grid, so that a point looks only at those that reach it.
---The grid is in the world, not the view, so one serves mirrors, probes and vertex shaders too.
---It wraps around, so far-flung lamps do not coarsen it. `local_lamps.glsl` reads it.
local clusters = {}

local floor, min, max = math.floor, math.min, math.max

local WIDTH = 256 -- texels in a row, as in local_lamps.glsl
local MOST_CELLS = 16384
local MOST_ENTRIES = 1000000 -- in all the cells' lists; larger cells are used to stay below it
local CELL_PER_RANGE = 0.5

local data = {} -- scratch, since lamps that move are sorted in every frame

---@class fx.ClusterGrid
---@field low fx.vec3
---@field high fx.vec3
---@field cell number Metres.
---@field size integer[] Cells along each axis before it wraps.

---@param lamps fx.Lamp[]
---@return fx.ClusterGrid
local function fit_grid(lamps)
  local low, high, ranges = fx.vec3(math.huge), fx.vec3(-math.huge), {}
  for i, lamp in ipairs(lamps) do
    local at = fx.vec3(lamp.position[1], lamp.position[2], lamp.position[3])
    low, high, ranges[i] = low:min(at - lamp.range), high:max(at + lamp.range), lamp.range
  end
  table.sort(ranges)
  local span = high - low
  local cell = max(CELL_PER_RANGE * ranges[(#ranges + 1) // 2], 1e-6 * span:length())
  repeat
    local entries = 0
    for _, range in ipairs(ranges) do
      entries = entries + min((2 * range / cell + 2) ^ 3, MOST_CELLS)
    end
    if entries > MOST_ENTRIES then cell = 1.5 * cell end
  until entries <= MOST_ENTRIES
  local size = { floor(span.x / cell) + 1, floor(span.y / cell) + 1, floor(span.z / cell) + 1 }
  while size[1] * size[2] * size[3] > MOST_CELLS do
    local most = max(table.unpack(size))
    local axis = size[1] == most and 1 or size[3] == most and 3 or 2
    size[axis] = most * 7 // 8
  end
  return { low = low, high = high, cell = cell, size = size }
end

---The first and last cells that a lamp spans on an axis, and the squared gap to each, in cells.
---@param middle number In cells, as is `reach`.
---@param reach number
---@param size integer
---@param gaps number[] Filled from 0.
---@return integer first
---@return integer last
local function cells_along(middle, reach, size, gaps)
  local first, last = floor(middle - reach), floor(middle + reach)
  local wraps = last - first >= size -- then it is in each cell, once
  if wraps then last = first + size - 1 end
  for i = first, last do
    gaps[i - first] = wraps and 0 or max(i - middle, middle - i - 1, 0) ^ 2
  end
  return first, last
end

---@param lamps fx.Lamp[]
---@param grid fx.ClusterGrid
---@return integer[] reached Each cell that a lamp reaches, times `#lamps`, plus that lamp; from 0.
local function sort_into_cells(lamps, grid)
  local reached, gaps_x, gaps_y, gaps_z = {}, {}, {}, {}
  local low, cell, nx, ny, nz = grid.low, grid.cell, table.unpack(grid.size)
  for i, lamp in ipairs(lamps) do
    local at, reach = lamp.position, lamp.range / cell
    local x0, x1 = cells_along((at[1] - low.x) / cell, reach, nx, gaps_x)
    local y0, y1 = cells_along((at[2] - low.y) / cell, reach, ny, gaps_y)
    local z0, z1 = cells_along((at[3] - low.z) / cell, reach, nz, gaps_z)
    for z = z0, z1 do
      for y = y0, y1 do
        local left, row =
          reach * reach - gaps_z[z - z0] - gaps_y[y - y0], (z % nz * ny + y % ny) * nx
        for x = x0, x1 do
          if gaps_x[x - x0] < left then reached[#reached + 1] = (row + x % nx) * #lamps + i - 1 end
        end
      end
    end
  end
  return reached
end

---Gives `uniforms` the lamps, or takes them away if there are none. The texture is one run of
---numbers: twelve for each lamp; then where each cell's list starts, and the last ends; then those.
---@param uniforms fx.Uniforms
---@param lamps fx.Lamp[] With every field, and a `range`.
---@param intensity fun(lamp: fx.Lamp): fx.vec3 On its axis, in candelas.
function clusters.send(uniforms, lamps, intensity)
  if #lamps == 0 then
    uniforms.u_lighting_clusters, uniforms.u_local_grid = nil, nil
    return
  end
  local grid = fit_grid(lamps)
  for i, lamp in ipairs(lamps) do
    local n, at, aim = 12 * i - 12, lamp.position, assert(lamp.direction)
    data[n + 1], data[n + 2], data[n + 3], data[n + 4] = at[1], at[2], at[3], lamp.range
    data[n + 5], data[n + 6], data[n + 7] = intensity(lamp):unpack()
    data[n + 8] = lamp.radius
    data[n + 9], data[n + 10], data[n + 11] = fx.vec3(aim[1], aim[2], aim[3]):normalize():unpack()
    data[n + 12] = lamp.hooded and 1 or 0
  end
  local reached, cells = sort_into_cells(lamps, grid), grid.size[1] * grid.size[2] * grid.size[3]
  local count, first = #lamps, 12 * #lamps + 1 -- `first` is the index of cell 0
  local used = first + cells + #reached
  local rows = 8 * math.ceil(used / (4 * WIDTH * 8)) -- in steps, so that the texture is reused
  for i = first, 4 * WIDTH * rows do
    data[i] = 0
  end
  for i = #data, 4 * WIDTH * rows + 1, -1 do
    data[i] = nil
  end
  -- A counting sort: each cell holds its count, then its list's end, and at last its start.
  for _, pair in ipairs(reached) do
    data[first + pair // count] = data[first + pair // count] + 1
  end
  local finish = first + cells
  for i = first, first + cells do
    finish = finish + data[i]
    data[i] = finish
  end
  for i = #reached, 1, -1 do
    local cell = first + reached[i] // count
    data[data[cell]], data[cell] = reached[i] % count, data[cell] - 1
  end
  local texture = uniforms.u_lighting_clusters
  if texture and select(2, texture:size()) == rows then
    texture:write(data)
  else
    uniforms.u_lighting_clusters =
      fx.texture.new { size = { WIDTH, rows }, format = "rgba32f", filter = "nearest", data = data }
  end
  uniforms.u_local_grid = {
    low = grid.low,
    high = grid.high,
    size = grid.size,
    per_metre = 1 / grid.cell,
    lamps = #lamps,
    top_row = rows - 1,
  }
end

return clusters
