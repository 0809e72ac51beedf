local VERTEX = [[
#include "fx/internal/screen_linear.glsl"
in vec3 a_position;
SCREEN_LINEAR out float v_across;
void main() {
    gl_Position = vec4(a_position.xy, 0.0, 1.0) * a_position.z;
    v_across = SCREEN_LINEAR_WRITE(a_position.x);
}]]
local FRAGMENT = [[
#include "fx/internal/screen_linear.glsl"
SCREEN_LINEAR in float v_across;
out vec4 color;
void main() { color = vec4(SCREEN_LINEAR_READ(v_across)); }]]

fx.test("the stand-in for noperspective is as linear across the screen", function(t)
  local corners = { -1, -1, 1, 1, -1, 9, -1, 1, 2, 1, 1, 4 } -- z is w
  local slanted = fx.mesh.new { positions = corners, indices = { 1, 2, 3, 3, 2, 4 } }
  for _, by_w in ipairs { false, true } do
    local target = fx.texture.new { size = 8, format = "rgba32f" }
    local defines = { SCREEN_LINEAR_BY_W = by_w }
    local shader = fx.shader { vertex = VERTEX, fragment = FRAGMENT, defines = defines }
    fx.pass({ target = target }):draw(slanted, shader)
    local image = target:read()
    for x = 0, 7 do
      t:near(image:pixel(x, 3), (x + 0.5) / 4 - 1, 1e-4)
    end
  end
end)
