---Draws a model from a file, each part in its own `fx.material`, at rest or in a pose.
---
---```lua
---local thing = require("fx.model").load("thing.glb")
---local place = thing:fit(2) -- 2 m across, standing on the origin
---function fx.draw()
---  local pass = picture:begin(camera, light.uniforms)
---  thing:draw(pass, place, thing:pose("walk", fx.time))
---  picture:finish()
---end
---```
local material = require("fx.material")
local options = require("fx.internal.options")

local model = {}

local MUST_SKIN = "model:draw: to be posed, the part '%s' needs a vertex shader that includes "
  .. '"fx/skinning.glsl"'
local NO_CONE = "%s: lamps have no cone, so the spot light '%s' lights all in front of it"
local IDENTITY = fx.mat4()
local FAR_OVER_NEAR = 1e5 -- for a camera that the file leaves without a far plane
local LUMINANCE = { 0.2126, 0.7152, 0.0722 }

---@class fx.LitModelOptions
---@field emissive? number The cd/m² of a part that the file marks as fully emissive. Default 300.
---@field shadows? boolean Whether shadows and baked light fall on it. Default true.
---@field vertex? string Your own vertex stage for every part, with the default one's outputs. To draw a skin or morph targets, it includes "fx/skinning.glsl".
---@field material? fx.MaterialOptions Overrides each of the file's materials.

---@class fx.LitPart
---@field name string
---@field mesh fx.Mesh At rest, in the model's space.
---@field material fx.Material Shared by the parts that share it in the file.
---@field see_through boolean Whether it is blended or transmits light.
---@field package index integer In the file.
---@field package shape? fx.ModelShape
---@field package defines? table<string, integer> For its vertex stage, if a pose bends it.
---@field package rest_scale? number Of its shape, if light goes through it.
---@field package bent? fx.BentMaterial
---@field package depth? { still: fx.Shader, posed: fx.Shader } Unless its material decides its depth.

---A part's material with the vertex stage that bends it.
---@class fx.BentMaterial
---@field package source fx.Material
---@field package material fx.Material
---@field package suits boolean

---@class fx.LitModel
---@field path string As it was given.
---@field parts fx.LitPart[] In the order of drawing: the see-through ones come last.
---@field materials table<string, fx.Material> By their names in the file.
---@field clips fx.Clip[]
---@field cameras fx.ModelCamera[] At rest, in the model's space: see `place_camera`.
---@field lamps fx.ModelLamp[] At rest, in the model's space: see `place_lamps`.
---@field min fx.vec3 A corner of the box around it, at rest.
---@field max fx.vec3 The opposite corner.
---@field package rig fx.Rig
---@field package warned? boolean
local Model = {}
Model.__index = Model

local DEFAULTS = { emissive = 300, shadows = true, vertex = options.NONE, material = options.NONE }

---@param found fx.ModelMaterial
---@param o fx.LitModelOptions
---@return fx.MaterialOptions
local function material_options(found, o)
  local given = { shadows = o.shadows, vertex = o.vertex }
  for key, value in pairs(found) do
    given[key] = value
  end
  given.name, given.emissive = nil, found.emissive * o.emissive
  for key, value in pairs(o.material or {}) do
    given[key] = value
  end
  return given
end

---@param transform fx.mat4
---@return number
local function scale_of(transform)
  local x, y = transform:direction(1, 0, 0), transform:direction(0, 1, 0)
  return math.max((x:length() + y:length() + transform:direction(0, 0, 1):length()) / 3, 1e-12)
end

---@param shape? fx.ModelShape
---@return table<string, integer>?
local function bending_defines(shape)
  if not shape or (shape.joints == 0 and not shape.morphs) then return nil end
  return { SKINNING_JOINTS = shape.joints, SKINNING_MORPHS = shape.morphs and 1 or 0 }
end

---@param made table<string, fx.Shader> Those that the model has so far.
---@param defines? table<string, integer>
---@return fx.Shader
local function depth_shader(made, defines)
  local key = defines and defines.SKINNING_JOINTS .. " " .. defines.SKINNING_MORPHS or "still"
  local stages = { vertex = "fx/mesh.vert", fragment = "fx/internal/depth.frag" }
  stages.defines = defines
  made[key] = made[key] or fx.shader(stages)
  return made[key]
end

---@param self fx.LitModel
---@param part fx.LitPart
---@return fx.BentMaterial
local function bent_material(self, part)
  if not part.bent or part.bent.source ~= part.material then
    local vertex = part.material.vertex or "fx/mesh.vert"
    local variant = part.material:variant({ vertex = vertex, defines = part.defines })
    part.bent =
      { source = part.material, material = variant, suits = self.rig:suits(variant.shader) }
  end
  return part.bent
end

