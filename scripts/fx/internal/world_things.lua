-- The things in a world: each is a look, the object that the scene may write to, and where it is.
local bounds = require("fx.internal.bounds")
local options = require("fx.internal.options")
local path = require("fx.path")
local placing = require("fx.internal.placing")
local quick = require("fx.internal.quick_checks")
local track = require("fx.track")
local written = require("fx.internal.written")

local things = {}

local TOO_LATE = ": things are added while the scene loads, or a save would lose them. Add it "
  .. "there with visible = false, and set its 'visible' here; or use world:drop for a body"
local SURVEY_S, SURVEY_STEPS = 20, 40 -- how long a function of time is followed to find the bounds
local LEAST_SCALE = 1e-4 -- too small to see, yet its matrix has an inverse
local STAND_INS = { reflected = "opaque", foot = "depth" } -- for a look that lacks the layer
local ACROSS, AHEAD = fx.vec3(1, 0, 0), fx.vec3(0, 0, 1)

---The options of `fx.WorldPlace`, with their defaults.
things.PLACE = {
  position = { 0, 0, 0 },
  rotation = options.NONE,
  scale = options.NONE,
  visible = options.NONE,
  path = options.NONE,
  speed = 1.3,
  distance = options.NONE,
  moves = options.NONE,
}
local FIELDS = { "position", "rotation", "scale", "visible", "speed", "distance" }

local function object_of(values, look)
  return setmetatable({ thing = look.thing }, {
    __index = function(_, field)
      return written.get(values, field)
    end,
    __newindex = function(_, field, value)
      options.one_of("an object of a world", "field", field, values.known)
      written.set(values, field, value)
    end,
  })
end

local function length_of(value)
  return #value
end

-- A point of two numbers is an x and a z, on the ground.
local function point_of(world, where, value)
  if quick.is_vector(value, 3) then return fx.vec3(value), false end
  local flat = select(2, pcall(length_of, value)) == 2
  options.vector(where, { position = value or false }, flat and 2 or 3, "position")
  if flat then return fx.vec3(value[1], world:height(value[1], value[2]), value[2]), true end
  return fx.vec3(value[1], value[2], value[3]), false
end

---@param world fx.World
---@param where string
---@param points fx.Vector[]
---@return fx.Path route
---@return boolean grounded Whether all were given without heights.
function things.route_of(world, where, points)
  local corners, grounded = {}, true
  for i, given in ipairs(points) do
    local point, flat = point_of(world, where .. ": path", given)
    corners[i], grounded = point, grounded and flat
  end
  return path.new(corners), grounded
end

-- Stands a look on its origin, at a size.
local function fit_of(look, size)
  if not (size and look.min) then return nil end
  local middle, longest = (look.min + look.max) / 2, math.max((look.max - look.min):unpack())
  return fx.mat4.scaling(longest > 0 and size / longest or 1)
    * fx.mat4.translation(-middle.x, -look.min.y, -middle.z)
end

local function scaling_of(where, scale)
  if type(scale) ~= "number" then options.vector(where, { scale = scale }, 3, "scale") end
  local sides = fx.vec3(scale)
  for axis = 1, 3 do
    if math.abs(sides[axis]) < LEAST_SCALE then sides[axis] = LEAST_SCALE end
  end
  return fx.mat4.scaling(sides)
end

-- Tilts what is longer than high, as a car is, to the slope under it. `own` follows `place`.
local function lie_on_ground(world, look, place, own)
  local land, box = world.parts.ground, {}
  if not (land and land.max.y > land.min.y and look.min) then return end
  bounds.add(box, look.min, look.max, own)
  local sides = box.max - box.min
  if sides.z <= sides.y then return end
  local function height(axis, along)
    local at = place:point(axis * along)
    return land:height(at.x, at.z)
  end
  local long, wide = 0.3 * sides.z, math.max(0.4 * sides.x, 1e-3) -- about where wheels are
  local front, back = height(AHEAD, long), height(AHEAD, -long)
  local roll = math.atan(height(ACROSS, wide) - height(ACROSS, -wide), 2 * wide)
  place:translate(0, (front + back) / 2 - height(AHEAD, 0), 0)
  place:rotate(ACROSS, math.atan(back - front, 2 * long)):rotate(AHEAD, roll)
end

---Where a thing is at a time.
---@param world fx.World
---@param thing table
---@param time number
---@return fx.mat4
function things.matrix_at(world, thing, time)
  local object, where = thing.object, thing.where
  if thing.look.place then return thing.look.place(time, object) end
  local position, on_ground = point_of(world, where, track.value(object.position, time))
  local place = fx.mat4.translation(position)
  local turn = placing.turn(track.value(object.rotation, time) or 0)
    or error(where .. ": 'rotation' must be degrees or a quaternion", 0)
  local own = scaling_of(where, track.value(object.scale, time) or 1)
  if thing.fit then own = own * thing.fit end
  if thing.route then
    local distance = track.value(object.distance, time) or object.speed * time
    local at, heading = thing.route:travel(distance)
    if thing.grounded then at.y = world:height(at.x, at.z) end
    place, own =
      place * fx.mat4.translation(at) * fx.mat4.rotation({ 0, 1, 0 }, heading), turn * own
    on_ground = thing.grounded
  else
    place, on_ground = place * turn, on_ground and thing.look.wheeled
  end
  if on_ground then lie_on_ground(world, thing.look, place, own) end
  return place * own
end

---Brings a thing to a time.
---@param world fx.World
---@param thing table
---@param time number
function things.advance(world, thing, time)
  thing.shown = track.value(thing.object.visible, time) and true or false
  -- Cars and walkers are dear to pose and follow their own course, so once a tick will do.
  if thing.look.place and thing.posed_at == time then return end
  thing.matrix, thing.posed_at = things.matrix_at(world, thing, time), world.loaded and time
  if thing.look.advance then thing.look.advance(thing.object, time, thing.matrix) end
