---Reads a lone fragment shader: Shadertoy's `mainImage`, a `main` in the style of The Book of
---Shaders or glslViewer, or one of our own.
local channel_structs = require("tools.shadertoy.glsl.channel_structs")
local compile = require("tools.shadertoy.compile")
local declarations = require("tools.shadertoy.glsl.declarations")
local lexer = require("tools.shadertoy.glsl.lexer")
local names = require("tools.shadertoy.glsl.names")
local preprocess = require("tools.shadertoy.glsl.preprocess")
local stock = require("tools.shadertoy.stock")

local fragment = {}

-- glslViewer runs the file again, with the macro defined, to fill each of these samplers.
local BUFFER_MACROS = { u_buffer = "BUFFER_", u_doubleBuffer = "DOUBLE_BUFFER_" }
-- Any of these shows that the file was not written for our own vertex shader.
local FOREIGN = { "gl_FragColor", "gl_FragData", "varying", "v_texcoord", "mainImage", "texture2D" }
local SOUND_FILES = { wav = true, ogg = true, oga = true, flac = true, mp3 = true }
local BLACK =
  { name = "black", code = "void mainImage(out vec4 color, vec2 pixel) { color = vec4(0); }" }
local DEFAULT_STOCK =
  { sampler2D = "rgba_noise", samplerCube = "forest", sampler3D = "rgba_noise_3d" }

---@class shadertoy.File
---@field path string
---@field host shadertoy.Host
---@field text shadertoy.Text
---@field shadertoy boolean Its own text has no `main`.
---@field sounds? boolean It has a `mainSound`.
---@field inputs table<string, shadertoy.Input|false> By sampler; false where the user chose none.

---@param file shadertoy.File
---@param macro? string
---@return shadertoy.Unit
local function read_unit(file, macro)
  local defines = file.shadertoy and compile.SHADERTOY_DEFINES or { __VERSION__ = 330 }
  if macro then defines = { __VERSION__ = 330, [macro] = 1 } end
  local unit = preprocess.run({ file.text }, defines, function(name, from)
    local found, shown = file.host.find(name, from)
    if not found then return nil, shown end
    return { name = shown or found, code = fx.read(found) }
  end)
  return file.shadertoy and channel_structs.spell_out(unit) or unit
end

---@param text shadertoy.Text
---@return boolean
local function mentions_main(text)
  for _, line in ipairs(lexer.lines(text.code, text.name)) do
    for i, token in ipairs(line) do
      if token.text == "main" and line[i + 1] and line[i + 1].text == "(" then return true end
    end
  end
  return false
end

---@param sampler string
---@return string? macro
local function buffer_macro(sampler)
  local prefix, number = sampler:match("^([%a_]+)(%d+)$")
  return BUFFER_MACROS[prefix] and BUFFER_MACROS[prefix] .. number
end

---Declares the parameter that feeds a sampler, and returns the user's choice.
---@param file shadertoy.File
---@param sampler string
---@return shadertoy.Input? input Nil if the user made none.
local function chosen_input(file, sampler)
  if file.inputs[sampler] == nil then
    fx.param(
      sampler,
      "",
      { help = "A picture or sound file, 'keyboard', or a stand-in such as 'font'" }
    )
    local choice = fx.params[sampler]
    local input = { kind = "texture", filter = "mipmap", wrap = "repeat", upright = true }
    if choice == "keyboard" then
      input.kind = "keyboard"
    elseif stock.NAMED[choice] then
      input.kind, input.stock = stock.NAMED[choice].kind, stock.NAMED[choice]
    elseif SOUND_FILES[choice:lower():match("%.(%w+)$")] then
      input.kind, input.path, input.plays = "audio", choice, true
    else
      input.path = choice
    end
    file.inputs[sampler] = choice ~= "" and input
  end
  return file.inputs[sampler] or nil
end

---@param file shadertoy.File
---@param sampler string
---@param type string
---@return shadertoy.Input
local function input_for(file, sampler, type)
  if buffer_macro(sampler) then
    return { kind = "buffer", buffer = sampler, filter = "linear", wrap = "clamp", upright = true }
  end
  local input = chosen_input(file, sampler)
  if input then
    if input.path and type == "samplerCube" then input.kind = "cubemap" end
    return input
  end
  local default =
    stock.NAMED[sampler:find("^u_tex") and type == "sampler2D" and "london" or DEFAULT_STOCK[type]]
  local warning = "%s: warning: %s gets a generated stand-in; choose a picture with --set %s=FILE"
  file.host.warn(warning:format(file.path, sampler, sampler))
  -- Shaders that look up 3D noise in the 2D noise expect it the other way up.
  local upright = default.look ~= "noise"
  return {
    kind = default.kind,
    stock = default,
    filter = "mipmap",
    wrap = "repeat",
    upright = upright,
  }
