-- Finds the mistakes in a plan that the library's builders cannot, and says where theirs are.
local check = {}

local SECTIONS = "cars festoons furniture left_shops models poles right_shops road statue "
  .. "signals traffic trees walkers"
local ROAD = "crossing hollows pavement width"
local WIDTHS = { width = { 5, 20 }, pavement = { 3, 6 } } -- metres

local function fail(where, format, ...)
  error(("plan.lua: %s: " .. format):format(where, ...), 0)
end

---Refuses a key that is not among the names. Numbered entries pass.
---@param where string
---@param given table
---@param names string With spaces between them.
function check.keys(where, given, names)
  for key in pairs(given) do
    if type(key) == "string" and not (" " .. names .. " "):find(" " .. key .. " ", 1, true) then
      fail(where, "unknown name '%s' (known: %s)", key, (names:gsub(" ", ", ")))
    end
  end
end

---Calls a function, and puts a place in the plan before any error.
---@param where string
---@param build function
---@param ... any
function check.within(where, build, ...)
  local ok, message = pcall(build, ...)
  if not ok then fail(where, "%s", (tostring(message):gsub("^.-%.lua:%d* ?:? ?", ""))) end
end

---Calls a function with each spot of a list.
---@param where string
---@param spots? table[]
---@param build fun(spot: table, index: integer)
function check.spots(where, spots, build)
  if spots and not spots[1] and next(spots) then fail(where, "put { } around each entry") end
  for i, spot in ipairs(spots or {}) do
    local place = ("%s[%d]"):format(where, i)
    if type(spot) ~= "table" or type(spot[1]) ~= "number" or type(spot[2]) ~= "number" then
      fail(place, "expected two numbers and then any options, such as { 4, -10 }")
    end
    check.within(place, build, spot, i)
  end
end

---@param plan table
---@return table plan
function check.plan(plan)
  check.keys("plan", plan, SECTIONS)
  local road = plan.road or {}
  check.keys("road", road, ROAD)
  for name, range in pairs(WIDTHS) do
    if type(road[name]) ~= "number" or road[name] < range[1] or road[name] > range[2] then
      fail("road", "'%s' must be from %d to %d metres", name, range[1], range[2])
    end
  end
  if type(road.crossing) ~= "number" then fail("road", "'crossing' must be a z, such as -15") end
  check.spots("statue", { plan.statue }, function() end)
  check.spots("road.hollows", road.hollows, function(hollow)
    assert(
      hollow.width and hollow.length and hollow.depth,
      "it needs a width, a length and a depth"
    )
  end)
  return plan
end

return check
