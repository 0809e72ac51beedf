---Particles that are moved and drawn on the GPU: sparks, spray, mist, bubbles. See
---[Particles](../particles.md).
---
---```lua
---local sparks = require("fx.particles").new {
---  count = 50000, ground = 0, blend = "add", size = 0.01, stretch = 1 / 60,
---  color = { { 30, 12, 3, 1 }, { 4, 0.3, 0, 0 } },
---  emitters = { { rate = 20000, position = { 0, 1, 0 }, velocity = { 2, 2, 0 }, spread = 2 } },
---}
---local camera = fx.camera { position = { 2, 1.5, 5 }, target = { 2, 0.5, 0 } }
---function fx.update(dt) sparks:update(dt) end
---function fx.draw() sparks:draw(fx.pass { camera = camera, clear = { 0, 0, 0 } }) end
---```
local emitters = require("fx.internal.particle_emitters")
local grid = require("fx.internal.flow_grid")
local options = require("fx.internal.options")
local quads = require("fx.internal.quads")

local particles = {}

local NONE = options.NONE
local SHADERS = "fx/internal/particles/"
local MOST, MOST_QUADS = 1 << 22, 1 << 23
local MOST_KEYS, MOST_ATTRACTORS = 8, 4 -- as the shaders have them
local LARGEST_POINT_M = 0.02
local GROUND_CELLS = 128
local WRITABLE =
  { "emitters", "gravity", "wind", "drag", "attractors", "bounce", "friction", "ceiling" }

---Each of these may be written between updates. A range is a number, or the least and the most.
---@class fx.Emitter
---@field rate? number Particles a second, in `emitters`. Default 0.
---@field count? integer Particles at once, for `emit`. Default 0.
---@field position? fx.Vector Default the origin.
---@field from? fx.Vector Where it was an update ago; particles are born all along the way. Default `position`.
---@field radius? number They start within a ball this large. Default 0.
---@field box? fx.Vector Or within a box with these edges. Default none.
---@field mesh? fx.Mesh Or all over this surface. Default none.
---@field transform? fx.mat4 Places `mesh`.
---@field velocity? fx.Vector In m/s. Default 0.
---@field spread? number Up to this many m/s are added, in any direction. Default 0.
---@field outward? number In m/s, away from `position`, or along the mesh's normal. Default 0.
---@field life? number|fx.Vector A range of seconds. Default 2.
---@field size? number|fx.Vector A range of factors on the system's `size`. Default 1.
---@field data? fx.Vector Three numbers for hooks. Default 0.

---@class fx.Attractor
---@field position fx.Vector
---@field strength? number Its pull at 1 m, in m/s², falling with the square of distance. Default 0.
---@field swirl? fx.Vector An axis to swirl about. Its length is the swirl's pull at 1 m. Default none.
---@field radius? number Within this it softens. Default 0.1.

---@class fx.ParticleOptions
---@field count? integer The most at once, up to 4,194,304; past it the oldest are replaced. Default 10,000.
---@field emitters? fx.Emitter[] Default none.
---@field gravity? fx.Vector In m/s². Default (0, -9.81, 0).
---@field drag? number Per second, towards the air's velocity, for a particle of size 1. Default 0, or 1 with `curl`.
---@field wind? fx.Vector The air's velocity. Default 0.
---@field curl? { speed: number?, size: number?, change: number? } Eddies in the air: their m/s, their metres across, and how often they change in a second. Each defaults to 1.
---@field attractors? fx.Attractor[] Up to 4.
---@field ground? fx.Field Its height. Default none.
---@field ground_size? number A `ground` function is sampled this many metres across, around the origin. Default 30.
---@field obstacles? fx.DistanceField Meshes to collide with. Default none.
---@field bounce? number The share of its speed that a particle keeps in a hit. Default 0.4.
---@field friction? number Default 0.3.
---@field hit? "bounce"|"die" Default "bounce".
---@field ceiling? number A height above which they die, as bubbles do. Default none.
---@field size? number|number[] Their diameter in metres, or a list of up to 8 that a particle goes through over its life. Default 0.02.
---@field color? fx.Vector|fx.Vector[] Linear RGB and opacity, or a list of up to 8 that a particle goes through over its life. Default white.
---@field shape? "disc"|"puff"|"bubble"|fx.Texture Default "disc".
---@field blend? "alpha"|"add" They are not sorted. Default "alpha".
---@field lit? boolean Whether `fx.lighting` lights and fogs them; `color` is then an albedo. Default false.
---@field glow? number This many times `color` is added, unlit. Default 0.
---@field stretch? number Seconds of motion blur. Default 0.
---@field trail? number Seconds of its path that each leaves behind. Default 0.
---@field trail_points? integer From 2 to 32. Default 8.
---@field soft? number With `draw_soft`, the metres over which they fade into a surface. Default: their radius.
---@field on_birth? string GLSL, or a path to it, that defines `particle_birth` of "fx/particle.glsl".
---@field on_update? string Likewise, for `particle_update`.
---@field on_draw? string Likewise, for `particle_draw`.
---@field seed? integer Default 0.
---@field keep? string A name under which they survive reloads.

