---Stands a model of any size on the floor, and fits it in the view.
local framing = {}

local MOMENTS = 12 -- of a clip, at which its reach is measured
local EXACT_VERTICES = 100000 -- past these, the quick box is used, which may leave it floating
local SIDE = fx.vec3(0.5, 0, 1):normalize() -- from which the model is seen
local FILL = 0.94 -- of the view's width or height, by the box around the model

---@param thing fx.LitModel
---@param clip? integer
---@return fx.vec3 min
---@return fx.vec3 max
local function reach(thing, clip)
  if not clip then return thing.min, thing.max end
  local vertices, low, high = 0, fx.vec3(math.huge), fx.vec3(-math.huge)
  for _, part in ipairs(thing.parts) do
    vertices = vertices + part.mesh:counts()
  end
  for i = 0, MOMENTS do
    local pose = thing:pose(clip, thing.clips[clip].duration * i / MOMENTS, { loop = false })
    local least, most = (vertices <= EXACT_VERTICES and pose:mesh() or pose):bounds()
    low, high = low:min(least), high:max(most)
  end
  return low, high
end

---@class viewer.Stand
---@field place fx.mat4 The model's transform.
---@field scale number
---@field rotation fx.quat
---@field turn number Degrees about y.
---@field extent fx.vec3 Of the box around the model before it is turned, in metres.

---Stands a model on the origin, with room for all that a clip does.
---@param thing fx.LitModel
---@param clip? integer
---@param size number Of the longest side, in metres.
---@param turn number
---@param up "y"|"z" The model's own vertical axis.
---@return viewer.Stand
function framing.stand(thing, clip, size, turn, up)
  local upright = fx.quat.axis_angle({ 1, 0, 0 }, up == "z" and -math.pi / 2 or 0)
  local least, most = reach(thing, clip)
  least, most = upright * least, upright * most
  local low, high = least:min(most), least:max(most)
  local extent, middle = high - low, (low + high) / 2
  local longest = math.max(extent.x, extent.y, extent.z)
  local scale = longest > 0 and size / longest or 1
  local turned = fx.quat.axis_angle({ 0, 1, 0 }, math.rad(turn))
  local place = fx.mat4.rotation(turned)
    * fx.mat4.scaling(scale)
    * fx.mat4.translation(-middle.x, -low.y, -middle.z)
    * fx.mat4.rotation(upright)
  return {
    place = place,
    scale = scale,
    rotation = turned * upright,
    turn = turn,
    extent = extent * scale,
  }
end

---Puts the camera as near as it can be while it sees the whole box.
---@param camera fx.Camera
---@param stand viewer.Stand
---@param rise number The slope up to the eye.
---@param aspect number Width over height.
function framing.aim(camera, stand, rise, aspect)
  local to_eye = (SIDE + fx.vec3(0, rise, 0)):normalize()
  local extent, turn = stand.extent, stand.turn
  local right = fx.vec3(0, 1, 0):cross(to_eye):normalize()
  local up, slope = to_eye:cross(right), FILL * math.tan(math.rad(camera.fov / 2))
  local turned, distance = fx.mat4.rotation({ 0, 1, 0 }, math.rad(turn)), 1
  for i = 0, 7 do
    local corner = turned:direction(extent * fx.vec3(i % 2 - 0.5, i // 2 % 2 - 0.5, i // 4 - 0.5))
    local aside = math.max(math.abs(corner:dot(right)) / aspect, math.abs(corner:dot(up)))
    distance = math.max(distance, corner:dot(to_eye) + aside / slope)
  end
  local target = fx.vec3(0, extent.y / 2, 0)
  camera.target, camera.position = target, target + to_eye * distance
end

return framing
