-- A number in a box. A drag changes it, finely with shift, and a click opens it for typing.

local canvas = require("canvas")
local theme = require("theme")
local ui = require("ui")

local number = {}

local SLIP, FINE = 3, 0.1 -- points that a click may move; the gain with shift
local MOST_SHOWN = 10 -- characters of a fraction; typing shows all
local POINTS_PER_SPAN = 150 -- without a range, this far changes a number by about its own size

---@class panel.Scale
---@field min? number
---@field max? number
---@field step? number
---@field log? boolean

local start, moved = 0, false

---Where a value lies along its range, from 0 to 1.
---@param scale panel.Scale
---@param value number
---@return number
function number.share(scale, value)
  if scale.max <= scale.min then return 0 end
  if scale.log then return math.log(value / scale.min) / math.log(scale.max / scale.min) end
  return (value - scale.min) / (scale.max - scale.min)
end

---Rounds to the step, or else to about a thousandth of `span`.
local function spell(scale, value, span)
  local step = scale.step or (10 ^ math.floor(math.log(span > 0 and span or 1, 10) - 2.5))
  local origin = scale.step and scale.min or 0
  value = origin + math.floor((value - origin) / step + 0.5) * step
  return ("%.12g"):format(ui.clamp(value, scale.min or -math.huge, scale.max or math.huge))
end

local function dragged_to(rect, scale, default)
  local gain = ui.press_shift and FINE or 1
  local travel = (ui.mouse_x - ui.press_x) * gain
  if not (scale.min and scale.max) then
    local span = math.max(math.abs(start), math.abs(default), (scale.step or 0) * 20)
    if span == 0 then span = 1 end
    return spell(scale, start + travel / POINTS_PER_SPAN * span, span * gain)
  end
  local share = ui.press_shift and number.share(scale, start) + travel / rect.w
    or (ui.mouse_x - rect.x) / rect.w
  if share <= 0 or share >= 1 and not scale.step then
    return ("%.17g"):format(share <= 0 and scale.min or scale.max)
  end
  share = math.min(share, 1)
  if not scale.log then
    local span = scale.max - scale.min
    return spell(scale, scale.min + share * span, span * gain)
  end
  local value = scale.min * (scale.max / scale.min) ^ share
  return spell(scale, value, 3 * value * gain)
end

local function mark_decades(rect, scale)
  for decade = math.floor(math.log(scale.min, 10)) + 1, math.ceil(math.log(scale.max, 10)) - 1 do
    local x = rect.x + number.share(scale, 10.0 ^ decade) * rect.w
    canvas.box(x, rect.y + rect.h - 3, 1, 3, theme.track)
  end
end

---The most digits that fit.
---@param text string
---@param width number
---@return string
local function shorten(text, width)
  local value = tonumber(text) or 0
  if #text > MOST_SHOWN and value % 1 ~= 0 then text = ("%.6g"):format(value) end
  for digits = 6, 1, -1 do
    if canvas.width(text) <= width then break end
    text = ("%." .. digits .. "g"):format(value)
  end
  return canvas.fit(text, width)
end

---@param id string
---@param rect panel.Rect
---@param text string The value.
---@param scale panel.Scale With both ends, the box fills as a slider.
---@param look? { default?: number, label?: string, color?: panel.Color }
---@return string? changed
function number.box(id, rect, text, scale, look)
  if ui.has_focus(id) then return ui.edit(rect, text) end
  look = look or {}
  local value, held = tonumber(text) or 0, ui.drag(id, rect)
  if held and ui.got("press") then
    start, moved = value, false
  end
  moved = moved or (held and math.abs(ui.mouse_x - ui.press_x) > SLIP)
  local changed = held and moved and dragged_to(rect, scale, look.default or 0) or nil
  if held and not moved and ui.got("release") then ui.focus(id, text) end

  local lit, middle = held or (ui.over(rect) and not ui.held), rect.y + rect.h / 2
  ui.fill(rect, lit and theme.hover or theme.well, 4)
  if scale.min and scale.max then
    local width = ui.clamp(number.share(scale, tonumber(changed) or value), 0, 1) * rect.w
    if width >= 1 then canvas.box(rect.x, rect.y, width, rect.h, theme.accent_fill, 4) end
    if scale.log then mark_decades(rect, scale) end
  end
  local label = canvas.fit(look.label or "", rect.w / 2)
  canvas.text(label, rect.x + 4, middle, look.color or scale.max and theme.text or theme.dim)
  local room = rect.w - 8 - (label == "" and 0 or canvas.width(label) + 2)
  canvas.text(shorten(changed or text, room), rect.x + rect.w - 4, middle, theme.text, 1)
  return changed
end

return number
