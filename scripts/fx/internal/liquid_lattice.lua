-- Where a liquid's new particles go: on a lattice inside some meshes, or along a jet.
local atlas = require("fx.internal.atlas")
local bounds = require("fx.internal.bounds")
local distance_field = require("fx.distance_field")

local lattice = {}

local NAME = "liquid"
local FASTEST = fx.vec3(1000) -- m/s

---The points of a lattice that lie inside meshes.
---@param meshes (fx.Mesh|fx.Solid)[]
---@param spacing number Metres.
---@param room? { min: fx.vec3, max: fx.vec3 } They keep within it, and line up with its corner.
---@return table points With their `count`, the meshes' `volume`, and the `field` whose cells they are.
function lattice.new(meshes, spacing, room)
  local box = {}
  for _, entry in ipairs(meshes) do
    local solid = type(entry) == "table" and entry or { mesh = entry }
    if getmetatable(solid.mesh) ~= "fx.Mesh" then
      error("liquid:fill: 'meshes' must hold meshes", 3)
    end
    local low, high = solid.mesh:bounds()
    bounds.add(box, low, high, solid.transform)
  end
  if not box.min then error("liquid:fill: 'meshes' is empty", 3) end
  local low, high = box.min - fx.vec3(spacing), box.max + fx.vec3(spacing)
  local origin = room and room.min or fx.vec3(0)
  for axis = 1, 3 do
    low[axis] = origin[axis] + (low[axis] - origin[axis]) // spacing * spacing
  end
  if room then
    low, high = low:max(room.min), high:min(room.max)
  end
  if math.min((high - low):unpack()) <= 0 then return { count = 0, volume = 0 } end
  local field = distance_field.new {
    meshes = meshes,
    min = low,
    max = high,
    cell = spacing,
    reach = math.max(math.min((high - low):unpack()) / (2 * spacing), 8), -- so the core has a colour
    either_side = true,
  }
  local space = atlas.new { field.texture:size() }
  local marks = space:texture("rgba8")
  space:run(
    NAME,
    marks,
    atlas.shader("liquid_mark"),
    { u_field = field.texture, u_spacing = spacing }
  )
  space:bound(NAME, marks, 1)
  local volume = space:sum(NAME, marks):read():pixel(0, 0) * spacing ^ 3
  space.uniforms.u_extents = nil
  local numbered = space:count(NAME, marks)
  return {
    field = field,
    space = space,
    numbered = numbered,
    count = space:total(),
    volume = volume,
  }
end

local Emitter = {}
Emitter.__index = Emitter

---@param particles { places: fx.Texture, motions: fx.Texture, tints: fx.Texture }
---@param capacity integer
---@return table
function lattice.emitter(particles, capacity)
  local fragment = "fx/internal/liquid_emit.frag"
  return setmetatable({
    target = { particles.places, particles.motions, particles.tints },
    capacity = capacity,
    jet = fx.shader { fragment = fragment },
    body = fx.shader { fragment = fragment, defines = { LATTICE = true } },
  }, Emitter)
end

local function write(self, shader, added, count, o, ...)
  local common = {
    u_span = { added % self.capacity, count },
    u_size = { self.target[1]:size() },
    u_capacity = self.capacity,
    u_velocity = fx.vec3(o.velocity):max(-FASTEST):min(FASTEST),
    u_color = o.color,
    u_heat = math.max(0, math.min(o.heat, 4)),
  }
  fx.pass { target = self.target, name = NAME }:fill(shader, { common, ... })
end

---Adds a particle to a liquid at each point.
---@param into fx.Liquid
---@param points table From `lattice.new`.
---@param o { velocity: fx.Vector, color: fx.Vector, heat: number }
function lattice.cast(into, points, o)
  if points.count == 0 then return end
  local field, emitter, added = points.field, into.emitter, into.state.added
  local own = { u_position = field.min, u_spacing = field.cell, u_colors = field.colors }
  write(emitter, emitter.body, added, points.count, o, own, points.numbered, points.space.uniforms)
  into.state.added, into.built = added + points.count, nil
end

---Makes each particle of a liquid stand for more or less than an eighth of a cell.
---@param of fx.Liquid
---@param factor number
function lattice.weigh(of, factor)
  of.uniforms.u_share = factor / 8
  of.surface.own.u_share = factor / 8 * (of.cell / of.surface.own.u_cell) ^ 3
end

---@param added integer How many came before.
---@param count integer
---@param length number Metres of the jet.
---@param o fx.LiquidPourOptions
function Emitter:pour(added, count, length, o)
  local own =
    { u_position = o.position, u_radius = o.radius, u_length = length, u_poured = added % 2 ^ 30 }
  write(self, self.jet, added, count, o, own)
end

return lattice
