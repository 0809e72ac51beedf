---The calendar. A scene cannot read the clock, so the date at time 0 is a parameter.
local date = {}

local PATTERN = "^(%d%d%d%d)%-(%d%d)%-(%d%d)[ T](%d%d):(%d%d):?(%d?%d?)$"
local DAY_S = 86400
local MONTH_DAYS = { 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31 }

---@class shadertoy.Date
---@field year integer
---@field month integer From 1.
---@field day integer From 1.
---@field seconds number Since midnight.

---@param year integer
---@param month integer
---@return integer
local function days_in(year, month)
  local leap = year % 4 == 0 and (year % 100 ~= 0 or year % 400 == 0)
  return month == 2 and leap and 29 or MONTH_DAYS[month] or 0
end

---Declares the parameter `date`, and returns its value.
---@param path string To blame.
---@return shadertoy.Date
function date.declare(path)
  fx.param("date", "2024-06-15 10:09:30", { help = "The date and time at the start" })
  local text = fx.params.date
  local fields = { (text:find(":") and text or text .. " 00:00"):match(PATTERN) }
  for i = 1, 6 do
    fields[i] = tonumber(fields[i]) or 0
  end
  local year, month, day, hour, minute, second = table.unpack(fields)
  if day < 1 or day > days_in(year, month) or hour > 23 or minute > 59 or second > 59 then
    error(
      ("%s:1: the date '%s' is not a day and time like 2024-06-15 10:09:30"):format(path, text),
      0
    )
  end
  return { year = year, month = month, day = day, seconds = (hour * 60 + minute) * 60 + second }
end

---@param start shadertoy.Date
---@param elapsed_s number
---@return shadertoy.Date
function date.after(start, elapsed_s)
  local year, month, seconds = start.year, start.month, start.seconds + elapsed_s
  local day = start.day + math.floor(seconds / DAY_S)
  while day > days_in(year, month) do
    day, year, month = day - days_in(year, month), year + math.floor(month / 12), month % 12 + 1
  end
  return { year = year, month = month, day = day, seconds = seconds % DAY_S }
end

return date
