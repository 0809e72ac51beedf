--- Runs in a test's own Lua state: gathers the file's tests, and runs one with its `t`.
local values = require("tools.test.values")

---@class test.CaseHost
---@field where fun(): string The "file:line: " of the test's code that is running.
---@field hint fun(name: string, known: table): string Suggests the nearest key.
---@field components test.Components
---@field open fun(name: string, options?: table): userdata
---@field picture fun(value: any): fx.Image? Of a scene, texture or image; nil for other values.
---@field layers fun(value: any): "face"|"slice"|nil, integer? Of a texture that has more than one.
---@field warn fun(message: string)
---@field is_image fun(value: any): boolean
---@field frame_fault fun(image: fx.Image): string? The first NaN or infinity on the way to a scene's image.
---@field non_finite fun(image: fx.Image): integer, integer?, integer? How many pixels, and the first.
---@field difference fun(a: fx.Image, b: fx.Image, options?: table): number, number
---@field snapshot fun(image: fx.Image, name: string, options?: table)
---@field motion fun(scene: any, name: string, options?: table)
---@field skip fun(reason: string)
---@field lines_of fun(body: function): integer?, integer? If the test file itself defines it, on the line that is running.

---@class test.Declared
---@field name string
---@field where string
---@field first? integer Its body's first line.
---@field last? integer

local DEFAULT_TOLERANCE = 1e-6

local case = {}
local type = type
local describe = values.describe

---@param finding test.Finding
---@return string
local function place(finding)
  return finding.path == "" and "" or "at " .. finding.path .. ": "
end

---Says what a draw did to `fx.state`.
---@param host test.CaseHost
---@param before table<string, table>
---@param after table<string, table>
---@return string?
function case.describe_change(host, before, after)
  for name, state in pairs(after) do
    local finding = values.find_difference(state, before[name], host.components, function(a, b)
      return a == b or (a ~= a and b ~= b)
    end)
    if finding then
      return ("fx.draw changed fx.state%s, which only fx.update may do: %s%s became %s"):format(
        name == "" and "" or ("(%q)"):format(name),
        place(finding),
        describe(finding.expected),
        describe(finding.actual)
      )
    end
  end
end

