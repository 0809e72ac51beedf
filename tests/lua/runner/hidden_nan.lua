-- Divides `top` by zero in the pass that `where` names, and shows only 8 bits of the result.
fx.param("where", "")
fx.param("top", 0)
local gpu = require("../gpu")
local divide = gpu.shader("uniform vec2 u;", "vec4(u.x / u.y)")
local add =
  gpu.shader("uniform sampler2D u_a, u_b;", "texture(u_a, vec2(0)) + texture(u_b, vec2(0))")
local kept, half, spare = gpu.target(), gpu.target { format = "rgba16f" }, gpu.target()
local function fill(name, target)
  local u = { fx.params.top, fx.params.where == name and 0 or 1 }
  fx.pass({ target = target, name = name }):fill(divide, { u = u })
end
function fx.update()
  fill("updated", kept)
end
function fx.draw()
  fill("overwritten", half)
  fx.pass():fill(add, { u_a = half, u_b = kept })
  fill("shown", half)
  fx.pass():fill(add, { u_a = half, u_b = kept })
  fill("unread", spare)
end
