---The signed distance to some meshes, in a 3D texture, for shaders that collide with them. Meshes may
---be open, thin or overlapping. What has no inside is made about a cell thick.
---
---```lua
---local field = require("fx.distance_field").new { meshes = { fx.mesh.torus() }, cell = 0.02 }
---print(field:distance { 0, 0, 0 }) -- 0.16 at most: the default reach is 8 cells
---```
---
---A shader includes `fx/distance_field.glsl` and takes `field.uniforms`.
local atlas = require("fx.internal.atlas")
local bounds = require("fx.internal.bounds")
local options = require("fx.internal.options")

local distance_field = {}

local LAYERS = 4 -- of surfaces that are seen from each side; as in distance_vote.frag
local MOST_CELLS, MOST_ALONG = 2 ^ 23, 512
local ZERO, WHITE = { 0, 0, 0, 0 }, { u_color = { 1, 1, 1, 1 } }

---@class fx.Solid
---@field mesh fx.Mesh
---@field transform? fx.mat4
---@field package tint? { defines: table, uniforms: table }

---@class fx.DistanceFieldOptions
---@field meshes (fx.Mesh|fx.Solid)[]
---@field min? fx.Vector With `max`, its box. Default: around the meshes, with two cells to spare.
---@field max? fx.Vector It grows to a whole number of cells.
---@field cell? number Metres. Default: 64 along the box. At most 512 along it, and 8 million in all.
---@field reach? integer Distances are clamped to this many cells. Default 8.
---@field either_side? boolean Whether a mesh that is inside out, or around the whole box, has an inside too. Default false, so that a room is empty.

---@class fx.DistanceField
---@field texture fx.Texture The outward normal in RGB, and the signed distance in metres in alpha.
---@field colors fx.Texture The vertex colour of the nearest surface; white past `reach`.
---@field min fx.vec3
---@field max fx.vec3
---@field cell number
---@field uniforms fx.Uniforms For `fx/distance_field.glsl`.
local Field = {}
Field.__index = Field

