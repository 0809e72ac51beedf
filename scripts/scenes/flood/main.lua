-- A cloudburst fills a road from the gutters up, and its grate drains it again.
local flood, paints, pole = require("fx.flood"), require("fx.paints"), require("fx.pole")

fx.param("rain", 60, { min = 0, max = 150, help = "mm/h" })
fx.param("blocked", true, { help = "leaves block the grate" })
fx.param("time_scale", 60, { min = 1, max = 600, help = "seconds of filling in each second" })
fx.param("classic", false, { help = "a falling threshold on noise, in place of a volume" })

local HALF_WIDTH, HALF_LENGTH, KERB = 3.5, 40, 0.13
local CLASSIC_FILL_S = 20

-- A crown that falls 2% to each gutter, with wheel ruts and some settling.
local function road_height(x, z)
  local ruts = 0.005 * math.cos(x * 3.6) + 0.012 * fx.noise(x * 0.5, z * 0.3)
  return 0.02 * (HALF_WIDTH - math.sqrt(x * x + 0.2)) + ruts
end

local basin = flood.basin {
  height = road_height,
  min = { -HALF_WIDTH, -HALF_LENGTH },
  max = { HALF_WIDTH, HALF_LENGTH },
  catchment = 1200, -- the pavements and the land behind them drain here too
  drains = { { height = 0 } },
}
local grate = basin.drains[1]
local pond = fx.state("flood", flood.new(basin, 0.012))

local camera = fx.camera { position = { 1.6, 1.5, 7 }, target = { 0, 0.4, -4 }, fov = 45 }
local world = require("fx.world").new {
  rain = fx.params.rain,
  wind = { 1, 0, 0 },
  water_level = pond.level,
  min = { -12, -0.2, -50 },
  max = { 12, 11, 12 },
}
world:ground {
  size = { 2 * HALF_WIDTH, 2 * HALF_LENGTH },
  height = road_height,
  puddles = 0,
  hook = "markings.glsl",
}
world:build(function(b)
  local kerb, slabs = paints.new("plaster", { 0.2, 0.19, 0.17 }), paints.new("paving")
  for side = -1, 1, 2 do
    for z = -HALF_LENGTH, HALF_LENGTH - 1 do
      b:box(kerb, { side * HALF_WIDTH, -0.1, z }, { side * 3.7, KERB, z + 0.99 }, 0.015)
    end
    b:box(slabs, { side * 3.71, -0.1, -300 }, { side * 5.5, KERB, 300 })
    local grass = paints.new("asphalt", { 0.03, 0.07, 0.01 }, 1)
    b:box(grass, { side * 5.5, -1, -300 }, { side * 300, KERB - 0.01, 300 })
  end
  for i = 0, 4 do
    pole.build(b, { position = { 4.2, KERB, -6 - 14 * i }, seed = i })
    pole.build(b, { position = { -4.2, KERB, -10 - 14 * i }, seed = i + 5, transformer = i == 0 })
  end
end)

-- The classic water is a plane over the road, which reflects the world's probe.
local sheet = fx.mesh.plane { size = { 2 * HALF_WIDTH, 2 * HALF_LENGTH } }
local classic = fx.shader { fragment = "classic.frag", blend = "premultiplied" }
local classic_uniforms = fx.uniforms { u_noise = fx.texture.load("fx/noise.png") }
local draw_blended = world.passes.blended --[[@as function]]
function world.passes.blended(_, frame)
  draw_blended(world, frame)
  if not fx.params.classic then return end
  classic_uniforms.u_line = flood.classic_line(fx.time, CLASSIC_FILL_S)
  frame.pass:draw(sheet, classic, classic_uniforms, 0, 0.09, 0)
end

function fx.update(dt)
  grate.area = fx.params.blocked and 0.01 or 0.05
  flood.update(pond, basin, dt * fx.params.time_scale, fx.params.rain)
  world.rain, world.water_level = fx.params.rain, fx.params.classic and -0.05 or pond.level
  world:update(dt * fx.params.time_scale)
end

function fx.draw()
  world:draw(camera)
end
