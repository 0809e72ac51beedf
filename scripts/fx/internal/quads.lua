--- Draws many quads that a vertex shader places, through `fx/internal/quads.glsl`.
local quads = {}

-- An instance of one quad would leave most of each vertex batch idle, on a GPU and on a CPU alike.
local PER_INSTANCE = 64

---@return fx.Mesh
function quads.mesh()
  local positions, indices = {}, {}
  for quad = 0, PER_INSTANCE - 1 do
    table.move(
      { -1, -1, quad, 1, -1, quad, 1, 1, quad, -1, 1, quad },
      1,
      12,
      quad * 12 + 1,
      positions
    )
    for _, corner in ipairs { 1, 2, 3, 1, 3, 4 } do
      indices[#indices + 1] = quad * 4 + corner
    end
  end
  return fx.mesh.new { positions = positions, indices = indices }
end

---As `mesh`, with a point in place of each quad.
---@return fx.Mesh
function quads.points()
  local positions = {}
  for point = 0, PER_INSTANCE - 1 do
    table.move({ 0, 0, point }, 1, 3, 3 * point + 1, positions)
  end
  return fx.mesh.new { positions = positions, mode = "points" }
end

---Draws `count` quads, rounded up to whole instances.
---@param pass fx.Pass
---@param count number
---@param mesh fx.Mesh From `quads.mesh`.
---@param shader fx.Shader
---@param uniforms fx.UniformSource
function quads.draw(pass, count, mesh, shader, uniforms)
  if count > 0 then pass:instances(math.ceil(count / PER_INSTANCE), mesh, shader, uniforms) end
end

return quads
