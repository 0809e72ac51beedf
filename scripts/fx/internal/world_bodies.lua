-- What is dropped into a world: it meets the ground, the water and every thing, and is drawn wet.
local balls = require("fx.balls")
local bounds = require("fx.internal.bounds")
local builder = require("fx.builder")
local looks = require("fx.internal.world_looks")
local physics = require("fx.physics")
local things = require("fx.internal.world_things")
local world_flow = require("fx.internal.world_flow")

local bodies = {}

local PUDDLE_M = 0.006 -- of water on soaked ground, so that what lands there splashes
local NEAR_LEVEL_M = 0.03
local ASIDE, GOLDEN_TURN = 0.02, 2.39996 -- of a ball's radius; radians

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
    look = looks.model(thing or world:load(name), { wet = true }, world.refracted)
  end
  world.body_looks[name] = look
  return look
end

---Moves a new ball aside if it is exactly over another, or they would balance in a tower.
---@param all fx.Body[] The new one is the last.
function bodies.unbalance(all)
  local new = all[#all]
  if new.shape ~= "ball" then return end
  local at, aside, turn = new.position, ASIDE * new.radius, GOLDEN_TURN * new.id
  local x, z, within = at.x, at.z, 0.5 * aside
  for i = 1, #all - 1 do
    local other = all[i]
    local across = other.shape == "ball" and math.abs(other.position.x - x) or within
    if across < within and across + math.abs(other.position.z - z) < within then
      at.x, at.z = x + aside * math.cos(turn), z + aside * math.sin(turn)
      return
    end
  end
end

---Makes the space that bodies fall into, with the world's ground.
---@param land? fx.Ground
---@return fx.Space
function bodies.space(land)
  local function height(x, z)
    return assert(land):height(x, z)
  end
  return physics.new { ground = land and (land.min.y == land.max.y and land.level or height) }
end

-- Obstacles keep the order of the things, so that a reload goes on to the same bytes.
local function place_obstacles(world)
  local space, placed, solids = world.parts.physics, world.obstacles, things.solids(world.things)
  local kept = 0
  while solids[kept + 1] and placed[kept + 1] and placed[kept + 1].mesh == solids[kept + 1].mesh do
    kept = kept + 1
    placed[kept].obstacle.transform = solids[kept].transform
  end
  while #placed > kept do
    space:remove(table.remove(placed).obstacle)
  end
  for i = kept + 1, #solids do
    local mesh, matrix = solids[i].mesh, solids[i].transform
    placed[i] = { mesh = mesh, obstacle = space:add(mesh, { transform = matrix }) }
  end
end

-- Soaked ground splashes where it is about level with the puddles' reflection.
local function water_level(world, level)
  local land = world.parts.ground
  if not land or world.state.weather.wetness < 0.5 then return level end
  local puddle = land.level + PUDDLE_M
  if level and level >= puddle then return level end
  if land.min.y == land.max.y then return puddle end
  return function(x, z)
    local height = land:height(x, z)
    local flooded = level and level > height
    return not flooded and math.abs(height - land.level) < NEAR_LEVEL_M and height + PUDDLE_M
      or level
  end
end

---Moves the bodies on by a tick.
---@param world fx.World
---@param dt number
---@param level? number Of standing water.
function bodies.update(world, dt, level)
  for _, thing in ipairs(world.moving) do
    if thing.look.solids then things.advance(world, thing, fx.time) end
  end
  if #world.moving > 0 or #world.obstacles == 0 then place_obstacles(world) end
  world.parts.physics.level = world_flow.level(world, water_level(world, level))
  world.parts.physics:update(world.state, dt)
end

---The bodies as things to draw.
---@param world fx.World
---@param into table[]
---@param box table Grows to hold them.
function bodies.list(world, into, box)
  for _, body in ipairs(world.state.bodies) do
    local look, matrix = bodies.look(world, body.look or body.shape), physics.transform(body)
    into[#into + 1] = { look = look, matrix = matrix, shown = true, travels = true }
    if not body.asleep then
      into[#into].velocity, into[#into].spin = body.velocity, body.spin
    end
    local a, b, c, _, d, e, f, _, g, h, i = matrix:unpack()
    local scale = math.max(a * a + b * b + c * c, d * d + e * e + f * f, g * g + h * h + i * i)
    local reach = math.sqrt(scale) * look.min:distance(look.max) / 2
    local middle = matrix:point(look.min:lerp(look.max, 0.5))
    bounds.add(box, middle - reach, middle + reach)
  end
end

return bodies
