-- A model melts on a chessboard, as wax, ice or hot metal; drop your own on the window.
local mirror = require("fx.mirror")

fx.param("simulate", true, { help = "as a liquid; off, a cheap front sinks through it" })
fx.param("heat", "above", { choices = { "above", "side", "everywhere" }, help = "if simulated" })
fx.param("classic", false, { help = "the classic formula, with no drips or puddle" })
fx.param("stage", 4, { min = 1, max = 4, step = 1, help = "of the classic lesson" })
fx.param("model", "", { help = "a model's path; none is a chess queen" })
fx.param("look", "wax", { choices = { "wax", "ice", "metal" } })
fx.param("seconds", 16, { min = 1, max = 60, help = "that the melt takes" })

local SIZE = 0.2 -- metres; any model is scaled to this

local simulate = fx.params.simulate and not fx.params.classic
local thing = (simulate and require("simulated") or require("imitated"))(SIZE) ---@type table

local camera = fx.camera { fov = 30, near = 0.02, far = 50 }
local picture = require("fx.picture").new { contrast = 1.2, saturation = 1.2, vignette = 0.45 }
local light = require("fx.lighting").new {
  sky = 120,
  sky_color = { 0.7, 0.9, 1.4 },
  ground = { 0.3, 0.25, 0.2 },
  fog = 0.25,
  fog_color = { 0.5, 0.7, 1.1 },
  ev100 = 7.2,
  lamps = {
    {
      position = { -0.55, 0.7, 0.45 },
      direction = { 0.55, -0.65, -0.45 },
      lumens = 1500,
      color = { 1, 0.9, 0.78 },
    },
    {
      position = { 0.1, 0.65, -0.7 },
      direction = { -0.1, -0.6, 0.7 },
      lumens = 900,
      color = { 0.55, 0.75, 1 },
      shadows = false,
    },
  },
}
local board = require("board")()
local reflection = mirror.new()

fx.update = thing.update

-- Follows the front down, and backs away as the puddle spreads.
local eye, target = fx.vec3(0, 0, 0), fx.vec3(0, 0, 0)
local function frame(progress, puddle)
  local height = thing.height * (1 - 0.6 * progress)
  local aspect = math.min(fx.width / fx.height, 16 / 9)
  local across = math.sqrt((1.3 * thing.width) ^ 2 + (2.3 * puddle) ^ 2)
  local distance = 2.4 * math.sqrt(height ^ 2 + (across / aspect) ^ 2 + (0.3 * thing.width) ^ 2)
  target:set(0, 0.42 * height - 0.1 * puddle, 0)
  eye:set(0.36 * distance, target.y + (0.2 + 0.25 * progress) * distance, 0.88 * distance)
  camera.position, camera.target = eye, target
end

local no_sky_shadow = { radius = 0 }
function fx.draw()
  local progress, puddle = thing.measure()
  frame(progress, puddle)
  light:cast_shadows(function(pass)
    board.draw_pawns(pass)
    thing.draw_depth(pass, progress)
  end, no_sky_shadow)
  local pass = reflection:begin(camera, 0, light.uniforms)
  board.draw_pawns(pass)
  thing.draw(pass, progress)
  reflection:finish()

  pass = picture:begin(camera, light.uniforms)
  board.draw(pass, reflection, fx.params.look == "metal" and puddle or 0)
  board.draw_pawns(pass)
  thing.draw(pass, progress, picture.hdr)
  picture:finish()
end
