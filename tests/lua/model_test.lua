-- fx.mesh.load and fx.mesh.load_parts, on the small files in models/.

local function vector(list, index, size)
  local first = (index - 1) * size + 1
  return { table.unpack(list, first, first + size - 1) }
end

-- Each triangle's area along its normal by winding, summed. Triangles that overlap would show.
local function wound_area(mesh)
  local data, sum, total = mesh:data(), fx.vec3(0, 0, 0), 0
  for i = 1, #data.indices, 3 do
    local corners = {}
    for j = 1, 3 do
      corners[j] = fx.vec3(table.unpack(vector(data.positions, data.indices[i + j - 1], 3)))
    end
    local area = (corners[2] - corners[1]):cross(corners[3] - corners[1]) / 2
    sum, total = sum + area, total + area:length()
  end
  return sum, total
end

fx.test("an OBJ's polygons and negative indices become triangles with normals", function(t)
  local mesh = fx.mesh.load("models/house.obj")
  t:equal({ mesh:counts() }, { 9, 5 })
  t:near({ mesh:bounds() }, { { 0, 0, 0 }, { 4, 3, 1 } })
  t:near({ wound_area(mesh) }, { { 0, 0, 12 - 4 + 1 }, 9 })
  t:near(vector(mesh:data().normals, 9, 3), { 0, 0, 1 })
end)

fx.test("an OBJ's parts get the materials and textures of its MTL", function(t)
  local wall, pane = table.unpack(fx.mesh.load_parts("models/house.obj").parts)
  t:equal({ wall.name, wall.material.name, wall.material.alpha }, { "wall", "brick", "opaque" })
  t:near(wall.material.color, { 0.5, 0.25, 0.125, 1 })
  t:near(wall.material.roughness, (2 / 32) ^ 0.25)
  t:equal(pane.material.alpha, "blend")
  t:near(pane.material.color, { 1, 1, 1, 0.25 })
  t:near({ pane.material.color_map:read():pixel(1, 0) }, { 0, 1, 0, 1 })
end)

