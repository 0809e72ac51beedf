---A hatchback, 4.2 m long, for `fx.scenery` or `fx.world` to draw. It faces +z.
---
---```lua
---require("fx.car").build(b, { position = { 2, 0, -5 }, color = { 0.5, 0.36, 0.04 }, lights = true })
---```
local options = require("fx.internal.options")
local paints = require("fx.paints")
local placing = require("fx.internal.placing")

local car = {}

local HALF_LENGTH, HALF_WIDTH, WHEEL_RADIUS, AXLE_Z = 2.1, 0.88, 0.32, 1.3

local function power(value, exponent)
  return (value < 0 and -1 or 1) * math.abs(value) ^ exponent
end

local function smooth_min(a, b, radius)
  return (a + b - math.sqrt((a - b) ^ 2 + radius * radius)) / 2
end

local function body(u, v)
  local t = math.sin((v - 0.5) * math.pi)
  local z, angle = t * HALF_LENGTH, 2 * math.pi * u - math.pi / 2
  local top = smooth_min(
    0.98 - 0.025 * z,
    0.95 - 0.13 * math.max(z - 0.8, 0) ^ 2 + 0.1 * math.max(0.8 - z, 0),
    0.04
  )
  local floor = 0.19 + 0.07 * t ^ 6
  local rise = power(math.sin(angle), 0.42) * (1 - t ^ 24) ^ 0.25
  local tuck = 1 - 0.07 * math.max(rise, 0) ^ 2 - 0.03 * math.min(rise, 0) ^ 2
  local x = power(math.cos(angle), 0.36) * HALF_WIDTH * (1 - t ^ 8) ^ 0.24 * tuck
  local y = (top + floor) / 2 + (top - floor) / 2 * rise
  return x, y, z, z, y
end

local function cabin(u, v)
  local z, angle = -2.02 + 3.2 * v, math.pi * u
  local roof = 1.48 - 0.035 * (z + 0.4) ^ 2
  roof = smooth_min(smooth_min(roof, 0.9 + 0.56 * (1.18 - z), 0.1), 0.9 + 1.05 * (z + 2.02), 0.1)
  local y = 0.86 + (roof - 0.86) * math.max(math.sin(angle), 0) ^ 0.3
  local x = power(math.cos(angle), 0.3)
    * (0.81 - 0.34 * (y - 0.86))
    * (1 - 0.14 * ((z + 0.3) / 1.7) ^ 4)
  return x, y, z - 0.22 * x * x * (z + 0.4) / 1.6, z, y
end

local function wheel(b, x, z)
  local turn = fx.mat4.rotation({ 0, 0, 1 }, x > 0 and -math.pi / 2 or math.pi / 2)
  b:push(fx.mat4.translation(x, WHEEL_RADIUS - 0.01, z) * turn)
  local r = WHEEL_RADIUS
  b:lathe(
    paints.rubber,
    { 0, 0, 0 },
    { 0, -0.2, r, -0.2, r, -0.03, r - 0.03, 0, r - 0.09, 0.005, r - 0.11, -0.005, 0, -0.005 },
    20
  )
  b:lathe(paints.steel, { 0, 0, 0 }, { 0.225, 0, 0.215, 0.012, 0.2, -0.004 }, 20)
  for spoke = 1, b.coarse and 0 or 7 do
    local c, s = math.cos(spoke * 2 * math.pi / 7), math.sin(spoke * 2 * math.pi / 7)
    b:tube(paints.steel, { { 0, 0.005, 0 }, { 0.21 * c, -0.005, 0.21 * s } }, { 0.035, 0.02 }, 4)
  end
  b:pop()
end

---@class fx.CarOptions: fx.Placing
---@field color? fx.Vector Linear RGB. Default dark red.
---@field lights? boolean Whether its lights are on. Default false.

---Adds a car to a builder.
---@param b fx.Builder
---@param given? fx.CarOptions
function car.build(b, given)
  local o = options.check(
    "car.build",
    given,
    placing.with { color = { 0.16, 0.012, 0.012 }, lights = false }
  )
  options.vector("car.build", o, 3, "color", "position")
  local color, running = o.color, o.lights
  b:push(placing.matrix("car.build", o))
  -- Its shader paints windows, lights and seams by the place on the body: uv is z and y, and alpha
  -- the distance out in x.
  local function out(x)
    return 1, math.abs(x)
  end
  local lights = running and 1 or 0
  b:sheet(
    { group = "cars", color = color, data = { 0, lights, 0, 0 }, shade = out },
    b.coarse and 10 or 48,
    b.coarse and 10 or 56,
    body
  )
  b:sheet(
    { group = "cars", color = color, data = { 1, lights, 0, 0 }, shade = out },
    b.coarse and 6 or 40,
    b.coarse and 8 or 48,
    cabin
  )
  for side = -1, 1, 2 do
    wheel(b, side * (HALF_WIDTH + 0.005), AXLE_Z)
    wheel(b, side * (HALF_WIDTH + 0.005), -AXLE_Z)
    b:box(paints.gloss(color), { side * 0.82, 0.97, 0.62 }, { side * 1.01, 1.09, 0.72 }, 0.04)
  end
  if running then
    b:lamp {
      position = { 0, 0.66, HALF_LENGTH + 0.05 },
      direction = { 0, -0.3, 1 },
      color = { 1, 0.9, 0.75 },
      lumens = 1400,
      radius = 0.5,
      shadows = false,
    }
  end
  b:pop()
end

return car
