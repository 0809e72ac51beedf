local flood = require("fx.flood")
local gpu = require("water.gpu")

-- A metre of a 3.5 m lane that falls 2% to the kerb.
local function lane(drains, catchment)
  return flood.basin {
    height = function(x)
      return 0.02 * x
    end,
    min = { 0, 0 },
    max = { 3.5, 1 },
    cell = 0.05,
    drains = drains,
    catchment = catchment,
  }
end

fx.test("ten minutes of rain fill the gutter first", function(t)
  local basin = lane()
  local pond = flood.new(basin)
  for _ = 1, 600 do
    flood.update(pond, basin, 1, 10)
  end
  gpu.within(t, { pond.volume, pond.level, pond.level / 0.02 }, { 5.83e-3, 15.3e-3, 0.764 }, 0.01)
  t:near(select(2, flood.level(basin, pond.volume)), 0.764, 0.05, "the wet area, to a cell")
end)

fx.test("the water under the level is what came in less what went out", function(t)
  local function height(x, z)
    return 0.1 * fx.noise(x, z)
  end
  local drains = { { height = -0.02 }, { height = 0.01, area = 0.01 } }
  local basin = flood.basin {
    height = height,
    min = { -3, 0 },
    max = { 3, 5 },
    drains = drains,
    catchment = 400,
  }
  local pond, rained = flood.new(basin), 0
  for step = 1, 300 do
    local rate, dt = 200 * math.random(), 30 * math.random()
    flood.update(pond, basin, dt, rate)
    rained = rained + rate / 3.6e6 * 400 * dt
    if step % 50 == 0 then
      local volume = 0
      for x = -2.875, 3, 0.25 do
        for z = 0.125, 5, 0.25 do
          volume = volume + 0.25 ^ 2 * math.max(0, pond.level - height(x, z))
        end
      end
      gpu.within(t, volume, rained - pond.outflow, 0.001)
      gpu.within(t, flood.volume(basin, pond.level), volume, 0.001)
    end
  end
  gpu.within(t, pond.inflow, rained, 1e-9)
  t:ok(pond.outflow > rained / 2)
end)

fx.test("a grate is a weir in shallow water and an orifice in deep", function(t)
  local grate = lane { { height = 1 } }.drains[1]
  gpu.within(t, flood.discharge(grate, 1.02), 5.62e-3, 0.01)
  gpu.within(t, flood.discharge(grate, 1.1), 46.9e-3, 0.01)
  t:equal(flood.discharge(grate, 0.9), 0)
end)

fx.test("steady rain settles at one depth, however long the steps", function(t)
  local basin = lane({ { height = 0 } }, 200)
  for _, dt in ipairs { 1 / 60, 1, 600 } do
    local pond = flood.new(basin)
    for _ = 1, 2000 do
      flood.update(pond, basin, dt, 50)
    end
    gpu.within(t, pond.level, 12.5e-3, 0.01, "dt = " .. dt)
  end
end)

fx.test("water drains to the lowest grate and no further", function(t)
  local basin = lane { { height = 0.03 } }
  local pond = flood.new(basin, 0.5)
  for _ = 1, 100 do
    flood.update(pond, basin, 100, 0)
    t:ok(pond.level >= 0.03 - 1e-12)
  end
  t:near(pond.level, 0.03, 1e-5)
end)

fx.test("a body under water raises the level and adds no water", function(t)
  local basin = lane()
  local pond = flood.new(basin, 0.2)
  local volume = pond.volume
  flood.update(pond, basin, 1, 0, 0.035)
  t:near({ pond.level, pond.volume }, { 0.21, volume }, 1e-9)
end)

fx.test("a basin's mistakes are named", function(t)
  t:fails(function()
    flood.basin { height = function() end, min = { 0, 0 }, max = { 1, 1 } }
  end, "height(0.125, 0.125) returned nil")
  t:fails(function()
    flood.basin { height = math.max, min = { 0, 0, 0 }, max = { 1, 1, 1 } }
  end, "an x and a z")
  t:fails(function()
    lane { { height = 0, aera = 1 } }
  end, "did you mean 'area'?")
end)

fx.test("classic water is 0.2 opaque where the noise reaches a falling line", function(t)
  local points = { { 0.6, 0.5 }, { 0.5, 0.5 }, { 0.49, 0.5 }, { 0.99, 1 } }
  t:near(gpu.map("fx/flood.glsl", "float", "flood_classic(p.x, p.y)", points), { 0.2, 0.2, 0, 0 })
  local line = flood.classic_line
  t:near({ line(0, 20), line(5, 20), line(30, 20) }, { 1, 0.75, 0 })
end)

fx.test("at one level, the flood scene fills, and drains when the rain stops", function(t)
  local set = { flows = false, night = false }
  local scene = t:open("flood", { size = { 192, 108 }, quality = "low", set = set })
  local start = scene:state("flood").level
  scene:seek(6)
  local full = scene:state("flood").level
  t:ok(full > start + 0.01)
  t:snapshot(scene, "filling")
  scene:set("classic", true)
  scene:seek(10)
  t:snapshot(scene, "classic", gpu.MIRRORED)
  scene:set("rain", 0)
  scene:set("blocked", false)
  scene:seek(40)
  t:ok(scene:state("flood").level < start)
end)

fx.test("the flood scene flows, carries a ball down its gutter, and repeats", function(t)
  local scene = t:open("flood", { size = { 192, 108 }, quality = "low" })
  scene:seek(2)
  local ball, water = scene:state("world").bodies[1], scene:texture("world flow"):read()
  t:ok(ball.velocity.z > 0.3 and ball.position.z > -3)
  t:finite(scene)
  t:snapshot(scene, "flowing", gpu.MIRRORED)
  scene:seek(1)
  scene:seek(2)
  t:equal(scene:state("world").bodies[1], ball)
  t:equal(scene:texture("world flow"):read(), water)
end)