---@param self fx.LitModel
---@param file fx.Model
---@param o fx.LitModelOptions
local function add_parts(self, file, o)
  local lit, solid, last, depth_shaders, rest = {}, {}, {}, {}, nil
  for _, found in ipairs(file.materials) do
    local given = material_options(found, o)
    lit[found] = material.new(given)
    solid[found] = given.alpha == "opaque" and not given.vertex and not given.hook
    self.materials[found.name] = self.materials[found.name] or lit[found]
  end
  for index, found in ipairs(file.parts) do
    local part = { name = found.name, mesh = found.mesh, index = index, shape = found.shape }
    part.material, part.defines = lit[found.material], bending_defines(found.shape)
    part.see_through = part.material.see_through or false
    if part.shape and part.see_through then
      rest = rest or self.rig:pose()
      part.rest_scale = scale_of(assert(rest:part(self.rig, index)))
    end
    if solid[found.material] then
      local still = depth_shader(depth_shaders)
      part.depth = { still = still, posed = depth_shader(depth_shaders, part.defines) }
    end
    if part.defines then bent_material(self, part) end -- now, so that a draw changes nothing
    table.insert(part.see_through and last or self.parts, part)
  end
  table.move(last, 1, #last, #self.parts + 1, self.parts)
end

---Loads a glTF, GLB, OBJ, PLY, STL or FBX file with its materials, textures and clips.
---@param path string
---@param given? fx.LitModelOptions
---@return fx.LitModel
function model.load(path, given)
  local o = options.check("model.load", given, DEFAULTS)
  options.kind("model.load", o, "material", "table")
  local file = fx.mesh.load_parts(path)
  local self = setmetatable({
    path = path,
    parts = {},
    materials = {},
    clips = file.clips,
    cameras = file.cameras,
    lamps = file.lamps,
    min = file.min,
    max = file.max,
    rig = file.rig,
  }, Model)
  add_parts(self, file, o)
  return self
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

---The model at a moment of a clip. It keeps no state, so any time may be asked for in any order.
---@param clip? string|integer A name, or an index from 1. Default: none, which is the model at rest.
---@param seconds? number
---@param given? fx.PoseOptions
---@return fx.Pose
function Model:pose(clip, seconds, given)
  return self.rig:pose(clip, seconds, given)
end

---Reads a transform as `pass:draw` takes it, and the pose after it.
---@param ... any
---@return fx.mat4? transform Neither is given if there is no pose.
---@return fx.Pose? pose
local function read_pose(...)
  local count = select("#", ...)
  local pose = count > 0 and select(count, ...)
  if getmetatable(pose) ~= "fx.Pose" then return nil, nil end
  local first, second, third, fourth = ...
  if count == 1 or first == nil then return IDENTITY, pose end
  if getmetatable(first) == "fx.mat4" then return first, pose end
  if type(first) == "table" and #first == 16 then return fx.mat4(first), pose end
  local spread = type(first) == "number"
  local place = spread and fx.mat4.translation(first, second, third) or fx.mat4.translation(first)
  local scale = select(spread and 2 or 1, second, fourth)
  return scale and scale ~= pose and place * fx.mat4.scaling(scale) or place, pose
end

---@alias fx.PartDrawer fun(part: fx.LitPart, mesh: fx.Mesh, bending: table?, ...: any)

---Calls `draw` with each part's mesh, the uniforms that bend it if any do, and its transform.
---@param self fx.LitModel
---@param draw fx.PartDrawer
---@param ... any
local function each_part(self, draw, ...)
  local transform, pose = read_pose(...)
  for _, part in ipairs(self.parts) do
    local shape = part.shape
    if not pose then
      draw(part, part.mesh, nil, ...)
    elseif not shape then
      draw(part, part.mesh, nil, transform)
    else
      local place, joints = pose:part(self.rig, part.index)
      local bending = joints
        and { u_pose = joints, u_pose_part = shape.layout, u_morphs = shape.morphs }
      draw(part, shape.mesh, bending, transform * place)
    end
  end
end

---@param self fx.LitModel
---@param pass fx.Pass
---@param part fx.LitPart
---@param mesh fx.Mesh
---@param bending? table
---@param ... any
local function draw_lit(self, pass, part, mesh, bending, ...)
  local rest_scale = mesh ~= part.mesh and part.rest_scale or nil
  if not bending then
    if not rest_scale then return part.material:draw(pass, mesh, ...) end
    return part.material:draw_with(pass, mesh, { u_rest_scale = rest_scale }, ...)
  end
  bending.u_rest_scale = rest_scale
  local bent = bent_material(self, part)
  if not bent.suits then error(MUST_SKIN:format(part.name)) end
  bent.material:draw_with(pass, mesh, bending, ...)
end

---Draws every part, into a pass that has a light's uniforms. A pose is skinned and morphed on the
---GPU, and one pose can serve all the passes of a frame.
---@param pass fx.Pass
---@param ... fx.mat4|fx.Vector|number|fx.Pose|nil A transform, as in `pass:draw`; then a pose, if any.
function Model:draw(pass, ...)
  each_part(self, function(...)
    draw_lit(self, pass, ...)
  end, ...)
end

---Draws only the model's depth, which is quicker, for shadows and rain occlusion. See-through parts
---are left out.
---@param pass fx.Pass
---@param ... fx.mat4|fx.Vector|number|fx.Pose|nil As in `draw`.
function Model:draw_depth(pass, ...)
  each_part(self, function(part, mesh, bending, ...)
    if part.see_through then return end
    if not part.depth then return draw_lit(self, pass, part, mesh, bending, ...) end
    pass:draw(mesh, bending and part.depth.posed or part.depth.still, bending, ...)
  end, ...)
end

---Draws every part with your own shader in place of the materials.
---@param pass fx.Pass
---@param shader fx.Shader To draw a skin or morph targets, its vertex stage includes "fx/skinning.glsl".
---@param uniforms fx.Uniforms|table<string, any>|nil
---@param ... fx.mat4|fx.Vector|number|fx.Pose|nil As in `draw`.
function Model:draw_with(pass, shader, uniforms, ...)
  local suits = self.rig:suits(shader)
  each_part(self, function(part, mesh, bending, ...)
    if bending and not suits then error(MUST_SKIN:format(part.name)) end
    pass:draw(mesh, shader, bending and { bending, uniforms } or uniforms, ...)
  end, ...)
end

---@generic T: table
---@param original T
---@return T
local function copy_of(original)
  local copy = {}
  for key, value in pairs(original) do
    copy[key] = value
  end
  return setmetatable(copy, getmetatable(original))
end

---The same model with other materials, or with only some of its parts. It takes the same poses.
---@param choose fun(part: fx.LitPart): fx.Material|false|nil A part's material, or nothing to leave it out.
---@return fx.LitModel
function Model:with(choose)
  local other = copy_of(self)
  other.parts = {}
  for _, part in ipairs(self.parts) do
    local chosen = choose(part)
    if chosen then
      part = copy_of(part)
      part.material, part.see_through = chosen, chosen.see_through or false
      if part.defines then bent_material(other, part) end
      other.parts[#other.parts + 1] = part
    end
  end
  return other
end

---@param thing fx.ModelCamera|fx.ModelLamp
---@param transform? fx.mat4
---@param pose? fx.Pose
---@return fx.mat4 place From the thing's own space, in which it faces -z, to the world.
---@return number scale Of `transform`.
local function place_of(thing, transform, pose)
  transform = transform or IDENTITY
  local own = pose and pose:node(thing.node) or thing.transform
  return transform * own, scale_of(transform)
end

---One of the file's cameras, where a transform and a pose put it.
---@param which string|integer A name, or an index from 1.
---@param transform? fx.mat4
---@param pose? fx.Pose
---@return fx.CameraOptions options For `fx.camera`.
function Model:place_camera(which, transform, pose)
  local named = {}
  for i = #self.cameras, 1, -1 do
    named[self.cameras[i].name] = self.cameras[i]
  end
  local camera = self.cameras[which] or options.choose("model:place_camera", "camera", which, named)
  local place, scale = place_of(camera, transform, pose)
  local position, near = place:point(0, 0, 0), math.max(camera.near, 1e-4) * scale
  return {
    position = position,
    target = position + place:direction(0, 0, -1):normalize(),
    up = place:direction(0, 1, 0):normalize(),
    fov = camera.fov,
    ortho = camera.height and camera.height * scale,
    near = near,
    far = camera.far and camera.far * scale or near * FAR_OVER_NEAR,
    orbit = false,
  }
end

---The file's lamps, where a transform and a pose put them. Their light grows with the square of the
---transform's scale, so that they light the model as they did.
---@param transform? fx.mat4
---@param pose? fx.Pose
---@return fx.Lamp[] lamps Its point and spot lights, for `fx.lighting`.
---@return fx.LightingOptions? sun Its first directional light, as `sun`, `sun_direction` and `sun_color`.
function Model:place_lamps(transform, pose)
  local lamps, sun = {}, nil
  for _, lamp in ipairs(self.lamps) do
    local place, scale = place_of(lamp, transform, pose)
    local direction = place:direction(0, 0, -1):normalize()
    local intensity, spot = lamp.intensity * lamp.color:dot(LUMINANCE), lamp.kind == "spot"
    if lamp.kind == "directional" then
      sun = sun or { sun = intensity, sun_direction = -direction, sun_color = lamp.color }
    else
      if spot and not self.warned then
        self.warned = true
        fx.warn(NO_CONE:format(self.path, lamp.name))
      end
      lamps[#lamps + 1] = {
        position = place:point(0, 0, 0),
        direction = direction,
        color = lamp.color,
        lumens = intensity * scale ^ 2 * (spot and math.pi or 4 * math.pi),
        radius = 0.02 * scale,
        range = lamp.range and lamp.range * scale,
        hooded = spot,
        shadows = spot,
      }
    end
  end
  return lamps, sun
end

return model
