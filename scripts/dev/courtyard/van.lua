-- A round-nosed van in two colours, 4.2 m long, that faces +z.
local builder = require("fx.builder")

local MATERIALS = {
  lower = { color = { 0.02, 0.22, 0.24 }, roughness = 0.25 },
  upper = { color = { 0.72, 0.67, 0.55 }, roughness = 0.25 },
  glass = { color = { 0.008, 0.012, 0.014 }, roughness = 0.04 },
  rubber = { color = { 0.012, 0.012, 0.012 }, roughness = 0.7 },
  chrome = { color = { 0.85, 0.85, 0.85 }, metallic = 1, roughness = 0.15 },
  wood = { color = { 0.3, 0.17, 0.07 }, roughness = 0.7 },
  headlamp = { color = { 0.6, 0.6, 0.55 }, roughness = 0.1, emissive = { 1, 0.8, 0.5 } },
  amber = { color = { 0.7, 0.2, 0.01 }, roughness = 0.2, emissive = { 0.25, 0.07, 0 } },
  red = { color = { 0.4, 0.01, 0.01 }, roughness = 0.2, emissive = { 0.25, 0, 0 } },
}
local SILL, BELT, GUTTER, ROOF, SQUARENESS = 0.32, 1.18, 1.72, 1.93, 5.5
local AXLE_Z, WHEEL_RADIUS = 1.2, 0.34

local b, paint = builder.new(), {}
for name in pairs(MATERIALS) do
  paint[name] = { group = name }
end

local function power(value, exponent)
  return (value < 0 and -1 or 1) * math.abs(value) ^ exponent
end

-- Half the body's width and length at a height.
local function plan(y)
  local above, below = math.max(y - BELT, 0), math.max(0.85 - y, 0)
  local dome = math.max(1 - (math.max(y - GUTTER, 0) / (ROOF - GUTTER)) ^ 2, 0) ^ 0.5
  local width, length =
    0.88 - 0.15 * above - 0.16 * below ^ 2, 2.05 - 0.27 * above - 0.2 * below ^ 2
  return width * dome, length - width * (1 - dome)
end

-- The body's outline at a height, a share of the way round from the nose.
local function around(share, y, lift)
  local width, length = plan(y)
  local angle = 2 * math.pi * share
  local x, z = power(math.sin(angle), 2 / SQUARENESS), power(math.cos(angle), 2 / SQUARENESS)
  return x * (width + lift), y, z * (length + lift)
end

-- A point of a side, or of an end, given how far it is to the right as seen from outside.
local function on_side(side)
  return function(across, y, lift)
    local width, length = plan(y)
    local out = (1 - math.abs(across / length) ^ SQUARENESS) ^ (1 / SQUARENESS)
    return side * (width * out + lift), y, -side * across
  end
end
local function on_end(side)
  return function(across, y, lift)
    local width, length = plan(y)
    local out = (1 - math.abs(across / width) ^ SQUARENESS) ^ (1 / SQUARENESS)
    return side * across, y, side * (length * out + lift)
  end
end

local function trace(with, radius, steps, point)
  local points = {}
  for i = 0, steps do
    points[i + 1] = { point(i / steps) }
  end
  b:tube(with, points, radius, 6)
end

-- A panel with round corners on the body, and a bead around it.
local function panel(face, fill, bead, radius, left, right, bottom, top)
  local function at(u, v)
    local x, y = 2 * u - 1, 2 * v - 1
    local round = math.max(math.abs(x), math.abs(y)) / math.max((x ^ 8 + y ^ 8) ^ (1 / 8), 1e-9)
    local across = (left + right + (right - left) * x * round) / 2
    return face(across, (bottom + top + (top - bottom) * y * round) / 2, fill and 0.008 or 0)
  end
  if fill then b:sheet(fill, 8, 6, at) end
  trace(bead, radius, 32, function(t)
    local x, y = math.cos(2 * math.pi * t), math.sin(2 * math.pi * t)
    local square = math.max(math.abs(x), math.abs(y))
    return at(0.5 + 0.5 * x / square, 0.5 + 0.5 * y / square)
  end)
end

local function turned(x, y, z, axis, angle, shapes)
  b:push(fx.mat4.translation(x, y, z) * fx.mat4.rotation(axis, angle))
  for i = 1, #shapes, 2 do
    b:lathe(shapes[i], { 0, 0, 0 }, shapes[i + 1], 20)
  end
  b:pop()
end

local function lamp(facing, lens, radius, x, y, z)
  turned(x, y, z, { 1, 0, 0 }, facing * math.pi / 2, {
    paint.chrome,
    { 1.2 * radius, -0.12, 1.2 * radius, 0.02, radius, 0.035 },
    lens,
    { radius, 0.03, 0.7 * radius, 0.05, 0, 0.06 },
  })
end

