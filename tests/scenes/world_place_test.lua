-- Where a world puts things: on slopes, at no size, and among its skyline.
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
