---Wets things that are drawn with shaders of your own, which know nothing of the rain. It lays the
---darkening, gloss and drops of `fx.wetness` over them afterwards, going by their depth alone. So its
---drops stay put when they move, and coarse meshes show their facets: a wet `fx.material` is finer.
---
---```lua
---local coat = require("fx.wet_coat").new()
---function fx.draw()
---  coat:capture(camera, draw_mine)
---  local pass = picture:begin(camera, { light.uniforms, wet.uniforms })
---  draw_mine(pass)
---  coat:draw(pass)
---  picture:finish()
---end
---```
local options = require("fx.internal.options")

local wet_coat = {}

---@class fx.WetCoatOptions
---@field scale? number The share of the screen's size that the image has. Default 1.

---@class fx.WetCoat
---@field package depth fx.Texture
---@field package quad fx.Mesh
---@field package shader fx.Shader
---@field package uniforms fx.Uniforms
local Coat = {}
Coat.__index = Coat

---Makes what the water is drawn with.
---@param given? fx.WetCoatOptions
---@return fx.WetCoat
function wet_coat.new(given)
  local o = options.check("wet_coat.new", given, { scale = 1 })
  options.positive("wet_coat.new", o, "scale")
  local depth = fx.texture.new { scale = o.scale, format = "depth", filter = "nearest" }
  return setmetatable({
    depth = depth,
    quad = fx.mesh.plane(),
    uniforms = fx.uniforms { u_depth = depth, u_tile = { 0, 0, 1, 1 } },
    shader = fx.shader {
      vertex = "fx/internal/shadow_tile.vert",
      fragment = "fx/internal/wet_coat.frag",
      blend = "premultiplied",
    },
  }, Coat)
end

---Finds the surfaces to wet.
---@param camera fx.Camera
---@param draw fun(pass: fx.Pass) Draws them, with any shaders.
function Coat:capture(camera, draw)
  draw(fx.pass { target = self.depth, camera = camera, clear = { 0, 0, 0 }, name = "wet coat" })
end

---Draws the water, after all that is opaque.
---@param pass fx.Pass With the same camera, and the uniforms of a light and of `fx.wetness`.
function Coat:draw(pass)
  pass:draw(self.quad, self.shader, self.uniforms)
end

return wet_coat
