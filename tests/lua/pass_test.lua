local gpu = require("gpu")

local function flat(options)
  return gpu.shader("uniform vec4 u_color;", "u_color", options)
end

fx.test("each draw keeps the values that its uniforms had at the call", function(t)
  local target, square, shader = gpu.target { size = { 4, 1 } }, gpu.square(), flat()
  local own, of_pass = fx.uniforms(), fx.uniforms { u_color = { 1, 0, 0, 0 } }
  local pass = fx.pass { target = target, uniforms = of_pass }
  local function draw(column)
    pass:draw(square, shader, own, column / 2 - 0.75, 0, 0, { 0.25, 1, 1 })
  end
  draw(0)
  of_pass.u_color = { 2, 0, 0, 0 }
  draw(1)
  own.u_color = { 3, 0, 0, 0 }
  draw(2)
  draw(3)
  own.u_color = { 4, 0, 0, 0 }
  for column, expected in ipairs { 1, 2, 3, 3 } do
    t:equal(gpu.pixel(target, column - 1)[1], expected)
  end
end)

fx.test("draws take effect in program order across passes", function(t)
  local a, b, square = gpu.target(), gpu.target(), gpu.square()
  local pass_a, pass_b = fx.pass { target = a }, fx.pass { target = b }
  local one = gpu.shader("", "vec4(1)", { blend = "add" })
  local copy = gpu.shader("uniform sampler2D u_t;", "texture(u_t, vec2(0.5))")
  pass_a:draw(square, one)
  pass_a:draw(square, one)
  pass_b:fill(copy, { u_t = a })
  pass_a:draw(square, one)
  t:equal({ gpu.pixel(a)[1], gpu.pixel(b)[1] }, { 3, 2 })
end)

fx.test("gathering draws into instances changes no pixel", function(t)
  local shader, box = fx.shader { cull = "back" }, fx.mesh.box()
  local camera = fx.camera { position = { 3, 4, 9 } }
  local function picture(gathered)
    local target = fx.texture.new { size = 64, depth = true }
    local pass = fx.pass { target = target, camera = camera, clear = { 0, 0, 0 } }
    for i = 1, 5000 do
      local turn = fx.mat4.rotation({ 0, 1, 0 }, i) * fx.mat4.translation(3, i / 1000 - 3, 0)
      local scale = fx.mat4.scaling(i % 900 == 0 and -0.5 or 0.2)
      gpu.draw(pass, not gathered, box, shader, turn * scale)
    end
    return target:read()
  end
  t:equal({ t:difference(picture(true), picture(false)) }, { 0, 0 })
end)

fx.test("gl_InstanceID counts in instances, and is 0 in every draw", function(t)
  local shader = gpu.shader("flat in int v_id;", "vec4(v_id, 1, 0, 0)", {
    blend = "add",
    vertex = [[
    in vec3 a_position;
    in mat4 a_model;
    flat out int v_id;
    void main() { v_id = gl_InstanceID; gl_Position = a_model * vec4(a_position, 1.0); }]],
  })
  local target, square = gpu.target(), gpu.square()
  local pass = fx.pass { target = target }
  for _ = 1, 3 do
    pass:draw(square, shader)
  end
  t:equal(gpu.pixel(target), { 0, 3, 0, 0 })
  pass:instances(5, square, shader)
  pass:instances(0, square, shader)
  pass:instances(5, square, shader, 9, 0, 0)
  t:equal(gpu.pixel(target), { 0 + 1 + 2 + 3 + 4, 8, 0, 0 })
end)

fx.test("instances on points read each point's vertex and attributes", function(t)
  local shader = gpu.shader("flat in vec4 v_value;", "v_value", {
    vertex = [[
    in vec3 a_position, a_instance_position;
    in vec4 a_instance_color;
    in vec2 a_pair;
    flat out vec4 v_value;
    void main() {
      v_value = vec4(a_pair, a_instance_color.g, gl_InstanceID);
      gl_Position = vec4(a_position * vec3(0.5, 1, 1) + a_instance_position, 1.0);
    }]],
  })
  local function points(attributes)
    return fx.mesh.new {
      mode = "points",
      positions = { 0.5, 0, 0, -0.5, 0, 0 },
      colors = { 0, 0.25, 0, 0, 0.5, 0 },
      indices = { 2 },
      attributes = attributes,
    }
  end
  local target, square = gpu.target { size = { 2, 1 } }, gpu.square()
  local pass = fx.pass { target = target }
  for _, first in ipairs { 1, 7 } do
    pass:instances(points { a_pair = { first, 2, 3, 4 } }, square, shader)
    collectgarbage()
    t:equal(target:read():data(), { 3, 4, 0.5, 1, first, 2, 0.25, 0 })
  end
  t:fails(function()
    pass:instances(points { a_pear = { 1, 2 } }, square, shader)
  end, "did you mean 'a_pear'?")
  t:fails(function()
    pass:instances(2, square, shader)
  end, "the vertex shader reads 'a_")
end)

