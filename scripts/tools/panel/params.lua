-- The sidebar's page of parameters and presets.

local canvas = require("canvas")
local color = require("color")
local theme = require("theme")
local ui = require("ui")

local params = {}

local open_picker ---@type string?
local presets ---@type table<string, string>?
local drag_start = 0
-- A change that needs a replay is not in `param.text` until the replay ends, and must not be sent
-- again meanwhile, which would start it over.
local sent = { name = "", text = "" }

---@param param panel.Param
---@param text? string
local function send(param, text)
  if not text or text == param.text then return end
  if ui.held and sent.name == param.name and sent.text == text then return end
  sent.name, sent.text = param.name, text
  ui.host.set_param(param.name, text)
end

---Rounds to the parameter's step, or else to about a thousandth of `span`.
---@param param panel.Param
---@param value number
---@param span number
---@return string
function params.spell(param, value, span)
  local fine = 10 ^ math.floor(math.log(span > 0 and span or 1, 10) - 2.5)
  local step = param.step or fine
  local origin = param.step and param.min or 0
  value = origin + math.floor((value - origin) / step + 0.5) * step
  return ("%.12g"):format(ui.clamp(value, param.min or -math.huge, param.max or math.huge))
end

---A slider if the number has a range. If not, a strip that changes it by being dragged along.
---@return string?
local function number_control(id, column, param, value, default)
  local rect = ui.row(column, 14)
  if param.min and param.max then
    local span = param.max - param.min
    local share = ui.slider(id, rect, span > 0 and (value - param.min) / span or 0)
    return share and params.spell(param, param.min + share * span, span)
  end
  local dragged = ui.drag(id, rect, "drag sideways")
  for x = rect.x, rect.x + rect.w, 8 do
    canvas.box(x, rect.y + 4, 1, 6, (dragged or ui.over(rect)) and theme.accent or theme.track)
  end
  if not dragged then return nil end
  if ui.got("press") then drag_start = value end
  if ui.mouse_x == ui.press_x then return nil end
  local span = math.max(math.abs(drag_start), math.abs(default), (param.step or 0) * 20)
  if span == 0 then span = 1 end
  return params.spell(param, drag_start + (ui.mouse_x - ui.press_x) / 150 * span, span)
end

local function split(text)
  local words, values = {}, {}
  for word in text:gmatch("[^,]+") do
    words[#words + 1], values[#values + 1] = word, tonumber(word) or 0
  end
  return words, values
end

local function is_color(param)
  return param.type == "vector" and not param.min and not param.max and #split(param.text) >= 3
end

local function vector_control(id, column, param)
  local words, values = split(param.text)
  local _, defaults = split(param.default)
  for i, value in ipairs(values) do
    local text = number_control(id .. "/" .. i, column, param, value, defaults[i])
    if text then
      words[i] = text
      send(param, table.concat(words, ","))
    end
  end
end

local function color_control(id, column, param, swatch)
  local _, values = split(param.text)
  canvas.box(swatch.x, swatch.y + 2, swatch.w, swatch.h - 4, theme.track, 4)
  canvas.box(swatch.x + 1, swatch.y + 3, swatch.w - 2, swatch.h - 6, color.opaque(values), 3)
  if ui.clicked(id .. "/swatch", swatch) then open_picker = open_picker ~= id and id or nil end
  local picked = open_picker == id and color.picker(id, column, values)
  if not picked then return end
  local words = {}
  for i, value in ipairs(picked) do
    words[i] = ("%g"):format(math.floor(value * 1000 + 0.5) / 1000)
  end
  send(param, table.concat(words, ","))
end

---Draws the name, with a reset button once it has changed, and returns the rest of its row.
---@return panel.Rect
local function heading(id, column, param)
  local row = ui.row(column)
  local changed = param.text ~= param.default
  local name = canvas.fit(param.name, row.w * 0.6)
  local used = canvas.width(name)
  canvas.text(name, row.x, row.y + row.h / 2, changed and theme.accent or theme.dim)
  if ui.over(ui.rect(row.x, row.y, used, row.h)) then ui.tip = param.help end
  if changed then
    local look = { flat = true, tip = "reset to " .. param.default }
    if ui.button(id .. "/reset", ui.rect(row.x + used + 2, row.y + 2, 16, 16), "×", look) then
      ui.host.set_param(param.name)
    end
  end
  return ui.rect(row.x + used + 22, row.y, row.w - used - 22, row.h)
end

---@param column panel.Column
---@param param panel.Param
local function control(column, param)
  local id = "param/" .. param.name
  local rest = heading(id, column, param)
  if param.type == "boolean" then
    if ui.switch(id, rest, param.text == "true") then
      send(param, tostring(param.text ~= "true"))
    end
  elseif param.choices then
    send(param, ui.chips(id, column, param.choices, param.text))
  elseif is_color(param) then
    send(param, ui.field(id .. "/text", ui.rect(rest.x, rest.y, rest.w - 36, rest.h), param.text))
    color_control(id, column, param, ui.rect(rest.x + rest.w - 28, rest.y, 28, rest.h))
  else
    send(param, ui.field(id .. "/text", rest, param.text))
    if param.type == "vector" then vector_control(id, column, param) end
    if param.type == "number" then
      send(param, number_control(id, column, param, tonumber(param.text), tonumber(param.default)))
    end
  end
  ui.row(column, 4)
end

---@param column panel.Column
local function preset_buttons(column)
  ui.rule(column)
  local action = ui.chips("presets/actions", column, { "save preset", "reset all" })
  if action == "save preset" then ui.host.save_preset() end
  if action == "reset all" then ui.host.load_preset() end
  if not presets or ui.event then presets = ui.host.presets() end
  local names, paths = {}, {}
  for name, path in pairs(presets) do
    names[#names + 1] = name:sub(1, -#".preset" - 1)
    paths[names[#names]] = path
  end
  if #names == 0 then return end
  ui.pair(column, "load a preset")
  local picked = ui.chips("presets/list", column, names)
  if picked then ui.host.load_preset(paths[picked]) end
end

---@param column panel.Column
function params.page(column)
  local list = ui.host.params()
  if not ui.held then sent.name = "" end
  if #list == 0 then
    ui.note(column, 'No parameters. Try fx.param("speed", 1, { min = 0, max = 5 }).')
    return
  end
  for _, param in ipairs(list) do
    control(column, param)
  end
  preset_buttons(column)
end

return params
