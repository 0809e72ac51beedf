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
---@param samplers integer How many are left for them.
---@param uniforms fx.Uniforms
---@param defines table
function maps.bind(o, samplers, uniforms, defines)
  local layers, numbers, uvs, dropped = {}, {}, {}, {}
  for i, name in ipairs(maps.NAMES) do
    local texture, macro = o[name], "MATERIAL_" .. name:upper()
    uvs[2 * i - 1], uvs[2 * i] = rows(o[name .. "_uv"] or maps.UV)
    if texture and type(texture) ~= "userdata" then
      error(("material.new: option '%s' must be a texture, got %s"):format(name, type(texture)), 3)
    elseif texture and i <= BASE_MAPS then
      samplers, uniforms["u_" .. name], defines[macro] = samplers - 1, texture, true
    elseif texture and (numbers[texture] or #layers < samplers) then
      numbers[texture] = numbers[texture] or #layers + 1
      layers[numbers[texture]], defines[macro] = texture, numbers[texture]
    elseif texture then
      dropped[#dropped + 1] = name
    end
    if texture and o[name .. "_uv"] then defines.MATERIAL_MAP_UVS = true end
  end
  if #layers > 0 then
    uniforms.u_layer_maps, defines.MATERIAL_LAYER_MAPS = layers, #layers
  end
  if defines.MATERIAL_MAP_UVS then uniforms.u_map_uvs = uvs end
  if #dropped > 0 then
    print(
      "warning: material.new: a shader has 16 samplers, so it leaves out "
        .. table.concat(dropped, ", ")
    )
  end
end

return maps
