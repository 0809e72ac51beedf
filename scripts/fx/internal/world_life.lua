-- The looks of what lives in a world: cars, signals and walkers. Beside the fields that
-- world_looks.lua lists, they may have:
--   place   a function of the time and the object that gives its matrix, in place of its object's
--   extent  the box around all the places where it will be
--   marks   a function of an `fx.marks` and its matrix, which stands in for contact shadows
--   jets    see world_jets.lua
local figure = require("fx.figure")
local jets = require("fx.internal.world_jets")
local marks = require("fx.marks")
local puppet = require("fx.internal.puppet")
local signal_mesh = require("fx.internal.signal_mesh")
local spray = require("fx.spray")
local track = require("fx.track")
local traffic = require("fx.traffic")
local vehicle = require("fx.vehicle")

local life = {}

local UP, ACROSS = fx.vec3(0, 1, 0), fx.vec3(1, 0, 0)
local DAY_LIGHTS = 7 -- as the signs of `fx.scenery` are
local END_M = 6 -- a car fades in and out over this much of each end of an open lane
local OBEYED_M = 5 -- cars obey a signal that faces them from this near their lane
local STOP_STEP_M = 0.25 -- how finely the point beside a signal is found
local FINE_PX = 12 -- to a metre, for a fine mesh: a car changes when it is 22 pixels wide
local UNSEEN_M = 4 -- nothing is drawn that stands this far outside the view
local TOUCH_M = 0.15 -- nor is a car or a walker that comes this near the camera

local function made_for(world, o)
  o.probe, o.coarse = true, world.quality == "low"
  return o
end

local function lights_of(world)
  return world.night and 1 or DAY_LIGHTS
end

local function extent_of(route, reach)
  local low, high = route.points[1], route.points[1]
  for _, point in ipairs(route.points) do
    low, high = low:min(point), high:max(point)
  end
  return { min = low - fx.vec3(reach, 0, reach), max = high + fx.vec3(reach, 2, reach) }
end

-- A route that keeps to the ground, if its points were given without heights.
local function laid(world, route, grounded)
  if not grounded then return route end
  local function settle(point, ...)
    point.y = world:height(point.x, point.z)
    return point, ...
  end
  return {
    at = function(_, distance)
      return settle(route:at(distance))
    end,
    travel = function(_, distance)
      return settle(route:travel(distance))
    end,
  }
end

local function car_look(world, car)
  local look = { thing = car, min = car.min, max = car.max, shown = 1 } ---@type table<string, any>
  function look.opaque(pass, matrix)
    if not look.unseen then car:draw(pass, matrix, look.far) end
  end
  function look.reflected(pass, matrix)
    if not (look.moves and look.unseen) then
      car:draw(pass, matrix, not look.moves or look.far or world.quality ~= "high")
    end
  end
  function look.depth(pass, matrix)
    if look.shown > 0.5 then car:draw_depth(pass, matrix) end
  end
  function look.marks(map, matrix)
    map:shade(matrix, 2 * car.max.x, 1.9 * car.max.z, 0.6, 0.92 * look.shown)
  end
  return look
end

---@param world fx.World
---@param o table
---@return table look
function life.parked(world, o)
  local car = vehicle.new(made_for(world, { kind = o.kind, color = o.color, seed = o.seed }))
  local look = car_look(world, car)
  car:pose { lights = o.lights and lights_of(world) or 0 }
  look.wheeled = true
  local hull = fx.mesh.box()
  function look.solids()
    return {
      {
        mesh = hull,
        transform = fx.mat4.translation(0, 0.42 * car.max.y, 0)
          * fx.mat4.scaling(2 * car.max.x, 0.84 * car.max.y, 2 * car.max.z),
      },
    }
  end
  function look.lamps(matrix)
    return o.lights and world.night and car:lamps(matrix, 1, world.quality == "low") or {}
  end
  return look
end

