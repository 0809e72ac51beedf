-- Draws a depth map over the whole of a pass's target, where it is nearer than what is there.
local depth_copy = {}

---@return fun(pass: fx.Pass, depth: fx.Texture)
function depth_copy.new()
  local quad, uniforms = fx.mesh.plane(), fx.uniforms { u_tile = { 0, 0, 1, 1 } }
  local shader =
    fx.shader { vertex = "fx/internal/shadow_tile.vert", fragment = "fx/internal/shadow_tile.frag" }
  return function(pass, depth)
    uniforms.u_depth = depth
    pass:draw(quad, shader, uniforms)
  end
end

return depth_copy
