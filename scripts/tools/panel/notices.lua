-- What floats over the rest: the list of keys, a replay's progress, and passing notices.

local canvas = require("canvas")
local theme = require("theme")
local timeline = require("timeline")
local ui = require("ui")

local notices = {}

local KEYS = {
  { "F1", "this help" },
  { "F2", "hide the panel; with shift, fly" },
  { "F3", "mark a loop's start, its end, clear it" },
  { "F4", "replay on save" },
  { "F5", "restart; with shift, reset the camera" },
  { "F6", "pause; with shift, mute" },
  { "F7 F8", "step a tick; with shift, a second" },
  { "F9", "slow motion; with shift, faster" },
  { "F10", "write the run as a test" },
  { "F11", "full screen" },
  { "F12", "screenshot" },
  { "Esc", "stop a replay, fold an error" },
  { "drag", "orbit; right or shift-drag pans" },
  { "wheel", "zoom" },
  { "ctrl+Z", "over the panel: undo a change of keys" },
  { "drop", "open a scene, preset or model" },
}
local PATIENCE_S = 0.2 -- a quicker replay needs no progress bar

function notices.help()
  if not ui.status.help then return end
  local pitch = ui.clamp((ui.height - 40) / #KEYS, 13, theme.row)
  local width, height = 48 * canvas.char_width + 32, #KEYS * pitch + 24
  local x, y = math.max((ui.width - width) / 2, 0), math.max((ui.height - height) / 2, 0)
  local card = ui.rect(x, y, width, height)
  ui.fill(card, theme.solid, theme.radius)
  ui.claim(card)
  if ui.clicked("help", card) then ui.host.switch("help", false) end
  for i, entry in ipairs(KEYS) do
    local middle = y + 12 + (i - 0.5) * pitch
    canvas.text(entry[1], x + 16, middle, theme.accent)
    canvas.text(entry[2], x + 16 + 8 * canvas.char_width, middle, theme.text)
  end
end

---@param notice? string
---@param bottom number
function notices.line(notice, bottom)
  local progress, share = ui.status.progress, nil
  if progress and progress.seconds > PATIENCE_S then
    share = progress.reached / math.max(progress.goal, 1)
    notice = ("%s %s of %s; Esc stops"):format(
      progress.for_test and "writing a test:" or "replaying",
      timeline.clock(progress.reached),
      timeline.clock(progress.goal)
    )
  end
  if not notice then return end
  local text = canvas.fit(notice, ui.width - 2 * theme.margin - 24)
  local pill = ui.rect(theme.margin, bottom - 26, canvas.width(text) + 24, 26)
  ui.fill(pill, theme.card, theme.radius)
  if share then
    canvas.box(pill.x, pill.y, pill.w * share, pill.h, theme.accent_wash, theme.radius)
  end
  canvas.text(text, pill.x + 12, pill.y + 13, theme.text)
end

return notices
