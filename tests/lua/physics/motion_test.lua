-- Bodies against the formulas of mechanics.
local new_lab = require("lab")
local physics = require("fx.physics")

local G = 9.81
local CUBE = fx.mesh.box()

-- The same floor at height 0, made in each way that there is.
local function each_floor(visit)
  visit(new_lab { ground = 0 }, "a number")
  visit(
    new_lab {
      ground = function()
        return 0
      end,
    },
    "a function"
  )
  for _, segments in ipairs { 1, 100 } do
    local lab = new_lab()
    lab.space:add(fx.mesh.plane { size = 30, segments = segments })
    visit(lab, "a mesh of " .. segments)
  end
end

fx.test("a thrown body follows a parabola", function(t)
  local lab = new_lab()
  local box =
    lab.drop("box", { position = { 0, 1, 0 }, velocity = { 2, 3, 0 }, spin = { 0, 2, 0 } })
  lab.run(1)
  t:near(box.position, { 2, 4 - G / 2, 0 }, 1e-4)
  t:near(box.velocity, { 2, 3 - G, 0 }, 1e-4)
  t:near(box.rotation * fx.vec3(1, 0, 0), { math.cos(2), 0, -math.sin(2) }, 1e-4)
end)

fx.test("equal balls at 2.5 m/s with a bounce of 0.9 part at 0.125 and 2.375 m/s", function(t)
  for _, gravity in ipairs { 0, G } do
    local lab = new_lab { gravity = gravity }
    local a = lab.drop("ball", { position = { 0, 0, 0 }, velocity = { 2.5, 0, 0 }, bounce = 0.9 })
    local b = lab.drop("ball", { position = { 0.62, 0, 0 }, bounce = 0.9 })
    lab.run(0.5)
    t:near({ a.velocity.x, b.velocity.x }, { 0.125, 2.375 }, 1e-4)
    t:near(b.position.x, 0.62 + 2.375 * (0.5 - 0.52 / 2.5), 1e-3, "they meet when they touch")
  end
end)

fx.test("fast balls that nearly touch do not bounce off each other", function(t)
  local lab = new_lab { gravity = 0 }
  local a = lab.drop("ball", { position = { -1.1, 0.11, 0 }, velocity = { 20, 0, 0 } })
  lab.drop("ball", { position = { 0, 0, 0 } })
  lab.run(0.2)
  t:near(a.velocity, { 20, 0, 0 }, 1e-4)
end)

fx.test("a ball comes back to its bounce squared times its height, on any floor", function(t)
  each_floor(function(lab, floor)
    local ball, highest = lab.drop("ball", { position = { 0.01, 2.05, 0.02 }, bounce = 0.8 }), 0
    lab.run(1.5, function(seconds)
      if seconds > 0.7 then highest = math.max(highest, ball.position.y - 0.05) end
    end)
    t:near(highest, 0.64 * 2, 0.005, floor)
  end)
end)

fx.test("with friction 0.5, a box holds at 25 degrees and slides at 28", function(t)
  for _, shape in ipairs { "box", CUBE } do
    for _, degrees in ipairs { 25, 28 } do
      local angle, heading = math.rad(degrees), fx.quat.axis_angle({ 0, 1, 0 }, 0.6)
      local tilt = heading * fx.quat.axis_angle({ 0, 0, 1 }, angle)
      local downhill, uphill = tilt * fx.vec3(-1, 0, 0), heading * fx.vec3(1, 0, 0)
      local ramp = new_lab()
      ramp.space:add(fx.mesh.plane { size = 20 }, { transform = fx.mat4():rotate(tilt) })
      local hill = new_lab {
        ground = function(x, z)
          return (x * uphill.x + z * uphill.z) * math.tan(angle)
        end,
      }
      for _, lab in ipairs { ramp, hill } do
        local start = tilt * fx.vec3(0, 0.15, 0)
        local box =
          lab.drop(shape, { position = start, rotation = tilt, size = 0.3, friction = 0.5 })
        lab.run(2)
        local slid = math.max(G * (math.sin(angle) - 0.5 * math.cos(angle)), 0) * 2
        t:near(box.position, start + downhill * slid, 0.002 + 0.03 * slid, degrees .. " degrees")
      end
    end
  end
end)

fx.test("a ball rolls downhill at five sevenths of a slide", function(t)
  local lab = new_lab {
    ground = function(x)
      return -0.2 * x
    end,
    rolling_resistance = 0,
  }
  local ball = lab.drop("ball", { position = { 0, 0.1 * math.sqrt(1.04), 0 }, radius = 0.1 })
  lab.run(2)
  local speed = 5 / 7 * G * math.sin(math.atan(0.2)) * 2
  t:near(ball.velocity:length(), speed, 0.01 * speed)
  t:near(ball.spin, { 0, 0, -speed / 0.1 }, 0.1 * speed)
end)

