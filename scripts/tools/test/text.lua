--- Makes a test's names and messages safe to show, whatever bytes they hold.
local text = {}

local REPLACEMENT = "\u{FFFD}"
local MOST_SOURCE_LINES, MOST_SOURCE_BYTES = 6, 200
local ENTITIES = { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ['"'] = "&quot;" }

---Valid UTF-8 with no control character but newline and tab, and nothing that XML forbids.
---@param raw string
---@return string
function text.printable(raw)
  local parts, from = {}, 1
  while true do
    local valid, bad = utf8.len(raw, from)
    if valid then break end
    parts[#parts + 1] = raw:sub(from, bad - 1)
    from = bad + 1
  end
  parts[#parts + 1] = raw:sub(from)
  local clean = table.concat(parts, REPLACEMENT):gsub("\xEF\xBF[\xBE\xBF]", REPLACEMENT)
  return (clean:gsub("[\0-\8\11-\31\127]", REPLACEMENT))
end

---For the body of an element or a double-quoted attribute, in HTML or XML.
---@param raw string
---@return string
function text.markup(raw)
  return (text.printable(raw):gsub('[&<>"]', ENTITIES))
end

---The code that starts on a line, up to where its brackets close, with line numbers.
---@param source string
---@param first integer
---@return string?
function text.statement(source, first)
  local lines, number, depth, indent = {}, 0, 0, nil
  for line in source:gsub("^\u{FEFF}", ""):gmatch "([^\n]*)\n?" do
    number = number + 1
    if number >= first then
      indent = indent or line:match "^[ \t]*"
      local code = line:gsub("^" .. indent, ""):gsub("\r$", "")
      lines[#lines + 1] = ("    %d | %s"):format(number, code:sub(1, MOST_SOURCE_BYTES))
      local bare = code:gsub('%b""', ""):gsub("%-%-.*", "")
      depth = depth + select(2, bare:gsub("%(", "")) - select(2, bare:gsub("%)", ""))
      if depth <= 0 or #lines == MOST_SOURCE_LINES then break end
    end
  end
  return lines[1] and table.concat(lines, "\n")
end

---A failed result's message, with the calls that led to it if they add anything.
---@param result test.Result
---@return string
function text.failure(result)
  local lines = { result.message, result.source }
  local calls = result.traceback or ""
  local place = calls:match "^%s*(.-:%d+:)"
  local repeats = not calls:find "\n." and place and result.message:sub(1, #place) == place
  for line in (repeats and "" or calls):gmatch "[^\n]+" do
    if lines[#lines] ~= "    " .. line then lines[#lines + 1] = "    " .. line end
  end
  return table.concat(lines, "\n")
end

return text
