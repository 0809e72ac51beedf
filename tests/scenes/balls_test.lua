local balls, impacts = require("fx.balls"), require("fx.impacts")

local DT, R = 1 / 60, 0.05

-- One ball in a world. Returns it, a function that runs some ticks, its impacts and the list.
local function one(world_options, ball_options)
  local world, list, hits = balls.world(world_options), {}, {}
  local function run(ticks)
    for _ = 1, ticks do
      impacts.update(hits, DT)
      balls.update(list, world, DT, hits)
    end
  end
  return balls.drop(list, ball_options), run, hits, list, world
end

fx.test("a ball meets the water at the time and speed of a 2 m fall", function(t)
  for _, case in ipairs { { true, 0.64035, 6.212 }, { false, 0.63855, 6.264 } } do
    local _, run, hits = one({ level = 1, drag = case[1] }, { position = { 3, 3 + R, -4 } })
    run(38)
    t:equal(#hits, 0)
    run(1)
    t:near(39 * DT - hits[1].age, case[2], 1e-4)
    t:near(hits[1].speed, case[3], 0.001 * case[3])
    t:near({ hits[1].x, hits[1].z, hits[1].radius, hits[1].distance }, { 3, -4, R, 0 })
    t:near(hits[1].wave, 0.1 * hits[1].speed)
  end
end)

fx.test("an impact's speed is the magnitude of the velocity, where the ball touches", function(t)
  local _, run, hits = one(
    { level = 0, drag = false },
    { position = { 0, 5 + R, 0 }, velocity = { 3, 0, -4 } }
  )
  run(61)
  t:near({ hits[1].speed, hits[1].x, hits[1].z }, { 11.09504, 3.02891, -4.03855 }, 1e-4)
end)

fx.test("contact is found within the tick, after a short fall or against strong drag", function(t)
  local _, run, hits = one({ level = 0, drag = false }, { position = { 0, R + 0.01, 0 } })
  run(3)
  t:near({ 3 * DT - hits[1].age, hits[1].speed }, { 0.04515236, 0.44294469 }, 1e-7)
  -- At 20 kg/m³ the terminal speed is 6.810 m/s, and 2 m take 0.6844 s.
  local terminal = math.sqrt(8 * 20 * R * 9.81 / (3 * 1.2 * 0.47))
  local gain = math.exp(9.81 * 2 / terminal ^ 2)
  _, run, hits = one({ level = 0 }, { position = { 0, R + 2, 0 }, density = 20 })
  run(43)
  t:near(43 * DT - hits[1].age, terminal / 9.81 * math.log(gain + math.sqrt(gain ^ 2 - 1)), 2e-4)
end)

fx.test("a ball bounces until its rebound is below what gravity takes in a tick", function(t)
  local ball, run = one({ ground = 0, drag = false }, { position = { 0, 2 + R, 0 } })
  local bounces = 0
  for _ = 1, 300 do
    local before = ball.vy
    run(1)
    bounces = bounces + (ball.vy - (before - 9.81 * DT) > 0.3 and ball.y > R and 1 or 0)
  end
  t:equal(bounces, 7) -- 6.264 m/s times 0.6 ^ 7 is 0.175, and a tick takes 0.1635
end)

fx.test("a ball starts to roll at five sevenths of a slider's acceleration", function(t)
  local function ramp(x)
    return -0.1 * x
  end
  local ball, run = one({ ground = ramp }, { position = { 0, R, 0 } })
  run(1)
  t:near(ball.vx / DT, 5 / 7 * 9.81 * (0.0995 - 0.012), 0.015) -- less rolling resistance
end)

fx.test("a falling ball nears its terminal speed", function(t)
  local ball, run = one({}, { position = { 0, 0, 0 } })
  run(1800)
  t:near(-ball.vy, 34.05, 0.03)
end)

fx.test("a ball rebounds to the height that its bounce allows, and comes to rest", function(t)
  local ball, run, hits = one({ ground = 1, level = 0.5 }, { position = { 0, 3 + R, 0 } })
  run(40)
  local apex = 0
  for _ = 1, 40 do
    run(1)
    apex = math.max(apex, ball.y - 1 - R)
  end
  t:near(apex, 0.704, 0.003)
  run(200)
  t:near({ ball.y, ball.vy, #hits }, { 1 + R, 0, 0 }, 1e-12)
end)

fx.test("a ball floats at the depth that its density gives", function(t)
  for density, depth in pairs { [100] = 0.0196, [500] = 0.0501, [900] = 0.0806 } do
    local ball, run, _, list, world = one(
      { level = 2 },
      { position = { 0, 2.3, 0 }, density = density }
    )
    run(900)
    t:near(2 - (ball.y - R), depth, 0.0002)
    t:near(balls.displaced(list, world), density / 998 * 5.23599e-4, 1e-7)
  end
end)

fx.test("an undamped ball bobs with the period of its mass and added mass", function(t)
  local ball, run = one({ level = 0, damping = 0 }, { position = { 0, 0.002, 0 } })
  local tops, rising = {}, false
  for tick = 1, 330 do
    run(1)
    if rising and ball.vy <= 0 then tops[#tops + 1] = tick * DT end
    rising = ball.vy > 0
  end
  t:near((tops[11] - tops[1]) / 10, 0.449, 0.005)
end)

fx.test("bobbing dies away as exp(-1.5 t)", function(t)
  local ball, run = one({ level = 0 }, { position = { 0, 0.001, 0 }, density = 499 })
  run(54) -- two periods
  t:near(ball.y / 0.001, math.exp(-1.5 * 0.9), 0.02)
end)

fx.test("a stone sinks at the speed that quadratic drag allows", function(t)
  local ball, run = one({ level = 0, damping = 0 }, { position = { 0, -1, 0 }, density = 2500 })
  run(300)
  t:near(-ball.vy, 2.05, 0.02)
end)

fx.test("in shallow water a ball rings at each bounce, then sits on the bed", function(t)
  local ball, run, hits, _, world = one({ ground = 0, level = 0.01 }, { position = { 0, 2, 0 } })
  run(110)
  t:equal(#hits, 3)
  t:ok(hits[1].speed > hits[2].speed and hits[2].speed > hits[3].speed)
  run(400)
  t:near({ ball.y, #hits }, { R, 0 }, 1e-9)
  world.level = 0.2 -- a flood lifts it without a splash
  run(60)
  t:equal(#hits, 0)
  run(400)
  t:near(ball.y, 0.2, 0.001)
end)

fx.test("a ball rolls down a slope, and stops at a kerb or a wall", function(t)
  local function gutter(x)
    return x < 1 and -0.1 * x or 0.05
  end
  local ball, run = one({ ground = gutter }, { position = { 0, R, 0 } })
  run(900)
  t:ok(ball.x > 0.9 and ball.x < 1 and ball.y < 0, "it lies in the gutter")
  ball, run = one(
    { ground = 0, min = { -1, -2 }, max = { 1, 2 } },
    { position = { 0, 1, 0 }, velocity = { 9, 0, -14 } }
  )
  for _ = 1, 120 do
    run(1)
    t:ok(math.abs(ball.x) <= 1 - R and math.abs(ball.z) <= 2 - R)
  end
end)

fx.test("balls that float in one place drift apart", function(t)
  local _, run, _, list = one({ level = 0 }, { position = { 0, 0, 0 } })
  for _ = 1, 5 do
    balls.drop(list, { position = { 0, 0, 0 } })
  end
  run(600)
  for i = 1, #list do
    for j = 1, i - 1 do
      local gap = math.sqrt((list[i].x - list[j].x) ^ 2 + (list[i].z - list[j].z) ^ 2)
      t:ok(gap > 1.95 * R, ("balls %d and %d are %g m apart"):format(i, j, gap))
    end
  end
end)

fx.test("the list is bounded by the world's limit and by lifetimes", function(t)
  local _, run, _, list = one({ level = 0, limit = 3 }, { position = { 0, 0, 0 } })
  for i = 1, 4 do
    balls.drop(list, { position = { i, 0, 0 }, lifetime = i == 3 and 1 or nil })
  end
  run(1)
  t:equal({ #list, list[1].x }, { 3, 2 })
  run(60)
  t:equal({ #list, list[1].x, list[2].x }, { 2, 2, 4 })
end)

fx.test("balls of any size and density stay finite and above the ground", function(t)
  local function hills(x, z)
    return 0.3 * math.sin(2 * x) * math.cos(3 * z)
  end
  local _, run, _, list = one({ ground = hills, level = 0 }, { position = { 0, 0, 0 } })
  for _ = 1, 40 do
    balls.drop(list, {
      position = { 4 * math.random(), 3 * math.random() - 0.5, 4 * math.random() },
      velocity = { 20 * math.random() - 10, 40 * math.random() - 30, 0 },
      radius = 0.002 * 200 ^ math.random(),
      density = 20000 ^ math.random(),
      bounce = math.random(),
    })
  end
  run(400)
  t:finite(list)
  for _, ball in ipairs(list) do
    t:ok(ball.y >= hills(ball.x, ball.z) + ball.radius - 1e-9 and math.abs(ball.vy) < 35)
  end
end)

fx.test("a point of the screen picks the water or the ground, and the sky nothing", function(t)
  local camera = fx.camera { position = { 1, 3, 4 }, target = { 1, 0, 0 }, fov = 90 }
  t:near(
    { balls.pick(balls.world { ground = -1, level = 0 }, camera, { 0.5, 0.5 }) },
    { 1, 0, 0 },
    1e-4
  )
  t:near(
    { balls.pick(balls.world { ground = 1.5, level = 0 }, camera, { 0.5, 0.5 }) },
    { 1, 1.5, 2 },
    1e-4
  )
  t:equal(balls.pick(balls.world { ground = 0 }, camera, { 0.5, 1 }), nil)
end)

fx.test("a ball is drawn where it is, at its size", function(t)
  local _, _, _, list = one({}, { position = { 1, 0.5, 0 }, radius = 0.5 })
  local target = fx.texture.new { size = 64, depth = true }
  local pass = fx.pass { target = target, camera = fx.camera { ortho = 4 }, clear = { 0, 0, 0, 0 } }
  balls.draw(pass, list, balls.mesh(), fx.shader { cull = "back" })
  local image, count, x_sum, y_sum = target:read(), 0, 0, 0
  for y = 0, 63 do
    for x = 0, 63 do
      local alpha = select(4, image:pixel(x, y))
      count, x_sum, y_sum = count + alpha, x_sum + alpha * (x + 0.5), y_sum + alpha * (y + 0.5)
    end
  end
  t:near(count, math.pi * 8 ^ 2, 8)
  t:near({ x_sum / count, y_sum / count }, { 48, 24 }, 0.3)
end)

fx.test("in the balls scene, a click drops a ball above the place pointed at", function(t)
  local scene = t:open("balls", { size = { 160, 90 }, quality = "low" })
  scene:step(3)
  scene:input { mouse = { 0.5, 0.5 }, mouse_left = true }
  scene:step(1)
  local ball = scene:state().balls[2]
  -- It is a metre above the camera's line of sight, which runs from (0.4, 0.95, 3).
  local along = (3 - ball.z) / 3
  t:near({ ball.x, ball.y - 1 }, { 0.4 - 0.7 * along, 0.95 - 0.75 * along }, 0.005)
  scene:seek(4)
  t:snapshot(scene, "beach")
end)

fx.test("a wet ball's two shaders are compiled once, ahead of the first ball", function(t)
  local counts, mesh, material = {}, balls.mesh(), balls.material()
  local pass = {
    instances = function(_, count)
      counts[#counts + 1] = count
    end,
  }
  for _ = 1, 2 do
    balls.draw_wet(pass, {}, mesh, material, balls.world())
  end
  t:equal(counts, { 0, 0 })
end)
