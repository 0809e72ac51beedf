---Rigid bodies: balls, boxes and convex hulls that collide, stack, roll and float. All that changes
---is plain data in `fx.state`, so the simulation continues exactly after a reload or a seek.
---
---```lua
---local physics = require("fx.physics")
---local state, space = fx.state { bodies = {} }, physics.new { ground = 0 }
---local box, shader = fx.mesh.box(), fx.shader()
---function fx.update(dt)
---  if fx.tick % 30 == 1 then physics.drop(state, "box", { position = { 0, 2, 0 }, size = 0.3 }) end
---  space:update(state, dt)
---end
---function fx.draw()
---  local pass = fx.pass { camera = camera, clear = { 0, 0, 0 } }
---  for _, body in ipairs(state.bodies) do
---    pass:draw(box, shader, physics.transform(body))
---  end
---end
---```
local impacts = require("fx.impacts")
local options = require("fx.internal.options")
local rigid = require("fx.internal.rigid")

local physics = {}

local TICK = 1 / 60
local VANISH_S = 0.5 -- a body shrinks away over the end of its lifetime
local MOST_IDS = 0x7fffffff
local IDENTITY = fx.mat4()

-- Each setting's default, least and greatest value.
local SETTINGS = {
  gravity = { 9.81, -1000, 1000 },
  limit = { 2000, 1, 10000 },
  iterations = { 5, 1, 200 },
  cell = { 0.25, 0.01, 100 },
  water_density = { 998, 1, 20000 },
  water_damping = { 3, 0, 1000 },
  rolling_resistance = { 0.012, 0, 1 },
}

---@alias fx.Height number|fun(x: number, z: number): number?, number?, number?

---@class fx.SpaceOptions
---@field ground? fx.Height Its height in metres. Default: no ground.
---@field level? fx.Height The water's height in metres; a function gives nil where there is none, and may also give the current along x and z. Default: no water.
---@field cell? number How far apart a `ground` function is sampled, in metres. Default 0.25.
---@field gravity? number Downwards, in m/s². Default 9.81.
---@field limit? integer Past this many bodies, the oldest goes. Up to 10,000. Default 2000.
---@field iterations? integer The fewest iterations of the solver, which takes more while there are few contacts. More make great heaps stiffer. Default 5.
---@field water_density? number In kg/m³. Default 998.
---@field water_damping? number Per second, for the waves that a body makes. Default 3.
---@field rolling_resistance? number The slope on which a ball just keeps its speed. Default 0.012.

---What bodies collide with: the ground, obstacles and water. Each option is also a field that can
---be assigned.
---@class fx.Space: fx.SpaceOptions
---@field package obstacles fx.Obstacle[]
---@field package engine? userdata
local Space = {}
Space.__index = Space

---@class fx.Obstacle
---@field transform fx.mat4 Change it in `update`, and it pushes and carries what it touches.
---@field package meshes fx.Mesh[]

---Plain data. Assign any field to push a body around, and add fields of your own.
---@class fx.Body
---@field shape "ball"|"box"|"hull"
---@field position fx.vec3 Of its centre of mass.
---@field velocity fx.vec3 In m/s.
---@field rotation fx.quat
---@field spin fx.vec3 In radians a second, about the world's axes.
---@field radius? number Of a ball.
---@field size? fx.vec3 A box's edges.
---@field scale? number From a hull's mesh to the world.
---@field density number
---@field bounce number
---@field friction number
---@field lifetime? number
---@field age number Seconds.
---@field asleep boolean Whether it has come to rest. Any change or touch wakes it.
---@field id integer Counts the drops.
---@field package leeway number Seconds for which it can go straight on.
---@field package corners? string
---@field package center? fx.vec3 A hull's centre of mass, in its mesh.

---A table of `fx.state`, or one within it.
---@class fx.PhysicsState
---@field bodies? fx.Body[] Oldest first.
---@field impacts? fx.Impact[] If there is such a list, it gains an impact whenever a body meets the water.
---@field dropped? integer How many bodies there have been.
---@field contacts? string What the solver carries from one tick to the next.

---@param where string
---@param space table
local function check_settings(where, space)
  for name, limits in pairs(SETTINGS) do
    local value, least, most = space[name], limits[2], limits[3]
    if not options.is_within(value, least, most) then
      error(("%s: '%s' must be a number from %g to %g"):format(where, name, least, most), 3)
    end
  end
  for _, name in ipairs { "ground", "level" } do
    local height = space[name] or 0
    if type(height) ~= "function" and not options.is_within(height, -1e4, 1e4) then
      error(("%s: '%s' must be a height within 10 km, or a function"):format(where, name), 3)
    end
  end
end

---The meshes of a mesh or a model, or nothing for any other value.
---@param thing any
---@return fx.Mesh[]?
local function meshes_of(thing)
  if getmetatable(thing) == "fx.Mesh" then return { thing } end
  if type(thing) ~= "table" or type(thing.parts) ~= "table" then return nil end
  local meshes = {}
  for i, part in ipairs(thing.parts) do
    meshes[i] = part.mesh
  end
  return meshes
