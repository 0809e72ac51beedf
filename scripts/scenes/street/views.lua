-- Where the camera can stand. Each view looks level, so that verticals stay upright, and `rise`
-- shifts the frame up by that share of its height, as an architect's lens does.
local views = {}

local PIVOT_M = 4 -- the mouse orbits a point this near, which keeps the camera out of the houses

local VIEWS = {
  street = { position = { 1.2, 1.35, 0 }, towards = { 0.2, -20 }, fov = 39.8, rise = 0.03 },
  puddle = { position = { 1.7, 0.42, -3.6 }, towards = { 2.2, -20 }, fov = 39.8, rise = -0.02 },
  shops = { position = { 2.2, 1.6, -4.5 }, towards = { -6, -15 }, fov = 39.8, rise = 0.08 },
  window = { position = { 0.2, 5.4, -2 }, towards = { -0.6, -22 }, fov = 46, rise = -0.2 },
}

views.NAMES = { "street", "puddle", "shops", "window", "walk" } -- the last is in walk.lua

---@param name string
---@return fx.Camera
function views.camera(name)
  local view = VIEWS[name]
  local projection = fx.mat4.perspective(view.fov, fx.width / fx.height, 0.25, 900)
  projection[10] = 2 * view.rise
  local position = fx.vec3(view.position)
  local ahead = fx.vec3(view.towards[1], position.y, view.towards[2]) - position
  local target = position + ahead:normalize() * PIVOT_M
  return fx.camera {
    position = position,
    target = target,
    projection = projection,
    orbit = true,
  }
end

return views
