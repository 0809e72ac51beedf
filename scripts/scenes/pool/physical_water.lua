-- Water with dispersive rings, a mirror and refraction.
local mirror, ripples, water = require "fx.mirror", require "fx.ripples", require "fx.water"
local setting = require "setting"

---@param scene table The pool's camera, picture, light, scenery and ball radius.
---@return table
return function(scene)
  -- A narrower, deeper dent than the ball's own makes rings that show from across the pool.
  local rings, reflection = ripples.new { radii = { 0.6 * scene.radius }, gain = 12 }, mirror.new()
  local wet = water.new {
    ripples = rings,
    mirror = reflection,
    absorption = { 0.7, 0.2, 0.16 },
    murk = { 0, 0.02, 0.04 },
    breeze = 0.022,
  }
  local refracts = fx.quality ~= "low"
  local surface = water.surface(
    wet,
    { depth = setting.DEPTH, refract = refracts and scene.picture.hdr or nil, displace = false }
  )
  local plane = fx.mesh.plane { size = { 2 * setting.X, 2 * setting.Z } }
  local lit = { uniforms = scene.light.uniforms }
  return {
    uniforms = rings.uniforms, -- the rings also focus the sun on the tiles
    prepare = function(impacts, draw_balls)
      water.set(wet, 0)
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
