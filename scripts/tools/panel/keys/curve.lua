-- The curve of one keyed value over the timeline, with keys that can be dragged up and down.

local canvas = require("canvas")
local store = require("keys.store")
local theme = require("theme")
local track = require("fx.track")
local ui = require("ui")

local curve = {}

local PAD, GRIP = 9, 5 -- points
local plotted = {} ---@type { list: panel.Keyframe[]?, span: number?, width: number?, [string]: any }
local range = { low = 0, high = 1 } -- it holds still during a drag

local function numbers(text)
  local list = {}
  for word in text:gmatch("[^,%s]+") do
    list[#list + 1] = tonumber(word) or 0
  end
  return list
end

local function track_of(list, steps)
  local keys = {}
  for i, key in ipairs(list) do
    local value, ease = numbers(key.value), steps and "step" or key.ease
    if ease and not ease:match("^%a") then
      ease = numbers(ease) --[[@as any]]
    end
    keys[i] = { key.time, #value == 1 and value[1] or value, ease = ease }
  end
  return track.new(keys)
end

-- The values at each point along the width, as the scene will get them.
local function plot(lane, list, span, width)
  if plotted.list == list and plotted.span == span and plotted.width == width then
    return plotted
  end
  local param, values = lane.param, track_of(list, lane.param.choices)
  plotted = { list = list, span = span, width = width, low = math.huge, high = -math.huge }
  for x = 0, math.floor(width) do
    local value = values:at(x / width * span)
    value = type(value) == "number" and { value } or { value:unpack() }
    for axis, number in ipairs(value) do
      value[axis] = ui.clamp(number, param.min or -math.huge, param.max or math.huge)
      plotted.low = math.min(plotted.low, value[axis])
      plotted.high = math.max(plotted.high, value[axis])
    end
    plotted[x] = value
  end
  return plotted
end

local function drag_value(lane, index, axis, value)
  local param, list = lane.param, store.copy(lane.name)
  local unit = param.step or (10 ^ math.floor(math.log(range.high - range.low, 10) - 2))
  value = math.floor(value / unit + 0.5) * unit
  local parts = numbers(list[index].value)
  parts[axis] = ui.clamp(value, param.min or -math.huge, param.max or math.huge)
  for i, part in ipairs(parts) do
    parts[i] = ("%.10g"):format(part)
  end
  list[index].value = table.concat(parts, ",")
  store.draft(lane.name, list)
end

local press_y = nil ---@type number? Nil once the mouse has left it.

---@param rect panel.Rect
---@param span number Seconds along it.
---@param lane panel.Lane
---@param chosen? integer
---@return integer? pressed The index of a key.
function curve.layout(rect, span, lane, chosen)
  local list, pressed = store.list(lane.name), nil
  local points = plot(lane, list, span, rect.w)
  if not (ui.held or ""):match("^curve/") then
    local spare = points.high > points.low and 0 or math.max(math.abs(points.low), 1) / 2
    range = { low = points.low - spare, high = points.high + spare }
  end
  local top, height = rect.y + PAD, rect.h - 2 * PAD
  local function y_of(value)
    local y = top + (range.high - value) / (range.high - range.low) * height
    return ui.clamp(y, rect.y, rect.y + rect.h - 1)
  end
  ui.fill(rect, theme.well, 4)
  for _, value in ipairs { range.low, range.high } do
    canvas.box(rect.x, y_of(value), rect.w, 1, theme.rule)
    canvas.text(("%.4g"):format(value), rect.x - 8, y_of(value), theme.faint, 1)
  end
  for axis = 1, #points[0] do
    local color = #points[0] > 1 and theme.axes[axis] or theme.accent
    for x = 1, ui.event and 0 or #points do
      local from, to = y_of(points[x - 1][axis]), y_of(points[x][axis])
      canvas.box(rect.x + x - 1, math.min(from, to) - 1, 1, math.abs(to - from) + 2, color)
    end
    for i, key in ipairs(list) do
      local x, y = rect.x + key.time / span * rect.w, y_of(numbers(key.value)[axis])
      local grip = ui.rect(x - GRIP, y - GRIP, 2 * GRIP, 2 * GRIP)
      canvas.box(x - 4, y - 4, 8, 8, i == chosen and theme.warm or color, 4)
      if ui.drag(("curve/%d/%d"):format(axis, i), grip, key.value) then
        if ui.got("press") then
          pressed, press_y = i, ui.mouse_y
        elseif not lane.param.choices and (not press_y or math.abs(ui.mouse_y - press_y) > 2) then
          press_y = nil
          drag_value(
            lane,
            i,
            axis,
            range.high - (ui.mouse_y - top) / height * (range.high - range.low)
          )
        end
      end
    end
  end
  return pressed
end

return curve
