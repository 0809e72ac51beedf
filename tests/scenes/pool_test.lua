local gpu = require("water.gpu")

local SMALL = { 192, 108 }

local function open(t, set)
  return t:open("pool", { size = SMALL, quality = "low", set = set })
end

for mode, classic in pairs { physical = false, classic = true } do
  fx.test("a 5 m drop rings the " .. mode .. " pool at 9.905 m/s, once", function(t)
    local scene = open(t, { classic = classic, drop_height = 5, interval = 100 })
    scene:step(60) -- the fall takes 1.0096 s
    t:equal(scene:state().impacts, {})
    scene:step(1)
    local impact = scene:state().impacts[1]
    t:near({ impact.speed, impact.wave, impact.distance }, { 9.904544, 0.9904544, 0 }, 1e-6)
    scene:step(200)
    local impacts = scene:state().impacts
    t:equal(#impacts, 1)
    t:near({ impacts[1].wave, impacts[1].distance }, { 0.9904544 * 0.98 ^ 200, 20 }, 1e-7)
  end)

  fx.test("the " .. mode .. " pool looks as it did", function(t)
    local scene = open(t, { classic = classic })
    scene:seek(4.25)
    t:snapshot(scene, mode)
  end)
end

fx.test("the pool's balls drop at their interval, also between ticks", function(t)
  local scene = open(t, { drop_height = 1.3, interval = 0.41 })
  scene:seek(2)
  local impacts = scene:state().impacts
  t:equal(#impacts, 4)
  for i, impact in ipairs(impacts) do
    t:near(2 - impact.age, (i - 1) * 0.41 + math.sqrt(2 * 1.3 / 9.81), 1e-9)
    t:near(impact.speed, math.sqrt(2 * 9.81 * 1.3), 1e-9)
  end
end)

fx.test("a ball that meets the water right on a tick rings it once", function(t)
  for _, ticks in ipairs { 6, 30, 45, 60, 120 } do
    local height = 9.81 / 2 * (ticks / 60) ^ 2
    local scene = open(t, { classic = true, drop_height = height, interval = 100 })
    scene:step(ticks + 5)
    t:equal(#scene:state().impacts, 1)
  end
end)

fx.test(
  "a crowded pool keeps 32 impacts, all from the fall, and a bounded list of balls",
  function(t)
    local scene = open(t, { drop_height = 20, interval = 0.05 })
    scene:seek(9)
    local state = scene:state()
    t:equal(#state.impacts, 32)
    t:ok(#state.balls < 130)
    for _, impact in ipairs(state.impacts) do
      t:near(impact.speed, math.sqrt(2 * 9.81 * 20), 1e-9)
    end
  end
)

fx.test("a click on the pool drops a ball there, and one on the sky does not", function(t)
  local scene = open(t, { interval = 100 })
  scene:input { mouse = { 0.5, 0.99 }, mouse_left = true }
  scene:step(1)
  t:equal(#scene:state().balls, 1)
  scene:input { mouse_left = false }
  scene:step(1)
  scene:input { mouse = { 0.6, 0.35 }, mouse_left = true }
  scene:step(5)
  t:equal(#scene:state().balls, 2)
end)

fx.test(
  "a fast ball opens a cavity, which closes into bubbles, and a gentle one does not",
  function(t)
    local scene = open(t, { drop_height = 2, interval = 100 })
    scene:seek(math.sqrt(2 * 2 / 9.81) + 0.15)
    local cavity, ball = scene:state().cavities[1], scene:state().balls[1]
    t:near({ cavity.slices[1].y, cavity.slices[#cavity.slices].y }, { 0, ball.y })
    t:finite(scene)
    scene:seek(1.5)
    t:equal(scene:state().cavities, {})
    local _, deepest = scene:texture("bubbles 6000 place"):read():min()
    t:between(deepest, -1.5, -0.4)
    scene:set("drop_height", 0.1)
    scene:seek(0)
    scene:seek(0.4)
    t:equal({ #scene:state().impacts, scene:state().cavities }, { 1, {} })
  end
)

fx.test("what is under water is drawn along the line of sight that obeys Snell's law", function(t)
  local points =
    { { 0.3, -1, 0.1 }, { 3, -0.2, -4 }, { -20, -1.5, 9 }, { 1, -9, 0 }, { 1, 0.5, 2 } }
  local shown =
    gpu.map("fx/reflection.glsl", "vec3", "refraction_apparent(p.xyz, vec3(0, 2, 0), 0.0)", points)
  t:equal(table.remove(shown), table.remove(points), "in the air")
  for i, point in ipairs(points) do
    local ray = fx.vec3(shown[i]) - fx.vec3(0, 2, 0)
    local bent = fx.vec3(point) - (fx.vec3(0, 2, 0) + ray * (2 / -ray.y))
    t:near(shown[i][2], point[2])
    t:near(ray:normalize().x, 1.333 * bent:normalize().x, 2e-3)
    t:near(ray:normalize().z, 1.333 * bent:normalize().z, 2e-3)
  end
end)
