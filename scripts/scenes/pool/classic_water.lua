-- The classic water: a sine wave in the vertex stage, and a probe's picture of the static scene.
local probe, setting, wave = require("fx.probe"), require("setting"), require("fx.wave")

---@param scene table The pool's light and scenery.
---@return table
return function(scene)
  local surroundings = probe.new { position = { 0, 0.3, 0 } }
  surroundings:capture(scene.scenery.draw, scene.light.uniforms)
  local segments = fx.quality == "low" and 64 or 160
  local plane = fx.mesh.plane { size = { 2 * setting.X, 2 * setting.Z }, segments = segments }
  local shader =
    fx.shader { vertex = "fx/wave.vert", fragment = "classic_water.frag", blend = "premultiplied" }
  local uniforms = fx.uniforms { u_probe = surroundings.texture, u_wave_scale = 0.16 }
  return {
    prepare = function(impacts)
      wave.send(uniforms, impacts)
    end,
    draw = function(pass)
      pass:draw(plane, shader, uniforms)
    end,
  }
end
