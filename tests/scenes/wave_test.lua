local glsl_value, wave = require("glsl_value"), require("fx.wave")

fx.test("the classic wave is its formula", function(t)
  -- 3 * 0.25 * -2 * 1.5 + 2.25 + 0.25 - 3 - 0.5 = -3.25, and 0.3 sin(-3.25) = 0.0324585
  local call = "wave_classic(vec2(1.5, -0.5), vec2(-2.0, 1.0), 0.25, 0.3, -2.0, 1.5)"
  t:near(glsl_value("fx/wave.glsl", "float", call), 0.0324585, 1e-4)
end)

fx.test("with a negative speed, a crest of the classic wave runs outward", function(t)
  -- The crest that is at r² = π/2 at time 0 is at r² = π/2 + 3 a second later.
  local call = "wave_classic(vec2(0.0, sqrt(4.5707963)), vec2(0.0), 1.0, 1.0, -1.0, 1.0)"
  t:near(glsl_value("fx/wave.glsl", "float", call), 1, 1e-4)
end)

fx.test("each impact lifts y and normal.z of the plane within its distance", function(t)
  local list = {
    { x = 1, z = -0.5, wave = 0.8, distance = 1.7 },
    { x = -1, z = 1, wave = 0.3, distance = 2.3 },
  }
  local plane = fx.mesh.plane { size = 6, segments = 12 }
  local shader = fx.shader { vertex = "fx/wave.vert" }
  local u =
    fx.uniforms { u_time = 0.7, u_wave_scale = 0.2, u_wave_speed = -1, u_wave_frequency = 2 }
  wave.send(u, list)
  local normals, moved = fx.capture(plane, shader, u, "v_normal"), 0
  for i, p in ipairs(fx.capture(plane, shader, u, "v_position")) do
    local lift = 0
    for _, hit in ipairs(list) do
      -- Completing the square shows that the wave is centred on the impact.
      local square = (p[1] - hit.x) ^ 2 + (p[3] - hit.z) ^ 2
      if square < hit.distance ^ 2 then
        lift = lift + 0.2 * hit.wave * math.sin(-4.2 + square - hit.x ^ 2 - hit.z ^ 2)
      end
    end
    t:near({ p[2], normals[i][3] / normals[i][2], normals[i][1] }, { lift, lift, 0 }, 1e-4)
    moved = moved + (lift ~= 0 and 1 or 0)
  end
  t:ok(moved > 50 and moved < 169, "some of the plane is outside both")

  wave.send(u, {})
  t:equal(fx.capture(plane, shader, u, "v_position")[85][2], 0)
end)
