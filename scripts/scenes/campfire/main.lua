-- A campfire with sparks, smoke and air that shimmers; press space to throw on kindling.
fx.param("power", 70, { min = 30, max = 200, help = "The heat given off, in kW" })
fx.param("wind", 0.15, { min = -1, max = 1, help = "In m/s, to the right" })
fx.param("haze", 1, { min = 0, max = 4, help = "How far the hot air bends light" })

local camp = require("camp")
local BED = 0.55 -- the burning bed's diameter, in metres
local KINDLING_KW, KINDLING_HALF_LIFE_S = 80, 1.5

local camera = fx.camera { position = { 0.4, 0.78, 2.45 }, target = { 0, 0.5, 0 }, fov = 38 }
local picture =
  require("fx.picture").new { antialias = "fxaa", bloom = 0.1, contrast = 1.2, saturation = 1.35 }
local light = require("fx.lighting").new {
  night = true,
  sky = 4,
  sky_color = { 0.25, 0.42, 1 },
  fog = 0.035,
  fog_start = 4,
}
local things, quad = fx.cache("camp", camp.build), fx.mesh.plane { size = 2 }
local scorched = fx.shader { fragment = "scorched.frag" }
local fire =
  fx.shader { fragment = "fire.frag", defines = { STEPS = fx.quality == "low" and 20 or 48 } }
local sparks = fx.shader { vertex = "spark.vert", fragment = "spark.frag", blend = "add" }

-- The haze bends all that lies behind it, so that is drawn into a texture first.
local behind = fx.texture.new { format = "rgba16f", depth = true }

-- Random numbers in a volume: filtering makes smooth noise of them for a single fetch.
local noise = fx.cache("noise", function()
  local data = {}
  for i = 1, 4 * 32 ^ 3 do
    data[i] = math.random()
  end
  return fx.texture.new { size = { 32, 32, 32 }, wrap = "repeat", data = data }
end)
local u = fx.uniforms { u_noise = noise, u_bed = BED }
u.u_behind, u.u_depth = behind, behind.depth

---The mean height of flames in metres (Heskestad, 1983).
---@param power_kw number
---@return number
local function flame_height(power_kw)
  return 0.235 * power_kw ^ 0.4 - 1.02 * BED
end

local state = fx.state { kindling = 0, height = flame_height(fx.params.power) }

function fx.update(dt)
  state.kindling = state.kindling * 0.5 ^ (dt / KINDLING_HALF_LIFE_S)
  if fx.input.pressed "space" then state.kindling = KINDLING_KW end
  local wanted = flame_height(fx.params.power + state.kindling)
  state.height = wanted + (state.height - wanted) * 0.8
end

function fx.draw()
  -- A fire puffs 1.5 / √D times a second (Cetegen and Ahmed, 1993).
  local puff = fx.noise(fx.time * 2 * 1.5 / math.sqrt(BED), 0.5)
  local lumens = 750 * state.height ^ 2 * (1 + 0.3 * puff)
  local heart = { 0.05 * fx.noise(2 * fx.time, 7.5), 0.3 + 0.3 * state.height + 0.05 * puff, 0 }
  light:set_lamps {
    {
      position = heart,
      lumens = lumens,
      color = { 1, 0.36, 0.08 },
      hooded = false,
      radius = 0.25,
      shadows = false,
    },
  }
  u.u_height, u.u_wind, u.u_haze = state.height, fx.params.wind, fx.params.haze

  local pass = fx.pass {
    target = behind,
    camera = camera,
    clear = { 0, 0, 0 },
    uniforms = light.uniforms,
    name = "camp",
  }
  pass:draw(things, scorched, u)
  light:draw_sky(pass)

  pass = picture:begin(camera, light.uniforms)
  pass:fill(fire, u)
  pass:instances(120, quad, sparks, u)
  picture:finish()
end