fx.test("a first draw of no instances changes no colour or depth, and no later draw", function(t)
  -- Programs are shared by their source, so this one is like no other.
  local shader = gpu.shader("uniform float u_unseen;", "vec4(u_unseen)")
  local target, square = gpu.target { depth = true }, gpu.square()
  local pass = fx.pass { target = target, clear = { 1, 1, 1, 1 } }
  pass:instances(0, square, shader, fx.uniforms { u_unseen = 2 }, 0, 0, -0.5)
  t:equal(gpu.pixel(target)[1], 1)
  pass:draw(square, shader, fx.uniforms { u_unseen = 3 }, 0, 0, 0.5) -- behind it
  t:equal(gpu.pixel(target)[1], 3)
end)

fx.test("every way to give a transform places the mesh alike", function(t)
  local shader = gpu.shader("in vec3 v_position;", "vec4(v_position, 1)")
  local matrix = fx.mat4.translation(2, 0, 0.5) * fx.mat4.scaling(3)
  for _, arguments in ipairs {
    table.pack(2, 0, 0.5, 3),
    table.pack(nil, 2, 0, 0.5, 3),
    table.pack(fx.uniforms(), fx.vec3(2, 0, 0.5), 3),
    table.pack({ 2, 0, 0.5 }, { 3, 3, 3 }),
    table.pack(matrix),
    table.pack(nil, matrix),
  } do
    local target = gpu.target()
    fx.pass { target = target }:draw(gpu.square(), shader, table.unpack(arguments, 1, arguments.n))
    t:near(gpu.pixel(target), { 0, 0, 0.5, 1 })
  end
  t:fails(function()
    fx.pass { target = gpu.target() }:draw(gpu.square(), shader, 0 / 0, 0, 0)
  end, "not finite")
end)

fx.test("normals stay perpendicular under an uneven scale", function(t)
  local slope = fx.mesh.new { positions = { -1, -1, 0.1, 1, -1, -0.1, 0, 1, 0 } } -- z = -0.1 x
  local target = gpu.target()
  fx.pass { target = target }
    :draw(slope, gpu.shader("in vec3 v_normal;", "v_normal.xyzz"), 0, 0, 0, { 1, 1, 5 })
  t:near({ table.unpack(gpu.pixel(target), 1, 3) }, fx.vec3(0.5, 0, 1):normalize(), 1e-5)
end)

fx.test("blend modes follow their formulas", function(t)
  local source, under, alpha = 0.8, 0.5, 0.25
  for blend, expected in pairs {
    none = source,
    alpha = source * alpha + under * (1 - alpha),
    premultiplied = source + under * (1 - alpha),
    add = source + under,
    multiply = source * under,
    min = under,
    max = source,
  } do
    local seen = gpu.evaluate(
      flat { blend = blend },
      { u_color = { source, 0, 0, alpha } },
      { clear = { under, 0, 0 } }
    )
    t:near(seen[1], expected, 1e-6, blend)
  end
end)

fx.test("depth is written by default, only tested when blending, and ignored by fill", function(t)
  local target, square = gpu.target { depth = true }, gpu.square()
  local pass = fx.pass { target = target, clear = { 0, 0, 0 } }
  local function after(shader, z, red)
    pass:draw(square, shader, { u_color = { red, 0, 0, 1 } }, 0, 0, z)
    return gpu.pixel(target)[1]
  end
  t:equal(after(flat(), 0, 1), 1)
  t:equal(after(flat(), 0.5, 2), 1)
  t:equal(after(flat { blend = "alpha" }, 0.5, 3), 1)
  t:equal(after(flat { blend = "alpha" }, -0.5, 4), 4)
  t:equal(after(flat(), -0.25, 5), 5)
  t:equal(after(flat { depth = false }, 0.9, 6), 6)
  pass:fill(flat(), { u_color = { 7, 0, 0, 1 } })
  t:equal(gpu.pixel(target)[1], 7)
end)

fx.test("a mirrored view or transform keeps the front facing front", function(t)
  local shader = gpu.shader("", "vec4(1)", { cull = "back" })
  local camera, mirror = fx.camera(), fx.mat4.scaling(-1, 1, 1)
  local mirrored = fx.camera { view = camera:view() * mirror, projection = camera:projection(1) }
  local function shows(seen_by, transform)
    local target = gpu.target()
    fx.pass { target = target, camera = seen_by }:draw(gpu.square(), shader, transform)
    return gpu.pixel(target)[1] == 1
  end
  t:ok(shows(camera) and shows(camera, mirror) and shows(mirrored) and shows(mirrored, mirror))
  t:ok(not shows(camera, fx.mat4.rotation({ 0, 1, 0 }, math.pi)))
end)

