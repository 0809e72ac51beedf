-- The sidebar's page of parameters: a row for each, with its name on the left.

local canvas = require("canvas")
local color = require("color")
local keys = require("keys.store")
local menu = require("menu")
local number = require("number")
local presets = require("presets")
local sheet = require("keys.sheet")
local theme = require("theme")
local ui = require("ui")

local params = {}

local AXES, CHANNELS = { "x", "y", "z", "w" }, { "r", "g", "b", "a" }
local RESET_WIDTH, KEY_WIDTH, LEAST_DIGITS = 14, 13, 4

local open_picker ---@type string?
local folded = {} ---@type table<string, boolean> By group.
-- A change that needs a replay is not in `param.text` until the replay ends, and must not be sent
-- again meanwhile, which would start it over.
local sent = { name = "", text = "" }

---@param param panel.Param
---@param text? string
local function send(param, text)
  if not text or text == param.text then return end
  if #keys.list(param.name) > 0 then return keys.set_here(param.name, text) end
  if ui.held and sent.name == param.name and sent.text == text then return end
  sent.name, sent.text = param.name, text
  ui.host.set_param(param.name, text)
end

local function split(text)
  local words, values = {}, {}
  for word in text:gmatch("[^,]+") do
    words[#words + 1], values[#values + 1] = word, tonumber(word) or 0
  end
  return words, values
end

local function is_color(param)
  local plain = not (param.min or param.max or param.labels)
  return param.type == "vector" and plain and #split(param.text) >= 3
end

---@return panel.Rect
local function control_row(column)
  local row = ui.row(column)
  return ui.rect(row.x, row.y + 1, row.w, row.h - 2)
end

---A box for each component: beside the name if there is room, or else under it.
local function vector_control(id, column, rect, param, labels)
  local words = split(param.text)
  local _, defaults = split(param.default)
  local letters = canvas.width(canvas.clean(table.concat(labels, "", 1, #words)))
  local needed = letters + #words * (LEAST_DIGITS * canvas.char_width + 12)
  if not rect or needed > rect.w then rect = control_row(column) end
  local spare, x = (rect.w + 2 - math.min(letters, rect.w / 2)) / #words, rect.x
  for i, word in ipairs(words) do
    local share = letters > 0 and canvas.width(canvas.clean(labels[i])) / letters or 0
    local box = ui.rect(x, rect.y, spare + share * math.min(letters, rect.w / 2) - 2, rect.h)
    local look =
      { default = defaults[i], label = labels[i], color = #labels[i] == 1 and theme.axes[i] or nil }
    local text = number.box(id .. "/" .. i, box, word, param, look)
    if text then
      words[i] = text
      send(param, table.concat(words, ","))
    end
    x = x + box.w + 2
  end
end

local function color_control(id, column, rect, param)
  local _, values = split(param.text)
  local swatch = ui.cut_right(rect, 30)
  ui.fill(swatch, theme.track, 4)
  canvas.box(swatch.x + 1, swatch.y + 1, swatch.w - 2, swatch.h - 2, color.opaque(values), 3)
  if ui.clicked(id .. "/swatch", swatch) then open_picker = open_picker ~= id and id or nil end
  local short = {}
  for i, value in ipairs(values) do
    short[i] = ("%.2f"):format(value):gsub("%.?0+$", "")
  end
  send(param, ui.field(id .. "/text", rect, param.text, { shown = table.concat(short, " ") }))
  if open_picker ~= id then return end
  vector_control(id, column, nil, param, CHANNELS)
  local picked = color.picker(id, column, values)
  if not picked then return end
  local words = {}
  for i, value in ipairs(picked) do
    words[i] = ("%g"):format(math.floor(value * 1000 + 0.5) / 1000)
  end
  send(param, table.concat(words, ","))
end

---The diamond before the name: it sets a key at the playhead, or removes the one that is there.
local function key_button(id, row, param)
  local rect = ui.rect(row.x - 6, row.y, KEY_WIDTH + 3, row.h)
  local keyed, here = #keys.list(param.name) > 0, keys.here(param.name)
  local tint = here and theme.warm or keyed and theme.accent or ui.over(rect) and theme.text
  ui.diamond(rect.x + 8, rect.y + rect.h / 2, tint or theme.track, 4)
  local tip = here and "remove this key" or "set a key at the playhead"
  if param.read_while_loading then
    tip = tip .. "\nWhile it loads, the scene gets the value at 0 s."
  end
  if not ui.clicked(id .. "/key", rect, tip) then return end
  if here then return keys.remove(param.name, here) end
  keys.set_here(param.name, param.button and "true" or param.text)
  sheet.show(param.name)
end

---Draws the name, with a reset button once it has changed.
local function name_label(id, rect, param)
  local keyed = #keys.list(param.name) > 0
  local changed = keyed or param.text ~= param.default
  local reset = ui.rect(rect.x + rect.w - RESET_WIDTH - 1, rect.y, RESET_WIDTH, rect.h)
  local name = canvas.fit(param.name, rect.w - (changed and RESET_WIDTH or 4))
  canvas.text(name, rect.x, rect.y + rect.h / 2, changed and theme.accent or theme.dim)
  if ui.over(rect) then
    ui.tip = name ~= param.name and param.name .. "\n" .. (param.help or "") or param.help
  end
  local look = { flat = true, tip = "reset to " .. param.default }
  if not (changed and ui.button(id .. "/reset", reset, "×", look)) then return end
  if keyed then return keys.clear(param.name) end
  ui.host.set_param(param.name)
end

---@param column panel.Column
---@param param panel.Param
---@param name_width number
local function control(column, param, name_width)
  local id, row = "param/" .. param.name, control_row(column)
  local rect = ui.rect(row.x + name_width, row.y, row.w - name_width, row.h)
  key_button(id, row, param)
  if param.button then
    local look = { on = param.text == "true", tip = param.help }
    if ui.button(id, rect, (param.name:gsub("_", " ")), look) then ui.host.press(param.name) end
    return
  end
  name_label(id, ui.rect(row.x + KEY_WIDTH, row.y, name_width - KEY_WIDTH, row.h), param)
  if param.type == "boolean" then
    if ui.switch(id, rect, param.text == "true") then
      send(param, tostring(param.text ~= "true"))
    end
  elseif param.choices then
    send(param, menu.choice(id, column, rect, param.choices, param.text))
  elseif is_color(param) then
    color_control(id, column, rect, param)
  elseif param.type == "vector" then
    vector_control(id, column, rect, param, param.labels or AXES)
  elseif param.type == "number" then
    send(param, number.box(id, rect, param.text, param, { default = tonumber(param.default) }))
  else
    send(param, ui.field(id, rect, param.text))
  end
end

---Those of no group come first, and then each group where it was first named.
---@return { name: string?, [integer]: panel.Param }[]
local function grouped(list)
  local groups, by_name = { {} }, {}
  for _, param in ipairs(list) do
    local group = param.group and by_name[param.group] or not param.group and groups[1]
    if not group then
      group = { name = param.group }
      groups[#groups + 1], by_name[param.group] = group, group
    end
    group[#group + 1] = param
  end
  return groups
end

local function group_heading(column, group)
  local row, changed = ui.row(column), 0
  local middle = row.y + row.h / 2
  for _, param in ipairs(group) do
    if param.text ~= param.default then changed = changed + 1 end
  end
  local count = folded[group.name] and changed > 0 and changed .. " changed" or ""
  local name = canvas.fit(group.name, row.w - 24 - canvas.width(count))
  local left, right = row.x + 19 + canvas.width(name), row.x + row.w - canvas.width(count)
  if ui.over(row) then ui.fill(row, theme.well, 4) end
  ui.fold_mark(row.x, middle, not folded[group.name])
  canvas.text(name, row.x + 13, middle, theme.text)
  canvas.text(count, row.x + row.w, middle, theme.accent, 1)
  canvas.box(left, middle, right - left - (count == "" and 0 or 6), 1, theme.rule)
  if ui.clicked("group/" .. group.name, row) then folded[group.name] = not folded[group.name] end
end

---@param column panel.Column
function params.page(column)
  local list = ui.host.params()
  if not ui.held then sent.name = "" end
  if #list == 0 then
    ui.note(column, 'No parameters. Try fx.param("speed", 1, { min = 0, max = 5 }).')
    return
  end
  presets.rows(column)
  local longest = 0
  for _, param in ipairs(list) do
    if not param.button then longest = math.max(longest, canvas.width(param.name)) end
  end
  local name_width =
    math.floor(ui.clamp(longest + KEY_WIDTH + RESET_WIDTH + 2, 0.25 * column.w, 0.46 * column.w))
  for _, group in ipairs(grouped(list)) do
    if group.name then group_heading(column, group) end
    for _, param in ipairs(group.name and folded[group.name] and {} or group) do
      control(column, param, name_width)
    end
  end
end

return params
