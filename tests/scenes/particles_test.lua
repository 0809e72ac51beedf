local gpu = require("water.gpu")
local particles = require("fx.particles")

local G, TICK, NOWHERE = 9.81, 1 / 60, { 0, 0, 0 }

local function run(system, ticks)
  for _ = 1, ticks do
    system:update(TICK)
  end
  return system:read()
end

local function one(given, emitter)
  given.count, emitter.count, emitter.life = 1, 1, emitter.life or 100
  local system = particles.new(given)
  system:emit(emitter)
  return system
end

local function mean(list, value)
  local sum = 0
  for _, particle in ipairs(list) do
    sum = sum + value(particle)
  end
  return sum / #list
end

-- Seen from +z, 4 m across.
local function picture(draw)
  local target = fx.texture.new { size = 64, format = "rgba32f", depth = true }
  local camera = fx.camera { ortho = 4, near = 1, far = 9 }
  draw(fx.pass { target = target, camera = camera, clear = { 0, 0, 0, 0 } }, target, camera)
  return target:read()
end

local function drawn(system)
  return picture(function(pass)
    system:draw(pass)
  end)
end

fx.test("a particle flies on a parabola, and with drag nears its terminal speed", function(t)
  local thrown = run(one({}, { velocity = { 1, 5, 0 } }), 60)[1]
  t:near({ thrown.position, thrown.velocity }, { { 1, 5 - G / 2, 0 }, { 1, 5 - G, 0 } }, 1e-4)
  local blown = run(one({ drag = 4, wind = { 2, 0, 0 } }, { size = 2 }), 60)[1]
  t:near(blown.velocity, fx.vec3(2, -G / 2, 0) * (1 - math.exp(-2)), 1e-4)
end)

