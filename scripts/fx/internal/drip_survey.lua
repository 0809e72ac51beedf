--- Finds the drip points of meshes too dense to walk in Lua, from an image of their underside. It
--- sees only the lowest surface at each place.
local bounds = require("fx.internal.bounds")

local drip_survey = {}

local SIDE = 256 -- pixels
local STEEP = 1.5 -- a slope that water runs down, as in drip_points.lua

---@param meshes fx.Mesh[]
---@param transform fx.mat4
---@return fx.vec3 low
---@return fx.vec3 high
local function box_around(meshes, transform)
  local box = { min = fx.vec3(math.huge), max = fx.vec3(-math.huge) }
  for _, mesh in ipairs(meshes) do
    local least, most = mesh:bounds()
    bounds.add(box, least, most, transform)
  end
  return box.min, box.max
end

---Calls `keep` with each point that has a steep rise beside it and no steep fall.
---@param meshes fx.Mesh[]
---@param transform fx.mat4
---@param keep fun(x: number, y: number, z: number)
function drip_survey.run(meshes, transform, keep)
  local low, high = box_around(meshes, transform)
  local middle, span = (low + high) / 2, 1.05 * math.max((high - low):unpack())
  if span <= 0 then return end
  local target = fx.texture.new { size = SIDE, format = "rgba32f", depth = true }
  local camera = fx.camera {
    view = fx.mat4.look_at(middle - fx.vec3(0, span, 0), middle, { 0, 0, 1 }),
    projection = fx.mat4.ortho(-span / 2, span / 2, -span / 2, span / 2, 0, 2 * span),
    orbit = false,
  }
  local pass = fx.pass { target = target, camera = camera, clear = { 0, 0, 0, 0 }, name = "drips" }
  local shader = fx.shader { fragment = "fx/internal/drip_survey.frag" }
  for _, mesh in ipairs(meshes) do
    pass:draw(mesh, shader, transform)
  end
  local image, step = target:read(), STEEP * span / SIDE
  local function height(column, row)
    local _, y, _, hit = image:pixel(column, row)
    return hit > 0 and y or math.huge
  end
  for at = 0, (SIDE - 2) ^ 2 - 1 do
    local column, row = 1 + at % (SIDE - 2), 1 + at // (SIDE - 2)
    local x, y, z, hit = image:pixel(column, row)
    if hit > 0 then
      local a, b = height(column - 1, row), height(column + 1, row)
      local c, d = height(column, row - 1), height(column, row + 1)
      if math.max(a, b, c, d) > y + step and math.min(a, b, c, d) > y - step then keep(x, y, z) end
    end
  end
end

return drip_survey
