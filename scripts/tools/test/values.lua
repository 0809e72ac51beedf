--- Compares and describes the values that tests assert on.
local values = {}

---@alias test.Components fun(value: any): number[]? The numbers of a vector, quaternion or matrix.

local MOST_ENTRIES = 16 -- that a description shows of one table
local MOST_BYTES = 400 -- and of one string
local MOST_DEPTH = 3

---@param number number
---@return string text The shortest that reads back as the same number.
local function describe_number(number)
  if number ~= number then return "nan" end
  if math.type(number) == "integer" then return tostring(number) end
  for digits = 14, 16 do
    local text = ("%." .. digits .. "g"):format(number)
    if tonumber(text) == number then return text end
  end
  return ("%.17g"):format(number)
end

---@param key any
---@return boolean
local function is_name(key)
  return type(key) == "string" and key:match "^[%a_][%w_]*$" ~= nil
end

---A value on one line, shortened if it is large.
---@param value any
---@param depth? integer
---@return string
function values.describe(value, depth)
  depth = depth or 1
  if type(value) == "number" then return describe_number(value) end
  if type(value) == "string" then
    local quoted = ("%q"):format(value:sub(1, MOST_BYTES)):gsub("\\\n", "\\n")
    return #value > MOST_BYTES and ("%s... (%d bytes)"):format(quoted, #value) or quoted
  end
  if type(value) ~= "table" then return tostring(value) end
  if depth > MOST_DEPTH then return "{...}" end
  local parts = {}
  for key, item in pairs(value) do
    if #parts == MOST_ENTRIES then
      parts[#parts + 1] = "..."
      break
    end
    local label = key == #parts + 1 and ""
      or is_name(key) and key .. " = "
      or "[" .. values.describe(key, depth + 1) .. "] = "
    parts[#parts + 1] = label .. values.describe(item, depth + 1)
  end
  return #parts == 0 and "{}" or "{ " .. table.concat(parts, ", ") .. " }"
end

---@class test.Finding
---@field path string From the outermost value, such as "impacts[2].wave"; empty for that value.
---@field actual any
---@field expected any

---@param finding test.Finding
---@param key any
---@return test.Finding
local function under(finding, key)
  local step = is_name(key) and key or "[" .. values.describe(key) .. "]"
  finding.path = step .. (finding.path:match "^[^%[]" and "." or "") .. finding.path
  return finding
end

---The first place at which two values differ. Tables are compared by their contents.
---@param actual any
---@param expected any
---@param components test.Components
---@param same fun(a: any, b: any): boolean Judges what is not a table.
---@return test.Finding?
function values.find_difference(actual, expected, components, same)
  local seen = {}
  local function visit(a, b)
    local left, right = components(a) or a, components(b) or b
    if type(left) ~= "table" or type(right) ~= "table" then
      return not same(a, b) and { path = "", actual = a, expected = b } or nil
    end
    seen[left] = seen[left] or {}
    if seen[left][right] then return nil end
    seen[left][right] = true
    for key, item in pairs(right) do
      local finding = visit(left[key], item)
      if finding then return under(finding, key) end
    end
    for key, item in pairs(left) do
      if right[key] == nil then return under({ path = "", actual = item }, key) end
    end
  end
  return visit(actual, expected)
end

---The first item within a value, however deep, that `matches`.
---@param value any
---@param components test.Components
---@param matches fun(item: any): boolean
---@return test.Finding?
function values.find(value, components, matches)
  return values.find_difference(value, value, components, function(item)
    return not matches(item)
  end)
end

return values
