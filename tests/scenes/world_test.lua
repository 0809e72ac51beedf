-- fx.world. Most tests run a world in the test itself, and read its image in linear light.
local small = require("small_world")
local new_world = require("fx.world").new

local bare, image_of, seen_at = small.bare, small.image_of, small.seen_at
local ABOVE_M = 8 -- the side of the ground that the camera sees from above

local function above()
  local at = { position = { 0, 20, 0 }, target = { 0, 0, 0 }, up = { 0, 0, -1 }, ortho = ABOVE_M }
  return fx.camera(at)
end

fx.test("a world's mistakes name what is wrong and the choices", function(t)
  local world, box = bare(), fx.mesh.box()
  local cases = {
    { "did you mean 'rain'", new_world, { rian = 3 } },
    { "option 'rain' must be a finite number, got string", new_world, { rain = "heavy" } },
    { "'rain' must be 0 or more, got -1", new_world, { rain = -1 } },
    { "'rain' must be 0 or more, got nil", new_world, { rain = function() end } },
    { "'sun_direction' has no length", new_world, { sun_direction = { 0, 0, 0 } } },
    { "'wind' must be 3 finite numbers, got a list of 2", new_world, { wind = { 1, 2 } } },
    { "'emitters' must be a list", world.particles, world, { emitters = { rate = 5 } } },
    { "'min' and 'max' go together", new_world, { min = { 0, 0, 0 } } },
    { "known: asphalt, brick, cobbles", world.ground, world, { surface = "lava" } },
    { "expected a path, a model, a mesh", world.add, world, 5 },
    { "did you mean 'position'", world.add, world, box, { postion = { 0, 0, 0 } } },
    {
      "'position' must be 3 finite numbers",
      world.add,
      world,
      box,
      { position = { 0, 0 / 0, 0 } },
    },
    { "'clip' is for a model, not a mesh", world.add, world, box, { clip = "walk" } },
    { "two points that differ", world.add, world, box, { path = { { 0, 0, 0 } } } },
    { "unknown look 'lard'", world.add, world, box, { melt = { look = "lard" } } },
    { "'position' is required", world.lamp, world, {} },
    { "known: ball, box", world.drop, world, "cube" },
    { "needs an x or a z", world.lightning, world, { direction = { 0, 1, 0 } } },
    { "expected a camera", world.draw, world },
  }
  for _, case in ipairs(cases) do
    t:fails(function()
      case[2](table.unpack(case, 3))
    end, case[1])
  end
  t:fails(function()
    world:add(box).postion = { 0, 0, 0 }
  end, "unknown field 'postion' (known: distance, position, rotation,")
  t:fails(function()
    world.passes.snow = print
  end, "unknown pass 'snow' (known: blended, blur, contact,")
end)

fx.test("rain that dips below zero as it changes is no rain", function(t)
  local world = bare {
    rain = function()
      return -2
    end,
  }
  world:update(1 / 60)
  t:equal(world.state.weather.rate, 0)
end)

fx.test("the bounds hold every thing wherever it goes, but not a vast floor", function(t)
  local world, box = bare(), fx.mesh.box()
  world:add(fx.mesh.plane { size = 500 })
  world:add(box, { position = { -6, 0, 0 }, size = 2 })
  world:add(box, { path = { { 0, 0, 0 }, { 0, 0, 9 } } })
  world:add(
    box,
    { position = require("fx.track").new { { 0, { 0, 0, 0 } }, { 50, { 0, 3, -7 } } } }
  )
  world:add(function(pass)
    pass:draw(box, fx.shader(), 8, 0, 0, 2)
  end)
  world:prepare()
  for axis, reach in ipairs { { -7, 9 }, { -1, 3.5 }, { -7.5, 9.5 } } do
    t:ok(world.min[axis] <= reach[1] and world.min[axis] > reach[1] - 7, "min " .. axis)
    t:ok(world.max[axis] >= reach[2] and world.max[axis] < reach[2] + 7, "max " .. axis)
  end
end)

fx.test(
  "what stands still goes into shadows and rain occlusion once, and what moves always",
  function(t)
    local world, box, shader = bare(), fx.mesh.box(), fx.shader()
    local calls = { still = 0, moving = 0 }
    for name in pairs(calls) do
      world:add(function(pass)
        calls[name] = calls[name] + 1
        pass:draw(box, shader)
      end, { moves = name == "moving", wet = false })
    end
    world.passes.reflection, world.passes.opaque, world.passes.contact = false, false, false
    world:draw(above())
    calls.still, calls.moving = 0, 0
    world:draw(above())
    t:equal(calls, { still = 0, moving = 4 }, "measured, and into the sun's map and both rain maps")
  end
)

