---Renames the words that mean something else in desktop GLSL 3.30 than where the shader came from.
local lexer = require("tools.shadertoy.glsl.lexer")

local names = {}

---@param words string
---@return table<string, boolean>
local function set_of(words)
  local set = {}
  for word in words:gmatch("%S+") do
    set[word] = true
  end
  return set
end

-- Free in WebGL, but keywords or built-in functions to some desktop compiler.
local RESERVED = set_of([[
  noise1 noise2 noise3 noise4 row_major column_major packed buffer shared precise ftransform
  texture1D texture1DLod texture1DProj texture1DProjLod texture2DRect texture2DRectProj
  shadow1D shadow1DLod shadow1DProj shadow2D shadow2DLod shadow2DProj
  dmat2 dmat3 dmat4 char
]])

-- Free in WebGL, and built into later versions. Renamed only where the shader declares its own.
local LATER = set_of([[
  fma frexp ldexp bitCount bitfieldExtract bitfieldInsert bitfieldReverse findLSB findMSB
  uaddCarry usubBorrow umulExtended imulExtended textureGather textureQueryLod
  packUnorm4x8 packSnorm4x8 unpackUnorm4x8 unpackSnorm4x8 fwidthFine fwidthCoarse
]])

-- The same, for shaders in the style of WebGL 1.
local SINCE_WEBGL_1 = set_of([[
  texture textureLod textureProj textureGrad textureSize texelFetch round roundEven trunc modf
  sinh cosh tanh asinh acosh atanh isnan isinf inverse transpose determinant outerProduct
  smooth flat centroid layout sample patch filter active common partition resource
]])

---What old and ES-only names are now. A shader that declares one of them keeps its own.
local SUCCESSORS = {
  texture2D = "texture",
  texture3D = "texture",
  textureCube = "texture",
  texture2DProj = "textureProj",
  texture2DLod = "textureLod",
  texture3DLod = "textureLod",
  textureCubeLod = "textureLod",
  texture2DLodEXT = "textureLod",
  textureCubeLodEXT = "textureLod",
  texture2DGradEXT = "textureGrad",
  textureCubeGradEXT = "textureGrad",
  gl_FragColor = "rb_color",
  gl_FragData = "rb_data",
  gl_FragCoord = "rb_coord",
  packHalf2x16 = "rb_pack_half",
  packSnorm2x16 = "rb_pack_snorm",
  packUnorm2x16 = "rb_pack_unorm",
  unpackHalf2x16 = "rb_unpack_half",
  unpackSnorm2x16 = "rb_unpack_snorm",
  unpackUnorm2x16 = "rb_unpack_unorm",
  main = "rb_main",
}

local BEFORE_EXPRESSION = set_of("return else do case")
local DROPPED = set_of("lowp mediump highp")

---Whether each name is declared somewhere (true) or only used (false).
---@param tokens shadertoy.Token[]
---@return table<string, boolean>
function names.survey(tokens)
  local declared, after_type = {}, false
  for _, token in ipairs(tokens) do
    local is_name = lexer.is_name(token)
    if is_name then declared[token.text] = declared[token.text] or after_type end
    after_type = is_name and not BEFORE_EXPRESSION[token.text]
  end
  return declared
end

---@param name string
---@param declared boolean
---@param old boolean
---@return string?
local function new_name(name, declared, old)
  if SUCCESSORS[name] and (not declared or name == "main") then return SUCCESSORS[name] end
  local taken = SUCCESSORS[name] or LATER[name] or old and SINCE_WEBGL_1[name]
  if RESERVED[name] or declared and taken then return name .. "_rb" end
  return nil
end

---Returns the tokens renamed and without precision, which desktop GLSL ignores at best. An
---input from the vertex stage becomes a plain global, since no vertex shader came along.
---@param tokens shadertoy.Token[]
---@param old boolean Whether they are in the style of WebGL 1.
---@return shadertoy.Token[] tokens
---@return table<string, boolean> varyings
function names.modernise(tokens, old)
  local renamed, survey = {}, names.survey(tokens)
  for i = 2, #tokens do
    -- Neither called nor qualifying a type, it is a variable, even if declared after a comma.
    if SINCE_WEBGL_1[tokens[i - 1].text] and tokens[i].text:find("^[^%a_(]") then
      survey[tokens[i - 1].text] = true
    end
  end
  for name, declared in pairs(survey) do
    renamed[name] = new_name(name, declared, old)
  end
  local result, varyings, at = {}, {}, 1
  local brackets, in_varying = 0, false
  while tokens[at] do
    local token = tokens[at]
    brackets = brackets + (token.text == "(" and 1 or token.text == ")" and -1 or 0)
    in_varying = in_varying and token.text ~= ";"
    if in_varying then varyings[token.text] = true end
    if token.text == "precision" and tokens[at + 3] and tokens[at + 3].text == ";" then
      at = at + 3
    elseif token.text == "varying" or token.text == "in" and brackets == 0 then
      in_varying = true
    elseif renamed[token.text] then
      result[#result + 1] = { text = renamed[token.text], file = token.file, line = token.line }
    elseif not DROPPED[token.text] then
      result[#result + 1] = token
    end
    at = at + 1
  end
  return result, varyings
end

---The user's spelling of a name, or of the names in a message.
---@param text string
---@return string
function names.restore(text)
  return (
    text:gsub("[%a_][%w_]*", function(word)
      for old, new in pairs(SUCCESSORS) do
        if new == word and word:find("^rb_") then return old end
      end
      return word:match("^(.+)_rb$")
    end)
  )
end

return names
