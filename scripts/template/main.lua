-- A drop of liquid metal that wobbles when poked. Press space, or edit any file here and save.
local sphere = fx.mesh.sphere { radius = 1, segments = 160 }
local metal = fx.shader { vertex = "drop.vert", fragment = "drop.frag", cull = "back" }
local finish = fx.shader { fragment = "finish.frag" }
local camera = fx.camera { position = { 0, 0.6, 4 }, target = { 0, 0, 0 }, fov = 40 }

-- The drop is drawn here first, with smooth edges and room for light brighter than white.
local picture = fx.texture.new { format = "rgba16f", depth = true, samples = 4 }
local uniforms = fx.uniforms { u_picture = picture }

-- Parameters get a control in the panel, and can be given as --set decay=0.99.
fx.param("tint", { 1, 0.62, 0.42 })
fx.param("decay", 0.98, { min = 0.9, max = 1, help = "The share of a wobble left after a tick" })

-- State survives a save, so an edit never restarts the motion.
local state = fx.state { wobble = 1 }

function fx.update()
  state.wobble = state.wobble * fx.params.decay
  if fx.input.pressed "space" then state.wobble = 1 end
end

function fx.draw()
  local pass = fx.pass { target = picture, camera = camera, clear = { 0, 0, 0, 0 } }
  pass:draw(sphere, metal, { u_wobble = state.wobble, u_tint = fx.params.tint })
  fx.pass():fill(finish, uniforms)
end
