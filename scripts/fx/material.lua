---A physically based material, lit by `fx.lighting`. It follows glTF's metallic-roughness model
---and its extensions, it can get wet, and vertex colours multiply its colour.
---
---```lua
---local gold = require("fx.material").new({ color = { 1, 0.77, 0.34 }, metallic = 1, roughness = 0.3 })
---function fx.draw()
---  local pass = picture:begin(camera, light.uniforms)
---  gold:draw(pass, mesh, 0, 1, 0)
---  picture:finish()
---end
---```
local behind = require("fx.internal.material_behind")
local maps = require("fx.internal.material_maps")
local options = require("fx.internal.options")

local material = {}

---A map's uv transform: scale, then rotation, then offset.
---@class fx.MapUv
---@field set? 1|2 The mesh's `a_uv` or `a_uv2`. Default 1.
---@field scale? number|fx.Vector Default 1.
---@field rotation? number Degrees, counter-clockwise. Default 0.
---@field offset? fx.Vector Default none.
---@field transform? number[] In place of those three: a 3 by 3 matrix, column by column.

---Each map multiplies its factor. Load colour and emissive maps with `srgb = true`. For any map,
---an option such as `color_map_uv` takes an `fx.MapUv`.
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
---@field srgb_vertex_colors? boolean Decode the vertex colours to linear light. Default false.
---@field unlit? boolean Its colour goes into the image as it is, but for fog. Default false.
---@field hook? string GLSL, or its path, that defines `void material_hook(inout Material m)`. It runs after the maps are read, and before wetness and light. See `fx/material.glsl`.
---@field finish? string The same for `vec3 material_finish(vec3 light, Material m)`, which runs after light and before fog.
---@field uniforms? table<string, any> First values for your own uniforms.
---@field defines? table<string, boolean|number|string> Your own macros, for both stages.
---@field layered? boolean Use the shading that conserves energy. Each option below implies it. Default false.
---@field environment? fx.Environment Lights it, in place of the lighting's sky and baked light.
---@field wetness? boolean|number True follows an `fx.wetness` on the pass. A number, from 0 to 1, is a fixed amount.
---@field porosity? number How much it darkens when wet, from 0 to 1. Default: by roughness, and 0 for metal.
---@field ior? number The index of refraction; 0 reflects all light. Default 1.5.
---@field specular? number Scales the reflection of what is not metal. Default 1.
---@field specular_map? fx.Texture|fx.Sampler In alpha.
---@field specular_color? fx.Vector Tints that reflection, head on. Default white.
---@field specular_color_map? fx.Texture|fx.Sampler
---@field glossiness_map? fx.Texture|fx.Sampler In alpha; it multiplies 1 - `roughness`.
---@field clearcoat? number A layer of varnish, from 0 to 1. Default 0.
---@field clearcoat_map? fx.Texture|fx.Sampler In red.
---@field clearcoat_roughness? number Default 0.
---@field clearcoat_roughness_map? fx.Texture|fx.Sampler In green.
---@field clearcoat_normal_map? fx.Texture|fx.Sampler Without it the coat is smooth.
---@field clearcoat_normal_scale? number Default 1.
---@field sheen_color? fx.Vector Of the fibres of cloth. Default none.
---@field sheen_color_map? fx.Texture|fx.Sampler
---@field sheen_roughness? number Less than 0.2 counts as 0.2, the default.
---@field sheen_roughness_map? fx.Texture|fx.Sampler In alpha.
---@field transmission? number How transparent it is, from 0 to 1, as glass is. Default 0.
---@field transmission_map? fx.Texture|fx.Sampler In red.
---@field thickness? number In the mesh's units. Default 0, a thin wall, which does not refract.
---@field thickness_map? fx.Texture|fx.Sampler In green.
---@field attenuation_color? fx.Vector What white light becomes over `attenuation_distance`. Default white.
---@field attenuation_distance? number In the mesh's units. Default: no attenuation.
---@field behind? fx.Texture The image that it is drawn into, such as `picture.hdr`. Transmission then refracts and blurs; without it, it only tints.

---@class fx.Material
---@field shader fx.Shader
---@field uniforms fx.Uniforms `u_color` (four numbers), `u_metallic`, `u_roughness` and `u_emissive` may be changed, as may a layer's factors, such as `u_clearcoat`, and your own.
---@field see_through boolean Whether to draw it after all that is opaque, and after the sky.
---@field defines table<string, any> Its shader's macros. Read only.
---@field package options table
---@field vertex? string Its vertex stage, unless that is the default one. Read only.
---@field package sources fx.Uniforms[]
---@field package extended fx.UniformSource[] `sources`, after a place for one draw's own.
---@field package tint? fx.Shader
---@field package behind? fx.Behind
---@field package variants table<string, fx.Material>
local Material = {}
Material.__index = Material

