-- What is dropped into a world: it meets the ground, the water and every thing, and is drawn wet.
local balls = require("fx.balls")
local bounds = require("fx.internal.bounds")
local builder = require("fx.builder")
local looks = require("fx.internal.world_looks")

local bodies = {}

local PUDDLE_M = 0.006 -- of water on soaked ground, so that what lands there splashes

local function crate()
  local b = builder.new()
  b:box({ color = { 0.3, 0.18, 0.08 } }, { -0.47, -0.47, -0.47 }, { 0.47, 0.47, 0.47 })
  for axis = 1, 3 do
    for corner = 0, 3 do
      local from, to = { -0.5, -0.5, -0.5 }, { 0.5, 0.5, 0.5 }
      for bit, other in ipairs { axis % 3 + 1, (axis + 1) % 3 + 1 } do
        from[other] = corner & bit == 0 and -0.5 or 0.38
        to[other] = from[other] + 0.12
      end
      from[axis], to[axis] = -0.499, 0.499
      b:box({ color = { 0.46, 0.3, 0.14 } }, from, to, 0.012)
    end
  end
  return b:mesh()
end

local MESHES = { ball = balls.mesh, box = crate }
local FINISHES = { ball = { roughness = 0.3, porosity = 0 }, box = { roughness = 0.7 } }

---The look of the bodies of one name: "ball", "box", or a model's path.
---@param world fx.World
---@param name string
---@param thing? fx.LitModel The model, if the scene has loaded it itself.
---@return table look
function bodies.look(world, name, thing)
  local look = world.body_looks[name]
  if look and (not thing or look.thing == thing) then return look end
  if MESHES[name] then
    local finish = looks.merge(FINISHES[name], { color = { 1, 1, 1 } })
    look = looks.mesh(MESHES[name](), { material = finish, wet = true })
  else
    look = looks.model(thing or world:load(name), { wet = true })
  end
  world.body_looks[name] = look
  return look
end

local function place_obstacles(world, thing)
  local solids = thing.shown and thing.look.solids and thing.look.solids() or {}
  local placed = thing.obstacles or {}
  for i = 1, math.max(#solids, #placed) do
    local solid, old = solids[i], placed[i]
    local matrix = solid and (solid.matrix and thing.matrix * solid.matrix or thing.matrix)
    if old and not (solid and solid.mesh == old.mesh) then
      world.parts.physics:remove(old.obstacle)
      old = nil
    end
    if old then
      old.obstacle.transform = matrix
    elseif solid and select(2, solid.mesh:counts()) > 0 then
      old = {
        mesh = solid.mesh,
        obstacle = world.parts.physics:add(solid.mesh, { transform = matrix }),
      }
    end
    placed[i] = old or false
  end
  thing.obstacles = placed
end

---Moves the bodies on by a tick. The things must be at the tick's time.
---@param world fx.World
---@param dt number
---@param level? number Of standing water.
function bodies.update(world, dt, level)
  local parts, land = world.parts, world.parts.ground
  local function height(x, z)
    return land:height(x, z)
  end
  local flat = not land or land.min.y == land.max.y
  parts.physics = parts.physics
    or require("fx.physics").new { ground = land and (flat and land.min.y or height) }
  for _, thing in ipairs(world.things) do
    if thing.moves or not thing.obstacles then place_obstacles(world, thing) end
  end
  local puddle = land and world.state.weather.wetness > 0.5 and land.level + PUDDLE_M or nil
  parts.physics.level = level and math.max(level, puddle or level) or puddle
  parts.physics:update(world.state, dt)
end

---The bodies as things to draw.
---@param world fx.World
---@param into table[]
---@param box table Grows to hold them.
function bodies.list(world, into, box)
  for _, body in ipairs(world.state.bodies) do
    local look, matrix =
      bodies.look(world, body.look or body.shape), require("fx.physics").transform(body)
    into[#into + 1] = { look = look, matrix = matrix, shown = true, travels = true }
    local reach = matrix:direction(look.max - look.min):length() / 2
    local middle = matrix:point((look.min + look.max) / 2)
    bounds.add_point(box, middle - fx.vec3(reach))
    bounds.add_point(box, middle + fx.vec3(reach))
  end
end

return bodies