---One car of a lane.
---@param world fx.World
---@param road table From `life.road`.
---@param index integer
---@param o fx.VehicleOptions
---@return table look
function life.driven(world, road, index, o)
  local car, route = vehicle.new(made_for(world, o)), road.lane.route
  local look, way = car_look(world, car), laid(world, route, road.grounded)
  local front, back = table.unpack(car.axles)
  look.moves, look.travels, look.extent = true, true, extent_of(route, 1.5)
  local function data()
    return world.state.traffic[road.key].cars[index]
  end
  local function distance_at(time)
    return data().distance % route.length
      + data().speed * (time - world.state.traffic[road.key].time)
  end
  local function heading(from, to)
    local ahead = route:at(to) - route:at(from)
    return math.atan(ahead.x, ahead.z)
  end
  local function held(distance) -- both axles stay on an open lane
    return route.closed and distance or math.max(-back, math.min(distance, route.length - front))
  end
  function look.place(time)
    local distance = distance_at(time)
    local on = held(distance)
    local rear = way:at(on + back)
    local x, y, z = (way:at(on + front) - rear):unpack()
    return fx.mat4
      .translation(rear)
      :rotate(UP, math.atan(x, z))
      :rotate(ACROSS, -math.atan(y, math.sqrt(x * x + z * z)))
      :translate(0, 0, distance - on - back)
  end
  function look.advance(_, time)
    local now, distance = data(), distance_at(time)
    local on = held(distance)
    local steer = heading(on + front - 0.5, on + front + 0.5) - heading(on + back, on + front)
    if not route.closed then
      look.shown = math.max(0, math.min(distance / END_M, (route.length - distance) / END_M, 1))
    end
    car:pose {
      opacity = not route.closed and look.shown or nil,
      distance = now.distance // route.length * route.length + distance,
      steer = steer,
      acceleration = now.acceleration,
      brake = now.brake,
      lights = lights_of(world),
    }
  end
  function look.lamps(matrix)
    if not world.night then return {} end
    return car:lamps(matrix, look.shown, world.quality == "low")
  end
  local shade = look.marks
  function look.marks(map, matrix)
    map:tracks(road.lane, data(), car.track)
    shade(map, matrix)
  end
  local wheels = jets.wheels(car, data, 3 * index, world.night and world.quality ~= "low")
  local fans = jets.fans(world, car, data, route)
  function look.jets(draw, matrix, weather, level)
    wheels(draw, matrix, weather, look.shown)
    if look.shown == 1 then fans(draw, level) end
  end
  if world.quality == "low" then look.depth = nil end
  return look
end

---@param world fx.World
---@param timing fx.SignalTiming
---@param line number Metres before it at which cars stop.
---@return table look
function life.signal(world, timing, line)
  local post, aspect = puppet.new(made_for(world, {}), signal_mesh.build), signal_mesh.ASPECTS.red
  local look = { thing = timing, min = fx.vec3(-0.24, 0, -0.1), max = fx.vec3(0.24, 3.44, 0.42) } ---@type table<string, any>
  look.moves, look.travels, look.stop = true, true, { timing = timing, line = line }
  function look.advance(_, time)
    local lights = fx.vec3(0)
    aspect = signal_mesh.ASPECTS[traffic.aspect(timing, time)]
    lights[aspect.lamp] = 420 * lights_of(world)
    post.uniforms.u_lights = lights
  end
  function look.opaque(pass, matrix)
    post:draw(pass, matrix)
  end
  function look.lamps(matrix)
    if not world.night or world.quality == "low" then return {} end
    local at, ahead = matrix:point(0, aspect.y, 0.32), matrix:direction(0, -0.4, 1)
    return {
      {
        position = at,
        direction = ahead,
        color = aspect.color,
        lumens = 130,
        radius = 0.1,
        range = 11,
      },
    }
  end
  return look
end

---@param world fx.World
---@param o table
---@param route? fx.Path
---@param grounded? boolean
---@return table look
function life.walker(world, o, route, grounded)
  local person = figure.new(
    made_for(world, { seed = o.seed, height = o.height, coat = o.coat, umbrella = o.umbrella })
  )
  local way, speed = route and laid(world, route, grounded), 0
  local look =
    { thing = person, moves = true, travels = true, extent = route and extent_of(route, 0.6) } ---@type table<string, any>
  look.min, look.max = fx.vec3(-0.5, 0, -0.4), fx.vec3(0.4, person.height + 0.45, 0.7)
  local function distance_at(time, object)
    return o.start + (track.value(object.distance, time) or object.speed * time)
  end
  look.place = way
    and function(time, object)
      local at, heading = way:travel(distance_at(time, object))
      return fx.mat4.translation(at):rotate(UP, heading)
    end
  function look.advance(object, time, matrix)
    if not way then return person:stand(matrix, time) end
    local distance = distance_at(time, object)
    person:walk(way, distance)
    speed = (distance - distance_at(time - 0.1, object)) / 0.1
  end
  function look.opaque(pass)
    if not look.unseen then person:draw(pass, look.far) end
  end
  function look.reflected(pass)
    if not look.unseen then person:draw(pass, true) end
  end
  look.depth = world.quality ~= "low" and function(pass)
    person:draw_depth(pass)
  end or nil
  function look.marks(map, matrix)
    map:shade(matrix, 0.5, 0.55, 0.6, 0.55)
    for _, foot in ipairs(person.feet) do
      if speed > 0 then map:rings(foot.print, foot.since / speed) end
    end
  end
  look.jets = jets.walker(person, function()
    return speed
  end, o.seed)
  return look
