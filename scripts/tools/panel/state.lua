-- The sidebar's page that browses and edits `fx.state` as a tree. It asks the scene only for the
-- tables that are open.

local canvas = require("canvas")
local number = require("number")
local theme = require("theme")
local ui = require("ui")

local state = {}

local PAGE, INDENT = 40, 12
local LARGE = 1000 -- entries; sorting more in every frame would slow the scene

local limits = {} ---@type table<string, integer> How many entries each open table shows, by id.
local listed = {} ---@type table<string, { moment: string, limit: integer, list: panel.Entries }>
local edits = 0
local refusal ---@type { id: string, message: string }?

---Call after anything that changes the state between ticks.
function state.changed()
  edits = edits + 1
end

---While a scene plays, a large table keeps the keys that it was listed with, until half have gone.
---@return panel.Entries
local function entries_of(id, path, limit)
  local status = ui.status
  local old = listed[id] and listed[id].limit == limit and listed[id]
  local moment = table.concat({ status.path, status.generation, edits, status.tick }, ":")
  if old and old.moment == moment then return old.list end
  local list
  if
    old
    and old.list.count > LARGE
    and not status.paused
    and #old.list > math.min(limit, LARGE) // 2
  then
    local keys = {}
    for i, entry in ipairs(old.list) do
      keys[i] = entry.key
    end
    list = ui.host.list_state { path = path, limit = limit, keys = keys }
    if list then list.count = old.list.count end
  end
  list = list or ui.host.list_state { path = path, limit = limit } or { count = 0 }
  listed[id] = { moment = moment, limit = limit, list = list }
  return list
end

---As Lua, with every digit.
---@param entry panel.Entry
---@return string
local function exact(entry)
  local value = entry.value
  if entry.type == "string" then return (("%q"):format(value):gsub("\\\n", "\\n")) end
  if math.type(value) ~= "float" then return tostring(value) end
  for digits = 15, 16 do
    local text = ("%." .. digits .. "g"):format(value)
    if tonumber(text) == value then return text end
  end
  return ("%.17g"):format(value)
end

local function brief(entry)
  if entry.type ~= "userdata" then return exact(entry) end
  local parts = {}
  for word in entry.value:gsub("^[^(]*", ""):gmatch("[^(),%s]+") do
    parts[#parts + 1] = tonumber(word) and ("%.3g"):format(tonumber(word)) or word
  end
  return table.concat(parts, " ")
end

---@return string? entered
local function value_control(id, rect, entry)
  local text, value = exact(entry), entry.value
  if entry.type == "boolean" then
    return ui.switch(id, rect, value) and tostring(not value) or nil
  end
  if ui.over(rect) and not ui.has_focus(id) and entry.type ~= "number" then ui.tip = text end
  if entry.type == "number" and math.abs(value) < math.huge then
    if ui.over(rect) and #text > 8 and not ui.has_focus(id) then ui.tip = text end
    return number.box(id, rect, text, { step = math.type(value) == "integer" and 1 or nil })
  end
  -- The start of a long string must not be taken for all of it.
  return ui.field(id, rect, entry.cut and "…" or text, { shown = brief(entry) })
end

local function value_row(column, id, path, name, entry)
  local row = ui.row(column)
  if ui.visible(row) or ui.has_focus(id) then
    local rect = ui.rect(row.x + INDENT, row.y + 1, row.w - INDENT, row.h - 2)
    local box = ui.cut_right(rect, math.floor(math.min(row.w * 0.56, 260)))
    canvas.text(canvas.fit(name, rect.w), rect.x, row.y + row.h / 2, theme.dim)
    local text = value_control(id, box, entry)
    if text and text ~= exact(entry) then
      local done, message = ui.host.edit_state { path = path, key = entry.key, text = text }
      refusal = not done and { id = id, message = message:gsub("^.-prompt:1: ", "") } or nil
      state.changed()
    end
  end
  if refusal and refusal.id == id then ui.note(column, refusal.message, theme.bad) end
end

local branch

local function table_row(column, id, path, name, entry)
  local row = ui.row(column)
  local limit = limits[id] or (#path == 0 and PAGE or 0)
  if ui.over(row) then ui.fill(row, theme.well, 4) end
  ui.fold_mark(row.x, row.y + row.h / 2, limit > 0)
  if ui.clicked(id, row) then limits[id] = limit > 0 and 0 or PAGE end
  local inner_path = { table.unpack(path) }
  inner_path[#path + 1] = entry.key
  local list = limit > 0 and entries_of(id, inner_path, limit)
  local size = list and list.count or entry.size .. (entry.or_more and "+" or "")
  local inner = { x = row.x + INDENT, y = row.y, w = row.w - INDENT }
  ui.pair(inner, name, ("{%s}"):format(size), theme.accent)
  if not list then return end
  if inner.w < 140 then inner = column end -- deep trees stop indenting
  branch(inner, id, inner_path, list)
  if list.count > limit and ui.chips(id .. "/more", inner, { "more" }) then
    limits[id] = limit + PAGE
  end
  column.y = inner.y
end

local function name_of(key)
  if type(key) == "table" then return ("[object %d]"):format(key[1]) end
  return type(key) == "string" and key or ("[%s]"):format(key)
end

function branch(column, id, path, list)
  for _, entry in ipairs(list) do
    local name = #path == 0 and entry.key == "" and "fx.state" or name_of(entry.key)
    local row = entry.type == "table" and table_row or value_row
    row(column, id .. "/" .. name, path, name, entry)
  end
end

---@param column panel.Column
function state.page(column)
  if ui.got("press") then refusal = nil end
  local list = entries_of("state", {}, math.maxinteger)
  if #list == 0 then ui.note(column, "The scene has no fx.state.") end
  branch(column, "state", {}, list)
end

return state
