---GLSL's types, and the code that makes each of them zero.
local types = {}

-- Longer arrays are cleared by a loop, to keep the text in proportion to the user's.
local MAX_LISTED = 32
local MAX_VALUE_LENGTH = 2000

---@class shadertoy.Type
---@field name? string
---@field zero? string An expression, if a short one exists.
---@field element? shadertoy.Type Of an array.
---@field members? { name: string, type: shadertoy.Type }[] Of a struct.

---The types that every shader has, by name. Samplers and `void` have no zero.
---@type table<string, shadertoy.Type>
types.BUILT_IN = {}

for name in ("void sampler2D sampler3D samplerCube"):gmatch("%S+") do
  types.BUILT_IN[name] = { name = name }
end
for pattern in
  ("float int uint bool vec# ivec# uvec# bvec# mat# mat#x2 mat#x3 mat#x4"):gmatch("%S+")
do
  for size = 2, 4 do
    local name = pattern:gsub("#", size)
    types.BUILT_IN[name] = { name = name, zero = name .. "(0)" }
  end
end

---@param name string
---@param values string[]
---@return string?
local function construct(name, values)
  local text = ("%s(%s)"):format(name, table.concat(values, ","))
  return #text <= MAX_VALUE_LENGTH and text or nil
end

---@param element shadertoy.Type
---@param length? integer If the source gives it as a plain number.
---@return shadertoy.Type
function types.array(element, length)
  local array = { element = element }
  if element.name and element.zero and length and length > 0 and length <= MAX_LISTED then
    array.zero = construct(element.name .. "[]", { element.zero:rep(length, ",") })
  end
  return array
end

---@param name string
---@param members { name: string, type: shadertoy.Type }[]
---@return shadertoy.Type
function types.struct(name, members)
  local struct, values = { name = name, members = members }, {}
  for i, member in ipairs(members) do
    if not member.type.zero then return struct end
    values[i] = member.type.zero
  end
  struct.zero = construct(name, values)
  return struct
end

---Statements that make a variable zero.
---@param variable string
---@param type shadertoy.Type
---@return string
function types.clear(variable, type)
  if type.zero then return ("%s=%s;"):format(variable, type.zero) end
  if type.element then
    -- The variable's text grows with each level of nesting, so the counters differ.
    local counter = "rb_i" .. #variable
    local body = types.clear(("%s[%s]"):format(variable, counter), type.element)
    return (("for(int @=0;@<%s.length();@++){%s}"):gsub("@", counter)):format(variable, body)
  end
  local statements = {}
  for i, member in ipairs(type.members or {}) do
    statements[i] = types.clear(variable .. "." .. member.name, member.type)
  end
  return table.concat(statements)
end

return types
