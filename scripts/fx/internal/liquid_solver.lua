-- One step of a liquid: particles go to a grid, pressure and viscosity are solved there together,
-- and the particles move by the answer. What it carries from step to step is in kept textures.
local atlas = require("fx.internal.atlas")

local solver = {}

local ZERO = { 0, 0, 0, 0 }
local MARGIN = 2 -- cells around those that particles write to: the slice above, and the faces

local Solver = {}
Solver.__index = Solver

---A shader that adds particles to a grid's three targets.
---@param for_surface boolean Colour, heat and wear, in place of momentum and heat.
---@return fx.Shader
function solver.scatter(for_surface)
  return fx.shader {
    vertex = "fx/internal/liquid_scatter.vert",
    fragment = "fx/internal/liquid_scatter.frag",
    defines = { FOR_SURFACE = for_surface },
    blend = "add",
    depth = false,
  }
end

---@param cells integer[] With the floor and the walls.
---@param particles { places: fx.Texture, motions: fx.Texture }
---@param sets boolean Whether heat matters.
---@param name string For what is kept.
---@return table
function solver.new(cells, particles, sets, name)
  local space, defines = atlas.new(cells), { SETS = sets }
  local function textures(count, format)
    local list = {}
    for i = 1, count do
      list[i] = space:texture(format)
    end
    return list
  end
  local function like(texture)
    return fx.texture.new { size = { texture:size() }, format = "rgba32f", filter = "nearest" }
  end
  return setmetatable({
    space = space,
    particles = particles,
    next = { like(particles.places), like(particles.motions) },
    guess = space:texture("rgba32f", name .. " flow"),
    chains = space:texture("rgba32f", name .. " support"),
    -- The particles' sums are done with by the time that the equations need these.
    shared = textures(3, "rgba16f"),
    cells = { space:texture("rgba16f"), space:texture("rgba16f"), space:texture("rgba32f") },
    spare = space:texture("rgba32f"),
    skin = space:texture("rg16f"),
    result = textures(3, "rgba16f"),
    points = atlas.points(),
    shaders = {
      scatter = solver.scatter(false),
      cells = atlas.shader("liquid_cells"),
      skin = atlas.shader("liquid_skin", { defines = defines }),
      faces = atlas.shader("liquid_faces"),
      sweep = atlas.shader("liquid_sweep"),
      result = atlas.shader("liquid_result"),
      move = fx.shader { fragment = "fx/internal/liquid_move.frag", defines = defines },
    },
    own = fx.uniforms { u_places = particles.places, u_motions = particles.motions },
  }, Solver)
end

---@param count integer Of the particles in use.
---@param sweeps integer
---@param given fx.Uniforms The liquid's.
---@param solids? fx.Uniforms A distance field's.
function Solver:step(count, sweeps, given, solids)
  local space, shaders, u = self.space, self.shaders, self.own
  local shared, cells, result = self.shared, self.cells, self.result
  local sources = { u, given, solids }
  -- With more, a step's sweeps would not damp what the next step's first guess amplifies.
  u.u_grid, u.u_inertia = space.grid, math.min(sweeps / 6, 8)
  local pass = fx.pass { target = shared, clear = ZERO, name = "liquid scatter" }
  self.points(pass, count, shaders.scatter, sources)
  space:bound("liquid bounds", shared[1], MARGIN)

  u.u_own, u.u_above, u.u_seconds, u.u_chains = shared[1], shared[2], shared[3], self.chains
  -- Outside the bounds, only mass and what is kept need be zero: the rest counts only beside mass.
  fx.pass { target = { cells[1], cells[3] }, clear = ZERO, name = "liquid cells" }
  space:run("liquid cells", cells, shaders.cells, sources)
  self.chains:swap(cells[3])
  u.u_momentum, u.u_matter, u.u_skin, u.u_last = cells[1], cells[2], self.skin, self.guess
  space:run("liquid cells", self.skin, shaders.skin, sources)
  local equations = { self.spare, table.unpack(shared) }
  space:run("liquid faces", equations, shaders.faces, sources)

  u.u_centres, u.u_edges, u.u_pushes = table.unpack(shared)
  u.u_guess = self.spare
  for sweep = 1, sweeps do
    space:run("liquid sweeps", self.guess, shaders.sweep, u, sweep == sweeps)
    if sweep < sweeps then self.guess:swap(self.spare) end
  end
  u.u_guess = self.guess
  space:run("liquid result", result, shaders.result, sources)

  u.u_velocity, u.u_change, u.u_state = table.unpack(result)
  fx.pass { target = self.next, name = "liquid move" }:fill(shaders.move, sources)
  self.particles.places:swap(self.next[1])
  self.particles.motions:swap(self.next[2])
end

return solver
