-- In a long run of draws, the uniforms that change travel with each instance.
local gpu = require("gpu")

local WIDTH, ROWS = 256, 8
local COUNT = WIDTH * ROWS -- more than one batch holds

-- Draw i, from 0, covers pixel i alone. `uniforms(i, of_pass)` gives its uniforms, and
-- `expected(i)` that pixel's colour.
local function check(t, shader, uniforms, expected, clip)
  local target, square, of_pass = gpu.target { size = { WIDTH, ROWS } }, gpu.square(), fx.uniforms()
  local pass = fx.pass { target = target, uniforms = of_pass, clip = clip }
  for i = 0, COUNT - 1 do
    local x, y = (2 * (i % WIDTH) + 1) / WIDTH - 1, 1 - (2 * (i // WIDTH) + 1) / ROWS
    pass:draw(square, shader, uniforms(i, of_pass), x, y, 0, { 1 / WIDTH, 1 / ROWS, 1 })
  end
  local image = target:read()
  for i = 0, COUNT - 1 do
    t:equal({ image:pixel(i % WIDTH, i // WIDTH) }, expected(i), "draw " .. i)
  end
end

local function setting(name)
  return function(i)
    return { [name] = i }
  end
end

local function grey(i)
  return { i, i, i, i }
end

fx.test("each draw keeps its own values, from one set, a plain table or the pass", function(t)
  local shader = gpu.shader(
    "uniform float u_a; uniform vec2 u_b; uniform vec3 u_c; uniform vec4 u_d;",
    "vec4(u_a, u_b.y, u_c.z, u_d.w)"
  )
  local function fill(u, i)
    u.u_a, u.u_b, u.u_c, u.u_d = i, { 0, -i }, fx.vec3(0, 0, i / 4), { 0, 0, 0, i * 2 ^ 80 }
    return u
  end
  local function expected(i)
    return { i, -i, i / 4, i * 2 ^ 80 }
  end
  local own = fx.uniforms()
  for _, uniforms in ipairs {
    function(i)
      return fill(own, i)
    end,
    function(i)
      return fill({}, i)
    end,
    function(i, of_pass)
      fill(of_pass, i)
    end,
  } do
    check(t, shader, uniforms, expected)
  end
end)

fx.test("a uniform that starts to change late, or is left out, has the right value", function(t)
  local shader = gpu.shader(
    "uniform float u_late, u_a; uniform float u_gap = 7.0;",
    "vec4(u_late, u_a, u_gap, 0)"
  )
  local u = fx.uniforms()
  check(t, shader, function(i)
    u.u_a, u.u_late, u.u_gap = i, i // 500, i % 3 == 0 and i or nil
    return u
  end, function(i)
    return { i // 500, i, i % 3 == 0 and i or 7, 0 }
  end)
end)

fx.test("a change of texture, sampling, integer or array ends the batch", function(t)
  local shader = gpu.shader(
    "uniform float u_a, u_list[2]; uniform int u_i; uniform sampler2D u_t;",
    "vec4(u_a, u_list[1], u_i, texture(u_t, vec2(1.25, 0.5)).r)"
  )
  local pair = gpu.target { size = { 2, 1 }, filter = "nearest", data = { 1, 0, 0, 0, 2, 0, 0, 0 } }
  local maps = { pair:sampler { wrap = "repeat" }, pair, gpu.target { data = { 3, 0, 0, 0 } } }
  local u = fx.uniforms()
  check(t, shader, function(i)
    u.u_a, u.u_list, u.u_i = i, { 0, i // 700 }, i // 900
    return { u, { u_t = maps[i // 200 % 4 + 1] } }
  end, function(i)
    return { i, i // 700, i // 900, (i // 200 + 1) % 4 }
  end)
end)

fx.test("more uniforms may change than an instance can carry", function(t)
  for count = 8, 9 do
    local names = {}
    for n = 1, count do
      names[n] = "u_" .. n
    end
    local declarations = "uniform float " .. table.concat(names, ", ") .. ";"
    local shader = gpu.shader(declarations, "vec4(" .. table.concat(names, " + ") .. ")")
    check(t, shader, function(i)
      local u = {}
      for n, name in ipairs(names) do
        u[name] = n * i
      end
      return u
    end, function(i)
      return grey(i * count * (count + 1) // 2)
    end)
  end
end)

fx.test("one shader may see any number of different uniforms change", function(t)
  local shader = gpu.shader("uniform float u_1, u_2, u_3, u_4;", "vec4(u_1, u_2, u_3, u_4)")
  for bits = 1, 10 do
    local function values(i)
      return { i * (bits & 1), i * (bits & 2), i * (bits & 4), i * (bits & 8) }
    end
    local u = fx.uniforms()
    check(t, shader, function(i)
      u.u_1, u.u_2, u.u_3, u.u_4 = table.unpack(values(i))
      return u
    end, values)
  end
end)

fx.test("a vertex shader reads a carried uniform too, under a clip plane or none", function(t)
  local vertex = [[
    in vec3 a_position; in mat4 a_model; uniform float u_a, u_b; flat out float v_sum;
    void main() { v_sum = u_a + u_b; gl_Position = a_model * vec4(a_position, 1.0); }]]
  local shader = gpu.shader(
    "uniform float u_a; flat in float v_sum;",
    "vec4(u_a, v_sum, 0, 0)",
    { vertex = vertex }
  )
  for _, clipped in ipairs { false, true } do
    check(t, shader, function(i)
      return { u_a = i, u_b = 2 * i }
    end, function(i)
      return clipped and i % WIDTH < WIDTH / 2 and grey(0) or { i, 3 * i, 0, 0 }
    end, clipped and { 1, 0, 0, 0 } or nil)
  end
end)

fx.test("however a shader declares or reuses the name, it draws the same", function(t)
  for _, case in ipairs {
    { "uniform highp float\n  u_other = 1.0,\n  u_a;", "u_a * u_other" },
    { "uniform float u_other = float(1), u_a;", "u_a * u_other" },
    { "#if 0\nuniform vec2 u_a;\n#else\nuniform float u_a;\n#endif", "u_a" },
    { "uniform float u_a; float less(float u_a) { return u_a - 1.0; }", "less(u_a + 1.0)" },
    { "struct S { float u_a; }; uniform float u_a;", "S(u_a).u_a" },
    { "#define U(name) uniform float name;\nU(u_a)", "u_a" },
    { "#define U uniform\nfloat f(float u_a) { return u_a; } U float u_a;", "u_a + f(0.0)" },
    { "uniform float u_a;\n#define NAMED(end) u_##end", "NAMED(a)" },
    { "#extension GL_ARB_gpu_shader5 : enable\nuniform float u_a;", "u_a" },
    { "uniform float x;", "vec2(x, 0).x", name = "x" },
  } do
    check(t, gpu.shader(case[1], "vec4(" .. case[2] .. ")"), setting(case.name or "u_a"), grey)
  end
end)

fx.test("a wrong type fails its own draw, and spoils no other", function(t)
  local shader = gpu.shader("uniform float u_a, u_b;", "vec4(u_a + u_b)", { blend = "add" })
  local target, square = gpu.target(), gpu.square()
  local pass, last = fx.pass { target = target }, fx.uniforms { u_a = 1, u_b = 2 }
  for _, wrong in ipairs { { u_a = 1000, u_b = true }, { u_a = true, u_b = 1000 } } do
    for i = 1, 100 do
      pass:draw(square, shader, { u_a = i, u_b = -i })
    end
    pass:draw(square, shader, last)
    t:fails(function()
      pass:draw(square, shader, wrong)
    end, "is a float, but was given a boolean")
    pass:draw(square, shader, last)
  end
  t:equal(gpu.pixel(target), grey(12))
end)

fx.test("a lit material looks the same whether its colour is carried or not", function(t)
  local light = require("fx.lighting").new()
  local paint, box = require("fx.material").new(), fx.mesh.box { size = 0.4 }
  local function picture(apart)
    local target = gpu.target { size = 96, depth = true }
    local camera = fx.camera { position = { 3, 8, 9 } }
    local pass = fx.pass { target = target, camera = camera, uniforms = light.uniforms }
    for i = 0, 399 do
      paint.uniforms.u_color, paint.uniforms.u_roughness = { i / 400, 0.5, 0.2, 1 }, i % 5 / 5 + 0.2
      gpu.draw(pass, apart, box, paint.shader, paint.uniforms, i % 20 / 2 - 5, 0, i // 20 / 2 - 5)
    end
    return target:read()
  end
  local together = picture(false)
  t:ok(together:pixel(48, 48) > 0)
  t:equal(together, picture(true))
end)
