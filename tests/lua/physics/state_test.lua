-- All of a simulation is in its state, and no input takes the runtime down.
local jumble = require("jumble")
local new_lab = require("lab")
local physics = require("fx.physics")

local function copy(value)
  if type(value) == "userdata" then return value:copy() end
  if type(value) ~= "table" then return value end
  local made = {}
  for key, item in pairs(value) do
    made[key] = copy(item)
  end
  return made
end

fx.test("a copy of the state goes on to the same bytes, in a new space or a used one", function(t)
  local used, slept = jumble.load(), false
  for seed = 1, 6 do
    math.randomseed(seed)
    local state, run = { impacts = {} }, jumble.load()
    for _ = 1, 3 + 4 * seed do
      jumble.drop(state)
    end
    local twin, run_twin = copy(state), used
    for tick = 1, 300 do
      if math.random(20) == 1 then
        twin, run_twin = copy(twin), math.random(2) == 1 and used or jumble.load()
      end
      run(state, tick)
      run_twin(twin, tick)
      slept = slept or state.bodies[1] and state.bodies[1].asleep
      if tick % 50 == 0 then t:equal(twin, state, ("seed %d, tick %d"):format(seed, tick)) end
    end
    t:finite(state)
  end
  t:ok(slept, "the cases cover sleep")
end)

fx.test("a seek back and forth comes to the same state", function(t)
  local scene = t:open("scene.lua", { size = { 8, 8 }, seed = 3 })
  scene:seek(2.5)
  local straight = scene:state()
  t:ok(#straight.bodies == 25 and #straight.impacts > 0)
  scene:seek(1.1)
  scene:seek(2.5)
  t:equal(scene:state(), straight)
end)

fx.test("bodies go at the end of their lives, past the limit, or 10 km away", function(t)
  local lab = new_lab { gravity = 0, limit = 3 }
  for i = 1, 4 do
    lab.drop("ball", { position = { i, 0, 0 }, lifetime = i == 3 and 1 or nil })
  end
  lab.drop("box", { position = { 0, -9990, 0 }, velocity = { 0, -100, 0 } })
  lab.run(0.75)
  t:equal({ #lab.state.bodies, lab.state.bodies[1].id }, { 2, 3 })
  t:near(physics.transform(lab.state.bodies[1]):direction(1, 0, 0).x, 0.05 * 0.75)
  lab.run(0.3)
  t:equal({ #lab.state.bodies, lab.state.bodies[1].id }, { 1, 4 })
end)

fx.test("a bad body is refused at the caller's line, and is not added", function(t)
  local function points(positions)
    return fx.mesh.new { positions = positions, mode = "points" }
  end
  local state = {}
  for _, case in ipairs {
    { "did you mean 'ball'?", "bal", {} },
    { "a mesh or a model, got number", 7, {} },
    { "'velocity' must be 3 finite numbers", "ball", { velocity = { 0 / 0, 0, 0 } } },
    { "'position' must be 3 numbers from", "ball", { position = { 1e300, 0, 0 } } },
    { "'radius' must be a number from", "ball", { radius = 1e-9 } },
    { "'size' must be 3 numbers from", "box", { size = { 1, 0, 1 } } },
    { "'rotation' must be", "box", { rotation = { 0, 0, 0, 0 } } },
    { "'bounce' must be a number from 0 to 1", "box", { bounce = 2 } },
    { "'density' must be", "box", { density = 0 } },
    { "lie in one plane", fx.mesh.plane { segments = 3 }, {} },
    { "lie in one plane", points { 0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3 }, {} },
    { "lie in one plane", points { 1, 0, 0, 0, 1, 0, 0, 0, 1, 0.5, 0.5, 0 }, {} },
    { "lie in one plane", { parts = {} }, {} },
    { "a hull may be up to", fx.mesh.box(), { size = 1e6 } },
    { "too thin or too small", fx.mesh.box(), { size = 1e-7 } },
  } do
    case[3].position = case[3].position or { 0, 0, 0 }
    local message = t:fails(function()
      physics.drop(state, case[2], case[3])
    end, case[1])
    t:ok(message:find("state_test.lua:", 1, true), message)
  end
  t:equal(state, {})
end)

fx.test("a spoilt state or space is an error, after which it runs again", function(t)
  local lab = new_lab { ground = 0 }
  local body = lab.drop(fx.mesh.box(), { position = { 0, 0.5, 0 } })
  local obstacle = lab.space:add(fx.mesh.box(), { transform = fx.mat4.translation(3, 0, 0) })
  for _, case in ipairs {
    { "body 1: 'spin' must be", body, "spin", fx.vec3(0 / 0) },
    { "body 1: 'corners' must be", body, "corners", "x" },
    { "body 1: a hull may be", body, "corners", ("\255"):rep(96) },
    { "body 1: its hull is too thin", body, "corners", ("\0"):rep(96) },
    { "'contacts' are damaged", lab.state, "contacts", ("\1\0\0\0"):rep(9) },
    { "'limit' must be a number from 1 to 10000", lab.space, "limit", 1e9 },
    { "'gravity' must be", lab.space, "gravity", 0 / 0 },
    {
      "'ground' must give a height",
      lab.space,
      "ground",
      function()
        return 0 / 0
      end,
    },
    {
      "no land",
      lab.space,
      "ground",
      function()
        error("no land")
      end,
    },
    {
      "its own space",
      lab.space,
      "level",
      function()
        lab.run(1)
      end,
    },
    { "must be a finite matrix", obstacle, "transform", "up" },
  } do
    local holder, key = case[2], case[3]
    local good = holder[key]
    holder[key] = case[4]
    t:fails(function()
      lab.run(0.1)
    end, case[1])
    holder[key] = good
    lab.run(0.1)
    t:near(body.position, { 0, 0.5, 0 }, 0.002, case[1])
  end
end)

fx.test("bodies of extreme sizes, weights and speeds, all in one place, stay finite", function(t)
  local function between(least, most)
    return least * (most / least) ^ math.random()
  end
  local function somewhere(reach)
    return fx.vec3(math.random() - 0.5, math.random() - 0.5, math.random() - 0.5) * reach
  end
  for seed = 1, 8 do
    math.randomseed(seed)
    local lab = new_lab { ground = seed % 2 == 0 and -1 or math.sin, level = 0 }
    local obstacle = lab.space:add(fx.mesh.torus { segments = 8 })
    for i = 1, 45 do
      local cloud = {}
      for _ = 1, 40 do
        table.move({ somewhere({ 1, between(0.05, 1), 1 }):unpack() }, 1, 3, #cloud + 1, cloud)
      end
      local shapes = { "ball", "box", fx.mesh.new { positions = cloud, mode = "points" } }
      lab.drop(shapes[i % 3 + 1], {
        position = somewhere(seed // 3),
        velocity = somewhere(between(1e-3, 1e3)),
        spin = somewhere(between(1e-3, 1e3)),
        size = between(0.005, 100),
        density = between(0.1, 1e5),
        bounce = math.random(),
      })
    end
    lab.run(0.25, function()
      obstacle.transform = fx.mat4.translation(somewhere(2)):scale(math.random(0, 2))
    end)
    t:finite(lab.state)
  end
end)