fx.test("a sliding box stops after v squared over 2 mu g, and trips on no seam", function(t)
  each_floor(function(lab, floor)
    local box = lab.drop(
      "box",
      { position = { -1, 0.1, 0.07 }, velocity = { 4, 0, 0 }, size = 0.2, friction = 0.3 }
    )
    lab.run(2.5)
    t:near(box.position, { -1 + 16 / (2 * 0.3 * G), 0.1, 0.07 }, 0.05, floor)
    t:near(box.rotation * fx.vec3(0, 1, 0), { 0, 1, 0 }, 0.01, floor)
  end)
end)

fx.test("a stack of eight stands and sleeps, and falls when its foot is taken", function(t)
  for _, shape in ipairs { "box", CUBE } do
    each_floor(function(lab, floor)
      for i = 1, 8 do
        local turn = fx.quat.axis_angle({ 0, 1, 0 }, 0.3 * i)
        lab.drop(
          shape,
          { position = { 0.01 * (i % 2), 0.21 * i - 0.1, 0 }, size = 0.2, rotation = turn }
        )
      end
      lab.run(4)
      local top = lab.state.bodies[8]
      t:near(top.position, { 0, 1.5, 0 }, 0.02, floor)
      t:ok(top.asleep, floor)
      table.remove(lab.state.bodies, 1)
      lab.run(0.4)
      t:near(top.position.y, 1.3, 0.05, floor)
    end)
  end
end)

fx.test("a sleeping body wakes when it is hit or pushed, or its floor or water changes", function(t)
  for name, disturb in pairs {
    hit = function(lab)
      lab.drop("ball", { position = { -0.3, 0.06, 0 }, velocity = { 4, 0, 0 }, density = 3000 })
    end,
    pushed = function(lab)
      lab.state.bodies[1].velocity.x = 1
    end,
    ground = function(lab)
      lab.space.ground = -0.05
    end,
    water = function(lab)
      lab.space.level = 1
    end,
  } do
    local lab = new_lab { ground = 0 }
    local box = lab.drop("box", { position = { 0, 0.05, 0 } })
    lab.run(1)
    t:ok(box.asleep, name)
    disturb(lab)
    lab.run(0.5)
    t:ok(box.position:distance({ 0, 0.05, 0 }) > 0.04, name)
  end
end)

fx.test("nothing passes through a thin wall, even at 100 m/s", function(t)
  for _, shape in ipairs { "ball", "box", fx.mesh.cylinder() } do
    for speed = 10, 100, 30 do
      local lab = new_lab { gravity = 0 }
      lab.space:add(fx.mesh.plane { size = 8, segments = 8 })
      local body = lab.drop(
        shape,
        { position = { 0.3, -2, 0.2 }, velocity = { 1, speed, 0 }, size = 0.06, spin = { 3, 0, 5 } }
      )
      lab.run(0.3, function()
        t:ok(body.position.y < 0)
      end)
    end
  end
end)

fx.test("a concave mesh holds bodies in its hollow", function(t)
  local lab = new_lab()
  lab.space:add(fx.mesh.sphere { radius = 1, segments = 64 }, { transform = fx.mat4.scaling(2) })
  local ball = lab.drop("ball", { position = { 0.5, -1, 0 }, radius = 0.2, bounce = 0 })
  lab.run(5, function()
    t:ok(ball.position:length() < 1.805)
  end)
  t:near(ball.position:length(), 1.8, 0.01)
end)

fx.test("a moving mesh lifts, carries, turns and bats bodies", function(t)
  local lab = new_lab()
  local tray = lab.space:add(fx.mesh.plane { size = 4 })
  local box = lab.drop("box", { position = { 1, 0.05, 0 }, friction = 1 })
  lab.run(1)
  lab.run(2, function(s)
    tray.transform = fx.mat4.translation(0.2 * s, 0.3 * s, 0):rotate({ 0, 1, 0 }, 0.25 * s)
  end)
  t:near(box.position, { 0.4 + math.cos(0.5), 0.65, -math.sin(0.5) }, 0.02)
  t:near(box.rotation * fx.vec3(1, 0, 0), { math.cos(0.5), 0, -math.sin(0.5) }, 0.03)

  lab = new_lab { gravity = 0 }
  local bat, ball = lab.space:add(CUBE), lab.drop("ball", { position = { 2, 0, 0 }, bounce = 0.5 })
  lab.run(0.3, function(s)
    bat.transform = fx.mat4.translation(10 * s, 0, 0)
  end)
  t:near(ball.velocity, { 15, 0, 0 }, 0.01)
end)

fx.test("a hull has its solid's centre of mass, and is drawn where it lies", function(t)
  local lab, cone =
    new_lab { ground = 0 }, fx.mesh.cylinder { top_radius = 0, segments = 12, height = 2 }
  local body = lab.drop(cone, { position = { 3, 0.5, 0 }, size = 1 })
  lab.run(3)
  t:near(body.position, { 3, 0.25, 0 }, 0.005)
  t:near(physics.transform(body):point(0, 1, 0), { 3, 1, 0 }, 0.01)
end)

