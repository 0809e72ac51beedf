---@meta
-- Pictures and models from files. Each file is watched, and is decoded again only once it changes.

---@class fx.TextureLoadOptions: fx.SamplerOptions
---@field srgb? boolean Decode to linear light when sampled, as colour maps need. Default false.
---@field cube? boolean Make a cube map of an equirectangular picture, whose middle lies along -z. Default false.

---Loads a PNG, JPEG, Radiance HDR, TGA or BMP picture, at its own depth. Raises if it is missing or
---cannot be decoded.
---@param path string|string[] Or a cube map's six faces: +x, -x, +y, -y, +z, -z.
---@param options? fx.TextureLoadOptions
---@return fx.Texture
function fx.texture.load(path, options) end

---Loads a glTF, GLB, OBJ, PLY, STL or FBX model as one mesh, with its nodes' transforms applied and
---without its materials. Lines and points count only in a model that has no triangles.
---@param path string
---@return fx.Mesh
function fx.mesh.load(path) end

---A material in glTF's terms. Colours are linear, and each map multiplies its factor.
---@class fx.ModelMaterial
---@field name string
---@field color fx.vec4
---@field metallic number
---@field roughness number
---@field emissive fx.vec3 From 0 to 1.
---@field alpha "opaque"|"mask"|"blend"
---@field alpha_cutoff number
---@field double_sided boolean
---@field color_map? fx.Texture
---@field metallic_roughness_map? fx.Texture Roughness in green, metallic in blue.
---@field emissive_map? fx.Texture
---@field normal_map? fx.Texture
---@field normal_scale number
---@field occlusion_map? fx.Texture In red.
---@field occlusion_strength number

---What one node of a model draws in one material.
---@class fx.ModelPart
---@field name string The node's.
---@field mesh fx.Mesh In the space of the whole model.
---@field material fx.ModelMaterial
---@field shape? fx.ModelShape If a pose can move it.

---@class fx.Model
---@field parts fx.ModelPart[]
---@field clips fx.Clip[]
---@field rig fx.Rig
---@field materials fx.ModelMaterial[] Those that the parts use.
---@field min fx.vec3 A corner of the box around it.
---@field max fx.vec3 The opposite corner.

---Loads a model's parts, materials and textures as tables. `require("fx.model")` draws them lit.
---A missing texture or MTL file is a warning.
---@param path string
---@return fx.Model
function fx.mesh.load_parts(path) end