local BLENDS = { opaque = "none", mask = "none", blend = "alpha" }
local DEPTH_STEP, TINT_STEP = 1, 2 -- as in material.frag
local MESH_VERTEX = "fx/mesh.vert"
local TABLE_SIZE, TABLE_SAMPLES = 32, 1024 -- the size is as in material_lobes.glsl

-- Each has a uniform of its own name.
local FACTORS = {
  metallic = 0,
  roughness = 0.6,
  emissive = { 0, 0, 0 },
  normal_scale = 1,
  occlusion_strength = 1,
}
local LAYER_FACTORS = {
  porosity = -1,
  ior = 1.5,
  specular = 1,
  specular_color = { 1, 1, 1 },
  clearcoat = 0,
  clearcoat_roughness = 0,
  clearcoat_normal_scale = 1,
  sheen_color = { 0, 0, 0 },
  sheen_roughness = 0,
  transmission = 0,
  thickness = 0,
}

local DEFAULTS = {
  color = { 0.8, 0.8, 0.8 },
  alpha = "opaque",
  alpha_cutoff = 0.5,
  double_sided = true,
  shadows = true,
  vertex = options.NONE,
  srgb_vertex_colors = false,
  unlit = false,
  hook = options.NONE,
  finish = options.NONE,
  uniforms = {},
  defines = {},
  layered = false,
  environment = options.NONE,
  wetness = options.NONE,
  attenuation_color = { 1, 1, 1 },
  attenuation_distance = options.NONE,
  behind = options.NONE,
}
for _, factors in ipairs { FACTORS, LAYER_FACTORS } do
  for name, default in pairs(factors) do
    DEFAULTS[name] = default
  end
end
for _, map in ipairs(maps.NAMES) do
  DEFAULTS[map], DEFAULTS[map .. "_uv"] = options.NONE, options.NONE
end

---Which parts of the shader the options call for.
---@param o table
---@param given table
---@return table<string, any>
local function features(o, given)
  local layered = o.layered or o.wetness or o.environment or o.glossiness_map
  for name in pairs(LAYER_FACTORS) do
    layered = layered or given[name] or given[name .. "_map"]
  end
  layered = layered ~= nil and layered ~= false and not o.unlit
  local clear = layered and given.transmission ~= nil and (o.transmission > 0 or o.hook ~= nil)
  return {
    LIGHTING_SIMPLE = not o.shadows,
    MATERIAL_MASK = o.alpha == "mask",
    MATERIAL_BLEND = o.alpha == "blend",
    MATERIAL_SRGB_VERTEX_COLORS = o.srgb_vertex_colors,
    MATERIAL_UNLIT = o.unlit,
    MATERIAL_HOOK = o.hook ~= nil,
    MATERIAL_FINISH = o.finish ~= nil,
    MATERIAL_LAYERED = layered,
    MATERIAL_ENVIRONMENT = layered and o.environment ~= nil,
    MATERIAL_WET = layered and (o.wetness or false) ~= false,
    MATERIAL_CLEARCOAT = layered and given.clearcoat ~= nil,
    MATERIAL_SHEEN = layered and given.sheen_color ~= nil,
    MATERIAL_TRANSMISSION = clear,
    MATERIAL_BEHIND = clear and o.behind ~= nil,
  }
end

---@return fx.Texture
local function integrate_lobes()
  local target = fx.texture.new { size = TABLE_SIZE, format = "rgba16f" }
  local shader = fx.shader { fragment = "fx/internal/material_table.frag" }
  fx.pass { target = target, name = "material table" }:fill(shader, { u_samples = TABLE_SAMPLES })
  return target
end

local lobes_table ---@type fx.Texture?

---@param o table
---@param uniforms fx.Uniforms
local function add_layers(o, uniforms)
  if uniforms.u_lobes_table then return end
  lobes_table = lobes_table or fx.cache("material.lobes", integrate_lobes)
  uniforms.u_lobes_table = lobes_table
  for name in pairs(LAYER_FACTORS) do
    uniforms["u_" .. name] = o[name]
  end
  local absorption = {}
  for i = 1, 3 do
    local left = math.max(o.attenuation_color[i], 1e-6)
    absorption[i] = -math.log(left) / (o.attenuation_distance or math.huge)
  end
  uniforms.u_absorption = absorption
end

