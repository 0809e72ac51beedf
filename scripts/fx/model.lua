---Draws a model from a file, each part in its own `fx.material`.
---
---```lua
---local thing = require("fx.model").load("thing.glb")
---local place = thing:fit(2) -- 2 m across, standing on the origin
---function fx.draw()
---  local pass = picture:begin(camera, light.uniforms)
---  thing:draw(pass, place)
---  picture:finish()
---end
---```
local material = require("fx.material")
local options = require("fx.internal.options")

local model = {}

---@class fx.LitModelOptions
---@field emissive? number The cd/m² of a part that the file marks as fully emissive. Default 300.
---@field shadows? boolean Whether shadows and baked light fall on it. Default true.
---@field vertex? string Your own vertex stage for every part, with the default one's outputs.

---@class fx.LitPart
---@field name string
---@field mesh fx.Mesh
---@field material fx.Material Shared by the parts that share it in the file.

---@class fx.LitModel
---@field parts fx.LitPart[] In the order of drawing: the see-through ones come last.
---@field materials table<string, fx.Material> By their names in the file.
---@field min fx.vec3 A corner of the box around it.
---@field max fx.vec3 The opposite corner.
local Model = {}
Model.__index = Model

local DEFAULTS = { emissive = 300, shadows = true, vertex = options.NONE }

---@param found fx.ModelMaterial
---@param o fx.LitModelOptions
---@return fx.Material
local function lit_material(found, o)
  local given = { shadows = o.shadows, vertex = o.vertex }
  for key, value in pairs(found) do
    given[key] = value
  end
  given.name, given.emissive = nil, found.emissive * o.emissive
  return material.new(given)
end

---Loads a glTF, GLB, OBJ, PLY, STL or FBX file with its materials and textures.
---@param path string
---@param given? fx.LitModelOptions
---@return fx.LitModel
function model.load(path, given)
  local o = options.check("model.load", given, DEFAULTS)
  local file = fx.mesh.load_parts(path)
  local lit, named, parts = {}, {}, {}
  for _, found in ipairs(file.materials) do
    lit[found] = lit_material(found, o)
    named[found.name] = named[found.name] or lit[found]
  end
  for _, see_through in ipairs({ false, true }) do
    for _, part in ipairs(file.parts) do
      if (part.material.alpha == "blend") == see_through then
        parts[#parts + 1] = { name = part.name, mesh = part.mesh, material = lit[part.material] }
      end
    end
  end
  return setmetatable({ parts = parts, materials = named, min = file.min, max = file.max }, Model)
end

---The transform that stands the model on the origin, whatever its own units and position.
---@param size number Its longest side, in metres.
---@return fx.mat4
function Model:fit(size)
  options.positive("model:fit", { size = size or 0 }, "size")
  local extent, middle = self.max - self.min, (self.min + self.max) / 2
  local longest = math.max(extent.x, extent.y, extent.z)
  local scaling = fx.mat4.scaling(longest > 0 and size / longest or 1)
  return scaling * fx.mat4.translation(-middle.x, -self.min.y, -middle.z)
end

---Draws every part, into a pass that has a light's uniforms.
---@param pass fx.Pass
---@param ... fx.mat4|fx.Vector|number A transform, as in `pass:draw`.
function Model:draw(pass, ...)
  for _, part in ipairs(self.parts) do
    part.material:draw(pass, part.mesh, ...)
  end
end

return model
