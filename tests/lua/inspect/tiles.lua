-- One-pixel columns in a row of 128, and the passes around them.
local plane = fx.mesh.plane()
local tile = fx.shader { vertex = "tiles.vert", fragment = "tiles.frag" }
local table_texture = fx.texture.new { size = 1, format = "r32f" }
local target = fx.texture.new { size = { 128, 2 }, depth = true, samples = 4 }
local count = fx.texture.new { size = { 64, 1 }, format = "r32f", keep = "count" }
local trail = fx.texture.new { size = 1, format = "r32f", keep = "trail" }
local add = fx.shader {
  blend = "add",
  fragment = [[
    uniform float u_amount;
    out vec4 color;
    void main() {
      float amount = u_amount * gl_FragCoord.x; // inline
      color = vec4(amount);
    }
  ]],
}
local copy = fx.shader {
  fragment = [[
    uniform sampler2D u_source;
    in vec2 v_uv;
    out vec4 color;
    void main() { color = texture(u_source, v_uv); }
  ]],
}
local uniforms = fx.uniforms { u_table = table_texture }

function fx.update()
  fx.pass({ target = count, name = "update" }):fill(add, { u_amount = fx.tick })
end

function fx.draw()
  fx.pass({ target = trail, name = "trail" }):fill(add, { u_amount = 2 })
  table_texture:write { 0 }
  local pass = fx.pass { target = target, clear = { 0, 0, 0 }, name = "tiles" }
  for column = 0, 99 do
    uniforms.u_tint = column
    pass:draw(plane, tile, uniforms, column, 0, 0) -- gathered
  end
  table_texture:write { 0.25 }
  pass:draw(plane, tile, { u_tint = 1, u_table = table_texture }, 90, 0, 0.5) -- behind
  pass:draw(plane, tile, { u_tint = -1 }, 90, 0, -0.5) -- cut out
  pass:draw(plane, tile, { u_tint = 200, u_table = table_texture }, 91, 0, -0.5) -- in front
  pass:instances(5, plane, tile, { u_tint = 10, u_stride = 3 }, 110, 0, 0)
  table_texture:write { 0.5 }
  fx.pass({ name = "screen" }):fill(copy, { u_source = target }) -- copy
end
