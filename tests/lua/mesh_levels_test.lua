-- The levels of detail of scenery at low quality.
local levels = require("fx.internal.mesh_levels")

local function area_of(chunks, pixel)
  local sum = 0
  for _, chunk in ipairs(chunks) do
    local mesh = levels.pick(chunk, pixel)
    local data = mesh and mesh:data() or { indices = {} }
    local function corner(i)
      return fx.vec3(table.unpack(data.positions, 3 * data.indices[i] - 2, 3 * data.indices[i]))
    end
    for i = 1, #data.indices, 3 do
      sum = sum + (corner(i + 1) - corner(i)):cross(corner(i + 2) - corner(i)).y / 2
    end
  end
  return sum
end

fx.test("a vast floor is split but stays whole, and small triangles go with distance", function(t)
  local floor = levels.build(fx.mesh.plane { size = 200 })
  t:ok(select(2, floor[1][1].mesh:counts()) > 100)
  t:near({ area_of(floor, 0), area_of(floor, 10) }, { 200 ^ 2, 200 ^ 2 }, 0.1)
  local fine = levels.build(fx.mesh.plane { size = 4, segments = 40 }) -- triangles of 50 cm²
  t:ok(#fine > 1)
  t:near({ area_of(fine, 0.05), area_of(fine, 0.2) }, { 16, 0 }, 1e-3)
end)
