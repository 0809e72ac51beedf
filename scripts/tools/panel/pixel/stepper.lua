-- The card that steps through a shader: its source, and the variables in scope.

local canvas = require("canvas")
local menu = require("menu")
local session = require("pixel.session")
local theme = require("theme")
local ui = require("ui")
local values = require("pixel.values")

local stepper = {}

local WIDEST = 520
local MOVES = {
  { "back", "over", true, "the step before, over calls" },
  { "over", "over", false, "the next step, over calls" },
  { "into", "into", false, "the next step, also inside a call" },
  { "out", "out", false, "on to the caller" },
}

local source, source_of = {}, nil ---@type string[], inspect.Step?
local in_file, folded = true, false
local code_scroll, list_scroll = 0, 0 -- lines; points

---@param row panel.Rect
---@param width number
---@return panel.Rect
local function take(row, width)
  row.x, row.w = row.x + width + 4, row.w - width - 4
  return ui.rect(row.x - width - 4, row.y + 1, width, 20)
end

---@param row panel.Rect
---@param label string
---@param value integer
---@return integer? entered
local function whole_field(row, label, value)
  local box = take(row, canvas.width(label))
  canvas.text(label, box.x, box.y + box.h / 2, theme.dim)
  local entered = ui.field("stepper/" .. label, take(row, 56), tostring(value))
  return entered and math.tointeger(tonumber(entered) or 0.5) or nil
end

local function stage_row(column)
  local row, subject = ui.row(column, 24), assert(session.subject)
  local current = subject.in_vertex and "vertex" or "fragment"
  local stage = menu.segments("stepper/stage", take(row, 130), { "fragment", "vertex" }, current)
  if stage then session.try(session.follow, session.run_of(session.touch, stage == "vertex")) end
  for _, key in ipairs(subject.in_vertex and { "vertex", "instance" } or {}) do
    local entered = whole_field(row, key, subject[key])
    if entered then
      local other = session.run_of(subject --[[@as inspect.Touch]], true)
      other[key] = entered
      session.try(session.follow, other, session.step)
    end
  end
  local fold = ui.rect(row.x + row.w - 42, row.y + 1, 20, 20)
  local look = { flat = true, tip = "fold this card, to see what is behind it" }
  if ui.button("stepper/fold", fold, folded and "+" or "–", look) then
    folded, code_scroll = not folded, 0
  end
  if
    ui.button(
      "stepper/close",
      ui.rect(row.x + row.w - 20, row.y + 1, 20, 20),
      "×",
      { flat = true }
    )
  then
    session.choose(nil)
  end
end

local function move_row(column)
  local row = ui.row(column, 24)
  for _, move in ipairs(MOVES) do
    if ui.button("stepper/" .. move[1], take(row, 40), move[1], { tip = move[4] }) then
      session.try(session.move, move[2], move[3])
    end
  end
  if session.visits < 2 then return end
  local visit = whole_field(row, "turn", session.visit)
  if ui.button("stepper/earlier", take(row, 20), "-") then visit = session.visit - 1 end
  if ui.button("stepper/later", take(row, 20), "+") then visit = session.visit + 1 end
  canvas.text(canvas.fit("of " .. session.visits, row.w), row.x, row.y + 11, theme.dim)
  if visit then session.try(session.go_to_visit, visit) end
end

---@param text string
---@return string[]
local function split(text)
  local lines = {}
  for line in text:gmatch("([^\n]*)\n?") do
    lines[#lines + 1] = line
  end
  return lines
end

---Our default stages, and GLSL that Lua has put together, are in no file.
---@param step inspect.Step
local function read_source(step)
  local compiled = split(session.text())
  source, source_of, code_scroll = split(ui.host.source(step.file) or ""), step, 0
  local opening = compiled[step.text_line]:match("%S+") or ""
  local line = source[step.line]
  in_file = line ~= nil and (not step.file:find("%.lua$") or line:find(opening, 1, true) ~= nil)
  if not in_file then source = compiled end
end

---@param column panel.Column
---@param step inspect.Step
---@param count integer Of lines.
local function code_rows(column, step, count)
  if source_of ~= step then read_source(step) end
  local line = in_file and step.line or step.text_line
  local name = in_file and step.file:match("[^/]*$") or "built-in or generated"
  ui.pair(column, ("%s:%d, in %s"):format(name, line, step.within), "step " .. step.step)
  if ui.got("wheel") and ui.over(ui.rect(column.x, column.y, column.w, count * theme.line)) then
    code_scroll = code_scroll - 3 * math.floor(ui.event.notches + 0.5)
  end
  local first = ui.clamp(line - count // 2 + code_scroll, 1, math.max(#source - count + 1, 1))
  code_scroll = first - line + count // 2
  for number = first, first + count - 1 do
    local row = ui.row(column, theme.line)
    local here = number >= line and number <= line + step.last_line - step.line
    if source[number] then
      if here or ui.over(row) then ui.fill(row, here and theme.accent_wash or theme.well, 3) end
      local middle = row.y + row.h / 2
      canvas.text(tostring(number), row.x + 30, middle, theme.faint, 1)
      local code = canvas.fit(source[number], row.w - 38)
      canvas.text(code, row.x + 38, middle, here and theme.text or theme.dim)
      if in_file and ui.clicked("stepper/line" .. number, row) then
        session.try(session.go_to_line, step.file, number)
      end
    end
  end
end

local function variable_rows(column)
  local row = ui.pair(column, "watch")
  local entered =
    ui.field("stepper/watch", ui.rect(row.x + 50, row.y, row.w - 50, row.h), session.expression)
  if entered then session.try(session.watch, entered) end
  local lit = session.overlay and session.overlay.title
  local watched = values.rows(column, { session.watched }, lit)
  local clicked = values.rows(column, session.variables, lit) or watched
  if clicked then session.try(session.show_everywhere, clicked.name ~= lit and clicked or nil) end
end

---@param right number
---@param bottom number
function stepper.layout(right, bottom)
  local step = session.step
  if not step then return end
  local card = ui.rect(theme.margin, theme.margin, math.min(right - theme.margin, WIDEST), 100)
  local back = ui.fill(card, theme.card, theme.radius)
  local column = { x = card.x + theme.padding, y = card.y + 6, w = card.w - 2 * theme.padding }
  stage_row(column)
  move_row(column)
  local lines = ui.clamp(math.floor((bottom - column.y) * 0.4 / theme.line), 3, 13)
  code_rows(column, step, folded and 1 or lines)
  if folded then
    card.h = column.y + 7 - card.y
    canvas.set_height(back, card.h)
    ui.claim(card)
    return
  end
  ui.rule(column)

  local top = column.y
  local room = math.max(bottom - top - 7, theme.row)
  ui.clip(top, top + room)
  column.y = top - list_scroll
  variable_rows(column)
  ui.clip()
  local height = column.y + list_scroll - top
  card.h = top + math.min(height, room) + 7 - card.y
  canvas.set_height(back, card.h)
  ui.claim(card)
  if ui.got("wheel") and ui.over(ui.rect(card.x, top, card.w, room)) then
    list_scroll = list_scroll - ui.event.notches * 2 * theme.row
  end
  list_scroll = ui.clamp(list_scroll, 0, math.max(height - room, 0))
  if height > room then
    canvas.box(
      card.x + card.w - 6,
      top + list_scroll / height * room,
      3,
      room * room / height,
      theme.track,
      1.5
    )
  end
end

return stepper
