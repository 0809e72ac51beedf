-- Adds the plan's cars, signals and people to a world.
local check = require("parts.check")
local ground = require("parts.ground")
local path = require("fx.path")
local town = require("parts.town")

local life = {}

local TIMING = { green = 10, amber = 2, red = 10 } -- seconds
local APPROACH_M = 8 -- that the one who crosses walks along each pavement

-- Points about `step` apart along straight lines, so that a curve through them rounds only the corners.
local function route(corners, step)
  local points = { { corners[1][1], 0, corners[1][2] } }
  for i = 2, #corners do
    local from, to = fx.vec2(corners[i - 1]), fx.vec2(corners[i])
    local count = math.ceil(from:distance(to) / step)
    for k = 1, count do
      local at = from + (to - from) * (k / count)
      points[#points + 1] = { at.x, 0, at.y }
    end
  end
  local length = path.new(points).length
  for i, point in ipairs(points) do
    points[i] = { point[1], point[3] }
  end
  return points, length
end

-- One way: up the street towards the cameras, and back round the houses on the left.
local function lane(road, x)
  local far, near = ground.FAR_Z - 5, ground.NEAR_Z + 4.5
  local back = -road.width / 2 - ground.BLOCK_M - 3
  local corners = {
    { x, far + 5 },
    { x, near - 5 },
    { x - 5, near },
    { back + 5, near },
    { back, near - 5 },
    { back, far + 5 },
    { back + 5, far },
    { x - 5, far },
    { x, far + 5 },
  }
  return (route(corners, 7.5))
end

-- Each way takes one cycle of the lights, and is in the middle of the road in the middle of the red.
local function add_crosser(world, road)
  local x, z = road.width / 2 + 1.9, road.crossing - 0.4
  local far = z - APPROACH_M
  local points, length = route({ { -x, far }, { -x, z }, { x, z }, { x, far } }, 1.5)
  local speed = length / (TIMING.green + TIMING.amber + TIMING.red)
  local start = length / 2 + speed * TIMING.red / 2
  world:walker { path = points, speed = speed, start = start, umbrella = { 0.5, 0.02, 0.02 } }
end

---@param world fx.World
---@param plan table
function life.add(world, plan)
  local road = plan.road
  check.spots("cars", plan.cars, function(spot)
    world:car(town.place(road, spot))
  end)
  check.spots("signals", plan.signals, function(spot)
    local options = town.place(road, spot)
    options.green, options.amber, options.red = TIMING.green, TIMING.amber, TIMING.red
    world:signal(options)
  end)
  for i, walker in ipairs(plan.walkers or {}) do
    check.within(("walkers[%d]"):format(i), world.walker, world, walker)
  end
  if not plan.traffic then return end
  check.keys("traffic", plan.traffic, "cars kinds speed start x")
  local options = { path = lane(road, plan.traffic.x or 0) }
  for key, value in pairs(plan.traffic) do
    options[key] = key ~= "x" and value or nil
  end
  check.within("traffic", world.traffic, world, options)
  add_crosser(world, road)
end

return life