fx.test("a clip plane cuts in the world, whatever the vertex shader", function(t)
  local shader = gpu.shader("", "vec4(1)", {
    vertex = [[
    in vec3 a_position;
    uniform mat4 u_view_projection;
    void main() { gl_Position = u_view_projection * vec4(9.0 * a_position, 1.0); }]],
  })
  local target = gpu.target { size = 8 } -- each pixel is 1 m, from y = 4 down
  local camera = fx.camera { position = { 0, 0, 4 }, fov = 90 }
  fx.pass { target = target, camera = camera, clip = { 0, 1, 0, -1 } }:draw(gpu.square(), shader)
  t:equal({ gpu.pixel(target, 4, 2)[1], gpu.pixel(target, 4, 3)[1] }, { 1, 0 })
end)

fx.test("a pass draws into several targets, and a colour of three numbers is opaque", function(t)
  local a, b = gpu.target(), gpu.target { format = "rgba16f" }
  local pass = fx.pass { target = { a, b }, clear = { 0.5, 0, 0 } }
  t:equal(gpu.pixel(b), { 0.5, 0, 0, 1 })
  pass:fill(fx.shader {
    fragment = [[
    layout(location = 0) out vec4 first;
    layout(location = 1) out vec4 second;
    void main() { first = vec4(1); second = vec4(2); }]],
  })
  t:equal({ gpu.pixel(a)[1], gpu.pixel(b)[1] }, { 1, 2 })
  t:fails(function()
    fx.pass { target = { a, gpu.target { size = 2 } } }
  end, "differ in size")
end)

fx.test("fill covers the target from the bottom left, and still knows the camera", function(t)
  local shader = gpu.shader("in vec2 v_uv; uniform vec3 u_camera;", "vec4(v_uv, u_camera.xy)")
  local options =
    { target = gpu.target { size = 4 }, camera = fx.camera { position = { 7, 8, 9 } } }
  t:near(gpu.evaluate(shader, nil, options), { 0.125, 0.875, 7, 8 }, 1e-5)
end)

fx.test("defines keep their type, and false leaves one undefined", function(t)
  local defines = { WHOLE = 3, REAL = 3.0, ON = true, OFF = false, TEXT = "(1.0 + 1.0)" }
  local shader = gpu.shader(
    "#ifdef OFF\n#error\n#endif",
    "vec4(WHOLE / 2, REAL / 2, ON, TEXT)",
    { defines = defines }
  )
  t:equal(gpu.evaluate(shader), { 1, 1.5, 1, 2 })
end)

fx.test("a draw still happens when all that it used is collected first", function(t)
  local target = gpu.target()
  local pass = fx.pass { target = target }
  local function draw()
    local shader = gpu.shader("uniform sampler2D u_t;", "texture(u_t, vec2(0.5))")
    local mesh = fx.mesh.new { positions = { -3, -1, 0, 3, -1, 0, 0, 3.25, 0 } }
    pass:draw(mesh, shader, { u_t = gpu.target { data = { 1, 2, 3, 4 } } })
  end
  draw()
  collectgarbage()
  t:equal(gpu.pixel(target), { 1, 2, 3, 4 })
end)

fx.test("no colour or depth of an earlier frame shows on the screen", function(t)
  local expected = {
    nothing = { 0, 0 },
    fill = { 0.2, 0.2 },
    add = { 0.2, 0.2 },
    discard = { 0.2, 0 },
    far = { 0.2, 0.2 },
    refused = { 0, 0 },
  }
  for mode, reds in pairs(expected) do
    local scene = t:open("runner/screen.lua", { size = { 2, 1 }, set = { mode = mode } })
    for _ = 1, 3 do
      t:equal((scene:image():pixel(0, 0)), 1)
    end
    scene:step()
    local image = scene:image()
    t:near({ image:pixel(0, 0), (image:pixel(1, 0)) }, reds, 1e-3, mode)
  end
end)

fx.test("a fill replaces NaN and infinite pixels, in small targets and large", function(t)
  for _, size in ipairs { 2, 300 } do
    local target, shader = gpu.target { size = size }, flat()
    local pass = fx.pass { target = target }
    pass:fill(gpu.shader("uniform uvec4 u_bits;", "uintBitsToFloat(u_bits)"), {
      u_bits = { 0x7FC00000, 0x7F800000, 0x7FC00000, 0x7F800000 },
    })
    local spoilt = gpu.pixel(target)
    t:ok(spoilt[1] ~= spoilt[1] and spoilt[2] == math.huge)
    pass:fill(shader, { u_color = { -3, 1e9, 0.25, 0 } })
    t:equal(gpu.pixel(target), { -3, 1e9, 0.25, 0 })
  end
end)

fx.test("multisampling works after a smaller mip level was read or drawn into", function(t)
  local red = gpu.shader("", "vec4(1, 0, 0, 1)")
  local odd = fx.texture.new { size = { 12, 10 }, mipmaps = true }
  fx.pass({ target = odd }):fill(red)
  t:equal(gpu.pixel(odd, 0, 0, { mip = 2 }), { 1, 0, 0, 1 })
  fx.pass({ target = odd, mip = 1 }):fill(red)
  local smooth = fx.texture.new { size = 8, samples = 4, depth = true }
  fx.pass({ target = smooth }):fill(red)
  t:equal(gpu.pixel(smooth), { 1, 0, 0, 1 })
end)
