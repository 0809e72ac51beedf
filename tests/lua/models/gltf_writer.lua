-- Writes a glTF file with its buffer inside, for the scripts that make animated fixtures.
local json = require("dkjson")

local DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
local KINDS = { "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4" }
local ATTRIBUTES = { "POSITION", "NORMAL", "JOINTS_0", "JOINTS_1", "WEIGHTS_0", "WEIGHTS_1" }
local WIDTHS = { translation = 3, rotation = 4, scale = 3, weights = 1 }

local Writer = {}
Writer.__index = Writer

local function base64(bytes)
  return (
    bytes:gsub("..?.?", function(group)
      local bits, text = string.unpack(">I3", group .. "\0\0"), ""
      for i = 0, 3 do
        local digit = (bits >> 18 - 6 * i & 63) + 1
        text = text .. (i <= #group and DIGITS:sub(digit, digit) or "=")
      end
      return text
    end)
  )
end

-- Appends to one of the file's lists, and returns the index from 0.
function Writer:add(list, item)
  self.file[list] = self.file[list] or {}
  table.insert(self.file[list], item)
  return #self.file[list] - 1
end

function Writer:accessor(numbers, width, whole)
  local packed, low, high = {}, {}, {}
  for i, number in ipairs(numbers) do
    local axis = (i - 1) % width + 1
    packed[i] = string.pack(whole and "<I2" or "<f", number)
    low[axis], high[axis] =
      math.min(low[axis] or number, number), math.max(high[axis] or number, number)
  end
  local bytes = table.concat(packed)
  local view =
    self:add("bufferViews", { buffer = 0, byteOffset = #self.bytes, byteLength = #bytes })
  self.bytes = self.bytes .. bytes .. ("\0"):rep(-#bytes % 4)
  local accessor = { bufferView = view, count = #numbers // width, type = KINDS[width] }
  accessor.componentType = whole and 5123 or 5126
  if width <= 3 then
    accessor.min, accessor.max = low, high
  end
  return self:add("accessors", accessor)
end

-- `lists` has flat lists by glTF's attribute names, and may have `indices` and `targets`.
function Writer:mesh(lists, material)
  local function attributes(from)
    local made = {}
    for _, name in ipairs(ATTRIBUTES) do
      made[name] = from[name]
        and self:accessor(from[name], name:find("_") and 4 or 3, name:find("^J"))
    end
    return made
  end
  local primitive = { attributes = attributes(lists), material = material }
  primitive.indices = lists.indices and self:accessor(lists.indices, 1, true)
  for i, target in ipairs(lists.targets or {}) do
    primitive.targets = primitive.targets or {}
    primitive.targets[i] = attributes(target)
  end
  return self:add("meshes", { primitives = { primitive } })
end

-- A node of the scene, or a child of `parent`.
function Writer:node(node, parent)
  local index = self:add("nodes", node)
  local above = parent and self.file.nodes[parent + 1]
  if above then above.children = above.children or {} end
  table.insert(above and above.children or self.file.scenes[1].nodes, index)
  return index
end

-- `places` has where each joint is in the mesh, unturned.
function Writer:skin(joints, places)
  local inverses = {}
  for _, at in ipairs(places) do
    local matrix = { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -at[1], -at[2], -at[3], 1 }
    table.move(matrix, 1, 16, #inverses + 1, inverses)
  end
  return self:add("skins", { joints = joints, inverseBindMatrices = self:accessor(inverses, 16) })
end

-- Each channel is { node, path, times, values, interpolation }.
function Writer:clip(name, channels)
  local clip = { name = name, channels = {}, samplers = {} }
  for i, channel in ipairs(channels) do
    local node, path, times, values, interpolation = table.unpack(channel)
    clip.channels[i] = { sampler = i - 1, target = { node = node, path = path } }
    clip.samplers[i] = {
      input = self:accessor(times, 1),
      output = self:accessor(values, WIDTHS[path]),
      interpolation = interpolation,
    }
  end
  self:add("animations", clip)
end

function Writer:text()
  local uri = "data:application/octet-stream;base64," .. base64(self.bytes)
  self.file.buffers = { { byteLength = #self.bytes, uri = uri } }
  local keys = {} -- sorted, so that each run writes the same bytes
  for key in json.encode(self.file):gmatch('"([%w_]+)":') do
    keys[key] = true
  end
  local order = {}
  for key in pairs(keys) do
    order[#order + 1] = key
  end
  table.sort(order)
  return json.encode(self.file, { keyorder = order }) .. "\n"
end

return function()
  local file = { asset = { version = "2.0" }, scene = 0, scenes = { { nodes = {} } } }
  return setmetatable({ file = file, bytes = "" }, Writer)
end