fx.test(
  "a lamp's shadow follows a thing that is moved, and a second load finds it there",
  function(t)
    local function load()
      local world = bare { night = true, sky = 0.01 }
      world:ground { surface = "plaster" }
      world:lamp { position = { 0, 4, 0 }, bulb = false }
      return world, world:add(fx.mesh.box { size = 0.6 }, { position = { 1, 2, 0 }, wet = false })
    end
    -- From 4 m up, what is 2 m up casts its shadow twice as far out.
    local camera, world, box = above(), load()
    local function contrast()
      local image = image_of(world, camera)
      return seen_at(image, camera, { 2, 0, 0 }) / seen_at(image, camera, { -2, 0, 0 })
    end
    t:ok(contrast() < 0.2)
    box.position[1] = -1
    world:update(1 / 60)
    t:ok(contrast() > 5)

    world, box = load()
    world:update(1 / 60)
    t:equal(box.position, { -1, 2, 0 })
    world.state.written["mesh 1"].position = { -1, 2, 0.1 }
    t:equal(box.position, { -1, 2, 0.1 }, "the state holds the only copy")
    box.visible = false
    t:near(contrast(), 1, 0.5)
  end
)

fx.test("rain darkens the ground and what your own shader draws, but not under a roof", function(t)
  local camera = fx.camera { position = { 0, 2.4, 5 }, target = { 0, 0, 0 } }
  local world = bare { wind = { 0, 0, 0 }, wetness = 0, sun = 0 }
  world:ground { surface = "plaster", color = { 0.3, 0.3, 0.3 }, puddles = 0 }
  world:add(fx.mesh.box { size = { 4, 0.1, 6 } }, { position = { -2, 2.8, 0 }, wet = false })
  local slab = fx.mesh.box { size = { 6, 0.1, 0.8 } }
  local grey = fx.shader { fragment = "out vec4 color; void main() { color = vec4(1.0); }" }
  world:add(function(pass)
    pass:draw(slab, grey, 0, 0.05, 1.5)
  end, { moves = false })
  local dry = image_of(world, camera)
  world.state.weather.wetness = 1
  local wet = image_of(world, camera)
  local function left(point)
    return seen_at(wet, camera, point) / seen_at(dry, camera, point)
  end
  t:near({ left { -2, 0, -0.5 }, left { -1.5, 0.1, 1.5 } }, { 1, 1 }, 0.02, "under the roof")
  t:ok(left { 2, 0, 0 } < 0.85, "the open ground")
  t:ok(left { 1.5, 0.1, 1.5 } < 0.9, "the open part of the slab")
end)

fx.test("a facade's `lit` lights its windows, with no shader", function(t)
  local world, houses = bare { night = true }, {}
  local b = require("fx.builder").new { coarse = true }
  for lit = 0, 1 do
    b:push(fx.mat4.translation(8 * lit - 8, 0, 0))
    houses[lit] = require("fx.facade").build(b, { lit = lit, storeys = 2 })
    b:pop()
  end
  world:add(b)
  local camera = fx.camera { position = { 0, 4, 20 }, target = { 0, 4, 0 }, ortho = 9 }
  local image, sums = image_of(world, camera), { [0] = 0, 0 }
  for lit, house in pairs(houses) do
    for _, window in ipairs(house.windows) do
      sums[lit] = sums[lit] + seen_at(image, camera, window.position)
    end
  end
  t:ok(sums[1] > 5 * sums[0])
end)

fx.test(
  "standing water reflects a thing at its mirror point, and a pass can be taken over",
  function(t)
    local camera = fx.camera { position = { 0, 1.5, 6 }, target = { 0, 0.5, 0 } }
    local world = bare { night = true, water_level = 0.5 }
    world:ground {}
    local glowing = { color = { 0, 0, 0 }, emissive = { 0, 300, 0 } }
    world:add(
      fx.mesh.box { size = 0.6 },
      { position = { 1, 1.5, 0 }, material = glowing, wet = false }
    )
    local image = image_of(world, camera)
    t:ok(seen_at(image, camera, { 1, -0.5, 0 }) > 10 * seen_at(image, camera, { -1, -0.5, 0 }))

    local own = fx.shader { fragment = "out vec4 color; void main() { color = vec4(7.0); }" }
    local sheet = fx.mesh.plane { size = 50 }
    function world.passes.ground(_, frame)
      frame.pass:draw(sheet, own, 0, frame.level, 0)
    end
    image = image_of(world, camera)
    t:equal(seen_at(image, camera, { -1, 0.5, 0 }), 7)
    t:ok(seen_at(image, camera, { 1, 1.5, 0.3 }) > 7, "the rest still runs")
  end
)

