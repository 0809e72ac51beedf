---Draws what `fx.house`, `fx.facade`, `fx.shop`, `fx.furniture`, `fx.tree` and `fx.paints`
---build: weathered walls, windows with lit rooms behind them, neon and leaves. It is lit by
---`fx.lighting`, and looks best with `fx.bake`. A world does all this for you.
---
---```lua
---local built = b:finish()
---local town = require("fx.scenery").new({ night = true }):model(built.meshes)
---light:set_lamps(built.lamps)
---function fx.draw()
---  local pass = picture:begin(camera, light.uniforms)
---  town:draw(pass)
---  town:draw_bulbs(pass)
---  light:draw_sky(pass)
---  town:draw_blended(pass)
---  picture:finish()
---end
---```
local lettering = require("fx.lettering")
local options = require("fx.internal.options")
local surfaces = require("fx.surfaces")
local tree = require("fx.tree")
local vertex_lit = require("fx.internal.vertex_lit")
local wires = require("fx.wires")

local scenery = {}

-- Shops and signs are turned up by day, or they would not show; the light they shed, less so.
local DAY_GLOW, DAY_SPILL = 7, 3
local DAY_BULBS = 0.042 -- unlit glass, as a gain on a bulb's glow
local SWAY_M, SWAY_PERIOD_S = 0.025, 12

-- What hides most comes first, so that less is shaded twice.
local GROUPS = {
  { "leaves" },
  { "cloth", fragment = "surface" },
  { "plain", fragment = "surface" },
  { "main", fragment = "surface" },
  { "timber", fragment = "surface", pattern = "timber" },
  { "indoors", fragment = "glowing", casts = false },
  { "plaster", fragment = "surface", pattern = "plaster" },
  { "brick", fragment = "surface", pattern = "brick" },
  { "stone", fragment = "surface", pattern = "stone" },
  { "tile", fragment = "surface", pattern = "tile" },
  { "asphalt", fragment = "surface", pattern = "asphalt", floor = true },
  { "cobbles", fragment = "surface", pattern = "cobbles", floor = true },
  { "paving", fragment = "surface", pattern = "paving", floor = true },
  { "gable", fragment = "surface", pattern = "brick" },
  { "glass", fragment = "window", ambient = true },
  { "towers", fragment = "towers", casts = false },
  { "bulbs", fragment = "glowing", layer = "bulbs" },
  { "display", fragment = "display", layer = "blended" },
  { "letters", fragment = "letters", layer = "blended", ambient = true },
  { "wires", layer = "blended" },
}
local FAINT = { plaster = true, timber = true } -- patterns that matt scenery does without
-- Factors on `smallest`. Rooms are mostly hidden, and seen askew.
local COARSENESS = { surface = 1, towers = 1, glowing = 1.7 }
local SWING_M = 0.6 -- the farthest that a gust moves a bough, an awning or a cable
local KNOWN = {}
for _, group in ipairs(GROUPS) do
  KNOWN[group[1]] = true
end

---@class fx.SceneryMaps
---@field grime fx.Texture
---@field leaves fx.Texture
---@field letters fx.Texture

---Draws the textures that all scenery shares. `fx.cache` can keep them.
---@return fx.SceneryMaps
function scenery.maps()
  return { grime = surfaces.grime(), leaves = tree.leaf_map(), letters = lettering.atlas() }
end

---The light that signs and windows shed, as the `glows` of `fx.bake`.
---@param built fx.Built
---@param night? boolean By day they are three times as bright, so that they show.
---@return fx.Lamp[]
function scenery.glows(built, night)
  local glows = {}
  for i, glow in ipairs(built.glows) do
    glows[i] = {}
    for key, value in pairs(glow) do
      glows[i][key] = key == "lumens" and not night and value * DAY_SPILL or value
    end
  end
  return glows
end

