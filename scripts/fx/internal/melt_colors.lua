--- The colours of what runs off a melting mesh, from its vertex colours.
local melt_mesh = require("fx.internal.melt_mesh")

local melt_colors = {}

local LEVELS = 64 -- steps of the puddle's table, over the whole melt

---The colour of the vertex nearest to a point.
---@param data fx.MeshData
---@param x number
---@param y number
---@param z number
---@return number[] rgb
function melt_colors.near(data, x, y, z)
  local p, least, nearest = data.positions, math.huge, 1
  for i = 3, #p, 3 do
    local dy = p[i - 1] - y
    if dy * dy < least then
      local dx, dz = p[i - 2] - x, p[i] - z
      local square = dx * dx + dy * dy + dz * dz
      if square < least then
        least, nearest = square, i // 3
      end
    end
  end
  return table.move(data.colors or {}, 4 * nearest - 3, 4 * nearest - 1, 1, {})
end

---For evenly spaced progress, the mean colour of the surface that has melted, by area.
---@param data fx.MeshData
---@param top number The mesh's height.
---@return fx.vec3[]
function melt_colors.tabulate(data, top)
  local p, colors, indices, bands = data.positions, data.colors or {}, data.indices or {}, {}
  for level = 1, LEVELS do
    bands[level] = { 0, 0, 0, area = 0 }
  end
  for i = 1, #indices, 3 do
    local a, b, c = indices[i], indices[i + 1], indices[i + 2]
    local x, y, z = melt_mesh.face(p, a, b, c)
    local area = math.sqrt(x * x + y * y + z * z)
    local depth = 1 - (p[3 * a - 1] + p[3 * b - 1] + p[3 * c - 1]) / 3 / top
    local band = bands[math.max(1, math.min(math.ceil(depth * LEVELS), LEVELS))]
    band.area = band.area + area
    for k = 1, 3 do
      local mean = (colors[4 * a - 4 + k] + colors[4 * b - 4 + k] + colors[4 * c - 4 + k]) / 3
      band[k] = band[k] + area * mean
    end
  end
  local means, sum, area = {}, fx.vec3(0, 0, 0), 0
  for level, band in ipairs(bands) do
    sum, area = sum + fx.vec3(band[1], band[2], band[3]), area + band.area
    -- The first band that holds anything also stands for those above it.
    for place = #means + 1, area > 0 and level + 1 or 0 do
      means[place] = sum / area
    end
  end
  return means
end

---@param means fx.vec3[] From `tabulate`.
---@param progress number From 0 to 1.
---@return fx.vec3
function melt_colors.puddle(means, progress)
  local level = math.min(math.floor(progress * LEVELS), LEVELS - 1)
  local before, after = means[level + 1], means[level + 2]
  return before and before + (after - before) * (progress * LEVELS - level) or fx.vec3(1, 1, 1)
end

return melt_colors
