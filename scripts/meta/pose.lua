---@meta
-- Animation. `require("fx.model")` makes poses and draws them.

---@class fx.Clip
---@field name string May be empty.
---@field duration number Seconds.

---@class fx.PoseOptions
---@field loop? boolean False holds the first and last keys outside the clip. Default true.

---A model's nodes, skins and clips.
---@class fx.Rig
local Rig = {}

---The model at a moment of a clip. It depends on nothing but these arguments.
---@param clip? string|integer A name, or an index from 1. Default: none, which is the model at rest.
---@param seconds? number
---@param options? fx.PoseOptions
---@return fx.Pose
function Rig:pose(clip, seconds, options) end

---Whether a shader can draw skins and morph targets, by including "fx/skinning.glsl".
---@param shader fx.Shader
---@return boolean
function Rig:suits(shader) end

---The geometry of an animated part, before a pose is applied.
---@class fx.ModelShape
---@field mesh fx.Mesh In its own space.
---@field joints integer How many joints may move one vertex: 0, 4 or 8.
---@field layout fx.vec4 The `u_pose_part` of "fx/skinning.glsl".
---@field morphs? fx.Texture Its `u_morphs`.

---Where every node of a model is, and the weights of its morph targets. A pose never changes.
---@class fx.Pose
local Pose = {}

---A new pose, in which each node has gone part of the way to where `other` has it.
---@param other fx.Pose Of the same model.
---@param weight number 0 or less is this pose, and 1 or more is the other.
---@return fx.Pose
function Pose:blend(other, weight) end

---The matrix of a node or joint, from its own space to the model's.
---@param node string|integer A name, or an index such as a camera's `node`. Of several with one name, the first.
---@return fx.mat4
function Pose:node(node) end

---The posed triangles as one mesh, in the model's space. This moves every vertex on the CPU.
---@return fx.Mesh
function Pose:mesh() end

---A box that holds the posed model. It is quick to find, and may be a little too large.
---@return fx.vec3 min
---@return fx.vec3 max
function Pose:bounds() end

---What it takes to draw one part's `shape` yourself. Nothing, for a part that never moves.
---@param rig fx.Rig That of the part's model.
---@param part integer An index into the `parts` of `fx.mesh.load_parts`.
---@return fx.mat4? transform From the shape's space to the model's.
---@return fx.Sampler? u_pose For "fx/skinning.glsl", if the part has a skin or morph targets.
function Pose:part(rig, part) end