---@class fx.SceneryOptions
---@field night? boolean By day bulbs are off, and shops and signs seven times as bright. Default false.
---@field baked? boolean Set it if all light is from `fx.bake` and there is no sun; it is quicker. Default false.
---@field probe? boolean Set it if the pass has an `fx.probe`'s uniforms, for glass to reflect. Default false.
---@field cover? boolean Set it if the pass has an `fx.cover`'s uniforms, to keep what is sheltered dry. Default false.
---@field matt? boolean Lit at its vertices, with patterns but no gloss, which is several times quicker. Default false.
---@field plain? boolean Lit at its vertices, with no patterns, wires or shop glass, for reflections. Default false.
---@field smallest? number With `matt` or `plain`: leaves out triangles that are fewer pixels across than this, and splits long ones so that light varies across them. Default 0, which does neither.
---@field maps? fx.SceneryMaps Default a new `scenery.maps()`.

---@class fx.Scenery
---@field uniforms fx.Uniforms `u_glow_gain` scales windows, shops and signs.
---@field bulbs fx.Uniforms Here it scales the bulbs of lamps.
---@field package settings table
---@field package foliage fx.Foliage
---@field package made table
---@field package sway fx.vec2
local Scenery = {}
Scenery.__index = Scenery

---Makes the look of a scene's scenery.
---@param given? fx.SceneryOptions
---@return fx.Scenery
function scenery.new(given)
  local o = options.check("scenery.new", given, {
    night = false,
    baked = false,
    probe = false,
    cover = false,
    matt = false,
    plain = false,
    smallest = 0,
    maps = options.NONE,
  })
  local maps = o.maps or fx.cache("scenery maps", scenery.maps)
  local foliage = tree.foliage { map = maps.leaves, baked = o.baked }
  foliage.uniforms.u_leaf_specks = true
  return setmetatable({
    settings = o,
    uniforms = fx.uniforms {
      u_glow_gain = o.night and 1 or DAY_GLOW,
      u_grime = maps.grime,
      u_letters = maps.letters,
      u_scenery_wetness = 0,
    },
    bulbs = fx.uniforms { u_glow_gain = o.night and 1 or DAY_BULBS },
    foliage = foliage,
    made = {},
    sway = fx.vec2(SWAY_M, 0),
  }, Scenery)
end

---Wets the scenery and sways its leaves. Call it in each frame.
---@param wetness number From 0 to 1, such as the weather's.
---@param time? number Seconds. Default `fx.time`.
function Scenery:set(wetness, time)
  self.sway.y = (time or fx.time) / SWAY_PERIOD_S % 1 * 2 * math.pi
  self.foliage.uniforms.u_sway = self.sway
  self.uniforms.u_scenery_wetness = wetness
end

-- What `make` returns, made once for each key.
local function once(look, key, make, ...)
  look.made[key] = look.made[key] or make(...)
  return look.made[key]
end

local function quick_shader(look, group)
  local o, wall, cloth = look.settings, group.pattern ~= nil, group[1] == "cloth"
  local plain = o.plain
  local pattern = wall and not plain and not FAINT[group.pattern]
  return once(look, ("quick %s %s %s"):format(pattern, plain, cloth), fx.shader, {
    vertex = "fx/internal/scenery_quick.vert",
    fragment = "fx/internal/scenery_quick.frag",
    defines = {
      BAKED = o.baked,
      PLAIN = plain,
      PATTERN = pattern,
      CLOTH = cloth,
    },
    cull = cloth and "none" or "back",
  })
end

local function shader_for(look, group)
  local name, o = group[1], look.settings
  if name == "leaves" then return look.foliage.shader end
  if name == "wires" then return once(look, name, wires.shader) end
  if (o.plain or o.matt) and group.fragment == "surface" then return quick_shader(look, group) end
  local key = ("%s %s %s %s"):format(
    group.fragment,
    not group.pattern,
    name == "cloth",
    group.floor
  )
  return once(look, key, fx.shader, {
    vertex = "fx/internal/scenery" .. (group.fragment == "glowing" and "_glowing" or "") .. ".vert",
    fragment = "fx/internal/scenery_" .. group.fragment .. ".frag",
    defines = {
      NIGHT = o.night,
      BAKED = o.baked,
      PROBE = o.probe,
      COVER = o.cover,
      PLAIN = o.plain,
      MATT = o.matt,
      AMBIENT = group.ambient or false,
      OUTDOORS = group.fragment ~= "window",
      PATTERN = group.pattern ~= nil,
      FLOOR = group.floor or false,
      CLOTH = name == "cloth",
    },
    blend = group.layer == "blended" and "premultiplied" or nil,
    cull = name == "cloth" and "none" or "back",
  })
