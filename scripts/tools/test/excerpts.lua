--- A file runs afresh for each of its tests, so a long one would cost its length squared. This
--- gives each test a copy of the file in which the other tests are blank lines.

local LEAST_TESTS = 32 -- with fewer there is nothing to gain

---Whether some lines are one call of `fx.test` with a literal name, which nothing else can notice.
---@param code string
---@return boolean
local function is_declaration(code)
  local body = code:match '^%s*fx%.test%(%s*"[^"\\]*",%s*(function.*end)%s*%)%s*$'
    or code:match "^%s*fx%.test%(%s*'[^'\\]*',%s*(function.*end)%s*%)%s*$"
  return body ~= nil and load("return { [" .. body .. "] = 1 }") ~= nil
end

---@param source? string The file's text.
---@param tests test.Declared[]
---@return fun(index: integer): integer, string? excerpt A test's number in its copy, and the copy.
return function(source, tests)
  local function whole(index)
    return index, nil
  end
  -- Lua counts a lone carriage return as a line.
  if not source or #tests < LEAST_TESTS or source:find "\r[^\n]" then return whole end
  local lines, by_line = {}, {}
  for line in (source:gsub("^\u{FEFF}", ""):gsub("^#[^\n]*", "") .. "\n"):gmatch "[^\n]*\n" do
    lines[#lines + 1] = line
  end
  for _, test in ipairs(tests) do
    if test.first then by_line[test.first] = by_line[test.first] == nil and test end
  end

  local parts, size, number, cuts = {}, 0, 1, {}
  while number <= #lines do
    local test, part = by_line[number], lines[number]
    local code = test and test.last <= #lines and table.concat(lines, "", number, test.last)
    if code and is_declaration(code) then
      part = ";" .. ("\n"):rep(test.last - number + 1)
      cuts[test], number = { code = code, before = size, after = size + #part }, test.last
    end
    parts[#parts + 1], size, number = part, size + #part, number + 1
  end
  local rest, numbers, left = table.concat(parts), {}, 0
  if not load(rest) then return whole end
  for index, test in ipairs(tests) do
    numbers[index] = left + 1
    if not cuts[test] then left = left + 1 end
  end

  return function(index)
    local cut = cuts[tests[index]]
    return numbers[index],
      cut and rest:sub(1, cut.before) .. cut.code .. rest:sub(cut.after + 1) or rest
  end
end
