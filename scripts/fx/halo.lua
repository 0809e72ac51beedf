--- Halos and cones of light in the mist around the lamps of `fx.lighting`. Its fog sets how bright
--- they are.
---
---     local halo = require "fx.halo"
---     local glow = halo.new()
---     function fx.draw()
---       light:draw_sky(picture:begin(camera, light.uniforms))
---       halo.draw(glow, picture.hdr, camera, light.uniforms)
---       picture:finish()
---     end
local options = require "fx.internal.options"

local halo = {}

local LAMPS = { low = 4, medium = 8, high = 32 }

---@class fx.HaloOptions
---@field strength? number 1 is the mist's even scattering. Default 1.
---@field lamps? integer How many lamps have one, from the first. Default 4, 8 or 32, by quality.
---@field radius? number Draws each on a quad of this radius in metres, which is cheaper than covering the picture but ends there. Default 3.5 at low quality, else none.

---@class fx.Halo
---@field package lamps integer
---@field package quad? fx.Mesh
---@field package shader fx.Shader
---@field package uniforms fx.Uniforms
---@field package pass fx.PassOptions

---Makes the shader that halos are drawn with.
---@param given? fx.HaloOptions
---@return fx.Halo
function halo.new(given)
  local o = options.check("halo.new", given, {
    strength = 1,
    lamps = LAMPS[fx.quality],
    radius = fx.quality == "low" and 3.5 or options.NONE,
  })
  options.positive("halo.new", o, "lamps", "radius")
  local lamps, on_quads = math.min(math.ceil(o.lamps), LAMPS.high), o.radius ~= nil
  local pass = { name = "halos" }
  if not on_quads then pass.depth = false end -- it is sampled instead
  return {
    lamps = lamps,
    quad = on_quads and fx.mesh.plane() or nil,
    shader = fx.shader {
      vertex = on_quads and "fx/internal/halo.vert" or nil,
      fragment = "fx/internal/halo.frag",
      defines = { HALO_QUADS = on_quads },
      blend = "add",
    },
    uniforms = fx.uniforms { u_strength = o.strength, u_lamps = lamps, u_radius = o.radius },
    pass = pass,
  }
end

---Adds the halos to a picture, after everything opaque and the sky.
---@param glow fx.Halo
---@param target fx.Texture The HDR picture, with its depth buffer.
---@param camera fx.Camera
---@param lighting fx.UniformSource The lighting's uniforms.
function halo.draw(glow, target, camera, lighting)
  if not target.depth then error("halo.draw: the target needs a depth buffer", 2) end
  glow.pass.target, glow.pass.camera, glow.pass.uniforms = target, camera, lighting
  if glow.quad then
    fx.pass(glow.pass):instances(glow.lamps, glow.quad, glow.shader, glow.uniforms)
  else
    glow.uniforms.u_depth = target.depth
    fx.pass(glow.pass):fill(glow.shader, glow.uniforms)
  end
end

return halo
