-- Immediate-mode controls. The whole panel is laid out once for each event, and once more to draw.

local canvas = require("canvas")
local line = require("line")
local theme = require("theme")

local ui = {
  host = nil, ---@type panel.Host
  status = nil, ---@type panel.Status
  event = nil, ---@type panel.Event?
  held = nil, ---@type string? The control that has the mouse.
  editing = nil, ---@type { id: string, line: panel.Line, seen: boolean }?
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
  for _, text in ipairs(lines) do
    width = math.max(width, canvas.width(text) + 16)
  end
  local height = #lines * theme.line + 10
  local x = ui.clamp(ui.mouse_x + 12, 4, ui.width - width - 4)
  local y = ui.mouse_y + 20 + height < ui.height and ui.mouse_y + 20 or ui.mouse_y - height - 16
  canvas.box(x - 1, y - 1, width + 2, height + 2, theme.track, 6)
  canvas.box(x, y, width, height, theme.solid, 5)
  for i, text in ipairs(lines) do
    canvas.text(text, x + 8, y + 5 + (i - 0.5) * theme.line, theme.text)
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
---@param color? panel.Color
function ui.note(column, text, color)
  for _, part in ipairs(canvas.wrap(text, column.w)) do
    local row = ui.row(column, theme.line)
    canvas.text(part, row.x, row.y + row.h / 2, color or theme.faint)
  end
end

---@param column panel.Column
function ui.rule(column)
  local row = ui.row(column, 11)
  canvas.box(row.x, row.y + 5, row.w, 1, theme.rule)
end

---Whether a row can be seen at all. A long list skips the work for those that cannot.
---@param row panel.Rect
---@return boolean
function ui.visible(row)
  return row.y < clip_bottom and row.y + row.h > clip_top
end

---The triangle before something that folds.
---@param x number
---@param middle number
---@param open boolean
function ui.fold_mark(x, middle, open)
  if open then
    canvas.box(x, middle - 2, 8, 5, theme.dim, 0, canvas.DOWN)
  else
    canvas.box(x + 2, middle - 4, 5, 8, theme.dim, 0, canvas.RIGHT)
  end
end

---The mark of a key.
---@param x number Its middle.
---@param middle number
---@param color panel.Color
---@param half? number Of its width. Default 5.
function ui.diamond(x, middle, color, half)
  half = half or 5
  canvas.box(x - half, middle - half, half, 2 * half, color, 0, canvas.LEFT)
  canvas.box(x, middle - half, half, 2 * half, color, 0, canvas.RIGHT)
end

---Takes a piece off the right of a rectangle, and a gap.
---@param rect panel.Rect
---@param width number
---@return panel.Rect
function ui.cut_right(rect, width)
  rect.w = rect.w - width - 3
  return ui.rect(rect.x + rect.w + 3, rect.y, width, rect.h)
end

---A button as wide as its label, cut from the right of `rest`.
---@param id string
---@param rest panel.Rect
---@param label string
---@param look? { on?: boolean, flat?: boolean, tip?: string }
---@return boolean clicked
function ui.right_button(id, rest, label, look)
  return ui.button(id, ui.cut_right(rest, canvas.width(label) + 12), label, look)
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
  local x, y = row.x + row.w - 26, row.y + row.h / 2 - 7
  canvas.box(x, y, 26, 14, on and theme.accent or theme.track, 7)
  canvas.box(x + (on and 14 or 2), y + 2, 10, 10, on and theme.solid or theme.text, 5)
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

---Gives a control the keyboard, with its text selected.
---@param id string
---@param text string
function ui.focus(id, text)
  ui.editing = { id = id, line = line.new(canvas.clean(text)), seen = true }
end

---@param id string
---@return boolean
function ui.has_focus(id)
  return ui.editing ~= nil and ui.editing.id == id
end

local function type_into(state, event)
  if event.kind == "text" then
    line.insert(state, canvas.clean(event.text))
  elseif event.kind == "key" and not event.ctrl then
    line.press(state, event.text)
  elseif event.text == "v" then
    line.insert(state, canvas.clean(ui.host.paste()))
  elseif event.text == "c" then
    ui.host.copy(state.text)
  elseif event.text == "a" then
    state.selected = true
  end
end

---Draws and works the text that has the keyboard. It loses it if this is not called.
---@param rect panel.Rect
---@return "enter"|"escape"|"away"? ending
---@return string text
function ui.text_box(rect)
  local state, event = ui.editing.line, ui.event
  ui.editing.seen = true
  if event then type_into(state, event) end
  local room = math.max(math.floor((rect.w - 10) / canvas.char_width), 1)
  local length, caret = utf8.len(state.text) or 0, utf8.len(state.text, 1, state.caret) or 0
  local first = math.max(caret - room, 0)
  local last = math.min(first + room, length)
  local shown =
    state.text:sub(utf8.offset(state.text, first + 1), utf8.offset(state.text, last + 1) - 1)
  local left, middle = rect.x + 5, rect.y + rect.h / 2
  ui.fill(rect, theme.accent, 4)
  canvas.box(rect.x + 1, rect.y + 1, rect.w - 2, rect.h - 2, theme.solid, 3)
  if state.selected then
    canvas.box(left, middle - 6, canvas.width(shown), 13, theme.accent_fill)
  end
  canvas.text(shown, left, middle, theme.text)
  canvas.box(left + (caret - first) * canvas.char_width, middle - 6, 1, 13, theme.text)
  if ui.got("press") then
    if not ui.over(rect) then return "away", state.text end
    local at = first + math.floor((ui.mouse_x - left) / canvas.char_width + 0.5)
    state.caret, state.selected = utf8.offset(state.text, ui.clamp(at, 0, length) + 1) - 1, false
  end
  local key = event and event.kind == "key" and event.text
  local enter = key == "return" or key == "keypad enter"
  return enter and "enter" or key == "escape" and "escape" or nil, state.text
end

---A text box that closes when it is done.
---@param rect panel.Rect
---@param old string
---@return string? entered Only if it differs.
function ui.edit(rect, old)
  local ending, text = ui.text_box(rect)
  if not ending then return nil end
  ui.editing = nil
  return ending ~= "escape" and text ~= canvas.clean(old) and text or nil
end

---Text, set to the right, that a click opens for typing.
---@param id string
---@param rect panel.Rect
---@param text string
---@param look? { shown?: string, flat?: boolean, color?: panel.Color }
---@return string? entered
function ui.field(id, rect, text, look)
  if ui.has_focus(id) then return ui.edit(rect, text) end
  look = look or {}
  local over = ui.over(rect) and not ui.held
  if over or not look.flat then ui.fill(rect, over and theme.hover or theme.well, 4) end
  local shown = text == "" and "none" or canvas.fit(look.shown or text, rect.w - 10, not look.shown)
  local color = text == "" and theme.faint or look.color or theme.text
  canvas.text(shown, rect.x + rect.w - 5, rect.y + rect.h / 2, color, 1)
  if ui.clicked(id, rect) then ui.focus(id, text) end
  return nil
end

return ui
