---Liquid in three dimensions, from water to wax. It pours, splashes, runs around meshes and may
---harden as it cools, and is drawn as one smooth surface. See [Liquids](../liquids.md).
---
---```lua
---local honey = require("fx.liquid").new { look = "honey", min = { -0.2, 0, -0.2 }, max = { 0.2, 0.3, 0.2 } }
---honey:collide { fx.mesh.sphere { radius = 0.08 } }
---function fx.update(dt)
---  honey:pour { position = { 0, 0.25, 0 }, radius = 0.012 }
---  honey:update(dt)
---end
---function fx.draw()
---  honey:draw(picture:begin(camera, light.uniforms), picture.hdr)
---  picture:finish()
---end
---```
local distance_field = require("fx.distance_field")
local lattice = require("fx.internal.liquid_lattice")
local looks = require("fx.internal.liquid_looks")
local options = require("fx.internal.options")
local solver = require("fx.internal.liquid_solver")
local surface = require("fx.internal.liquid_surface")

local liquid = {}

local NONE = options.NONE
local QUALITIES = {
  low = { cells = 25000, particles = 12000, steps = 2, sweeps = 8, fineness = 1.25 },
  medium = { cells = 150000, particles = 60000, steps = 2, sweeps = 10, fineness = 1.5 },
  high = { cells = 500000, particles = 200000, steps = 3, sweeps = 12, fineness = 1.5 },
}
local MOST_CELLS, MOST_ALONG, MOST_PARTICLES = 2 ^ 21, 256, 2 ^ 20
local ROW = 256 -- particles; a draw of points takes whole rows
local TENSION = 7.3e-5 -- water's, over its density, in m³/s²
local FAR = 1e6 -- metres
local HOT = 1.5 -- of what is poured
-- The most that a step may do, in cells and steps. Past these an explicit term would ring.
local MOST = { gravity = 500, viscosity = 1e4, tension = 0.12, conduction = 0.14, exchange = 0.25 }

---@class fx.LiquidOptions
---@field min fx.Vector A corner of the box that it stays in. The box's bottom is the floor.
---@field max fx.Vector The opposite corner. It grows to a whole number of cells.
---@field look? "water"|"honey"|"paint"|"wax"|"ice"|"metal" The last three harden as they cool. Default "water".
---@field color? fx.Vector Linear RGB, of what is added with none of its own. Default: by look.
---@field viscosity? number In m²/s, from 0. For a look that hardens, it is the value when just melted. Default: by look.
---@field tension? number Surface tension over density, in m³/s². Default water's, 0.000073.
---@field gravity? fx.Vector In m/s². Default (0, -9.81, 0).
---@field walls? boolean False lets it run out of the box's sides and vanish. Default true.
---@field cooling? number Seconds in which a bare surface loses most of its heat. Default 3.
---@field conduction? number How heat spreads inside, in m²/s. Default 0.00001.
---@field cell? number Metres. A cell holds 8 particles. Default: 25,000, 150,000 or 500,000 cells in the box, by quality. At most 256 along it, and 2 million in all.
---@field particles? integer When there are this many, new ones replace the oldest. Default 12,000, 60,000 or 200,000, by quality. At most 1,048,576.
---@field steps? integer In an update, up to 16. Liquid moves at most 2.5 cells in a step. Default 2, or 3 at high quality.
---@field sweeps? integer The solver's iterations in a step, up to 200. Deep liquid is springy with too few. Default 8, 10 or 12, by quality.
---@field material? fx.MaterialOptions More options for its surface, such as `environment` or `shadows`.
---@field keep? string The name under which it survives reloads, in `fx.state`. Default "liquid".

---Hot air, in a ball or above a height.
---@class fx.LiquidHeater
---@field position? fx.Vector With `radius`.
---@field radius? number Metres.
---@field height? number In place of those two.
---@field heat? number 0 is the room and 1 just melts it. Default 1.8, and at most 4.
---@field seconds? number The time in which a bare surface takes up most of that heat. Default 1.
---@field fade? number Metres over which it ends. Default 4 cells.

---@class fx.Liquid
---@field viscosity number May be written, like the next five.
---@field tension number
---@field gravity fx.Vector
---@field cooling number
---@field conduction number
---@field heater? fx.LiquidHeater Set it in each update, or while loading.
---@field min fx.vec3 Read only.
---@field max fx.vec3 Read only.
---@field cell number Read only.
---@field see_through boolean Whether to draw it after all that is opaque, and after the sky.
---@field [string] any Any other field is internal, and may change between releases.
local Liquid = {}
Liquid.__index = Liquid

