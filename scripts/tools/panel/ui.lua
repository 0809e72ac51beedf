-- Immediate-mode controls. The whole panel is laid out once for each event, and once more to draw.

local canvas = require("canvas")
local theme = require("theme")

local ui = {
  host = nil, ---@type panel.Host
  status = nil, ---@type panel.Status
  event = nil, ---@type panel.Event?
  held = nil, ---@type string? The control that has the mouse.
  editing = nil, ---@type { id: string, text: string, fresh: boolean, seen: boolean }?
  tip = nil, ---@type string?
  scale = 1,
  width = 0,
  height = 0,
  mouse_x = 0,
  mouse_y = 0,
  press_x = 0,
  press_shift = false,
  over_card = false,
}

local clip_top, clip_bottom = -math.huge, math.huge

---@param value number
---@param least number
---@param most number
---@return number
function ui.clamp(value, least, most)
  return math.max(least, math.min(value, most))
end

---@param kind string
---@return boolean
function ui.got(kind)
  return ui.event ~= nil and ui.event.kind == kind
end

---@param host panel.Host
---@param frame panel.Frame
---@param event? panel.Event
function ui.begin(host, frame, event)
  ui.host, ui.status, ui.event, ui.scale = host, host.status(), event, frame.scale
  ui.width, ui.height = frame.width / frame.scale, frame.height / frame.scale
  ui.mouse_x = (event and event.x or frame.mouse_x) / frame.scale
  ui.mouse_y = (event and event.y or frame.mouse_y) / frame.scale
  ui.tip, ui.over_card = nil, false
  if event and event.kind == "press" then
    ui.press_x, ui.press_shift, ui.held = ui.mouse_x, event.shift, nil
  end
  if ui.editing then ui.editing.seen = false end
  canvas.begin(host, frame.scale)
  ui.clip()
end

function ui.finish()
  if ui.got("release") then ui.held = nil end
  if ui.editing and not ui.editing.seen then ui.editing = nil end
  if not ui.tip or ui.held then return end
  local lines, width = canvas.wrap(ui.tip, 280), 0
  for _, line in ipairs(lines) do
    width = math.max(width, canvas.width(line) + 16)
  end
  local height = #lines * theme.line + 10
  local x = ui.clamp(ui.mouse_x + 12, 4, ui.width - width - 4)
  local y = ui.mouse_y + 20 + height < ui.height and ui.mouse_y + 20 or ui.mouse_y - height - 16
  canvas.box(x - 1, y - 1, width + 2, height + 2, theme.track, 6)
  canvas.box(x, y, width, height, theme.solid, 5)
  for i, line in ipairs(lines) do
    canvas.text(line, x + 8, y + 5 + (i - 0.5) * theme.line, theme.text)
  end
end

---Keeps drawing and the mouse between two heights; without them, anywhere.
---@param top? number
---@param bottom? number
function ui.clip(top, bottom)
  clip_top, clip_bottom = top or -math.huge, bottom or math.huge
  canvas.clip(top, bottom)
end

---@alias panel.Rect { x: number, y: number, w: number, h: number }

---@param x number
---@param y number
---@param w number
---@param h number
---@return panel.Rect
function ui.rect(x, y, w, h)
  return { x = x, y = y, w = w, h = h }
end

---@param rect panel.Rect
---@return boolean
function ui.over(rect)
  local x, y = ui.mouse_x, ui.mouse_y
  return x >= rect.x
    and x < rect.x + rect.w
    and y >= math.max(rect.y, clip_top)
    and y < math.min(rect.y + rect.h, clip_bottom)
end

---@param rect panel.Rect
---@param color panel.Color
---@param radius? number
---@return integer shape
function ui.fill(rect, color, radius)
  return canvas.box(rect.x, rect.y, rect.w, rect.h, color, radius)
end

---Keeps clicks there from the scene.
---@param rect panel.Rect
function ui.claim(rect)
  local scale = ui.scale
  ui.over_card = ui.over_card or ui.over(rect)
  if not ui.event then
    ui.host.claim(rect.x * scale, rect.y * scale, rect.w * scale, rect.h * scale)
  end
end

---Whether a control is being dragged: from the press on it to the release.
---@param id string
---@param rect panel.Rect
---@param tip? string
---@return boolean
function ui.drag(id, rect, tip)
  local over = ui.over(rect)
  if over and tip then ui.tip = tip end
  if over and ui.got("press") then ui.held = id end
  return ui.held == id
end

---@param id string
---@param rect panel.Rect
---@param tip? string
---@return boolean
function ui.clicked(id, rect, tip)
  return ui.drag(id, rect, tip) and ui.got("release") and ui.over(rect)
end

---@param id string
---@param rect panel.Rect
---@param label string
---@param look? { on?: boolean, flat?: boolean, tip?: string }
---@return boolean clicked
function ui.button(id, rect, label, look)
  look = look or {}
  local over = ui.over(rect)
  if look.on or over or not look.flat then
    ui.fill(rect, look.on and theme.accent_wash or over and theme.hover or theme.well, 4)
  end
  local color = look.on and theme.accent or (look.flat and not over) and theme.dim or theme.text
  canvas.text(canvas.fit(label, rect.w), rect.x + rect.w / 2, rect.y + rect.h / 2, color, 0.5)
  return ui.clicked(id, rect, look.tip)
end

