-- Where a world puts things, and how they fit: on slopes, at no size, far off and among its skyline.
local small = require("small_world")
local track = require("fx.track")

-- The transform with which the opaque pass draws a function that draws one box.
local function placed(world, sides, options)
  local box, shader, recorded = fx.mesh.box { size = sides }, fx.shader(), nil
  options.wet = false
  world:add(function(pass)
    pass:draw(box, shader)
  end, options)
  world.passes.opaque = function(_, frame)
    recorded = frame.moving[1].matrix
  end
  world:draw(fx.camera())
  return recorded
end

local function hill()
  local world = small.bare()
  world:ground {
    height = function(x, z)
      return 0.2 * x + 0.1 * z
    end,
  }
  return world
end

fx.test("what is long lies along the slope of its path, and what is tall stays upright", function(t)
  local path = { { 0, 0 }, { 9, 0 } }
  local long = placed(hill(), { 1, 1, 3 }, { path = path, distance = 4 })
  t:near(long:direction(0, 1, 0), fx.vec3(-0.2, 1, -0.1):normalize(), 0.005)
  t:near(long:point(0, 0, 0), fx.vec3(1, 0.2, 0):normalize() * 4, 1e-4)
  local tall = placed(hill(), { 1, 3, 1 }, { path = path, distance = 4 })
  t:near(tall:direction(0, 1, 0), fx.vec3(0, 1, 0), 1e-6)
end)

fx.test("a parked car stands on the slope", function(t)
  local world, up = hill(), nil
  world:car { position = { 2, 1 }, rotation = 30, moves = true }
  world.passes.opaque = function(_, frame)
    up = frame.moving[1].matrix:direction(0, 1, 0)
  end
  world:draw(fx.camera())
  t:near(up, fx.vec3(-0.2, 1, -0.1):normalize(), 0.005)
end)

fx.test("a thing may start from no size, and then shows nothing", function(t)
  local camera = fx.camera { position = { 0, 0, 4 } }
  local function seen(scale)
    local world = small.bare { motion_blur = true }
    world:add(fx.mesh.box(), { scale = scale, material = { color = { 0, 9, 0 }, unlit = true } })
    return small.seen_at(small.image_of(world, camera), camera, { 0, 0, 0 })
  end
  t:near(seen(1), 9, 0.01)
  t:ok(seen(track.new { { 0, 0 }, { 1, 1 } }) < 1)
  t:ok(seen { 0, 1, 1 } < 1)
end)

fx.test("the skyline gives way to a scene that reaches it", function(t)
  local function has_towers(size, far)
    local world = small.bare { skyline = true }
    world:ground { size = size }
    world:add(fx.mesh.box(), { position = { far, 0 } })
    small.image_of(world, fx.camera { position = { 0, 1, 4 }, target = { 0, 1, 0 } })
    local depth = world.parts.picture.hdr.depth:read()
    local width, height = depth:size()
    return depth:min(0, 0, width, height // 2 - 2) < 1
  end
  t:equal({ has_towers(30, 20), has_towers(400, 20), has_towers(30, 200) }, { true, false, false })
end)

fx.test("a melt's puddle casts no contact shadow on itself", function(t)
  local camera = fx.camera { position = { 0, 9, 0 }, up = { 0, 0, -1 }, ortho = 5 }
  local world = small.bare { quality = "medium", sun = 0 }
  world:ground { size = 12 }
  world:add(fx.mesh.box(), { size = 1, melt = { progress = 0.6 } })
  local shaded = small.seen_at(small.image_of(world, camera), camera, { 0.9, 0, 0.9 })
  world.passes.contact = false
  t:near(
    shaded,
    small.seen_at(small.image_of(world, camera), camera, { 0.9, 0, 0.9 }),
    0.1 * shaded
  )
end)

fx.test("a body takes its rotation in degrees too", function(t)
  local body = small.bare():drop("box", { position = { 0, 1, 0 }, rotation = 90 })
  t:near(fx.mat4.rotation(body.rotation):direction(0, 0, 1), fx.vec3(1, 0, 0), 1e-6)
end)

fx.test("a floor that lies exactly on the ground hides it, from near and far", function(t)
  local world = small.bare()
  world:ground {}
  world:add(
    fx.mesh.plane { size = 4 },
    { material = { color = { 0, 9, 0 }, unlit = true }, wet = false }
  )
  for _, given in ipairs {
    { position = { 0.3, 1, 0.8 }, fov = 30 },
    { position = { 20, 30, 40 }, fov = 1 },
    { position = { 2, 3, 4 }, ortho = 1 },
  } do
    t:near(select(2, small.image_of(world, fx.camera(given)):min()), 9, 0.1)
  end
end)

fx.test("a tree that is small in the image keeps its crown", function(t)
  local world = small.bare { quality = "medium" }
  world:build(function(b)
    require("fx.tree").build(b, { height = 2, cards = 1500 })
  end)
  local function covered(rows_high)
    local height = select(2, world.parts.picture.hdr:size())
    small.image_of(
      world,
      fx.camera { position = { 0, 1, 9 }, target = { 0, 1, 0 }, ortho = 2 * height / rows_high }
    )
    local depth, count = world.parts.picture.hdr.depth:read(), 0
    for y = 0, height - 1 do
      for x = 0, depth:size() - 1 do
        count = count + (depth:pixel(x, y) < 1 and 1 or 0)
      end
    end
    return count / rows_high ^ 2
  end
  t:between(covered(12) / covered(60), 0.7, 1.6)
end)

fx.test("long words fit a shop's signs", function(t)
  local b = require("fx.builder").new()
  local long = "GEOEFFNET BIS MITTERNACHT UND LAENGER"
  require("fx.shop").build(
    b,
    { width = 6, name = "ONE\nTWO", notice = long, sign = { shape = "box", text = long } }
  )
  local min, max = b:finish().meshes.letters:bounds()
  t:ok(min.x > 0 and max.x < 6, "within its width")
  t:ok(max.z < 3, "over a pavement, and not the road")
end)

fx.test("a hillside far from a model does not take its colour", function(t)
  local world = small.bare { quality = "medium", night = true, wetness = 1 }
  world:ground {
    size = 60,
    height = function(x)
      return 0.1 * x
    end,
  }
  world:add(fx.mesh.box(), { size = 2, material = { color = { 0, 9, 0 }, unlit = true } })
  local camera = fx.camera { position = { 4, 2, 8 }, target = { 18, 1.8, -9 }, fov = 10 }
  local image = small.image_of(world, camera)
  local width, height = image:size()
  local _, green, blue = image:mean(0, height // 2 + 1, width, height // 2 - 1)
  t:ok(green < blue, "the night's sky is blue")
end)
