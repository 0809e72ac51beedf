--- Planar reflection for level water and wet ground: the scene drawn again upside down, sharp for
--- puddles and drawn out into vertical streaks for rough ground.
---
---     local mirror = require("fx.mirror")
---     local puddles = mirror.new()
---     function fx.draw()
---       puddles:begin(camera, 0):draw(poles, shader)
---       puddles:finish()
---       fx.pass{ camera = camera }:draw(ground, ground_shader, puddles.uniforms)
---     end
---
--- The ground's shader includes `fx/mirror.glsl`; or give the mirror to `water.new`.
local options = require("fx.internal.options")

local mirror = {}

local TAPS = { low = 6, medium = 10, high = 12 }

---@class fx.MirrorOptions
---@field scale? number Its share of the screen's width and height. Default 0.5.
---@field size? fx.Vector Its pixels, in place of `scale`, for a view that is not the screen's shape.
---@field compact? boolean Keep it in `r11g11b10f`: faster on a GPU, slower without one. Default false.
---@field samples? integer Multisamples it, so that a still puddle shows no stair steps. Default 1.
---@field roughness? number The perceptual roughness that the streaks are made for. Default 0.25.
---@field background? fx.Vector What shows where nothing is drawn. Default black.

---@class fx.Mirror
---@field texture fx.Texture The sharp image, in linear light.
---@field target fx.Texture What `begin` draws into, with its depth. With `samples`, `finish` copies it to `texture`; otherwise they are the same.
---@field streaks fx.Texture The blurred one.
---@field uniforms fx.Uniforms For `fx/mirror.glsl`.
---@field camera fx.Camera The reflected one, from `begin` on.
---@field scale number Its option.
---@field package aspect? number
---@field package copy? fx.Shader
---@field package flip fx.mat4
---@field package view fx.mat4
---@field package matrix fx.mat4
---@field package stretch fx.Shader
---@field package draw_pass table
---@field package stretch_pass table
local Mirror = {}
Mirror.__index = Mirror

---Makes a planar reflection.
---@param given? fx.MirrorOptions
---@return fx.Mirror
function mirror.new(given)
  local o = options.check("mirror.new", given, {
    scale = 0.5,
    size = options.NONE,
    roughness = 0.25,
    compact = false,
    samples = 1,
    background = { 0, 0, 0 },
  })
  options.vector("mirror.new", o, 2, "size")
  options.positive("mirror.new", o, "scale", "roughness")
  local format = o.compact and "r11g11b10f" or "rgba16f"
  local sharp = { format = format, depth = o.samples == 1, mipmaps = true }
  local blurred = { format = format }
  if o.size then
    sharp.size, blurred.size = o.size, { math.ceil(o.size[1] / 2), math.ceil(o.size[2] / 2) }
  else
    sharp.scale, blurred.scale = o.scale, o.scale / 2
  end
  local texture, streaks = fx.texture.new(sharp), fx.texture.new(blurred)
  -- A texture with mipmaps cannot be multisampled, so such a one is drawn first and then copied.
  sharp.mipmaps, sharp.depth, sharp.samples = false, true, o.samples
  local drawn = o.samples == 1 and texture or fx.texture.new(sharp)
  local camera = fx.camera { view = fx.mat4(), projection = fx.mat4(), orbit = false }
  return setmetatable({
    texture = texture,
    target = drawn,
    streaks = streaks,
    camera = camera,
    scale = o.scale,
    copy = drawn ~= texture and fx.shader { fragment = "fx/internal/material_copy.frag" } or nil,
    aspect = o.size and o.size[1] / o.size[2],
    flip = fx.mat4.scaling(1, -1, 1),
    view = fx.mat4(),
    matrix = fx.mat4(),
    stretch = fx.shader {
      fragment = "fx/internal/mirror_stretch.frag",
      defines = { TAPS = TAPS[fx.quality] },
    },
    draw_pass = {
      target = drawn,
      camera = camera,
      clip = { 0, 1, 0, 0 },
      clear = o.background,
      name = "mirror",
    },
    stretch_pass = {
      target = streaks,
      camera = camera,
      name = "mirror streaks",
      uniforms = fx.uniforms { u_depth = drawn.depth },
    },
    uniforms = fx.uniforms {
      u_mirror = texture,
      u_mirror_streaks = streaks,
      u_mirror_roughness = o.roughness,
    },
  }, Mirror)
end

---Clears the reflection and returns a pass. Draw the sky and what stands above the water, but not
---the ground itself; then call `finish`. Fog in the pass covers the whole reflected path.
---@param camera fx.Camera The one that will see the water.
---@param level number The water's height, in metres.
---@param uniforms? fx.UniformSource For every draw of the pass.
---@return fx.Pass
function Mirror:begin(camera, level, uniforms)
  local pass = self.draw_pass
  pass.uniforms = uniforms
  pass.clip[4] = -level

  self.flip[14] = 2 * level
  self.view:multiply(camera:view(), self.flip)
  local projection = camera:projection(self.aspect)
  self.matrix:multiply(projection, self.view)
  pass.camera.view, pass.camera.projection = self.view, projection
  self.uniforms.u_mirror_matrix, self.uniforms.u_mirror_level = self.matrix, level
  return fx.pass(pass)
end

---Blurs what was drawn into the streaks that rough ground shows.
function Mirror:finish()
  if self.copy then
    fx.pass({ target = self.texture, name = "mirror resolve" })
      :fill(self.copy, { u_image = self.target })
  end
  fx.pass(self.stretch_pass):fill(self.stretch, self.uniforms)
end

return mirror
