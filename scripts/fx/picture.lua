---Post-processing, from linear light to the screen: an HDR target, bloom, AgX tone mapping,
---anti-aliasing and dither.
---
---```lua
---local picture = require("fx.picture").new()
---function fx.draw()
---  local pass = picture:begin(camera, light.uniforms)
---  pass:draw(mesh, shader) -- writes linear light; 0.18 is middle grey
---  picture:finish()
---end
---```
local bloom = require("fx.bloom")
local options = require("fx.internal.options")

local picture = {}

local SAMPLES = { msaa = 4, fxaa = 1, none = 1 }
local BLACK, TRANSPARENT = { 0, 0, 0 }, { 0, 0, 0, 0 }

---@class fx.PictureOptions
---@field bloom? number The share of light that the lens spreads. Default 0.04.
---@field antialias? "msaa"|"fxaa"|"none" Default "msaa" at high quality, else "fxaa".
---@field contrast? number From 0.5 to 1.5. Default 1, which is plain AgX.
---@field saturation? number Default 1.
---@field vignette? number The share of light lost in the corners. Default 0.
---@field scale? number The share of the screen's width and height that is drawn, and then stretched. Default 1.
---@field dither? boolean Default true.
---@field background? fx.Vector|false|"sky" What `begin` clears to, in linear light. Default black, or transparent under `--alpha`. False clears only depth, which is quicker if a sky covers the rest. So does "sky", but it is transparent under `--alpha`, where you leave the sky out.

---@class fx.Picture
---@field hdr fx.Texture The RGBA16F target, with its depth in `hdr.depth`.
---@field uniforms fx.Uniforms `u_bloom`, `u_contrast`, `u_saturation` and `u_vignette` may be changed.
---@field package glow fx.Bloom
---@field package veil fx.Shader
---@field package passes table<string, fx.PassOptions>
---@field package develop fx.Shader
---@field package stretch? fx.Shader
---@field package background? fx.Vector|false
---@field package clears_for_alpha boolean
---@field package dither boolean
---@field package with_alpha? { develop: fx.Shader, stretch: fx.Shader }
local Picture = {}
Picture.__index = Picture

---Makes the targets and shaders. The targets follow the screen's size.
---@param given? fx.PictureOptions
---@return fx.Picture
function picture.new(given)
  local o = options.check("picture.new", given, {
    bloom = 0.04,
    antialias = fx.quality == "high" and "msaa" or "fxaa",
    contrast = 1,
    saturation = 1,
    vignette = 0,
    scale = 1,
    dither = true,
    background = options.NONE,
  })
  local samples = options.choose("picture.new", "antialias", o.antialias, SAMPLES)
  options.positive("picture.new", o, "scale")
  local hdr =
    fx.texture.new({ scale = o.scale, format = "rgba16f", depth = true, samples = samples })
  local background = o.background ~= "sky" and o.background ---@type any
  if background == false and samples > 1 then background = BLACK end
  local small = o.scale ~= 1 and fx.texture.new({ scale = o.scale }) or nil
  return setmetatable({
    hdr = hdr,
    background = background,
    clears_for_alpha = o.background == "sky",
    dither = o.dither,
    glow = bloom.new({ scale = o.scale }),
    veil = fx.shader { fragment = "fx/internal/veil.frag", blend = "premultiplied" },
    uniforms = fx.uniforms({
      u_hdr = hdr:sampler { filter = "nearest" },
      u_picture = small,
      u_bloom = o.bloom,
      u_contrast = o.contrast,
      u_saturation = o.saturation,
      u_vignette = o.vignette,
    }),
    passes = {
      scene = { target = hdr, name = "scene" },
      depth = { target = hdr.depth, clear = { 0, 0, 0 }, name = "scene" },
      lens = { target = hdr, depth = false, name = "lens" },
      develop = { target = small, name = "tone map" },
      veil = { name = "bloom" },
      stretch = { name = "stretch" },
    },
    develop = fx.shader({
      fragment = "fx/internal/develop.frag",
      defines = { DITHER = o.dither, FXAA = o.antialias == "fxaa" },
    }),
    stretch = small and fx.shader({ fragment = "fx/internal/stretch.frag" }),
  }, Picture)
end

---Clears the HDR target and starts a pass into it.
---@param camera? fx.Camera
---@param uniforms? fx.UniformSource For every draw of the pass, such as `light.uniforms`.
---@return fx.Pass
function Picture:begin(camera, uniforms)
  local scene = self.passes.scene
  scene.camera, scene.uniforms = camera, uniforms
  if self.clears_for_alpha and fx.alpha then
    scene.clear = TRANSPARENT
  elseif self.background == false then
    scene.clear = nil
    fx.pass(self.passes.depth)
  else
    scene.clear = self.background or (fx.alpha and TRANSPARENT or BLACK)
  end
  return fx.pass(scene)
end

---The last shaders under `--alpha`. They write premultiplied colour, which stretches with no fringe.
---@package
---@return { develop: fx.Shader, stretch: fx.Shader }
function Picture:alpha_shaders()
  self.with_alpha = self.with_alpha
    or {
      develop = fx.shader {
        fragment = "fx/internal/develop.frag",
        defines = { DITHER = self.dither, ALPHA = true },
        blend = self.stretch and "none" or "premultiplied",
      },
      stretch = fx.shader { fragment = "fx/internal/stretch.frag", blend = "premultiplied" },
    }
  return self.with_alpha
end

---Applies bloom and tone mapping to the HDR target, and draws it to the screen.
---@param on_lens? fun(pass: fx.Pass, reduced: fx.Texture) Draws what lies on the lens, in linear light. It gets a pass with no depth and a quarter-size copy of the image.
---@param volumetric? fx.Texture Light to add to the image, such as `halo:gather` returns.
function Picture:finish(on_lens, volumetric)
  local passes, uniforms = self.passes, self.uniforms
  local reduced = self.glow:reduce(self.hdr)
  if on_lens then
    passes.lens.camera = passes.scene.camera
    on_lens(fx.pass(passes.lens), reduced)
  end
  local glow = self.glow:spread()
  uniforms.u_glow, uniforms.u_glow_share = glow, volumetric and 1 or uniforms.u_bloom
  if volumetric then
    passes.veil.target, uniforms.u_veil = glow, volumetric
    fx.pass(passes.veil):fill(self.veil, uniforms)
  end
  local keeps_alpha = fx.alpha and (self.background ~= false or self.clears_for_alpha)
  local last = keeps_alpha and self:alpha_shaders() or self
  fx.pass(passes.develop):fill(last.develop, self.uniforms)
  if self.stretch then fx.pass(passes.stretch):fill(last.stretch, self.uniforms) end
end

return picture
