-- Tone mapping, bloom, anti-aliasing and dither, on the GPU.
local bloom = require("fx.bloom")

-- Runs GLSL statements that set `color` for each pixel of a float target.
local function shade(size, include, body, uniforms, format)
  local target = fx.texture.new { size = size, format = format or "rgba32f" }
  local source =
    '#include "%s"\nin vec2 v_uv; uniform sampler2D u_picture; out vec4 color;\nvoid main() { %s }'
  fx.pass { target = target }:fill(fx.shader { fragment = source:format(include, body) }, uniforms)
  return target:read()
end

local function total(image)
  local width, height = image:size()
  local sum = 0
  for y = 0, height - 1 do
    for x = 0, width - 1 do
      sum = sum + image:pixel(x, y)
    end
  end
  return sum
end

fx.test("AgX maps greys as tabulated", function(t)
  local image = shade(
    { 4, 1 },
    "fx/agx.glsl",
    "color = vec4(agx(vec3(vec4(0.01, 0.18, 1.0, 16.3)[int(gl_FragCoord.x)])), 1.0);"
  )
  for i, shown in ipairs { 0.096, 0.5, 0.788, 1 } do
    t:near({ image:pixel(i - 1, 0) }, { shown, shown, shown, 1 }, 0.004)
  end
end)

fx.test("AgX follows its curve over the whole range", function(t)
  local image = shade(
    { 33, 1 },
    "fx/agx.glsl",
    "color = vec4(agx(vec3(0.18 * exp2(0.5 * gl_FragCoord.x - 10.0))), 1.0);"
  )
  for i = 0, 32 do
    local u = (0.5 * (i + 0.5) - 10) / 16.5
    local a, b = u < 0 and 59.51 or 69.86, u < 0 and 3 or 3.25
    t:near(image:pixel(i, 0), 0.5 + 2 * u / (1 + a * math.abs(u) ^ b) ^ (1 / b), 0.002)
  end
end)

fx.test("AgX burns a bright colour to white, and survives black and negatives", function(t)
  local image = shade(
    { 3, 1 },
    "fx/agx.glsl",
    "color = vec4(agx(vec3(vec3(1000.0, 0.0, -1.0)[int(gl_FragCoord.x)], 0.0, 0.0)), 1.0);"
  )
  t:near({ image:pixel(0, 0) }, { 1, 1, 1, 1 }, 0.004)
  t:near({ image:pixel(1, 0) }, { 0, 0, 0, 1 }, 0.004)
  t:near({ image:pixel(2, 0) }, { 0, 0, 0, 1 }, 0.004)
end)

fx.test("a dithered ramp has no mean error and half a step of noise", function(t)
  local ramp = "color = vec4(dither(vec3(0.25 + v_uv.x / 64.0), gl_FragCoord.xy), 1.0);"
  local image, sum, squares = shade({ 256, 64 }, "fx/dither.glsl", ramp, nil, "rgba8"), 0, 0
  for y = 0, 63 do
    for x = 0, 255 do
      local steps = 255 * (image:pixel(x, y) - 0.25 - (x + 0.5) / 256 / 64)
      sum, squares = sum + steps, squares + steps * steps
    end
  end
  t:near(sum / (256 * 64), 0, 0.02)
  t:near(math.sqrt(squares / (256 * 64)), 0.5, 0.02)
end)

fx.test("bloom leaves a flat field unchanged", function(t)
  local hdr, glow = fx.texture.new { format = "rgba16f" }, bloom.new()
  fx.pass { target = hdr, clear = { 0.5, 2, 64 } }
  glow:reduce(hdr)
  local r, g, b = glow:spread():read():pixel(0, 0)
  t:near({ r / 0.5, g / 2, b / 64 }, { 1, 1, 1 }, 0.002)
end)

fx.test("bloom spreads a point of light and keeps its energy, wherever it falls", function(t)
  local hdr, glow = fx.texture.new { format = "rgba16f" }, bloom.new { levels = 3 }
  local point = fx.shader {
    fragment = [[uniform vec2 u_at; out vec4 color;
      void main() { color = vec4(distance(gl_FragCoord.xy, u_at) < 0.1 ? 1600.0 : 0.0); }]],
  }
  for offset = 0.5, 3.5, 3 do
    fx.pass { target = hdr }:fill(point, { u_at = { 320 + offset, 240 + offset } })
    glow:reduce(hdr)
    local image = glow:spread():read()
    t:near(total(image), 1600 / 16, 2)
    t:ok(image:pixel(80 + 5, select(2, image:size()) - 61) > 0.01, "the glow reaches 20 pixels")
  end
end)

