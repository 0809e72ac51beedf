-- A puck slides on a table. Space kicks it, and a click puts it down.
fx.param("friction", 0.95, { min = 0.8, max = 1, help = "The share of speed left after a tick" })
fx.param("trail", false)
fx.param("tint", { 1, 0.5, 0.1 })
fx.param("shape", "disc", { choices = { "disc", "ring" } })

local floor = fx.mesh.plane({ size = 4 })
local puck = fx.params.shape == "ring" and fx.mesh.torus({ radius = 0.3 })
  or fx.mesh.cylinder({ radius = 0.3, height = 0.2 })
local paint = fx.shader({ fragment = "paint.frag", cull = "back" })
local chequered = fx.shader({ fragment = "paint.frag", defines = { SQUARES = 4 } })
local camera = fx.camera({ position = { 0, 3, 3 }, target = { 0, 0, 0 }, fov = 50 })
local grey = fx.uniforms({ u_tint = { 0.5, 0.5, 0.6 } })
local state = fx.state({ position = fx.vec3(0), velocity = fx.vec3(0), kicks = 0 })
local luck = fx.state("luck", { dealt = math.random(1000), rolled = math.random() })

function fx.update(dt)
  if fx.input.pressed("space") then
    state.velocity, state.kicks = fx.vec3(3, 0, 0), state.kicks + 1
    luck.rolled = math.random()
  end
  if fx.input.down("mouse_left") then
    local origin, direction = camera:ray(fx.input.mouse)
    state.position = origin - direction * (origin.y / direction.y)
  end
  state.position:add(state.velocity, dt)
  state.velocity = state.velocity * fx.params.friction
end

function fx.draw()
  local pass = fx.pass({ camera = camera, clear = { 0.1, 0.1, 0.15 }, name = "table" })
  pass:draw(floor, chequered, grey)
  pass:draw(puck, paint, { u_tint = fx.params.tint }, fx.mat4.translation(state.position))
  for i = 1, fx.params.trail and 3 or 0 do
    pass:draw(puck, paint, grey, state.position.x - 0.4 * i, 0, state.position.z, 0.4)
  end
end
