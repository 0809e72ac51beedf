--- Copies the shader stages that Lua files hold in strings into a folder, and prints each
--- one's file name and origin. A string that is only part of a stage is left out.
--- Usage: lua5.4 scripts/dev/inline_glsl.lua FOLDER FILE...

---Where the quoted string that opens at `at` closes.
---@param source string
---@param at integer
---@return integer
local function closing_quote(source, at)
  local stop = "[\\" .. source:sub(at, at) .. "]"
  at = source:find(stop, at + 1) or #source
  while source:sub(at, at) == "\\" do
    at = source:find(stop, at + 2) or #source
  end
  return at
end

---The last character of the comment or string that opens at `at`, and whether it is a string.
---@param source string
---@param at integer
---@return integer last
---@return boolean? is_string
local function token_end(source, at)
  local function through(text)
    return select(2, source:find(text, at + 2, true)) or #source
  end
  if source:find("^[\"']", at) then return closing_quote(source, at), true end
  local level, comment_level = source:match("^%[(=*)%[", at), source:match("^%-%-%[(=*)%[", at)
  if level or comment_level then
    return through("]" .. (level or comment_level) .. "]"), level ~= nil
  end
  return source:find("^%-%-", at) and through("\n") or at
end

---The strings of a file. Those joined by `..` count as one.
---@param source string
---@return { first: integer, last: integer, text: string }[]
local function strings_of(source)
  local strings, last = {}, 0
  while true do
    local first = source:find("[\"'%[-]", last + 1)
    if not first then return strings end
    local is_string
    last, is_string = token_end(source, first)
    if is_string then
      local literal, before = load("return " .. source:sub(first, last)), strings[#strings]
      local text = literal and literal() or ""
      local gap = before and source:sub(before.last + 1, first - 1)
      if gap and gap:find("^%s*%.%.%s*$") then
        before.last, before.text = last, before.text .. text
      else
        strings[#strings + 1] = { first = first, last = last, text = text }
      end
    end
  end
end

local count = 0
for i = 2, #arg do
  local file <close> = assert(io.open(arg[i], "rb"))
  local source = file:read("a")
  for _, found in ipairs(strings_of(source)) do
    local before, text = source:sub(1, found.first - 1), found.text
    local is_stage = text:find("void%s+main%s*%b()%s*%b{}") and not text:find("%%[sd]%f[%W]")
    if is_stage and not (source:find("^%s*%.%.", found.last + 1) or before:find("%.%.%s*$")) then
      count = count + 1
      local name = count .. (text:find("gl_Position") and ".vert" or ".frag")
      local copy <close> = assert(io.open(arg[1] .. "/" .. name, "wb"))
      assert(copy:write(text, "\n"))
      print(("%s %s:%d"):format(name, arg[i], select(2, before:gsub("\n", "")) + 1))
    end
  end
end
