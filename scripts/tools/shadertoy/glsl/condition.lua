---Evaluates the integer expression of an `#if`.
local lexer = require("tools.shadertoy.glsl.lexer")

local condition = {}

---@param truth boolean
---@return integer
local function bit(truth)
  return truth and 1 or 0
end

---Rounds towards zero. Dividing by zero gives 0, since it may stand behind a false `&&`.
---@param a integer
---@param b integer
---@return integer
local function divide(a, b)
  return b == 0 and 0 or (a - math.fmod(a, b)) // b
end

-- stylua: ignore
local UNARY = {
  ["+"] = function(a) return a end,
  ["-"] = function(a) return -a end,
  ["~"] = function(a) return ~a end,
  ["!"] = function(a) return bit(a == 0) end,
}

-- Each has its precedence, then its function.
-- stylua: ignore
local BINARY = {
  ["||"] = { 1, function(a, b) return bit(a ~= 0 or b ~= 0) end },
  ["&&"] = { 2, function(a, b) return bit(a ~= 0 and b ~= 0) end },
  ["|"] = { 3, function(a, b) return a | b end },
  ["^"] = { 4, function(a, b) return a ~ b end },
  ["&"] = { 5, function(a, b) return a & b end },
  ["=="] = { 6, function(a, b) return bit(a == b) end },
  ["!="] = { 6, function(a, b) return bit(a ~= b) end },
  ["<"] = { 7, function(a, b) return bit(a < b) end },
  [">"] = { 7, function(a, b) return bit(a > b) end },
  ["<="] = { 7, function(a, b) return bit(a <= b) end },
  [">="] = { 7, function(a, b) return bit(a >= b) end },
  ["<<"] = { 8, function(a, b) return a << b end },
  [">>"] = { 8, function(a, b) return a < 0 and ~(~a >> b) or a >> b end },
  ["+"] = { 9, function(a, b) return a + b end },
  ["-"] = { 9, function(a, b) return a - b end },
  ["*"] = { 10, function(a, b) return a * b end },
  ["/"] = { 10, divide },
  ["%"] = { 10, function(a, b) return a - b * divide(a, b) end },
}

---The value of a decimal, octal or hexadecimal literal.
---@param text string
---@return integer?
function condition.integer(text)
  local digits = text:gsub("[uU]$", "")
  if digits:find("^0[xX]%x+$") then return tonumber(digits:sub(3), 16) end
  return digits:find("^%d+$") and tonumber(digits, digits:find("^0") and 8 or 10) or nil
end

---Names that are left after macro expansion count as 0.
---@param tokens shadertoy.Token[]
---@param directive shadertoy.Token To blame.
---@return boolean
function condition.holds(tokens, directive)
  local at = 1
  local expression

  local function unexpected(token)
    local what = token and ("'%s'"):format(token.text) or "end of line"
    lexer.fail(directive, "unexpected %s in #%s, which takes whole numbers", what, directive.text)
  end

  local function operand()
    local token = tokens[at] or unexpected()
    at = at + 1
    if UNARY[token.text] then return UNARY[token.text](operand()) end
    if lexer.is_name(token) then return 0 end
    if token.text ~= "(" then return condition.integer(token.text) or unexpected(token) end
    local value = expression(1)
    if not tokens[at] or tokens[at].text ~= ")" then unexpected(tokens[at]) end
    at = at + 1
    return value
  end

  function expression(precedence)
    local value = operand()
    while true do
      local operator = tokens[at] and BINARY[tokens[at].text]
      if not operator or operator[1] < precedence then return value end
      at = at + 1
      value = operator[2](value, expression(operator[1] + 1))
    end
  end

  local value = expression(1)
  if tokens[at] then unexpected(tokens[at]) end
  return value ~= 0
end

return condition
