-- Runs the library's GLSL for the tests of rain and water.
local gpu = {}

--- For water that magnifies single texels of mirrored edges and leaves, on which drivers disagree.
gpu.MIRRORED = { tolerance = 0.05, outliers = 0.004 }

-- The value of a GLSL expression of `vec3 p` at each point, given as up to three numbers.
function gpu.map(include, kind, expression, points, uniforms)
  local positions = {}
  for _, point in ipairs(points) do
    point = type(point) == "number" and { point } or point
    table.move({ point[1], point[2] or 0, point[3] or 0 }, 1, 3, #positions + 1, positions)
  end
  local source = ([[
    #include "%s"
    in vec3 a_position;
    out %s v_value;
    void main() { vec3 p = a_position; v_value = %s; gl_Position = vec4(0.0); }
  ]]):format(include, kind, expression)
  local shader =
    fx.shader { vertex = source, fragment = "out vec4 c; void main() { c = vec4(0); }" }
  local mesh = fx.mesh.new { positions = positions, mode = "points" }
  return fx.capture(mesh, shader, uniforms, "v_value")
end

-- A float target with a depth buffer.
function gpu.target(width, height)
  return fx.texture.new { size = { width, height or width }, format = "rgba32f", depth = true }
end

-- Calls visit(x, y, r, g, b, a) for every pixel, with x and y at its centre.
function gpu.each(image, visit)
  local width, height = image:size()
  for y = 0, height - 1 do
    for x = 0, width - 1 do
      visit(x + 0.5, y + 0.5, image:pixel(x, y))
    end
  end
end

-- The sum of one channel, its centre, and its standard deviations and covariance, in pixels.
function gpu.moments(image, channel)
  local sum, sx, sy, sxx, syy, sxy = 0, 0, 0, 0, 0, 0
  gpu.each(image, function(x, y, ...)
    local w = select(channel, ...)
    sum, sx, sy = sum + w, sx + w * x, sy + w * y
    sxx, syy, sxy = sxx + w * x * x, syy + w * y * y, sxy + w * x * y
  end)
  local x, y = sx / sum, sy / sum
  return {
    sum = sum,
    x = x,
    y = y,
    width = math.sqrt(sxx / sum - x * x),
    height = math.sqrt(syy / sum - y * y),
    covariance = sxy / sum - x * y,
  }
end

-- Asserts that a number, or each of a list, is within a share of its reference.
function gpu.within(t, actual, expected, share, note)
  if type(expected) == "number" then
    return t:near(actual, expected, share * math.abs(expected), note)
  end
  for i, value in ipairs(expected) do
    t:near(actual[i], value, share * math.abs(value), note)
  end
end

-- A camera that sees a square of ground from above, with x to the right and z down the picture.
function gpu.from_above(x, z, metres)
  return fx.camera {
    position = { x, 10, z },
    target = { x, 0, z },
    up = { 0, 0, -1 },
    ortho = metres,
  }
end

return gpu
