-- Cars, signals and walkers: their rules, which need no image.
local dice = require("fx.dice")
local figure = require("fx.figure")
local path = require("fx.path")
local traffic = require("fx.traffic")
local vehicle = require("fx.vehicle")

local TICK = 1 / 60

local function straight(length)
  return path.new { { 0, 0, 0 }, { 0, 0, length } }
end

local function circle(radius)
  local points = {}
  for i = 0, 24 do
    local angle = i % 24 * math.pi / 12
    points[i + 1] = { radius * math.sin(angle), 0, radius * math.cos(angle) }
  end
  return path.new(points)
end

local function drive(cars, lane, from, to, each)
  for tick = from * 60 + 1, to * 60 do
    traffic.update(cars, lane, TICK, tick * TICK)
    if each then each(tick * TICK) end
  end
end

fx.test("a signal shows green, amber and red in turn, from its offset", function(t)
  local timing = traffic.timing { green = 5, amber = 1, red = 4, offset = 2 }
  for time, aspect in pairs {
    [0] = "green",
    [2.9] = "green",
    [3.1] = "amber",
    [4.1] = "red",
    [7.9] = "red",
    [8.1] = "green",
  } do
    t:equal(traffic.aspect(timing, time), aspect)
  end
end)

fx.test("cars queue at a red light with their brake lamps on, and leave at green", function(t)
  local lane = traffic.lane(straight(300))
  lane.stops[1] = { distance = 250, timing = traffic.timing { green = 30, red = 60, offset = 32 } }
  local cars = traffic.cars(lane, 3, { start = 10 })
  drive(cars, lane, 0, 59)
  t:between(250 - cars[3].distance - traffic.CAR_M / 2, 0, 0.6)
  for i, car in ipairs(cars) do
    t:near(car.speed, 0, 0.05)
    t:near(car.brake, 1, 0.01)
    if i < 3 then t:between(cars[i + 1].distance - car.distance - traffic.CAR_M, 1, 2) end
  end
  drive(cars, lane, 59, 72)
  t:ok(cars[1].distance > 250 and cars[1].speed > 5)
end)

fx.test("no car meets another, backs up or crosses on red, whatever the lane", function(t)
  for seed = 1, 12 do
    local roll = dice.new(seed)
    local route = seed % 2 == 0 and circle(roll(8, 25)) or straight(roll(50, 150))
    local lane = traffic.lane(route, { speed = roll(4, 14) })
    local stop = {
      distance = roll(0, route.length),
      timing = traffic.timing { green = roll(4, 9), amber = 3, red = roll(3, 9) },
    }
    lane.stops[1] = stop
    local cars = traffic.cars(lane, math.floor(roll(1, route.length / 8)), { seed = seed })
    local before, crossings, faults = {}, 0, 0
    drive(cars, lane, 0, 40, function(time)
      for i, car in ipairs(cars) do
        local ahead = cars[i + 1] and cars[i + 1].distance or cars[1].distance + route.length
        local lap = (car.distance + traffic.CAR_M / 2 - stop.distance) // route.length
        local crossed = lap > (before[i] or lap)
        local on_red = crossed and traffic.aspect(stop.timing, time) == "red"
        if on_red or car.speed < 0 or ahead - car.distance < traffic.CAR_M then
          faults = faults + 1
        end
        before[i], crossings = lap, crossings + (crossed and 1 or 0)
      end
    end)
    t:equal(faults, 0, "seed " .. seed)
    t:ok(crossings > 0, "seed " .. seed)
  end
end)

fx.test("a car takes a bend at the speed that gives 2.5 m/s² sideways", function(t)
  local lane = traffic.lane(circle(16), { speed = 20 })
  local cars = traffic.cars(lane, 1)
  drive(cars, lane, 0, 20)
  t:near(cars[1].speed / cars[1].haste, math.sqrt(2.5 * 16), 0.25)
end)

fx.test("a wheel rolls without slipping, and only the front ones steer", function(t)
  local car = vehicle.new { kind = "van", coarse = true }
  car:pose { distance = 0.02 }
  -- The point that was on the road has stayed there, so it has gone back along the car.
  t:near(car.bones[4]:point(0, -car.wheel_radius, 0), { -car.track, 0, car.axles[2] - 0.02 }, 1e-3)
  car:pose { steer = 0.3 }
  t:near(car.bones[2]:direction(0, 0, 1), { math.sin(0.3), 0, math.cos(0.3) }, 1e-5)
  t:near(car.bones[5]:direction(0, 0, 1), { 0, 0, 1 }, 1e-5)
end)

fx.test("a walker's feet stay where they land, on a bend too, and never jump or sink", function(t)
  for _, route in ipairs { straight(30), circle(3) } do
    local person, before = figure.new { height = 1.8, coarse = true }, {}
    local slid, leapt, lowest, flat = 0, 0, math.huge, 0
    for step = 100, 700 do
      person:walk(route, 0.01 * step)
      for i, foot in ipairs(person.feet) do
        local moved = foot.ankle:distance(before[i] or foot.ankle)
        if foot.since > 0.13 * person.stride and foot.since < 0.32 * person.stride then
          slid, flat = math.max(slid, moved), flat + 1
        end
        before[i], leapt, lowest =
          foot.ankle, math.max(leapt, moved), math.min(lowest, foot.ankle.y)
      end
    end
    t:ok(flat > 100)
    t:near(slid, 0, 1e-4)
    t:between(leapt, 0.02, 0.05, "a swinging foot goes two to five times as fast as the body")
    t:between(lowest, 0.06, 0.09)
  end
end)

fx.test("mistakes in traffic and walkers are named", function(t)
  local function refuses(message, call, ...)
    local arguments = table.pack(...)
    t:fails(function()
      call(table.unpack(arguments, 1, arguments.n))
    end, message)
  end
  refuses("holds 1 to 5 cars, got 6", traffic.cars, traffic.lane(straight(40)), 6)
  refuses("up to 5000 m", traffic.lane, straight(6000))
  refuses("cannot be negative", traffic.timing, { red = -1 })
  refuses("known: estate, hatchback, saloon, taxi, van", vehicle.new, { kind = "bus" })
  refuses("'umbrella' must be 3 finite numbers", figure.new, { umbrella = "red" })
end)