-- Peels the surfaces from one side: each layer gives points, and together they vote.
local function view_from(work, solids, axis, backward)
  local space, axes = work.space, { (axis + 1) % 3, (axis + 2) % 3, axis }
  local size, layers = { space.grid[axes[1] + 1], space.grid[axes[2] + 1] }, {}
  local view = { work.uniforms, space.uniforms, { u_axes = axes, u_backward = backward } }
  local color = fx.texture.new { size = size, format = "rgba16f" }
  for i = 1, LAYERS do
    layers[i] = fx.texture.new { size = size, format = "rgba32f", filter = "nearest", depth = true }
    local pass = fx.pass { target = { layers[i], color }, clear = ZERO, uniforms = view }
    for k, solid in ipairs(solids) do
      local own = { solid.tint and solid.tint.uniforms or WHITE, { u_last = layers[i - 1] } }
      pass:draw(solid.mesh, work.peel[k], own, solid.transform or fx.mat4())
    end
    local seeding = fx.pass { target = work.seeds, uniforms = view }
    work.points(
      seeding,
      size[1] * size[2],
      work.seed,
      { { u_layer = layers[i], u_layer_color = color } }
    )
  end
  view[#view + 1] = { u_layers = layers }
  space:run("distance field", work.votes, work.vote, view)
end

local function peeling_shaders(solids)
  local shaders, plain = {}, nil
  for i, solid in ipairs(solids) do
    shaders[i] = not solid.tint and plain
      or fx.shader {
        vertex = "fx/internal/distance_peel.vert",
        fragment = "fx/internal/distance_peel.frag",
        defines = solid.tint and solid.tint.defines,
      }
    plain = not solid.tint and shaders[i] or plain
  end
  return shaders
end

local function build(solids, cells, corner, cell, reach, either_side, beyond)
  local space = atlas.new(cells)
  local points =
    fx.texture.new { size = space.size, format = "rgba32f", filter = "nearest", depth = true }
  local work = {
    space = space,
    uniforms = { u_corner = corner, u_cell = cell, u_either_side = either_side, u_beyond = beyond },
    seeds = { points, space:texture("rgba16f"), space:texture("rgba16f") },
    votes = space:texture("r16f"),
    points = atlas.points(),
    peel = peeling_shaders(solids),
    vote = atlas.shader("distance_vote", { blend = "add" }),
    seed = fx.shader {
      vertex = "fx/internal/distance_seed.vert",
      fragment = "fx/internal/distance_seed.frag",
    },
  }
  fx.pass { target = work.seeds, clear = ZERO }
  for side = 0, 5 do
    view_from(work, solids, side // 2, side % 2 == 1)
  end
  local spread, spare = atlas.shader("distance_spread"), space:texture("rgba32f")
  for _, along in ipairs { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } do
    space:run(
      "distance field",
      spare,
      spread,
      { u_points = points, u_along = along, u_reach = reach }
    )
    points, spare = spare, points
  end
  local field = fx.texture.new { size = cells, format = "rgba16f" }
  local colors = fx.texture.new { size = cells, format = "rgba16f" }
  local finish = fx.shader { fragment = "fx/internal/distance_finish.frag" }
  local u = fx.uniforms { u_grid = space.grid, u_reach = reach, u_cell = cell, u_points = points }
  u.u_normals, u.u_colors, u.u_votes = work.seeds[2], work.seeds[3], work.votes
  for slice = 1, cells[3] do
    u.u_slice = slice - 1
    fx.pass { target = { field, colors }, slice = slice, name = "distance field" }:fill(finish, u)
  end
  return field, colors
end

---Builds the field. The result is kept across reloads.
---@param given fx.DistanceFieldOptions
---@return fx.DistanceField
function distance_field.new(given)
  local where = "distance_field.new"
  local o = options.check(where, given, {
    meshes = options.REQUIRED,
    min = options.NONE,
    max = options.NONE,
    cell = options.NONE,
    reach = 8,
    either_side = false,
  })
  options.kind(where, o, "meshes", "table")
  options.vector(where, o, 3, "min", "max")
  options.positive(where, o, "cell", "reach")
  local solids, box = {}, {}
  for i, entry in ipairs(o.meshes) do
    solids[i] = type(entry) == "table" and entry or { mesh = entry }
    if getmetatable(solids[i].mesh) ~= "fx.Mesh" then
      error(("%s: item %d of 'meshes' is not a mesh, or a table with one"):format(where, i), 2)
    end
    local low, high = solids[i].mesh:bounds()
    bounds.add(box, low, high, solids[i].transform)
  end
  local low, high = o.min or box.min, o.max or box.max
  local span = low and high and fx.vec3(high) - fx.vec3(low)
  if not span or math.min(span:unpack()) < 0 or span:length() == 0 then
    error(where .. ": it needs a mesh, or a 'max' above a 'min'", 2)
  end
  local cell = o.cell or math.max(span:unpack()) / 64
  low = fx.vec3(low) - fx.vec3(o.min and 0 or 2 * cell)
  span = fx.vec3(high) + fx.vec3(o.max and 0 or 2 * cell) - low
  local cells = {}
  for axis = 1, 3 do
    cells[axis] = math.max(math.ceil(math.min(span[axis] / cell, MOST_CELLS) - 1e-4), 1)
  end
  if math.max(table.unpack(cells)) > MOST_ALONG or cells[1] * cells[2] * cells[3] > MOST_CELLS then
    error(where .. ": too many cells: the limits are 512 along a side and 8 million in all", 2)
  end
  local reach = math.ceil(math.min(o.reach, MOST_ALONG))
  high = low + fx.vec3(cells) * cell
  -- A whole street would use up the layers before the box; one thing may be larger than it.
  local past = o.either_side and box.min and (low - box.min):max(box.max - high) or fx.vec3(0)
  local beyond = math.max(0, past:unpack()) / cell
  local texture, colors =
    fx.cache(where, build, solids, cells, low, cell, reach, o.either_side, beyond)
  return setmetatable({
    texture = texture,
    colors = colors,
    min = low,
    max = high,
    cell = cell,
    uniforms = fx.uniforms {
      u_distance_field = texture,
      u_distance_min = low,
      u_distance_max = high,
    },
  }, Field)
end

local probe ---@type fx.Shader?

---What `distance_field` gives a shader at a point. This waits for the GPU.
---@param point fx.Vector
---@return number metres Negative inside.
---@return fx.vec3 way_out
function Field:distance(point)
  probe = probe
    or fx.shader {
      vertex = [[
#include "fx/distance_field.glsl"
in vec3 a_position;
out vec4 v_found;
void main() {
    v_found = distance_field(a_position);
    gl_Position = vec4(0.0);
}]],
      fragment = "fx/internal/depth.frag",
    }
  local mesh = fx.mesh.new { positions = { fx.vec3(point):unpack() }, mode = "points" }
  local x, y, z, metres = table.unpack(fx.capture(mesh, probe, self.uniforms, "v_found")[1])
  return metres, fx.vec3(x, y, z)
end

return distance_field
