---Lets a shader overload a built-in function, as WebGL 1 did. On Mesa one such overload hides all
---the built-in forms, so the shader's name is changed and the other forms are forwarded under it.
local overloads = {}

-- The result's type, then the parameters'. G is float to vec4, I is int to ivec4, and B is the bool
-- type of that size.
local FORMS = {
  ["G G"] = [[radians degrees sin cos tan asin acos atan exp log exp2 log2 sqrt inversesqrt abs sign
    floor ceil fract normalize dFdx dFdy fwidth]],
  ["G G G"] = "atan pow mod min max step reflect",
  ["G G float"] = "mod min max",
  ["G float G"] = "step",
  ["G G G G"] = "clamp mix smoothstep faceforward",
  ["G G G float"] = "mix refract",
  ["G G G B"] = "mix",
  ["G G float float"] = "clamp",
  ["G float float G"] = "smoothstep",
  ["float G"] = "length",
  ["float G G"] = "distance dot",
  ["vec3 vec3 vec3"] = "cross",
  ["I I"] = "abs sign",
  ["I I I"] = "min max",
  ["I I int"] = "min max",
  ["I I I I"] = "clamp",
  ["I I int int"] = "clamp",
}
local SIZES = {
  { G = "float", I = "int", B = "bool" },
  { G = "vec2", I = "ivec2", B = "bvec2" },
  { G = "vec3", I = "ivec3", B = "bvec3" },
  { G = "vec4", I = "ivec4", B = "bvec4" },
}

local FORMS_OF = {}
for form, functions in pairs(FORMS) do
  for name in functions:gmatch("%S+") do
    FORMS_OF[name] = FORMS_OF[name] or {}
    table.insert(FORMS_OF[name], form)
  end
end

---@param name string
---@param form string With real types.
---@param defined table<string, boolean> The parameter lists that are taken; gains this one.
---@return string
local function forward(name, form, defined)
  local result, types = form:match("^(%S+) (.*)$")
  if defined[types] then return "" end
  defined[types] = true
  local parameters, arguments = {}, {}
  for type in types:gmatch("%S+") do
    arguments[#arguments + 1] = "a" .. #arguments
    parameters[#arguments] = type .. " " .. arguments[#arguments]
  end
  local call = ("%s(%s)"):format(name, table.concat(arguments, ", "))
  return ("%s %s_rb(%s) { return %s; }\n"):format(
    result,
    name,
    table.concat(parameters, ", "),
    call
  )
end

---Renames the overloaded functions in `tokens`, and returns the code that must precede them.
---@param tokens shadertoy.Token[]
---@param functions table<string, table<string, boolean>> The shader's parameter lists, by name.
---@return string
function overloads.separate(tokens, functions)
  local code = {}
  for name, defined in pairs(functions) do
    for _, form in ipairs(FORMS_OF[name] or {}) do
      for _, size in ipairs(SIZES) do
        code[#code + 1] = forward(name, (form:gsub("%u", size)), defined)
      end
    end
  end
  for i, token in ipairs(code[1] and tokens or {}) do
    local is_method = i > 1 and tokens[i - 1].text == "."
    local is_called = tokens[i + 1] and tokens[i + 1].text == "("
    if functions[token.text] and FORMS_OF[token.text] and is_called and not is_method then
      tokens[i] = { text = token.text .. "_rb", file = token.file, line = token.line }
    end
  end
  return table.concat(code)
end

return overloads
