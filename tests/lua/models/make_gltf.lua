-- Writes the files in gltf/, which gltf_test.lua describes. It needs cwebp, gltfpack and
-- draco_transcoder, from Debian's webp, gltfpack and draco.
-- Usage: lua5.4 tests/lua/models/make_gltf.lua
local HERE = arg[0]:gsub("[^/]*$", "")
local FOLDER = HERE .. "gltf/"
local new_file = dofile(HERE .. "gltf_writer.lua")

local COMPONENTS = { i1 = 5120, I1 = 5121, i2 = 5122, I2 = 5123, I4 = 5125, f = 5126 }
local KINDS = { "SCALAR", "VEC2", "VEC3", "VEC4" }
local HALF = math.sqrt(0.5)
local TRIANGLE = { 0, 0, 0, 1, 0, 0, 0, 1, 0 }
local FACING = { 0, 0, 1, 0, 0, 1, 0, 0, 1 }

local gltf

local function save(name, used)
  gltf.file.extensionsUsed = used
  local file <close> = assert(io.open(FOLDER .. name, "wb"))
  file:write(gltf:text())
end

local function view(bytes, stride)
  local offset = #gltf.bytes
  gltf.bytes = gltf.bytes .. bytes .. ("\0"):rep(-#bytes % 4)
  return gltf:add(
    "bufferViews",
    { buffer = 0, byteOffset = offset, byteLength = #bytes, byteStride = stride }
  )
end

local function pack(format, numbers)
  return string.pack("<" .. format:rep(#numbers), table.unpack(numbers))
end

-- Vectors are padded to a multiple of four bytes, as glTF asks.
local function typed(format, width, numbers, normalized)
  local elements = {}
  for i = 1, #numbers, width do
    local bytes = pack(format, { table.unpack(numbers, i, i + width - 1) })
    elements[#elements + 1] = bytes .. ("\255"):rep(width > 1 and -#bytes % 4 or 0)
  end
  return gltf:add("accessors", {
    bufferView = view(table.concat(elements), width > 1 and #elements[1] or nil),
    componentType = COMPONENTS[format],
    count = #elements,
    type = KINDS[width],
    normalized = normalized,
  })
end

local function part(name, primitive, node)
  node = node or {}
  node.name, node.mesh = name, gltf:add("meshes", { primitives = { primitive } })
  return gltf:node(node)
end

local function accessors()
  gltf = new_file()
  for _, format in ipairs({ "i1", "I1", "i2", "I2" }) do
    local signed, range = format:find("i"), 1 << 8 * format:sub(2)
    local low, high = signed and -range // 2 or 0, (signed and range // 2 or range) - 1
    local attributes = {
      POSITION = typed(format, 3, { low, 0, 0, high, 0, 0, 0, high, 0 }),
      TEXCOORD_0 = typed(format, 2, { low, 0, high, 0, 0, high }, true),
      COLOR_0 = not signed and typed(format, 3, { high, 0, 0, 0, high, 0, 0, 0, high // 5 }, true)
        or nil,
    }
    part(format, { attributes = attributes })
  end

  local mixed =
    view(pack("f", { 9, 0, 0, 0, 0.25, 0, 9, 1, 0, 0, 0.5, 0, 9, 0, 1, 0, 0.75, 1 }), 24)
  local function within(offset, kind)
    local accessor = { bufferView = mixed, byteOffset = offset, count = 3, type = kind }
    accessor.componentType = COMPONENTS.f
    return gltf:add("accessors", accessor)
  end
  local interleaved = { POSITION = within(4, "VEC3"), TEXCOORD_0 = within(16, "VEC2") }
  part("interleaved", { attributes = interleaved, indices = typed("I4", 1, { 0, 1, 2 }) })

  local sparse = {
    count = 2,
    indices = { bufferView = view("\1\2"), componentType = COMPONENTS.I1 },
    values = { bufferView = view(pack("f", { 5, 0, 0, 0, 6, 0 })) },
  }
  local over = typed("f", 3, { -1, 0, 7, 1, 1, 1, 1, 1, 1 })
  gltf.file.accessors[over + 1].sparse = sparse
  part("sparse", { attributes = { POSITION = over } })
  local alone = { componentType = COMPONENTS.f, count = 3, type = "VEC3", sparse = sparse }
  part("sparse over zeros", { attributes = { POSITION = gltf:add("accessors", alone) } })

  local shared = typed("f", 3, { 99, 9, 9, 0, 0, 0, -99, 9, 9, 1, 0, 0, 0, 1, 0 })
  part("subset", { attributes = { POSITION = shared }, indices = typed("I1", 1, { 1, 3, 4 }) })
  save("accessors.gltf", { "KHR_mesh_quantization" })
end

local function shapes()
  gltf = new_file()
  local square = { POSITION = typed("f", 3, { 0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0 }) }
  for mode, name in ipairs({ "points", "lines", "loop", "line strip" }) do
    part(name, { attributes = square, mode = mode - 1 })
  end
  part("strip", { attributes = square, mode = 5, indices = typed("I1", 1, { 0, 1, 3, 2 }) })
  part("fan", { attributes = square, mode = 6 })
  local roof = { POSITION = typed("f", 3, { 0, 0, 0, 0, 1, 0, -4, 0, -1, 4, 0, -1 }) }
  part("roof", { attributes = roof, indices = typed("I1", 1, { 0, 1, 2, 0, 3, 1 }) })

  local triangle = { POSITION = typed("f", 3, TRIANGLE), NORMAL = typed("f", 3, FACING) }
  local instances = {
    TRANSLATION = typed("f", 3, { 0, 0, 0, 3, 0, 0, 6, 0, 0 }),
    ROTATION = typed("f", 4, { 0, 0, 0, 1, 0, 0, HALF, HALF, 0, 0, 0, 1 }),
    SCALE = typed("f", 3, { 1, 1, 1, 2, 1, 1, -1, 1, 1 }),
  }
  part("instances", { attributes = triangle }, {
    translation = { 0, 10, 0 },
    extensions = { EXT_mesh_gpu_instancing = { attributes = instances } },
  })

  local raise = { { POSITION = typed("f", 3, { 0, 0, 0, 0, 0, 0, 0, 4, 0 }) } }
  local mesh = { primitives = { { attributes = triangle, targets = raise } }, weights = { 0.5 } }
  mesh = gltf:add("meshes", mesh)
  gltf:node({ name = "mesh's weights", mesh = mesh })
  gltf:node({ name = "node's weights", mesh = mesh, weights = { 1 } })

  local skinned = {
    POSITION = triangle.POSITION,
    JOINTS_0 = typed("I1", 4, { 0, 9, 9, 9, 0, 9, 9, 9, 0, 9, 9, 9 }),
    WEIGHTS_0 = typed("I1", 4, { 254, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0 }, true),
  }
  for _, x in ipairs({ -3, 3 }) do
    local joint = gltf:node({ name = "Bone", translation = { x, 0, 0 } })
    part(
      "skin at " .. x,
      { attributes = skinned },
      { skin = gltf:add("skins", { joints = { joint } }) }
    )
  end
  gltf:add("nodes", { name = "in no scene", mesh = mesh })

  local lens = { xmag = 3, ymag = 2, znear = 1, zfar = 9 }
  local stand = gltf:node({ translation = { 1, 2, 3 }, rotation = { 0, HALF, 0, HALF } })
  gltf:node(
    { name = "side", camera = gltf:add("cameras", { type = "orthographic", orthographic = lens }) },
    stand
  )
  lens = { name = "endless", type = "perspective", perspective = { yfov = math.pi / 4, znear = 1 } }
  gltf:node({ camera = gltf:add("cameras", lens) })
  local spot = { type = "spot", color = { 1, 0.5, 0 }, intensity = 20, range = 7 }
  spot.spot = { innerConeAngle = math.pi / 6 }
  gltf.file.extensions = { KHR_lights_punctual = { lights = { spot } } }
  gltf:node({ name = "torch", extensions = { KHR_lights_punctual = { light = 0 } } }, stand)
  save("shapes.gltf", { "EXT_mesh_gpu_instancing", "KHR_lights_punctual" })
end

local function materials()
  -- Red and green over blue and half-clear white.
  local pixels = "\255\0\0\255\0\255\0\255\0\0\255\255\255\255\255\128"
  local header = "P7\nWIDTH 2\nHEIGHT 2\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n"
  local encoder = assert(io.popen("cwebp -quiet -lossless -o " .. FOLDER .. "tile.webp -- -", "w"))
  encoder:write(header, pixels)
  assert(encoder:close())

  gltf = new_file()
  gltf:add("images", { uri = "tile.webp" })
  local webp = { EXT_texture_webp = { source = 0 } }
  gltf:add("textures", { extensions = webp })
  local sampler = gltf:add("samplers", { magFilter = 9728, wrapS = 33071, wrapT = 33648 })
  gltf:add("textures", { extensions = webp, sampler = sampler })
  local attributes = {
    POSITION = typed("f", 3, TRIANGLE),
    NORMAL = typed("f", 3, FACING),
    TANGENT = typed("f", 4, { 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1 }),
    TEXCOORD_0 = typed("f", 2, { 0, 1, 1, 1, 0, 0 }),
    TEXCOORD_1 = typed("f", 2, { 0.5, 0.25, 0.75, 0.25, 0.5, 0.125 }),
  }
  local function painted(name, material, node)
    part(name, { attributes = attributes, material = gltf:add("materials", material) }, node)
  end
  local function placed(set, transform)
    return { index = 0, texCoord = set, extensions = { KHR_texture_transform = transform } }
  end
  local map = { index = 0 }
  painted("uvs", {
    pbrMetallicRoughness = { baseColorTexture = placed(1, { scale = { 2, 4 }, rotation = 0.5 }) },
    emissiveTexture = placed(1, { offset = { 0.1, 0.2 } }),
    normalTexture = placed(1, { texCoord = 0, scale = { 3, 5 } }),
  }, { scale = { -1, 1, 1 } })
  painted("wraps", {
    pbrMetallicRoughness = { baseColorTexture = { index = 1 } },
    extensions = { KHR_materials_unlit = { extras = 0 } },
  })
  local layers = {
    KHR_materials_emissive_strength = { emissiveStrength = 20 },
    KHR_materials_ior = { ior = 1.25 },
    KHR_materials_specular = { specularFactor = 0.5, specularColorTexture = map },
    KHR_materials_clearcoat = {
      clearcoatFactor = 1,
      clearcoatNormalTexture = { index = 0, scale = 2 },
    },
    KHR_materials_sheen = { sheenColorFactor = { 1, 0, 0.5 }, sheenRoughnessFactor = 0.25 },
    KHR_materials_transmission = { transmissionFactor = 0.75, transmissionTexture = map },
    KHR_materials_volume = { thicknessFactor = 0.5, attenuationDistance = 3 },
  }
  painted("layers", {
    emissiveFactor = { 1, 0.5, 0 },
    occlusionTexture = { index = 0, strength = 0.25 },
    extensions = layers,
  }, { scale = { 4, 4, 4 } })
  for name, side in ("small 1 tiny 1 large 8"):gmatch("(%a+) (%d)") do
    local scale = { tonumber(side), tonumber(side), tonumber(side) }
    part(name, { attributes = attributes, material = 2 }, { scale = scale })
  end
  local older =
    { specularFactor = { 1, 0.5, 0 }, glossinessFactor = 0.75, specularGlossinessTexture = map }
  painted("glossy", { extensions = { KHR_materials_pbrSpecularGlossiness = older } })
  local used = {
    "EXT_texture_webp",
    "KHR_texture_transform",
    "KHR_materials_unlit",
    "KHR_materials_pbrSpecularGlossiness",
  }
  for name in pairs(layers) do
    used[#used + 1] = name
  end
  table.sort(used)
  save("materials.gltf", used)
end

-- The saddle z = x y over the unit square, which turns a quarter about z in a second.
local function compressed()
  gltf = new_file()
  local lists = { POSITION = {}, NORMAL = {}, indices = {} }
  local function append(list, ...)
    table.move({ ... }, 1, select("#", ...), #list + 1, list)
  end
  for i = 0, 15 do
    local x, y = i % 4 / 3, i // 4 / 3
    local length = math.sqrt(x * x + y * y + 1)
    append(lists.POSITION, x, y, x * y)
    append(lists.NORMAL, -y / length, -x / length, 1 / length)
    if x < 1 and y < 1 then append(lists.indices, i, i + 1, i + 5, i, i + 5, i + 4) end
  end
  local node = gltf:node({ name = "saddle", mesh = gltf:mesh(lists) })
  gltf:clip("turn", { { node, "rotation", { 0, 1 }, { 0, 0, 0, 1, 0, 0, HALF, HALF } } })
  save("plain.gltf")
  for _, command in ipairs({
    "gltfpack -af 2 -i @plain.gltf -o @quantised.glb",
    "gltfpack -af 2 -cc -i @plain.gltf -o @meshopt.glb",
    "draco_transcoder -i @plain.gltf -o @draco.glb",
  }) do
    assert(os.execute((command:gsub("@", FOLDER))))
  end
  os.remove(FOLDER .. "plain.gltf")
end

accessors()
shapes()
materials()
compressed()