fx.test("a point of the screen is picked on the ground, and two numbers stand on it", function(t)
  local world = bare()
  world:ground {
    height = function(x)
      return 0.5 * x
    end,
  }
  local camera = fx.camera { position = { 2, 5, 4 }, target = { 2, 1, 0 } }
  t:near(world:pick(camera, { 0.5, 0.5 }), { 2, 1, 0 }, 1e-4)
  t:equal(world:pick(fx.camera { position = { 0, 1, 5 }, target = { 0, 2, 0 } }, { 0.5, 0.5 }), nil)
  world:lamp { position = { 3, -1 } }
  world:prepare()
  t:near(world.parts.light.lamps[1].position, { 3, 1.5, -1 })
end)

fx.test("a thing goes along its path, a melt sinks, and a clip bends its model", function(t)
  local world = bare { night = true, sky = 0.01 }
  local glowing = { color = { 0, 0, 0 }, emissive = { 100, 100, 100 } }
  local plank, route = fx.mesh.box { size = { 0.4, 0.4, 2 } }, { { -3, 3, 0 }, { 3, 3, 0 } }
  world:add(plank, { path = route, distance = 4, material = glowing, wet = false })
  local melting = { progress = 0.5, lumps = 0, drips = 0, triangles = 200 }
  world:add(
    fx.mesh.box(),
    { position = { -3, 0, 0 }, size = 2, melt = melting, material = glowing }
  )
  local walker =
    world:add("../../scripts/scenes/courtyard/walker.glb", { clip = "walk", wet = false })
  local camera = fx.camera { position = { 0, 2, 9 }, target = { 0, 2, 0 }, ortho = 5 }
  local image = image_of(world, camera)
  local function lit(x, y)
    return seen_at(image, camera, { x, y, 0 }) > 1
  end
  t:equal({ lit(-0.3, 3), lit(0.3, 3), lit(1.7, 3), lit(2.3, 3) }, { false, true, true, false })
  t:equal({ lit(-3, 0.5), lit(-3, 1.3) }, { true, false })
  t:equal(image_of(world, camera), image)
  walker.clip_time = 0.25
  t:ok(select(2, t:difference(image_of(world, camera), image)) > 0)
end)

fx.test("a world follows its tracks, strikes when told, and is the same after a seek", function(t)
  local scene = t:open("fixtures/world.lua", { size = { 160, 90 }, quality = "low" })
  scene:image()
  scene:seek(2)
  local weather, image = scene:state("world").weather, scene:image()
  t:equal(weather.rate, 40)
  -- 20 mm/h for 2 s on average, into a film of 0.3 mm.
  t:near(weather.wetness, 1 - math.exp(-20 / 3600 * 2 / 0.3), 1e-3)
  t:finite(scene)
  scene:seek(3)
  t:ok(select(3, scene:image():pixel(40, 10)) > select(3, image:pixel(40, 10)) + 0.1, "a flash")
  scene:seek(4.5)
  scene:image()
  scene:seek(2)
  t:equal(scene:image(), image)
end)

fx.test("balls dropped on one spot roll off each other", function(t)
  local world = bare {}
  world:ground {}
  for tick = 1, 720 do
    if tick % 120 == 1 and tick < 500 then
      world:drop("ball", { position = { 0, 3, 1 }, radius = 0.15 })
    end
    world:update(1 / 60)
  end
  t:equal(#world.state.bodies, 5)
  for _, ball in ipairs(world.state.bodies) do
    t:near(ball.position.y, 0.15, 0.02)
  end
end)

fx.test("bodies land on what was added, float on standing water, and splash", function(t)
  local world = bare { water_level = 0.5 }
  world:ground {}
  local table_top = world:add(fx.mesh.box(), { position = { 3, 0.5, 0 }, moves = true })
  local crate = world:drop("box", { position = { 3, 1.3, 0 }, size = 0.2 })
  local ball = world:drop("ball", { position = { 0, 2.6, 0 }, radius = 0.1, density = 499 })
  local function wait(ticks)
    for _ = 1, ticks do
      world:update(1 / 60)
    end
  end
  wait(45)
  t:near(world.state.impacts[1].speed, math.sqrt(2 * 9.81 * 2), 0.05)
  wait(400)
  t:equal(world.state.bodies, { crate, ball })
  t:near({ crate.position.y, ball.position.y }, { 1.1, 0.5 }, 0.01, "on the box, and half under")
  table_top.visible = false
  wait(30)
  t:ok(crate.position.y < 0.8)
end)

fx.test("the courtyard takes forty lines and no shader, and looks as it did", function(t)
  local source = fx.read("../../scripts/scenes/courtyard/main.lua")
  t:ok(select(2, source:gsub("\n", "")) <= 40 and not source:find("fx.shader", 1, true))
  local scene = t:open("courtyard", { size = { 256, 144 }, quality = "low" })
  scene:seek(2)
  t:snapshot(scene, "night", require("water.gpu").MIRRORED)
  scene:set("night", false)
  t:snapshot(scene, "day", require("water.gpu").MIRRORED)
end)
