---Cars that follow a lane, slow for its bends, keep their distance and stop at signals. They are
---plain data. `world:traffic` draws them too.
---
---```lua
---local traffic = require("fx.traffic")
---local lane = traffic.lane(require("fx.path").new { { 0, 0, -50 }, { 0, 0, 50 } })
---lane.stops[1] = { distance = 45, timing = traffic.timing { green = 10, red = 8 } }
---local cars = fx.state("cars", traffic.cars(lane, 3))
---function fx.update(dt) traffic.update(cars, lane, dt) end
---```
local dice = require("fx.dice")
local options = require("fx.internal.options")

local traffic = {}

-- Each driver follows the intelligent driver model (Treiber, Hennecke and Helbing, 2000).
local PULL, EASY_BRAKE, HARD_BRAKE = 2, 2.5, 8 -- m/s²
local HEADWAY_S, GAP_M = 1.1, 1.5
local AMBER_BRAKE = 3.5 -- m/s²; a car that would need more drives on through amber
local CORNERING = 2.5 -- m/s², sideways
local LONGEST_M = 5000

---The length of road that each car takes up, in metres.
traffic.CAR_M = 4.8
---A car remembers where it was at each of the last `TRAIL` steps of `TRAIL_S` seconds.
traffic.TRAIL, traffic.TRAIL_S = 11, 0.75

---In seconds. A cycle is green, amber and red in turn.
---@class fx.SignalTiming
---@field green? number Default 10.
---@field amber? number Default 2.
---@field red? number Default 8.
---@field offset? number How far into its cycle it is at time 0. Default 0.

---Checks a signal's timing and fills in its defaults.
---@param given? fx.SignalTiming
---@return fx.SignalTiming
function traffic.timing(given)
  local o = options.check("traffic.timing", given, { green = 10, amber = 2, red = 8, offset = 0 })
  if math.min(o.green, o.amber, o.red) < 0 or o.green + o.amber + o.red == 0 then
    error("traffic.timing: 'green', 'amber' and 'red' cannot be negative, or all 0", 2)
  end
  return o
end

---What a signal shows.
---@param timing fx.SignalTiming From `traffic.timing`.
---@param time number Seconds.
---@return "green"|"amber"|"red"
function traffic.aspect(timing, time)
  local into = (time + timing.offset) % (timing.green + timing.amber + timing.red)
  return into < timing.green and "green" or into < timing.green + timing.amber and "amber" or "red"
end

---@class fx.Lane
---@field route fx.Path A car that leaves the end of an open one enters at its start.
---@field stops { distance: number, timing: fx.SignalTiming }[] Stop lines, in metres along it. Add your own.
---@field package limits number[] The speed for each metre.

local function bend_at(route, distance)
  local here = route:at(distance)
  local before, after = here - route:at(distance - 2), route:at(distance + 2) - here
  local lengths = before:length() * after:length()
  return lengths > 1 and math.acos(math.max(-1, math.min(before:dot(after) / lengths, 1))) / 2 or 0
end

---Makes a lane.
---@param route fx.Path Up to 5 km long.
---@param given? { speed: number? } On the straight, in m/s. Default 8.
---@return fx.Lane
function traffic.lane(route, given)
  local o = options.check("traffic.lane", given, { speed = 8 })
  options.positive("traffic.lane", o, "speed")
  if type(route) ~= "table" or not route.travel or route.length > LONGEST_M then
    error(("traffic.lane: expected an fx.path of up to %d m"):format(LONGEST_M), 2)
  end
  local limits, count = {}, math.floor(route.length) + 1
  for i = 1, count do
    limits[i] = math.min(o.speed, math.sqrt(CORNERING / math.max(bend_at(route, i - 1), 1e-9)))
  end
  for back = 2 * count - 1, 0, -1 do -- brake before each bend, and twice round for the seam
    local i, after = back % count + 1, (back + 1) % count + 1
    limits[i] = math.min(limits[i], math.sqrt(limits[after] ^ 2 + EASY_BRAKE))
  end
  return { route = route, stops = {}, limits = limits }
end

---@class fx.Car
---@field distance number Of its middle along the lane, in metres. It grows from lap to lap.
---@field speed number In m/s.
---@field acceleration number In m/s², smoothed as its springs feel it.
---@field brake number From 0 to 1.
---@field haste number The share of the lane's speed that its driver likes.
---@field trail number[] Earlier values of `distance`, newest first.
---@field trailed number When the newest was taken, in seconds.

