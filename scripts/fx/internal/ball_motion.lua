--- One ball's motion through air and water and over the ground.
local impacts = require("fx.impacts")

local motion = {}

local sqrt, min, max, pi = math.sqrt, math.min, math.max, math.pi

local WATER_DENSITY, AIR_DENSITY = 998, 1.2 -- kg/m³
local DRAG_COEFFICIENT = 0.47
local TICK = 1 / 60
local WATER_STEP = TICK / 4
local MOST_STEPS = 16 -- in one tick: the water's four, and a contact or two in each
local GRIP = 0.75 -- the share of its sideways speed that a ball keeps in a bounce
local ROLLING_RESISTANCE = 0.012 -- the slope on which a ball just stays put
local ROLLING_DAMPING = 0.8 -- per second
local SPIN_DAMPING = 0.9 -- per second, in water

---The height of the ground.
---@param world fx.BallWorld
---@param x number
---@param z number
---@return number
function motion.ground(world, x, z)
  local ground = world.ground
  if type(ground) == "function" then return ground(x, z) end
  return ground or -math.huge
end

---The volume of a sphere that is under water, in m³.
---@param radius number
---@param immersion number From the sphere's underside to the surface, in metres.
---@return number
function motion.submerged(radius, immersion)
  local s = min(max(immersion, 0), 2 * radius)
  return pi * s * s * (3 * radius - s) / 3
end

---@param ball fx.Ball
---@param world fx.BallWorld
---@return number rise_x
---@return number rise_z
local function slope(ball, world)
  local x, z, reach = ball.x, ball.z, 0.25 * ball.radius
  local here = motion.ground(world, x, z)
  return (motion.ground(world, x + reach, z) - here) / reach,
    (motion.ground(world, x, z + reach) - here) / reach
end

---Moves under a constant acceleration for `dt`, or until the centre comes down to `floor`.
---@return number seconds
---@return boolean touched
local function advance(ball, dt, ax, ay, az, floor)
  local gap, closing, pull = max(ball.y - floor, 0), -ball.vy, -ay
  local square = closing * closing + 2 * pull * gap
  local contact = math.huge
  -- Two forms of one root; each avoids the other's 0 / 0.
  if gap < math.huge and square >= 0 then
    if closing > 0 then
      contact = 2 * gap / (closing + sqrt(square))
    elseif pull > 0 then
      contact = (sqrt(square) - closing) / pull
    end
  end
  local t = min(contact, dt)
  ball.x = ball.x + (ball.vx + 0.5 * ax * t) * t
  ball.y = contact <= dt and floor or ball.y + (ball.vy + 0.5 * ay * t) * t
  ball.z = ball.z + (ball.vz + 0.5 * az * t) * t
  ball.vx, ball.vy, ball.vz = ball.vx + ax * t, ball.vy + ay * t, ball.vz + az * t
  return t, contact <= dt
end

---Gravity and quadratic drag, as they are half way through the step.
local function air_acceleration(ball, world, dt)
  local g = world.gravity
  if not world.drag then return 0, -g, 0 end
  local k = 3 * AIR_DENSITY * DRAG_COEFFICIENT / (8 * ball.density * ball.radius) -- per metre
  local vx, vy, vz = ball.vx, ball.vy, ball.vz
  -- Implicit, so that a ball as light as the air is slowed and never thrown back.
  local kept = 1 / (1 + k * sqrt(vx * vx + vy * vy + vz * vz) * dt / 2)
  vx, vy, vz = vx * kept, (vy - g * dt / 2) * kept, vz * kept
  local drag = min(k * sqrt(vx * vx + vy * vy + vz * vz), 1 / dt)
  return -drag * vx, -g - drag * vy, -drag * vz
end

---Weight, buoyancy, added mass, drag and the waves that carry energy away.
local function water_acceleration(ball, world, dt)
  local r, vx, vy, vz = ball.radius, ball.vx, ball.vy, ball.vz
  local immersion = max(world.level - (ball.y + vy * dt / 2 - r), 0)
  local displaced = WATER_DENSITY * motion.submerged(r, immersion)
  local mass = ball.density * 4 / 3 * pi * r * r * r
  local inertia = mass + displaced / 2
  local section = pi * (immersion < r and immersion * (2 * r - immersion) or r * r)
  local k = 0.5 * WATER_DENSITY * DRAG_COEFFICIENT * section / inertia
  local kept = 1 / (1 + (k * sqrt(vx * vx + vy * vy + vz * vz) + world.damping) * dt)
  local lifted = vy + world.gravity * (displaced - mass) / inertia * dt
  return vx * (kept - 1) / dt, (lifted * kept - vy) / dt, vz * (kept - 1) / dt
end

