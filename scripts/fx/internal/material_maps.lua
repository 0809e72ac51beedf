--- The maps of `fx.material`: their samplers, and the uvs that each is read with.
local options = require("fx.internal.options")

local maps = {}

---In the order of material_inputs.glsl. If samplers run short, the last are given up first.
maps.NAMES = {
  "color_map",
  "metallic_roughness_map",
  "emissive_map",
  "normal_map",
  "occlusion_map",
  "transmission_map",
  "glossiness_map",
  "specular_color_map",
  "sheen_color_map",
  "clearcoat_map",
  "thickness_map",
  "specular_map",
  "clearcoat_roughness_map",
  "sheen_roughness_map",
  "clearcoat_normal_map",
}
local SAMPLERS = 16 - 5 -- what fx/lighting.glsl may leave
local OTHER_SAMPLERS = {
  MATERIAL_LAYERED = 1,
  MATERIAL_ENVIRONMENT = 1,
  MATERIAL_WET = 1,
  MATERIAL_BEHIND = 1,
  MATERIAL_MELT = 3,
}
local BASE_MAPS = 5 -- these keep a sampler each, so that a scene can swap one by its uniform

---The defaults of an `fx.MapUv`.
maps.UV = { set = 1, transform = options.NONE, scale = { 1, 1 }, offset = { 0, 0 }, rotation = 0 }

---The two rows of a map's transform. The fourth number is 1 for the second set of uvs.
---@param o table An `fx.MapUv` over its defaults.
---@return number[] u
---@return number[] v
local function rows(o)
  local cos, sin = math.cos(math.rad(o.rotation)), math.sin(math.rad(o.rotation))
  local x, y = o.scale[1], o.scale[2]
  local m = o.transform ~= options.NONE and o.transform
    or { cos * x, sin * x, 0, -sin * y, cos * y, 0, o.offset[1], o.offset[2], 1 }
  return { m[1], m[4], m[7], o.set - 1 }, { m[2], m[5], m[8], 0 }
end

---Adds the maps among the options to a material's uniforms and macros.
---@param o table
---@param uniforms fx.Uniforms
---@param defines table
function maps.bind(o, uniforms, defines)
  local layers, numbers, uvs = {}, {}, {}
  for i, name in ipairs(maps.NAMES) do
    local texture, macro = o[name], "MATERIAL_" .. name:upper()
    uvs[2 * i - 1], uvs[2 * i] = rows(o[name .. "_uv"] or maps.UV)
    if texture and type(texture) ~= "userdata" then
      error(("material.new: option '%s' must be a texture, got %s"):format(name, type(texture)), 3)
    elseif texture and i <= BASE_MAPS then
      uniforms["u_" .. name], defines[macro] = texture, true
    elseif texture then
      numbers[texture] = numbers[texture] or #layers + 1
      layers[numbers[texture]], defines[macro] = texture, numbers[texture]
    end
    if texture and o[name .. "_uv"] then defines.MATERIAL_MAP_UVS = true end
  end
  if #layers > 0 then
    uniforms.u_layer_maps, defines.MATERIAL_LAYER_MAPS = layers, #layers
  end
  if defines.MATERIAL_MAP_UVS then uniforms.u_map_uvs = uvs end
end

---Takes the last maps out of a shader's macros until it has no more than 16 samplers.
---@param defines table
---@return string[] dropped Their names.
function maps.fit(defines)
  local left, dropped = SAMPLERS, {}
  for macro, count in pairs(OTHER_SAMPLERS) do
    left = left - (defines[macro] and count or 0)
  end
  for i, name in ipairs(maps.NAMES) do
    local macro = "MATERIAL_" .. name:upper()
    if defines[macro] and i <= BASE_MAPS then
      left = left - 1
    elseif defines[macro] and defines[macro] > left then
      defines[macro], dropped[#dropped + 1] = nil, name
    end
  end
  if #dropped > 0 then defines.MATERIAL_LAYER_MAPS = left > 0 and left or nil end
  return dropped
end

return maps
