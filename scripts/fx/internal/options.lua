--- Reads the options tables of the library, so that its errors read like the runtime's.
---
---     local o = options.check("rain.new", given, { rate = 10, cover = options.NONE })
---     options.positive("rain.new", o, "rate")
---
--- Call these from the public function itself: errors name the line that called that function.
local quick = require("fx.internal.quick_checks")

local options = {}

---The default of an option that has none. It may be of any type, and is nil if left out.
options.NONE = setmetatable({}, { __name = "no default" })

---The default of an option that must be given. It may be of any type.
options.REQUIRED = setmetatable({}, { __name = "required" })

local CALLER = 3 -- levels up from here: the library's function, then the scene
local EXPECTED = { number = "a finite number", boolean = "true or false", string = "a string" }

---Edits between two names, ignoring case; swapping neighbours counts as one.
---@param a string
---@param b string
---@return integer
local function distance(a, b)
  a, b = a:lower(), b:lower()
  local edits = {}
  for i = 0, #a do
    edits[i] = { [0] = i }
    for j = 1, #b do
      local best = j
      if i > 0 then
        local differs = a:byte(i) == b:byte(j) and 0 or 1
        best = math.min(edits[i - 1][j - 1] + differs, edits[i - 1][j] + 1, edits[i][j - 1] + 1)
      end
      if i > 1 and j > 1 and a:byte(i) == b:byte(j - 1) and a:byte(i - 1) == b:byte(j) then
        best = math.min(best, edits[i - 2][j - 2] + 1)
      end
      edits[i][j] = best
    end
  end
  return edits[#a][#b]
end

---@param known table<string, any>
---@return string[]
local function sorted_names(known)
  local names = {}
  for name in pairs(known) do
    names[#names + 1] = name
  end
  table.sort(names)
  return names
end

---@param name string
---@param known table<string, any>
---@return string
local function hint(name, known)
  local names, nearest, fewest = sorted_names(known), nil, 2 + #name // 4
  for _, candidate in ipairs(names) do
    local edits = distance(name, candidate)
    if edits < fewest then
      nearest, fewest = candidate, edits
    end
  end
  if nearest then return ("did you mean '%s'?"):format(nearest) end
  return "known: " .. (#names > 0 and table.concat(names, ", ") or "none")
end

---@param where string
---@param key string
---@param expected string
---@param value any
---@return string
local function mismatch(where, key, expected, value)
  local got = type(value) == "number" and tostring(value) or type(value)
  if got == "table" and #value > 0 then got = "a list of " .. #value end
  return ("%s: option '%s' must be %s, got %s"):format(where, key, expected, got)
end

---@param value any
---@return boolean
local function is_finite(value)
  return type(value) == "number" and value - value == 0
end
options.is_finite = is_finite

---Whether a value is a number from `least` to `most`. NaN is not.
---@param value any
---@param least number
---@param most number
---@return boolean
function options.is_within(value, least, most)
  return type(value) == "number" and value >= least and value <= most
end

---Raises if `value` cannot be indexed that far.
---@param value any
---@param size integer
---@return boolean
local function holds_numbers(value, size)
  for i = 1, size do
    if not is_finite(value[i]) then return false end
  end
  return true
end

---Returns a new table of the given options over the defaults. An unknown key is an error. So is a
---value of another type than its default, where that is a number, a boolean or a string.
---@param where string The public function's name, such as "rain.new".
---@param given table|nil
---@param defaults table<string, any>
---@return table
function options.check(where, given, defaults)
  local merged = quick.merge(given, defaults, options.NONE, options.REQUIRED)
  if merged then return merged end
  if given ~= nil and type(given) ~= "table" then
    error(("%s: expected a table of options, got %s"):format(where, type(given)), CALLER)
  end
  merged = {}
  for key, value in pairs(given or {}) do
    if type(key) ~= "string" then
      local known = table.concat(sorted_names(defaults), ", ")
      error(("%s: options need names (known: %s)"):format(where, known), CALLER)
    elseif defaults[key] == nil then
      error(("%s: unknown option '%s' (%s)"):format(where, key, hint(key, defaults)), CALLER)
    end
    local kind = type(defaults[key])
    if EXPECTED[kind] and (type(value) ~= kind or (kind == "number" and not is_finite(value))) then
      error(mismatch(where, key, EXPECTED[kind], value), CALLER)
    end
    merged[key] = value
  end
  for key, default in pairs(defaults) do
    if merged[key] == nil and default ~= options.NONE then
      if default == options.REQUIRED then
        error(("%s: option '%s' is required"):format(where, key), CALLER)
      end
      merged[key] = default
    end
  end
  return merged
end

---Raises unless each of the named options is above 0, or left out.
---@param where string
---@param merged table From `options.check`.
---@param ... string
function options.positive(where, merged, ...)
  for i = 1, select("#", ...) do
    local key = select(i, ...)
    local value = merged[key]
    if value ~= nil and not (is_finite(value) and value > 0) then
      error(mismatch(where, key, "a number above 0", value), CALLER)
    end
  end
end

---Raises unless an option has one of the given Lua types, or is left out.
---@param where string
---@param merged table From `options.check`.
---@param key string
---@param ... type
function options.kind(where, merged, key, ...)
  local value = merged[key]
  for i = 1, select("#", ...) do
    if value == nil or type(value) == select(i, ...) then return end
  end
  error(mismatch(where, key, "a " .. table.concat({ ... }, " or a "), value), CALLER)
end

---Raises unless each of the named options is a vector or list of `size` numbers, or left out.
---@param where string
---@param merged table From `options.check`.
---@param size integer
---@param ... string
function options.vector(where, merged, size, ...)
  for i = 1, select("#", ...) do
    local key = select(i, ...)
    local value = merged[key]
    local sound = value == nil or quick.is_vector(value, size)
    if not sound and select(2, pcall(holds_numbers, value, size)) ~= true then
      error(mismatch(where, key, size .. " finite numbers", value), CALLER)
    end
  end
end

---Raises unless `min` and `max`, which `options.vector` has passed, are the corners of a rectangle.
---@param where string
---@param merged table From `options.check`.
function options.rectangle(where, merged)
  local low, high = merged.min, merged.max
  if #low ~= 2 or #high ~= 2 or high[1] <= low[1] or high[2] <= low[2] then
    error(where .. ": 'min' and 'max' must each be an x and a z, with max above min", CALLER)
  end
end

---Returns `choices[name]`, or raises with the nearest name.
---@generic T
---@param where string
---@param what string What is being chosen, such as "look".
---@param name any
---@param choices table<string, T>
---@return T
function options.choose(where, what, name, choices)
  if choices[name] == nil then
    name = tostring(name)
    error(("%s: unknown %s '%s' (%s)"):format(where, what, name, hint(name, choices)), CALLER)
  end
  return choices[name]
end

---Returns `choices[name]`, or raises with the list of all the names.
---@generic T
---@param where string
---@param what string What is being chosen, such as "surface".
---@param name any
---@param choices table<string, T>
---@return T
function options.one_of(where, what, name, choices)
  if choices[name] == nil then
    local known = table.concat(sorted_names(choices), ", ")
    error(("%s: unknown %s '%s' (known: %s)"):format(where, what, tostring(name), known), CALLER)
  end
  return choices[name]
end

return options