---`emitters`, `gravity`, `wind`, `drag`, `attractors`, `bounce`, `friction` and `ceiling` may be written.
---@class fx.Particles: fx.ParticleOptions
---@field uniforms fx.Uniforms For the hooks' own uniforms.
---@field place fx.Texture Each particle's position and age, row by row from the bottom left.
---@field motion fx.Texture Its velocity and life.
---@field traits fx.Texture Its size and data.
---@field [string] any Any other field is internal, and may change between releases.
local Particles = {}
Particles.__index = Particles

local NEW = {
  count = 10000,
  emitters = NONE,
  gravity = NONE,
  drag = NONE,
  wind = NONE,
  curl = NONE,
  attractors = NONE,
  ground = NONE,
  ground_size = 30,
  obstacles = NONE,
  bounce = 0.4,
  friction = 0.3,
  hit = "bounce",
  ceiling = NONE,
  size = NONE,
  color = { 1, 1, 1 },
  shape = NONE,
  blend = "alpha",
  lit = false,
  glow = 0,
  stretch = 0,
  trail = 0,
  trail_points = 8,
  soft = 0,
  on_birth = NONE,
  on_update = NONE,
  on_draw = NONE,
  seed = 0,
  keep = NONE,
}
local FORCES = { drag = 0, bounce = 0, friction = 0, ceiling = 1e30 }
local ATTRACTOR = { position = options.REQUIRED, strength = 0, swirl = { 0, 0, 0 }, radius = 0.1 }

-- With the hook's own text after it, so that the hook may use all that the shader includes.
local function with_hook(file, hook)
  if not hook then return SHADERS .. file end
  local source = hook:find("{", 1, true) and hook or ('#include "%s"'):format(hook)
  return ('#include "%s"\n%s\n// {}'):format(SHADERS .. file, source)
end

local function new_shaders(self, o)
  local function defines(hook, more)
    more.PARTICLES_ROW, more.PARTICLES_HOOK = self.row, hook ~= nil
    return more
  end
  local function over_rows(file, hook, more)
    local vertex, fragment = SHADERS .. "rows.vert", with_hook(file, hook)
    return fx.shader {
      vertex = vertex,
      fragment = fragment,
      defines = defines(hook, more),
      depth = false,
    }
  end
  return {
    birth = over_rows(
      "birth.frag",
      o.on_birth,
      { PARTICLES_SEED = math.floor(o.seed) % (1 << 30) }
    ),
    step = over_rows("step.frag", o.on_update, {
      PARTICLES_CURL = o.curl ~= nil,
      PARTICLES_GROUND = o.ground ~= nil,
      PARTICLES_OBSTACLES = o.obstacles ~= nil,
    }),
    record = self.points > 0 and over_rows("record.frag", nil, {}) or nil,
    sprite = fx.shader {
      vertex = with_hook("sprite.vert", o.on_draw),
      fragment = SHADERS .. "sprite.frag",
      blend = "premultiplied",
      defines = defines(o.on_draw, {
        ["PARTICLES_" .. (type(o.shape) == "string" and o.shape:upper() or "TEXTURE")] = true,
        PARTICLES_POINTS = o.as_points,
        PARTICLES_COLORS = #o.colors,
        PARTICLES_SIZES = #o.sizes,
        PARTICLES_LIT = o.lit,
        PARTICLES_TRAIL = self.points,
        PARTICLES_ADD = o.blend == "add",
        LIGHTING_SIMPLE = fx.quality == "low",
      }),
    },
  }
