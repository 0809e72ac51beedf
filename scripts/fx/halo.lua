--- Halos and cones of light in the mist around the lamps of `fx.lighting`. Its fog sets how bright
--- they are.
---
---     local halo = require "fx.halo"
---     local glow = halo.new()
---     function fx.draw()
---       light:draw_sky(picture:begin(camera, light.uniforms))
---       picture:finish(nil, halo.gather(glow, picture.hdr, camera, light.uniforms))
---     end
local options = require "fx.internal.options"

local halo = {}

local LAMPS = { low = 4, medium = 6, high = 8 }
local SCALES = { low = 1 / 4, medium = 1 / 6, high = 1 / 6 } -- low is for small screens

---@class fx.HaloOptions
---@field strength? number 1 is the mist's even scattering. Default 1.
---@field lamps? integer How many lamps have one, from the first. Default 4, 6 or 8, by quality.
---@field scale? number The share of the screen's size at which they are worked out. Default 1/6, or 1/4 at low quality.

---@class fx.Halo
---@field texture fx.Texture The halos alone, in linear light.
---@field package scatter fx.Shader
---@field package add? fx.Shader
---@field package uniforms fx.Uniforms
---@field package gather_pass fx.PassOptions
---@field package add_pass fx.PassOptions

---Makes what halos are drawn with.
---@param given? fx.HaloOptions
---@return fx.Halo
function halo.new(given)
  local o = options.check(
    "halo.new",
    given,
    { strength = 1, lamps = LAMPS[fx.quality], scale = SCALES[fx.quality] }
  )
  options.positive("halo.new", o, "lamps", "scale")
  local texture = fx.texture.new { scale = o.scale, format = "rgba16f" }
  return {
    texture = texture,
    scatter = fx.shader { fragment = "fx/internal/halo.frag" },
    uniforms = fx.uniforms { u_strength = o.strength, u_lamps = math.ceil(o.lamps) },
    gather_pass = { target = texture, name = "halos" },
    add_pass = { uniforms = fx.uniforms { u_halos = texture }, name = "halos" },
  }
end

---Works out the halos, after everything opaque is drawn, and returns them as a small picture for
---`picture:finish` to add.
---@param glow fx.Halo
---@param picture fx.Texture The HDR picture, whose depth buffer says where the mist ends.
---@param camera fx.Camera
---@param lighting fx.UniformSource The lighting's uniforms.
---@return fx.Texture halos
function halo.gather(glow, picture, camera, lighting)
  if not picture.depth then error("halo: the picture needs a depth buffer", 2) end
  glow.uniforms.u_depth = picture.depth
  glow.gather_pass.camera, glow.gather_pass.uniforms = camera, lighting
  fx.pass(glow.gather_pass):fill(glow.scatter, glow.uniforms)
  return glow.texture
end

---Gathers the halos and adds them to a picture of your own, which costs a blend of every pixel.
---@param glow fx.Halo
---@param picture fx.Texture The HDR picture, with its depth buffer.
---@param camera fx.Camera
---@param lighting fx.UniformSource The lighting's uniforms.
function halo.draw(glow, picture, camera, lighting)
  halo.gather(glow, picture, camera, lighting)
  glow.add = glow.add or fx.shader { fragment = "fx/internal/halo_add.frag", blend = "add" }
  glow.add_pass.target = picture
  fx.pass(glow.add_pass):fill(glow.add)
end

return halo