end

---How fast the middle of a thing has moved over the last `dt` seconds, in m/s.
---@param world fx.World
---@param thing table
---@param time number
---@param dt number
---@return fx.vec3
function things.velocity(world, thing, time, dt)
  local middle = thing.look.min and (thing.look.min + thing.look.max) / 2 or fx.vec3(0)
  return (thing.matrix:point(middle) - things.matrix_at(world, thing, time - dt):point(middle)) / dt
end

---Makes a thing.
---@param world fx.World
---@param where string The public function's name.
---@param look table From world_looks.lua.
---@param o table Its options.
---@param values table Its fields, from `written.new`.
---@return table thing
function things.new(world, where, look, o, values)
  local thing = { where = where, look = look, values = values, size = o.size }
  thing.object = object_of(values, look)
  if o.path then
    thing.route, thing.grounded = things.route_of(world, where, o.path)
  end
  thing.travels = look.travels or o.path ~= nil
  thing.changes = look.moves or o.moves or o.path ~= nil
  if not look.measure then thing.fit = fit_of(look, o.size) end
  things.advance(world, thing, 0)
  return thing
end

---A save runs the scene's file again but not its past updates, so what they added would be lost.
---@param world fx.World
---@param where string
function things.refuse_late(world, where)
  if not world.loaded then return end
  error(where .. TOO_LATE, 0)
end

---Adds a thing. Things are told apart by what they are and how many like them came before, so that
---what a scene has written to them finds its way back after most edits.
---@param world fx.World
---@param where string
---@param name string
---@param look table
---@param o table
---@param ... string More fields that may be written.
---@return fx.WorldObject
function things.put(world, where, name, look, o, ...)
  things.refuse_late(world, where)
  if o.visible == nil then o.visible = true end
  local fields = table.move(FIELDS, 1, #FIELDS, select("#", ...) + 1, { ... })
  world.counts[name] = (world.counts[name] or 0) + 1
  local values = written.new(o, fields, world.state, name .. " " .. world.counts[name])
  local thing = things.new(world, where, look, o, values)
  world.things[#world.things + 1], world.built = thing, false
  return thing.object
end

---Grows a box to hold all the places where the thing will be, as far as that can be known.
---@param world fx.World
---@param thing table
---@param box table
function things.survey(world, thing, box)
  local look, object = thing.look, thing.object
  if look.measure then
    look.measure()
    thing.fit = fit_of(look, thing.size)
  end
  for _, field in ipairs(thing.values.fields) do
    thing.changes = thing.changes or track.changes(object[field])
  end
  if look.extent then return bounds.add(box, look.extent.min, look.extent.max) end
  local seconds = type(object.position) == "table" and object.position.finish or SURVEY_S
  if thing.route and not object.distance then
    seconds = thing.route.length / math.max(math.abs(object.speed), 1e-3)
  end
  for step = 0, thing.changes and SURVEY_STEPS or 0 do
    bounds.add(
      box,
      look.min,
      look.max,
      things.matrix_at(world, thing, seconds * step / SURVEY_STEPS)
    )
  end
end

---Grows a frame's boxes to hold what moves.
---@param world fx.World
---@param frame fx.WorldFrame
function things.measure(world, frame)
  for _, thing in ipairs(world.moving) do
    local look = thing.look
    if thing.shown and look.depth then
      if look.measure then look.measure() end
      local box = look.marks and world.parts.marks and frame.marked or frame
      bounds.add(box, look.min, look.max, thing.matrix)
    end
  end
end

-- Whether a thing that keeps to its box is out of sight, or only a speck.
local function is_lost(thing, view)
  local look = thing.look
  if not (look.min and (look.marks or thing.moves == false)) then return false end
  local half = (look.max - look.min) / 2
  local pixel = bounds.pixel(look.min + half, half * 1.2, view.matrix * thing.matrix, view.rows)
  return not pixel or not look.glows and pixel * view.least > 2 * half:length()
end

---Draws one layer of those that show.
---@param pass fx.Pass
---@param list table[]
---@param layer "opaque"|"reflected"|"bulbs"|"blended"|"depth"|"panes"|"foot"|"coated"
---@param view? table A `matrix` to clip space and its `rows`. Things that span fewer than `least` rows are left out.
function things.draw(pass, list, layer, view)
  for i = 1, #list do
    local thing = list[i]
    local look = thing.look
    local draw = thing.shown and (look[layer] or look[STAND_INS[layer]])
    if draw and not (view and is_lost(thing, view)) then draw(pass, thing.matrix) end
  end
end

---The meshes of those that show and stop bodies, each with its matrix.
---@param list table[]
---@return fx.Solid[]
function things.solids(list)
  local solids = {}
  for _, thing in ipairs(list) do
    for _, solid in ipairs(thing.shown and thing.look.solids and thing.look.solids() or {}) do
      local matrix = solid.transform and thing.matrix * solid.transform or thing.matrix
      if select(2, solid.mesh:counts()) > 0 then
        solids[#solids + 1] = { mesh = solid.mesh, transform = matrix }
      end
    end
  end
  return solids
end

---The lamps or the glows of those that show.
---@param list table[]
---@param kind "lamps"|"glows"
---@param into fx.Lamp[]
---@return fx.Lamp[] into
function things.lights(list, kind, into)
  for _, thing in ipairs(list) do
    local find = thing.shown and thing.look[kind]
    for _, lamp in ipairs(find and find(thing.matrix) or {}) do
      into[#into + 1] = lamp
    end
  end
  return into
end

return things
