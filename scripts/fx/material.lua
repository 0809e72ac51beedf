---A physically based material, lit by `fx.lighting`. It follows glTF's metallic-roughness model,
---and vertex colours multiply its colour.
---
---```lua
---local gold = require("fx.material").new({ color = { 1, 0.77, 0.34 }, metallic = 1, roughness = 0.3 })
---function fx.draw()
---  local pass = picture:begin(camera, light.uniforms)
---  gold:draw(pass, mesh, 0, 1, 0)
---  picture:finish()
---end
---```
local options = require("fx.internal.options")

local material = {}

---Each map multiplies its factor. Load colour and emissive maps with `srgb = true`.
---@class fx.MaterialOptions
---@field color? fx.Vector Linear RGB, with or without alpha. Default 0.8 grey.
---@field metallic? number Default 0.
---@field roughness? number Default 0.6.
---@field emissive? fx.Vector In cd/m². Default none.
---@field color_map? fx.Texture|fx.Sampler
---@field metallic_roughness_map? fx.Texture|fx.Sampler Roughness in green, metallic in blue.
---@field emissive_map? fx.Texture|fx.Sampler
---@field normal_map? fx.Texture|fx.Sampler In tangent space, with green along +v.
---@field normal_scale? number Default 1.
---@field occlusion_map? fx.Texture|fx.Sampler In red.
---@field occlusion_strength? number Default 1.
---@field alpha? "opaque"|"mask"|"blend" Default "opaque".
---@field alpha_cutoff? number Where "mask" cuts. Default 0.5.
---@field double_sided? boolean Default true; false culls back faces.
---@field shadows? boolean Whether shadows and baked light fall on it. Default true.
---@field vertex? string Your own vertex stage, with the default one's outputs.

---@class fx.Material
---@field shader fx.Shader
---@field uniforms fx.Uniforms `u_color` (four numbers), `u_metallic`, `u_roughness` and `u_emissive` may be changed.
local Material = {}
Material.__index = Material

local MAPS =
  { "color_map", "metallic_roughness_map", "emissive_map", "normal_map", "occlusion_map" }

local BLENDS = { opaque = "none", mask = "none", blend = "alpha" }

local DEFAULTS = {
  color = { 0.8, 0.8, 0.8 },
  metallic = 0,
  roughness = 0.6,
  emissive = { 0, 0, 0 },
  normal_scale = 1,
  occlusion_strength = 1,
  alpha = "opaque",
  alpha_cutoff = 0.5,
  double_sided = true,
  shadows = true,
  vertex = options.NONE,
}
for _, map in ipairs(MAPS) do
  DEFAULTS[map] = options.NONE
end

---Makes a material. Only the maps that it has cost anything.
---@param given? fx.MaterialOptions
---@return fx.Material
function material.new(given)
  local o = options.check("material.new", given, DEFAULTS)
  options.vector("material.new", o, 3, "color", "emissive")
  local blend = options.choose("material.new", "alpha", o.alpha, BLENDS)
  local uniforms = fx.uniforms({
    u_color = { o.color[1], o.color[2], o.color[3], #o.color > 3 and o.color[4] or 1 },
    u_metallic = o.metallic,
    u_roughness = o.roughness,
    u_emissive = o.emissive,
    u_normal_scale = o.normal_scale,
    u_occlusion_strength = o.occlusion_strength,
    u_alpha_cutoff = o.alpha_cutoff,
  })
  local defines = {
    MATERIAL_MASK = o.alpha == "mask",
    MATERIAL_BLEND = o.alpha == "blend",
    LIGHTING_SIMPLE = not o.shadows,
  }
  for _, map in ipairs(MAPS) do
    if o[map] then
      uniforms["u_" .. map] = o[map]
      defines["MATERIAL_" .. map:upper()] = true
    end
  end
  local shader = fx.shader({
    vertex = o.vertex,
    fragment = "fx/material.frag",
    defines = defines,
    blend = blend,
    cull = o.double_sided and "none" or "back",
  })
  return setmetatable({ shader = shader, uniforms = uniforms }, Material)
end

---Draws a mesh in this material, into a pass that has a light's uniforms.
---@param pass fx.Pass
---@param mesh fx.Mesh
---@param ... fx.mat4|fx.Vector|number A transform, as in `pass:draw`.
function Material:draw(pass, mesh, ...)
  pass:draw(mesh, self.shader, self.uniforms, ...)
end

return material