---A column that is filled from the top.
---@class panel.Column
---@field x number
---@field y number
---@field w number

---@param column panel.Column
---@param height? number
---@return panel.Rect
function ui.row(column, height)
  local rect = ui.rect(column.x, column.y, column.w, height or theme.row)
  column.y = column.y + rect.h
  return rect
end

---A row with a label on its left and a value on its right.
---@param column panel.Column
---@param label string
---@param value? string
---@param color? panel.Color Of both.
---@return panel.Rect
function ui.pair(column, label, value, color)
  local row = ui.row(column)
  value = canvas.fit(value or "", row.w * 0.65)
  label = canvas.fit(label, row.w - canvas.width(value) - (value == "" and 0 or 8))
  canvas.text(label, row.x, row.y + row.h / 2, color or theme.dim)
  canvas.text(value, row.x + row.w, row.y + row.h / 2, color or theme.text, 1)
  return row
end

---@param column panel.Column
---@param text string
function ui.note(column, text)
  for _, line in ipairs(canvas.wrap(text, column.w)) do
    local row = ui.row(column, theme.line)
    canvas.text(line, row.x, row.y + row.h / 2, theme.faint)
  end
end

---@param column panel.Column
function ui.rule(column)
  local row = ui.row(column, 15)
  canvas.box(row.x, row.y + 7, row.w, 1, theme.rule)
end

---Buttons that flow over as many rows as they need.
---@param id string
---@param column panel.Column
---@param labels string[]
---@param current? string
---@return string? picked
function ui.chips(id, column, labels, current)
  local picked
  local row, x = ui.row(column, 24), column.x
  for i, label in ipairs(labels) do
    local width = math.min(canvas.width(canvas.clean(label)) + 14, column.w)
    if x + width > column.x + column.w then
      row, x = ui.row(column, 24), column.x
    end
    local rect = ui.rect(x, row.y + 2, width, 20)
    if ui.button(id .. "/" .. i, rect, label, { on = label == current }) then picked = label end
    x = x + width + 4
  end
  return picked
end

---Draws a switch at the right of a row, all of which can be clicked.
---@param id string
---@param row panel.Rect
---@param on boolean
---@return boolean clicked
function ui.switch(id, row, on)
  local x, y = row.x + row.w - 28, row.y + row.h / 2 - 8
  canvas.box(x, y, 28, 16, on and theme.accent or theme.track, 8)
  canvas.box(x + (on and 14 or 2), y + 2, 12, 12, on and theme.solid or theme.text, 6)
  return ui.clicked(id, row)
end

---@param id string
---@param rect panel.Rect
---@param share number From 0 to 1.
---@return number? share While it is dragged.
function ui.slider(id, rect, share)
  local dragged = ui.drag(id, rect) and ui.clamp((ui.mouse_x - rect.x - 5) / (rect.w - 10), 0, 1)
  local middle, knob = rect.y + rect.h / 2, ui.clamp(dragged or share, 0, 1) * (rect.w - 10)
  canvas.box(rect.x, middle - 2, rect.w, 4, theme.hover, 2)
  canvas.box(rect.x, middle - 2, knob + 5, 4, theme.accent, 2)
  local lit = dragged or ui.over(rect)
  canvas.box(rect.x + knob, middle - 5, 10, 10, lit and theme.text or theme.accent, 5)
  return dragged or nil
end

---The first key typed replaces all of the text, as if it were selected.
---@param editing { text: string, fresh: boolean }
---@return boolean done
local function edit(editing)
  local event = ui.event
  if not event then return false end
  local kept = editing.fresh and "" or editing.text
  if event.kind == "text" then
    editing.text, editing.fresh = kept .. event.text, false
  elseif event.text == "backspace" then
    editing.text, editing.fresh = kept:gsub("[^\128-\191]?[\128-\191]*$", "", 1), false
  elseif event.text == "right" or event.text == "end" then
    editing.fresh = false
  elseif event.text == "escape" then
    ui.editing = nil
  end
  local enter = event.text == "return" or event.text == "keypad enter"
  return event.kind == "press" or (event.kind == "key" and enter)
end

---Text, set to the right, that a click opens for typing.
---@param id string
---@param rect panel.Rect
---@param text string
---@return string? entered
function ui.field(id, rect, text)
  local editing = ui.editing
  local right, middle = rect.x + rect.w, rect.y + rect.h / 2
  local frame = ui.rect(rect.x, rect.y + 1, rect.w + 4, rect.h - 2)
  if not editing or editing.id ~= id then
    if ui.over(rect) and not ui.held then ui.fill(frame, theme.well, 4) end
    local shown = canvas.fit(text, rect.w - 4, true)
    canvas.text(
      text == "" and "none" or shown,
      right,
      middle,
      text == "" and theme.faint or theme.text,
      1
    )
    if ui.clicked(id, rect) then
      ui.editing = { id = id, text = text, fresh = true, seen = true }
    end
    return nil
  end
  editing.seen = true
  ui.fill(frame, theme.accent_wash, 4)
  local shown = canvas.fit(editing.text, rect.w - 4, true)
  canvas.text(shown, right, middle, editing.fresh and theme.accent or theme.text, 1)
  canvas.box(right + 1, middle - 6, 1, 12, theme.text)
  if not edit(editing) then return nil end
  ui.editing = nil
  return editing.text ~= text and editing.text or nil
end

return ui