fx.test("a box of 500 kg/m3 floats half under, and a dense one sinks", function(t)
  for _, shape in ipairs { "box", fx.mesh.box { size = { 1, 0.2, 1 } } } do
    for _, density in ipairs { 100, 500, 900 } do
      local lab = new_lab { ground = -2, level = 1 }
      local tipped = fx.quat.axis_angle({ 1, 0, 1 }, 0.4)
      local raft = lab.drop(shape, {
        position = { 0, 1.5, 0 },
        size = shape == "box" and { 1, 0.2, 1 } or 1,
        density = density,
        rotation = tipped,
      })
      local stone = lab.drop("ball", { position = { 3, 1.5, 0 }, density = 2500 })
      lab.run(8)
      t:near(1 - (raft.position.y - 0.1), 0.2 * density / 998, 0.001)
      t:near(raft.rotation * fx.vec3(0, 1, 0), { 0, 1, 0 }, 0.01, "it rights itself")
      t:near(stone.position.y, -1.95, 0.002)
    end
  end
end)

fx.test("a ball floats with its weight of water displaced", function(t)
  local lab = new_lab {
    level = function(x)
      return x > 0 and 0 or nil
    end,
  }
  local ball = lab.drop("ball", { position = { 1, 0.3, 0 }, radius = 0.1, density = 300 })
  local dry = lab.drop("ball", { position = { -1, 0.3, 0 } })
  lab.run(6)
  local under = 0.1 - ball.position.y
  t:near(under ^ 2 * (0.3 - under) / 0.004, 300 / 998, 0.002)
  t:near(dry.velocity.y, -6 * G, 0.01)
end)

fx.test("an impact has the speed, place and instant of contact, and the water's depth", function(t)
  for _, depth in ipairs { 0.004, 0.3 } do
    for _, height in ipairs { 0.5, 1.234, 4 } do
      local lab = new_lab { ground = -5, level = 0 }
      lab.space:add(fx.mesh.plane { size = 9 }, { transform = fx.mat4.translation(0, -depth, 0) })
      lab.drop("ball", { position = { 0, height + 0.05, 0 }, velocity = { 1, 0, 0 } })
      local fall, speed = math.sqrt(2 * height / G), math.sqrt(2 * G * height + 1)
      local seconds = math.ceil(60 * fall) / 60
      lab.run(seconds)
      local expected = {
        x = fall,
        z = 0,
        speed = speed,
        wave = 0.1 * speed,
        distance = 0,
        age = seconds - fall,
        radius = 0.05,
        depth = depth,
      }
      t:near(lab.state.impacts, { expected }, 1e-3)
      lab.run(5 / 60)
      t:near(lab.state.impacts[1].wave, 0.1 * speed * 0.98 ^ 5, 1e-4)
    end
  end
end)

fx.test("a body that lands on something above the water makes no impact", function(t)
  local lab = new_lab { ground = 0.002, level = 0 }
  lab.drop("ball", { position = { 0, 3, 0 } })
  lab.run(3, function()
    t:equal(lab.state.impacts, {})
  end)
end)

fx.test("most of a restless heap sleeps, and none of it hangs when its floor is taken", function(t)
  local lab = new_lab()
  lab.space:add(CUBE, { transform = fx.mat4.translation(0, 5, 0):scale(1.1, 10, 1.1) })
  for i = 0, 199 do
    local place = fx.vec3(i % 5 - 2, i // 25 + 0.6, i // 5 % 5 - 2) * 0.21
    lab.drop(
      i % 3 == 0 and "box" or "ball",
      { position = place + 0.01 * math.random(), size = 0.2, bounce = 0 }
    )
  end
  local bodies, asleep, highest = lab.state.bodies, 0, 0
  lab.run(3, function()
    bodies[200].spin = fx.vec3(0, 3, 0)
  end)
  for i = #bodies, 1, -1 do
    if bodies[i].asleep then asleep = asleep + 1 end
    if bodies[i].position.y < 0.7 then table.remove(bodies, i) end
  end
  t:ok(asleep > 120 and asleep < 200, asleep .. " sleep")
  lab.run(1.5)
  for _, body in ipairs(bodies) do
    highest = math.max(highest, body.position.y)
  end
  t:ok(highest < 1.1, "the top is at " .. highest)
end)

fx.test("neighbours that nearly touch both fall asleep, though one came later", function(t)
  local lab = new_lab { ground = 0 }
  for i = 1, 12 do
    lab.drop(i % 2 == 0 and "ball" or "box", { position = { 0.1 * i + 0.00025 * i * i, 0.05, 0 } })
    lab.run(0.7)
  end
  lab.run(1)
  for _, body in ipairs(lab.state.bodies) do
    t:ok(body.asleep, "body " .. body.id)
  end
end)

fx.test("what sleeps on an obstacle falls when that is removed", function(t)
  local lab = new_lab { ground = -1 }
  local shelf = lab.space:add({ parts = { { mesh = fx.mesh.plane() } } })
  local box = lab.drop("box", { position = { 0, 0.05, 0 }, bounce = 0 })
  lab.run(1)
  t:ok(box.asleep and box.position.y > 0.04)
  lab.space:remove(shelf)
  lab.run(1)
  t:near(box.position.y, -0.95, 0.002)
  t:fails(function()
    lab.space:remove(shelf)
  end, "not an obstacle of this space")
end)
