---Walks a shader's declarations once, to make every variable start at zero as it does in WebGL:
---locals, globals, `out` parameters, and the result of a function that ends without `return`.
---It passes over what it does not understand, which the driver then reports.
local condition = require("tools.shadertoy.glsl.condition")
local lexer = require("tools.shadertoy.glsl.lexer")
local types = require("tools.shadertoy.glsl.types")

local declarations = {}

local CLOSERS = { ["("] = ")", ["["] = "]", ["{"] = "}" }
local STORAGE = { const = true, uniform = true, ["in"] = true, out = true, inout = true }

---@class shadertoy.Global
---@field storage? string "uniform", "in", "out" or "const".
---@field type shadertoy.Type
---@field token shadertoy.Token

---@class shadertoy.Declarations
---@field after table<integer, string> Code to put after the token of that index.
---@field start string[] Statements that clear the globals which no expression can.
---@field globals table<string, shadertoy.Global>
---@field functions table<string, table<string, boolean>> Parameter lists, as "vec3 float", by name.

---@class shadertoy.Walk: shadertoy.Declarations
---@field tokens shadertoy.Token[]
---@field closer table<integer, integer> From a bracket's index to its partner's.
---@field structs table<string, shadertoy.Type>
---@field hidden { name: string, type?: shadertoy.Type, depth: integer }[] To restore at a "}".
---@field depth integer Of braces.

