-- The smallest scene worth copying: a mesh, a shader, a parameter and some state.
fx.param("speed", 0.6, { min = -3, max = 3, help = "radians a second" })
fx.param("color", { 0.9, 0.04, 0.1 })

local ring = fx.mesh.torus { radius = 1, tube_radius = 0.45, segments = 128 }
local candy = fx.shader { fragment = "candy.frag" }
local camera = fx.camera { position = { 0, 2.6, 4.6 }, target = { 0, -0.1, 0 }, fov = 36 }
local state = fx.state { angle = 0 } -- survives every save

function fx.update(dt)
  state.angle = state.angle + fx.params.speed * dt
end

function fx.draw()
  local pass = fx.pass { camera = camera, clear = { 0.09, 0.12, 0.17 } }
  pass:draw(ring, candy, { u_color = fx.params.color }, fx.mat4.rotation({ 1, 2, 0 }, state.angle))
end