end

-- The values that a particle passes through in its life.
local function keys_of(name, value, single)
  local given = single and { value } or value
  if type(given) ~= "table" or #given < 1 or #given > MOST_KEYS then
    error(("particles.new: '%s' must be one value, or a list of 1 to 8"):format(name), 4)
  end
  return given
end

local function read_look(o)
  o.sizes, o.colors, o.largest = keys_of("size", o.size, type(o.size) == "number"), {}, 0
  for _, size in ipairs(o.sizes) do
    options.positive("particles.new", { size = size == 0 and 1 or size }, "size")
    o.largest = math.max(o.largest, size)
  end
  local one = type(o.color) ~= "table" or type(o.color[1]) == "number"
  for i, color in ipairs(keys_of("color", o.color, one)) do
    options.vector("particles.new", { color = color }, 3, "color")
    o.colors[i] = { color[1], color[2], color[3], #color > 3 and color[4] or 1 }
  end
  -- A point is a quarter of a quad's work, but drivers limit its size, and drop it at the edge.
  local plain = o.shape == "disc" and o.stretch == 0 and o.trail <= 0 and not o.on_draw
  o.as_points = plain and o.largest <= LARGEST_POINT_M
end

local function ground_uniforms(o)
  local size = o.ground_size
  local area = {
    cells = { GROUND_CELLS, GROUND_CELLS },
    min = fx.vec2(-size / 2),
    cell = fx.vec2(size / GROUND_CELLS),
  }
  return {
    u_ground = grid.sample(area, "particles.new: 'ground'", o.ground, -1e6, 1e6),
    u_ground_area = { -size / 2, -size / 2, 1 / size, 1 / size },
  }
end

---Makes a system with no particles yet.
---@param given? fx.ParticleOptions
---@return fx.Particles
function particles.new(given)
  local where = "particles.new"
  local o = options.check(where, given, NEW)
  o.size, o.shape, o.drag = o.size or 0.02, o.shape or "disc", o.drag or o.curl and 1 or 0
  o.gravity, o.wind = o.gravity or { 0, -9.81, 0 }, o.wind or { 0, 0, 0 }
  o.emitters, o.attractors = o.emitters or {}, o.attractors or {}
  for _, name in ipairs { "on_birth", "on_update", "on_draw", "keep" } do
    options.kind(where, o, name, "string")
  end
  for _, name in ipairs { "emitters", "attractors", "obstacles" } do
    options.kind(where, o, name, "table")
    if name ~= "obstacles" and not o[name][1] and next(o[name]) then
      error(("%s: option '%s' must be a list: put { } around each one"):format(where, name), 3)
    end
  end
  options.kind(where, o, "ground", "number", "function")
  options.positive(where, o, "ground_size")
  options.one_of(where, "hit", o.hit, { bounce = 1, die = 1 })
  options.one_of(where, "blend", o.blend, { alpha = 1, add = 1 })
  if type(o.shape) == "string" then
    options.one_of(where, "shape", o.shape, { disc = 1, puff = 1, bubble = 1 })
  end
  read_look(o)
  o.curl = o.curl and options.check(where .. ": curl", o.curl, { speed = 1, size = 1, change = 1 })
  options.positive(where .. ": curl", o.curl or {}, "size")
  local count, points =
    math.tointeger(o.count), o.trail > 0 and math.tointeger(o.trail_points // 1) or 0
  if not (count and count >= 1 and count <= MOST) then
    error(("%s: 'count' must be a whole number from 1 to %d"):format(where, MOST), 2)
  elseif o.trail > 0 and (points < 2 or points > 32 or count * points > MOST_QUADS) then
    error(
      ("%s: 'trail_points' must be from 2 to 32, and times 'count' at most %d"):format(
        where,
        MOST_QUADS
      ),
      2
    )
  end
  for i, emitter in ipairs(o.emitters) do
    emitters.check(where .. ": emitter " .. i, emitter)
  end

  local self = setmetatable({ count = count, points = points, settings = o }, Particles)
  for _, name in ipairs(WRITABLE) do
    self[name] = o[name]
  end
  self.row = count * math.max(points, 1) > 1 << 18 and 2048 or 128
  self.rows = (count - 1) // self.row + 1
  -- Particles that were kept for another count are left behind.
  local keep = o.keep and ("%s %d"):format(o.keep, count * math.max(points, 1))
  local function texture(name, rows)
    local size, kept = { self.row, rows or self.rows }, name and keep and keep .. " " .. name
    return fx.texture.new { size = size, format = "rgba32f", filter = "nearest", keep = kept }
  end
  self.place, self.motion, self.traits = texture("place"), texture("motion"), texture("traits")
  self.next = { texture(), texture(), o.on_update and texture() or nil }
  self.history = points > 0 and texture("trails", points * self.rows) or nil
  local fresh =
    { next = 0, used = 0, born = 0, busy = 0, clock = 0, owed = {}, recorded = {}, slot = 0 }
  self.state = keep and fx.state(keep, fresh) or fresh
  self.shaders, self.quad, self.quads =
    new_shaders(self, o), fx.mesh.plane(), (o.as_points and quads.points or quads.mesh)()
  self.uniforms, self.birth_uniforms = fx.uniforms(), fx.uniforms()
  self.step_uniforms, self.look =
    fx.uniforms(o.ground and ground_uniforms(o)), fx.uniforms {
      u_particles_colors = o.colors,
      u_particles_sizes = o.sizes,
      u_particles_glow = o.glow,
      u_particles_history = self.history,
      u_particles_texture = type(o.shape) ~= "string" and o.shape or nil,
    }
  self.textures = fx.uniforms {
    u_particles_place = self.place,
    u_particles_motion = self.motion,
    u_particles_traits = self.traits,
  }
  return self
end

---Spawns `count` particles at once. Call it while loading or in `update`.
---@param given fx.Emitter
function Particles:emit(given)
  local o = emitters.check("particles:emit", given)
  -- With `from`, they are strewn along the way as if in the last tick.
  emitters.run(self, o, math.floor(math.min(o.count, MOST)), o.from and 1 / 60 or 0)
end

local function set_forces(self, own)
  local where, o = "particles:update", self.settings
  local given =
    { drag = self.drag, bounce = self.bounce, friction = self.friction, ceiling = self.ceiling }
  local forces = options.check(where, given, FORCES)
  options.vector(where, self, 3, "gravity", "wind")
  if
    math.min(forces.drag, forces.bounce, forces.friction) < 0
    or #self.attractors > MOST_ATTRACTORS
  then
    error(
      where .. ": 'drag', 'bounce' and 'friction' must be 0 or more, with at most 4 attractors",
      3
    )
  end
  own.u_gravity, own.u_wind, own.u_drag = self.gravity, self.wind, forces.drag
  own.u_contact = { forces.bounce, forces.friction, o.hit == "die" and 1 or 0, forces.ceiling }
  own.u_curl = o.curl and { o.curl.speed, 1 / o.curl.size, self.state.clock * o.curl.change * 0.5 }
  own.u_attractor_count = #self.attractors
  if #self.attractors == 0 then return end
  local pulls, swirls = {}, {}
  for i, attractor in ipairs(self.attractors) do
    local a = options.check(where .. ": attractor " .. i, attractor, ATTRACTOR)
    options.vector(where .. ": attractor " .. i, a, 3, "position", "swirl")
    pulls[i] = { a.position[1], a.position[2], a.position[3], a.strength }
    swirls[i] = { a.swirl[1], a.swirl[2], a.swirl[3], math.max(a.radius, 1e-4) }
  end
  own.u_attractors, own.u_vortices = pulls, swirls
end

local function step(self, dt)
  local own, field = self.step_uniforms, self.settings.obstacles
  own.u_dt, own.u_rows = dt, { 0, ((self.state.used - 1) // self.row + 1) / self.rows }
  local sources = { own, self.textures, self.uniforms, field and field.uniforms }
  fx.pass({ target = self.next, name = "particles" }):draw(self.quad, self.shaders.step, sources)
  for i, texture in ipairs { self.place, self.motion, self.next[3] and self.traits } do
    texture:swap(self.next[i])
  end
end

local function record_trail(self)
  local state, points = self.state, self.points
  local latest = state.recorded[state.slot + 1]
  if latest and state.clock - latest < self.settings.trail / (points - 1) - 1e-9 then return end
  state.slot = (state.slot + 1) % points
  state.recorded[state.slot + 1] = state.clock
  fx.pass({ target = self.history, name = "particle trails" })
    :draw(self.quad, self.shaders.record, {
      u_particles_place = self.place,
      u_rows = { state.slot / points, (state.slot + 1) / points },
    })
end

---Moves the particles on, and runs the emitters. A system with none alive costs nothing.
---@param dt number Seconds, up to 10.
function Particles:update(dt)
  if not (type(dt) == "number" and dt >= 0 and dt <= 10) then
    error("particles:update: expected from 0 to 10 seconds", 2)
  end
  local state = self.state
  state.clock = state.clock + dt
  set_forces(self, self.step_uniforms)
  if state.busy > 0 and dt > 0 then
    step(self, dt)
    -- A hook may keep them young.
    state.busy = self.settings.on_update and state.busy or state.busy - 0.999 * dt
  end
  for i, given in ipairs(self.emitters) do
    local emitter = emitters.check("particles:update: emitter " .. i, given)
    local due = math.min((state.owed[i] or 0) + emitter.rate * dt + 1e-9, MOST)
    state.owed[i] = due % 1
    emitters.run(self, emitter, math.floor(due), dt)
  end
  if self.history and state.busy > 0 then record_trail(self) end
end

local function draw(self, pass, more)
  local state, look, o = self.state, self.look, self.settings
  if state.busy <= 0 then return end
  look.u_particles_count = state.used
  look.u_particles_times = { math.max(fx.time - fx.tick / 60, 0), o.stretch, o.trail }
  local slots = {}
  for i = 1, self.points do
    local slot = (state.slot + 1 - i) % self.points
    slots[i] = { slot * self.rows, state.clock - (state.recorded[slot + 1] or -1e9) }
  end
  look.u_particles_slots = self.history and slots
  local sources = { look, self.textures, self.uniforms, more }
  quads.draw(pass, state.used * (self.points + 1), self.quads, self.shaders.sprite, sources)
end

---Draws them, after all that is opaque. If they are `lit`, the pass needs a light's uniforms.
---@param pass fx.Pass
function Particles:draw(pass)
  draw(self, pass)
end

---Draws them so that they fade where they meet a surface, as mist and smoke must.
---@param target fx.Texture With its depth, such as `picture.hdr`.
---@param camera fx.Camera
---@param uniforms? fx.UniformSource For the pass, such as `light.uniforms`.
function Particles:draw_soft(target, camera, uniforms)
  if getmetatable(target) ~= "fx.Texture" or not target.depth then
    error("particles:draw_soft: expected a texture with a depth buffer", 2)
  end
  if self.state.busy <= 0 then return end
  local pass = fx.pass {
    target = target,
    depth = false,
    camera = camera,
    uniforms = uniforms,
    name = "sprites",
  }
  draw(self, pass, { u_particles_depth = target.depth, u_particles_soft = self.settings.soft })
end

---Reads the living particles back. It waits for the GPU, and is for tests and small systems.
---@return { position: fx.vec3, velocity: fx.vec3, age: number, life: number, size: number, data: fx.vec3 }[]
function Particles:read()
  local place, motion, traits, list = self.place:read(), self.motion:read(), self.traits:read(), {}
  for index = 0, self.state.used - 1 do
    local column, row = index % self.row, self.rows - 1 - index // self.row
    local x, y, z, age = place:pixel(column, row)
    local vx, vy, vz, life = motion:pixel(column, row)
    local size, a, b, c = traits:pixel(column, row)
    list[#list + 1] = age < life
        and {
          position = fx.vec3(x, y, z),
          velocity = fx.vec3(vx, vy, vz),
          age = age,
          life = life,
          size = size,
          data = fx.vec3(a, b, c),
        }
      or nil
  end
  return list
end

return particles