---@param tokens shadertoy.Token[]
---@return table<integer, integer>
local function match_brackets(tokens)
  local closer, open = {}, {}
  for i, token in ipairs(tokens) do
    if CLOSERS[token.text] then
      open[#open + 1], closer[i] = i, #tokens
    elseif open[1] and token.text == CLOSERS[tokens[open[#open]].text] then
      closer[table.remove(open)] = i
    end
  end
  return closer
end

---@param walk shadertoy.Walk
---@param at integer
---@return string?
local function text_at(walk, at)
  local token = walk.tokens[at]
  return token and token.text
end

---@param walk shadertoy.Walk
---@param at integer
---@param code string
local function insert(walk, at, code)
  walk.after[at] = (walk.after[at] or "") .. " " .. code
end

---Reads any `[size]`. Like each reader here, it returns the index of the first token that it left.
---@param walk shadertoy.Walk
---@param at integer
---@param type shadertoy.Type
---@return shadertoy.Type
---@return integer
local function read_size(walk, at, type)
  if text_at(walk, at) ~= "[" then return type, at end
  local close = walk.closer[at]
  local length = close == at + 2 and condition.integer(walk.tokens[at + 1].text) or nil
  return types.array(type, length), close + 1
end

local read_type

---Reads the variables of a parameter list or of a struct's body.
---@param walk shadertoy.Walk
---@param open integer
---@return { name: string, type: shadertoy.Type, storage?: string }[]
local function read_list(walk, open)
  local list, at = {}, open + 1
  local type, storage
  while at < walk.closer[open] do
    local text = text_at(walk, at)
    local starts = not type or text_at(walk, open) == "(" and text_at(walk, at - 1) == ","
    if starts and STORAGE[text] then
      type, storage, at = nil, text, at + 1
    elseif starts then
      type, at = read_type(walk, at)
    elseif lexer.is_name(walk.tokens[at]) then
      local variable = { name = text, storage = storage }
      variable.type, at = read_size(walk, at + 1, type)
      list[#list + 1] = variable
    else
      if text == ";" then type = nil end
      storage, at = nil, at + 1
    end
  end
  return list
end

---@param walk shadertoy.Walk
---@param at integer Of `struct`.
---@return shadertoy.Type?
---@return integer
local function read_struct(walk, at)
  local named = lexer.is_name(walk.tokens[at + 1])
  local name, open =
    named and walk.tokens[at + 1].text or "rb_struct" .. at, at + (named and 2 or 1)
  if text_at(walk, open) ~= "{" then return nil, at + 1 end
  if not named then insert(walk, at, name) end
  local struct = types.struct(name, read_list(walk, open))
  table.insert(walk.hidden, { name = name, type = walk.structs[name], depth = walk.depth })
  walk.structs[name] = struct
  return struct, walk.closer[open] + 1
end

---@param walk shadertoy.Walk
---@param at integer
---@return shadertoy.Type?
---@return integer
function read_type(walk, at)
  local text = text_at(walk, at)
  local type, after = types.BUILT_IN[text] or walk.structs[text], at + 1
  if text == "struct" then
    type, after = read_struct(walk, at)
  end
  if not type then return nil, after end
  return read_size(walk, after, type)
end

---@param walk shadertoy.Walk
---@param at integer Of its name.
---@param result shadertoy.Type
---@return integer
local function read_function(walk, at, result)
  local body = walk.closer[at + 1] + 1
  if walk.depth > 0 or text_at(walk, body) ~= "{" then return body end
  local name, signature = walk.tokens[at].text, {}
  for i, parameter in ipairs(read_list(walk, at + 1)) do
    signature[i] = parameter.type.name or "array"
    if parameter.storage == "out" then
      insert(walk, body, types.clear(parameter.name, parameter.type))
    end
  end
  walk.functions[name] = walk.functions[name] or {}
  walk.functions[name][table.concat(signature, " ")] = true
  local close = walk.closer[body]
  local last = text_at(walk, close - 1)
  if result.zero and (last == ";" or last == "}") then
    -- A function with no `return` at all is a mistake, which stays one.
    for i = close, body, -1 do
      if text_at(walk, i) == "return" then
        -- A parameter or local may hide a struct's name here.
        if not result.members then insert(walk, close - 1, ("return %s;"):format(result.zero)) end
        break
      end
    end
  end
  return body
end

---@param walk shadertoy.Walk
---@param at integer
---@return integer
local function skip_initialiser(walk, at)
  local text = text_at(walk, at)
  while text and text ~= "," and text ~= ";" and text ~= ")" and text ~= "}" do
    at = (walk.closer[at] or at) + 1
    text = text_at(walk, at)
  end
  return at
end

---Reads `a, b[2], c = 1.`.
---@param walk shadertoy.Walk
---@param first integer Of the type.
---@param at integer Of the first name.
---@param base shadertoy.Type
---@return integer
local function read_variables(walk, first, at, base)
  local before = text_at(walk, first - 1)
  local storage, statements = STORAGE[before] and before or nil, {}
  while lexer.is_name(walk.tokens[at]) do
    local name = walk.tokens[at]
    local type, after = read_size(walk, at + 1, base)
    if walk.depth == 0 then
      walk.globals[name.text] = { storage = storage, type = type, token = name }
    end
    at = after
    local next_text = text_at(walk, at)
    if next_text == "=" then
      at = skip_initialiser(walk, at)
    elseif not storage and (next_text == "," or next_text == ";") then
      if type.zero then
        insert(walk, at - 1, "=" .. type.zero)
      else
        table.insert(walk.depth == 0 and walk.start or statements, types.clear(name.text, type))
      end
    end
    if text_at(walk, at) ~= "," then break end
    at = at + 1
  end
  -- No statement can follow a declaration in the head of a `for`, or one that is a whole branch.
  local stands_alone = before == ";" or before == "{" or before == "}" or before == ":"
  if statements[1] and stands_alone and text_at(walk, at) == ";" then
    walk.after[at] = " " .. table.concat(statements) .. (walk.after[at] or "")
  end
  return at
end

---@param walk shadertoy.Walk
local function leave_block(walk)
  walk.depth = math.max(walk.depth - 1, 0)
  local hidden = walk.hidden
  while hidden[1] and hidden[#hidden].depth > walk.depth do
    local outer = table.remove(hidden)
    walk.structs[outer.name] = outer.type
  end
end

---@param tokens shadertoy.Token[] Preprocessed, and without precision qualifiers.
---@return shadertoy.Declarations
function declarations.read(tokens)
  ---@type shadertoy.Walk
  local walk = {
    after = {},
    start = {},
    globals = {},
    functions = {},
    tokens = tokens,
    closer = match_brackets(tokens),
    structs = {},
    hidden = {},
    depth = 0,
  }
  local at = 1
  while tokens[at] do
    local text = tokens[at].text
    local type, after = read_type(walk, at)
    -- Only in a declaration does a name follow a type.
    if type and lexer.is_name(tokens[after]) then
      after = text_at(walk, after + 1) == "(" and read_function(walk, after, type)
        or read_variables(walk, at, after, type)
    elseif text == "{" and STORAGE[text_at(walk, at - 2)] then
      after = walk.closer[at] + 1 -- an interface block, whose members take no initialiser
    elseif text == "{" then
      walk.depth = walk.depth + 1
    elseif text == "}" then
      leave_block(walk)
    end
    at = after
  end
  return walk
end

return declarations
