-- The badge that says where a NaN was made.

local canvas = require("canvas")
local history = require("tools.inspect.history")
local nan = require("tools.inspect.nan")
local session = require("pixel.session")
local theme = require("theme")
local ui = require("ui")

local badge = {}

local frame ---@type inspect.Frame?
local found ---@type inspect.Nan?
local generation, found_at = 0, 0 -- the second is a tick

local function forget()
  if frame then frame:close() end
  frame, found = nil, nil
end

local function look()
  if generation ~= ui.status.generation then forget() end
  generation = ui.status.generation
  local watched, bad_floats = ui.host.watched_frame()
  if not watched then return end
  forget()
  local ok, result = pcall(nan.find, watched, history.draws(watched), bad_floats)
  frame, found = watched, ok and result or nil
  found_at = ui.status.tick
  if not found then forget() end
end

---@param right number
---@param bottom number
---@return number bottom Of the room that is left.
---@return boolean clicked
function badge.layout(right, bottom)
  look()
  if not found or not frame then return bottom, false end
  local message = found.message:gsub("[^%s(]*/", "")
  local lines, width = canvas.wrap(message, right - theme.margin - 20), 0
  for _, line in ipairs(lines) do
    width = math.max(width, canvas.width(line) + 20)
  end
  local height = #lines * theme.line + 10
  local pill = ui.rect(theme.margin, bottom - height, width, height)
  ui.fill(pill, theme.solid, theme.radius)
  ui.fill(pill, theme.bad_wash, theme.radius)
  ui.claim(pill)
  for i, line in ipairs(lines) do
    canvas.text(line, pill.x + 10, pill.y + 5 + (i - 0.5) * theme.line, theme.bad)
  end
  local clicked = ui.clicked("nan", pill, "step to the line that made it")
  if clicked then
    session.try(session.show_nan, frame, found, found_at)
    frame, found = nil, nil
  end
  return pill.y - 8, clicked
end

return badge