end

-- A wall glows only at night, and only with the lamplight from a window.
local function pattern_uniforms(name, o)
  local unseen = o.plain or o.matt and FAINT[name]
  local uniforms = fx.uniforms(not unseen and surfaces.pattern(name) or nil)
  uniforms.u_glow_loss = (o.plain or o.matt) and (o.night and { 0.25, 0.62, 0.87 } or { 1, 1, 1 })
    or nil
  return uniforms
end

local function uniforms_for(look, group)
  if group[1] == "leaves" then return look.foliage.uniforms end
  if group[1] == "bulbs" then return look.bulbs end
  if not group.pattern then return look.uniforms end
  local pattern = once(look, group.pattern, pattern_uniforms, group.pattern, look.settings)
  return { look.uniforms, pattern }
end

local function depth_draw(look, name, mesh)
  if name ~= "leaves" then
    return { mesh, once(look, "depth", fx.shader, { fragment = "void main() {}" }) }
  end
  local cut_out = once(look, "cut out", fx.shader, { fragment = "fx/internal/leaves_depth.frag" })
  return { mesh, cut_out, fx.uniforms { u_leaf_map = look.foliage.uniforms.u_leaf_map } }
end

local function culled(mesh, smallest)
  if smallest == 0 then return mesh:culled { margin = SWING_M } end
  local split, weights = fx.cache("scenery split", vertex_lit.build, mesh)
  return split:culled { margin = SWING_M, smallest = smallest, weights = weights }
end

---Meshes, each paired with its shader. Every method takes an optional transform.
---@class fx.SceneryModel
---@field package layers table<string, table[]>
local Model = {}
Model.__index = Model

---Pairs a builder's meshes with their shaders. A group that it does not know is an error.
---@param meshes table<string, fx.Mesh> By group.
---@return fx.SceneryModel
function Scenery:model(meshes)
  for name in pairs(meshes) do
    options.one_of("scenery", "group", name, KNOWN)
  end
  local layers = { solid = {}, bulbs = {}, blended = {}, depth = {} }
  for _, group in ipairs(GROUPS) do
    local name, mesh = group[1], meshes[group[1]]
    local left_out = self.settings.plain and (name == "display" or name == "wires")
    if mesh and not left_out then
      local draw = { mesh, shader_for(self, group), uniforms_for(self, group) }
      if not group.layer and select(2, mesh:counts()) > 0 then
        local smallest = self.settings.smallest * (COARSENESS[group.fragment] or 0)
        draw[1] = fx.cache("scenery culled", culled, mesh, smallest)
      end
      table.insert(layers[group.layer or "solid"], draw)
      if not group.layer and group.casts ~= false then
        table.insert(layers.depth, depth_draw(self, name, mesh))
      end
    end
  end
  return setmetatable({ layers = layers }, Model)
end

local function draw_all(pass, draws, transform)
  for i = 1, #draws do
    local draw = draws[i]
    pass:draw(draw[1], draw[2], draw[3], transform)
  end
end

---Draws what is solid, into a pass that has a light's uniforms.
---@param pass fx.Pass
---@param transform? fx.mat4
function Model:draw(pass, transform)
  draw_all(pass, self.layers.solid, transform)
end

---Draws the bulbs of lamps. Leave them out of a planar reflection, where their highlights show them.
---@param pass fx.Pass
---@param transform? fx.mat4
function Model:draw_bulbs(pass, transform)
  draw_all(pass, self.layers.bulbs, transform)
end

---Draws shop glass, lettering and wires. Call it after the sky.
---@param pass fx.Pass
---@param transform? fx.mat4
function Model:draw_blended(pass, transform)
  draw_all(pass, self.layers.blended, transform)
end

---Draws only depth, for shadows, baking and rain occlusion.
---@param pass fx.Pass
---@param transform? fx.mat4
function Model:draw_depth(pass, transform)
  draw_all(pass, self.layers.depth, transform)
end

return scenery
