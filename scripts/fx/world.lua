---A rainy place for your own models. It lights them, wets them, and draws their shadows and
---reflections, the rain and the post-processing, in the right order. See [The world](../world.md).
---
---```lua
---local world = require("fx.world").new { night = true, rain = 12 }
---world:ground { size = 30, surface = "cobbles" }
---world:add("van.glb", { position = { -3, 0, -3 }, size = 4 })
---world:lamp { position = { 3, 4, -1 }, lumens = 3000 }
---local camera = fx.camera { position = { 0, 1.6, 6 }, target = { 0, 1, 0 } }
---function fx.update(dt) world:update(dt) end
---function fx.draw() world:draw(camera) end
---```
local bodies = require("fx.internal.world_bodies")
local face = require("fx.internal.world_face")
local ground = require("fx.ground")
local house = require("fx.house")
local impacts = require("fx.impacts")
local lens = require("fx.lens")
local life = require("fx.internal.world_life")
local lightning = require("fx.lightning")
local options = require("fx.internal.options")
local passes = require("fx.internal.world_passes")
local scenery = require("fx.scenery")
local sky = require("fx.internal.world_sky")
local soundscape = require("fx.soundscape")
local stage = require("fx.internal.world_stage")
local things = require("fx.internal.world_things")
local track = require("fx.track")
local weather = require("fx.weather")
local world_lens = require("fx.internal.world_lens")
local world_flow = require("fx.internal.world_flow")
local world_liquids = require("fx.internal.world_liquids")
local world_particles = require("fx.internal.world_particles")
local world_sound = require("fx.internal.world_sound")
local written = require("fx.internal.written")

local thing_methods = require("fx.internal.world_thing_methods") -- public methods
local life_methods = require("fx.internal.world_life_methods") -- public methods

local world = {}

local NONE = options.NONE
local BEFORE = { "light", "shadows", "occlusion", "marks", "reflection" } -- then `pass` begins
local WITHIN = {
  "opaque",
  "ground",
  "wet",
  "contact",
  "sky",
  "blended",
  "splashes",
  "blur",
  "spray",
  "rain",
  "post",
}
local ABOVE_WATER = { splashes = true, spray = true }
local AWASH_M = 0.005 -- a camera this near above the water would see it edge on
local LENS_SHARE = 1 / 6 -- of the rain reaches the lens

---A value, an `fx.track`, or a function from seconds to the value.
---@alias fx.Changing any

