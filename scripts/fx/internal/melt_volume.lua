--- Where a melting thing's volume is: what the body has left, and the puddle that takes the rest.
local front = require("fx.internal.melt_front")
local melt_mesh = require("fx.internal.melt_mesh")

local volume = {}

local floor, sqrt = math.floor, math.sqrt

local LEVELS = 96 -- steps of the table, over the whole melt
local COLUMNS = 32 -- along x and z; the front is taken as level within one
local ZONES = 64 -- rings of the puddle's outline that the body's foot is sorted into
local SHEET = 1 / 400 -- of its size: the thickness given to a mesh that encloses nothing

-- From the puddle's middle to its edge: radius, height, and the normal's outward and upward parts.
local PROFILE = { { 0, 1, 0, 1 }, { 0.3, 1, 0, 1 }, { 0.6, 1, 0, 1 }, { 0.86, 1, 0, 1 } }
for step = 1, 6 do
  local s, c = math.sin(step * math.pi / 12), math.cos(step * math.pi / 12)
  PROFILE[#PROFILE + 1] = { 0.9 + 0.1 * s, c, s / 0.1, c }
end

---The unit puddle's radius at an angle.
---@param angle number
---@return number
local function outline(angle)
  -- Liquid spreads in round tongues of uneven width, with creases between them.
  local sin = math.sin
  local tongue = sin(4 * angle + 0.9 * sin(angle + 1) + 0.5 * sin(3 * angle))
  local depth = 0.17 + 0.08 * sin(2 * angle + 2)
  local sway = 0.08 * sin(2 * angle + 1) + 0.07 * sin(3 * angle + 4)
  return 0.9 + sway + depth * sqrt(tongue * tongue + 0.08)
end

---A puddle of radius about 1 and thickness 1. Its vertex alpha runs from 0 in the middle to 1.
---@param segments integer
---@return fx.MeshData data
---@return number volume
function volume.puddle(segments)
  local positions, normals, colors, indices = {}, {}, {}, {}
  for column = 0, segments - 1 do
    local angle = 2 * math.pi * column / segments
    local c, s, radius = math.cos(angle), math.sin(angle), outline(angle)
    local turn = (outline(angle + 1e-4) - radius) / 1e-4 / radius
    for row, point in ipairs(PROFILE) do
      local reach, lean = point[1] * radius, point[3] / radius
      local normal = { lean * (c + turn * s), point[4], lean * (s - turn * c) }
      table.move({ reach * c, point[2], reach * s }, 1, 3, #positions + 1, positions)
      table.move(normal, 1, 3, #normals + 1, normals)
      table.move({ 1, 1, 1, point[1] }, 1, 4, #colors + 1, colors)
      if row > 1 then
        local a, b = column * #PROFILE + row, (column + 1) % segments * #PROFILE + row
        table.move({ a - 1, b - 1, b, a - 1, b, a }, 1, 6, #indices + 1, indices)
      end
    end
  end
  local held = 0
  for i = 1, #indices, 3 do
    local a, b, c = indices[i], indices[i + 1], indices[i + 2]
    local _, up = melt_mesh.face(positions, a, b, c)
    held = held + up * (positions[3 * a - 1] + positions[3 * b - 1] + positions[3 * c - 1]) / 6
  end
  return { positions = positions, normals = normals, colors = colors, indices = indices }, held
end

---A mesh's volume is the sum over its vertices of height times a signed area on the floor, and
---melting changes only the heights. This merges nearby vertices, so that any mesh sums quickly.
---@param data fx.MeshData
---@param top number
---@param extent number[] Half the width along x and z.
---@return table[] columns Each has x, z, and `areas` with their mean `heights`.
local function gather(data, top, extent)
  local p, indices, areas = data.positions, data.indices or {}, {}
  for vertex = 1, #p // 3 do
    areas[vertex] = 0
  end
  for i = 1, #indices, 3 do
    local a, b, c = indices[i], indices[i + 1], indices[i + 2]
    local _, up = melt_mesh.face(p, a, b, c)
    areas[a], areas[b], areas[c] = areas[a] + up / 6, areas[b] + up / 6, areas[c] + up / 6
  end
  local columns, by_place = {}, {}
  for vertex, area in ipairs(areas) do
    if area ~= 0 then
      local i = floor(p[3 * vertex - 2] / extent[1] * COLUMNS / 2)
      local k = floor(p[3 * vertex] / extent[2] * COLUMNS / 2)
      local column, y = by_place[i * 4 * COLUMNS + k], p[3 * vertex - 1]
      if not column then
        local x, z = (2 * i + 1) * extent[1] / COLUMNS, (2 * k + 1) * extent[2] / COLUMNS
        column = { x = x, z = z, areas = {}, heights = {}, slots = {} }
        columns[#columns + 1], by_place[i * 4 * COLUMNS + k] = column, column
      end
      -- Tops and undersides stay apart, or a thin shell would cancel out.
      local key = 2 * floor(y / top * LEVELS) + (area > 0 and 1 or 0)
      local slot = column.slots[key] or #column.areas + 1
      local before = column.areas[slot] or 0
      column.slots[key], column.areas[slot] = slot, before + area
      column.heights[slot] = ((column.heights[slot] or 0) * before + y * area) / (before + area)
    end
  end
  return columns
end

---@class fx.MeltTable
---@field whole number In m³.
---@field body number[] At evenly spaced progress.
---@field overlap number[] The body's part inside the puddle.

---Tabulates the volumes over the whole melt.
---@param data fx.MeshData
---@param area number Of the mesh, in m².
---@param now fx.MeltFront
---@param extent number[] Half the width along x and z.
---@param thickness number Of the puddle.
---@param unit_puddle number The unit puddle's volume.
---@return fx.MeltTable
function volume.tabulate(data, area, now, extent, thickness, unit_puddle)
  local columns, body, overlap = gather(data, now.top, extent), {}, {}
  local zone_width = 2 * math.max(extent[1], extent[2]) / ZONES
  for _, column in ipairs(columns) do
    local reach = sqrt(column.x ^ 2 + column.z ^ 2) / outline(math.atan(column.z, column.x))
    column.zone = math.min(floor(reach / zone_width) + 1, ZONES)
  end
  for level = 0, LEVELS do
    front.move(now, level / LEVELS)
    local left, feet, rounding = 0, {}, now.rounding ^ 2
    for _, column in ipairs(columns) do
      local height, areas, heights =
        front.height(now, column.x, column.z), column.areas, column.heights
      local foot = feet[column.zone] or 0
      for i = 1, #areas do
        local excess = heights[i] - height
        local y = height + (excess - sqrt(excess * excess + rounding)) / 2
        left, foot = left + areas[i] * y, foot + areas[i] * (y < thickness and y or thickness)
      end
      feet[column.zone] = foot
    end
    body[level + 1] = left
    -- Widen the puddle until what it holds, less the foot that stands in it, is what was lost.
    local inside = 0
    for zone = 1, ZONES do
      local holds = (zone * zone_width) ^ 2 * unit_puddle * thickness
      inside = inside + (feet[zone] or 0)
      if holds - inside >= body[1] - left then break end
    end
    overlap[level + 1] = level > 0 and math.max(inside, 0) or 0
  end
  local sheet = area * SHEET * math.max(now.top, now.width)
  if body[1] < sheet / 10 then
    for level = 0, LEVELS do
      body[level + 1], overlap[level + 1] = sheet * (1 - level / LEVELS), 0
    end
  end
  return { whole = body[1], body = body, overlap = overlap }
end

---@param list number[] From a `fx.MeltTable`.
---@param progress number From 0 to 1.
---@return number
function volume.at(list, progress)
  local place = progress * LEVELS
  local level = math.min(floor(place), LEVELS - 1)
  return list[level + 1] + (list[level + 2] - list[level + 1]) * (place - level)
end

return volume