local function shell()
  for _, band in ipairs { { paint.lower, SILL, BELT }, { paint.upper, BELT, GUTTER } } do
    b:sheet(band[1], 72, 6, function(u, v)
      return around(u, band[2] + (band[3] - band[2]) * v, 0)
    end)
  end
  b:sheet(paint.upper, 72, 7, function(u, v)
    return around(u, GUTTER + (ROOF - GUTTER) * math.sin(v * math.pi / 2), 0)
  end)
  b:box(paint.rubber, { -0.7, 0.22, -1.75 }, { 0.7, 0.5, 1.75 })
  local beads = { { paint.chrome, BELT }, { paint.upper, GUTTER }, { paint.rubber, SILL } }
  for _, bead in ipairs(beads) do
    trace(bead[1], 0.016, 72, function(t)
      return around(t, bead[2], 0)
    end)
  end
end

local function flank(side)
  local face = on_side(side)
  for i = 0, 3 do
    local left = -1.5 + 0.76 * i
    panel(face, paint.glass, paint.rubber, 0.012, left, left + 0.68, 1.26, 1.65)
  end
  panel(face, nil, paint.rubber, 0.005, -0.75, 0.73, 0.4, 1.14)
  b:box(paint.chrome, { side * 0.87, 1.02, 0.84 }, { side * 0.91, 1.05, 1 }, 0.012)
  b:tube(paint.chrome, { { side * 0.78, 1.2, 1.6 }, { side * 1.02, 1.36, 1.62 } }, 0.009, 5)
  b:box(paint.chrome, { side * 0.97, 1.33, 1.6 }, { side * 1.09, 1.5, 1.63 }, 0.015)
  for z = -AXLE_Z, AXLE_Z, 2 * AXLE_Z do
    local function arch(u, v)
      return face(
        z + 0.43 * v * math.cos(math.pi * u),
        SILL + 0.45 * v * math.sin(math.pi * u),
        0.008
      )
    end
    b:sheet(paint.rubber, 12, 3, function(u, v)
      return arch(1 - u, v)
    end)
    trace(paint.lower, 0.028, 14, function(t)
      return arch(t, 1)
    end)
    local r = WHEEL_RADIUS
    turned(side * 0.9, r - 0.01, z, { 0, 0, 1 }, -side * math.pi / 2, {
      paint.rubber,
      { 0, -0.2, r, -0.2, r, -0.04, r - 0.03, -0.005, r - 0.09, 0 },
      paint.upper,
      { r - 0.09, 0, r - 0.12, 0.005, 0.13, 0 },
      paint.chrome,
      { 0.14, 0, 0.12, 0.035, 0.06, 0.055, 0, 0.06 },
    })
  end
end

local function ends()
  local nose, tail = on_end(1), on_end(-1)
  local function cheek(t, v) -- the roof's colour runs down the nose to a point
    return (0.02 + 0.76 * v ^ 0.55) * t, 0.5 + (BELT - 0.5) * v
  end
  b:sheet(paint.upper, 12, 12, function(u, v)
    local across, y = cheek(2 * u - 1, v ^ 2)
    return nose(across, y, 0.008)
  end)
  panel(tail, paint.glass, paint.rubber, 0.012, -0.55, 0.55, 1.28, 1.62)
  lamp(1, paint.chrome, 0.1, nose(0, 0.95, -0.025))
  for side = -1, 1, 2 do
    panel(
      nose,
      paint.glass,
      paint.rubber,
      0.012,
      0.37 * side - 0.33,
      0.37 * side + 0.33,
      1.26,
      1.66
    )
    trace(paint.chrome, 0.012, 14, function(t)
      local across, y = cheek(side, t ^ 2)
      return nose(across, y, 0.008)
    end)
    lamp(1, paint.headlamp, 0.1, nose(0.6 * side, 0.72, 0))
    lamp(1, paint.amber, 0.04, nose(0.72 * side, 0.93, 0))
    lamp(-1, paint.red, 0.06, tail(0.62 * side, 0.75, 0))
    trace(paint.chrome, 0.05, 20, function(t)
      return around(0.25 + 0.25 * side + 0.2 * power(t - 0.5, 2) * 2, 0.4, 0.09)
    end)
  end
end

local function roof_rack()
  local corners = { { 0.6, 0.7 }, { -0.6, 0.7 }, { -0.6, -1.3 }, { 0.6, -1.3 } }
  for i, from in ipairs(corners) do
    local to = corners[i % 4 + 1]
    b:tube(paint.chrome, { { from[1], 2.12, from[2] }, { to[1], 2.12, to[2] } }, 0.014, 6)
    b:tube(
      paint.chrome,
      { { 1.3 * from[1], GUTTER, from[2] }, { from[1], 2.13, from[2] } },
      0.014,
      6
    )
  end
  for x = -0.5, 0.5, 0.2 do
    b:box(paint.wood, { x - 0.04, 1.97, -1.33 }, { x + 0.04, 1.99, 0.73 })
  end
  for y = 2, 2.25, 0.12 do
    b:box(paint.wood, { -0.45, y, -0.3 }, { 0.2, y + 0.11, 0.5 }, 0.01)
  end
  b:box(paint.rubber, { -0.3, 1.99, -1.15 }, { 0.45, 2.22, -0.5 }, 0.05)
end

shell()
flank(-1)
flank(1)
ends()
roof_rack()
return { meshes = b:meshes(), materials = MATERIALS }