end

local function stop_on(route, matrix, stop)
  local at, facing, nearest, found = matrix:point(0, 0, 0), matrix:direction(0, 0, 1), OBEYED_M, nil
  local along = 0
  while along <= route.length do
    local here = route:at(along)
    local away = math.sqrt((here.x - at.x) ^ 2 + (here.z - at.z) ^ 2)
    if away < nearest and (route:at(along + 0.5) - route:at(along - 0.5)):dot(facing) < -0.5 then
      nearest, found = away, along
    end
    -- The lane cannot come nearer than the nearest point so far any sooner.
    along = along + math.max((away - nearest) // STOP_STEP_M, 1) * STOP_STEP_M
  end
  return found and { distance = found - stop.line, timing = stop.timing }
end

---Finds each lane's signals, and makes the parts that what is in the world needs.
---@param world fx.World
function life.build(world)
  local parts = world.parts
  for _, road in ipairs(world.roads) do
    local stops = {}
    for _, thing in ipairs(world.things) do
      stops[#stops + 1] = thing.look.stop
        and stop_on(road.lane.route, thing.matrix, thing.look.stop)
    end
    road.lane.stops = stops
  end
  for _, thing in ipairs(world.things) do
    local look, made = thing.look, { quality = world.quality }
    if look.spouts and look.spouts[1] then look.jets = jets.streams(world, look.spouts) end
    parts.marks = parts.marks or look.marks and parts.ground and marks.new(made) or nil
    parts.spray = parts.spray or look.jets and spray.new(made) or nil
  end
end

---Adds a lane, and keeps its cars in the state for as long as they are as many and it is as long.
---@param world fx.World
---@param lane fx.Lane
---@param cars fx.Car[]
---@param grounded boolean
---@return table road
function life.road(world, lane, cars, grounded)
  local road, kept =
    { lane = lane, grounded = grounded, key = #world.roads + 1 }, world.state.traffic
  local before, length = kept[road.key], lane.route.length
  if not (before and #before.cars == #cars and before.length == length) then
    kept[road.key] = { cars = cars, length = length, time = fx.time }
  end
  world.roads[road.key] = road
  return road
end

---@param world fx.World
---@param dt number
function life.update(world, dt)
  for _, road in ipairs(world.roads) do
    local kept = world.state.traffic[road.key]
    traffic.update(kept.cars, road.lane, dt)
    kept.time = fx.time
  end
end

-- Whether a camera that sees a thing's origin at `seen` is within its box.
local function surrounds(thing, seen, view)
  if seen:length() > UNSEEN_M then return false end
  local eye = (view * thing.matrix):inverse():point(0, 0, 0)
  return eye:distance(eye:max(thing.look.min):min(thing.look.max)) < TOUCH_M
end

---The pass that draws what is left on the ground. It also notes which cars and walkers are far, out
---of view or around the camera, for the passes that follow.
---@param world fx.World
---@param frame fx.WorldFrame
function life.marks(world, frame)
  local map, view = world.parts.marks, frame.camera:view()
  local lens = frame.camera:projection()
  local margin = UNSEEN_M * math.sqrt(1 + lens[1] ^ 2)
  if map then map:clear(frame.camera) end
  for _, thing in ipairs(world.things) do
    local look = thing.look
    if thing.shown and look.marks then
      local seen = view:point(thing.matrix[13], thing.matrix[14], thing.matrix[15])
      local depth = lens[12] * seen.z + lens[16]
      look.unseen = math.abs(lens[1] * seen.x + lens[9] * seen.z + lens[13]) > depth + margin
        or surrounds(thing, seen, view)
      look.far = 0.5 * fx.height * lens[6] < FINE_PX * depth
      if map then look.marks(map, thing.matrix) end
    end
  end
  if not map then return end
  local ground = world.parts.surface.uniforms
  ground.u_marks, ground.u_marks_area = map.texture, map.uniforms.u_marks_area
end

return life
