-- `count` local lamps over one floor of 40 by 24 m, all of it in view, with their halos.
local lighting = require("fx.lighting")
local material = require("fx.material")

fx.param("count", 32, { min = 1, step = 1 })
fx.param("range", 1.5, { min = 0.1, help = "Metres" })

local lamps = {}
for i = 1, fx.params.count do
  local x, z = 40 * (i * 0.7549 % 1) - 20, 24 * (i * 0.5698 % 1) - 12
  local color = { math.random(), math.random(), math.random() }
  lamps[i] = { position = { x, 0.6, z }, lumens = 100, color = color, range = fx.params.range }
end
local light = lighting.new { night = true, lamps = lamps }
local picture, halo = require("fx.picture").new { antialias = "fxaa" }, require("fx.halo").new()
local floor, paint = fx.mesh.plane { size = 200 }, material.new { roughness = 0.4 }
local camera = fx.camera { position = { 0, 24, 14 }, target = { 0, 0, 2 } }

function fx.draw()
  paint:draw(picture:begin(camera, light.uniforms), floor)
  picture:finish(nil, halo:gather(picture.hdr, camera, light.uniforms))
end
