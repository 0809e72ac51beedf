-- Encodes a builder's meshes as binary glTF 2.0, with a material for each group and perhaps a skin.
local glb = {}

local COMPONENTS = { B = 5121, I2 = 5123, f = 5126 }
local TYPES = { "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4" }
local VERTICES, INDICES = 34962, 34963

local function json(value)
  if type(value) == "string" then return '"' .. value .. '"' end -- all ours are plain words
  if type(value) == "number" then return ("%.9g"):format(value) end
  if type(value) ~= "table" then return tostring(value) end
  local items = {}
  for key, item in pairs(value) do
    items[#items + 1] = (value[1] and "" or json(key) .. ":") .. json(item)
  end
  return (value[1] and "[%s]" or "{%s}"):format(table.concat(items, ","))
end

local function append(list, item)
  list[#list + 1] = item
  return #list - 1
end

-- Stores a flat list of numbers, and returns its accessor's index.
local function accessor(file, numbers, width, format, target)
  local bytes, min, max = {}, {}, {}
  for i, number in ipairs(numbers) do
    bytes[i] = string.pack("<" .. format, number)
    local stored, axis = string.unpack("<" .. format, bytes[i]), (i - 1) % width + 1
    min[axis], max[axis] =
      math.min(min[axis] or stored, stored), math.max(max[axis] or stored, stored)
  end
  local data = table.concat(bytes)
  local view = { buffer = 0, byteOffset = #file.binary, byteLength = #data, target = target }
  file.binary = file.binary .. data .. ("\0"):rep(-#data % 4)
  return append(file.gltf.accessors, {
    bufferView = append(file.gltf.bufferViews, view),
    componentType = COMPONENTS[format],
    count = #numbers // width,
    type = TYPES[width],
    min = min,
    max = max,
  })
end

local function material_of(name, given)
  local red, green, blue = table.unpack(given.color)
  return {
    name = name,
    doubleSided = given.double_sided,
    emissiveFactor = given.emissive,
    pbrMetallicRoughness = {
      baseColorFactor = { red, green, blue, 1 },
      metallicFactor = given.metallic or 0,
      roughnessFactor = given.roughness,
    },
  }
end

local function primitive_of(file, mesh, given, weigh)
  local data, indices = mesh:data(), {}
  for i, index in ipairs(data.indices) do
    indices[i] = index - 1
  end
  local attributes = {
    POSITION = accessor(file, data.positions, 3, "f", VERTICES),
    NORMAL = accessor(file, data.normals, 3, "f", VERTICES),
    COLOR_0 = given.shaded and accessor(file, data.colors, 4, "f", VERTICES) or nil,
  }
  local joints, weights = {}, {}
  for i = 1, weigh and #data.positions // 3 or 0 do
    local x, y = data.positions[3 * i - 2], data.positions[3 * i - 1]
    local first, second, share = weigh(data.attributes.a_data[4 * i - 3], x, y)
    table.move(
      { share < 1 and first - 1 or 0, share > 0 and second - 1 or 0, 0, 0 },
      1,
      4,
      #joints + 1,
      joints
    )
    table.move({ 1 - share, share, 0, 0 }, 1, 4, #weights + 1, weights)
  end
  if weigh then
    attributes.JOINTS_0 = accessor(file, joints, 4, "B", VERTICES)
    attributes.WEIGHTS_0 = accessor(file, weights, 4, "f", VERTICES)
  end
  return { attributes = attributes, indices = accessor(file, indices, 1, "I2", INDICES) }
end

-- The joints follow the mesh's node, so a joint's number from 1 is its node's index.
local function add_skin(file, joints)
  local gltf, numbers, inverses = file.gltf, {}, {}
  for i, joint in ipairs(joints) do
    local from = joint.parent and joints[joint.parent].at or fx.vec3(0)
    numbers[i] =
      append(gltf.nodes, { name = joint.name, translation = { (joint.at - from):unpack() } })
    if joint.parent then
      local parent = gltf.nodes[joint.parent + 1]
      parent.children = parent.children or {}
      append(parent.children, i)
    end
    local inverse = fx.mat4.translation(-joint.at)
    for k = 1, 16 do
      append(inverses, inverse[k])
    end
  end
  gltf.skins = { { joints = numbers, inverseBindMatrices = accessor(file, inverses, 16, "f") } }
  gltf.nodes[1].skin, gltf.scenes[1].nodes = 0, { 0, 1 }
end

local function add_clip(file, clip)
  local animation = { name = clip.name, channels = {}, samplers = {} }
  local times = accessor(file, clip.times, 1, "f")
  for _, channel in ipairs(clip.channels) do
    local values = accessor(file, channel.values, channel.path == "rotation" and 4 or 3, "f")
    append(animation.channels, {
      sampler = append(animation.samplers, { input = times, output = values }),
      target = { node = channel.joint, path = channel.path },
    })
  end
  file.gltf.animations = { animation }
end

---@param name string
---@param model table `meshes` and `materials` by group; with a skin, `joints`, `weigh` and `clip`.
---@return string bytes
function glb.encode(name, model)
  local gltf = {
    asset = { version = "2.0", generator = "rainbox" },
    scene = 0,
    scenes = { { nodes = { 0 } } },
    nodes = { { name = name, mesh = 0 } },
    meshes = { { primitives = {} } },
    materials = {},
    accessors = {},
    bufferViews = {},
  }
  local file = { gltf = gltf, binary = "" }
  for group, mesh in pairs(model.meshes) do
    local primitive = primitive_of(file, mesh, model.materials[group], model.weigh)
    primitive.material = append(gltf.materials, material_of(group, model.materials[group]))
    append(gltf.meshes[1].primitives, primitive)
  end
  if model.joints then
    add_skin(file, model.joints)
    add_clip(file, model.clip)
  end
  gltf.buffers = { { byteLength = #file.binary } }
  local text = json(gltf)
  text = text .. (" "):rep(-#text % 4)
  local chunks = string.pack("<I4c4", #text, "JSON") .. text
  chunks = chunks .. string.pack("<I4c4", #file.binary, "BIN") .. file.binary
  return string.pack("<c4I4I4", "glTF", 2, 12 + #chunks) .. chunks
end

return glb
