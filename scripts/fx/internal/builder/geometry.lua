--- Arithmetic on the points that the builder's shapes are given.
local geometry = {}

---@param p fx.Vector
---@return fx.vec3
function geometry.vec3(p)
  return fx.vec3(p[1], p[2], p[3])
end

---Newell's method: twice the area, along the normal.
---@param points fx.Vector[]
---@return number x
---@return number y
---@return number z
function geometry.area_normal(points)
  local nx, ny, nz, a = 0, 0, 0, points[#points]
  for _, b in ipairs(points) do
    nx = nx + (a[2] - b[2]) * (a[3] + b[3])
    ny = ny + (a[3] - b[3]) * (a[1] + b[1])
    nz = nz + (a[1] - b[1]) * (a[2] + b[2])
    a = b
  end
  return nx, ny, nz
end

return geometry
