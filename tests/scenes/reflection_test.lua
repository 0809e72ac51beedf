local gpu = require("water.gpu")
local mirror = require("fx.mirror")
local probe = require("fx.probe")

local function optics(kind, expression, points)
  return gpu.map("fx/reflection.glsl", kind, expression, points)
end

local function flat(r, g, b)
  return fx.shader {
    fragment = ("out vec4 c; void main() { c = vec4(%f, %f, %f, 1); }"):format(r, g, b),
  }
end

-- An eye 1.6 m above water at y = 0.5, and the reflection that it sees of what `draw` draws.
local EYE, LEVEL, SIZE = fx.vec3(0, 2.1, 0), 0.5, 256
local function reflect(draw, roughness, target_point, made_for)
  local camera = fx.camera { position = EYE, target = target_point, fov = 30 }
  local glass = mirror.new { size = { SIZE, SIZE }, roughness = made_for }
  draw(glass:begin(camera, LEVEL))
  glass:finish()
  local shader = fx.shader {
    fragment = [[
      #include "fx/mirror.glsl"
      uniform vec3 u_camera; uniform float u_roughness;
      in vec3 v_position; out vec4 color;
      void main() {
        vec3 ray = reflect(normalize(v_position - u_camera), vec3(0, 1, 0));
        color = mirror_sample(v_position, ray, u_roughness);
      }
    ]],
  }
  local target = gpu.target(SIZE)
  local pass =
    fx.pass { target = target, camera = camera, clear = { 0, 0, 0 }, uniforms = glass.uniforms }
  pass:draw(fx.mesh.plane { size = 200 }, shader, { u_roughness = roughness }, 0, LEVEL, 0)
  return target:read()
end

local function lamp(pass)
  pass:draw(fx.mesh.sphere { radius = 0.2 }, flat(1, 1, 1), 0, LEVEL + 7, -30)
end

fx.test("Fresnel is exact, where Schlick's is not", function(t)
  local angles = { 0, 60, 80 }
  local shares = optics("float", "fresnel(cos(radians(p.x)), WATER_IOR)", angles)
  gpu.within(t, shares, { 0.0204, 0.0597, 0.348 }, 0.005)
  t:near(
    optics("float", "fresnel(p.x, p.y)", { { 0, 1.333 }, { 0.5, 0.75 }, { 1, 1.5 } }),
    { 1, 1, 0.04 },
    1e-4
  )
end)

fx.test("water bends and absorbs light", function(t)
  gpu.within(
    t,
    optics("float", "degrees(acos(refraction_cosine(p.x, WATER_IOR)))", { 0.5 }),
    { 40.52 },
    0.005
  )
  local shift = "refraction_shift(normalize(p), vec3(0, 1, 0), 2.0)"
  local shifts = optics("vec2", shift, { { math.sqrt(3), -1, 0 }, { 0, -1, 0.01 } })
  gpu.within(t, shifts[1][1], 2 * math.tan(math.rad(40.52)), 0.005)
  gpu.within(t, shifts[2][2] / 0.01 / 2, 0.750, 0.005, "the apparent depth")
  local through = optics("vec3", "refraction_transmittance(WATER_ABSORPTION, 0.5, p.x)", { 1, 0.5 })
  gpu.within(t, through[1], { 0.712, 0.945, 0.991 }, 0.005)
  gpu.within(t, through[2][1], math.exp(-0.17 * (1 + 1 / math.cos(math.rad(40.52)))), 0.005)
end)

fx.test("the classic reflection is a fifth of the probe at the rim", function(t)
  t:near(optics("vec3", "reflection_classic(p, 0.25)", { { 1, 2, 4 } }), { { 0.05, 0.1, 0.2 } })
end)

fx.test("a probe's lookup is projected on its box", function(t)
  local lookup = [[normalize(reflection_box(vec3(2, 0, 0), p, vec3(0, 1.6, 0),
                                            vec3(-7, 0, -40), vec3(7, 12, 40)))]]
  local back = fx.vec3(-7, -1.6, 0):normalize()
  t:near(
    optics("vec3", lookup, { { 0.6, 0.8, 0 }, { -1, 0, 0 } }),
    { { 0.810, 0.586, 0 }, back },
    0.002
  )
end)

