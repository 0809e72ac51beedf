-- Works out, once, all that depends on the town and the light but not on time: light on every
-- surface, the reflection probe, where the rain cannot reach, and the ground's maps.
local bake = require("fx.bake")
local cover = require("fx.cover")
local lighting = require("fx.lighting")
local prelit = require("parts.prelit")
local probe = require("fx.probe")
local scenery = require("fx.scenery")
local surfaces = require("fx.surfaces")

local baking = {}

local MIN, MAX = { -9, -0.1, -90 }, { 9, 18, 12 }
local STANDING =
  { "plain", "brick", "stone", "plaster", "tile", "timber", "gable", "cloth", "glass", "cars" }
local QUALITY = {
  low = { directions = 10, size = 320, volume = 0.8, floor = 0.2, probe = 128, map = { 512, 512 } },
  medium = {
    directions = 20,
    size = 512,
    volume = 0.5,
    floor = 0.1,
    probe = 256,
    map = { 1024, 1024 },
  },
  high = {
    directions = 32,
    size = 768,
    volume = 0.35,
    floor = 0.07,
    probe = 512,
    map = { 2048, 2048 },
  },
}

---The street's light, before any baking.
---@param town table
---@param sky fx.LightingOptions
---@return fx.Lighting
function baking.light(town, sky)
  local light = lighting.new(sky)
  light:set_lamps(sky.night and town.lamps or {})
  return light
end

local function casters(town, maps)
  local dressed = scenery.new({ maps = maps }):dress(town.meshes)
  return function(pass)
    dressed:draw_depth(pass)
  end
end

local function values(uniforms, names)
  local copy = {}
  for name in names:gmatch("%S+") do
    copy[name] = uniforms[name]
  end
  return copy
end

local function footprint(town, side)
  local area = { -8, -56, 1 / 16, 1 / 64 }
  local map = fx.texture.new { size = { side // 2, 2 * side }, format = "r8", mipmaps = true }
  local shader = fx.shader {
    vertex = "../shaders/footprint.vert",
    fragment = "../shaders/footprint.frag",
    blend = "max",
    depth = false,
  }
  local pass = fx.pass { target = map, uniforms = { u_footprint_area = area } }
  for _, name in ipairs(STANDING) do
    if town.meshes[name] then pass:draw(town.meshes[name], shader) end
  end
  return fx.uniforms {
    u_footprint = map,
    u_footprint_area = area,
    u_footprint_level = math.log(0.1 * side / 32, 2),
  }
end

---@param town table
---@param maps fx.SceneryMaps
---@param wind number[]
---@return table cover The uniforms of `fx/cover.glsl`.
---@return table ground Those of shaders/ground.frag, but for its light.
function baking.ground(town, maps, wind)
  local shelter =
    cover.new { min = { -9, -0.1, -60 }, max = { 9, 20, 12 }, wind = wind, softness = 0.4 }
  local function survey(blowing)
    local pass = shelter:begin(blowing)
    casters(town, maps)(pass)
    pass:draw(town.ground, fx.shader { fragment = "void main() {}" })
    shelter:finish()
  end
  -- Gusts and splashes wet the lee of a wall, so only what has a roof over it stays dry.
  survey(fx.vec3(wind) * 0.05)

  local size = QUALITY[fx.quality].map
  local map = { size = size, mipmaps = fx.quality ~= "low" }
  local color, finish = fx.texture.new(map), fx.texture.new(map)
  local noise = fx.uniforms { u_grime = maps.grime }
  local inputs = { shelter.uniforms, footprint(town, size[1]), noise }
  fx.pass({ target = { color, finish } })
    :fill(fx.shader { fragment = "../shaders/ground_map.frag" }, inputs)
  survey(wind)
  return values(
    shelter.uniforms,
    "u_cover_depth u_cover_soft u_cover_min u_cover_max u_cover_slant"
  ),
    {
      u_ground_color = color,
      u_ground_finish = finish,
      u_asphalt = fx.quality ~= "low" and surfaces.pattern("asphalt").u_pattern or nil,
    }
end

---The ground's one map for low quality.
---@param paving table From `baking.ground`.
---@param floor table From `baking.run`.
---@param zenith fx.vec3
---@return table uniforms
function baking.lit_ground(paving, floor, zenith)
  local map = fx.texture.new { size = QUALITY.low.map }
  local inputs = values(paving, "u_ground_color u_ground_finish")
  inputs.u_sky_zenith = zenith
  fx.pass({ target = map, uniforms = floor })
    :fill(fx.shader { fragment = "../shaders/ground_lit.frag" }, inputs)
  return { u_ground_lit = map }
end

local function capture_probe(ground, look, light, floor)
  local road = fx.shader { fragment = "../shaders/ground_plain.frag" }
  local room = probe.new {
    position = { 1.2, 0.8, -7 }, -- low and near the cameras, so that the classic water shows the poles
    size = QUALITY[fx.quality].probe,
    min = { -6.7, 0, -87 },
    max = { 6.7, 30, 12 },
  }
  room:capture(function(pass)
    prelit.draw(pass, look.prelit)
    look.dressed:draw(pass)
    look.dressed:draw_bulbs(pass)
    pass:draw(ground, road, floor)
    light:draw_sky(pass, 0)
    look.dressed:draw_blended(pass)
  end, light.uniforms)
  return values(room.uniforms, "u_probe u_probe_center u_probe_min u_probe_max u_probe_levels")
end

---@param town table
---@param rough table The same town, built coarsely.
---@param maps fx.SceneryMaps
---@param sky fx.LightingOptions
---@return table baked Two prelit meshes, and the values of uniforms: `volume`, `floor` and `probe`.
function baking.run(town, rough, maps, sky)
  local quality = QUALITY[fx.quality]
  local light = baking.light(town, sky)
  if sky.night then light:cast_shadows(casters(town, maps), { radius = 0, size = quality.size }) end
  local oven = bake.new(light, casters(rough, maps), {
    min = MIN,
    max = MAX,
    directions = quality.directions,
    size = quality.size,
    glows = scenery.glows(town, sky.night),
  })
  local baked = { volume = oven:volume(quality.volume) }
  baked.floor = {
    u_ground_light = oven:floor(town.plan, quality.floor),
    u_ground_area = { MIN[1], MIN[3], 1 / (MAX[1] - MIN[1]), 1 / (MAX[3] - MIN[3]) },
  }
  light:use(baked.volume)
  local look = scenery.new { night = sky.night, baked = true, plain = true, maps = maps }
  baked.prelit, baked.prelit_far = prelit.build(rough.meshes, look.uniforms, light)

  -- Cars stand too far from the probe's walls to be painted on them.
  local meshes = values(rough.meshes, "leaves glass towers bulbs letters wires")
  look.bulbs.u_glow_gain = 0.1 * look.bulbs.u_glow_gain
  local seen = { prelit = prelit.drawable(baked.prelit_far), dressed = look:dress(meshes) }
  baked.probe = capture_probe(rough.ground, seen, light, baked.floor)
  return baked
end

return baking
