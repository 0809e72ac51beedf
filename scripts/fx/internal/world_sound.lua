-- Tells a world's soundscape what the rain falls on, from a view down onto what stands still.
local bounds = require("fx.internal.bounds")
local recorder = require("fx.internal.recorder")
local track = require("fx.track")

local world_sound = {}

local CELLS = 160 -- along each side of the world's box
local GROUND_SURFACES = { timber = "wood" }
local AWNING_M = { 2, 4.2 } -- scenery of such a height over the ground is taken for cloth
local CAR_M = { 0.8, 2 } -- and this for metal
local EAVES_M = 2 -- a wall this high has a gutter at its foot
local GUTTER_SPACING_M = 7
local BODIES_HEARD, BLOWS_HEARD = 64, 3 -- in a tick
local GRAVITY, LEAST_BLOW = 9.81, 0.6 -- m/s², and a change of velocity in m/s

-- A thing is metal if most of its triangles are.
local function surface_of(thing)
  local made, metal = thing.look.thing, 0
  if thing.look.sound or type(made) ~= "table" then return thing.look.sound end
  for _, part in ipairs(made.parts or { { material = made } }) do
    local uniforms = part.material and part.material.uniforms
    if not (uniforms and uniforms.u_metallic) then return nil end
    local triangles = part.mesh and select(2, part.mesh:counts()) or 1
    metal = metal + (uniforms.u_metallic >= 0.5 and triangles or -triangles)
  end
  return metal > 0 and "metal" or "stone"
end

local function height_in(image, low, high, x, z)
  local column = math.floor((x - low.x) / (high.x - low.x) * CELLS)
  local row = math.floor((z - low.z) / (high.z - low.z) * CELLS)
  local inside = column >= 0 and column < CELLS and row >= 0 and row < CELLS
  local depth = inside and image:pixel(column, row) or 1
  return depth < 1 and high.y - depth * (high.y - low.y) or nil
end

