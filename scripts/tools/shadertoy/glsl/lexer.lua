---Cuts GLSL text into lines of tokens, without comments.
local lexer = {}

---@class shadertoy.Token
---@field text string
---@field file string The name that errors give.
---@field line integer
---@field glued? boolean A "(" with no space before it, which makes a macro take arguments.
---@field final? boolean A macro's name met inside its own expansion, never to be expanded.

local OPERATORS = {}
for text in ("<<= >>= ++ -- <= >= == != && || ^^ += -= *= /= %= &= |= ^= << >> ##"):gmatch("%S+") do
  OPERATORS[text] = true
end

local NAME_STARTS = {}
for byte = 0, 127 do
  NAME_STARTS[byte] = string.char(byte):find("[%a_]") ~= nil
end

---Raises an error at a token's place in the user's text.
---@param token { file: string, line: integer }
---@param format string
---@param ... any
function lexer.fail(token, format, ...)
  error(("%s:%d: " .. format):format(token.file, token.line, ...), 0)
end

---Whether a token is an identifier or a keyword.
---@param token? shadertoy.Token
---@return boolean
function lexer.is_name(token)
  return token ~= nil and NAME_STARTS[token.text:byte()] or false
end

---In Shift JIS or GBK, the second byte of a character can be a backslash.
---@param line string
---@return boolean
local function comment_ends_in_stray_backslash(line)
  return line:find("//.*[\128-\255]\\$") ~= nil and not utf8.len(line)
end

---Joins continued lines, and moves the line breaks that this removes to the end of the joined line.
---@param text string
---@param file string
---@return string
local function join_lines(text, file)
  local pieces, owed, stray = {}, 0, false
  for line in (text:gsub("\r\n?", "\n") .. "\n"):gmatch("([^\n]*)\n") do
    if stray and line:find("%S") and not line:find("^%s*//") then
      lexer.fail(
        { file = file, line = #pieces },
        "this comment ends in a backslash, so it takes in the next line (in Shift JIS or GBK, "
          .. "that byte is half of a character: save the file as UTF-8)"
      )
    end
    stray = line:sub(-1) == "\\" and comment_ends_in_stray_backslash(line)
    if line:sub(-1) == "\\" then
      pieces[#pieces + 1] = line:sub(1, -2)
      owed = owed + 1
    else
      pieces[#pieces + 1] = line .. ("\n"):rep(owed + 1)
      owed = 0
    end
  end
  return table.concat(pieces) .. "\n"
end

---@param text string
---@param at integer
---@return string
local function token_at(text, at)
  local word = text:match("^[%a_][%w_]*", at)
    or text:match("^[(),;{}\n]", at)
    or text:match("^0[xX]%w*", at)
  if word then return word end
  local number = text:match("^%.?%d[%w_.]*", at)
  if number then
    return number .. (number:find("[eE]$") and text:match("^[+-]%d%w*", at + #number) or "")
  end
  local three, two = text:sub(at, at + 2), text:sub(at, at + 1)
  return OPERATORS[three] and three
    or OPERATORS[two] and two
    or text:match('^"[^"\n]*"', at)
    or text:match("^[\128-\255]+", at)
    or text:sub(at, at)
end

---Returns the lines that hold tokens. A block comment does not end a line.
---@param text string
---@param file string
---@return shadertoy.Token[][]
function lexer.lines(text, file)
  -- Text pasted from a web page often has no-break spaces.
  text = join_lines(text, file):gsub("\u{A0}", " "):gsub("\u{FEFF}", " ")
  local lines, tokens, line, after = {}, {}, 1, 1
  local at = text:find("[^ \t\v\f]")
  while at do
    local word, two = token_at(text, at), text:sub(at, at + 1)
    if word == "\n" then
      if tokens[1] then
        lines[#lines + 1], tokens = tokens, {}
      end
      line, after = line + 1, at + 1
    elseif two == "//" then
      after = text:find("\n", at, true) or #text + 1
    elseif two == "/*" then
      local close = text:find("*/", at + 2, true)
      if not close then lexer.fail({ file = file, line = line }, "this comment never ends") end
      line, after = line + select(2, text:sub(at, close):gsub("\n", "")), close + 2
    else
      local token = { text = word, file = file, line = line }
      if word == "(" and at == after and text:find("^[%w_]", at - 1) then token.glued = true end
      tokens[#tokens + 1], after = token, at + #word
    end
    at = text:find("[^ \t\v\f]", after)
  end
  return lines
end

return lexer
