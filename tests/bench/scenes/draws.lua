-- A spiral of moving cubes, a call each. With `tinted`, a uniform changes before every one.
fx.param("count", 10000, { min = 1, step = 1 })
fx.param("tinted", false)

local cube = fx.mesh.box { size = 0.7 }
local camera = fx.camera { position = { 0, 120, 70 }, fov = 45, near = 1 }
local u = fx.uniforms { u_glow = 0 }
local shader = fx.shader {
  cull = "back",
  fragment = [[
uniform float u_glow;
in vec3 v_normal;
out vec4 color;
void main() { color = vec4(0.4 + 0.3 * v_normal + u_glow, 1.0); }]],
}

local GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))

function fx.draw()
  local pass, time, tinted =
    fx.pass { camera = camera, clear = { 0, 0, 0 } }, fx.time, fx.params.tinted
  for i = 1, fx.params.count do
    local radius, angle = 0.6 * i ^ 0.5, GOLDEN_ANGLE * i + time
    if tinted then u.u_glow = i % 7 / 20 end
    pass:draw(cube, shader, u, radius * math.cos(angle), 0, radius * math.sin(angle))
  end
end