fx.test("a PLY keeps its vertex colours", function(t)
  local data = fx.mesh.load("models/coloured.ply"):data()
  t:equal(#data.indices, 6)
  for i = 1, 4 do
    local position = vector(data.positions, i, 3)
    t:near(vector(data.colors, i, 4), { position[1], position[2], 0.2, 1 })
  end
end)

fx.test("an STL with zeros for normals gets them from its winding", function(t)
  t:near(vector(fx.mesh.load("models/facet.stl"):data().normals, 1, 3), { 0, 1, 0 })
end)

fx.test("an FBX arrives in metres with y up", function(t)
  local mesh = fx.mesh.load("models/z_up.fbx")
  t:near({ mesh:bounds() }, { { 0, 1, 0 }, { 2, 4, 0 } })
  t:near(wound_area(mesh), { 0, 0, 6 }, 1e-5)
end)

fx.test("an FBX's bones and shapes follow its clip, each curve at its own keys", function(t)
  local model = fx.mesh.load_parts("models/rigged.fbx")
  t:equal(model.clips[1].name, "hoist")
  t:near(model.clips[1].duration, 2)
  for _, seconds in ipairs({ 0, 0.5, 1, 1.5 }) do
    local push = seconds / 2 + 0.1 * (1 - math.abs(seconds - 1))
    local posed = model.rig:pose("hoist", seconds):mesh():data().positions
    t:near(posed, { 2, 0, push, 3, 0, 0, 2, 1 + seconds / 2, 0 }, 1e-5)
  end
end)

fx.test("an FBX's camera looks along its x, and its lamp down its y", function(t)
  local model = fx.mesh.load_parts("models/rigged.fbx")
  local eye, torch = model.cameras[1], model.lamps[1]
  t:near({ eye.position, eye.target, eye.up }, { { 0, 0, 5 }, { 1, 0, 5 }, { 0, 1, 0 } }, 1e-5)
  t:near({ eye.fov, eye.near, eye.far }, { math.deg(2 * math.atan(0.5)), 0.1, 10 }, 1e-4)
  t:near({ torch.direction, torch.color }, { { 0, -1, 0 }, { 1, 0.5, 0 } })
  t:near(
    { torch.intensity, torch.inner_angle, torch.outer_angle },
    { 683 / 2 / math.pi, 20, 30 },
    1e-3
  )
end)

fx.test("nodes move, scale and mirror their meshes, and joints pose a skin", function(t)
  local model = fx.mesh.load_parts("models/nodes.gltf")
  local scaled, mirrored, skinned = table.unpack(model.parts)
  t:near({ scaled.mesh:bounds() }, { { 10, 0, 0 }, { 12, 3, 0 } })
  t:near(wound_area(mirrored.mesh), { 0, 0, -0.5 })
  t:near(vector(mirrored.mesh:data().normals, 1, 3), { 0, 0, -1 })
  t:near({ skinned.mesh:bounds() }, { { 0, -5, 0 }, { 1, -4, 0 } })
  t:near({ model.min, model.max }, { { 0, -5, -1 }, { 12, 3, 0 } })
  t:near({ fx.mesh.load("models/nodes.gltf"):bounds() }, { model.min, model.max })
end)

fx.test("a glTF's materials and embedded pictures arrive", function(t)
  local model = fx.mesh.load_parts("models/nodes.gltf")
  local paint, plain = table.unpack(model.materials)
  t:ok(model.parts[1].material == paint and model.parts[2].material == paint)
  t:near({ paint.color, paint.emissive }, { { 1, 0.5, 1, 1 }, { 0, 0, 0.5 } })
  t:near({ paint.metallic, paint.roughness, paint.alpha_cutoff }, { 0.25, 0.75, 0.25 })
  t:equal({ paint.alpha, paint.double_sided, plain.metallic }, { "mask", false, 0 })
  t:equal({ paint.color_map.format, paint.metallic_roughness_map.format }, { "srgba8", "rgba8" })
  t:near({ paint.color_map:read():pixel(0, 1) }, { 0, 0, 1, 1 })
end)

fx.test("a glTF's uvs follow its texture transform, and count from the bottom", function(t)
  local uvs = fx.mesh.load("models/nodes.gltf"):data().uvs
  local cos, sin = math.cos(0.5), math.sin(0.5)
  for i, stored in ipairs({ { 0, 1 }, { 1, 1 }, { 0, 0 } }) do
    local u, v = 2 * stored[1], 3 * stored[2]
    t:near(vector(uvs, i, 2), { 0.1 + cos * u + sin * v, 1 - (0.2 - sin * u + cos * v) })
  end
end)

fx.test("the lit model fits any size, and draws its parts in their colours", function(t)
  local house = require("fx.model").load("models/house.obj")
  local place = house:fit(2)
  t:near({ place:point(house.min), place:point(house.max) }, { { -1, 0, -0.25 }, { 1, 1.5, 0.25 } })
  local target = fx.texture.new({ size = 16, depth = true, format = "rgba16f" })
  local camera = fx.camera({ position = { 0, 1, 5 }, target = { 0, 1, 0 }, ortho = 2 })
  local light = require("fx.lighting").new({ fog = 0, sky_color = { 1, 1, 1 } })
  local pass =
    fx.pass({ target = target, camera = camera, uniforms = light.uniforms, clear = { 0, 0, 0 } })
  house:draw(pass, place)
  local image = target:read()
  local red, green, blue = image:pixel(14, 14)
  t:ok(red > 1.5 * green and green > 1.2 * blue and blue > 0, "the wall is brick red")
  t:equal({ image:pixel(8, 6) }, { 0, 0, 0, 1 }, "the notch is open")
end)

fx.test("a file that is no model is named", function(t)
  t:fails(function()
    fx.mesh.load("models/quarters.tga")
  end, "quarters.tga': a model must be a .gltf")
end)
