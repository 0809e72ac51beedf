--- Results as JUnit XML.
local text = require("tools.test.text")

---@param results test.Result[]
---@return string attributes
local function totals(results)
  local failures, seconds = 0, 0
  for _, result in ipairs(results) do
    failures = failures + (result.message and 1 or 0)
    seconds = seconds + result.seconds
  end
  return ('tests="%d" failures="%d" errors="0" time="%.3f"'):format(#results, failures, seconds)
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
  if not result.message then return start .. "/>" end
  return ('%s>\n      <failure message="%s">%s</failure>\n    </testcase>'):format(
    start,
    attribute(result.message:match "[^\n]*"),
    text.markup(text.failure(result))
  )
end

---@param files test.File[]
---@return string
return function(files)
  local lines, all = {}, {}
  for _, file in ipairs(files) do
    if #file.results > 0 then
      local name = attribute(file.path)
      lines[#lines + 1] = ('  <testsuite name="%s" %s>'):format(name, totals(file.results))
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
