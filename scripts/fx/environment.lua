--- Image-based lighting: the light of a whole place, from an HDR panorama or a built-in one,
--- prefiltered so that a rough surface reads it as cheaply as a mirror does.
---
---     local studio = require("fx.environment").new{ source = "studio" }
---     local light = studio:lighting()
---     local gold = require("fx.material").new{ metallic = 1, environment = studio }
---     function fx.draw()
---       local pass = picture:begin(camera, light.uniforms)
---       gold:draw(pass, mesh)
---       studio:draw_sky(pass)
---       picture:finish()
---     end
local filter = require("fx.internal.environment_filter")
local lighting = require("fx.lighting")
local options = require("fx.internal.options")

local environment = {}

---The names of the built-in environments.
environment.NAMES = { "studio", "overcast", "day", "sunset", "night" }

local SIZES = { low = 64, medium = 128, high = 256 }
local LEAST_SIZE, MOST_SIZE = 16, 1024
local DEFAULT_LUX = 2000

-- A sun is no part of the map: it is the lighting's, so that it casts shadows. `sun` is a multiple
-- of `lux`, and `darker` is in stops.
local BUILT_IN = {
  studio = {},
  overcast = {},
  day = { sun = 5, sun_direction = { -0.5, 0.62, 0.6 }, sun_color = { 1, 0.94, 0.84 } },
  sunset = {
    lux = 600,
    sun = 5,
    sun_direction = { -0.86, 0.16, 0.2 },
    sun_color = { 1, 0.5, 0.2 },
  },
  night = { lux = 20, darker = 0.7 },
}

---@class fx.EnvironmentOptions
---@field source? string|string[]|fx.Texture One of `environment.NAMES`; the path of an equirectangular image, such as a Radiance .hdr, or of six faces; or a cube map. Default "studio".
---@field lux? number Scales it to this illuminance, averaged over all directions. Default 2000; less for "sunset" and "night".
---@field rotation? number About y, in degrees. Default 0.
---@field size? integer Pixels along a face of the sharpest reflection: a power of two from 16 to 1024. Default 64, 128 or 256, by quality.

---@class fx.Environment
---@field uniforms fx.Uniforms For `fx/environment.glsl`.
---@field lux number Read only.
---@field package look table
---@field package turn fx.mat4
---@field package means { above: fx.vec3, below: fx.vec3 } Radiance in cd/m².
---@field package source { defines: table, uniforms: table }
---@field package sky? { quad: fx.Mesh, shader: fx.Shader, uniforms: fx.Uniforms[] }
local Environment = {}
Environment.__index = Environment

---@param color fx.Vector
---@return number
local function luminance(color)
  return 0.2126 * color[1] + 0.7152 * color[2] + 0.0722 * color[3]
end

---What environment_source.glsl needs to show a source.
---@param source string|string[]|fx.Texture
---@return { defines: table, uniforms: table }
local function open(source)
  if type(source) == "string" and BUILT_IN[source] then
    local sun = fx.vec3(BUILT_IN[source].sun_direction or { 0, 1, 0 }):normalize()
    return { defines = { ["ENVIRONMENT_" .. source:upper()] = true }, uniforms = { u_sun = sun } }
  end
  if type(source) ~= "userdata" then
    ---@cast source string|string[]
    source = fx.texture.load(source, { cube = true, srgb = true, mipmaps = true })
  end
  return { defines = {}, uniforms = { u_panorama = source } }
end

---Prefilters an environment. The work is kept across reloads.
---@param given? fx.EnvironmentOptions
---@return fx.Environment
function environment.new(given)
  local where = "environment.new"
  local o = options.check(
    where,
    given,
    { source = options.NONE, lux = options.NONE, rotation = 0, size = SIZES[fx.quality] }
  )
  options.kind(where, o, "source", "string", "table", "userdata")
  options.positive(where, o, "lux")
  if o.size < LEAST_SIZE or o.size > MOST_SIZE or 2 ^ math.floor(math.log(o.size, 2)) ~= o.size then
    error(
      ("%s: 'size' must be a power of two from %d to %d"):format(where, LEAST_SIZE, MOST_SIZE),
      2
    )
  end
  local name = o.source or "studio" ---@type any
  if type(name) == "string" and not name:find(".", 1, true) then
    options.choose(where, "environment", name, BUILT_IN)
  end
  if type(name) == "userdata" and not pcall(name.read, name, { face = 1 }) then
    error(where .. ": a texture as 'source' must be a cube map", 2)
  end
  local look, source = BUILT_IN[name] or {}, open(name)
  local made = fx.cache("environment", filter.run, source, math.floor(o.size))
  local lux, mean = o.lux or look.lux or DEFAULT_LUX, luminance(made.means.all)
  local scale = mean > 0 and lux / math.pi / mean or 0
  local angle = math.rad(o.rotation)
  return setmetatable({
    lux = lux,
    look = look,
    turn = fx.mat4.rotation({ 0, 1, 0 }, angle),
    means = { above = made.means.above * scale, below = made.means.below * scale },
    source = source,
    uniforms = fx.uniforms {
      u_environment = made.texture,
      u_environment_levels = made.levels,
      u_environment_scale = scale,
      u_environment_turn = { math.cos(angle), math.sin(angle) },
    },
  }, Environment)
end

---An `fx.lighting` to go with it: exposed for it, with its sun and no fog. Its sky gives about the
---same light to shaders that do not read the environment.
---@param given? fx.LightingOptions Options that override those.
---@return fx.Lighting
function Environment:lighting(given)
  local look, above, below = self.look, self.means.above, self.means.below
  local sun = self.lux * (look.sun or 0)
  local o = {
    sky = math.pi * math.max(luminance(above), 0),
    sky_color = above,
    sun = sun,
    sun_direction = look.sun and self.turn * fx.vec3(look.sun_direction),
    sun_color = look.sun_color,
    fog = 0,
    ev100 = lighting.ev100(self.lux + 0.35 * sun) + (look.darker or 0),
  }
  local on_ground = o.sky + (look.sun and sun * o.sun_direction:normalize().y or 0)
  o.ground = below * (math.pi / math.max(on_ground, 1e-9))
  for key, value in pairs(given or {}) do
    o[key] = value
  end
  return (lighting.new(o))
end

---Draws the environment wherever nothing is yet. Call it after what is opaque and before what is
---see-through.
---@param pass fx.Pass With a light's uniforms on it.
---@param blur? number As a surface of this roughness would mirror it, from 0 to 1. Default 0.
function Environment:draw_sky(pass, blur)
  self.sky = self.sky
    or {
      quad = fx.mesh.plane(),
      shader = fx.shader {
        vertex = "fx/internal/sky.vert",
        fragment = "fx/internal/environment_sky.frag",
        defines = self.source.defines,
        depth = "test",
      },
      uniforms = { fx.uniforms(self.source.uniforms), self.uniforms },
    }
  local sky = assert(self.sky)
  sky.uniforms[1].u_blur = math.max(0, math.min(blur or 0, 1))
  pass:draw(sky.quad, sky.shader, sky.uniforms)
end

return environment
