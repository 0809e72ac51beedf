-- Turns a liquid's particles into a mesh on the GPU: they are blurred into a density, and a quad
-- stands wherever that crosses a level. The corners lie in textures, which any pass can draw from.
local atlas = require("fx.internal.atlas")
local solver = require("fx.internal.liquid_solver")

local surface = {}

local ZERO, AXES = { 0, 0, 0, 0 }, { { 1, 0, 0 }, { 0, 0, 1 }, { 0, 1, 0 } }
local ROW = 128 -- quads
local MARGIN = 4 -- cells that the blurs reach, as far as it matters
local LEVEL, SPREADS = 0.48, { 0.1, 0.025 } -- of density: a first guess, and each search's reach
local NAME = "liquid surface"

local Surface = {}
Surface.__index = Surface

local function row_of_quads()
  local positions, indices = {}, {}
  for quad = 0, ROW - 1 do
    for corner = 0, 3 do
      table.move({ 2 * quad + corner % 2, corner // 2, 0 }, 1, 3, #positions + 1, positions)
    end
    for _, corner in ipairs { 1, 2, 4, 1, 4, 3 } do
      indices[#indices + 1] = 4 * quad + corner
    end
  end
  return fx.mesh.new { positions = positions, indices = indices }
end

---@param shape { min: fx.vec3, max: fx.vec3, cell: number,  quads: integer }
---@param particles { places: fx.Texture, motions: fx.Texture, tints: fx.Texture }
---@return table
function surface.new(shape, particles)
  local cell, cells = shape.cell, {}
  for axis = 1, 3 do
    cells[axis] = math.ceil((shape.max[axis] - shape.min[axis]) / cell) + 2 * MARGIN
  end
  local space, rows = atlas.new(cells), math.ceil(shape.quads / ROW)
  local function list(side, format)
    local size = { side * ROW, side * rows }
    return fx.texture.new { size = size, format = format, filter = "nearest" }
  end
  local fields, corners = {}, { list(2, "rgba32f"), list(2, "rgba16f"), list(2, "rgba16f") }
  for i = 1, 5 do
    fields[i] = space:texture(i < 5 and "rgba16f" or "rg16f")
  end
  local levels = {}
  for i = 1, #SPREADS + 1 do
    levels[i] = fx.texture.new { size = 1, format = "r32f", filter = "nearest", data = { LEVEL } }
  end
  return setmetatable({
    space = space,
    fields = fields,
    shapes = { space:texture("rg16f"), space:texture("rg16f") },
    quads = list(1, "rgba16f"),
    levels = levels,
    corners = corners,
    rows = rows,
    mesh = row_of_quads(),
    points = atlas.points(),
    shaders = {
      scatter = solver.scatter(true),
      join = atlas.shader("liquid_join"),
      blur = atlas.shader("liquid_blur"),
      volumes = atlas.shader("liquid_volumes"),
      level = fx.shader { fragment = "fx/internal/liquid_level.frag" },
      soften = atlas.shader("liquid_soften"),
      crossings = atlas.shader("liquid_crossings"),
      quads = fx.shader { fragment = "fx/internal/liquid_quads.frag" },
      corners = fx.shader { fragment = "fx/internal/liquid_corners.frag" },
    },
    own = fx.uniforms {
      u_grid = space.grid,
      u_corner = shape.min - fx.vec3(MARGIN * cell),
      u_floor = shape.min.y,
      u_cell = cell,

      u_places = particles.places,
      u_motions = particles.motions,
      u_tints = particles.tints,
    },
    uniforms = fx.uniforms {
      u_liquid_positions = corners[1],
      u_liquid_normals = corners[2],
      u_liquid_tints = corners[3],
    },
  }, Surface)
end

---@param count integer Of the particles in use.
---@param solids? fx.Uniforms A distance field's.
function Surface:build(count, solids)
  local space, shaders, u = self.space, self.shaders, self.own
  local own, above, second, first_spare, second_spare = table.unpack(self.fields)
  local pass = fx.pass { target = { own, above, second }, clear = ZERO, name = "liquid splat" }
  self.points(pass, count, shaders.scatter, { u })
  space:bound(NAME, own, MARGIN)

  local shape, spare = table.unpack(self.shapes)
  fx.pass { target = self.shapes, clear = ZERO, name = NAME }
  u.u_own, u.u_above, u.u_seconds = own, above, second
  space:run(NAME, { first_spare, second_spare }, shaders.join, u)
  u.u_first, u.u_second = first_spare, second_spare
  space:run(NAME, { own, second, shape }, shaders.blur, { u, solids })
  for _, along in ipairs(AXES) do
    u.u_shape, u.u_along = shape, along
    space:run(NAME, spare, shaders.soften, u)
    shape, spare = spare, shape
  end

  u.u_first, u.u_second, u.u_shape = own, second, shape
  u.u_level, u.u_quads = self.levels[1], self.quads
  for i, spread in ipairs(SPREADS) do
    u.u_spread = spread
    space:run(NAME, above, shaders.volumes, { u, solids })
    u.u_volumes = space:sum(NAME, above)
    fx.pass { target = self.levels[i + 1], name = NAME }:fill(shaders.level, u)
    u.u_level = self.levels[i + 1]
  end
  space:run(NAME, above, shaders.crossings, u)
  local numbered = space:count(NAME, above)
  fx.pass { target = self.quads, name = NAME }:fill(shaders.quads, { u, numbered })
  fx.pass { target = self.corners, name = NAME }:fill(shaders.corners, u)
end

---The quads as lists for `fx.mesh.new`. This waits for the GPU.
---@return fx.MeshData
function Surface:data()
  local lists, data = {}, { positions = {}, normals = {}, colors = {}, indices = {} }
  for i, texture in ipairs(self.corners) do
    lists[i] = texture:read():data()
  end
  for quad = 0, math.min(self.space:total(), ROW * self.rows) - 1 do
    for corner = 0, 3 do
      local row = 2 * (self.rows - quad // ROW) - 1 - corner // 2
      local from = 4 * (2 * ROW * row + 2 * (quad % ROW) + corner % 2) + 1
      for i, into in ipairs { data.positions, data.normals, data.colors } do
        table.move(lists[i], from, from + 2, #into + 1, into)
      end
    end
    for _, corner in ipairs { 1, 2, 4, 1, 4, 3 } do
      data.indices[#data.indices + 1] = 4 * quad + corner
    end
  end
  return data
end

return surface
