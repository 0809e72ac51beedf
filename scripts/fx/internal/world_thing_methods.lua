--- The methods of a world that add models, lamps, text, bodies, particles and liquids.
local bodies = require("fx.internal.world_bodies")
local builder = require("fx.builder")
local looks = require("fx.internal.world_looks")
local model = require("fx.model")
local options = require("fx.internal.options")
local physics = require("fx.physics")
local soundscape = require("fx.soundscape")
local text = require("fx.text")
local things = require("fx.internal.world_things")
local world_liquids = require("fx.internal.world_liquids")
local world_particles = require("fx.internal.world_particles")

---@class fx.World
local World = {}

local NONE = options.NONE
local EMISSIVE = { day = 600, night = 80 } -- cd/m² of what a model's file marks as fully emissive

---Loads a model as the world does: once for each path, with its glow set for day or night.
---@param path string
---@return fx.LitModel
function World:load(path)
  self.models[path] = self.models[path]
    or model.load(path, { emissive = EMISSIVE[self.night and "night" or "day"] })
  return self.models[path]
end

---Where a thing is. Each of these but `path` and `moves` may change with time, and may be written
---on the object that comes back.
---@class fx.WorldPlace
---@field position? fx.Vector|fx.Changing Two numbers are an x and a z on the ground. Default the origin.
---@field rotation? number|fx.quat|fx.Changing Degrees about y, or a quaternion. Default 0.
---@field scale? number|fx.Vector|fx.Changing Default 1.
---@field visible? boolean|fx.Changing Default true.
---@field path? fx.Vector[] Points that it travels through with its +z ahead: round and round if the last is the first, else back and forth. A `position` shifts them.
---@field speed? number Along `path`, in m/s. Default 1.3, a walk.
---@field distance? number|fx.Changing Metres along `path`, in place of `speed`.
---@field moves? boolean Set it to true for a thing that you will move, to avoid baking again at the first write. Set it to false for a function that always draws the same, so that it is baked.

local PLACE, put = things.PLACE, things.put

---Something in a world. Its options are fields that may be written.
---@class fx.WorldObject: fx.WorldPlace
---@field thing any What draws it: the model, the material, the melt or the text.
---@field [string] any

---@class fx.WorldAddOptions: fx.WorldPlace
---@field size? number Scales its longest side to this, in metres, and stands it on `position`. Default: as it is.
---@field material? fx.MaterialOptions|fx.Material For a mesh.
---@field clip? string|integer A model's animation, which loops. It may be written.
---@field clip_time? number|fx.Changing Seconds into `clip`. Default the scene's time.
---@field melt? fx.WorldMelt Melts a model or a mesh, standing on `position`.
---@field sound? fx.SoundSurface What rain sounds like on it, if it stands still. Default: "metal" or "stone", by its materials.
---@field wet? boolean False keeps the rain off it. Default true.

---It also takes the options of `fx.melt`, such as `look`, or with `simulate` those of `fx.liquid_melt`.
---@class fx.WorldMelt: fx.MeltOptions
---@field simulate? boolean Melt it as a liquid, which droops and runs over what stands still. Default false.
---@field start? number Seconds. Default 0.
---@field duration? number Seconds. Default 10.
---@field progress? number|fx.Changing From 0 to 1, in place of those two. Not with `simulate`.

local ADD = looks.merge(PLACE, {
  size = NONE,
  material = NONE,
  clip = NONE,
  clip_time = NONE,
  melt = NONE,
  wet = true,
  sound = NONE,
})
local NEEDS = { material = "mesh", clip = "model", clip_time = "model" }

local function kind_of(what)
  if type(what) == "function" then return "function" end
  if getmetatable(what) == "fx.Mesh" then return "mesh" end
  if type(what) ~= "table" then return nil end
  return what.parts and what.fit and "model" or what.meshes and "scenery" or nil
end

---Adds something. It gets wet, shelters what is under it, drips, casts shadows, is reflected and
---stops bodies.
---@param what string|fx.LitModel|fx.Mesh|fx.Builder|fx.Built|fun(pass: fx.Pass) A model or its path, a mesh, a builder or what it finished, or a function that draws with your own shader.
---@param given? fx.WorldAddOptions
---@return fx.WorldObject
function World:add(what, given)
  local o = options.check("world:add", given, ADD)
  options.positive("world:add", o, "size")
  options.kind("world:add", o, "melt", "table")
  options.kind("world:add", o, "material", "table")
  options.kind("world:add", o, "path", "table")
  options.one_of("world:add", "sound", o.sound or "stone", soundscape.SURFACES)
  local source = type(what) == "string" and self:load(what) or what ---@type any
  if type(source) == "table" and source.finish then source = source:finish() end
  local kind = kind_of(source)
    or error(
      "world:add: expected a path, a model, a mesh, a builder or a function, got " .. type(what),
      2
    )
  for name, needed in pairs(NEEDS) do
    if o[name] and kind ~= needed then
      error(("world:add: option '%s' is for a %s, not a %s"):format(name, needed, kind), 2)
    end
  end
  local look
  if o.melt then
    if o.clip or kind == "function" or kind == "scenery" then
      error("world:add: only a mesh, or a model with no 'clip', can melt", 2)
    end
    options.kind("world:add: melt", o.melt, "simulate", "boolean")
    look = o.melt.simulate and world_liquids.melting(self, source, o) or looks.melting(source, o)
    o.size = nil
  elseif kind == "scenery" then
    look = looks.built(source, self.parts, self.night)
  else
    look = looks[kind == "function" and "custom" or kind](source, o, self.refracted)
  end
  look.sound = o.sound
  self.glossy = self.glossy or kind ~= "scenery"
  if kind ~= "model" then return put(self, "world:add", kind, look, o) end
  return put(self, "world:add", source.path:match("[^/]*$"), look, o, "clip", "clip_time")
