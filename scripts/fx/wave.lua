--- The classic (short, non-physical) impact wave: a sine that runs out from each impact and moves a
--- plane's vertices.
---
---     local wave = require("fx.wave")
---     local plane = fx.mesh.plane{ size = 10, segments = 128 }
---     local shader, u = fx.shader{ vertex = "fx/wave.vert" }, fx.uniforms()
---     function fx.draw()
---       wave.send(u, state.impacts) -- a list from fx.impacts
---       fx.pass{ camera = camera, clear = { 0, 0, 0 } }:draw(plane, shader, u)
---     end
local impacts = require("fx.impacts")

local wave = {}

-- Assigning a uniform copies it, so one list serves every call.
local slots = {}
for i = 1, impacts.LIMIT do
  slots[i] = { 0, 0, 0, 0 }
end

---Sets `int u_wave_count` and `vec4 u_waves[32]`, which holds each impact's x, z, wave and distance.
---@param uniforms fx.Uniforms
---@param list fx.Impact[] With x and z in the plane's own space.
function wave.send(uniforms, list)
  local count = math.min(#list, impacts.LIMIT)
  for i = 1, count do
    local slot, impact = slots[i], list[i]
    slot[1], slot[2], slot[3], slot[4] = impact.x, impact.z, impact.wave, impact.distance
  end
  uniforms.u_waves = slots
  uniforms.u_wave_count = count
end

return wave
