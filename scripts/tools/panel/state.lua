-- The sidebar's page that browses `fx.state` as a tree.

local canvas = require("canvas")
local theme = require("theme")
local ui = require("ui")

local state = {}

local PAGE, INDENT = 40, 12
local BYTES_PER_FRAME = 100000 -- a larger state is copied less often

local limits = {} ---@type table<string, integer> How many entries each open table shows, by path.
local copy, copied_at, wait = {}, "", 0

local function refresh()
  local status = ui.status
  local now = status.path .. ":" .. status.generation .. ":" .. status.tick
  wait = wait - 1
  if now == copied_at or (wait > 0 and not status.paused and not status.halted) then return end
  local fresh, bytes = ui.host.state()
  copy, copied_at, wait = fresh or copy, now, (bytes or 0) // BYTES_PER_FRAME
end

---@param value any
---@param digits integer
---@return string
local function spell(value, digits)
  if type(value) == "string" then return ('"%s"'):format(value:sub(1, 400)) end
  if math.type(value) == "float" then return ("%." .. digits .. "g"):format(value) end
  if type(value) ~= "userdata" or digits > 6 then return tostring(value) end
  local parts = {}
  for number in tostring(value):gsub("^[^(]*", ""):gmatch("[^(),%s]+") do
    parts[#parts + 1] = tonumber(number) and ("%.3g"):format(tonumber(number)) or number
  end
  return table.concat(parts, ", ")
end

local function count(entries)
  local total = 0
  for _ in pairs(entries) do
    total = total + 1
  end
  return total
end

local branch

local function entry(column, path, name, value, open_by_default)
  local inner = { x = column.x + INDENT, y = column.y, w = column.w - INDENT }
  if type(value) ~= "table" then
    if ui.over(ui.pair(inner, name, spell(value, 6))) then ui.tip = spell(value, 17) end
    column.y = inner.y
    return
  end
  local row = ui.row(column)
  local limit = limits[path] or (open_by_default and PAGE or 0)
  if ui.over(row) then ui.fill(row, theme.well, 4) end
  if limit > 0 then
    canvas.box(row.x + 1, row.y + 8, 8, 5, theme.dim, 0, canvas.DOWN)
  else
    canvas.box(row.x + 3, row.y + 6, 5, 8, theme.dim, 0, canvas.RIGHT)
  end
  ui.pair(inner, name, ("{%d}"):format(count(value)), theme.accent)
  if ui.clicked(path, row) then limits[path] = limit > 0 and 0 or PAGE end
  if inner.w < 120 then inner = column end -- deep trees stop indenting
  if limit > 0 then branch(inner, path, value, limit) end
  column.y = inner.y
end

function branch(column, path, entries, limit)
  local shown = 0
  for key, value in pairs(entries) do
    if shown == limit then
      if ui.chips(path .. "/more", column, { "more" }) then limits[path] = limit + PAGE end
      return
    end
    shown = shown + 1
    local name = type(key) == "string" and key
      or ("[%s]"):format(type(key) == "table" and "table" or key)
    entry(column, path .. "/" .. name, name, value, false)
  end
end

---@param column panel.Column
function state.page(column)
  refresh()
  if not next(copy) then ui.note(column, "The scene has no fx.state.") end
  for name, value in pairs(copy) do
    entry(column, "state/" .. name, name == "" and "fx.state" or name, value, true)
  end
end

return state
