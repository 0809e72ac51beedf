---Turns a preprocessed shader from elsewhere into GLSL 3.30. Every name that it adds starts with
---`rb_`, and every token stays on the user's own line.
local declarations = require("tools.shadertoy.glsl.declarations")
local lexer = require("tools.shadertoy.glsl.lexer")
local names = require("tools.shadertoy.glsl.names")
local overloads = require("tools.shadertoy.glsl.overloads")

local translate = {}

---@alias shadertoy.Entry "mainImage"|"mainCubemap"|"mainSound"|"main"

---@class shadertoy.Stage
---@field entry shadertoy.Entry
---@field file string To blame for what has no line.
---@field screen? boolean It draws the picture, and not a buffer.
---@field samplers? table<string, string> The type of each channel that is not a `sampler2D`.

local SHADERTOY_UNIFORMS = {
  iResolution = "vec3",
  iTime = "float",
  iGlobalTime = "float",
  iTimeDelta = "float",
  iFrame = "int",
  iFrameRate = "float",
  iMouse = "vec4",
  iDate = "vec4",
  iSampleRate = "float",
  iChannelTime = "float[4]",
  iChannelResolution = "vec3[4]",
  rb_loaded = "ivec4",
  iChannel0 = "sampler2D",
  iChannel1 = "sampler2D",
  iChannel2 = "sampler2D",
  iChannel3 = "sampler2D",
}

local UV = "vec4(rb_coord.xy / rb_size, 0.0, 1.0)"
local VARYINGS = {
  v_texcoord = UV,
  v_uv = UV,
  vUv = UV,
  vTexCoord = UV,
  v_position = "vec4(2.0 * rb_coord.xy / rb_size - 1.0, 0.0, 1.0)",
  v_normal = "vec4(0.0, 0.0, 1.0, 0.0)",
  v_color = "vec4(1.0)",
}

-- Each entry point's prototype, and its call.
local ENTRIES = {
  mainImage = { "void mainImage(%s vec4, vec2);", "mainImage(rb_color, rb_coord.xy);" },
  mainCubemap = {
    "void mainCubemap(%s vec4, vec2, vec3, vec3);",
    "mainCubemap(rb_color, rb_coord.xy, vec3(0.0),"
      .. " rb_cube_direction(rb_face, rb_coord.xy / rb_size));",
  },
  mainSound = { "", "rb_color = rb_sound_at(rb_coord.xy);" },
  main = { "void rb_main();", "rb_main();" },
}

---@param tokens shadertoy.Token[]
---@param after table<integer, string>
---@return string
local function write_tokens(tokens, after)
  local pieces, file, line = {}, nil, 0
  for i, token in ipairs(tokens) do
    local gap = " "
    if token.file ~= file then
      file, line = token.file, token.line
      gap = ('\n#line %d "%s"\n'):format(line, (file:gsub('[%c"]', "?")))
    elseif token.line > line then
      gap, line = ("\n"):rep(token.line - line), token.line
    end
    if token.text:find("^[%c\128-\255\"#$'@\\`]") then
      local character = token.text:match("^[\128-\255]+") or token.text:sub(1, 1)
      lexer.fail(token, "unexpected character '%s'", (character:gsub("%c", "?")))
    end
    pieces[i] = gap .. token.text .. (after[i] or "")
  end
  return table.concat(pieces)
end

---The qualifier of the entry point's colour, which the prototype must repeat.
---@param tokens shadertoy.Token[]
---@param entry string
---@return string
local function color_qualifier(tokens, entry)
  for i = 2, #tokens - 2 do
    if
      tokens[i].text == entry
      and tokens[i - 1].text == "void"
      and tokens[i + 2].text == "inout"
    then
      return "inout"
    end
  end
  return "out"
end

---The function through which sound.glsl calls `mainSound`, which in old shaders takes only the time.
---@param tokens shadertoy.Token[]
---@return string
local function sound_caller(tokens)
  local i = 1
  while tokens[i] and tokens[i].text ~= "mainSound" do
    i = i + 1
  end
  while tokens[i] and tokens[i].text ~= "," and tokens[i].text ~= ")" do
    i = i + 1
  end
  local arguments = tokens[i] and tokens[i].text == "," and "rb_samp, rb_time" or "rb_time"
  return (" vec2 rb_sound(int rb_samp, float rb_time) { return mainSound(%s); }"):format(arguments)
end

