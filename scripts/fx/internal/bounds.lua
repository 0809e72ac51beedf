-- Boxes along the axes, as tables of `min` and `max`. An empty one has neither.
local bounds = {}

---Grows a box to hold a point.
---@param box table
---@param point fx.Vector
function bounds.add_point(box, point)
  box.min, box.max = box.min or fx.vec3(point), box.max or fx.vec3(point)
  for axis = 1, 3 do
    box.min[axis] = math.min(box.min[axis], point[axis])
    box.max[axis] = math.max(box.max[axis], point[axis])
  end
end

---Grows a box to hold another, after a transform.
---@param box table
---@param min? fx.Vector
---@param max? fx.Vector
---@param matrix? fx.mat4
function bounds.add(box, min, max, matrix)
  if not (min and max) then return end
  box.min, box.max = box.min or fx.vec3(math.huge), box.max or fx.vec3(-math.huge)
  for axis = 1, 3 do
    local low, high = min[axis], max[axis]
    if matrix then -- each column adds its lesser and its greater end (Arvo, 1990)
      low, high = matrix[12 + axis], matrix[12 + axis]
      for column = 1, 3 do
        local factor = matrix[4 * column - 4 + axis]
        local a, b = factor * min[column], factor * max[column]
        low, high = low + math.min(a, b), high + math.max(a, b)
      end
    end
    box.min[axis], box.max[axis] = math.min(box.min[axis], low), math.max(box.max[axis], high)
  end
end

---The width of a pixel in the nearer part of a box, or nil if the box is out of sight.
---@param middle fx.vec3
---@param half fx.vec3 From the middle to the greatest corner.
---@param m fx.mat4 From the box to clip space.
---@param rows number The image's height in pixels.
---@return number? pixel In the box's units.
function bounds.pixel(middle, half, m, rows)
  local at = m * fx.vec4(middle.x, middle.y, middle.z, 1)
  local x, y, z = half:unpack()
  local depth = math.abs(m[4]) * x + math.abs(m[8]) * y + math.abs(m[12]) * z
  for row = 1, 2 do
    local reach = math.abs(m[row]) * x + math.abs(m[row + 4]) * y + math.abs(m[row + 8]) * z
    if math.abs(at[row]) - reach > at.w + depth then return nil end
  end
  return 2 * math.max(at.w - 0.6 * depth, 0) / rows / math.sqrt(m[2] ^ 2 + m[6] ^ 2 + m[10] ^ 2)
end

return bounds
