local gpu = require("gpu")

fx.test(
  "a value comes from the draw, the pass, the runtime, the initialiser, or is zero",
  function(t)
    local shader = gpu.shader(
      "uniform float u_a, u_b = 7.0, u_c; uniform vec2 u_resolution;",
      "vec4(u_a, u_b, u_c, u_resolution.x)"
    )
    local target = gpu.target { size = { 3, 1 } }
    local of_pass = fx.uniforms { u_a = 1, u_b = 2, u_resolution = { 9, 9 } }
    t:equal(
      gpu.evaluate(shader, { u_a = 5, u_c = 6 }, { target = target, uniforms = of_pass }),
      { 5, 2, 6, 9 }
    )
    t:equal(gpu.evaluate(shader, nil, { target = target }), { 0, 7, 0, 3 })
  end
)

fx.test("in a list, the first set to have a name counts, and nil removes one", function(t)
  local shader = gpu.shader("uniform float u_a, u_b;", "vec4(u_a, u_b, 0, 0)")
  local first, second = fx.uniforms { u_a = 1 }, fx.uniforms { u_a = 2, u_b = 3 }
  t:equal(gpu.evaluate(shader, { first, second }), { 1, 3, 0, 0 })
  first.u_a = nil
  t:equal(gpu.evaluate(shader, { first, second }), { 2, 3, 0, 0 })
end)

fx.test("a list may mix sets with plain tables, which outlive a collection", function(t)
  local shader = gpu.shader("uniform float u_a, u_b, u_c;", "vec4(u_a, u_b, u_c, 0)")
  local list = { { u_a = 1 }, fx.uniforms { u_a = 2, u_b = 3 }, { u_b = 4, u_c = 5 } }
  t:equal(gpu.evaluate(shader, list), { 1, 3, 5, 0 })
  local target = gpu.target()
  local pass = fx.pass { target = target, uniforms = list }
  collectgarbage()
  pass:fill(shader)
  t:equal(gpu.pixel(target), { 1, 3, 5, 0 })
  t:equal(list[1], { u_a = 1 })
  t:fails(function()
    pass:fill(shader, { list[2], list })
  end, "item 2 of the uniforms")
end)

fx.test("assigning and reading both copy", function(t)
  local tint, vector = { 0.1, 0.2, 0.3 }, fx.vec2(1, 2)
  local u = fx.uniforms { u_tint = tint, u_at = vector, u_on = true, u_gain = 0.1 }
  tint[1], vector.x = 9, 9
  u.u_tint[2] = 9
  t:equal({ u.u_tint, u.u_at.x, u.u_on, u.u_gain }, { { 0.1, 0.2, 0.3 }, 1, true, 0.1 })
  t:equal(u.u_missing, nil)
end)

fx.test("integers, booleans and matrices arrive whole", function(t)
  local shader = gpu.shader(
    "uniform int u_i; uniform uint u_n; uniform bvec2 u_b; uniform mat4 u_m; uniform mat2 u_s;",
    "vec4(u_i - 16777216, u_n - 4294967290u, u_b.y && !u_b.x, u_m[3].y + u_s[1].x)"
  )
  local values = { u_i = 16777217, u_n = 4294967295, u_b = { false, true } }
  values.u_m, values.u_s = fx.mat4.translation(0, 10, 0), { { 1, 2 }, { 3, 4 } }
  t:equal(gpu.evaluate(shader, values), { 1, 5, 1, 13 })
end)

fx.test("arrays and structs are tables, and what they leave out is zero", function(t)
  local shader = gpu.shader(
    "struct Lamp { vec2 at; float power[2]; }; uniform Lamp u_lamps[2]; uniform vec2 u_points[3];",
    "vec4(u_lamps[0].at.y, u_lamps[1].power[1], u_points[1].x, u_points[2].y)"
  )
  local u = fx.uniforms {
    u_lamps = { { at = { 1, 2 } }, { power = { 3, 4 } } },
    u_points = { { 0, 0 }, fx.vec2(5, 0), { 0, 6 } },
  }
  t:equal(gpu.evaluate(shader, u), { 2, 4, 5, 6 })
  u.u_lamps, u.u_points = {}, { 0, 0, 7, 0 }
  t:equal(gpu.evaluate(shader, u), { 0, 0, 7, 0 })
end)

fx.test("a wrong type is an error that names the uniform and both types", function(t)
  local shader = gpu.shader(
    "uniform vec3 u_v; uniform int u_i; uniform sampler2D u_t; uniform vec4 u_list[2];",
    "vec4(u_v, u_i) + texture(u_t, vec2(0)) + u_list[1]"
  )
  for text, values in pairs {
    ["'u_v' is a vec3, but was given the number 1"] = { u_v = 1 },
    ["'u_v' is a vec3, but was given a vec4"] = { u_v = fx.vec4(0, 0, 0, 0) },
    ["'u_i' is an int, but was given the number 0.5"] = { u_i = 0.5 },
    ["'u_i' is an int, but was given a boolean"] = { u_i = true },
    ["'u_t' is a sampler2D, but was given a cube map"] = { u_t = gpu.target { cube = true } },
    ["'u_list' is a vec4 array, but was given a list of 2 numbers"] = {
      u_list = { { 1, 2 }, { 3, 4 } },
    },
    ["cannot take this string"] = { u_v = "red" },
    ["not a GLSL name"] = { ["u_list[0]"] = 1 },
  } do
    t:fails(function()
      gpu.evaluate(shader, values)
    end, text)
  end
end)

fx.test("a table that holds itself is refused", function(t)
  local loop = {}
  loop[1] = loop
  t:fails(function()
    fx.uniforms { u_loop = loop }
  end, "nested too deeply")
end)

fx.test(
  "a uniform that the driver dropped is no error, and an unset sampler reads zero",
  function(t)
    local shader =
      gpu.shader("uniform float u_unused; uniform sampler2D u_t;", "texture(u_t, vec2(0))")
    local white = gpu.target { data = { 1, 1, 1, 1 } }
    t:equal(gpu.evaluate(shader, { u_unused = 1, u_t = white }), { 1, 1, 1, 1 })
    t:equal(gpu.evaluate(shader), { 0, 0, 0, 0 })
  end
)
