-- fx/noise.glsl.

-- The red of a 64 by 64 picture of a float expression of `pixel`, as rows.
local function rows(expression)
  local target = fx.texture.new { size = 64, format = "r32f" }
  local source = [[
    #include "fx/noise.glsl"
    out vec4 color;
    void main() { vec3 pixel = vec3(floor(gl_FragCoord.xy) - 32.0, 0.0); color = vec4(%s); }]]
  fx.pass({ target = target }):fill(fx.shader { fragment = source:format(expression) })
  local image, values = target:read(), {}
  for y = -32, 31 do
    values[y] = {}
    for x = -32, 31 do
      values[y][x] = image:pixel(x + 32, 31 - y)
    end
  end
  return values
end

fx.test("noise_random is even over 0 to 1, and neighbours are unrelated", function(t)
  for _, part in ipairs { "x", "y", "z" } do
    local values, sum, squares, products = rows("noise_random(ivec3(pixel))." .. part), 0, 0, 0
    for _, row in pairs(values) do
      for x, value in pairs(row) do
        sum, squares = sum + value, squares + (value - 0.5) ^ 2
        products = products + (value - 0.5) * ((row[x + 1] or row[-32]) - 0.5)
      end
    end
    -- Each bound is four standard errors of 4096 samples.
    t:near(sum / 4096, 1 / 2, 0.018)
    t:near(squares / 4096, 1 / 12, 0.005)
    t:near(products / 4096, 0, 0.0052)
  end
end)

fx.test("noise_smooth joins the random numbers with a slope of at most 3", function(t)
  local smooth, random = rows "noise_smooth(pixel / 8.0)", rows "noise_random(ivec3(pixel)).x"
  for x = -4, 3 do
    t:near(smooth[8][8 * x], 2 * random[1][x] - 1, 1e-5)
  end
  for x = -32, 30 do
    t:near(smooth[-3][x + 1], smooth[-3][x], 3 / 8)
  end
end)

fx.test("noise_fractal starts as noise_smooth, and stays within -1 to 1", function(t)
  t:near(rows "noise_fractal(pixel / 8.0, 1)", rows "noise_smooth(pixel / 8.0)", 1e-6)
  t:near(rows "noise_fractal(pixel / 3.0, 5)", rows "0.0", 1)
end)