local function whole(where, o, name, most)
  if o[name] < 1 or o[name] > most or o[name] % 1 ~= 0 then
    error(("%s: option '%s' must be a whole number from 1 to %d"):format(where, name, most), 3)
  end
  return math.tointeger(o[name])
end

local function cells_of(where, o, budget)
  local span = fx.vec3(o.max) - fx.vec3(o.min)
  if math.min(span:unpack()) <= 0 then
    error(where .. ": 'max' must be above 'min' on every axis", 3)
  end
  local even = (span.x * span.y * span.z / budget) ^ (1 / 3)
  local cell, cells = o.cell or math.max(even, math.max(span:unpack()) / (MOST_ALONG / 2)), {}
  for axis = 1, 3 do
    cells[axis] = math.max(math.ceil(math.min(span[axis] / cell, MOST_CELLS) - 1e-4), 1)
  end
  if math.max(table.unpack(cells)) > MOST_ALONG or cells[1] * cells[2] * cells[3] > MOST_CELLS then
    error(where .. ": too many cells: the limits are 256 along a side and 2 million in all", 3)
  end
  return cell, cells
end

local function new_particles(name, capacity)
  local particles, size = {}, { ROW, math.ceil(capacity / ROW) }
  for key, format in pairs { places = "rgba32f", motions = "rgba32f", tints = "rgba16f" } do
    particles[key] =
      fx.texture.new { size = size, format = format, filter = "nearest", keep = name .. " " .. key }
  end
  return particles
end

---Makes an empty liquid. Its particles survive a save, unless its box, cell or capacity changes.
---@param given fx.LiquidOptions
---@return fx.Liquid
function liquid.new(given)
  local where, detail = "liquid.new", QUALITIES[fx.quality]
  local o = options.check(where, given, {
    min = options.REQUIRED,
    max = options.REQUIRED,
    look = "water",
    color = NONE,
    viscosity = NONE,
    tension = TENSION,
    gravity = { 0, -9.81, 0 },
    walls = true,
    cooling = 3,
    conduction = 1e-5,
    cell = NONE,
    particles = detail.particles,
    steps = detail.steps,
    sweeps = detail.sweeps,
    material = NONE,
    keep = "liquid",
  })
  options.vector(where, o, 3, "min", "max", "color", "gravity")
  options.positive(where, o, "cell", "cooling")
  options.check(where, { viscosity = o.viscosity }, { viscosity = 0 })
  options.kind(where, o, "material", "table")
  local kind = options.choose(where, "look", o.look, looks.KINDS)
  local cell, cells = cells_of(where, o, detail.cells)
  local steps, sweeps = whole(where, o, "steps", 16), whole(where, o, "sweeps", 200)
  local capacity, min = whole(where, o, "particles", MOST_PARTICLES), fx.vec3(o.min)
  local max, particles = min + fx.vec3(cells) * cell, new_particles(o.keep, capacity)
  local shape = { min = min, max = max, cell = cell / detail.fineness }
  shape.quads = 2048 + capacity * (detail.fineness / 1.5) ^ 2
  local bordered = { cells[1] + 2, cells[2] + 2, cells[3] + 2 }
  local self = setmetatable({
    viscosity = o.viscosity or kind.viscosity,
    tension = o.tension,
    gravity = o.gravity,
    cooling = o.cooling,
    conduction = o.conduction,
    min = min,
    max = max,
    cell = cell,
    see_through = kind.ior ~= nil,
    kind = kind,
    color = o.color or kind.color,
    finish = o.material,
    capacity = capacity,
    steps = steps,
    sweeps = sweeps,
    particles = particles,
    state = fx.state(o.keep, { added = 0, steps = 0, owed = 0, layout = "" }),
    solver = solver.new(bordered, particles, kind.softens ~= nil, o.keep),
    surface = surface.new(shape, particles),
    emitter = lattice.emitter(particles, capacity),
    materials = { [false] = looks.surface(kind, o.material) },
    outline = fx.shader {
      vertex = "fx/internal/liquid.vert",
      fragment = "fx/internal/liquid_depth.frag",
    },
    jets = {},
    uniforms = fx.uniforms {
      u_corner = min - fx.vec3(cell),
      u_cell = cell,

      u_softens = kind.softens or -1,
      u_walls = o.walls,
    },
  }, Liquid)
  self.surface.uniforms.u_liquid_depth = kind.depth
  lattice.weigh(self, 1)
  local layout = ("%s %s %a %d"):format(min, max, cell, capacity)
  self.restored = particles.places.restored and self.state.layout == layout
  if not self.restored then self:clear() end
  self.state.layout, self.loading = layout, fx.after_load(function()
    self.loading = false
  end)
  return self
end

