local distance_field = require("fx.distance_field")

local BOX = { min = { -0.8, -0.8, -0.8 }, max = { 0.8, 0.8, 0.8 }, cell = 0.05 }

local function field_of(meshes, either_side)
  return distance_field.new {
    meshes = meshes,
    min = BOX.min,
    max = BOX.max,
    cell = BOX.cell,
    either_side = either_side,
  }
end

fx.test("the field of a torus is its distance, inside and out", function(t)
  local field = field_of { fx.mesh.torus { radius = 0.5, tube_radius = 0.2, segments = 48 } }
  for _ = 1, 40 do
    local p = fx.vec3(1.4 * math.random() - 0.7, 0.5 * math.random() - 0.25, math.random() - 0.5)
    local ring = fx.vec3(p.x, 0, p.z):normalize() * 0.5
    local metres, way = field:distance(p)
    t:near(metres, p:distance(ring) - 0.2, BOX.cell / 2, tostring(p))
    if math.abs(metres) < 0.1 then t:ok(way:dot((p - ring):normalize()) > 0.9, tostring(p)) end
  end
end)

fx.test("overlapping and mirrored meshes are solid, and a sheet is a cell thick", function(t)
  local cube, sheet = fx.mesh.box { size = 0.4 }, fx.mesh.plane { size = 9 }
  local field = field_of {
    cube,
    { mesh = cube, transform = fx.mat4.translation(0.25, 0.01, 0.01) * fx.mat4.scaling(-1, 1, 1) },
    { mesh = sheet, transform = fx.mat4.translation(0, 0.61, 0) },
  }
  for _, x in ipairs { -0.1, 0.125, 0.35 } do
    t:ok(field:distance { x, 0, 0 } < -0.03, "inside at " .. x)
  end
  t:ok(field:distance { -0.6, 0.61, 0.6 } < 0, "in the sheet")
  t:near(field:distance { -0.6, 0.41, 0.6 }, 0.2, 0.03, "under the sheet")
end)

fx.test("a room is empty, unless either side counts", function(t)
  local data = fx.mesh.box():data()
  for i = 1, #data.indices, 3 do
    data.indices[i], data.indices[i + 1] = data.indices[i + 1], data.indices[i]
  end
  local room = fx.mesh.new(data)
  t:near(field_of({ room }):distance { 0.3, 0, 0 }, 0.2, 0.03)
  t:near(field_of({ room }, true):distance { 0.3, 0, 0 }, -0.2, 0.03)
end)

fx.test("bad meshes and sizes are refused", function(t)
  for text, given in pairs {
    ["item 1 of 'meshes'"] = { meshes = { "bust.glb" } },
    ["it needs a mesh"] = { meshes = {} },
    ["too many cells"] = { meshes = { fx.mesh.box() }, cell = 1e-30 },
  } do
    t:fails(function()
      distance_field.new(given)
    end, text)
  end
end)
