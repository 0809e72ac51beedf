fx.test("the view takes the target onto -z", function(t)
  local camera = fx.camera { position = { 1, 2, 3 }, target = { 1, 5, -1 } }
  t:near(camera:view():point { 1, 5, -1 }, { 0, 0, -5 })
  t:near(camera:view():direction { 1, 0, 0 }, { 1, 0, 0 })
end)

fx.test("looking straight down puts -z at the top", function(t)
  t:near(fx.camera { position = { 0, 3, 0 } }:view():point { 1, 0, -2 }, { 1, 2, -3 })
end)

fx.test("fov is vertical degrees, and ortho a height in metres", function(t)
  local camera = fx.camera { fov = 60, near = 1, far = 9 }
  local corner = camera:projection(2)
    * fx.vec4(2 * math.tan(math.pi / 6), math.tan(math.pi / 6), -1, 1)
  t:near(corner, { 1, 1, -1, 1 })
  camera.ortho = 4
  t:near(camera:projection(2) * fx.vec4(4, 2, -9, 1), { 1, 1, 1, 1 })
end)

fx.test("fields can be assigned, whole or in part", function(t)
  local position = { 0, 0, 5 }
  local camera = fx.camera { position = position }
  position[3] = 99
  camera.position.z = 7
  t:near(camera:view():point { 0, 0, 0 }, { 0, 0, -7 })
  t:fails(function()
    camera.fov = 180
  end, "between 0 and 180")
  t:fails(function()
    camera.postion = position
  end, "did you mean 'position'?")
  camera.target = camera.position
  t:fails(function()
    camera:view()
  end, "the same point")
end)

fx.test("a ray leaves the eye through a point of the screen", function(t)
  local origin, direction = fx.camera { position = { 0, 1, 5 }, target = { 0, 1, 0 }, fov = 90 }
    :ray { 0.5, 1 }
  t:near({ origin, direction }, { { 0, 1, 5 }, { 0, 0.5 ^ 0.5, -0.5 ^ 0.5 } }, 1e-5)
end)

fx.test("the first camera orbits, unless another asks to", function(t)
  local helper, first, second = fx.camera { orbit = false }, fx.camera(), fx.camera()
  t:equal({ helper.orbit, first.orbit, second.orbit }, { false, true, false })
  second.orbit = true
  t:equal({ first.orbit, second.orbit }, { false, true })
end)

fx.test("a camera at the origin looks through a cube's faces, with no target", function(t)
  local cube = fx.texture.new { size = 1, cube = true }
  local white = fx.shader { fragment = "out vec4 color; void main() { color = vec4(1); }" }
  local seen = {}
  for face = 1, 6 do
    local pass =
      fx.pass { target = cube, face = face, camera = fx.camera { position = { 0, 0, 0 } } }
    pass:draw(fx.mesh.box(), white, 0, 3, 0)
    seen[face] = cube:read({ face = face }):pixel(0, 0)
  end
  t:equal(seen, { 0, 0, 1, 0, 0, 0 })
end)

fx.test("of fov and ortho, the one written last holds", function(t)
  local camera = fx.camera { ortho = 4 }
  camera.fov = 90
  t:near(camera:projection(1)[6], 1)
  camera.ortho = 4
  t:near(camera:projection(1)[6], 2 / 4)
end)