end

local function run_builder(build, coarse)
  local b = builder.new { coarse = coarse }
  build(b)
  return b:finish()
end

---Adds what a function puts in a builder, with `fx.house`, `fx.furniture`, `fx.tree` and
---the like. It is built again only when the function, or what it reads, changes.
---@param build fun(b: fx.Builder)
---@param given? fx.WorldAddOptions
---@return fx.WorldObject
function World:build(build, given)
  if type(build) ~= "function" then error("world:build: expected a function of a builder", 2) end
  local object = self:add(fx.cache("world:build", run_builder, build, self.quality == "low"), given)
  return object
end

---It also takes the rest of `fx.Lamp`. Its `lumens`, `color` and `direction` may change with time, and
---may be written.
---@class fx.WorldLampOptions: fx.WorldPlace, fx.Lamp
---@field bulb? boolean Whether the lamp itself shows. Default true.

local LAMP = looks.merge(PLACE, {
  lumens = NONE,
  color = { 1, 0.8, 0.55 },
  direction = { 0, -1, 0 },
  hooded = true,
  radius = 0.126,
  shadows = true,
  range = NONE,
  bulb = true,
})

---Adds a lamp.
---@param given fx.WorldLampOptions
---@return fx.WorldObject
function World:lamp(given)
  local o = options.check("world:lamp", given, LAMP)
  if not (given and (given.position or given.path)) then
    error("world:lamp: option 'position' is required", 2)
  end
  options.positive("world:lamp", o, "radius", "range")
  o.lumens = o.lumens or 5000
  o.fixed = { hooded = o.hooded, radius = o.radius, shadows = o.shadows, range = o.range }
  return put(self, "world:lamp", "lamp", looks.lamp(o), o, "lumens", "color", "direction")
end

---It also takes the options of `text.new`, or with `neon` those of `text.neon`.
---@class fx.WorldTextOptions: fx.WorldPlace, fx.TextSetting
---@field neon? boolean Glowing tubes that light the scene, in place of paint. Default false.
---@field color? fx.Vector

---Adds text, which faces +z.
---@param words string UTF-8.
---@param given? fx.WorldTextOptions
---@return fx.WorldObject
function World:text(words, given)
  options.kind("world:text", { options = given }, "options", "table")
  local own, rest = {}, {}
  for key, value in pairs(given or {}) do
    local into = (PLACE[key] ~= nil or key == "neon") and own or rest
    into[key] = value
  end
  local o = options.check("world:text", own, looks.merge(PLACE, { neon = false }))
  local made = (o.neon and text.neon or text.new)(words, rest)
  return put(self, "world:text", "text", looks.text(made, o.neon, self.night), o)
end

---Drops a body, which bounces, rolls and floats. Call it in `update`. A ball that is exactly over
---another starts 2% of its radius aside, so that it rolls off as a real one would.
---@param what "ball"|"box"|string|fx.LitModel Or a model, or its path, which falls as its convex hull.
---@param given fx.BodyOptions
---@return fx.Body body Plain data, in `state.bodies`.
function World:drop(what, given)
  local loaded = kind_of(what) == "model" and what or nil ---@type any
  local name = loaded and loaded.path or what ---@type any
  local shape = name == "ball" or name == "box"
  if not (shape or type(name) == "string" and name:find(".", 1, true)) then
    error(("world:drop: unknown body '%s' (known: ball, box, a model or its path)"):format(what), 2)
  end
  local look = bodies.look(self, name, loaded)
  local body = physics.drop(self.state, shape and name or look.thing, given) ---@type table
  bodies.unbalance(self.state.bodies)
  body.look = not shape and look.thing.path or nil
  self.body_looks[body.look or name] = look
  return body
end

---A function from seconds to where an object is, for a camera's `look_at` or for `focus`.
---@param object fx.WorldObject
---@param offset? fx.Vector In metres, along the world's axes. Default none.
---@return fun(seconds: number): fx.vec3
function World:follow(object, offset)
  options.vector("world:follow", { offset = offset }, 3, "offset")
  for _, thing in ipairs(self.things) do
    if thing.object == object then
      return function(seconds)
        local matrix = things.matrix_at(self, thing, seconds)
        if thing.fit then matrix = matrix * thing.fit:inverse() end
        return matrix:point(0, 0, 0) + fx.vec3(offset or 0)
      end
    end
  end
  error("world:follow: expected an object of this world, as world:add returns", 2)
end

---@class fx.WorldParticleOptions: fx.ParticleOptions
---@field collide? boolean|{ min: fx.Vector, max: fx.Vector } Whether they hit what stands still. Within a small box, they do so more exactly. Default false.

---Adds particles, which the world moves and draws. Unless the options say otherwise they are lit,
---blown by its wind, stopped by its ground and kept. Call it while loading, after `ground`.
---@param given? fx.WorldParticleOptions
---@return fx.Particles
function World:particles(given)
  things.refuse_late(self, "world:particles")
  local system = world_particles.add(self, given)
  return system
end

---Adds an empty liquid, which the world moves and draws. It runs over the ground and around all that
---stands still. Call it while loading, and then its `pour` or `fill`.
---@param given fx.LiquidOptions
---@return fx.Liquid
function World:liquid(given)
  options.kind("world:liquid", { options = given }, "options", "table")
  local look = world_liquids.poured(self, given)
  put(self, "world:liquid", "liquid", look, options.check("world:liquid", nil, PLACE))
  return look.thing
end

return World
