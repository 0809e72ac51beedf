local plane = fx.mesh.plane { size = 2 }
local shader = fx.shader {
  vertex = "in vec3 a_position; void main() { gl_Position = vec4(a_position.xz, 0.0, 1.0); }",
  fragment = [[
    uniform float u_depth;
    layout(location = 0) out vec4 place;
    layout(location = 1) out float more;
    void main() {
      place = vec4(gl_FragCoord.xy, 0.0, 1.0);
      gl_FragDepth = u_depth;
      more = 2.0 * place.x; // last
    }
  ]],
}
local cube = fx.texture.new { size = 4, cube = true, depth = true }
local pair = { fx.texture.new { size = 4, depth = true }, fx.texture.new { size = 4 } }
fx.pass({ target = cube, face = 3 }):draw(plane, shader, { u_depth = 0.125 })

function fx.draw()
  fx.pass({ target = cube, face = 3, name = "again" }):draw(plane, shader, { u_depth = 0.25 })
  fx.pass({ target = cube, face = 4, name = "other face" }):draw(plane, shader, { u_depth = 0.25 })
  local face = fx.pass { target = cube, face = 2, clear = { 0, 0, 0 }, name = "face" }
  face:draw(plane, shader, { u_depth = 0.25 })
  face:draw(plane, shader, { u_depth = 0.75 })
  local clipped =
    fx.pass { target = pair, clear = { 0, 0, 0 }, clip = { 1, 0, 0, 0 }, name = "clipped" }
  clipped:draw(plane, shader, { u_depth = 0.5 })
end
