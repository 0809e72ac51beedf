-- What the timeline's track is labelled with: times under it, and marks over it where the user did
-- something.

local canvas = require("canvas")
local theme = require("theme")
local ui = require("ui")

local ruler = {}

local RATE = 60
local STEPS_S = { 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600 }
local LEAST_GAP, MARK_GAP = 52, 5 -- points between labels, and between marks

local function label(seconds)
  if seconds < 3600 then return ("%d:%02d"):format(seconds // 60, seconds % 60) end
  return ("%dh%02d"):format(seconds // 3600, seconds % 3600 // 60)
end

---The roundest number of seconds between labels that leaves them room.
local function step_for(span, width)
  local least_s = LEAST_GAP / width * span / RATE
  for _, step in ipairs(STEPS_S) do
    if step >= least_s then return step end
  end
  return math.ceil(least_s / 3600) * 3600
end

local function marks(rect, span, middle)
  for _, mark in ipairs(ui.host.marks(span, math.floor(rect.w / MARK_GAP))) do
    local x = rect.x + mark.tick / span * rect.w
    canvas.box(x - 3, middle - 9, 6, 5, mark.value and theme.warm or theme.good, 0, canvas.DOWN)
    if ui.tip and ui.over(ui.rect(x - 3, rect.y - 4, 6, rect.h + 8)) then
      local what = mark.value and mark.name .. " = " .. mark.value:sub(1, 200) or mark.name
      ui.tip = ui.tip .. "\n" .. what
    end
  end
end

---@param rect panel.Rect
---@param span integer Ticks along it.
---@param middle number The track's height.
function ruler.draw(rect, span, middle)
  for seconds = 0, span // RATE, step_for(span, rect.w) do
    local x, text = rect.x + seconds * RATE / span * rect.w, label(seconds)
    local half = canvas.width(text) / 2
    canvas.box(x, middle + 3, 1, 4, theme.track)
    canvas.text(
      text,
      ui.clamp(x, rect.x + half - 2, rect.x + rect.w + 6 - half),
      middle + 15,
      theme.faint,
      0.5
    )
  end
  marks(rect, span, middle)
end

return ruler
