-- The model in a simulated melt: its own triangles and materials, which follow its particles until
-- they have worn away.
local atlas = require("fx.internal.atlas")
local looks = require("fx.internal.liquid_looks")
local material = require("fx.material")

local body = {}

local NAME, VERTEX = "melting model", "fx/internal/liquid_body.vert"
local REACH = 24 -- cells of the lattice within which a vertex finds its particle

local Body = {}
Body.__index = Body

local function nearest_particles(points)
  local space = points.space
  local found, spare = space:texture("rgba32f"), space:texture("rgba32f")
  space:run(NAME, found, atlas.shader("liquid_number"), points.numbered)
  local spread = atlas.shader("distance_spread")
  for _, along in ipairs { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } do
    space:run(NAME, spare, spread, { u_points = found, u_along = along, u_reach = REACH })
    found, spare = spare, found
  end
  return found
end

---@param meshes fx.Mesh[]
---@param materials? fx.Material[] Of each. Default: the liquid's look.
---@param points table The lattice that the liquid was cast from.
---@param melt fx.Liquid
---@param scale number Metres in a unit of the model.
---@return table
function body.new(meshes, materials, points, melt, scale)
  local space, field, shared = points.space, points.field, melt.surface.uniforms
  local followed = { space:texture("rgba16f"), space:texture("rg16f") }
  local self = setmetatable({
    meshes = meshes,
    own = materials,
    melt = melt,
    space = space,
    followed = followed,
    follow = atlas.shader("liquid_follow"),
    outline = fx.shader { vertex = VERTEX, fragment = "fx/internal/liquid_depth.frag" },
    dressed = {},
    following = fx.uniforms {
      u_nearest = nearest_particles(points),
      u_lattice_min = field.min,
      u_spacing = field.cell,
      u_places = melt.particles.places,
      u_motions = melt.particles.motions,
    },
    uniforms = fx.uniforms {
      u_grid = space.grid,
      u_spacing = field.cell,
      u_distance_field = field.texture,
      u_distance_min = field.min,
      u_distance_max = field.max,
      u_melt_scale = scale,
      u_liquid_moved = followed[1],
      u_liquid_state = followed[2],
      u_liquid_colors = field.colors,
      u_liquid_color = melt.color,
      u_liquid_hiding = shared.u_liquid_hiding,
      u_liquid_depth = shared.u_liquid_depth,
    },
  }, Body)
  self:materials()
  return self
end

---@param behind? fx.Texture
---@return fx.Material[]
function Body:materials(behind)
  local melt = self.melt
  local key = not self.own and melt.see_through and behind or false ---@type any
  if self.dressed[key] then return self.dressed[key] end
  local defines, list = looks.defines(melt.kind), {}
  defines.LIQUID_THROUGHOUT = not self.own
  local given = self.own or { material.new(looks.options(melt.kind, melt.finish, behind)) }
  for i, own in ipairs(given) do
    list[i] = own:variant { vertex = VERTEX, defines = defines }
  end
  self.dressed[key] = list
  return list
end

---Reads where the particles are now.
function Body:catch_up()
  self.space:run(NAME, self.followed, self.follow, self.following)
end

---@param pass fx.Pass
---@param behind? fx.Texture
---@param ... fx.mat4|fx.Vector|number
function Body:draw(pass, behind, ...)
  for i, dressed in ipairs(self:materials(behind)) do
    dressed:draw_with(pass, self.meshes[i], self.uniforms, ...)
  end
end

---@param pass fx.Pass
---@param ... fx.mat4|fx.Vector|number
function Body:draw_depth(pass, ...)
  for i, mesh in ipairs(self.meshes) do
    local dressed = self:materials()[i]
    if dressed.defines.MATERIAL_MASK then
      dressed:draw_with(pass, mesh, self.uniforms, ...)
    else
      pass:draw(mesh, self.outline, self.uniforms, ...)
    end
  end
end

return body