fx.test("an emitter keeps its rate without clumps, and the oldest give way", function(t)
  local emitter = { rate = 1000, life = 0.5, velocity = { 1, 0, 0 } }
  local system = particles.new { count = 700, gravity = NOWHERE, emitters = { emitter } }
  t:equal(#run(system, 15), 250)
  local list = run(system, 45)
  t:near(#list, 500, 1)
  table.sort(list, function(a, b)
    return a.position.x < b.position.x
  end)
  for i, particle in ipairs(list) do
    t:near(particle.position.x, i / 1000, 0.002)
  end
  emitter.rate = 0
  system:emit { count = 5000, life = 0.1, data = { 1, 2, 3 } }
  t:equal({ #system:read(), system:read()[700].data }, { 700, { 1, 2, 3 } })
  t:equal(#run(system, 7), 0)
end)

fx.test("births fill a ball, a box and a mesh evenly", function(t)
  local function born(emitter)
    local system = particles.new { count = 4000 }
    emitter.count = 4000
    system:emit(emitter)
    return system:read()
  end
  local function squared(particle)
    return particle.position:dot(particle.position)
  end
  gpu.within(t, mean(born { radius = 2 }, squared), 3 / 5 * 4, 0.03)
  gpu.within(t, mean(born { box = { 1, 2, 3 } }, squared), 14 / 12, 0.03)
  local on_box = born {
    mesh = fx.mesh.box { size = { 4, 1, 1 } },
    outward = 1,
    transform = fx.mat4.translation(0, 9, 0),
  }
  local on_ends = mean(on_box, function(particle)
    t:near(particle.position.y, 9, 0.5001)
    return particle.velocity.x * particle.position.x / 2
  end)
  gpu.within(t, on_ends, 2 / 18, 0.15)
end)

fx.test("it bounces to the square of its restitution, and friction stops it", function(t)
  local system, highest = one({ ground = 1, bounce = 0.5 }, { position = { 0, 3, 0 } }), 0
  run(system, 40)
  for _ = 1, 30 do
    highest = math.max(highest, run(system, 1)[1].position.y - 1)
  end
  gpu.within(t, highest, 0.5 ^ 2 * 2, 0.02)
  local slid = run(one({ ground = 0, friction = 0.5 }, { velocity = { 3, 0, 0 } }), 60)[1]
  t:near(slid.position, { 3 ^ 2 / (2 * 0.5 * G), 0, 0 }, 0.06)
  t:equal(#run(one({ ground = -0.1, hit = "die" }, {}), 10), 0)
  t:equal(#run(one({ ceiling = 0.1 }, { velocity = { 0, 3, 0 } }), 3), 0)
end)

fx.test("a slope turns a fall aside", function(t)
  local function ramp(x)
    return -x
  end
  local system = one(
    { ground = ramp, bounce = 1, friction = 0, gravity = NOWHERE },
    { position = { 0, 0.2, 0 }, velocity = { 0, -2, 0 } }
  )
  t:near(run(system, 12)[1].velocity, { 2, 0, 0 }, 0.01)
end)

fx.test("meshes stop particles, even a thin sheet at speed", function(t)
  local sheet = { mesh = fx.mesh.plane { size = 2 }, transform = fx.mat4.translation(0, 1, 0) }
  local field =
    require("fx.distance_field").new { meshes = { sheet, fx.mesh.sphere() }, cell = 0.035 }
  local system = particles.new { count = 200, obstacles = field, gravity = NOWHERE, bounce = 0.5 }
  system:emit { count = 200, position = { 0, 2, 0 }, box = { 1, 1, 1 }, velocity = { 0, -20, 0 } }
  for _, particle in ipairs(run(system, 8)) do
    t:near(particle.velocity, { 0, 10, 0 }, 0.5) -- the field's normals are true to a degree or so
  end
  local glancing = one({ obstacles = field, gravity = NOWHERE, bounce = 1, friction = 0 }, {
    position = { -0.9, 0.5 * math.sqrt(0.5), 0 },
    velocity = { 2, 0, 0 },
  })
  t:near(run(glancing, 20)[1].velocity, { 0, 2, 0 }, 0.35)
end)

fx.test("an attractor holds a circular orbit", function(t)
  local sun = { position = NOWHERE, strength = 4, radius = 0.001 }
  local system = one(
    { gravity = NOWHERE, attractors = { sun } },
    { position = { 4, 0, 0 }, velocity = { 0, 0, 1 } }
  )
  t:near(run(system, 240)[1].position, { 4 * math.cos(1), 0, 4 * math.sin(1) }, 0.02)
end)

fx.test("curl noise has no divergence, and stirs at its stated speed", function(t)
  local points = {}
  for i = 1, 50 do
    points[i] = { 4 * math.random(), 4 * math.random(), 4 * math.random() }
  end
  local term = "(curl_noise(p.xyz + vec3(%s) * 2e-3) - curl_noise(p.xyz - vec3(%s) * 2e-3)).%s"
  local sum = {}
  for axis, along in pairs { x = "1, 0, 0", y = "0, 1, 0", z = "0, 0, 1" } do
    sum[#sum + 1] = term:format(along, along, axis)
  end
  t:between(
    gpu.map("fx/curl.glsl", "float", ("(%s) / 4e-3"):format(table.concat(sum, "+")), points),
    -0.03,
    0.03
  )
  local system = particles.new { count = 2000, gravity = NOWHERE, drag = 1e4, curl = { speed = 3 } }
  system:emit { count = 2000, radius = 30 }
  gpu.within(
    t,
    math.sqrt(mean(run(system, 1), function(particle)
      return particle.velocity:dot(particle.velocity)
    end)),
    3,
    0.15
  )
end)

fx.test("hooks shape birth, motion and look, with uniforms of their own", function(t)
  local system = one({
    gravity = NOWHERE,
    size = 1,
    on_birth = "void particle_birth(inout Particle p) { p.data.x = 2.0; }",
    on_update = [[uniform float u_push;
      void particle_update(inout Particle p, float dt) { p.data.y += u_push * p.data.x * dt; }]],
    on_draw = "void particle_draw(Particle p, inout Sprite s) { s.color.rgb = p.data; }",
  }, { position = { 1 / 32, -1 / 32, 0 } })
  system.uniforms.u_push = 3
  t:near(run(system, 30)[1].data, { 2, 3, 0 }, 1e-4)
  t:near({ drawn(system):pixel(32, 32) }, { 2, 3, 0, 1 }, 1e-3)
end)

fx.test("a sprite gives as much light when blurred, or smaller than a pixel", function(t)
  for _, case in ipairs { { 0.5, 0 }, { 0.5, 1 }, { 0.01, 0 }, { 0.01, 1 } } do
    local size, stretch = table.unpack(case)
    local system =
      particles.new { count = 64, gravity = NOWHERE, blend = "add", size = size, stretch = stretch }
    system:emit { count = 64, radius = 0.3, velocity = { 1, 0.3, 0 } }
    run(system, 60)
    -- The disc's profile averages a half.
    gpu.within(t, drawn(system):mean() * 4 ^ 2, 64 * math.pi * size ^ 2 / 8, 0.2)
  end
end)

fx.test("small discs drawn as points look as they do as quads", function(t)
  local function shown(stretch)
    local color = { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } }
    local system = particles.new { count = 99, gravity = NOWHERE, color = color, stretch = stretch }
    system:emit { count = 99, radius = 1.5, size = { 4, 20 }, life = 1 }
    run(system, 45)
    return drawn(system), select(2, system.quads:counts())
  end
  local points, no_triangles = shown(0)
  local quads, triangles = shown(1e-9)
  t:ok(no_triangles == 0 and triangles > 0)
  t:near(select(2, t:difference(points, quads)), 0, 0.06)
  t:near({ points:max() }, { 0, 0.5, 0.5, 1 }, 0.02)
end)

fx.test("a trail follows the path, and fades along it", function(t)
  local system = one(
    { trail = 1, trail_points = 16, size = 0.2, gravity = { 0, -8, 0 } },
    { position = { -1.5, 0, 0 }, velocity = { 3, 4, 0 } }
  )
  run(system, 60)
  local image, before = drawn(system), 0
  for time = 0.3, 0.95, 0.2 do
    local x, y = -1.5 + 3 * time, 4 * time - 4 * time ^ 2
    local value = image:max((x + 2) * 16 // 1 - 1, (2 - y) * 16 // 1 - 1, 3, 3)
    t:near(value, time ^ 2, 0.15)
    t:ok(value > before)
    before = value
  end
  t:equal(image:pixel(32, 32), 0, "not the straight way")
end)

fx.test("soft sprites fade into a surface, and lit ones take the light's colour", function(t)
  for gap, expected in pairs { [-0.1] = 0, [0.25] = 0.5, [0.6] = 1 } do
    local system = one({ size = 2, soft = 0.5 }, { position = { 0, 0, gap } })
    local image = picture(function(pass, target, camera)
      local black = fx.shader { fragment = "out vec4 color; void main() { color = vec4(0); }" }
      pass:draw(fx.mesh.plane { size = 9 }, black, fx.mat4.rotation({ 1, 0, 0 }, math.pi / 2))
      system:draw_soft(target, camera)
    end)
    t:near(image:pixel(32, 32), expected, 0.01)
  end
  local function under_lamp(height)
    local lamp = { position = { 0, height, 0 }, lumens = 1000, color = { 1, 0, 0 }, hooded = false }
    local light =
      require("fx.lighting").new { sky = 0, sun = 0, fog = 0, ev100 = 5, lamps = { lamp } }
    return picture(function(_, target, camera)
      one({ size = 2, lit = true }, {}):draw_soft(target, camera, light.uniforms)
    end):pixel(32, 32)
  end
  local near, green = under_lamp(1)
  t:ok(near > 0.01 and green < 1e-3 * near)
  gpu.within(t, under_lamp(2), near / 4, 0.02)
end)

fx.test("wild forces and hooks leave no NaN", function(t)
  local system = particles.new {
    count = 256,
    gravity = { 1e30, -1e30, 0 },
    bounce = 1e9,
    ground = 0,
    curl = { size = 1e-30 },
    attractors = { { position = NOWHERE, strength = 1e30, radius = 0 } },
    on_update = "void particle_update(inout Particle p, float dt) { p.data.x /= p.data.y; }",
    emitters = { { rate = 1e30, spread = 1e30, life = { 0, 1e30 }, size = 0 }, { rate = 600 } },
  }
  run(system, 3)
  for _, pixels in ipairs { system.place, system.motion, system.traits, drawn(system) } do
    t:finite(pixels)
  end
end)

fx.test("mistakes are named", function(t)
  for message, given in pairs {
    ["did you mean 'bounce'?"] = { bunce = 1 },
    ["emitter 1: unknown option 'rat'"] = { emitters = { { rat = 1 } } },
    ["'count' must be a whole number"] = { count = 1e9 },
    ["unknown shape 'star'"] = { shape = "star" },
    ["'size' must be one value"] = { size = {} },
    ["cannot be negative"] = { emitters = { { life = { 2, 1 } } } },
    ["'trail_points' must be"] = { trail = 1, trail_points = 99 },
  } do
    t:fails(function()
      particles.new(given)
    end, message)
  end
end)
