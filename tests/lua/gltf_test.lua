-- Reading glTF, on the files that models/make_gltf.lua writes. Damaged ones are in tests/unit.

local function parts_of(name)
  local model, named = fx.mesh.load_parts("models/gltf/" .. name), {}
  for _, part in ipairs(model.parts) do
    named[part.name] = part
  end
  return named, model
end

-- The values of one list of a mesh's data, in the order of drawing.
local function corners(mesh, list, size)
  local data, values = mesh:data(), {}
  local numbers = data[list] or data.attributes[list]
  for i, index in ipairs(data.indices) do
    values[i] = { table.unpack(numbers, (index - 1) * size + 1, index * size) }
  end
  return values
end

local function positions(part)
  return corners(part.mesh, "positions", 3)
end

fx.test("whole numbers keep their sign, and normalised ones run to 1 from 0 or -1", function(t)
  local parts = parts_of("accessors.gltf")
  local ranges = { i1 = { -128, 127 }, I1 = { 0, 255 }, i2 = { -32768, 32767 }, I2 = { 0, 65535 } }
  for name, range in pairs(ranges) do
    local low, high, mesh = range[1], range[2], parts[name].mesh
    t:near(positions(parts[name]), { { low, 0, 0 }, { high, 0, 0 }, { 0, high, 0 } })
    t:near(corners(mesh, "uvs", 2), { { low < 0 and -1 or 0, 1 }, { 1, 1 }, { 0, 0 } })
    if low == 0 then
      t:near(corners(mesh, "colors", 4), { { 1, 0, 0, 1 }, { 0, 1, 0, 1 }, { 0, 0, 0.2, 1 } })
    end
  end
end)

fx.test("accessors may be interleaved, sparse, or used only in part", function(t)
  local parts = parts_of("accessors.gltf")
  t:near(positions(parts.interleaved), { { 0, 0, 0 }, { 1, 0, 0 }, { 0, 1, 0 } })
  t:near(corners(parts.interleaved.mesh, "uvs", 2), { { 0.25, 1 }, { 0.5, 1 }, { 0.75, 0 } })
  t:near(positions(parts.sparse), { { -1, 0, 7 }, { 5, 0, 0 }, { 0, 6, 0 } })
  t:near(positions(parts["sparse over zeros"]), { { 0, 0, 0 }, { 5, 0, 0 }, { 0, 6, 0 } })
  t:near(positions(parts.subset), positions(parts.interleaved))
  t:near({ parts.subset.mesh:bounds() }, { { 0, 0, 0 }, { 1, 1, 0 } })
end)

fx.test("loops, strips and fans become lists, wound one way", function(t)
  local parts = parts_of("shapes.gltf")
  local a, b, c, d = { 0, 0, 0 }, { 1, 0, 0 }, { 1, 1, 0 }, { 0, 1, 0 }
  t:near({ positions(parts.points), positions(parts.lines) }, { { a, b, c, d }, { a, b, c, d } })
  t:near(positions(parts.loop), { a, b, b, c, c, d, d, a })
  t:near(positions(parts["line strip"]), { a, b, b, c, c, d })
  t:near(positions(parts.strip), { a, b, d, b, c, d })
  t:near(positions(parts.fan), { b, c, a, c, d, a })
  t:equal({ parts.points.mesh:data().mode, parts.loop.mesh:data().mode }, { "points", "lines" })
end)

fx.test("missing normals are flat, even across a gentle edge", function(t)
  local left, right = fx.vec3(-1, 0, 4):normalize(), fx.vec3(1, 0, 4):normalize()
  local normals = corners(parts_of("shapes.gltf").roof.mesh, "normals", 3)
  t:near(normals, { left, left, left, right, right, right })
end)

fx.test("instances are scaled, turned and moved within their node", function(t)
  local part = parts_of("shapes.gltf").instances
  -- stylua: ignore
  t:near(positions(part), {
    { 0, 10, 0 }, { 1, 10, 0 }, { 0, 11, 0 },
    { 3, 10, 0 }, { 3, 12, 0 }, { 2, 10, 0 },
    { 6, 11, 0 }, { 5, 10, 0 }, { 6, 10, 0 }, -- mirrored, and so wound backwards
  }, 1e-5)
  t:near(corners(part.mesh, "normals", 3)[9], { 0, 0, 1 })
end)

fx.test("a model rests at its morph weights, and shows only its scene", function(t)
  local parts = parts_of("shapes.gltf")
  t:near(positions(parts["mesh's weights"])[3], { 0, 3, 0 })
  t:near(positions(parts["node's weights"])[3], { 0, 5, 0 })
  t:equal(parts["in no scene"], nil)
end)

fx.test("joints may share a name, and a skin may lack bind matrices", function(t)
  local parts = parts_of("shapes.gltf")
  for _, x in ipairs({ -3, 3 }) do
    t:near(positions(parts["skin at " .. x]), { { x, 0, 0 }, { x + 1, 0, 0 }, { x, 1, 0 } })
  end
end)

