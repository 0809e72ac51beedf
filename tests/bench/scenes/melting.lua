-- The middle of a simulated melt, with shadows, on a plain floor.
fx.param("particles", 200000)
fx.param("model", "")
fx.param("simulate", true, { help = "false draws the model as it was, for comparison" })

local thing = require("fx.liquid_melt").new {
  model = fx.params.model ~= "" and require("fx.model").load(fx.params.model) or nil,
  mesh = fx.params.model == "" and fx.mesh.sphere() or nil,
  size = 0.2,
  particles = fx.params.particles,
  start = fx.params.simulate and 0 or 1e9,
  duration = 4,
}
local light = require("fx.lighting").new { sun = 3000 }
local picture, stone = require("fx.picture").new(), require("fx.material").new()
local camera = fx.camera { position = { 0.15, 0.25, 0.45 }, target = { 0, 0.07, 0 }, fov = 32 }
local floor, around = fx.mesh.plane { size = 9 }, { radius = 0.3 }

function fx.update(dt)
  thing:update(dt)
end

function fx.draw()
  light:cast_shadows(function(pass)
    thing:draw_depth(pass)
  end, around)
  local pass = picture:begin(camera, light.uniforms)
  thing:draw(pass)
  stone:draw(pass, floor)
  picture:finish()
end