---It also takes the options of `fx.lighting`, each of which may change with time.
---@class fx.WorldOptions: fx.LightingOptions
---@field night? boolean Default false.
---@field rain? number|fx.Changing In mm/h: 2 is light and 50 a downpour. Default 10.
---@field wind? fx.Vector|fx.Changing In m/s. Default (1, 0, 0.5).
---@field gusts? number|fx.Changing From 0 to 1. They sweep the rain in sheets, and move leaves, wires and awnings. Default none.
---@field wetness? number From 0 to 1, at the start. Default: what long rain leaves.
---@field water_level? number|fx.Changing The height of standing water, in metres. Default: only puddles.
---@field lens? boolean Raindrops on the camera. Default false.
---@field focus? number|fx.Vector|fx.Changing Turns on depth of field: metres along the view, or a point to keep sharp.
---@field f_stop? number|fx.Changing Default 2.8.
---@field blades? integer Of the aperture, which shape the bokeh. Default: round.
---@field motion_blur? boolean Of things, bodies and the camera. Default true, except at low quality.
---@field picture? fx.PictureOptions For post-processing.
---@field water? fx.WaterOptions For puddles and standing water, such as `silt` and `breeze`.
---@field flow? boolean|fx.WorldFlow Rain gathers and runs over the ground, and what moves leaves wakes. Default false.
---@field skyline? boolean Tower blocks in the haze, if the ground reaches the horizon and all else is within 135 m of the origin. Default true.
---@field min? fx.Vector With `max`, the box in which light is baked and rain is stopped. Default: around all that is added.
---@field max? fx.Vector
---@field quality? "low"|"medium"|"high" Of its baked light, shadows, reflections and rain. Default `fx.quality`.
---@field sound? boolean|number Whether its rain, gutters, splashes and thunder are [heard](../sound.md#the-sound-of-a-world), or their gain. Default true.
---@field keep? string The name under which it survives reloads, in `fx.state`. Default "world".

---It also takes `center`, `manning`, `sources` and `drains`, as `fx.flow` does.
---@class fx.WorldFlow
---@field size? number|fx.Vector Along x and z, in metres. Default the ground's, up to 24.
---@field cells? integer|fx.Vector Default: about 128², 256² or 448², by quality.
---@field gather? number A factor on the rain, for the roofs and land that drain here. Default 1.
---@field settle? number The seconds for which it has run as the scene opens. Default 40.
---@field soak? number What the ground takes in, in mm/h. Default 1.
---@field speed? number The fastest current, in m/s. Default 1.5.
---@field spray? boolean Whether what moves fast throws spray and mist. Default true.

---The modules that a world draws with. `light`, `picture` and `scenery` are there from the start, and
---the rest once it is prepared.
---@class fx.WorldParts
---@field light fx.Lighting
---@field picture fx.Picture
---@field scenery fx.Scenery
---@field plain_scenery fx.Scenery For reflections.
---@field ground? fx.Ground
---@field surface? fx.GroundMaterial
---@field cover fx.Cover Rain occlusion for falling drops.
---@field shelter fx.Cover Rain occlusion for wet surfaces. It is less slanted by the wind.
---@field wetness fx.Wetness
---@field probe { uniforms: fx.Uniforms }
---@field mirror fx.Mirror
---@field ripples fx.Ripples
---@field water fx.Water
---@field flood? fx.WaterMaterial
---@field flow? fx.Flow With the option `flow`, like the next three.
---@field sheet? fx.WaterMaterial
---@field flow_spray? fx.Particles
---@field flow_mist? fx.Particles
---@field reflections? fx.Reflections
---@field contact fx.Contact
---@field wet_coat? fx.WetCoat If a function has been added.
---@field rain fx.Rain
---@field gusts fx.Gusts
---@field marks? fx.Marks If there are cars or walkers, and ground.
---@field spray? fx.Spray If there are cars, walkers or streams.
---@field splash fx.Splash
---@field lightning fx.Lightning
---@field halo fx.Halo
---@field lens fx.Lens
---@field depth_of_field? fx.DepthOfField From the first frame that needs it.
---@field motion_blur? fx.MotionBlur Likewise.
---@field physics fx.Space
---@field sound? fx.Soundscape There from the start, unless `sound` is false.

---What a pass is given. Later passes see what it writes here.
---@class fx.WorldFrame
---@field camera fx.Camera
---@field time number Seconds.
---@field uniforms fx.Uniforms[] Light, shadows, wetness and the probe, for a pass of your own.
---@field pass fx.Pass Into the HDR image, from "opaque" on.
---@field level number The height of the planar reflection.
---@field [string] any Any other field is internal, and may change between releases.

---@class fx.World
---@field rain number|fx.Changing May be written, like the next six.
---@field wind fx.Vector|fx.Changing
---@field gusts? number|fx.Changing
---@field water_level? number|fx.Changing
---@field lens boolean
---@field focus? number|fx.Vector|fx.Changing
---@field f_stop number|fx.Changing
---@field night boolean Read only.
---@field state table Its `fx.state`, with `weather`, `impacts` and `bodies`.
---@field parts fx.WorldParts
---@field passes table<string, fun(world: fx.World, frame: fx.WorldFrame)|false> Replace one to take it over, or set it to false to skip it.
---@field min fx.vec3 A corner of the box in which light is baked, once it is prepared.
---@field max fx.vec3 The opposite corner.
---@field [string] any Any other field is internal, and may change between releases.
local World = {}

for _, methods in ipairs { thing_methods, life_methods } do
  for name, method in pairs(methods) do
    World[name] = method
  end
end

local NEW = {
  night = false,
  rain = NONE,
  wind = NONE,
  gusts = NONE,
  wetness = NONE,
  water_level = NONE,
  lens = false,
  focus = NONE,
  f_stop = NONE,
  blades = NONE,
  motion_blur = NONE,
  picture = NONE,
  water = NONE,
  flow = NONE,
  skyline = true,
  quality = fx.quality,
  min = NONE,
  max = NONE,
  keep = "world",
  sound = NONE,
  lamps = NONE,
}
for _, name in ipairs(sky.OPTIONS) do
  NEW[name] = NONE
end

local function weather_at(self, time)
  local now = {
    rain = track.value(self.rain, time),
    wind = track.value(self.wind, time),
    water_level = track.value(self.water_level, time) or nil,
  }
  options.check("world", now, { rain = 0, wind = NONE, water_level = 0 })
  options.vector("world", now, 3, "wind")
  if not now.rain then error("world: 'rain' must be 0 or more, got nil", 0) end
  return math.max(now.rain, 0), now.wind, now.water_level
end

---Makes an empty world.
---@param given? fx.WorldOptions
---@return fx.World
function world.new(given)
  local o = options.check("world.new", given, NEW)
  options.one_of("world.new", "quality", o.quality, { low = 1, medium = 2, high = 3 })
  options.kind("world.new", o, "wetness", "number")
  options.kind("world.new", o, "motion_blur", "boolean")
  options.kind("world.new", o, "picture", "table")
  options.kind("world.new", o, "water", "table")
  options.kind("world.new", o, "lamps", "table")
  options.vector("world.new", o, 3, "min", "max")
  local span = o.min and o.max and fx.vec3(o.max) - fx.vec3(o.min)
  if (o.min or o.max) and not (span and math.min(span:unpack()) > 0) then
    error("world.new: 'min' and 'max' go together, with max above min on every axis", 2)
  end
  if type(o.rain) == "number" and o.rain < 0 then -- a track may overshoot, and then counts as 0
    error("world.new: 'rain' must be 0 or more, got " .. o.rain, 2)
  end
  o.rain, o.wind = o.rain or 10, o.wind or { 1, 0, 0.5 }
  o.f_stop = o.f_stop or 2.8
  local self = {
    blades = o.blades,
    motion_blur = o.motion_blur or o.motion_blur == nil and o.quality ~= "low",
    night = o.night,
    flow = world_flow.options(o.flow),
    skyline = o.skyline,
    water = o.water,
    given_box = o.min and { min = fx.vec3(o.min), max = fx.vec3(o.max) },
    quality = o.quality,
    name = o.keep,
    scale = o.picture and o.picture.scale,
    sky = sky.new(o),
    maps = fx.cache("scenery maps", scenery.maps),
    outline = fx.shader { vertex = "fx/internal/ground.vert", fragment = "fx/internal/depth.frag" },
    things = {},
    roads = {},
    systems = {},
    counts = {},
    models = {},
    body_looks = {},
    strikes = {},
  }
  local rate, wind = weather_at(o, 0)
  self.state = fx.state(o.keep, {
    weather = weather.new { rate = rate, wind = wind, wetness = o.wetness },
    impacts = {},
    bodies = {},
    strikes = {},
    written = {},
    traffic = {},
    nudges = {},
    lens = lens.state(),
  })
  face.install(self, World, o)
  self.parts, self.passes = stage.first_parts(self, o.picture), face.passes(self, passes)
  self.refracted = o.quality ~= "low" and self.parts.picture.hdr or nil
  if o.sound ~= false then
    if o.sound ~= true then options.kind("world.new", o, "sound", "number") end
    self.parts.sound = soundscape.new { gain = o.sound ~= true and o.sound or 1 }
  end
  for _, lamp in ipairs(o.lamps or {}) do
    self:lamp(lamp)
  end
  self.loading = fx.after_load(function()
    self.loading, self.loaded = false, true
    self:prepare()
  end) ~= false
  return face.of(self, World)
end

---Gives the world its ground. Without one, things hang in the sky and bodies fall for ever.
---@param given? fx.GroundOptions
---@return fx.Ground
function World:ground(given)
  things.refuse_late(self, "world:ground")
  self.built, self.parts.ground = false, ground.new(given)
  if self.skyline and self.parts.ground.mesh ~= self.parts.ground.inner then
    self.skyline = false -- one will do for any later ground
    self:build(house.skyline, { position = { 0, self.parts.ground.level, 0 } })
    self.towers = self.things[#self.things]
  end
  return self.parts.ground
end

---The height of the ground at a point, or 0 if there is none.
---@param x number
---@param z number
---@return number
function World:height(x, z)
  return self.parts.ground and self.parts.ground:height(x, z) or 0
end

---Where a point of the screen lies on the ground, or nil if that is sky.
---@param camera fx.Camera
---@param point fx.Vector From 0 to 1, such as `fx.input.mouse`.
---@return fx.vec3?
function World:pick(camera, point)
  return ground.pick(camera, point, function(x, z)
    return self:height(x, z)
  end)
end

---Makes lightning strike, with a bolt, a flash, shadows and thunder. Call it while loading or in
---`update`.
---@param given? fx.StrikeOptions
function World:lightning(given)
  local strike = lightning.strike(given)
  table.insert(self.loading and self.strikes or self.state.strikes, strike)
  if self.parts.sound then self.parts.sound:thunder(strike) end
end

-- Finds what has been written to, which from then on counts as moving.
local function notice_changes(self)
  for _, thing in ipairs(self.things) do
    local moves = thing.changes or written.any(thing.values)
    self.baked, thing.moves = self.baked and moves == thing.moves, moves
  end
end

---Makes the parts and bakes the light. The world does so itself once the scene has loaded, and after
---any change that needs it. Call it to reach `parts` while loading.
function World:prepare()
  if not self.built or self.water_level and not self.parts.flood then
    for _, thing in ipairs(self.things) do
      things.advance(self, thing, 0)
    end
    stage.build(self)
    life.build(self)
    self.built, self.baked, self.watched = true, false, false
  end
  if not (self.watched or self.loading) then
    self.watched = true
    written.start(self.values)
    for _, thing in ipairs(self.things) do
      written.start(thing.values)
    end
  end
  notice_changes(self)
  if not self.baked then
    stage.bake(self)
    local rate, _, level = weather_at(self, 0)
    world_flow.bake(self, rate, level)
    world_particles.bake(self)
    world_liquids.bake(self)
    world_sound.survey(self)
  end
  self.baked = true
end

local function advance(self, time)
  for _, thing in ipairs(self.moving) do
    things.advance(self, thing, time)
  end
end

---Moves the weather, the bodies and the rest on by a tick. Call it in `update`.
---@param dt number Seconds.
---@param camera? fx.Camera One that `update` has just moved, for its motion blur.
function World:update(dt, camera)
  if camera ~= nil and getmetatable(camera) ~= "fx.Camera" then
    error("world:update: expected a camera, got " .. type(camera), 2)
  end
  if type(dt) ~= "number" then error("world:update: expected the seconds of a tick", 2) end
  self:prepare()
  local state = self.state
  written.keep(self.values)
  for _, thing in ipairs(self.moving) do
    written.keep(thing.values)
  end
  life.update(self, dt)
  world_lens.update(self, dt, camera)
  local rate, wind, level = weather_at(self, fx.time)
  weather.update(state.weather, dt, rate, wind)
  world_sound.update(self, dt, level)
  impacts.update(state.impacts, dt)
  if #state.bodies > 0 then
    local velocities = world_sound.velocities(self)
    bodies.update(self, dt, level)
    world_sound.knock(self, velocities, dt)
  end
  world_particles.update(self, dt)
  world_liquids.update(self, dt)
  if self.parts.flow then
    advance(self, fx.time)
    local afloat = {}
    bodies.list(self, afloat, {})
    world_flow.update(self, dt, rate, level, afloat)
  end
  if self.lens then self.parts.lens:update(state.lens, dt, rate * LENS_SHARE) end
  for i = #state.strikes, 1, -1 do
    if fx.time > state.strikes[i].time + lightning.SECONDS then table.remove(state.strikes, i) end
  end
end

local function run(self, names, frame)
  for _, name in ipairs(names) do
    local pass = self.passes[name]
    if pass and not (frame.submerged and ABOVE_WATER[name]) then pass(self, frame) end
  end
end

---Draws a frame to the screen. Call it in `draw`.
---@param camera fx.Camera|fx.CameraPath
function World:draw(camera)
  if
    getmetatable(camera) ~= "fx.Camera" and not (type(camera) == "table" and camera.view_after)
  then
    error("world:draw: expected a camera, got " .. type(camera), 2)
  end
  self:prepare()
  advance(self, fx.time)
  if self.towers then self.towers.shown = not fx.alpha end
  local frame = {
    time = fx.time,
    uniforms = { table.unpack(self.uniforms) },
    moving = { table.unpack(self.moving) },
    sky = self.sky.now,
    marked = {}, -- the box around what moves and shades the ground itself
  }
  world_lens.begin(self, frame, camera)
  local land, level = self.parts.ground, select(3, weather_at(self, fx.time))
  frame.submerged = level and frame.camera:view():inverse():point(0, 0, 0).y < level + AWASH_M
  if frame.submerged then level = nil end
  frame.water_level = level
  frame.level = land and math.max(land.level, level or land.level) or level or 0
  if not frame.camera.orbit then fx.sound.listen(frame.camera) end
  if self.parts.flow then
    frame.level = math.max(world_flow.mirror_level(self, frame.camera), level or -math.huge)
  end
  things.measure(self, frame)
  bodies.list(self, frame.moving, frame)
  run(self, BEFORE, frame)
  frame.pass = self.parts.picture:begin(frame.camera, frame.uniforms)
  run(self, WITHIN, frame)
end

return world