fx.test("a probe shows a mark on its wall from anywhere, and blurs it by roughness", function(t)
  local room = probe.new {
    position = { 0, 1, 0 },
    min = { -4, 0, -4 },
    max = { 4, 4, 4 },
    size = 64,
    background = { 0, 0, 1 },
  }
  room:capture(function(pass)
    pass:draw(fx.mesh.sphere { radius = 0.4 }, flat(1, 0, 0), 4, 2, 1)
  end)
  local function look(direction, roughness)
    local expression = ("probe_sample(p, normalize(%s), %f)"):format(direction, roughness)
    return gpu.map(
      "fx/probe.glsl",
      "vec3",
      expression,
      { { 3, 0, -3 }, { -2, 0, 3 } },
      room.uniforms
    )
  end
  t:near(look("vec3(4, 2, 1) - p", 0), { { 1, 0, 0 }, { 1, 0, 0 } }, 0.01)
  t:near(look("vec3(4, 2, -1) - p", 0), { { 0, 0, 1 }, { 0, 0, 1 } }, 0.01)
  t:near(look("vec3(4, 2, 1) - p", 0.6)[1][1], 0.15, 0.14)
  t:fails(function()
    probe.new { position = { 0, 9, 0 }, min = { -1, 0, -1 }, max = { 1, 2, 1 } }
  end, "must lie between")
end)

fx.test("a lamp 7 m up and 30 m off shows in the water 5.58 m away", function(t)
  local spot = gpu.moments(reflect(lamp, 0, { 0, LEVEL, -5 }), 1)
  local dip = math.atan(1.6, 5) + math.atan((spot.y / SIZE * 2 - 1) * math.tan(math.rad(15)))
  gpu.within(t, 1.6 / math.tan(dip), 5.58, 0.01)
  t:near(spot.x, SIZE / 2, 0.1)
end)

fx.test("rough ground stretches that lamp 3.63 times as tall as wide", function(t)
  local aim = { 0, LEVEL, -5.58 }
  local function wide_lamp(pass)
    pass:draw(fx.mesh.sphere { radius = 2.5 }, flat(1, 1, 1), 0, LEVEL + 7, -30)
  end
  local sharp = gpu.moments(reflect(wide_lamp, 0, aim), 1)
  local streak = gpu.moments(reflect(wide_lamp, 0.2, aim, 0.2), 1)
  local function added(side)
    return math.sqrt(streak[side] ^ 2 - sharp[side] ^ 2)
  end
  gpu.within(t, added("height") / added("width"), 3.63, 0.2)
  gpu.within(t, streak.sum, sharp.sum, 0.2)
end)

fx.test("a pole meets its reflection sharply, and nothing under water shows", function(t)
  local function pole(pass)
    pass:draw(fx.mesh.box { size = { 0.3, 8, 0.3 } }, flat(1, 0, 0), 0, LEVEL, -6.15)
    pass:draw(fx.mesh.box { size = { 9, 0.2, 9 } }, flat(0, 1, 0), 0, LEVEL - 0.2, -5)
  end
  for _, roughness in ipairs { 0, 0.25 } do
    local image = reflect(pole, roughness, { 0, LEVEL, -6 })
    -- The pole is 23 pixels wide.
    local function edge(row)
      return image:pixel(SIZE / 2 + 6, row) - image:pixel(SIZE / 2 + 20, row)
    end
    t:ok(edge(SIZE / 2 + 3) > 0.75, "just below the base")
    t:equal(edge(SIZE - 20) < 0.5, roughness > 0, "far from it, rough ground blurs")
    t:equal(gpu.moments(image, 2).sum, 0)
  end
end)

fx.test("the mirror is not trusted off its plane or out of its frame", function(t)
  local glass = mirror.new { size = { 8, 8 } }
  glass:begin(fx.camera { position = { 0, 1, 0 }, target = { 0, 0, -5 } }, 0)
  local expression = "mirror_sample(p, normalize(vec3(p.x, 1, -5)), 0.0).a"
  local points = { { 0, 0, -5 }, { 0, 1, -5 }, { 20, 0, -5 } }
  t:near(gpu.map("fx/mirror.glsl", "float", expression, points, glass.uniforms), { 1, 0, 0 })
end)
