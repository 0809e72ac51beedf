fx.test("the yard fills, the ball lands, and the red shed shows", function(t)
  local scene = t:open("main.lua", { size = { 96, 54 }, quality = "low" })
  scene:step(30)
  local state = scene:state()
  t:near(state.flood.level, 0.036 * 30 / 3600, 1e-7, "36 mm/h for 30 s")
  t:near(state.impacts[1].speed, math.sqrt(2 * 9.81 * 1), 0.01, "a fall of 1 m")
  local red, green = scene:image():pixel(40, 20)
  t:ok(red > 0.1 and red > green)
end)

fx.test("the includes keep their functions", function(t)
  local shader = fx.shader({
    vertex = [[
      #include "fx/fog.glsl"
      #include "fx/lighting.glsl"
      #include "fx/noise.glsl"
      #include "fx/reflection.glsl"
      out vec4 v_found;
      void main() {
          Surface surface = lighting_surface(vec3(0.0), vec3(0.0, 1.0, 0.0), vec3(0.25));
          v_found = vec4(fog_transmittance(10.0, 0.1), fresnel(1.0, 1.5), surface.albedo.g,
                         noise_smooth(vec3(3.0)) - 2.0 * noise_random(ivec3(3)).x);
          gl_Position = vec4(0.0);
      }
    ]],
    fragment = "void main() {}",
  })
  t:near(
    fx.capture(fx.mesh.plane(), shader, nil, "v_found")[1],
    { math.exp(-1), 0.04, 0.25, -1 },
    1e-4
  )
end)