end

---Makes a space. It is not state: make it while loading.
---@param given? fx.SpaceOptions
---@return fx.Space
function physics.new(given)
  ---@type table<string, any>
  local defaults = { ground = options.NONE, level = options.NONE }
  for name, limits in pairs(SETTINGS) do
    defaults[name] = limits[1]
  end
  local space = options.check("physics.new", given, defaults)
  check_settings("physics.new", space)
  space.obstacles = {}
  return setmetatable(space, Space)
end

---@class fx.ObstacleOptions
---@field transform? fx.mat4 Default: none.

---Makes the triangles of a mesh or a model stop bodies, from both sides. It may be of any shape.
---@param thing fx.Mesh|fx.LitModel A model counts as it is at rest.
---@param given? fx.ObstacleOptions
---@return fx.Obstacle
function Space:add(thing, given)
  local o = options.check("space:add", given, { transform = IDENTITY })
  options.vector("space:add", o, 16, "transform")
  local meshes = meshes_of(thing)
  if not meshes then error("space:add: expected a mesh or a model, got " .. type(thing), 2) end
  local obstacle = { meshes = meshes, transform = fx.mat4():set(o.transform) }
  self.obstacles[#self.obstacles + 1] = obstacle
  return obstacle
end

---Takes away what `add` added.
---@param obstacle fx.Obstacle
function Space:remove(obstacle)
  for i, known in ipairs(self.obstacles) do
    if known == obstacle then
      table.remove(self.obstacles, i)
      return
    end
  end
  error("space:remove: that is not an obstacle of this space", 2)
end

-- By mesh or model, since a scene drops the same one again and again.
local hulls = setmetatable({}, { __mode = "k" })

---@param body table
---@param thing fx.Mesh|fx.LitModel
---@param length? number Its longest side.
local function shape_as_hull(body, thing, length)
  if not hulls[thing] then
    local meshes = meshes_of(thing)
    if not meshes then
      error('physics.drop: expected "ball", "box", a mesh or a model, got ' .. type(thing), 3)
    end
    local corners, center, low, high = rigid.hull(meshes)
    if not corners then error("physics.drop: " .. center, 3) end
    hulls[thing] = { corners = corners, center = center, length = math.max((high - low):unpack()) }
  end
  local hull = hulls[thing]
  body.shape, body.corners, body.center = "hull", hull.corners, hull.center:copy()
  body.scale = length and length / hull.length or 1
end

---@class fx.BodyOptions
---@field position fx.Vector Of its centre of mass.
---@field velocity? fx.Vector In m/s. Default: at rest.
---@field rotation? number|fx.quat Degrees about y, or a quaternion. Default: none.
---@field spin? fx.Vector In radians a second. Default: none.
---@field radius? number Half of `size`. Default 0.05 m for a ball.
---@field size? number|fx.Vector A ball's diameter, a hull's longest side, or a box's edge or edges. Default 0.1 m, and a hull keeps its own.
---@field density? number In kg/m³; below 998 it floats. Default 500.
---@field bounce? number The share of its speed that it keeps in a collision. Between two bodies, the greater value counts. Default 0.6 for a ball, else 0.2.
---@field friction? number The coefficient of friction. Between two bodies, the geometric mean counts. Default 0.5.
---@field lifetime? number Seconds until it has shrunk away. Default: it stays.

---Adds a body to `state.bodies`. A mesh or a model becomes its convex hull, of up to 32 corners.
---@param state fx.PhysicsState
---@param shape "ball"|"box"|fx.Mesh|fx.LitModel
---@param given fx.BodyOptions
---@return fx.Body
function physics.drop(state, shape, given)
  local where = "physics.drop"
  if type(state) ~= "table" then error(where .. ": expected a table of fx.state first", 2) end
  local o = options.check(where, given, {
    position = options.REQUIRED,
    velocity = { 0, 0, 0 },
    rotation = fx.quat(),
    spin = { 0, 0, 0 },
    radius = options.NONE,
    size = options.NONE,
    density = 500,
    bounce = shape == "ball" and 0.6 or 0.2,
    friction = 0.5,
    lifetime = options.NONE,
  })
  options.vector(where, o, 3, "position", "velocity", "spin")
  local turn = o.rotation ---@type any
  if options.is_finite(turn) then o.rotation = fx.quat.axis_angle({ 0, 1, 0 }, math.rad(turn)) end
  options.vector(where, o, 4, "rotation")
  options.positive(where, o, "radius", "lifetime")
  if shape == "box" and type(o.size) ~= "number" then
    options.vector(where, o, 3, "size")
  else
    options.positive(where, o, "size")
  end
  if o.radius and o.size then error(where .. ": give 'radius' or 'size', not both", 2) end
  local size, q = o.size or o.radius and 2 * o.radius, o.rotation
  local body = {
    id = (state.dropped or 0) % MOST_IDS + 1,
    position = fx.vec3(o.position),
    velocity = fx.vec3(o.velocity),
    rotation = fx.quat(q[1], q[2], q[3], q[4]),
    spin = fx.vec3(o.spin),
    density = o.density,
    bounce = o.bounce,
    friction = o.friction,
    lifetime = o.lifetime,
    age = 0.0,
    asleep = false,
    leeway = 0.0,
  }
  if type(shape) == "string" or shape == nil then
    body.shape = options.choose(where, "shape", shape, { ball = "ball", box = "box" })
    body.radius = shape == "ball" and (size or 0.1) / 2 or nil
    body.size = shape == "box" and fx.vec3(size or 0.1) or nil
  else
    shape_as_hull(body, shape, size)
  end
  local ok, problem = rigid.check(body)
  if not ok then error(where .. ": " .. problem, 2) end
  state.bodies = state.bodies or {}
  state.bodies[#state.bodies + 1], state.dropped = body, (state.dropped or 0) + 1
  return body
end

---Removes the bodies that are past their lifetime, and then the oldest that are past the limit.
---@param bodies fx.Body[]
---@param limit number
---@param dt number
local function grow_older(bodies, limit, dt)
  local count, kept = #bodies, 0
  for i = 1, count do
    local body = bodies[i]
    body.age = body.age + dt
    if body.age < (body.lifetime or math.huge) then
      kept = kept + 1
      if kept < i then bodies[kept] = body end
    end
  end
  local excess = math.max(kept - math.floor(limit), 0)
  if excess > 0 then table.move(bodies, excess + 1, kept, 1) end
  for i = count, kept - excess + 1, -1 do
    bodies[i] = nil
  end
end

---Adds an impact for the instant within the tick at which a falling body met the water.
---@param list fx.Impact[]
---@param entry { position: fx.vec3, velocity: fx.vec3, gap: number, radius: number, depth: number } As the tick began.
---@param gravity number
---@param dt number
local function add_impact(list, entry, gravity, dt)
  local from, velocity = entry.position, entry.velocity
  local falling = math.sqrt(math.max(velocity.y ^ 2 + 2 * gravity * entry.gap, 0))
  local after = math.min(2 * entry.gap / math.max(falling - velocity.y, 1e-9), dt)
  local speed = fx.vec3(velocity.x, velocity.y - gravity * after, velocity.z):length()
  local x, z = from.x + velocity.x * after, from.z + velocity.z * after
  impacts.add(list, x, z, speed, entry.radius, dt - after, entry.depth)
end

---Moves the bodies on by a tick. Call `impacts.update` before it, if the state has impacts.
---@param state fx.PhysicsState
---@param dt number Seconds, up to 0.1.
function Space:update(state, dt)
  if type(state) ~= "table" or not options.is_within(dt, 1e-5, 0.1) then
    error("space:update: expected a table of fx.state, and from 0.00001 to 0.1 seconds", 2)
  end
  check_settings("space:update", self)
  local bodies = state.bodies or {}
  grow_older(bodies, self.limit, dt)
  if #bodies == 0 then
    state.contacts = nil
    return
  end
  local settings = { dt = dt, ground = self.ground or nil, level = self.level or nil }
  for name in pairs(SETTINGS) do
    settings[name] = self[name]
  end
  settings.limit, settings.iterations = nil, math.floor(self.iterations)
  local placed = {}
  for _, obstacle in ipairs(self.obstacles) do
    for _, mesh in ipairs(obstacle.meshes) do
      placed[#placed + 1] = obstacle.transform or IDENTITY
      placed[#placed + 1] = mesh
    end
  end
  self.engine = self.engine or rigid.engine()
  local contacts, entries = rigid.step(self.engine, settings, bodies, placed, state.contacts)
  if not contacts then error("space:update: " .. entries, 2) end
  state.contacts = contacts
  for _, entry in ipairs(state.impacts and entries or {}) do
    add_impact(state.impacts, entry, self.gravity, dt)
  end
end

---Where to draw a body: the matrix for a sphere of radius 1, a box of size 1, or the mesh or model
---that was dropped. Between ticks the body moves on at its own speed.
---@param body fx.Body
---@param into? fx.mat4 A matrix to set and return, in place of a new one.
---@return fx.mat4
function physics.transform(body, into)
  local ahead, shown = math.max(fx.time - fx.tick * TICK, 0), 1
  if body.lifetime then
    local left = math.min(math.max((body.lifetime - body.age - ahead) / VANISH_S, 1e-3), 1)
    shown = left * (2 - left)
  end
  local m = into and into:set(IDENTITY) or fx.mat4()
  m:translate(body.position)
  if ahead > 1e-9 and not body.asleep then
    local spin = fx.vec3(body.spin)
    m:translate(fx.vec3(body.velocity):scale(math.min(ahead, body.leeway)))
    if spin:length() > 0 then m:rotate(spin, spin:length() * ahead) end
  end
  m:rotate(body.rotation):scale(assert(body.radius or body.scale or body.size))
  if shown < 1 then m:scale(shown) end
  return body.center and m:translate(-body.center) or m
end

return physics