fx.test("cameras and lamps arrive in the model's space", function(t)
  local _, model = parts_of("shapes.gltf")
  local side, endless = table.unpack(model.cameras)
  t:near({ side.position, side.target, side.up }, { { 1, 2, 3 }, { 0, 2, 3 }, { 0, 1, 0 } })
  t:near({ side.height, side.aspect, side.near, side.far, endless.fov }, { 4, 1.5, 1, 9, 45 }, 1e-5)
  t:equal({ side.name, endless.name, side.fov or endless.far }, { "side", "endless" })
  local torch = model.lamps[1]
  t:equal({ #model.lamps, torch.name, torch.kind }, { 1, "torch", "spot" })
  t:near(
    { torch.position, torch.direction, torch.color },
    { { 1, 2, 3 }, { -1, 0, 0 }, { 1, 0.5, 0 } }
  )
  t:near(
    { torch.intensity, torch.range, torch.inner_angle, torch.outer_angle },
    { 20, 7, 30, 45 },
    1e-5
  )
end)

fx.test("each map is read at its own set of uvs, through its own transform", function(t)
  local part = parts_of("materials.gltf").uvs
  local sets = { corners(part.mesh, "uvs", 2), corners(part.mesh, "a_uv2", 2) }
  local function read_at(map, corner) -- with v down again, as glTF has it
    local placing = part.material[map .. "_uv"]
      or { set = 1, transform = { 1, 0, 0, 0, 1, 0, 0, 0 } }
    local m, u, v = placing.transform, table.unpack(sets[placing.set][corner])
    return { m[1] * u + m[4] * v + m[7], 1 - (m[2] * u + m[5] * v + m[8]) }
  end
  local first, second =
    { { 0, 0 }, { 1, 1 }, { 0, 1 } }, { { 0.5, 0.125 }, { 0.75, 0.25 }, { 0.5, 0.25 } }
  local cos, sin = math.cos(0.5), math.sin(0.5)
  for i = 1, 3 do
    local u, v = table.unpack(second[i])
    t:near(read_at("color_map", i), { cos * 2 * u + sin * 4 * v, cos * 4 * v - sin * 2 * u }, 1e-5)
    t:near(read_at("emissive_map", i), { u + 0.1, v + 0.2 }, 1e-5)
    t:near(read_at("normal_map", i), { 3 * first[i][1], 5 * first[i][2] }, 1e-5)
  end
  t:equal(part.material.color_map_uv, nil, "any shader can read the first map at a_uv")
  t:near(corners(part.mesh, "a_tangent", 4)[1], { -1, 0, 0, -1 }, 1e-6, "its node mirrors it")
end)

fx.test("a WebP map keeps its alpha, and each axis wraps in its own way", function(t)
  local map = parts_of("materials.gltf").wraps.material.color_map
  local target = fx.texture.new({ size = 1, format = "rgba32f" })
  local shader = fx.shader({
    fragment = [[
      uniform sampler2D u_map; uniform vec2 u_at; out vec4 color;
      void main() { color = texture(u_map, u_at); }]],
  })
  local function sample(texture, u, v)
    fx.pass({ target = target }):fill(shader, { u_map = texture, u_at = { u, v } })
    return { target:read():pixel(0, 0) }
  end
  t:near(sample(map, 1.25, 0.25), { 1, 1, 1, 128 / 255 }, 1e-3, "u is clamped")
  t:near(sample(map, 0.25, 1.25), { 1, 0, 0, 1 }, 1e-3, "v is not repeated")
  t:near(sample(map, 0.25, 1.75), { 0, 0, 1, 1 }, 1e-3, "nor clamped")
  t:near(sample(map:sampler({ wrap = "clamp" }), 0.25, 1.75), { 1, 0, 0, 1 }, 1e-3)
end)

fx.test("a volume is as thick as each node's scale makes it", function(t)
  local parts = parts_of("materials.gltf")
  t:near({ parts.small.material.thickness, parts.large.material.thickness }, { 0.5, 4 })
  t:ok(rawequal(parts.small.material, parts.tiny.material), "one scale, one material")
end)

fx.test("a material's extensions become options of fx.material", function(t)
  local parts = parts_of("materials.gltf")
  local m, glossy = parts.layers.material, parts.glossy.material
  t:near(
    { m.emissive, m.specular_color, m.sheen_color },
    { { 20, 10, 0 }, { 1, 1, 1 }, { 1, 0, 0.5 } }
  )
  t:near({ m.occlusion_strength, m.ior, m.specular, m.sheen_roughness }, { 0.25, 1.25, 0.5, 0.25 })
  t:near({ m.clearcoat, m.clearcoat_roughness, m.clearcoat_normal_scale }, { 1, 0, 2 })
  t:near({ m.transmission, m.thickness, m.attenuation_distance }, { 0.75, 0.5 * 4, 3 })
  t:equal({ m.specular_color_map.format, m.transmission_map.format }, { "srgba8", "rgba8" })
  t:near(
    { glossy.metallic, glossy.roughness, glossy.ior, glossy.specular_color },
    { 0, 0.25, 0, { 1, 0.5, 0 } }
  )
  t:ok(glossy.glossiness_map and parts.wraps.material.unlit)
  t:equal(m.unlit or parts.wraps.material.ior, nil, "what a file lacks is absent")
  t:equal(#require("fx.model").load("models/gltf/materials.gltf").parts, 7)
end)

for _, name in ipairs({ "quantised", "meshopt", "draco" }) do
  fx.test(name .. " data gives back the saddle, and its clip", function(t)
    local _, model = parts_of(name .. ".glb")
    local mesh = model.parts[1].mesh
    local points, normals = corners(mesh, "positions", 3), corners(mesh, "normals", 3)
    local area = 0
    for i, p in ipairs(points) do
      t:near(p[3], p[1] * p[2], 2e-3)
      t:near(normals[i], fx.vec3(-p[2], -p[1], 1):normalize(), 0.02)
      local after = points[i % 3 == 0 and i - 2 or i + 1]
      area = area + (p[1] * after[2] - p[2] * after[1]) / 2
    end
    t:near({ #points, area }, { 54, 1 }, 2e-3)
    t:near(
      { model.rig:pose(1, 1, { loop = false }):mesh():bounds() },
      { { -1, 0, 0 }, { 0, 1, 1 } },
      2e-3
    )
  end)
end
