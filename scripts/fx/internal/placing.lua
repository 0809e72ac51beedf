-- The `position` and `rotation` options that builders and worlds share.
local options = require("fx.internal.options")

local placing = {}

local UP = { 0, 1, 0 }

---Adds both options to a table of defaults.
---@param defaults table
---@return table defaults
function placing.with(defaults)
  defaults.position, defaults.rotation = { 0, 0, 0 }, options.NONE
  return defaults
end

---The matrix of a rotation, or nil if the value is none.
---@param rotation any Degrees about y, or a quaternion.
---@return fx.mat4?
function placing.turn(rotation)
  if type(rotation) ~= "number" then
    local ok, matrix = pcall(fx.mat4.rotation, rotation)
    return ok and matrix or nil
  end
  return options.is_finite(rotation) and fx.mat4.rotation(UP, math.rad(rotation)) or nil
end

---The transform that the options give. Call it from the public function itself.
---@param where string
---@param o table From `options.check`, with `position` checked too.
---@return fx.mat4
function placing.matrix(where, o)
  local turn = placing.turn(o.rotation or 0)
    or error(where .. ": option 'rotation' must be degrees or a quaternion", 3)
  return fx.mat4.translation(o.position[1], o.position[2], o.position[3]) * turn
end

return placing
