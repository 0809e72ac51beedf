--- Results as JUnit XML.
local text = require("tools.test.text")

---@param results test.Result[]
---@return string attributes
local function totals(results)
  local failures, skipped, seconds = 0, 0, 0
  for _, result in ipairs(results) do
    failures = failures + (result.message and 1 or 0)
    skipped = skipped + (result.skipped and 1 or 0)
    seconds = seconds + result.seconds
  end
  local format = 'tests="%d" failures="%d" errors="0" skipped="%d" time="%.3f"'
  return format:format(#results, failures, skipped, seconds)
end

---@param raw string
---@return string
local function attribute(raw)
  return (text.markup(raw):gsub("[\n\t]", { ["\n"] = "&#10;", ["\t"] = "&#9;" }))
end

---@param file test.File
---@param result test.Result
---@return string
local function test_case(file, result)
  local start = ('    <testcase classname="%s" name="%s" time="%.3f"'):format(
    attribute(file.path),
    attribute(result.name),
    result.seconds
  )
  local parts = {}
  if result.message then
    local headline = attribute(result.message:match "[^\n]*")
    parts[1] = ('<failure message="%s">%s</failure>'):format(
      headline,
      text.markup(text.failure(result))
    )
  elseif result.skipped then
    parts[1] = ('<skipped message="%s"/>'):format(attribute(result.skipped))
  end
  if result.printed ~= "" then
    parts[#parts + 1] = ("<system-out>%s</system-out>"):format(text.markup(result.printed))
  end
  if result.warned ~= "" then
    parts[#parts + 1] = ("<system-err>%s</system-err>"):format(text.markup(result.warned))
  end
  if #parts == 0 then return start .. "/>" end
  return ("%s>\n      %s\n    </testcase>"):format(start, table.concat(parts, "\n      "))
end

---@param files test.File[]
---@param renderer string
---@return string
return function(files, renderer)
  local lines, all = {}, {}
  local property = ('<property name="renderer" value="%s"/>'):format(attribute(renderer))
  for _, file in ipairs(files) do
    if #file.results > 0 then
      local name = attribute(file.path)
      lines[#lines + 1] = ('  <testsuite name="%s" %s>'):format(name, totals(file.results))
      lines[#lines + 1] = "    <properties>" .. property .. "</properties>"
      for _, result in ipairs(file.results) do
        all[#all + 1] = result
        lines[#lines + 1] = test_case(file, result)
      end
      lines[#lines + 1] = "  </testsuite>"
    end
  end
  table.insert(lines, 1, '<?xml version="1.0" encoding="UTF-8"?>')
  table.insert(lines, 2, ('<testsuites name="rainbox" %s>'):format(totals(all)))
  return table.concat(lines, "\n") .. "\n</testsuites>\n"
end
