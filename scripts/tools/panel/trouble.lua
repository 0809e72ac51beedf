-- The error overlay: the message, the source around it, and the user's frames.

local canvas = require("canvas")
local theme = require("theme")
local ui = require("ui")

local trouble = {}

local AROUND, MAX_MESSAGE_LINES, MAX_FRAMES, MAX_WIDTH = 3, 8, 6, 860

---@class panel.Report
---@field key string
---@field file? string
---@field line? integer
---@field text string
---@field source table<integer, string> By line number.
local report

---Reads the source once, while it still is what failed.
---@param failure panel.Trouble
local function study(failure)
  local key = failure.serial .. failure.message
  if report and report.key == key then return end
  local file, line, text = failure.message:match("^([^\n]-):(%d+): (.*)$")
  text = text or failure.message
  report = { key = key, file = file, line = math.tointeger(line), text = text, source = {} }
  local source = report.line and ui.host.source(file)
  if not source then return end
  local number = 0
  for content in source:gmatch("([^\n]*)\n?") do
    number = number + 1
    if number > report.line + AROUND then break end
    if number >= report.line - AROUND then report.source[number] = content end
  end
end

local function consequence()
  local status = ui.status
  if not status.loaded then return "waiting for a save" end
  return status.halted and "stopped until the next good save" or "the last good version runs on"
end

---@alias panel.ReportLine { text: string, color: panel.Color, number?: integer, guilty?: boolean }

---@return panel.ReportLine[]
local function gather(width, most)
  local lines = {}
  for i, text in ipairs(canvas.wrap(report.text, width)) do
    if i <= MAX_MESSAGE_LINES then lines[i] = { text = text, color = theme.text } end
  end
  local around = ui.clamp((most - #lines - 2) // 2, 0, AROUND)
  if next(report.source) then
    lines[#lines + 1] = { text = "", color = theme.dim }
    for number = report.line - around, report.line + around do
      local text, guilty = report.source[number], number == report.line
      local color = guilty and theme.text or theme.dim
      lines[#lines + 1] = text and { text = text, color = color, number = number, guilty = guilty }
    end
  end
  local frames = 0
  for frame in ui.status.trouble.traceback:gmatch("[^\n]+") do
    if frames == 0 then lines[#lines + 1] = { text = "", color = theme.dim } end
    frames = frames + 1
    if frames > MAX_FRAMES then break end
    lines[#lines + 1] = { text = canvas.fit(frame, width, true), color = theme.dim }
  end
  return table.move(lines, 1, math.min(most, #lines), 1, {})
end

local function draw_line(column, line)
  local row = ui.row(column, theme.line)
  local middle, indent = row.y + row.h / 2, line.number and 7 * canvas.char_width or 0
  if line.guilty then canvas.box(row.x - 4, row.y, row.w + 8, row.h, theme.bad_wash, 3) end
  if line.number then
    local color = line.guilty and theme.bad or theme.faint
    canvas.text(tostring(line.number), row.x + 5 * canvas.char_width, middle, color, 1)
  end
  canvas.text(canvas.fit(line.text, row.w - indent), row.x + indent, middle, line.color)
end

---@param right number
---@param bottom number
function trouble.layout(right, bottom)
  local status = ui.status
  if not status.trouble then return end
  study(status.trouble)
  local place = report.file and ("%s:%s"):format(report.file, report.line) or "error"
  local width = math.min(right - theme.margin, MAX_WIDTH)
  local inner = width - 2 * theme.padding
  local most = math.max(math.floor((bottom - theme.margin - 44) / theme.line), 1)
  local lines = status.error_folded and {} or gather(inner, most)
  local height = 32 + (#lines > 0 and #lines * theme.line + 10 or 0)
  local card = ui.rect(theme.margin, theme.margin, width, height)
  canvas.box(card.x - 1, card.y - 1, card.w + 2, card.h + 2, theme.bad, theme.radius + 1)
  ui.fill(card, theme.solid, theme.radius)
  ui.claim(card)
  if ui.clicked("trouble", card) then ui.host.switch("error_folded", not status.error_folded) end

  local column = { x = card.x + theme.padding, y = card.y + 32, w = inner }
  place = canvas.fit(place, inner, true)
  canvas.text(place, column.x, card.y + 16, theme.bad)
  if canvas.width(place .. consequence()) + 16 < inner then
    canvas.text(consequence(), column.x + inner, card.y + 16, theme.dim, 1)
  end
  for _, line in ipairs(lines) do
    draw_line(column, line)
  end
end

return trouble