---Removes all of it.
function Liquid:clear()
  self.state.added, self.state.steps, self.state.owed, self.built = 0, 0, 0, nil
  fx.pass { target = self.particles.places, clear = { 0, 0, 0, -1 }, name = "liquid" }
  fx.pass {
    target = { self.solver.guess, self.solver.chains },
    clear = { 0, 0, 0, 0 },
    name = "liquid",
  }
end

---Sets the static meshes that it collides with, replacing any earlier ones.
---@param meshes (fx.Mesh|fx.Solid)[]
function Liquid:collide(meshes)
  options.kind("liquid:collide", { meshes = meshes or false }, "meshes", "table")
  local spare = fx.vec3(self.cell)
  local box = { min = self.min - spare, max = self.max + spare, cell = self.cell, reach = 3 }
  box.meshes = meshes
  self.solids, self.built = #meshes > 0 and distance_field.new(box).uniforms or nil, nil
end

---@class fx.LiquidFillOptions
---@field min? fx.Vector With `max`, a box to fill.
---@field max? fx.Vector
---@field meshes? (fx.Mesh|fx.Solid)[] In place of a box. Their vertex colours multiply `color`.
---@field velocity? fx.Vector In m/s. Default none.
---@field color? fx.Vector Default the liquid's.
---@field heat? number 0 is cold and 1 just molten. Default 1.5.

---Adds a body of liquid. While loading, it adds nothing to a liquid that was carried over a reload.
---@param given fx.LiquidFillOptions
function Liquid:fill(given)
  local where = "liquid:fill"
  local o = options.check(where, given, {
    min = NONE,
    max = NONE,
    meshes = NONE,
    velocity = { 0, 0, 0 },
    color = self.color,
    heat = HOT,
  })
  options.vector(where, o, 3, "min", "max", "velocity", "color")
  if (o.meshes ~= nil) == (o.min ~= nil and o.max ~= nil) then
    error(where .. ": give either 'min' and 'max', or 'meshes'", 2)
  end
  if self.loading and self.restored then return end
  local meshes = o.meshes
  if not meshes then
    local low, high = fx.vec3(o.min), fx.vec3(o.max)
    local box = fx.mat4.translation((low + high) / 2) * fx.mat4.scaling(high - low)
    meshes = { { mesh = fx.mesh.box(), transform = box } }
  end
  local points = lattice.new(meshes, self.cell / 2, self)
  if points.count > self.capacity then
    error(
      ("%s: that takes %d particles, and there are %d; raise 'cell' or 'particles'"):format(
        where,
        points.count,
        self.capacity
      ),
      2
    )
  end
  lattice.cast(self, points, o)
end

---@class fx.LiquidPourOptions
---@field position fx.Vector The middle of the spout, in the box.
---@field radius? number Of the spout, in metres. Default two cells.
---@field velocity? fx.Vector In m/s. Times the spout's area, it is the m³ poured in a second. Default (0, -0.5, 0).
---@field color? fx.Vector Default the liquid's.
---@field heat? number 0 is cold and 1 just molten. Default 1.5.

