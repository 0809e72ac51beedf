-- Works out, once, all that depends on the town and the light but not on time: light on every
-- surface, the reflection probe, and where the rain cannot reach.
local bake = require "fx.bake"
local cover = require "fx.cover"
local lighting = require "fx.lighting"
local looks = require "parts.looks"
local probe = require "fx.probe"
local tree = require "fx.tree"

local baking = {}

local MIN, MAX = { -9, -0.1, -90 }, { 9, 18, 12 }
local CASTERS = { "plain", "brick", "stone", "plaster", "tile", "timber", "cloth", "glass", "cars" }
local QUALITY = {
  low = { directions = 12, size = 384, volume = 0.7, floor = 0.12 },
  medium = { directions = 20, size = 640, volume = 0.45, floor = 0.08 },
  high = { directions = 32, size = 768, volume = 0.33, floor = 0.07 },
}
local DAY_GLOW = 7 -- shops and signs are turned up by day, or they would not show

---The street's light, before any baking.
---@param town table
---@param sky fx.LightingOptions
---@return fx.Lighting light
---@return fx.Uniforms shared What all the street's shaders need besides.
---@return number bulb_gain
function baking.light(town, sky)
  local light = lighting.new(sky)
  light:set_lamps(sky.night and town.lamps or {})
  local gain = light.exposure * (sky.night and 1 or DAY_GLOW)
  return light, fx.uniforms { u_glow_gain = gain }, sky.night and gain or 0
end

local function casters(town, maps)
  local solid = fx.shader { fragment = "void main() {}" }
  local cut_out = fx.shader { fragment = "../shaders/leaf_shadow.frag" }
  local leaves = tree.foliage { map = maps.leaves }.uniforms
  return function(pass)
    for _, name in ipairs(CASTERS) do
      if town.meshes[name] then pass:draw(town.meshes[name], solid) end
    end
    pass:draw(town.meshes.leaves, cut_out, leaves)
  end
end

local function values(uniforms, ...)
  local copy = {}
  for _, name in ipairs { ... } do
    copy[name] = uniforms[name]
  end
  return copy
end

---@param town table
---@param maps table<string, fx.Texture>
---@param wind number[]
---@return table uniforms For `fx/cover.glsl`.
function baking.cover(town, maps, wind)
  local shelter =
    cover.new { min = { -9, -0.1, -60 }, max = { 9, 20, 12 }, wind = wind, softness = 0.4 }
  local pass = cover.pass(shelter)
  casters(town, maps)(pass)
  pass:draw(town.meshes.ground, fx.shader { fragment = "void main() {}" })
  cover.finish(shelter)
  return values(
    shelter.uniforms,
    "u_cover_depth",
    "u_cover_soft",
    "u_cover_low",
    "u_cover_high",
    "u_cover_slant"
  )
end

---@param town table
---@param rough table The same town, built coarsely.
---@param maps table<string, fx.Texture>
---@param sky fx.LightingOptions
---@return table baked The values of uniforms: `shadows`, `volume`, `ground` and `probe`.
function baking.run(town, rough, maps, sky)
  local quality = QUALITY[fx.quality]
  local light, shared, bulb_gain = baking.light(town, sky)
  local baked = { shadows = light:cast_shadows(casters(town, maps), { radius = 0 }) }
  local glows = {}
  for i, glow in ipairs(town.glows) do
    glows[i] = {}
    for key, value in pairs(glow) do
      glows[i][key] = key == "lumens" and not sky.night and value * DAY_GLOW or value
    end
  end
  local oven = bake.new(
    light,
    casters(rough, maps),
    { min = MIN, max = MAX, directions = quality.directions, size = quality.size, glows = glows }
  )
  baked.volume = oven:volume(quality.volume)
  baked.ground = {
    u_ground_light = oven:floor(town.meshes.plan, quality.floor),
    u_ground_area = { MIN[1], MIN[3], 1 / (MAX[1] - MIN[1]), 1 / (MAX[3] - MIN[3]) },
  }
  light:use(baked.volume)

  local look = looks.new(rough.meshes, maps, true, 0.1 * bulb_gain)
  local road = fx.shader { fragment = "../shaders/ground_plain.frag" }
  local room =
    probe.new { position = { 0.5, 1.6, -15 }, min = { -6.7, 0, -87 }, max = { 6.7, 30, 12 } }
  probe.capture(room, function(pass)
    looks.draw(pass, look.solid)
    looks.draw(pass, look.bulbs)
    pass:draw(rough.meshes.ground, road, baked.ground)
    light:draw_sky(pass, 0)
    looks.draw(pass, look.blended)
  end, { uniforms = { shared, light.uniforms } })
  baked.probe = values(
    room.uniforms,
    "u_probe",
    "u_probe_centre",
    "u_probe_low",
    "u_probe_high",
    "u_probe_levels"
  )
  return baked
end

return baking
