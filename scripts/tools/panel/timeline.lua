-- The bar at the bottom: transport buttons, and a track to scrub.

local canvas = require("canvas")
local ruler = require("ruler")
local sheet = require("keys.sheet")
local theme = require("theme")
local ui = require("ui")

local timeline = {}

local RATE, BUTTON = 60, 26
local span = 10 * RATE -- ticks along the track; it holds still during a drag
local was_paused, last_sought = false, nil

---@param tick integer
---@return string
function timeline.clock(tick)
  local minutes, seconds = tick // (60 * RATE), tick % (60 * RATE) / RATE
  if minutes < 60 then return ("%d:%05.2f"):format(minutes, seconds) end
  return ("%d:%02d:%02d"):format(minutes // 60, minutes % 60, math.floor(seconds))
end

-- Each part is a box or a triangle: x from the button's middle, width, and kind.
local ICONS = {
  restart = { { -7, 2 }, { -5, 6, canvas.LEFT }, { 1, 6, canvas.LEFT } },
  back = { { -5, 7, canvas.LEFT }, { 3, 2 } },
  play = { { -4, 10, canvas.RIGHT } },
  pause = { { -4, 3 }, { 1, 3 } },
  forward = { { -5, 2 }, { -2, 7, canvas.RIGHT } },
}

---@param bar panel.Rect What is left of the bar, which the button takes its room from.
local function icon_button(bar, id, icon, tip)
  local rect = ui.rect(bar.x, bar.y, BUTTON, bar.h)
  bar.x, bar.w = bar.x + BUTTON, bar.w - BUTTON
  local clicked = ui.button(id, rect, "", { flat = true, tip = tip })
  for _, part in ipairs(ICONS[icon]) do
    local x, y = rect.x + BUTTON / 2 + part[1], rect.y + rect.h / 2 - 5
    canvas.box(x, y, part[2], 10, theme.text, 0, part[3])
  end
  return clicked
end

local function right_button(bar, label, characters, on, tip)
  local width = characters * canvas.char_width + 10
  bar.w = bar.w - width - 2
  local rect = ui.rect(bar.x + bar.w + 2, bar.y, width, bar.h)
  return ui.button(tip, rect, label, { flat = true, on = on, tip = tip })
end

local function buttons(bar)
  local host, status = ui.host, ui.status
  if icon_button(bar, "restart", "restart", "restart (F5)") then host.restart() end
  if icon_button(bar, "back", "back", "one tick back (F7)") then host.step(-1) end
  if icon_button(bar, "pause", status.paused and "play" or "pause", "pause or play (F6)") then
    host.pause(not status.paused)
  end
  if icon_button(bar, "forward", "forward", "one tick on (F8)") then host.step(1) end

  if bar.w < 400 then return end
  if right_button(bar, "?", 1, status.help, "keys (F1)") then
    host.switch("help", not status.help)
  end
  local tip = "a save replays the run up to this moment (F4)"
  local label = bar.w < 700 and "replay" or "replay on save"
  if right_button(bar, label, #label, status.replay_on_save, tip) then
    host.switch("replay_on_save", not status.replay_on_save)
  end
  tip = "loop the last two seconds, or shift-drag along the track (F3)"
  if right_button(bar, "loop", 4, status.loop_start ~= nil, tip) then
    local from = math.max(status.tick - 2 * RATE, 0)
    host.set_loop(not status.loop_start and from or nil, from + 2 * RATE)
  end
  if right_button(bar, "fly", 3, status.flying, "fly the camera (shift+F2)") then
    host.fly(not status.flying)
  end
  if right_button(bar, "keys", 4, sheet.open, "keys and their curves") then
    sheet.open = not sheet.open
  end
  local speed = status.speed < 1 and ("1/%g"):format(1 / status.speed)
    or ("%g×"):format(status.speed)
  if right_button(bar, speed, 4, status.speed ~= 1, "slow motion (F9); with shift, faster") then
    host.cycle_speed(ui.press_shift)
  end
end

local function scrub(tick)
  if ui.got("press") then
    was_paused, last_sought = ui.status.paused, nil
  end
  ui.host.pause(was_paused or not ui.got("release"))
  if tick ~= last_sought then ui.host.seek(tick) end
  last_sought = tick
end

local function track(rect)
  local status = ui.status
  if not ui.held then
    local shot = ui.host.shot_length()
    local reached = shot and status.tick or status.last_tick
    span = math.max(shot or (10 * RATE), 1)
    while span < math.max(reached, status.loop_end or 0, sheet.last_tick()) do
      span = span * 2
    end
  end
  local function x_of(tick)
    return rect.x + math.min(tick / span, 1) * rect.w
  end
  local function tick_at(x)
    return math.floor(ui.clamp((x - rect.x) / rect.w, 0, 1) * span + 0.5)
  end
  local pointed = tick_at(ui.mouse_x)
  if
    ui.drag(
      "track",
      ui.rect(rect.x - 6, rect.y - 4, rect.w + 12, rect.h + 8),
      timeline.clock(pointed)
    )
  then
    if ui.press_shift then
      ui.host.set_loop(tick_at(ui.press_x), pointed)
    else
      scrub(pointed)
    end
  end

  local middle = rect.y + 6
  if status.loop_start then
    local left, right = x_of(status.loop_start), x_of(status.loop_end or status.loop_start)
    canvas.box(left, middle - 8, right - left, 16, theme.warm_wash)
    canvas.box(left, middle - 8, 1, 16, theme.warm)
    canvas.box(right, middle - 8, 1, 16, theme.warm)
  end
  ruler.draw(rect, span, middle)
  local progress = status.progress
  local reached, goal = progress and progress.reached, progress and progress.goal
  canvas.box(rect.x, middle - 2, rect.w, 4, theme.well, 2)
  canvas.box(rect.x, middle - 2, x_of(status.last_tick) - rect.x, 4, theme.track, 2)
  canvas.box(rect.x, middle - 2, x_of(reached or status.tick) - rect.x, 4, theme.accent, 2)
  canvas.box(x_of(goal or status.tick) - 2, middle - 7, 4, 14, theme.text, 2)
end

---@return number top
function timeline.layout()
  local margin, height = theme.margin, theme.timeline_height
  local card = ui.rect(margin, ui.height - margin - height, ui.width - 2 * margin, height)
  ui.fill(card, theme.card, theme.radius)
  ui.claim(card)
  local bar = ui.rect(card.x + 6, card.y + 7, card.w - 12, card.h - 14)
  buttons(bar)
  local clock = ui.rect(bar.x, bar.y, 8 * canvas.char_width + 10, bar.h)
  canvas.text(
    timeline.clock(ui.status.tick),
    clock.x + clock.w / 2,
    bar.y + bar.h / 2,
    ui.status.replay_difference and theme.warm or theme.text,
    0.5
  )
  if ui.over(clock) then
    ui.tip = ("tick %d\n%s"):format(ui.status.tick, ui.status.replay_difference or "")
  end
  local width = bar.w - clock.w - 20
  if width <= 20 then return card.y end
  local rect = ui.rect(clock.x + clock.w + 8, bar.y, width, bar.h)
  track(rect)
  return sheet.layout(card.y, rect, span)
end

return timeline
