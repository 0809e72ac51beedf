-- Water with dispersive rings, a mirror and refraction.
local mirror, ripples, water = require("fx.mirror"), require("fx.ripples"), require("fx.water")
local setting = require("setting")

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
  local surface = wet:surface({
    depth = setting.DEPTH,
    refract = refracts and scene.picture.hdr or nil,
    displace = false,
  })
  local plane = fx.mesh.plane { size = { 2 * setting.X, 2 * setting.Z } }
  return {
    uniforms = rings.uniforms, -- the rings also focus the sun on the tiles
    prepare = function(impacts, draw_balls)
      wet:set(0)
      rings:prepare(0, impacts)
      local pass = reflection:begin(scene.camera, 0, scene.light.uniforms)
      draw_balls(pass)
      scene.scenery.draw(pass)
      reflection:finish()
    end,
    draw = function(pass)
      if refracts then surface:look_behind(scene.camera) end
      surface:draw(pass, plane)
    end,
  }
end