---@param o table
---@return fx.Uniforms
local function make_uniforms(o)
  local uniforms = fx.uniforms(o.uniforms)
  uniforms.u_color = { o.color[1], o.color[2], o.color[3], #o.color > 3 and o.color[4] or 1 }
  uniforms.u_alpha_cutoff = o.alpha_cutoff
  for name in pairs(FACTORS) do
    uniforms["u_" .. name] = o[name]
  end
  if type(o.wetness) == "number" then
    uniforms.u_wet_amount = math.max(0, math.min(o.wetness, 1))
  end
  return uniforms
end

---Whether `code` is source that plainly does not define a function. The linker's error has no line.
---@param code string
---@param name string
---@return boolean
local function lacks(code, name)
  return code:find("{", 1, true) ~= nil
    and not code:find(name, 1, true)
    and not code:find("#%s*include")
end

---@param o table
---@return string
local function fragment_stage(o)
  if not o.hook and not o.finish then return "fx/material.frag" end
  local source = '#include "fx/material.frag" // {\n' -- the brace marks it as source
  for _, code in ipairs { o.hook or "", o.finish ~= o.hook and o.finish or "" } do
    local is_path = code ~= "" and not code:find("{", 1, true)
    source = source .. (is_path and ('#include "%s"'):format(code) or code) .. "\n"
  end
  return source
end

---Names each map once, however many variants of a material leave it out.
---@param o table
---@param dropped string[]
local function warn_of_dropped(o, dropped)
  local names = {}
  for _, name in ipairs(dropped) do
    o.dropped = o.dropped or {}
    names[#names + 1], o.dropped[name] = not o.dropped[name] and name or nil, true
  end
  if #names == 0 then return end
  fx.warn("fx.material: a shader has 16 samplers, so it leaves out " .. table.concat(names, ", "))
end

---@param o table
---@param defines table
---@param vertex? string
---@param uniforms fx.Uniforms
---@param seen? fx.Behind What it refracts, if that is not what its options say.
---@return fx.Material
local function compile(o, defines, vertex, uniforms, seen)
  if defines.MATERIAL_LAYERED then add_layers(o, uniforms) end
  local needs_outputs = defines.MATERIAL_WET or defines.MATERIAL_BEHIND or defines.MATERIAL_MAP_UVS
  if needs_outputs or o.normal_map or o.clearcoat_normal_map then vertex = vertex or MESH_VERTEX end
  local program = {
    vertex = vertex,
    fragment = fragment_stage(o),
    defines = { MATERIAL_MESH_OUTPUTS = vertex == MESH_VERTEX },
    blend = BLENDS[o.alpha],
    cull = o.double_sided and "none" or "back",
  }
  for name, value in pairs(defines) do
    program.defines[name] = value
  end
  warn_of_dropped(o, maps.fit(program.defines))
  local self = setmetatable({
    uniforms = uniforms,
    see_through = o.alpha == "blend" or defines.MATERIAL_TRANSMISSION,
    options = o,
    vertex = vertex,
    defines = defines,
    sources = { uniforms, defines.MATERIAL_ENVIRONMENT and o.environment.uniforms or nil },
    variants = {},
  }, Material)
  if defines.MATERIAL_BEHIND then
    self.behind = seen or behind.of(o.behind)
    self.sources[#self.sources + 1] = self.behind.uniforms
  elseif defines.MATERIAL_TRANSMISSION then
    program.blend, program.depth = "multiply", not defines.MATERIAL_PANE or nil
    self.tint, program.depth = fx.shader(program), nil
    program.blend = "premultiplied"
  end
  self.shader = fx.shader(program)
  self.extended = { {}, table.unpack(self.sources) }
  return self
end

---Makes a material. Only the maps and layers that it has cost anything.
---@param given? fx.MaterialOptions
---@return fx.Material
function material.new(given)
  local where = "material.new"
  local o = options.check(where, given, DEFAULTS)
  options.vector(where, o, 3, "color", "emissive")
  options.vector(where, o, 3, "specular_color", "sheen_color", "attenuation_color")
  options.choose(where, "alpha", o.alpha, BLENDS)
  options.positive(where, o, "attenuation_distance")
  options.kind(where, o, "hook", "string")
  options.kind(where, o, "finish", "string")
  options.kind(where, o, "uniforms", "table")
  options.kind(where, o, "defines", "table")
  options.kind(where, o, "wetness", "boolean", "number")
  options.kind(where, o, "behind", "userdata")
  for _, map in ipairs(maps.NAMES) do
    local key = map .. "_uv"
    if o[key] then
      local uv = options.check(where .. ": " .. key, o[key], maps.UV)
      if type(uv.scale) == "number" then uv.scale = { uv.scale, uv.scale } end
      options.vector(where .. ": " .. key, uv, 2, "scale", "offset")
      options.vector(where .. ": " .. key, uv, 9, "transform")
      if uv.set ~= 1 and uv.set ~= 2 then
        error(where .. ": " .. key .. ": 'set' must be 1 or 2", 2)
      end
      o[key] = uv
    end
  end
  for _, key in ipairs { "hook", "finish" } do
    if o[key] and lacks(o[key], "material_" .. key) then
      error(("material.new: option '%s' must define material_%s"):format(key, key), 2)
    end
  end
  if o.environment and (type(o.environment) ~= "table" or not o.environment.uniforms) then
    error("material.new: option 'environment' must come from environment.new", 2)
  end
  local defines = features(o, given or {})
  local uniforms = make_uniforms(o)
  maps.bind(o, uniforms, defines)
  for name, value in pairs(o.defines) do
    defines[name] = value
  end
  return compile(o, defines, o.vertex, uniforms)
end

---@class fx.MaterialVariantOptions
---@field vertex? string A vertex stage. Default this material's. If it also has the outputs of "fx/mesh.vert", define MATERIAL_MESH_OUTPUTS.
---@field defines? table<string, boolean|number|string> More macros.
---@field wetness? boolean True makes it follow an `fx.wetness` on the pass. Default: as it is.
---@field behind? fx.Texture The image for its glass to refract. Default this material's.

---The same material, wet or for another vertex stage. The two share their uniforms, and asking again gives
---the same variant.
---@param given fx.MaterialVariantOptions
---@return fx.Material
function Material:variant(given)
  local o = options.check(
    "material:variant",
    given,
    { vertex = options.NONE, defines = {}, wetness = false, behind = options.NONE }
  )
  options.kind("material:variant", o, "behind", "userdata")
  local image = self.defines.MATERIAL_TRANSMISSION and o.behind
  local wet = o.wetness and not self.defines.MATERIAL_UNLIT
  local defines, words = {}, { o.vertex }
  for name, value in pairs(self.defines) do
    defines[name] = value
  end
  for _, added in ipairs {
    o.defines,
    wet and { MATERIAL_LAYERED = true, MATERIAL_WET = true } or {},
    image and { MATERIAL_BEHIND = true } or {},
  } do
    for name, value in pairs(added) do
      defines[name], words[#words + 1] = value, name .. "=" .. tostring(value)
    end
  end
  table.sort(words)
  local key = table.concat(words, "\n")
  local made = self.variants[key]
  if made and (not image or made.behind == behind.of(image)) then return made end
  local seen = image and behind.of(image) or self.behind
  self.variants[key] = compile(self.options, defines, o.vertex or self.vertex, self.uniforms, seen)
  return self.variants[key]
end

---@param self fx.Material
---@param pass fx.Pass
---@param mesh fx.Mesh
---@param sources fx.UniformSource
---@param ... fx.mat4|fx.Vector|number
local function draw(self, pass, mesh, sources, ...)
  if self.behind then self.behind:take(pass) end
  if self.tint then
    -- Depth first, so that only the nearest surface tints the image and adds its light. A world's
    -- panes leave no depth, so that its rain and its lens see through them.
    for step = self.defines.MATERIAL_PANE and TINT_STEP or DEPTH_STEP, TINT_STEP do
      self.uniforms.u_material_step = step
      pass:draw(mesh, self.tint, sources, ...)
    end
    self.uniforms.u_material_step = 0
  end
  pass:draw(mesh, self.shader, sources, ...)
end

---Draws a mesh in this material, into a pass that has a light's uniforms.
---@param pass fx.Pass
---@param mesh fx.Mesh
---@param ... fx.mat4|fx.Vector|number A transform, as in `pass:draw`.
function Material:draw(pass, mesh, ...)
  draw(self, pass, mesh, self.sources[2] and self.sources or self.uniforms, ...)
end

---As `draw`, with uniforms for this draw alone, which override the material's.
---@param pass fx.Pass
---@param mesh fx.Mesh
---@param uniforms fx.Uniforms|table<string, any>
---@param ... fx.mat4|fx.Vector|number A transform, as in `pass:draw`.
function Material:draw_with(pass, mesh, uniforms, ...)
  local spare = self.extended[1]
  self.extended[1] = uniforms
  draw(self, pass, mesh, self.extended, ...)
  self.extended[1] = spare -- so that `fx.cache` finds the material as it was
end

return material