fx.test("FXAA softens a staircase and leaves a straight edge alone", function(t)
  local function smoothed(is_lit)
    local data = {}
    for i = 0, 16 * 16 * 4 - 1 do
      data[i + 1] = is_lit(i // 4 % 16, i // 64) and 1 or 0
    end
    local picture = fx.texture.new { size = 16, data = data }
    return shade(
      16,
      "fx/fxaa.glsl",
      "color = vec4(fxaa(u_picture, v_uv), 1.0);",
      { u_picture = picture }
    )
  end
  local straight = smoothed(function(x)
    return x >= 8
  end)
  t:equal({ (straight:pixel(7, 8)), (straight:pixel(8, 8)) }, { 0, 1 })
  local stairs = smoothed(function(x, y)
    return x >= y
  end)
  t:ok(stairs:pixel(7, 8) > 0.2 and stairs:pixel(8, 8) < 0.8)
  t:near(stairs:pixel(7, 8) + stairs:pixel(8, 8), 1, 1e-5)
end)

fx.test(
  "FXAA on linear light keeps an even field, and blends steps as the eye sees them",
  function(t)
    local function smoothed(light_at)
      local data = {}
      for i = 0, 16 * 16 * 4 - 1 do
        data[i + 1] = light_at(i // 4 % 16, i // 64)
      end
      local u = { u_picture = fx.texture.new { size = 16, format = "rgba32f", data = data } }
      return shade(16, "fx/fxaa.glsl", "color = vec4(fxaa_linear(u_picture, v_uv), 1.0);", u)
    end
    local straight = smoothed(function(x)
      return x >= 8 and 1000 or 0.01
    end)
    t:near({ straight:pixel(7, 8) / 0.01, straight:pixel(8, 8) / 1000 }, { 1, 1 }, 1e-4)
    local stairs = smoothed(function(x, y)
      return x >= y and 1000 or 0
    end)
    -- The dark pixel takes 0.3 of a bright one, on a scale on which light L is L / (L + 0.18).
    local seen = 0.3 * 1000 / 1000.18
    t:near(stairs:pixel(7, 8), 0.18 * seen / (1 - seen), 1e-4)
  end
)

fx.test("bloom is as wide in a tall picture as in one of half its rows", function(t)
  local function glow_of(rows)
    local scale = rows / fx.height
    local hdr = fx.texture.new { size = { 1, 64 }, format = "rgba16f" }
    fx.pass({ target = hdr }):fill(fx.shader {
      fragment = "in vec2 v_uv; out vec4 color; void main() { color = vec4(step(0.5, v_uv.y)); }",
    })
    local glow = bloom.new { scale = scale }
    glow:reduce(hdr)
    return glow:spread():read()
  end
  local usual, tall = glow_of(960), glow_of(1920)
  t:equal({ tall:size() }, { usual:size() })
  for y = 100, 140, 10 do
    t:near(tall:pixel(8, y), (usual:pixel(8, y)), 0.02)
  end
end)

for _, antialias in ipairs { "msaa", "fxaa", "none" } do
  fx.test("middle grey is shown as one half, with " .. antialias, function(t)
    local image =
      t:open("fixtures/grey.lua", { size = { 32, 16 }, set = { antialias = antialias } }):image()
    t:near(total(image) / (32 * 16), 0.5, 0.004)
  end)
end

fx.test("a veil adds its light, and a scaled picture still fills the screen", function(t)
  local sets = { { veiled = true }, { scale = 0.6 }, { scale = 0.6, antialias = "fxaa" } }
  for _, set in ipairs(sets) do
    local image = t:open("fixtures/grey.lua", { size = { 32, 16 }, set = set }):image()
    t:near(total(image) / (32 * 16), 0.5, 0.004)
  end
end)

fx.test("the picture rejects an unknown kind of anti-aliasing", function(t)
  t:fails(function()
    require("fx.picture").new { antialias = "fxa" }
  end, "did you mean 'fxaa'?")
end)
