-- Writes an FBX, in metres, with each kind of key, pivot, inheritance and deformer.
-- Usage: lua5.4 tests/lua/models/make_curves.lua text >tests/lua/models/curves.fbx
--        lua5.4 tests/lua/models/make_curves.lua binary >tests/lua/models/curves_binary.fbx
local TICKS = 46186158000 -- a second
local CONSTANT, LINEAR, USER, FLAT, WEIGHTED = 0x2, 0x4, 0x408, 0x6108, 0x3000408

-- A record is { name, values..., children = {...} }. A list is a value such as { type = "d", 1, 2 }.
local objects, connections = {}, {}

local function list(name, type, items)
  items.type = type
  return { name, items }
end

local function properties(given)
  local records = {}
  for name, value in pairs(given) do
    local record = { "P", name, "int", "", "", value }
    if type(value) == "table" then
      record = { "P", name, "Vector3D", "", "", value[1] + 0.0, value[2] + 0.0, value[3] + 0.0 }
    elseif math.type(value) == "float" or name:find("^Local") then
      record[3] = name:find("^Local") and "KTime" or "double"
    end
    records[#records + 1] = record
  end
  table.sort(records, function(a, b)
    return a[2] < b[2]
  end)
  return { "Properties70", children = records }
end

local function connect(part, whole, property)
  connections[#connections + 1] = { "C", property and "OP" or "OO", part, whole, property }
end

local function object(class, name, kind, children, whole)
  local id = 1 << 32 | #objects + 1
  objects[#objects + 1] = { class, id, { class = class, name = name }, kind, children = children }
  if whole then connect(id, whole) end
  return id
end

local function node(name, kind, given, parent)
  return object("Model", name, kind, { { "Version", 232 }, properties(given) }, parent or 0)
end

local function triangle(name, given, corners)
  local model = node(name, "Mesh", given)
  local lists = { list("Vertices", "d", corners), list("PolygonVertexIndex", "i", { 0, 1, -3 }) }
  return model, object("Geometry", "", "Mesh", lists, model)
end

-- Every take runs from 1 s to 3 s.
local function take(name)
  local span = properties({ LocalStart = TICKS, LocalStop = 3 * TICKS })
  local stack = object("AnimationStack", name, "", { span })
  return object("AnimationLayer", "", "", { { "Version", 100 } }, stack)
end

-- `shape` has the slopes at both ends, and then their weights, from 0 to 9999.
local function curve(layer, target, property, axis, flags, from, to, shape)
  local curves = object("AnimationCurveNode", "", "", { { "Version", 100 } }, layer)
  connect(curves, target, property)
  shape = shape or { 0, 0 }
  local weights = string.unpack("<f", string.pack("<I2I2", shape[3] or 3333, shape[4] or 3333))
  local keys = object("AnimationCurve", "", "", {
    list("KeyTime", "l", { TICKS, 3 * TICKS }),
    list("KeyValueFloat", "f", { from, to }),
    list("KeyAttrFlags", "i", { flags }),
    list("KeyAttrDataFloat", "f", { shape[1], shape[2], weights, 0, as_bits = true }),
    list("KeyAttrRefCount", "i", { 2 }),
  })
  connect(keys, curves, "d|" .. axis)
end

local slider = node("slider", "Null", {})
curve(take("linear"), slider, "Lcl Translation", "X", LINEAR, 0, 4)
curve(take("step"), slider, "Lcl Translation", "X", CONSTANT, 0, 4)
curve(take("cubic"), slider, "Lcl Translation", "X", USER, 1, 27, { 3, 27 }) -- the file's time, cubed
curve(take("eased"), slider, "Lcl Translation", "X", FLAT, 0, 1)
curve(take("weighted"), slider, "Lcl Translation", "X", WEIGHTED, 0, 1, { 0, 0, 9999, 0 })

-- Its hinge is at x = 1, and is turned a quarter about z before its own angles count.
local hinge = { RotationActive = 1, PreRotation = { 0, 0, 90 }, RotationPivot = { 1, 0, 0 } }
curve(take("spin"), node("door", "Null", hinge), "Lcl Rotation", "Z", LINEAR, 0, 720)
node("z first", "Null", { RotationActive = 1, RotationOrder = 5, ["Lcl Rotation"] = { 90, 0, 90 } })

-- An arm whose forearm does not grow with it, as Maya's joints do not.
local shoulder = node("shoulder", "LimbNode", {})
local elbow =
  node("elbow", "LimbNode", { ["Lcl Translation"] = { 1, 0, 0 }, InheritType = 2 }, shoulder)
local _, sleeve = triangle(
  "arm",
  { GeometricTranslation = { 0, 0, 5 } },
  { 0, 0, 0, 2, 0, 0, 2, 1, 0 }
)
local skin = object("Deformer", "", "Skin", { { "Version", 101 } }, sleeve)
for x, joint in ipairs({ shoulder, elbow }) do
  local cluster = object("Deformer", "", "Cluster", {
    list("Indexes", "i", x == 1 and { 0 } or { 1, 2 }),
    list("Weights", "d", x == 1 and { 1 } or { 1, 1 }),
    list("Transform", "d", { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1 - x, 0, 0, 1 }),
    list("TransformLink", "d", { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x - 1, 0, 0, 1 }),
  }, skin)
  connect(joint, cluster)
end
local reach = take("reach")
curve(reach, shoulder, "Lcl Scaling", "X", LINEAR, 1, 3)
curve(reach, elbow, "Lcl Rotation", "Z", LINEAR, 0, 90)

-- Its first corner goes to (1, 0, 0) at 50%, and on to (1, 2, 0) at 100%. It rests at 25%.
local _, face = triangle("face", {}, { 0, 0, 0, 9, 0, 0, 0, 9, 0 })
local blend = object("Deformer", "", "BlendShape", { { "Version", 100 } }, face)
local steps = { { "DeformPercent", 25.0 }, list("FullWeights", "d", { 50, 100 }) }
local smile = object("Deformer", "smile", "BlendShapeChannel", steps, blend)
for i, move in ipairs({ { 1, 0, 0 }, { 1, 2, 0 } }) do
  local lists =
    { list("Indexes", "i", { 0 }), list("Vertices", "d", move), list("Normals", "d", { 0, 0, 0 }) }
  object("Geometry", "smile " .. i, "Shape", lists, smile)
end
curve(take("smile"), smile, "DeformPercent", "DeformPercent", LINEAR, 0, 100)

local RECORDS = {
  { "FBXHeaderExtension", children = { { "FBXHeaderVersion", 1003 }, { "FBXVersion", 7400 } } },
  { "GlobalSettings", children = { properties({ UnitScaleFactor = 100.0 }) } },
  { "Objects", children = objects },
  { "Connections", children = connections },
}

local function as_text(value)
  if type(value) == "string" then return '"' .. value .. '"' end
  if type(value) == "number" then return tostring(value) end
  if value.class then return as_text(value.class .. "::" .. value.name) end
  local items = {}
  for i, item in ipairs(value) do
    items[i] = value.as_bits and string.unpack("<i4", string.pack("<f", item)) or item
  end
  return ("*%d {\na: %s\n}"):format(#items, table.concat(items, ","))
end

local function write_text(records)
  local lines = {}
  for i, record in ipairs(records) do
    local values = {}
    for j = 2, #record do
      values[j - 1] = as_text(record[j])
    end
    local inside = record.children and " {\n" .. write_text(record.children) .. "}" or ""
    lines[i] = record[1] .. ": " .. table.concat(values, ", ") .. inside .. "\n"
  end
  return table.concat(lines)
end

-- A zlib stream of one stored block.
local function deflate(bytes)
  local low, high = 1, 0
  for i = 1, #bytes do
    low = (low + bytes:byte(i)) % 65521
    high = (high + low) % 65521
  end
  return string.pack("<c3I2I2", "\x78\1\1", #bytes, 0xFFFF - #bytes)
    .. bytes
    .. string.pack(">I2I2", high, low)
end

local function as_binary(value)
  if type(value) == "string" then return string.pack("<c1s4", "S", value) end
  if math.type(value) == "float" then return string.pack("<c1d", "D", value) end
  if type(value) == "number" then
    return value >> 31 == 0 and value ~= 0 and string.pack("<c1i4", "I", value)
      or string.pack("<c1i8", "L", value)
  end
  if value.class then return as_binary(value.name .. "\0\1" .. value.class) end
  local format = ({ d = "d", f = "f", i = "i4", l = "i8" })[value.type]
  local bytes, packed = string.pack("<" .. format:rep(#value), table.unpack(value)), #value > 2
  return string.pack(
    "<c1I4I4s4",
    value.type,
    #value,
    packed and 1 or 0,
    packed and deflate(bytes) or bytes
  )
end

local function write_binary(records, offset)
  local bytes = ""
  for _, record in ipairs(records) do
    local values = ""
    for i = 2, #record do
      values = values .. as_binary(record[i])
    end
    local inside = offset + #bytes + 13 + #record[1] + #values
    local children = record.children and write_binary(record.children, inside) or ""
    local header = string.pack("<I4I4I4s1", inside + #children, #record - 1, #values, record[1])
    bytes = bytes .. header .. values .. children
  end
  return bytes .. ("\0"):rep(13)
end

local HEADER = "Kaydara FBX Binary  \0\26\0" .. string.pack("<I4", 7400)
io.write(
  arg[1] == "binary" and HEADER .. write_binary(RECORDS, #HEADER)
    or "; FBX 7.4.0 project file\n" .. write_text(RECORDS)
)