---Pours from a round spout during the next `update`.
---@param given fx.LiquidPourOptions
function Liquid:pour(given)
  local o = options.check("liquid:pour", given, {
    position = options.REQUIRED,
    radius = 2 * self.cell,
    velocity = { 0, -0.5, 0 },
    color = self.color,
    heat = HOT,
  })
  options.vector("liquid:pour", o, 3, "position", "velocity", "color")
  options.positive("liquid:pour", o, "radius")
  o.position = fx.vec3(o.position):max(self.min):min(self.max)
  o.radius = math.min(o.radius, self.max:distance(self.min))
  self.jets[#self.jets + 1] = o
end

local function emit(self, jet, seconds)
  local state, speed = self.state, fx.vec3(jet.velocity):length()
  local length = math.min(speed * seconds, self.max:distance(self.min))
  local owed =
    math.min(state.owed + math.pi * jet.radius ^ 2 * length / (self.cell / 2) ^ 3, self.capacity)
  local count = speed > 1e-6 and math.floor(owed) or 0
  if count > 0 then self.emitter:pour(state.added, count, length, jet) end
  state.added, state.owed = state.added + count, owed - count
end

local HEATER =
  { position = NONE, radius = NONE, height = NONE, heat = 1.8, seconds = 1, fade = NONE }
local function within(value, most)
  return math.max(0, math.min(value, most))
end

-- Brings what may be written into cells and steps.
local function send(self, step)
  local where, cell, u = "liquid:update", self.cell, self.uniforms
  local now = options.check(where, {
    viscosity = self.viscosity,
    tension = self.tension,
    cooling = self.cooling,
    conduction = self.conduction,
  }, { viscosity = 0, tension = 0, cooling = 1, conduction = 0 })
  options.positive(where, now, "cooling")
  options.vector(where, self, 3, "gravity")
  local gravity = {}
  for axis = 1, 3 do
    gravity[axis] = within(self.gravity[axis] * step ^ 2 / cell + MOST.gravity, 2 * MOST.gravity)
      - MOST.gravity
  end
  u.u_step, u.u_gravity = step, gravity
  u.u_viscosity = within(now.viscosity * step / cell ^ 2, MOST.viscosity)
  u.u_tension = within(now.tension * step ^ 2 / cell ^ 3, MOST.tension)
  local cooling = within(step / now.cooling, MOST.exchange)
  u.u_conduction = { within(now.conduction * step / cell ^ 2, MOST.conduction), cooling, cooling }

  local heater = options.check(where .. ": heater", self.heater, HEATER)
  options.vector(where .. ": heater", heater, 3, "position")
  options.positive(where .. ": heater", heater, "radius", "seconds", "fade")
  options.kind(where .. ": heater", heater, "height", "number")
  if self.heater and not (heater.height or heater.position and heater.radius) then
    error(where .. ": a heater needs a 'height', or a 'position' and a 'radius'", 3)
  end
  local at = heater.position or { 0, heater.height or 2 * self.max.y - self.min.y + 20 * cell, 0 }
  at = fx.vec3(at):max(fx.vec3(-FAR)):min(fx.vec3(FAR))
  u.u_heater = { at.x, at.y, at.z, math.min(heater.radius or -1, FAR) }
  local share = self.heater and within(step / heater.seconds, MOST.exchange) or 0
  u.u_heater_look =
    { within(heater.heat, 4), math.max(within(heater.fade or (4 * cell), FAR), cell), share }
end

local function in_use(self)
  return math.min(self.state.added, self.capacity)
end

---Advances the simulation. Call it in `update`.
---@param dt number Seconds. Less than a tick's gives slow motion.
function Liquid:update(dt)
  if type(dt) ~= "number" or not (dt >= 0 and dt <= 10) then
    error("liquid:update: expected the seconds of a tick, from 0 to 10", 2)
  end
  local state, step, jets = self.state, dt / self.steps, self.jets
  self.jets = {}
  if step < 1e-7 then return end
  send(self, step)
  for _ = 1, self.steps do
    if state.added > 0 then
      state.steps = state.steps + 1
      self.uniforms.u_beat = state.steps
      self.solver:step(in_use(self), self.sweeps, self.uniforms, self.solids)
    end
    for _, jet in ipairs(jets) do
      emit(self, jet, step)
    end
  end
  self.built = nil
end

local function surface_of(self)
  if not self.built then self.surface:build(in_use(self), self.solids) end
  self.built = true
  return self.surface
end

---Draws its surface, into a pass that has a light's uniforms.
---@param pass fx.Pass
---@param behind? fx.Texture The image that the pass draws into, such as `picture.hdr`. Clear liquid then refracts it; without it, it only tints.
---@param ... fx.mat4|fx.Vector|number A transform, as in `pass:draw`.
function Liquid:draw(pass, behind, ...)
  if behind ~= nil and getmetatable(behind) ~= "fx.Texture" then
    error("liquid:draw: expected the image that is drawn into, or nil, before any transform", 2)
  end
  if self.state.added == 0 then return end
  local made = surface_of(self)
  local key = self.see_through and behind or false ---@type any
  local dressed = self.materials[key] or looks.surface(self.kind, self.finish, behind)
  self.materials[key] = dressed
  dressed:draw_with(looks.instanced(pass, made.rows), made.mesh, made.uniforms, ...)
end

---Draws only its depth, as for shadows.
---@param pass fx.Pass
---@param ... fx.mat4|fx.Vector|number A transform, as in `pass:draw`.
function Liquid:draw_depth(pass, ...)
  if self.state.added == 0 then return end
  local made = surface_of(self)
  pass:instances(made.rows, made.mesh, self.outline, made.uniforms, ...)
end

---Its surface as it is now, with its colours. This waits for the GPU.
---@return fx.Mesh? mesh Nil if there is none.
function Liquid:mesh()
  local data = surface_of(self):data()
  return #data.indices > 0 and fx.mesh.new(data) or nil
end

---Its particles. This waits for the GPU.
---@return number[] list x, y, z and heat for each, in the order in which they were added until the oldest are replaced.
function Liquid:read()
  local image, list = self.particles.places:read(), {}
  local rows = select(2, image:size())
  for row = rows - 1, rows - math.ceil(in_use(self) / ROW), -1 do
    local data = image:data(0, row, ROW, 1)
    for i = 1, #data, 4 do
      if data[i + 3] >= 0 then table.move(data, i, i + 3, #list + 1, list) end
    end
  end
  return list
end

return liquid
