-- Makes the cheapest town that still looks right, for reflections and for low quality: one mesh with
-- its light baked into its vertices, less the triangles that no camera in the street can make out.
local prelit = {}

local GROUPS =
  { "cloth", "plain", "brick", "stone", "plaster", "tile", "timber", "indoors", "gable" }
local EYE_MIN, EYE_MAX = { -6, -6, -30 }, { 6, 9, 10 } -- where cameras and their reflections go
-- Twice a triangle's area over its distance squared; a pixel at 640 x 360 is 8e-6.
local SMALLEST, SMALLEST_FAR = 1.7e-5, 1.4e-4

local function worth_drawing(p, a, b, c, two_sided, smallest)
  local x, y, z = p[a - 2], p[a - 1], p[a]
  local ux, uy, uz = p[b - 2] - x, p[b - 1] - y, p[b] - z
  local vx, vy, vz = p[c - 2] - x, p[c - 1] - y, p[c] - z
  local nx, ny, nz = uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx
  local facing = nx * ((nx > 0 and EYE_MAX or EYE_MIN)[1] - x)
    + ny * ((ny > 0 and EYE_MAX or EYE_MIN)[2] - y)
    + nz * ((nz > 0 and EYE_MAX or EYE_MIN)[3] - z)
  -- What the usual cameras see edge on, from behind or not at all counts for less.
  local square = x * x + (z > 0 and 60 * z * z or z * z) + 1
  local seen = math.max(
    -(nx * x + nz * z) / math.sqrt(square),
    0.3 * math.abs(ny),
    0.15 * math.abs(nx) + 0.15 * math.abs(nz)
  )
  local large = seen > smallest * square
  return large and (two_sided or facing > 0)
end

local function add(into, data, lit, two_sided, smallest)
  local renumbered = {}
  local p, indices = data.positions, data.indices
  local function keep(vertex)
    if not renumbered[vertex] then
      table.move(p, 3 * vertex - 2, 3 * vertex, #into.positions + 1, into.positions)
      table.move(lit[vertex], 1, 4, #into.colors + 1, into.colors)
      renumbered[vertex] = #into.colors // 4
    end
    into.indices[#into.indices + 1] = renumbered[vertex]
  end
  for i = 1, #indices, 3 do
    local a, b, c = indices[i], indices[i + 1], indices[i + 2]
    local shine = math.max(lit[a][1], lit[a][2], 1) ^ 2 -- a lamp shows however small it is
    if worth_drawing(p, 3 * a, 3 * b, 3 * c, two_sided, smallest / shine) then
      for _, vertex in ipairs(two_sided and { a, b, c, a, c, b } or { a, b, c }) do
        keep(vertex)
      end
    end
  end
end

---@param meshes table<string, fx.Mesh>
---@param shared fx.Uniforms
---@param light fx.Lighting
---@return fx.Mesh
---@return fx.Mesh far One with only the larger triangles.
function prelit.build(meshes, shared, light)
  local shader = fx.shader { vertex = "../shaders/prelight.vert", fragment = "void main() {}" }
  local near = { positions = {}, colors = {}, indices = {} }
  local far = { positions = {}, colors = {}, indices = {} }
  for _, name in ipairs(GROUPS) do
    if meshes[name] then
      local uniforms = { fx.uniforms { u_indoors = name == "indoors" }, shared, light.uniforms }
      local data, lit = meshes[name]:data(), fx.capture(meshes[name], shader, uniforms, "v_light")
      add(near, data, lit, name == "cloth", SMALLEST)
      add(far, data, lit, name == "cloth", SMALLEST_FAR)
    end
  end
  return fx.mesh.new(near), fx.mesh.new(far)
end

---@param mesh fx.Mesh From `prelit.build`.
---@return table drawable For `prelit.draw`.
function prelit.drawable(mesh)
  local fragment =
    "centroid in vec3 v_light; out vec4 color; void main() { color = vec4(v_light, 1.0); }"
  return {
    mesh,
    fx.shader { vertex = "../shaders/prelit.vert", fragment = fragment, cull = "back" },
  }
end

---@param pass fx.Pass
---@param drawable? table
function prelit.draw(pass, drawable)
  if drawable then pass:draw(drawable[1], drawable[2]) end
end

---The meshes that `prelit.build` leaves out.
---@param meshes table<string, fx.Mesh>
---@return table<string, fx.Mesh>
function prelit.others(meshes)
  local others = {}
  for name, mesh in pairs(meshes) do
    others[name] = mesh
  end
  for _, name in ipairs(GROUPS) do
    others[name] = nil
  end
  return others
end

return prelit
