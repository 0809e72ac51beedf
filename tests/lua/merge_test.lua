-- A software renderer gets a run of moved copies as one mesh, less the triangles that face away.
local gpu = require("gpu")

local EYE, UP = { 2.3, 1.7, 9.1 }, { 0, 1, 0 }
local VIEW = fx.mat4.look_at(EYE, { 0, 0, 0 }, UP)
local LENS = fx.mat4.perspective(60, 1, 0.1, 50)

-- Adding shows a triangle that is lost or drawn twice, even behind another.
local function summing(expression, cull)
  local inputs = "in vec3 v_position, v_normal; in vec2 v_uv; in vec4 v_color;"
  return gpu.shader(inputs, expression, { cull = cull or "back", blend = "add", depth = false })
end

local function on_grid(i)
  return fx.mat4.translation(i % 7 * 1.3 - 4, i // 7 % 7 * 1.2 - 3.5, i // 49 * 0.9 - 3)
end

local function check(t, case)
  local mesh = case.mesh or fx.mesh.box { size = 0.7 }
  local shader = case.shader or summing "vec4(v_position + v_normal, v_uv.x + v_color.g)"
  local function picture(apart)
    local target = gpu.target { size = 96 }
    local pass = fx.pass {
      target = target,
      camera = fx.camera(case.camera or { view = VIEW, projection = LENS }),
      clear = { 0, 0, 0, 0 },
      clip = case.clip,
      uniforms = case.uniforms,
    }
    for i = 0, (case.count or 200) - 1 do
      gpu.draw(pass, apart, mesh, shader, (case.place or on_grid)(i))
    end
    return target:read()
  end
  local together = picture(false)
  t:equal(together, picture(true))
  local _, changed = t:difference(together, gpu.target({ size = 96 }):read(), { tolerance = 0 })
  t:equal(changed > 0, not case.blank)
end

fx.test("merged boxes are the same as boxes drawn apart, around the camera too", function(t)
  check(t, {})
  check(t, { count = 2500 })
end)

fx.test("merged spheres fill many pieces, and larger ones stay instances", function(t)
  check(t, { mesh = fx.mesh.sphere { segments = 16 } })
  check(t, { mesh = fx.mesh.sphere { segments = 32 }, count = 40 })
  check(t, { mesh = fx.mesh.sphere { segments = 64 }, count = 20 })
end)

fx.test("an open mesh shows only from its front", function(t)
  local function below(i)
    return fx.mat4.translation(i - 10, -2, 0)
  end
  local function above(i)
    return fx.mat4.translation(i - 10, 4, 0)
  end
  check(t, { mesh = fx.mesh.plane() })
  check(t, { mesh = fx.mesh.plane(), place = below, count = 20 })
  check(t, { count = 20 }) -- none of its triangles may reach the next run
  check(t, { mesh = fx.mesh.plane(), place = above, count = 20, blank = true })
end)

fx.test("a mesh with no indices, a strip and a triangle with no area are drawn whole", function(t)
  local positions = { 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 2, 0, 1, 2, 0 }
  local strip = { positions = positions, indices = { 1, 2, 3, 4, 5, 6 }, mode = "triangle_strip" }
  check(t, { mesh = fx.mesh.new { positions = positions } })
  check(t, { mesh = fx.mesh.new(strip) })
  check(t, { mesh = fx.mesh.new { positions = positions, indices = { 1, 1, 2, 1, 2, 3 } } })
end)

fx.test("one turned or scaled copy keeps its transform", function(t)
  for _, odd in ipairs { fx.mat4.rotation(UP, 2), fx.mat4.scaling(2) } do
    check(t, {
      place = function(i)
        return i == 171 and on_grid(i) * odd or on_grid(i)
      end,
    })
  end
end)

fx.test("merging follows a mirrored camera and a clip plane", function(t)
  local mirrored = VIEW * fx.mat4.reflection { 0, 1, 0, 1 }
  check(t, { camera = { view = mirrored, projection = LENS }, clip = { 0, 1, 0, 1 } })
end)

fx.test("no triangle is left out where the camera's place does not decide", function(t)
  local from_behind = LENS * fx.mat4.look_at({ 1, 2, -9 }, { 0, 0, 0 }, UP)
  check(t, { camera = { view = VIEW, projection = fx.mat4.ortho(-6, 6, -6, 6, 0.1, 50) } })
  check(t, { uniforms = { u_view_projection = from_behind } })
  check(t, { shader = summing("vec4(v_normal, 1)", "front") })
  check(t, { shader = summing("vec4(v_normal, 1)", "none") })
end)

fx.test("a shader that counts triangles or moves vertices sees the mesh as it is", function(t)
  check(t, { shader = summing "vec4(gl_PrimitiveID + 1)" })
  local vertex = [[
    in vec3 a_position; in mat4 a_model; uniform mat4 u_view_projection;
    void main() { gl_Position = u_view_projection * a_model * vec4(a_position.zxy, 1.0); }]]
  check(
    t,
    { shader = gpu.shader("", "vec4(1)", { cull = "back", blend = "add", vertex = vertex }) }
  )
end)