local function limit_at(lane, car)
  return car.haste * lane.limits[math.floor(car.distance % lane.route.length) + 1]
end

-- Metres from a car's nose to a stop line.
local function gap_to(lane, car, stop)
  return (stop.distance - car.distance - traffic.CAR_M / 2) % lane.route.length
end

---Spreads cars along a lane, already under way. Keep them in `fx.state`.
---@param lane fx.Lane
---@param count integer At most one for each 8 m.
---@param given? { seed: number?, start: number? } `start` is the first one's distance, by default half of their spacing.
---@return fx.Car[] cars Each follows the next, and the last follows the first.
function traffic.cars(lane, count, given)
  local o = options.check("traffic.cars", given, { seed = 1, start = options.NONE })
  options.kind("traffic.cars", o, "start", "number")
  local length, roll, cars = lane.route.length, dice.new(o.seed), {}
  local most = math.max(math.floor(length / 8), 1)
  if not (math.tointeger(count) and count >= 1 and count <= most) then
    error(("traffic: a lane of %.0f m holds 1 to %d cars, got %s"):format(length, most, count), 2)
  end
  local spacing = length / count
  local slack = math.min(0.25 * spacing, (spacing - 8) / 2)
  for i = 1, count do
    local distance = (o.start or spacing / 2)
      + (i - 1) * spacing
      + (i > 1 and roll(-slack, slack) or 0)
    local car = {
      distance = distance,
      acceleration = 0,
      brake = 0,
      haste = roll(0.85, 1),
      trail = {},
      trailed = 0,
    }
    car.speed = math.min(limit_at(lane, car), math.max(spacing - 2 * slack - traffic.CAR_M, 0))
    for step = 1, traffic.TRAIL do
      car.trail[step] = distance - car.speed * traffic.TRAIL_S * (step - 1)
    end
    cars[i] = car
  end
  return cars
end

-- The deceleration that something `gap` metres ahead asks for.
local function braking(speed, gap, closing)
  local wanted = speed * HEADWAY_S + speed * closing / (2 * math.sqrt(PULL * EASY_BRAKE))
  return PULL * ((GAP_M + math.max(wanted, 0)) / math.max(gap, 0.01)) ^ 2
end

local function drive(car, ahead, gap, lane, dt, time)
  local speed, room = car.speed, gap
  local slowing = braking(speed, gap, speed - ahead.speed)
  for _, stop in ipairs(lane.stops) do
    local aspect, to_line = traffic.aspect(stop.timing, time), gap_to(lane, car, stop)
    local can_stop = speed * speed <= 2 * to_line * (aspect == "red" and HARD_BRAKE or AMBER_BRAKE)
    if aspect ~= "green" and can_stop then
      slowing = math.max(slowing, braking(speed, to_line + GAP_M - 0.3, speed))
      room = math.min(room, to_line)
    end
  end
  local pull = math.max(PULL * (1 - (speed / limit_at(lane, car)) ^ 4) - slowing, -HARD_BRAKE)
  car.speed = math.max(0, math.min(speed + pull * dt, 0.5 * room / dt))
  car.distance = car.distance + car.speed * dt
  local follow = 1 - math.exp(-dt / 0.2)
  car.acceleration = car.acceleration + ((car.speed - speed) / dt - car.acceleration) * follow
  local pressed = (pull < -0.5 or car.speed < 1 and pull < 0.2) and 1 or 0
  car.brake = car.brake + (pressed - car.brake) * math.min(3 * follow, 1)
end

---Drives the cars on by a tick.
---@param cars fx.Car[]
---@param lane fx.Lane
---@param dt number Seconds.
---@param time? number For the signals. Default `fx.time`.
function traffic.update(cars, lane, dt, time)
  if dt <= 0 then return end
  time = time or fx.time
  for i, car in ipairs(cars) do
    local ahead = cars[i + 1] or cars[1]
    local gap = ahead.distance - car.distance + (cars[i + 1] and 0 or lane.route.length)
    drive(car, ahead, gap - traffic.CAR_M, lane, dt, time)
    if time - car.trailed >= traffic.TRAIL_S - 1e-9 then
      table.insert(car.trail, 1, car.distance)
      car.trail[traffic.TRAIL + 1], car.trailed = nil, time
    end
  end
end

return traffic
