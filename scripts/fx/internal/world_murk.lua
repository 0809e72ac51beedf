-- What a camera sees below a world's standing water: no sky and no rain, and a near haze.
local murk = {}

local EXTINCTION = 0.22 -- per metre; real flood water would hide everything
local TINT = fx.vec3(0.07, 0.1, 0.08) -- of the sky's light
local BACKDROP_M = 60 -- the side of a box past which nothing shows
local BACKDROP =
  "uniform vec3 u_fog_color; out vec4 color; void main() { color = vec4(u_fog_color, 1.0); }"

---Puts the haze ahead of the frame's light.
---@param world fx.World
---@param frame fx.WorldFrame
function murk.light(world, frame)
  local haze = fx.uniforms { u_fog_extinction = EXTINCTION, u_fog_start = 0 }
  haze.u_fog_color = TINT * fx.vec3(world.parts.light.uniforms.u_sky_zenith)
  table.insert(frame.uniforms, 1, haze)
end

---Stands in for the sky.
---@param world fx.World
---@param frame fx.WorldFrame
function murk.draw(world, frame)
  world.backdrop = world.backdrop or { fx.mesh.box(), fx.shader { fragment = BACKDROP } }
  local box, shader = table.unpack(world.backdrop)
  frame.pass:draw(box, shader, frame.camera:view():inverse():point(0, 0, 0), BACKDROP_M)
end

return murk
