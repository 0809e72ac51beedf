-- Two chemicals react and spread over a model, and grow into coral; drop your own on the window.
fx.param("model", "", { help = "A model's path; none is a knot" })
fx.param("feed", 0.0545, { min = 0.01, max = 0.08, help = "0.03 with a kill of 0.062 gives spots" })
fx.param("kill", 0.062, { min = 0.045, max = 0.07 })
fx.param("speed", 6, { min = 1, max = 40, step = 1, help = "Steps of the reaction in a tick" })

local builder, shell = require("fx.builder"), require("shell")
local CELLS = ({ low = 64, medium = 100, high = 144 })[fx.quality] -- along a metre

---@return fx.Mesh
local function knot()
  local b = builder.new()
  local tube, rings = 0.6, CELLS * 4
  local function path(t)
    return fx.vec3(
      math.sin(t) + 2 * math.sin(2 * t),
      math.cos(t) - 2 * math.cos(2 * t),
      -1.15 * math.sin(3 * t)
    )
  end
  b:sheet({}, rings, CELLS // 2, function(u, v)
    local t, turn = 2 * math.pi * u, 2 * math.pi * v
    local along = (path(t + 0.01) - path(t - 0.01)):normalize()
    local side = along:cross({ 0, 0, 1 }):normalize()
    return (path(t) + (side * math.cos(turn) + side:cross(along) * math.sin(turn)) * tube):unpack()
  end)
  return b:mesh()
end

local source = fx.params.model ~= "" and fx.mesh.load(fx.params.model) or fx.cache("knot", knot)
local skin = fx.cache("shell", shell.build, source, CELLS)

-- A texel for each cell: red is the food and green the coral. `keep` carries them over a save.
local chemicals = fx.texture.new { size = skin.size, format = "rg32f", keep = "chemicals" }
local spare = fx.texture.new { size = skin.size, format = "rg32f" }
-- The same in their places: a volume, with its slices side by side.
local across = math.ceil(math.sqrt(CELLS))
local volume = fx.texture.new { size = across * CELLS, format = "rg16f" }

local u = fx.uniforms { u_chemicals = chemicals, u_cells = CELLS, u_across = across }
u.u_places = skin.places
if not chemicals.restored then
  fx.pass({ target = chemicals }):fill(fx.shader { fragment = "seed.frag" }, u)
end

local react = fx.shader { fragment = "react.frag" }
local dish = fx.uniforms { u_chemicals = chemicals, u_before = skin.before, u_after = skin.after }

function fx.update()
  dish.u_feed, dish.u_kill = fx.params.feed, fx.params.kill
  for _ = 1, fx.params.speed do
    fx.pass({ target = spare, name = "react" }):fill(react, dish)
    chemicals:swap(spare)
  end
end

local camera = fx.camera { position = { 0, 0.1, 2.0 }, target = { 0, 0, 0 }, fov = 32 }
local picture = require("fx.picture").new {
  contrast = 1.2,
  saturation = 1.15,
  vignette = 0.5,
  background = { 0.004, 0.012, 0.02 },
}
local light = require("fx.lighting").new {
  sky = 900,
  sky_color = { 0.35, 0.7, 1 },
  sun = 3000,
  sun_direction = { -0.6, 0.7, 0.6 },
  fog = 0,
  lamps = {
    {
      position = { 1.4, 0.3, -1.2 },
      lumens = 150000,
      color = { 0.15, 0.7, 1 },
      hooded = false,
      shadows = false,
    },
  },
}
local place = fx.shader { vertex = "place.vert", fragment = "place.frag" }
local coral = fx.shader { vertex = "coral.vert", fragment = "coral.frag" }
local grown = fx.uniforms { u_volume = volume, u_cells = CELLS, u_across = across }
local plain, turn = fx.shader(), fx.mat4()

function fx.draw()
  fx.pass({ target = volume, name = "place" }):draw(skin.points, place, u)
  turn:set():rotate({ 0, 1, 0 }, 0.45 * math.sin(0.3 * fx.time))
  light:cast_shadows(function(pass)
    pass:draw(skin.mesh, plain, turn)
  end, { radius = 0.9, softness = 0.02 })
  picture:begin(camera, light.uniforms):draw(skin.mesh, coral, grown, turn)
  picture:finish()
end
