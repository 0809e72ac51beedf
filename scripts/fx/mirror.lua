--- A level mirror for water and wet ground: the scene drawn again upside down, sharp for puddles and
--- drawn out into vertical streaks for rough ground.
---
---     local mirror = require "fx.mirror"
---     local puddles = mirror.new()
---     function fx.draw()
---       mirror.pass(puddles, camera, 0):draw(poles, shader)
---       mirror.finish(puddles)
---       fx.pass{ camera = camera }:draw(ground, ground_shader, puddles.uniforms)
---     end
---
--- The ground's shader includes `fx/mirror.glsl`; or give the mirror to `water.new`.
local options = require "fx.internal.options"

local mirror = {}

local TAPS = { low = 8, medium = 10, high = 12 }
local BLACK = { 0, 0, 0 }

---@class fx.MirrorOptions
---@field scale? number Its share of the screen's width and height. Default 0.5.
---@field size? fx.Vector Its pixels, in place of `scale`, for a view that is not the screen's shape.
---@field roughness? number The perceptual roughness that the streaks are made for. Default 0.25.

---@class fx.Mirror
---@field texture fx.Texture The sharp picture, in `rgba16f`.
---@field streaks fx.Texture The blurred one.
---@field uniforms fx.Uniforms For `fx/mirror.glsl`.
---@field package aspect? number
---@field package checked? table
---@field package flip fx.mat4
---@field package view fx.mat4
---@field package matrix fx.mat4
---@field package stretch fx.Shader
---@field package draw_pass table
---@field package stretch_pass table

---Makes a mirror.
---@param given? fx.MirrorOptions
---@return fx.Mirror
function mirror.new(given)
  local o =
    options.check("mirror.new", given, { scale = 0.5, size = options.NONE, roughness = 0.25 })
  options.positive("mirror.new", o, "scale", "roughness")
  local sharp = { format = "rgba16f", depth = true, mipmaps = true }
  local blurred = { format = "rgba16f" }
  if o.size then
    sharp.size, blurred.size = o.size, { math.ceil(o.size[1] / 2), math.ceil(o.size[2] / 2) }
  else
    sharp.scale, blurred.scale = o.scale, o.scale / 2
  end
  local texture, streaks = fx.texture.new(sharp), fx.texture.new(blurred)
  local camera = fx.camera { view = fx.mat4(), projection = fx.mat4(), orbit = false }
  return {
    texture = texture,
    streaks = streaks,
    aspect = o.size and o.size[1] / o.size[2],
    flip = fx.mat4.scaling(1, -1, 1),
    view = fx.mat4(),
    matrix = fx.mat4(),
    stretch = fx.shader {
      fragment = "fx/internal/mirror_stretch.frag",
      defines = { TAPS = TAPS[fx.quality] },
    },
    draw_pass = { target = texture, camera = camera, clip = { 0, 1, 0, 0 }, name = "mirror" },
    stretch_pass = {
      target = streaks,
      camera = camera,
      name = "mirror streaks",
      uniforms = fx.uniforms { u_depth = texture.depth },
    },
    uniforms = fx.uniforms {
      u_mirror = texture,
      u_mirror_streaks = streaks,
      u_mirror_roughness = o.roughness,
    },
  }
end

---Clears the mirror and returns a pass. Draw the sky and what stands above the water, but not the
---ground itself; then call `mirror.finish`. Fog in the pass covers the whole reflected path.
---@param glass fx.Mirror
---@param camera fx.Camera The one that will see the water.
---@param level number The water's height, in metres.
---@param given? fx.ReflectionPassOptions Make this table once, outside `draw`.
---@return fx.Pass
function mirror.pass(glass, camera, level, given)
  local pass = glass.draw_pass
  if given ~= glass.checked then
    options.check("mirror.pass", given, { uniforms = options.NONE, clear = options.NONE })
    glass.checked = given
  end
  pass.uniforms, pass.clear = given and given.uniforms, given and given.clear or BLACK
  pass.clip[4] = -level

  glass.flip[14] = 2 * level
  glass.view:multiply(camera:view(), glass.flip)
  local projection = camera:projection(glass.aspect)
  glass.matrix:multiply(projection, glass.view)
  pass.camera.view, pass.camera.projection = glass.view, projection
  glass.uniforms.u_mirror_matrix, glass.uniforms.u_mirror_level = glass.matrix, level
  return fx.pass(pass)
end

---Blurs what was drawn into the streaks that rough ground shows.
---@param glass fx.Mirror
function mirror.finish(glass)
  fx.pass(glass.stretch_pass):fill(glass.stretch, glass.uniforms)
end

return mirror
