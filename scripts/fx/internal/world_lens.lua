-- A world's depth of field and motion blur: what the camera does, and how fast each thing moves.
local bounds = require("fx.internal.bounds")
local depth_of_field = require("fx.depth_of_field")
local motion_blur = require("fx.motion_blur")
local things = require("fx.internal.world_things")
local written = require("fx.internal.written")

local lens = {}

local STEP, TICK = motion_blur.STEP, 1 / 60
local LEAST_PIXELS_S = 70 -- what is slower in the image blurs by under a pixel and a half
local LEAP_M = 1 -- what is moved further in a tick has been put somewhere else, and has no speed

-- a + b * share, element by element.
local function add_scaled(a, b, share)
  local sum = fx.mat4()
  for i = 1, 16 do
    sum[i] = a[i] + b[i] * share
  end
  return sum
end

-- How far a matrix is from where the last tick's values would have put it.
local function nudge_of(last, now, expected)
  local by = add_scaled(now, last and last.expected or now, -1)
  local leaps = fx.vec3(by[13], by[14], by[15]):length() >= LEAP_M
  return { expected = expected, by = not leaps and by or nil }
end

---Notes how far the scene's writing has moved each thing, and the camera, in this tick.
---@param world fx.World
---@param dt number
---@param camera? fx.Camera
function lens.update(world, dt, camera)
  local nudges = world.state.nudges
  local place = world.motion_blur and camera and camera:view():inverse()
  nudges.camera = place
      and nudge_of(nudges.camera, place, assert(camera):view(fx.time + dt):inverse())
    or nil
  for _, thing in ipairs(world.motion_blur and world.moving or {}) do
    if written.any(thing.values) then
      local key, now = thing.values.key, things.matrix_at(world, thing, fx.time)
      nudges[key] = nudge_of(nudges[key], now, things.matrix_at(world, thing, fx.time + dt))
    end
  end
end

-- Gives each thing that moves its matrix a moment later.
local function look_ahead(world)
  -- The samples of an export fall between ticks, where what is written must go on moving.
  local ahead = fx.sample_interval > 0 and fx.time - fx.tick * TICK or 0
  for _, thing in ipairs(world.moving) do
    local nudge = world.state.nudges[thing.values.key]
    thing.next = things.matrix_at(world, thing, fx.time + STEP)
    if nudge and nudge.by then
      thing.matrix = add_scaled(thing.matrix, nudge.by, ahead / TICK)
      thing.next = add_scaled(thing.next, nudge.by, (ahead + STEP) / TICK)
    end
  end
end

local function focus(world, frame, take)
  local point = take.focus or world.focus or take.f_stop and (take.look_at or frame.camera.target)
  if not point then return end
  local parts = world.parts
  parts.depth_of_field = parts.depth_of_field
    or depth_of_field.new { blades = world.blades, scale = world.scale, quality = world.quality }
  frame.focus = parts.depth_of_field
  frame.focus.focus, frame.focus.f_stop = point, take.f_stop or world.f_stop
  frame.focus:set(frame.camera)
  table.insert(frame.uniforms, frame.focus.uniforms)
end

---Puts the camera and its lens in the frame. The things must be at the frame's time.
---@param world fx.World
---@param frame fx.WorldFrame
---@param source fx.Camera|fx.CameraPath
function lens.begin(world, frame, source)
  local path = type(source) == "table" and source --[[@as fx.CameraPath]] or nil
  frame.camera = path and path:at() or source --[[@as fx.Camera]]
  focus(world, frame, path and path:take() or {})
  if not world.motion_blur then return end
  frame.next_view = path and path:view_after(STEP) or frame.camera:view(fx.time + STEP)
  local nudge = world.state.nudges.camera
  if nudge and nudge.by then
    frame.next_view = add_scaled(frame.next_view:inverse(), nudge.by, STEP / TICK):inverse()
  end
  local moved = frame.next_view:inverse():point(0, 0, 0)
    - frame.camera:view():inverse():point(0, 0, 0)
  world.parts.rain.camera_velocity = moved / STEP
  look_ahead(world)
end

-- About that of its quickest part, in its own units a second.
local function own_speed(thing)
  local look, matrix = thing.look, thing.matrix
  local scale = math.max(matrix:direction(1, 0, 0):length(), 1e-9)
  if not thing.next then
    local spin = thing.spin and fx.vec3(thing.spin):length() or 0
    return fx.vec3(thing.velocity):length() / scale + spin * look.min:distance(look.max) / 2
  end
  local most = 0
  for _, corner in ipairs { look.min, look.max, fx.vec3(look.min.x, look.max.y, look.min.z) } do
    most = math.max(most, matrix:point(corner):distance(thing.next:point(corner)))
  end
  return most / (STEP * scale)
end

local function movers_of(frame)
  local movers = {}
  for _, thing in ipairs(frame.moving) do
    local look = thing.look
    local moves = thing.velocity or thing.next and thing.next ~= thing.matrix
    if moves and thing.shown and look.depth and look.min then
      -- A pose reaches beyond the bounds of the first one.
      local half = (look.max - look.min) / 2
      movers[#movers + 1] = {
        thing = thing,
        middle = look.min + half,
        half = half + fx.vec3(look.moves and half:length() / 2 or 0),
        speed = own_speed(thing),
      }
    end
  end
  return movers
end

local function add_mover(part, mover)
  local thing = mover.thing
  part:add {
    draw = function(pass)
      thing.look.depth(pass, thing.matrix)
    end,
    min = mover.middle - mover.half,
    max = mover.middle + mover.half,
    transform = thing.matrix,
    next = thing.next,
    velocity = thing.velocity,
    spin = thing.spin,
  }
end

local function blur(world, frame, name, scale, image, camera, next_view)
  frame.movers = frame.movers or movers_of(frame)
  if #frame.movers == 0 and frame.next_view == frame.camera:view() then return end
  local part = world.parts[name] or motion_blur.new { scale = scale, quality = world.quality }
  world.parts[name] = part
  local width, rows = image:size()
  local matrix = camera:projection(width / rows) * camera:view()
  for _, mover in ipairs(frame.movers) do
    local pixel = bounds.pixel(mover.middle, mover.half, matrix * mover.thing.matrix, rows)
    if pixel and mover.speed > LEAST_PIXELS_S * pixel then add_mover(part, mover) end
  end
  part:apply(image, camera, next_view, frame.uniforms)
end

---Blurs what moves in the planar reflection.
---@param world fx.World
---@param frame fx.WorldFrame
function lens.blur_reflection(world, frame)
  if not frame.next_view then return end
  local mirror = world.parts.mirror
  local next_view = frame.next_view * fx.mat4.reflection { 0, 1, 0, -frame.level }
  blur(world, frame, "mirror_blur", mirror.scale, mirror.target, mirror.camera, next_view)
end

---Blurs the image by distance, and then by motion.
---@param world fx.World
---@param frame fx.WorldFrame
function lens.blur(world, frame)
  local parts, image = world.parts, world.parts.picture.hdr
  if frame.focus then frame.focus:apply(image, frame.camera, parts.surface and parts.mirror) end
  if frame.next_view then
    blur(world, frame, "motion_blur", world.scale, image, frame.camera, frame.next_view)
  end
end

return lens
