-- One sphere of about `count` vertices.
fx.param("count", 100000, { min = 100 })

local sphere = fx.mesh.sphere { radius = 2, segments = math.floor(math.sqrt(2 * fx.params.count)) }
local shader, camera = fx.shader { cull = "back" }, fx.camera()

function fx.draw()
  fx.pass { camera = camera, clear = { 0, 0, 0 } }:draw(sphere, shader)
end
