-- Snow falls past a lamp and settles in pillows on a bench and a fir; click to sweep it away.
fx.param("snowfall", 0.8, { min = 0, max = 3, help = "Centimetres a second, as in a time lapse" })
fx.param("wind", 0.25, { min = -2, max = 2, help = "In m/s, to the right" })

local park = require("park")
local SIDE = 5 -- of the square in which snow is simulated, in metres
local CELLS = fx.quality == "low" and 160 or 256
local DEEPEST = 0.14 -- metres, at which the time lapse stops

local camera = fx.camera { position = { 1.5, 1.45, 4.6 }, target = { -0.1, 1.15, 0 }, fov = 38 }
local picture =
  require("fx.picture").new { bloom = 0.06, contrast = 1.15, vignette = 0.3, antialias = "fxaa" }
local halo = require("fx.halo").new()
local light = require("fx.lighting").new {
  night = true,
  sky = 7,
  sky_color = { 0.2, 0.4, 1 },
  ground = { 0.8, 0.8, 0.8 },
  fog = 0.06,
  fog_start = 4,
  lamps = { { position = park.LAMP, lumens = 900, color = { 1, 0.62, 0.3 }, radius = 0.08 } },
}
local near, far, bulb = fx.cache("park", park.build)
local dusted = fx.shader { fragment = "dusted.frag" }
local glow = require("fx.material").new { emissive = { 3000, 1700, 700 }, shadows = false }
light:cast_shadows(function(pass)
  pass:draw(near, dusted)
end, { radius = 3.5 })

local tops, sheet = fx.cache("survey", require("survey"), near, SIDE, CELLS)

-- Metres of snow: red on things, and green on the ground. `keep` carries it over a save.
local depths = fx.texture.new { size = CELLS, format = "rg32f", keep = "depths" }
local spare = fx.texture.new { size = CELLS, format = "rg32f" }
local settle = fx.shader { fragment = "settle.frag" }
local u = fx.uniforms { u_tops = tops, u_depths = depths, u_side = SIDE }
u.u_noise = fx.texture.load "fx/noise.png"
local state = fx.state { fallen = 0, drift = 0 }

function fx.update(dt)
  local fall = math.min(fx.params.snowfall / 100 * dt, DEEPEST - state.fallen)
  state.fallen = state.fallen + fall
  state.drift = state.drift + fx.params.wind * dt

  local broom
  local origin, direction = camera:ray(fx.input.mouse)
  if fx.input.down "mouse_left" and direction.y < 0 then
    local spot = origin - direction * (origin.y / direction.y)
    broom = { spot.x, spot.z, 0.25 }
  end
  if fall <= 0 and not broom then return end
  fx.pass({ target = spare, name = "settle" })
    :fill(settle, { u, { u_fall = fall, u_broom = broom } })
  depths:swap(spare)
end

local field, quad = fx.cache("field", park.field), fx.mesh.plane { size = 2 }
local lying = fx.shader { vertex = "lying.vert", fragment = "lying.frag" }
local pillows =
  fx.shader { vertex = "lying.vert", fragment = "lying.frag", defines = { TOPS = true } }
local flakes = fx.shader { vertex = "flake.vert", fragment = "flake.frag", blend = "premultiplied" }
local flake_count = ({ low = 5000, medium = 12000, high = 24000 })[fx.quality]

function fx.draw()
  u.u_fallen, u.u_drift = state.fallen, state.drift
  local pass = picture:begin(camera, light.uniforms)
  pass:draw(sheet, pillows, u)
  pass:draw(near, dusted, u)
  pass:draw(far, dusted, u)
  glow:draw(pass, bulb)
  pass:draw(field, lying, u)
  light:draw_sky(pass)
  pass:instances(math.floor(flake_count * fx.params.snowfall), quad, flakes, u)
  picture:finish(nil, halo:gather(picture.hdr, camera, light.uniforms))
end
