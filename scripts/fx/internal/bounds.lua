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
  for corner = 0, min and 7 or -1 do
    local x, y, z = corner & 1 == 0, corner & 2 == 0, corner & 4 == 0
    local point = fx.vec3((x and min or max)[1], (y and min or max)[2], (z and min or max)[3])
    bounds.add_point(box, matrix and matrix:point(point) or point)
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