---Rolls downhill for `dt`.
local function roll(ball, world, dt, rise_x, rise_z)
  local pull = 5 / 7 * world.gravity * dt -- a solid ball puts two sevenths into its spin
  local steep = sqrt(1 + rise_x * rise_x + rise_z * rise_z)
  local vx, vz = ball.vx - pull * rise_x / steep, ball.vz - pull * rise_z / steep
  local speed = sqrt(vx * vx + vz * vz)
  local kept = max(speed * (1 - ROLLING_DAMPING * dt) - pull * ROLLING_RESISTANCE, 0)
  kept = speed > 0 and kept / speed or 0
  ball.vx, ball.vy, ball.vz = vx * kept, 0.0, vz * kept
  ball.x, ball.z = ball.x + ball.vx * dt, ball.z + ball.vz * dt
end

---Meets the ground with `left` seconds of the tick to go.
---@return number left
local function land(ball, world, left)
  local rise_x, rise_z = slope(ball, world)
  local ny = 1 / sqrt(1 + rise_x * rise_x + rise_z * rise_z)
  local nx, nz = -rise_x * ny, -rise_z * ny
  local closing = -(ball.vx * nx + ball.vy * ny + ball.vz * nz)
  local rebound = ball.bounce * closing
  if rebound * ny < world.gravity * TICK then
    roll(ball, world, left, rise_x, rise_z)
    left = 0
  else
    ball.vx = (ball.vx + closing * nx) * GRIP + rebound * nx
    ball.vy = (ball.vy + closing * ny) * GRIP + rebound * ny
    ball.vz = (ball.vz + closing * nz) * GRIP + rebound * nz
  end
  ball.spin_x, ball.spin_z = ball.vz / ball.radius, -ball.vx / ball.radius
  ball.landed = true
  return left
end

---Turns the orientation, a quaternion, by the spin.
local function turn(ball, dt)
  local a, c = ball.spin_x * dt / 2, ball.spin_z * dt / 2
  if a == 0 and c == 0 then return end
  local x, y, z, w = ball.qx, ball.qy, ball.qz, ball.qw
  x, y, z, w = x + a * w - c * y, y + c * x - a * z, z + c * w + a * y, w - a * x - c * z
  local length = sqrt(x * x + y * y + z * z + w * w)
  ball.qx, ball.qy, ball.qz, ball.qw = x / length, y / length, z / length, w / length
end

---Holds one coordinate between two walls.
local function confine(position, velocity, low, high, bounce)
  if position < low then return low, math.abs(velocity) * bounce end
  if position > high then return high, -math.abs(velocity) * bounce end
  return position, velocity
end

---Moves a ball on by `dt`, and adds an impact to `hits` at the instant that it meets the water.
---@param ball fx.Ball
---@param world fx.BallWorld
---@param dt number At most a tick.
---@param hits? fx.Impact[]
function motion.step(ball, world, dt, hits)
  local r, from_x, from_z = ball.radius, ball.x, ball.z
  local floor = motion.ground(world, from_x, from_z) + r
  local water = (world.level or -math.huge) + r
  local flooded = water > floor
  ball.y = max(ball.y, floor)
  -- One that met the water at the very end of the last tick has rung it already.
  local left, entered = dt, ball.landed and ball.y == water
  ball.landed = false
  for _ = 1, MOST_STEPS do
    if left < 1e-9 then break end
    local wet = flooded and (ball.y < water or entered)
    local step = wet and min(left, WATER_STEP) or left
    local ax, ay, az = (wet and water_acceleration or air_acceleration)(ball, world, step)
    local taken, touched = advance(ball, step, ax, ay, az, wet and floor or max(floor, water))
    left = left - taken
    entered = touched and flooded and not wet
    if entered and hits then
      local speed = sqrt(ball.vx * ball.vx + ball.vy * ball.vy + ball.vz * ball.vz)
      impacts.add(hits, ball.x, ball.z, speed, r, left)
    elseif touched and not entered then
      left = land(ball, world, left)
    end
  end
  if flooded and (ball.y < water or entered) then
    local kept = 1 - SPIN_DAMPING * dt
    ball.spin_x, ball.spin_z, ball.landed = ball.spin_x * kept, ball.spin_z * kept, true
  end

  local low, high = world.min, world.max
  ball.x, ball.vx = confine(ball.x, ball.vx, low[1] + r, high[1] - r, ball.bounce)
  ball.z, ball.vz = confine(ball.z, ball.vz, low[2] + r, high[2] - r, ball.bounce)
  if ball.x ~= from_x or ball.z ~= from_z then
    local ahead = motion.ground(world, ball.x, ball.z) + r
    local run = math.abs(ball.x - from_x) + math.abs(ball.z - from_z)
    if ahead - ball.y > 0.25 * r and ahead - floor > run then -- a kerb, too steep to climb
      ball.x, ball.z = from_x, from_z
      ball.vx, ball.vz = -ball.vx * ball.bounce, -ball.vz * ball.bounce
    else
      floor = ahead
      ball.y = max(ball.y, floor)
    end
  end
  ball.clearance = min(ball.y - floor, 1e9)
  turn(ball, dt)
end

return motion
