-- Grids in three dimensions that are stored as slices side by side: see atlas.glsl. A pass can skip
-- what is empty, and the cells' items can be numbered without reading anything back.
local atlas = {}

local ZERO = { 0, 0, 0, 0 }
local POINTS = 256 -- to an instance

---@class fx.Atlas
---@field grid integer[] Cells along x, y and z, and the slices in a row.
---@field size integer[] Texels.
---@field uniforms fx.Uniforms `u_grid`; after `bound`, `u_extents` too.
---@field [string] any
local Atlas = {}
Atlas.__index = Atlas

---@param cells integer[]
---@return fx.Atlas
function atlas.new(cells)
  local x, y, z = table.unpack(cells)
  local across = math.min(math.ceil(math.sqrt(y * z / x)), y)
  local grid = { x, y, z, across }
  return setmetatable({
    grid = grid,
    size = { across * x + 2, math.ceil(y / across) * z + 2 },
    uniforms = fx.uniforms { u_grid = grid },
    quad = fx.mesh.plane(),
  }, Atlas)
end

---A shader for `Atlas:run`.
---@param name string Of a fragment stage in fx/internal.
---@param given? fx.ShaderOptions
---@return fx.Shader
function atlas.shader(name, given)
  local program = given or {}
  program.vertex, program.depth = "fx/internal/atlas_slice.vert", false
  program.fragment = "fx/internal/" .. name .. ".frag"
  return fx.shader(program)
end

---@return fun(pass: fx.Pass, count: integer, shader: fx.Shader, sources: table) draw Draws at least `count` points.
function atlas.points()
  local positions = {}
  for i = 1, 3 * POINTS do
    positions[i] = 0
  end
  local mesh = fx.mesh.new { positions = positions, mode = "points" }
  return function(pass, count, shader, sources)
    local instances = (count + POINTS - 1) // POINTS
    pass:instances(instances, mesh, shader, { { u_instances = instances }, table.unpack(sources) })
  end
end

---@param format fx.Format
---@param keep? string
---@return fx.Texture
function Atlas:texture(format, keep)
  local filter = format:find("32") and "nearest" or "linear"
  return fx.texture.new { size = self.size, format = format, filter = filter, keep = keep }
end

---Runs a shader on each cell, or after `bound` on those that may matter.
---@param name string Of the pass.
---@param target fx.Texture|fx.Texture[]
---@param shader fx.Shader
---@param uniforms fx.UniformSource
---@param clear? boolean Zero the rest.
function Atlas:run(name, target, shader, uniforms, clear)
  fx.pass { target = target, uniforms = self.uniforms, clear = clear and ZERO or nil, name = name }
    :instances(self.grid[2], self.quad, shader, uniforms)
end

local function table_of(width, height)
  return fx.texture.new { size = { width, height }, format = "rgba32f", filter = "nearest" }
end

local function survey_rows(self, name, uniforms)
  self.rows = self.rows or table_of(self.grid[3], self.grid[2])
  self.survey = self.survey or fx.shader { fragment = "fx/internal/atlas_rows.frag" }
  fx.pass { target = self.rows, name = name }:fill(self.survey, uniforms)
end

---Limits later passes to the cells within `margin` of any whose alpha is above zero.
---@param name string Of the passes.
---@param texture fx.Texture
---@param margin integer
function Atlas:bound(name, texture, margin)
  self.extents = self.extents or table_of(self.grid[2], 1)
  self.enclose = self.enclose or fx.shader { fragment = "fx/internal/atlas_extents.frag" }
  survey_rows(self, name, { u_grid = self.grid, u_atlas = texture })
  fx.pass { target = self.extents, name = name }
    :fill(self.enclose, { u_grid = self.grid, u_rows = self.rows, u_margin = margin })
  self.uniforms.u_extents = self.extents
end

---Numbers the items of a texture whose alpha is each cell's count.
---@param name string Of the passes.
---@param counts fx.Texture
---@return table uniforms For atlas_find.glsl.
function Atlas:count(name, counts)
  local grid, sums = self.grid, "fx/internal/atlas_sums.frag"
  if not self.row_sums then
    self.row_sums, self.slice_sums = table_of(grid[3], grid[2]), table_of(grid[2], 1)
    self.sum_rows = fx.shader { fragment = sums }
    self.sum_slices = fx.shader { fragment = sums, defines = { SLICES = true } }
  end
  survey_rows(self, name, { u_grid = grid, u_atlas = counts, u_extents = self.extents })
  fx.pass { target = self.row_sums, name = name }
    :fill(self.sum_rows, { u_grid = grid, u_rows = self.rows })
  fx.pass { target = self.slice_sums, name = name }
    :fill(self.sum_slices, { u_grid = grid, u_rows = self.row_sums })
  return {
    u_counts = counts,
    u_rows = self.rows,
    u_row_sums = self.row_sums,
    u_slice_sums = self.slice_sums,
  }
end

---Adds up the cells within the last `bound`.
---@param name string Of the passes.
---@param texture fx.Texture
---@return fx.Texture sum One texel.
function Atlas:sum(name, texture)
  local grid, fragment = self.grid, "fx/internal/atlas_total.frag"
  if not self.totals then
    self.totals = { table_of(grid[3], grid[2]), table_of(grid[2], 1), table_of(1, 1) }
    self.add_cells = fx.shader { fragment = fragment, defines = { ROWS = true } }
    self.add_sums = fx.shader { fragment = fragment }
  end
  for i, total in ipairs(self.totals) do
    fx.pass { target = total, uniforms = self.uniforms, name = name }
      :fill(i == 1 and self.add_cells or self.add_sums, { u_atlas = texture })
    texture = total
  end
  return texture
end

---How many items the last `count` found. This waits for the GPU.
---@return integer
function Atlas:total()
  return math.floor((select(3, self.slice_sums:read():pixel(self.grid[2] - 1, 0))))
end

return atlas
