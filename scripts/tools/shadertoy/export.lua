---Reads a Shadertoy export, in the shape of the site's API or of its pages.
local channel_structs = require("tools.shadertoy.glsl.channel_structs")
local compile = require("tools.shadertoy.compile")
local preprocess = require("tools.shadertoy.glsl.preprocess")
local stock = require("tools.shadertoy.stock")

local export = {}

-- Passes' names are unreliable, so the id of the output tells which is which.
local BUFFERS = {
  { name = "Buffer A", target = "buffer_a", ids = { 257, "4dXGR8" } },
  { name = "Buffer B", target = "buffer_b", ids = { 258, "XsXGR8" } },
  { name = "Buffer C", target = "buffer_c", ids = { 259, "4sXGR8" } },
  { name = "Buffer D", target = "buffer_d", ids = { 260, "XdfGR8" } },
}
local CUBE = { name = "Cube A", target = "cube_a", ids = { 41, "4dX3Rr" } }

local ENTRIES = { cubemap = "mainCubemap", sound = "mainSound" }

local KINDS = {
  buffer = "buffer",
  texture = "texture",
  cubemap = "cubemap",
  volume = "volume",
  keyboard = "keyboard",
  music = "audio",
  musicstream = "audio",
  mic = "audio",
  video = "video",
  webcam = "video",
}

---@param path string
---@param format string
---@param ... any
local function fail(path, format, ...)
  error(("%s:1: " .. format):format(path, ...), 0)
end

---@param value any
---@return table
local function table_or_empty(value)
  return type(value) == "table" and value or {}
end

---@param slot { ids: any[] }
---@param id any
---@return boolean
local function has_id(slot, id)
  return tonumber(id) == slot.ids[1] or id == slot.ids[2]
end

---@param id any
---@return { name: string, target: string }?
local function buffer_with(id)
  for _, slot in ipairs(BUFFERS) do
    if has_id(slot, id) then return slot end
  end
  return nil
end

---@param path string
---@param host shadertoy.Host
---@return table
local function decode(path, host)
  local text = fx.read(path)
  local ok, value, after, problem = pcall(host.json().decode, text)
  if not ok then fail(path, "this JSON cannot be read: it is malformed or nested too deeply") end
  if not problem and text:find("%S", after) then
    after, problem = text:find("%S", after), "more text follows its end"
  end
  if problem then
    local _, breaks = text:sub(1, after - 1):gsub("\r\n?", "\n"):gsub("\n", "")
    error(("%s:%d: this is not valid JSON: %s"):format(path, breaks + 1, problem), 0)
  end
  return table_or_empty(value)
end

---Finds the shader in a file. One that holds several gets a parameter to choose by.
---@param path string
---@param root table
---@return table
local function choose_shader(path, root)
  local list = table_or_empty(root.shaders or root)
  if #list > 1 then
    fx.param("shader", 1, { min = 1, max = #list, step = 1, help = "Which of the file's shaders" })
  end
  local chosen = table_or_empty(list[#list > 1 and fx.params.shader or 1] or root)
  local shader = table_or_empty(chosen.Shader or chosen)
  if type(root.Error) == "string" then
    fail(path, "this holds no shader, only the site's error '%s'", root.Error)
  elseif type(shader.renderpass) ~= "table" then
    fail(path, "this is not a Shadertoy export: it has no list named 'renderpass'")
  end
  return shader
end

---@param given table
---@param place string
---@param host shadertoy.Host
---@return shadertoy.Input
local function read_input(given, place, host)
  local kind, sampler = given.ctype or given.type, table_or_empty(given.sampler)
  local input = {
    kind = KINDS[kind] or "empty",
    name = tostring(given.src or given.filepath or ""):match("^.*[/\\](.*)$")
      or tostring(given.src or given.filepath or ""),
    filter = (sampler.filter == "nearest" or sampler.filter == "mipmap") and sampler.filter
      or "linear",
    wrap = sampler.wrap == "clamp" and "clamp" or "repeat",
    plays = kind == "music" or kind == "musicstream" or kind == "video",
    called = tostring(kind),
    upright = tostring(sampler.vflip) == "true",
  }
  if kind == "cubemap" and has_id(CUBE, given.id) then
    input.kind, input.buffer = "buffer", CUBE.target
  elseif kind == "buffer" then
    input.buffer = (buffer_with(given.id) or { target = "unknown" }).target
  elseif input.kind == "video" or input.kind == "empty" then
    host.warn(
      ("%s: warning: %s input is not supported, so it is blank"):format(place, tostring(kind))
    )
  elseif input.kind ~= "keyboard" and input.kind ~= "audio" then
    input.stock = stock.identify(input.kind, input.name, given.id)
  end
  return input
end

---@param given table A pass of the export.
---@param name string
---@param common shadertoy.Text?
---@param path string
---@param host shadertoy.Host
---@return shadertoy.Pass
local function read_pass(given, name, common, path, host)
  local file, inputs, samplers = ("%s (%s)"):format(path, name), {}, {}
  for _, input in ipairs(table_or_empty(given.inputs)) do
    local channel = math.tointeger(tonumber(table_or_empty(input).channel))
    if not channel or channel < 0 or channel > 3 then
      fail(path, "an input of %s has no 'channel' from 0 to 3", name)
    end
    local sampler = "iChannel" .. channel
    inputs[sampler] = read_input(input, path, host)
    samplers[sampler] = inputs[sampler].buffer == CUBE.target and "samplerCube"
      or stock.SAMPLERS[inputs[sampler].kind]
  end
  local texts = { common }
  texts[#texts + 1] = { name = file, code = given.code }
  local unit = channel_structs.spell_out(preprocess.run(texts, compile.SHADERTOY_DEFINES))
  local pass = compile.pass(unit, {
    entry = ENTRIES[given.type] or "mainImage",
    file = file,
    screen = given.type == "image",
    samplers = samplers,
  })
  pass.name, pass.inputs = name, inputs
  return pass
end

---Sorts the export's passes by type, keeping their order.
---@param shader table
---@param path string
---@return table<string, table[]>
local function group_passes(shader, path)
  local groups = { image = {}, buffer = {}, cubemap = {}, common = {}, sound = {} }
  for i, given in ipairs(shader.renderpass) do
    local group = groups[table_or_empty(given).type]
    if not group then
      fail(path, "pass %d needs a 'type' of image, buffer, cubemap, common or sound", i)
    end
    if type(given.code) ~= "string" then fail(path, "pass %d has no 'code'", i) end
    group[#group + 1] = given
  end
  if not groups.image[1] then fail(path, "this export has no Image pass") end
  return groups
end

---@param path string
---@param host shadertoy.Host
---@return shadertoy.Program
function export.read(path, host)
  local groups = group_passes(choose_shader(path, decode(path, host)), path)
  local common = groups.common[1] and { name = path .. " (Common)", code = groups.common[1].code }
  local buffers = {}
  local function add(given, slot)
    local pass = read_pass(given, slot.name, common, path, host)
    pass.target, buffers[#buffers + 1] = slot.target, pass
  end
  for i, given in ipairs(groups.buffer) do
    local output = table_or_empty(table_or_empty(given.outputs)[1])
    add(given, buffer_with(output.id) or BUFFERS[i] or fail(path, "this has over four buffers"))
  end
  if groups.cubemap[1] then add(groups.cubemap[1], CUBE) end
  local image = read_pass(groups.image[1], "Image", common, path, host)
  local sound = groups.sound[1]
    and compile.sound(host, read_pass, groups.sound[1], "Sound", common, path, host)
  return { path = path, buffers = buffers, image = image, sound = sound }
end

return export