---The types of the uniforms that the shader declares, and the declarations of those it only uses.
---@param stage shadertoy.Stage
---@param used table<string, boolean>
---@param globals table<string, shadertoy.Global>
---@return table<string, string>
---@return string
local function find_uniforms(stage, used, globals)
  local uniforms, lines = { rb_size = "vec2" }, { "uniform vec2 rb_size;" }
  for name, global in pairs(globals) do
    if global.storage == "uniform" then uniforms[name] = global.type.name or "array" end
  end
  for name, type in pairs(SHADERTOY_UNIFORMS) do
    if used[name] ~= nil and not globals[name] then
      uniforms[name] = stage.samplers and stage.samplers[name] or type
      lines[#lines + 1] = ("uniform %s %s;"):format(uniforms[name], name)
    end
  end
  if stage.entry == "mainCubemap" then
    uniforms.rb_face, lines[#lines + 1] = "int", "uniform int rb_face;"
  end
  return uniforms, table.concat(lines, "\n")
end

---Our own code, which precedes the user's so that nothing there can change its meaning.
---@param stage shadertoy.Stage
---@param used table<string, boolean>
---@param prototype string
---@return string
local function write_header(stage, used, prototype)
  local has_color = stage.entry ~= "main" or used.rb_color ~= nil
  local asserts = used.st_assert == false
  local packs = false
  for name in pairs(used) do
    packs = packs or name:find("^rb_u?n?pack_") ~= nil
  end
  local lines = {}
  local function add(wanted, line)
    if wanted then lines[#lines + 1] = line end
  end
  add(packs, '#include "tools/shadertoy/shaders/packing.glsl"')
  add(asserts, '#include "tools/shadertoy/shaders/assert.glsl"')
  add(stage.entry == "mainCubemap", '#include "tools/shadertoy/shaders/cube.glsl"')
  add(stage.entry == "mainSound", '#include "tools/shadertoy/shaders/sound.glsl"')
  add(stage.screen, "uniform vec2 fx_jitter;")
  add(has_color, "out vec4 rb_color;")
  add(used.rb_data ~= nil, "out vec4 rb_data[1];")
  add(
    true,
    "#define rb_coord "
      .. (stage.screen and "(gl_FragCoord + vec4(fx_jitter, 0.0, 0.0))" or "gl_FragCoord")
  )
  add(true, prototype .. " void rb_start(); void main() { rb_start();")
  add(has_color, "rb_color = vec4(0.0, 0.0, 0.0, 1.0);")
  add(true, ENTRIES[stage.entry][2])
  add(asserts, "rb_color = rb_assert_color(rb_color);")
  add(stage.screen and stage.entry == "mainImage", "rb_color.a = 1.0;")
  add(true, "}")
  return table.concat(lines, "\n")
end

---Returns a fragment shader's source, and the GLSL type of each of its uniforms.
---@param unit shadertoy.Unit
---@param stage shadertoy.Stage
---@return string source
---@return table<string, string> uniforms
function translate.fragment(unit, stage)
  local old = stage.entry == "main" and (unit.version or 100) < 130
  local tokens, varyings = names.modernise(unit.tokens, old)
  local used, found = names.survey(tokens), declarations.read(tokens)
  if used[stage.entry == "main" and "rb_main" or stage.entry] == nil then
    lexer.fail({ file = stage.file, line = 1 }, "there is no function %s", stage.entry)
  end
  local start = found.start
  for name, value in pairs(VARYINGS) do
    local type = varyings[name] and found.globals[name] and found.globals[name].type.name
    if type then start[#start + 1] = ("%s = %s(%s);"):format(name, type, value) end
  end
  local uniforms, uniform_lines = find_uniforms(stage, used, found.globals)
  local prototype = ENTRIES[stage.entry][1]:format(color_qualifier(tokens, stage.entry))
  local forwards = overloads.separate(tokens, found.functions)
  local desktop = not unit.es and (unit.version or 0) >= 330
  local source = table.concat({
    ("#version %d core"):format(desktop and unit.version or 330),
    desktop and table.concat(unit.extensions, "\n") or "",
    ('#line 1 "%s"'):format((stage.file:gsub('[%c"]', "?"))),
    uniform_lines,
    write_header(stage, used, prototype),
    forwards,
    -- On the user's last line, where a missing brace belongs.
    write_tokens(tokens, found.after)
      .. (stage.entry == "mainSound" and sound_caller(tokens) or "")
      .. (" void rb_start() { %s }\n"):format(table.concat(start)),
  }, "\n")
  return source, uniforms
end

return translate