local function find_gutters(image, low, high)
  local gutters, step = {}, (high - low) * (2 / CELLS)
  local function add(x, z, top, other)
    top, other = top or low.y, other or low.y
    if math.abs(top - other) < EAVES_M or math.min(top, other) > low.y + EAVES_M then return end
    local foot = fx.vec3(x, math.min(top, other), z)
    for _, gutter in ipairs(gutters) do
      if gutter:distance(foot) < GUTTER_SPACING_M then return end
    end
    gutters[#gutters + 1] = foot
  end
  local row_before = {}
  for row = 1, CELLS // 2 do
    local z, heights = low.z + (row - 0.25) * step.z, {}
    for column = 1, CELLS // 2 do
      local x = low.x + (column - 0.25) * step.x
      heights[column] = height_in(image, low, high, x, z)
      if heights[column] ~= heights[column - 1] then
        add(x, z, heights[column], heights[column - 1])
      end
      if heights[column] ~= row_before[column] then
        add(x, z, heights[column], row_before[column])
      end
    end
    row_before = heights
  end
  return gutters
end

local function look_down(casters, low, high)
  local depth = fx.texture.new { size = CELLS, format = "depth" }
  local camera = fx.camera {
    view = fx.mat4.look_at({ 0, high.y, 0 }, { 0, low.y, 0 }, { 0, 0, -1 }),
    projection = fx.mat4.ortho(low.x, high.x, -high.z, -low.z, 0, high.y - low.y),
    orbit = false,
  }
  local pass =
    fx.pass { target = depth, camera = camera, clear = { 0, 0, 0 }, name = "shelter for sound" }
  recorder.replay(pass, casters)
  return depth, find_gutters(depth:read(), low, high)
end

-- The boxes of the things whose surface is known, smallest first.
local function boxes_of(world)
  local boxes = {}
  for _, thing in ipairs(world.still) do
    local box = { surface = thing.shown and thing.look.depth and surface_of(thing), order = #boxes }
    bounds.add(box, thing.look.min, thing.look.max, thing.matrix)
    if box.surface and box.min then boxes[#boxes + 1] = box end
  end
  table.sort(boxes, function(a, b)
    local longer = a.min:distance(a.max) - b.min:distance(b.max)
    return longer < 0 or longer == 0 and a.order < b.order
  end)
  return boxes
end

local function surface_at(boxes, x, y, z, rise)
  for _, box in ipairs(boxes) do
    local low, high = box.min, box.max
    local within = x > low.x - 0.3 and x < high.x + 0.3 and z > low.z - 0.3 and z < high.z + 0.3
    if within and y < high.y + 0.1 then return box.surface end
  end
  if rise > AWNING_M[1] and rise < AWNING_M[2] then return "cloth" end
  return rise > CAR_M[1] and rise <= CAR_M[2] and "metal" or "stone"
end

---Surveys the world anew. Call it after baking.
---@param world fx.World
function world_sound.survey(world)
  local sound, land = world.parts.sound, world.parts.ground
  if not sound then return end
  local low, high, boxes = fx.vec3(world.min), fx.vec3(world.max), boxes_of(world)
  local depth, gutters = fx.cache("shelter for sound", look_down, world.roofs, low, high)
  local image = depth:read()
  for i = #sound.gutters, 1, -1 do -- the scene's own stay
    if (world.found_gutters or {})[sound.gutters[i]] then table.remove(sound.gutters, i) end
  end
  world.found_gutters, gutters = {}, { table.unpack(gutters) } -- the cache keeps its own list
  for _, thing in ipairs(world.still) do
    for _, spout in ipairs(thing.look.spouts or {}) do
      local at = thing.matrix:point(spout.position)
      gutters[#gutters + 1] = fx.vec3(at.x, spout.level or world:height(at.x, at.z), at.z)
    end
  end
  for _, gutter in ipairs(gutters) do
    sound.gutters[#sound.gutters + 1], world.found_gutters[gutter] = gutter, true
  end
  ---@diagnostic disable-next-line: invisible
  sound.surface = land and GROUND_SURFACES[land.settings.surface] or sound.surface
  function sound.above(x, z)
    local floor, top = world:height(x, z), height_in(image, low, high, x, z)
    local level = track.value(world.water_level, fx.time)
    if level and level > math.max(floor, top or floor) then return level, "water" end
    if not top or top <= floor then return floor end
    return top, surface_at(boxes, x, top, z, top - floor)
  end
end

---Plays a tick. Call it before `impacts.update`.
---@param world fx.World
---@param dt number
---@param level? number Of standing water.
function world_sound.update(world, dt, level)
  local sound = world.parts.sound
  if not sound then return end
  sound:update(dt, world.state.weather)
  sound:impacts(world.state.impacts, function(x, z)
    return math.max(world:height(x, z), level or -math.huge)
  end)
end

---The newest bodies that move, each with its velocity, to hand to `knock` after their step.
---@param world fx.World
---@return table[]
function world_sound.velocities(world)
  local list, noted = world.parts.sound and world.state.bodies or {}, {}
  for i = math.max(#list - BODIES_HEARD, 0) + 1, #list do
    if not list[i].asleep then noted[#noted + 1] = { list[i], fx.vec3(list[i].velocity) } end
  end
  return noted
end

---Plays the hardest blows of the step.
---@param world fx.World
---@param velocities table[]
---@param dt number
function world_sound.knock(world, velocities, dt)
  local blows = {}
  for i, noted in ipairs(velocities) do
    local body, before = noted[1], noted[2]
    local change = body.velocity:distance(before - fx.vec3(0, GRAVITY * dt, 0))
    local level = track.value(world.water_level, fx.time)
    local radius = body.radius or body.size and body.size:length() / 3.5 or 0.1
    local afloat = level and body.position.y < level + radius
    if change > LEAST_BLOW and not afloat then
      blows[#blows + 1] =
        { position = body.position, speed = change / 1.5, radius = radius, delay = i % 8 * dt / 8 }
    end
  end
  table.sort(blows, function(a, b)
    return a.speed > b.speed or a.speed == b.speed and a.delay < b.delay
  end)
  for i = 1, math.min(#blows, BLOWS_HEARD) do
    blows[i].gain = 1 / math.min(#blows, BLOWS_HEARD)
    world.parts.sound:knock(blows[i])
  end
end

return world_sound
