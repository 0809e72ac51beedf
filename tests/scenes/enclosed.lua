---The volume that a closed mesh holds above y = 0.
---@param mesh fx.Mesh
---@return number
return function(mesh)
  local data, sum = mesh:data(), 0
  local p, indices = data.positions, data.indices or {}
  local function corner(i)
    local last = 3 * indices[i]
    return fx.vec3(p[last - 2], math.max(p[last - 1], 0), p[last])
  end
  for i = 1, #indices, 3 do
    sum = sum + corner(i):dot(corner(i + 1):cross(corner(i + 2))) / 6
  end
  return sum
end
