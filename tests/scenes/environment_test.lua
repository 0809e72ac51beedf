-- Light from an environment, against integrals that have a closed form.
local environment = require("fx.environment")
local gpu = require("water.gpu")
local stage = require("material.stage")

local AXES = { { 1, 0, 0 }, { -1, 0, 0 }, { 0, 1, 0 }, { 0, -1, 0 }, { 0, 0, 1 }, { 0, 0, -1 } }

local function read(place, expression, directions)
  local luminance = ("dot(%s, vec3(0.2126, 0.7152, 0.0722))"):format(expression)
  return gpu.map("fx/environment.glsl", "float", luminance, directions, place.uniforms)
end

-- A sky whose radiance is 1 + slope · direction.
local function graded(slope)
  local sky = fx.texture.new { size = 32, cube = true, format = "rgba32f" }
  local paint = fx.shader {
    fragment = [[
      in vec2 v_uv; uniform mat4 fx_inverse_view_projection; uniform vec3 u_slope; out vec4 c;
      void main() {
        vec3 d = normalize((fx_inverse_view_projection * vec4(2.0 * v_uv - 1.0, 0, 1)).xyz);
        c = vec4(1.0 + dot(u_slope, d));
      }
    ]],
  }
  for face = 1, 6 do
    local camera = fx.camera { position = { 0, 0, 0 }, target = { 0, 0, -1 } }
    fx.pass { target = sky, face = face, camera = camera }:fill(paint, { u_slope = slope })
  end
  return sky
end

fx.test("a matt surface takes two thirds of a sky's gradient, and a mirror all", function(t)
  local place =
    environment.new { source = graded { 0.3, 0.6, -0.15 }, lux = 100 * math.pi, size = 32 }
  t:near(read(place, "environment_ambient(p)", AXES), { 120, 80, 140, 60, 90, 110 }, 1)
  t:near(read(place, "environment_radiance(p, 0.0)", AXES), { 130, 70, 160, 40, 85, 115 }, 0.5)
end)

fx.test("a rough surface mirrors the sky blurred by its GGX lobe", function(t)
  local place = environment.new { source = graded { 0, 1, 0 }, lux = math.pi, size = 64 }
  for _, roughness in ipairs { 0.2, 0.4, 0.7, 1 } do
    local a2, sum, total = roughness ^ 4, 0, 0
    for i = 0.5, 2000 do
      local angle = i / 2000 * math.pi / 2
      local density = a2 / (math.cos(angle / 2) ^ 2 * (a2 - 1) + 1) ^ 2
      local weight = density * math.cos(angle) * math.sin(angle)
      sum, total = sum + weight * math.cos(angle), total + weight
    end
    local seen = read(place, "environment_radiance(vec3(0, 1, 0), p.x)", { roughness })
    t:near(seen[1], 1 + sum / total, 0.04, "roughness " .. roughness)
  end
end)

fx.test("one bright face lights a matt surface by its form factor", function(t)
  for face, axis in ipairs(AXES) do
    local greys = { 0, 0, 0, 0, 0, 0 }
    greys[face] = 1
    local place = environment.new { source = stage.cube(greys, 16), lux = math.pi / 6, size = 16 }
    local facing = 4 / math.pi / math.sqrt(2) * math.atan(1 / math.sqrt(2))
    t:near(read(place, "environment_ambient(p)", { axis })[1], facing, 0.015)
  end
end)

fx.test("a small sun lights what faces it by the cosine, and nothing else", function(t)
  local data = {}
  for at = 0, 6 * 32 * 32 - 1 do -- the four middle texels of +y
    local lit = at // 1024 == 2
      and math.abs(at % 32 - 15.5) < 1
      and math.abs(at // 32 % 32 - 15.5) < 1
    table.move(lit and { 1e4, 1e4, 1e4, 1 } or { 0, 0, 0, 1 }, 1, 4, #data + 1, data)
  end
  local sky = fx.texture.new { size = 32, cube = true, format = "rgba32f", data = data }
  local place = environment.new { source = sky, lux = math.pi / 4, size = 32 }
  local ways = { { 0, 1, 0 }, { 0.8, 0.6, 0 }, { 0.8, -0.6, 0 }, { 0, -1, 0 } }
  t:near(read(place, "environment_ambient(p)", ways), { 1, 0.6, 0, 0 }, 0.04)
end)

fx.test("rotation turns the light, the sky and the sun alike", function(t)
  local place =
    environment.new { source = graded { 0.5, 0, 0 }, lux = math.pi, rotation = 90, size = 16 }
  t:near(read(place, "environment_radiance(p, 0.0)", { { 0, 0, -1 } })[1], 1.5, 0.02)
  local camera = fx.camera { position = { 0, 0, 0 }, target = { 0, 0, -1 } }
  for blur, expected in pairs { [0] = 1.5, [1] = 1 + 0.5 * 2 / 3 } do
    local sky = stage.shoot(
      { camera = camera, uniforms = stage.darkness().uniforms },
      function(pass)
        place:draw_sky(pass, blur)
      end
    )
    t:near(sky:pixel(0, 0), expected, 0.03)
  end
  local function sun(rotation)
    local day = environment.new { source = "day", rotation = rotation, size = 16 }
    return day:lighting().uniforms.u_sun_direction
  end
  t:near(sun(90), { sun(0)[3], sun(0)[2], -sun(0)[1] }, 1e-5)
end)

fx.test("a Radiance file lights from where its pixels are, past 1", function(t)
  local place = environment.new { source = "material/quarters.hdr", lux = 5 * math.pi, size = 16 }
  local ways = { { -1, 0, 1 }, { -1, 0, -1 }, { 1, 0, -1 }, { 1, 0, 1 } }
  t:near(read(place, "environment_radiance(p, 0.0)", ways), { 2, 4, 6, 8 }, 0.1)
end)

fx.test("each built-in environment sheds its lux, mostly from above", function(t)
  local all_round = {}
  for i = 1, 200 do
    local y = (i - 100.5) / 100
    local across = math.sqrt(1 - y * y)
    all_round[i] = { across * math.cos(2.39996 * i), y, across * math.sin(2.39996 * i) }
  end
  for _, name in ipairs(environment.NAMES) do
    local place = environment.new { source = name, lux = 500, size = 16 }
    local sides, sum = read(place, "environment_ambient(p)", all_round), 0
    for _, side in ipairs(sides) do
      sum = sum + side
    end
    t:near(math.pi * sum / #sides, 500, 5, name)
    t:ok(sides[#sides] > sides[1], name)
    t:finite(place.uniforms.u_environment, name)
  end
end)

fx.test("a bad environment is named", function(t)
  for text, given in pairs {
    ["did you mean 'sunset'?"] = { source = "sunsett" },
    ["cannot find 'absent.hdr'"] = { source = "absent.hdr" },
    ["'size' must be a power of two from 16 to 1024"] = { size = 100 },
    ["'lux' must be a number above 0"] = { lux = -1 },
    ["must be a cube map"] = { source = fx.texture.new { size = 4 } },
  } do
    t:fails(function()
      environment.new(given)
    end, text)
  end
end)
