---Defines and expands macros, by the C preprocessor's rules.
local lexer = require("tools.shadertoy.glsl.lexer")

local macros = {}

-- Macros can double a text at each level. This many tokens are far more than a driver compiles.
local MAX_WORK = 2000000

---@class shadertoy.Macro
---@field body shadertoy.Token[]
---@field parameters? table<string, integer> Each one's position.
---@field count? integer Of parameters.
---@field busy? boolean While its expansion is being read.

---@class shadertoy.Macros
---@field defined table<string, shadertoy.Macro>
---@field work integer Tokens copied so far.
---@field line_shift integer What `#line` adds to `__LINE__`.

---@param values table<string, integer> Predefined macros.
---@return shadertoy.Macros
function macros.new(values)
  local defined = { __LINE__ = { body = {} }, __FILE__ = { body = { { text = "0" } } } }
  for name, value in pairs(values) do
    defined[name] = { body = { { text = tostring(value) } } }
  end
  return { defined = defined, work = 0, line_shift = 0 }
end

---@param set shadertoy.Macros
---@param line shadertoy.Token[] A whole `#define` line.
function macros.define(set, line)
  local name, at, macro = line[3], 4, {}
  if not lexer.is_name(name) then lexer.fail(line[1], "#define needs a name") end
  if line[at] and line[at].glued then
    macro.parameters, macro.count = {}, 0
    repeat
      at = at + 1
      if lexer.is_name(line[at]) then
        macro.count = macro.count + 1
        macro.parameters[line[at].text] = macro.count
        at = at + 1
      end
    until not line[at] or line[at].text ~= ","
    if not line[at] or line[at].text ~= ")" then
      lexer.fail(name, "the parameters of macro '%s' must be names, closed by ')'", name.text)
    end
    at = at + 1
  end
  macro.body = table.move(line, at, #line, 1, {})
  set.defined[name.text] = macro
end

---@param set shadertoy.Macros
---@param tokens integer
---@param name shadertoy.Token
local function spend(set, tokens, name)
  set.work = set.work + tokens
  if set.work > MAX_WORK then
    lexer.fail(name, "macros expand to more than %d tokens at '%s'", MAX_WORK, name.text)
  end
end

---The next token to read. Between tokens, the stack holds each macro whose expansion ends there.
---@param stack table[]
---@return shadertoy.Token?
local function peek(stack)
  local top = stack[#stack]
  while top and top.body do
    top.busy, stack[#stack] = false, nil
    top = stack[#stack]
  end
  return top
end

---@param set shadertoy.Macros
---@param stack table[]
---@return shadertoy.Token?
local function take(set, stack)
  local token = peek(stack)
  if not token then return nil end
  stack[#stack] = nil
  local macro = set.defined[token.text]
  if macro and macro.busy then
    return { text = token.text, file = token.file, line = token.line, final = true }
  end
  return token
end

---@param set shadertoy.Macros
---@param stack table[] With the call's "(" on top.
---@param name shadertoy.Token
---@return shadertoy.Token[][]
local function take_arguments(set, stack, name)
  take(set, stack)
  local arguments, depth = { {} }, 0
  while true do
    local token = take(set, stack)
    if not token then lexer.fail(name, "the call of macro '%s' has no ')'", name.text) end
    ---@cast token -nil
    spend(set, 1, name)
    if depth == 0 and token.text == ")" then break end
    if depth == 0 and token.text == "," then
      arguments[#arguments + 1] = {}
    else
      depth = depth + (token.text == "(" and 1 or token.text == ")" and -1 or 0)
      table.insert(arguments[#arguments], token)
    end
  end
  local wanted = set.defined[name.text].count
  local given = wanted == 0 and #arguments == 1 and #arguments[1] == 0 and 0 or #arguments
  if given ~= wanted then
    lexer.fail(name, "macro '%s' takes %d argument(s), not %d", name.text, wanted, given)
  end
  return arguments
end

---A macro's body with its arguments in place, on the line of the call.
---@param set shadertoy.Macros
---@param name shadertoy.Token
---@param arguments? shadertoy.Token[][]
---@return shadertoy.Token[]
local function substitute(set, name, arguments)
  local macro = set.defined[name.text]
  local body = name.text == "__LINE__" and { { text = tostring(name.line + set.line_shift) } }
    or macro.body
  local result, expanded, left_end = {}, {}, 0
  for i, token in ipairs(body) do
    if token.text ~= "##" then
      local pasted = i > 1 and body[i - 1].text == "##"
      local position = arguments and macro.parameters[token.text]
      local piece
      if not (arguments and position) then
        piece = { { text = token.text, file = name.file, line = name.line } }
      elseif pasted or body[i + 1] and body[i + 1].text == "##" then
        piece = arguments[position]
      else
        piece = expanded[position] or macros.expand(set, arguments[position])
        expanded[position] = piece
      end
      spend(set, #piece + 1, name)
      if not pasted then left_end = #result end
      local first = 1
      if pasted and #result > left_end and piece[1] then
        local text = result[#result].text .. piece[1].text
        spend(set, #text, name)
        result[#result], first = { text = text, file = name.file, line = name.line }, 2
      end
      table.move(piece, first, #piece, #result + 1, result)
    end
  end
  return result
end

---@param stack table[]
---@param tokens shadertoy.Token[]
local function push(stack, tokens)
  for i = #tokens, 1, -1 do
    stack[#stack + 1] = tokens[i]
  end
end

---Returns the tokens with every macro expanded.
---@param set shadertoy.Macros
---@param tokens shadertoy.Token[]
---@return shadertoy.Token[]
function macros.expand(set, tokens)
  local result, stack = {}, {}
  push(stack, tokens)
  for token in
    function()
      return take(set, stack)
    end
  do
    local macro = not token.final and set.defined[token.text]
    if macro and (not macro.parameters or (peek(stack) or token).text == "(") then
      local arguments = macro.parameters and take_arguments(set, stack, token)
      local expansion = substitute(set, token, arguments)
      macro.busy, stack[#stack + 1] = true, macro
      push(stack, expansion)
    else
      result[#result + 1] = token
    end
  end
  return result
end

return macros
