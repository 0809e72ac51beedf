--- Rain occlusion: a depth map of the scene, seen along the fall of the drops. It keeps
--- streaks out from under roofs and trees, places splashes and drips, and leaves the ground dry.
---
---     local cover = require("fx.cover")
---     local shelter = cover.new{ min = { -10, 0, -10 }, max = { 10, 8, 10 } }
---     local pass = shelter:begin()
---     pass:draw(awning, fx.shader())
---     shelter:finish()
---
--- Give it to `rain.new` and `water.new`, or use `shelter.uniforms` with `fx/cover.glsl`.
local options = require("fx.internal.options")
local weather = require("fx.weather")

local cover = {}

local SIZES = { low = 512, medium = 1024, high = 2048 }
local TYPICAL_DROP_MM = 1.5

---@class fx.CoverOptions
---@field min fx.Vector The least corner of what it maps. Rain that meets nothing lands at its y.
---@field max fx.Vector The opposite corner, above the highest roof.
---@field wind? fx.Vector Metres a second. Default none.
---@field size? integer Pixels along the longer side. Default 512, 1024 or 2048, by quality.
---@field softness? number Metres over which dry ground fades into wet. Default 0.5.
---@field headroom? number Surfaces less than this far above `min` give no shelter, so that kerbs and slopes stay wet. Default 0.6 m.

---@class fx.Cover
---@field uniforms fx.Uniforms For `fx/cover.glsl`.
---@field package low fx.vec3
---@field package high fx.vec3
---@field package wind fx.Vector
---@field package depth fx.Texture
---@field package soft fx.Texture
---@field package soften fx.Shader
---@field package soften_uniforms fx.Uniforms
local Cover = {}
Cover.__index = Cover

---Makes an empty rain occlusion map.
---@param given fx.CoverOptions
---@return fx.Cover
function cover.new(given)
  local o = options.check("cover.new", given, {
    min = options.REQUIRED,
    max = options.REQUIRED,
    wind = { 0, 0, 0 },
    size = SIZES[fx.quality],
    softness = 0.5,
    headroom = 0.6,
  })
  options.vector("cover.new", o, 3, "min", "max", "wind")
  options.positive("cover.new", o, "size", "softness")
  local low, high = fx.vec3(o.min), fx.vec3(o.max)
  local extent = high - low
  if math.min(extent:unpack()) <= 0 then error("cover.new: 'max' must be above 'min'", 2) end

  local function size(texel_m)
    return { math.ceil(extent.x / texel_m), math.ceil(extent.z / texel_m) }
  end
  local texel_m = math.max(extent.x, extent.z) / o.size
  local depth = fx.texture.new { size = size(texel_m), format = "depth", filter = "nearest" }
  local soft = fx.texture.new { size = size(math.max(texel_m, o.softness / 4)) }
  fx.pass { target = depth, clear = { 0, 0, 0 } }
  return setmetatable({
    low = low,
    high = high,
    wind = o.wind,
    depth = depth,
    soft = soft,
    soften = fx.shader { fragment = "fx/internal/cover_soften.frag" },
    soften_uniforms = fx.uniforms {
      u_depth = depth,
      u_radius = { o.softness / extent.x, o.softness / extent.z },
      u_headroom = o.headroom / extent.y,
    },
    uniforms = fx.uniforms {
      u_cover_depth = depth,
      u_cover_soft = soft,
      u_cover_min = low,
      u_cover_max = high,
    },
  }, Cover)
end

---Clears the map and returns a pass. Draw whatever gives shelter, and any ground that splashes
---should follow, with any shader; then call `finish`. Do so once, and again if the wind or the
---scene changes.
---@param wind? fx.Vector A new wind, in m/s.
---@param uniforms? fx.UniformSource For every draw of the pass.
---@return fx.Pass
function Cover:begin(wind, uniforms)
  self.wind = wind or self.wind
  local low, high = self.low, self.high
  local speed = weather.drop_speed(TYPICAL_DROP_MM)
  local slant_x, slant_z = self.wind[1] / speed, self.wind[3] / speed
  self.uniforms.u_cover_slant = { slant_x, slant_z }

  -- Straight down, but sheared so that each point lies over where its drop would have landed.
  local shear = fx.mat4()
  shear[5], shear[7] = slant_x, slant_z
  local down = fx.mat4.look_at({ 0, high.y - low.y, 0 }, { 0, 0, 0 }, { 0, 0, -1 })
  local camera = fx.camera {
    view = down * shear * fx.mat4.translation(0, -low.y, 0),
    projection = fx.mat4.ortho(low.x, high.x, -high.z, -low.z, 0, high.y - low.y),
    orbit = false,
  }
  return fx.pass {
    target = self.depth,
    camera = camera,
    clear = { 0, 0, 0 },
    uniforms = uniforms,
    name = "cover",
  }
end

---Computes the dry patches from what was drawn.
function Cover:finish()
  fx.pass { target = self.soft, name = "cover" }:fill(self.soften, self.soften_uniforms)
end

return cover
