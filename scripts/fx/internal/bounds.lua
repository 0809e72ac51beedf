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

return bounds
