local function triangles(mesh)
  local data, list = mesh:data(), {}
  local function corner(index, values)
    local at = 3 * data.indices[index]
    return fx.vec3(values[at - 2], values[at - 1], values[at])
  end
  for i = 1, #data.indices, 3 do
    list[#list + 1] = {
      a = corner(i, data.positions),
      b = corner(i + 1, data.positions),
      c = corner(i + 2, data.positions),
      normal = corner(i, data.normals),
    }
  end
  return list
end

-- By the divergence theorem: positive only if closed and wound counter-clockwise from outside.
local function volume(mesh)
  local sum = 0
  for _, triangle in ipairs(triangles(mesh)) do
    sum = sum + triangle.a:dot(triangle.b:cross(triangle.c)) / 6
  end
  return sum
end

fx.test("closed shapes enclose their textbook volumes", function(t)
  local pi = math.pi
  t:near(volume(fx.mesh.box { size = { 1, 2, 3 }, segments = 2 }), 6, 1e-5)
  t:near(volume(fx.mesh.sphere { radius = 2, segments = 96 }) / (4 / 3 * pi * 8), 1, 0.003)
  t:near(volume(fx.mesh.cylinder { radius = 1, height = 3, segments = 96 }) / (3 * pi), 1, 0.003)
  t:near(
    volume(fx.mesh.cylinder { radius = 1, top_radius = 0, segments = 96 }) / (pi / 3),
    1,
    0.003
  )
  t:near(volume(fx.mesh.torus { radius = 2, tube_radius = 0.5, segments = 96 }) / pi ^ 2, 1, 0.005)
end)

fx.test("every shape's normals agree with its winding, and no triangle is empty", function(t)
  for _, name in ipairs { "plane", "box", "sphere", "cylinder", "torus" } do
    for _, triangle in ipairs(triangles(fx.mesh[name]())) do
      local face = (triangle.b - triangle.a):cross(triangle.c - triangle.a)
      t:ok(face:length() > 1e-9 and face:normalize():dot(triangle.normal) > 0.9, name)
    end
  end
end)

fx.test("a plane lies in xz, faces up, and has the full edge given", function(t)
  local plane = fx.mesh.plane { size = { 10, 4 }, segments = { 5, 2 } }
  t:near({ plane:bounds() }, { { -5, 0, -2 }, { 5, 0, 2 } })
  t:equal({ plane:counts() }, { 6 * 3, 5 * 2 * 2 })
  t:near(triangles(plane)[1].normal, { 0, 1, 0 })
end)

fx.test("missing normals are computed, and indices count from 1", function(t)
  local mesh = fx.mesh.new { positions = { 0, 0, 0, 0, 1, 0, 1, 0, 0 }, indices = { 1, 3, 2 } }
  t:near(mesh:data().normals, { 0, 0, 1, 0, 0, 1, 0, 0, 1 })
end)

fx.test("a mesh's data makes the same mesh again", function(t)
  local data = fx.mesh
    .new {
      positions = { 0, 0, 0, 1, 0, 0 },
      colors = { 1, 0, 0, 0, 1, 0 },
      mode = "lines",
      attributes = { a_sway = { 1, 2, 3, 4 } },
    }
    :data()
  t:equal(data.colors, { 1, 0, 0, 1, 0, 1, 0, 1 })
  t:equal(fx.mesh.new(data):data(), data)
end)

fx.test("bad lists are refused by name and place", function(t)
  local triangle = { 0, 0, 0, 1, 0, 0, 0, 1, 0 }
  for text, data in pairs {
    ["3 numbers for each vertex"] = { positions = { 1, 2 } },
    ["positions[2] must be a finite number"] = { positions = { 0, 0 / 0, 0 } },
    ["'uvs' needs 2 numbers for each of 3 vertices"] = { positions = triangle, uvs = { 0, 0 } },
    ["indices[1] must be a whole number from 1 to 3"] = {
      positions = triangle,
      indices = { 0, 1, 2 },
    },
    ["indices[3]"] = { positions = triangle, indices = { 1, 2, 4 } },
    ["do not make whole triangles"] = { positions = triangle, indices = { 1, 2 } },
    ["did you mean 'normals'?"] = { positions = triangle, normal = triangle },
  } do
    t:fails(function()
      fx.mesh.new(data)
    end, text)
  end
end)

fx.test("capture gives each vertex's output in the mesh's order", function(t)
  local mesh = fx.mesh.new {
    positions = { 1, 2, 3, 4, 5, 6, 7, 8, 9 },
    indices = { 3, 2, 1 },
    attributes = { a_weight = { 10, 20, 30 } },
  }
  local shader = fx.shader {
    vertex = [[
    in vec3 a_position;
    in float a_weight;
    in mat4 a_model;
    uniform mat4 u_view_projection;
    uniform float u_gain;
    out float v_sum;
    flat out int v_index;
    void main() {
      v_sum = u_gain * a_position.x + a_weight;
      v_index = gl_VertexID;
      gl_Position = u_view_projection * a_model * vec4(a_position, 1.0);
    }]],
  }
  t:equal(fx.capture(mesh, shader, fx.uniforms { u_gain = 2 }, "v_sum"), { 12, 28, 44 })
  t:equal(fx.capture(mesh, shader, nil, "v_index"), { 0, 1, 2 })
  t:equal(fx.capture(mesh, shader, nil, "gl_Position")[2], { 4, 5, 6, 1 })
  t:fails(function()
    fx.capture(mesh, shader, nil, "v_none")
  end, "no output 'v_none'")
  t:fails(function()
    fx.capture(fx.mesh.box(), shader, nil, "v_sum")
  end, "reads 'a_weight'")
end)

fx.test("any mesh feeds a second uv set and tangents: its own, or else a_uv and zero", function(t)
  local shader = fx.shader { vertex = "fx/mesh.vert" }
  local data = { positions = { 0, 0, 0, 1, 0, 0 }, uvs = { 1, 2, 3, 4 }, mode = "lines" }
  local plain = fx.mesh.new(data)
  t:equal(fx.capture(plain, shader, nil, "v_uv2"), { { 1, 2 }, { 3, 4 } })
  t:equal(fx.capture(plain, shader, nil, "v_tangent"), { { 0, 0, 0, 0 }, { 0, 0, 0, 0 } })
  data.attributes = { a_uv2 = { 5, 6, 7, 8 }, a_tangent = { 1, 0, 0, 1, 0, 0, 1, -1 } }
  local full = fx.mesh.new(data)
  t:equal(fx.capture(full, shader, nil, "v_uv2"), { { 5, 6 }, { 7, 8 } })
  t:near(fx.capture(full, shader, nil, "v_tangent")[2], { 0, 0, 1, -1 }, 1e-6)
end)