end

---A lone file does not say which channels were cube maps, so those sets are tried in turn. The error
---is the plainest reading's.
---@param file shadertoy.File
---@param unit shadertoy.Unit
---@param stage shadertoy.Stage
---@return shadertoy.Pass
local function compile_guessing(file, unit, stage)
  local used, samplers, open = names.survey(unit.tokens), {}, {}
  for channel = 0, 3 do
    local name = "iChannel" .. channel
    if used[name] == false then
      local input = chosen_input(file, name)
      samplers[name] = input and stock.SAMPLERS[input.kind]
      if not input or input.path and input.kind ~= "audio" then open[#open + 1] = name end
    end
  end
  stage.samplers = samplers
  local first_error
  for cubes = 0, 2 ^ #open - 1 do
    for i, name in ipairs(open) do
      samplers[name] = cubes % 2 ^ i >= 2 ^ (i - 1) and "samplerCube" or nil
    end
    local ok, result = pcall(compile.pass, unit, stage)
    if ok then return result end
    first_error = first_error or result
  end
  error(first_error, 0)
end

---A shader of our own needs no translation, and gets exactly what `fx.shader` gives it.
---@param file shadertoy.File
---@param unit shadertoy.Unit
---@return shadertoy.Pass?
local function native_pass(file, unit)
  -- fx.shader would take a path with a brace for source.
  if unit.es or (unit.version or 330) < 330 or file.path:find("{", 1, true) then return nil end
  local used, uniforms = names.survey(unit.tokens), {}
  for _, name in ipairs(FOREIGN) do
    if used[name] ~= nil then return nil end
  end
  for name, global in pairs(declarations.read((names.modernise(unit.tokens, false))).globals) do
    if global.storage == "uniform" then uniforms[name] = global.type.name or "array" end
  end
  local shader = fx.shader { fragment = file.path, depth = false }
  return { name = "Image", shader = shader, uniforms = uniforms, inputs = {} }
end

---@param file shadertoy.File
---@param pass shadertoy.Pass
---@return shadertoy.Pass
local function with_inputs(file, pass)
  for name, type in pairs(pass.uniforms) do
    if DEFAULT_STOCK[type] then pass.inputs[name] = input_for(file, name, type) end
  end
  return pass
end

---@param file shadertoy.File
---@return shadertoy.Pass
local function read_sound(file)
  local pass = compile_guessing(file, read_unit(file), { entry = "mainSound", file = file.path })
  pass.name = "Sound"
  return with_inputs(file, pass)
end

---@param file shadertoy.File
---@param macro? string Selects one of glslViewer's buffers.
---@return shadertoy.Pass
local function read_pass(file, macro)
  local unit = read_unit(file, macro)
  local used = names.survey(unit.tokens)
  file.sounds = file.shadertoy and used.mainSound ~= nil
  if file.sounds and used.mainImage == nil then
    unit = preprocess.run({ BLACK }, {})
    used = names.survey(unit.tokens)
  end
  local entry = used.main and "main" or "mainImage"
  if used[entry] == nil then
    lexer.fail({ file = file.path, line = 1 }, "there is no function mainImage or main")
  end
  local pass = not macro and entry == "main" and native_pass(file, unit)
    or compile_guessing(file, unit, { entry = entry, file = file.path, screen = not macro })
  return with_inputs(file, pass)
end

---@param path string
---@param host shadertoy.Host
---@return shadertoy.Program
function fragment.read(path, host)
  local text = { name = path, code = fx.read(path) }
  if text.code:find("\0", 1, true) then
    lexer.fail({ file = path, line = 1 }, "this is not UTF-8 text")
  end
  local file =
    { path = path, host = host, text = text, shadertoy = not mentions_main(text), inputs = {} }
  local image, buffers, seen = read_pass(file), {}, {}
  local function add_buffers_of(reader)
    for sampler, input in pairs(reader.inputs) do
      if input.buffer and not seen[sampler] then
        seen[sampler] = true
        local pass = read_pass(file, buffer_macro(sampler))
        pass.name, pass.target, buffers[#buffers + 1] = sampler, sampler, pass
        add_buffers_of(pass)
      end
    end
  end
  add_buffers_of(image)
  table.sort(buffers, function(a, b)
    return #a.target < #b.target or #a.target == #b.target and a.target < b.target
  end)
  local sound = file.sounds and compile.sound(host, read_sound, file) or nil
  return { path = path, buffers = buffers, image = image, sound = sound }
end

return fragment
