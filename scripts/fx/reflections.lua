---Screen-space reflections: wet and polished things of any shape mirror what stands near them.
---The scene is drawn once more, small, and shaders lit by `fx.lighting` follow their reflected rays
---through that image. Where a ray leaves it, they show the sky or the environment as before.
---
---```lua
---local reflections = require("fx.reflections").new()
---function fx.draw()
---  reflections:capture(camera, draw_things, light.uniforms)
---  draw_things(picture:begin(camera, { light.uniforms, reflections.uniforms }))
---  picture:finish()
---end
---```
local options = require("fx.internal.options")

local reflections = {}

local STEPS = { low = 10, medium = 16, high = 28 }
local BLACK = { 0, 0, 0 }

---@class fx.ReflectionsOptions
---@field scale? number The small image's share of the screen's width and height. Default 0.5.
---@field reach? number How far a ray is followed, in metres. Default 6.
---@field steps? integer Along each ray, up to 256. Default 10, 16 or 28, by quality.

---@class fx.Reflections
---@field uniforms fx.Uniforms For the pass that shows reflections, but not for the one of `capture`.
---@field package scene fx.Texture
---@field package packed fx.Texture
---@field package pack fx.Shader
---@field package sources fx.Uniforms
local Reflections = {}
Reflections.__index = Reflections

---Makes the images that reflections are looked up in.
---@param given? fx.ReflectionsOptions
---@return fx.Reflections
function reflections.new(given)
  local o =
    options.check("reflections.new", given, { scale = 0.5, reach = 6, steps = STEPS[fx.quality] })
  options.positive("reflections.new", o, "scale", "reach", "steps")
  if o.steps > 256 then error("reflections.new: option 'steps' must be at most 256", 2) end
  local scene = fx.texture.new { scale = o.scale, format = "rgba16f", depth = true }
  local packed = fx.texture.new { scale = o.scale, format = "rgba16f", mipmaps = true }
  return setmetatable({
    scene = scene,
    packed = packed,
    pack = fx.shader { fragment = "fx/internal/screen_pack.frag" },
    sources = fx.uniforms { u_color = scene, u_depth = scene.depth },
    uniforms = fx.uniforms {
      u_reflections_reach = o.reach,
      u_reflections_steps = math.ceil(o.steps),
    },
  }, Reflections)
end

---Draws what can be reflected. Call it in each frame, before the pass that shows reflections.
---@param camera fx.Camera The one of that pass.
---@param draw fun(pass: fx.Pass) Draws what is opaque, with any shaders.
---@param uniforms? fx.UniformSource For every draw of `draw`.
function Reflections:capture(camera, draw, uniforms)
  draw(fx.pass {
    target = self.scene,
    camera = camera,
    clear = BLACK,
    uniforms = uniforms,
    name = "reflections",
  })
  local view, u = camera:view(), self.uniforms
  local ahead = fx.vec4(-view[3], -view[7], -view[11], -view[15])
  self.sources.u_ahead = ahead
  fx.pass({ target = self.packed, camera = camera, name = "reflections" })
    :fill(self.pack, self.sources)
  u.u_lighting_reflections, u.u_reflections_ahead = self.packed, ahead
  u.u_reflections_matrix = camera:projection() * view
end

return reflections