---@param host test.CaseHost
---@param declared_at string Stands in for the test's line, which a tail call erases.
---@return table t
---@return fun(): integer count Of the assertions made so far.
local function new_tester(host, declared_at)
  local t, count = {}, 0

  local function where()
    local line = host.where()
    return line ~= "" and line or declared_at
  end

  local function fail(note, format, ...)
    error(where() .. (note and tostring(note) .. ": " or "") .. format:format(...), 0)
  end

  ---Calls the host so that a bad argument is blamed on the test's line rather than on ours.
  local function ask(action, ...)
    local ok, first, second = pcall(action, ...)
    if ok then return first, second end
    error((first:match "^[^\n]-:%d+:" and "" or where()) .. first, 0)
  end

  local function enter(self, name)
    if self ~= t then fail(nil, "write t:%s(...), with a colon", name) end
  end

  local function begin_assertion(self, name)
    enter(self, name)
    count = count + 1
  end

  local function check_picture(value, name)
    local layer = host.layers(value)
    if layer then
      local format = "t:%s sees only the first %s; give it texture:read { %s = n } for each"
      host.warn(format:format(name, layer, layer))
    end
    return host.picture(value)
      or fail(nil, "t:%s needs a scene, a texture or an image, got %s", name, describe(value))
  end

  ---Whether two values are images, in which case they have been compared.
  local function compare_images(actual, expected, tolerance, note)
    if not (host.is_image(actual) and host.is_image(expected)) then return false end
    local options = { tolerance = tolerance, outliers = 0, alpha = true }
    local share, largest = host.difference(actual, expected, options)
    if share > 0 then
      local format = "expected images within %g, but %.3g%% of the pixels differ, by up to %g"
      fail(note, format, tolerance, 100 * share, largest)
    end
    return true
  end

  function t:open(name, options)
    enter(self, "open")
    return (ask(host.open, name, options))
  end

  function t:ok(value, note)
    begin_assertion(self, "ok")
    if not value then fail(note, "expected a true value, got %s", describe(value)) end
    if type(value) == "function" then
      host.warn("t:ok passes for any function, and does not call it")
    elseif type(value) == "number" and type(note) == "number" then
      host.warn("t:ok passes for any number, and takes the second as a note; compare them")
    end
  end

  function t:equal(actual, expected, note)
    begin_assertion(self, "equal")
    if compare_images(actual, expected, 0, note) then return end
    local finding = values.find_difference(actual, expected, host.components, function(a, b)
      return a == b
    end)
    if not finding then return end
    local wanted, got = describe(finding.expected), describe(finding.actual)
    fail(note, "%sexpected %s, got %s", place(finding), wanted, got)
  end

  function t:near(actual, expected, tolerance, note)
    begin_assertion(self, "near")
    if tolerance == nil then tolerance = DEFAULT_TOLERANCE end
    if type(tolerance) ~= "number" or tolerance < 0 or tolerance ~= tolerance then
      fail(nil, "t:near's tolerance must be a number of 0 or more, got %s", describe(tolerance))
    end
    if expected == nil then fail(note, "t:near's expected value is nil") end
    if tolerance == math.huge then host.warn("t:near passes for any number, at this tolerance") end
    if compare_images(actual, expected, tolerance, note) then return end
    local finding = values.find_difference(actual, expected, host.components, function(a, b)
      local numbers = type(a) == "number" and type(b) == "number"
      return a == b or (numbers and math.abs(a + 0.0 - b) <= tolerance)
    end)
    if not finding then return end
    local wanted, got = describe(finding.expected), describe(finding.actual)
    fail(note, "%sexpected %s within %s, got %s", place(finding), wanted, describe(tolerance), got)
  end

  function t:between(value, low, high, note)
    begin_assertion(self, "between")
    if
      type(low) ~= "number"
      or type(high) ~= "number"
      or low > high
      or low ~= low
      or high ~= high
    then
      fail(
        nil,
        "t:between needs a low and then a high number, got %s and %s",
        describe(low),
        describe(high)
      )
    end
    if low == -math.huge and high == math.huge then
      host.warn("t:between passes for any number, with these ends")
    end
    local checked = false
    local finding = values.find(value, host.components, function(item)
      checked = true
      return not (type(item) == "number" and item >= low and item <= high)
    end)
    if checked and not finding then return end
    finding = finding or { path = "", actual = value }
    fail(
      note,
      "%sexpected a number from %s to %s, got %s",
      place(finding),
      describe(low),
      describe(high),
      describe(finding.actual)
    )
  end

  function t:skip(reason)
    enter(self, "skip")
    if type(reason) ~= "string" then
      fail(nil, "t:skip needs a reason, got %s", describe(reason))
    end
    host.skip(reason)
    fail(nil, "skipped")
  end

  function t:fails(action, text)
    begin_assertion(self, "fails")
    if type(action) ~= "function" then
      fail(nil, "t:fails needs a function, got %s", describe(action))
    end
    if text ~= nil and type(text) ~= "string" then
      fail(nil, "t:fails needs the text as a string, got %s", describe(text))
    end
    if text == "" then host.warn("t:fails passes for any error, since its text is empty") end
    local ok, raised = pcall(action)
    local wanted = text and "an error with " .. describe(text) or "an error"
    if ok then fail(nil, "expected %s, got none", wanted) end
    local message = tostring(raised)
    -- Or any error at all would hold "wave" in wave_test.lua.
    local names_place = text and (text:find("%.lua") or text:find(":"))
    local searched = names_place and message or message:gsub("^[^\n]-_test%.lua:%d+: ", "")
    if text and not searched:find(text, 1, true) then
      fail(nil, "expected %s, got %s", wanted, describe(message))
    end
    return message
  end

  ---What is wrong with the pixels of a scene, texture or image.
  ---@return string? fault
  ---@return boolean has_pixels
  local function pixel_fault(value)
    local key, layers = host.layers(value)
    for layer = 1, layers or 1 do
      local image = key and value:read { [key] = layer } or host.picture(value)
      if not image then return nil, false end
      local fault = host.frame_fault(image)
      if fault then return "expected a finite frame, but " .. fault, true end
      local bad, x, y = host.non_finite(image)
      if x and y then
        local format =
          "expected finite pixels%s, got %d that are not; the first, at (%d, %d), is %s"
        local part = key and (" in %s %d"):format(key, layer) or ""
        return format:format(part, bad, x, y, describe { image:pixel(x, y) }), true
      end
    end
    return nil, true
  end

  function t:finite(value, note, ...)
    begin_assertion(self, "finite")
    if type(value) == "number" and type(note) == "number" then -- as in t:finite(image:pixel(x, y))
      value, note = { value, note, ... }, nil
    end
    local checked, fault = false, nil
    local finding = values.find(value, host.components, function(item)
      if type(item) == "number" then
        checked = true
        fault = item - item ~= 0 and "expected a finite number, got " .. describe(item) or nil
      else
        local has_pixels
        fault, has_pixels = pixel_fault(item)
        checked = checked or has_pixels
      end
      return fault ~= nil
    end)
    if finding then fail(note, "%s%s", place(finding), fault) end
    if checked then return end
    if type(value) ~= "table" then
      fail(note, "t:finite needs numbers or pixels, got %s", describe(value))
    end
    host.warn("t:finite found no numbers or pixels in " .. describe(value))
  end

  function t:snapshot(subject, name, options)
    begin_assertion(self, "snapshot")
    ask(host.snapshot, check_picture(subject, "snapshot"), name, options)
  end

  function t:motion(scene, name, options)
    begin_assertion(self, "motion")
    ask(host.motion, scene, name, options)
  end

  function t:difference(a, b, options)
    enter(self, "difference")
    local share, largest =
      ask(host.difference, check_picture(a, "difference"), check_picture(b, "difference"), options)
    return share, largest
  end

  setmetatable(t, {
    __index = function(_, key)
      fail(nil, "t has no method '%s' (%s)", key, host.hint(tostring(key), t))
    end,
  })

  return t, function()
    return count
  end
end

---Runs a test file, and then its test number `index`, if that is not 0.
---@param host test.CaseHost
---@param file function
---@param index integer
---@return test.Declared[] tests
function case.run(host, file, index)
  local tests, count, gathering = {}, 0, true
  local chosen, declared_at
  rawset(fx, "test", function(name, body)
    if not gathering then error(host.where() .. "fx.test cannot be called inside a test", 0) end
    if type(name) ~= "string" or type(body) ~= "function" then
      error(host.where() .. "fx.test takes a name and a function", 0)
    end
    count = count + 1
    if index == 0 then
      local first, last = host.lines_of(body)
      tests[count] = { name = name, where = host.where(), first = first, last = last }
    elseif count == index then
      chosen, declared_at = body, host.where()
    end
  end)
  file()
  gathering = false
  if index == 0 then return tests end

  local test = assert(chosen, "the test file changed while it ran")
  local t, count_assertions = new_tester(host, declared_at)
  test(t)
  if count_assertions() == 0 then error(declared_at .. "the test asserts nothing", 0) end
  return {}
end

return case
