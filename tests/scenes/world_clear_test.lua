-- What shows through and in other things in a world: glass, paint, water and thin roofs.
local small = require("small_world")

local FRONT = { position = { 0, 0, 6 }, target = { 0, 0, 0 }, ortho = 4 }
local GREEN = { color = { 0, 1, 0 }, unlit = true }

local function black_world(given)
  local world = small.bare(given)
  world.passes.sky = function(_, frame)
    local flat = fx.shader { fragment = "out vec4 color; void main() { color = vec4(0.0); }" }
    frame.pass:draw(fx.mesh.box(), flat, 0, 0, -20, { 50, 50, 1 })
  end
  return world
end

local function add_slab(world, position, sides, material)
  world:add(fx.mesh.box { size = sides }, { position = position, material = material, wet = false })
end

fx.test("thick glass shifts what is behind it by Snell's law, blended or not", function(t)
  local world, camera = black_world { quality = "medium", sky = 1, ev100 = 12 }, fx.camera(FRONT)
  add_slab(world, { 0, 1, -2 }, { 0.3, 1, 0.1 }, GREEN)
  local blended = { color = { 0, 1, 0, 0.99 }, unlit = true, alpha = "blend" }
  add_slab(world, { 0, -1, -2 }, { 0.3, 1, 0.1 }, blended)
  local glass = { transmission = 1, thickness = 2, ior = 1.5, roughness = 0, color = { 1, 1, 1 } }
  world:add(fx.mesh.box { size = { 4, 4, 0.01 } }, { rotation = 45, material = glass, wet = false })
  local image = small.image_of(world, camera)
  -- The pane turns the ray towards -x, so the bars show that far to the right.
  local shift = 2 * math.sin(math.pi / 4 - math.asin(math.sin(math.pi / 4) / 1.5))
  for _, y in ipairs { 1, -1 } do
    t:between(small.seen_at(image, camera, { shift, y, 0 }), 0.8, 1, "shifted, at " .. y)
    t:near(small.seen_at(image, camera, { 0, y, 0 }), 0, 0.02, "in place, at " .. y)
  end
end)

fx.test("a pane stops the rain but not the sun", function(t)
  local function beneath(material)
    local world = small.bare { sun = 20000, sun_direction = { 1, 1, 0 }, wind = { 0, 0, 0 } }
    world:ground { size = 12 }
    add_slab(world, { 0, 2, 0 }, { 2, 0.02, 2 }, material)
    local camera = fx.camera { position = { 0, 1, 5 }, target = { 0, 0, 0 } }
    local image = small.image_of(world, camera)
    local lit = small.seen_at(image, camera, { -2, 0, 0 })
      / small.seen_at(image, camera, { 2, 0, 0 })
    return lit, world.parts.cover.uniforms.u_cover_depth:read():min()
  end
  local solid_light, solid_roof = beneath {}
  local glass_light, glass_roof = beneath { transmission = 1, roughness = 0 }
  t:between(solid_light, 0, 0.4)
  t:between(glass_light, 0.6, 1.6)
  t:near(glass_roof, solid_roof, 1e-4)
end)

fx.test("painted text at the focus stays sharp before a distant backdrop", function(t)
  local function brightest(f_stop)
    local world = black_world { focus = 0.5, f_stop = f_stop }
    world:text("I", { height = 0.03, lit = false, color = { 1, 1, 1 } })
    local camera = fx.camera { position = { 0, 0, 0.5 }, fov = 20 }
    return (small.image_of(world, camera):max())
  end
  local pinhole = brightest(1000)
  t:ok(pinhole > 0.8)
  t:near(brightest(1), pinhole, 0.1)
end)

fx.test("under standing water, haze hides the sky and the distance alike", function(t)
  local world = small.bare { water_level = 2 }
  world:ground { size = 12 }
  add_slab(world, { 1, 1, -3 }, { 1, 1, 0.01 }, GREEN)
  local camera = fx.camera { position = { 0, 1, 0 }, target = { 0, 1, -1 } }
  local image = small.image_of(world, camera)
  local haze = small.seen_at(image, camera, { -1, 2, -3 })
  t:ok(haze > 0)
  t:near(small.seen_at(image, camera, { -10, 0, -28 }), haze, 0.1 * haze)
  local through = math.exp(-0.22 * math.sqrt(10))
  t:near(small.seen_at(image, camera, { 1, 1, -3 }), through + (1 - through) * haze, 0.03)
end)

fx.test(
  "water mirrors a lamp beyond its range, and one past those that have highlights",
  function(t)
    local camera = fx.camera { position = { 0, 1, 6 }, target = { 0, 0, 0 }, fov = 30 }
    for _, range in ipairs { 1, false } do
      local world =
        small.bare { night = true, quality = "medium", water_level = 0.02, water = { lamps = 1 } }
      world:ground {}
      world:lamp { position = { 50, 2, 0 }, lumens = 1 }
      world:lamp { position = { 0, 2, -6 }, radius = 0.4, lumens = 9000, range = range or nil }
      local image = small.image_of(world, camera)
      local beside = small.seen_at(image, camera, { 2, -1.96, -6 })
      t:ok(small.seen_at(image, camera, { 0, -1.96, -6 }) > 5 * beside, tostring(range))
    end
  end
)

fx.test("no splash shows through a roof that has no thickness", function(t)
  local world = require("fx.world").new { rain = 60, quality = "low", picture = { scale = 0.25 } }
  local black = { color = { 0, 0, 0 }, unlit = true, double_sided = true }
  world:add(fx.mesh.plane { size = 30 }, { position = { 0, 3, 0 }, material = black, wet = false })
  world:add(fx.mesh.box(), { wet = false })
  world.passes.post = false
  world.parts.light:set_fog(0)
  local camera = fx.camera { position = { 0, 1.5, 0 }, target = { 0, 3, -2 }, fov = 30 }
  local _, green = small.image_of(world, camera):max()
  t:near(green, 0, 0.002)
end)

fx.test("a pane leaves the depth behind it, for the rain and the lens", function(t)
  local function depth_through(material)
    local world = small.bare()
    add_slab(world, { 0, 0, -2 }, { 9, 9, 0.1 }, GREEN)
    if material then add_slab(world, { 0, 0, 2 }, { 9, 9, 0.01 }, material) end
    small.image_of(world, fx.camera(FRONT))
    return (world.parts.picture.hdr.depth:read():min())
  end
  t:equal(depth_through { transmission = 1, roughness = 0 }, depth_through(nil))
end)

fx.test("deep water dims text that is painted under it", function(t)
  local function brightest(level)
    local world = small.bare { water_level = level, water = { absorption = { 1, 1, 1 } } }
    world:ground {}
    local flat = fx.quat(-math.sqrt(0.5), 0, 0, math.sqrt(0.5))
    world:text("I", { height = 4, rotation = flat, lit = false, color = { 0, 100, 0 } })
    local camera = fx.camera { position = { 0, 9, -2 }, target = { 0, 0, -2 }, up = { 0, 0, -1 } }
    return (select(2, small.image_of(world, camera):max()))
  end
  t:near(brightest(0.4) / brightest(-1), math.exp(-2.5 * 0.4), 0.03)
end)
