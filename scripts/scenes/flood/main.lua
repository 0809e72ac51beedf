-- A cloudburst runs down a road's gutters to a blocked grate, and ponds there. Click to drop a crate.
fx.param("rain", 60, { min = 0, max = 150, help = "mm/h" })
fx.param("blocked", true, { help = "leaves block the grates" })
fx.param("time_scale", 60, { min = 1, max = 600, help = "seconds of filling in each second" })
fx.param("night", true)
fx.param("flows", true, { help = "off, the water has one level everywhere" })
fx.param("classic", false, { help = "a falling threshold on noise, in place of a volume" })

local flood, road = require("fx.flood"), require("road")

local CATCHMENT = 1200 -- m²; the pavements and the land behind them drain here too
local CLASSIC_FILL_S = 20
local FLOTSAM_TICKS = 150
local flows = fx.params.flows and not fx.params.classic

local basin = flood.basin {
  height = road.height,
  min = { -road.HALF_WIDTH, -road.HALF_LENGTH },
  max = { road.HALF_WIDTH, road.HALF_LENGTH },
  catchment = CATCHMENT,
  drains = { { height = 0 } },
}
local pond = fx.state("flood", flood.new(basin, 0.012))

-- What comes down each gutter from beyond the simulated stretch, and where it goes.
local sources, drains = {}, {}
for i, grate in ipairs(road.GRATES) do
  sources[i] = { position = { grate[1], -19 }, radius = 0.3, rate = 0 }
  drains[i] = { position = grate, radius = 0.22 }
end
local function set_plumbing()
  local area = fx.params.blocked and 0.01 or 0.05
  basin.drains[1].area = area
  for i, source in ipairs(sources) do
    source.rate = fx.params.rain / 3.6e6 * CATCHMENT * 0.75 * fx.params.time_scale / 60
    drains[i].area = area
  end
end
set_plumbing()

local camera = fx.camera { position = { 2.35, 0.8, 3.3 }, target = { 2.95, 0.15, 0.6 }, fov = 45 }
local world = require("fx.world").new {
  night = fx.params.night,
  rain = fx.params.rain,
  wind = { 1, 0, 0 },
  water = { silt = 2, murk = { 0.09, 0.07, 0.045 } },
  water_level = not flows and pond.level or nil,
  flow = flows and {
    size = { 7.6, 30 },
    center = { 0, -6 },
    sources = sources,
    drains = drains,
    manning = 0.012,
    gather = 2,
    settle = 30,
  },
  min = { -12, -0.2, -50 },
  max = { 12, 11, 12 },
}
road.build(world)

-- The classic water is a plane over the road, which reflects the world's probe.
local sheet = fx.mesh.plane { size = { 2 * road.HALF_WIDTH, 2 * road.HALF_LENGTH } }
local classic = fx.shader { fragment = "classic.frag", blend = "premultiplied" }
local classic_uniforms = fx.uniforms { u_noise = fx.texture.load("fx/noise.png") }
local draw_blended = world.passes.blended --[[@as function]]
function world.passes.blended(_, frame)
  draw_blended(world, frame)
  if not fx.params.classic then return end
  classic_uniforms.u_line = flood.classic_line(fx.time, CLASSIC_FILL_S)
  frame.pass:draw(sheet, classic, classic_uniforms, 0, 0.09, 0)
end

local function drop_flotsam()
  local at = fx.input.pressed("mouse_left") and world:pick(camera, fx.input.mouse)
  if at then
    world:drop(
      "box",
      { position = at + fx.vec3(0, 0.6, 0), size = 0.2, density = 120, lifetime = 40 }
    )
  end
  if flows and fx.tick % FLOTSAM_TICKS == 1 then
    local x = 3.1 + 0.25 * math.random()
    world:drop(
      "ball",
      { position = { x, 0.4, -3.5 }, radius = 0.05, density = 80, bounce = 0.3, lifetime = 20 }
    )
  end
end

function fx.update(dt)
  set_plumbing()
  drop_flotsam()
  world.rain = fx.params.rain
  if not flows then
    flood.update(pond, basin, dt * fx.params.time_scale, fx.params.rain)
    world.water_level = fx.params.classic and -0.05 or pond.level
  end
  world:update(dt)
end

function fx.draw()
  world:draw(camera)
end
