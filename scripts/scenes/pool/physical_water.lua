-- Water with dispersive rings, a mirror and refraction.
local mirror, ripples, water = require "fx.mirror", require "fx.ripples", require "fx.water"
local setting = require "setting"

---@param scene table The pool's camera, picture, light, scenery and ball radius.
---@return table
return function(scene)
  local rings, reflection = ripples.new { radii = { scene.radius } }, mirror.new()
  local wet = water.new { ripples = rings, mirror = reflection, silt = 0, murk = { 0, 0.1, 0.16 } }
  local refracts = fx.quality ~= "low"
  local surface =
    water.surface(wet, { depth = setting.DEPTH, refract = refracts and scene.picture.hdr or nil })
  local segments = ({ low = 1, medium = 96, high = 192 })[fx.quality]
  local plane = fx.mesh.plane { size = { 2 * setting.X, 2 * setting.Z }, segments = segments }
  local lit = { uniforms = scene.light.uniforms }
  return {
    uniforms = rings.uniforms, -- the rings also focus the sun on the tiles
    prepare = function(impacts, draw_balls)
      ripples.prepare(rings, 0, impacts)
      local pass = mirror.pass(reflection, scene.camera, 0, lit)
      draw_balls(pass)
      scene.scenery.draw(pass)
      mirror.finish(reflection)
    end,
    draw = function(pass)
      if refracts then water.look_behind(surface, scene.camera) end
      pass:draw(plane, surface.shader, surface.uniforms)
    end,
  }
end
