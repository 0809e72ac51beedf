-- The sidebar's page where Lua is typed and run inside the scene.

local canvas = require("canvas")
local state = require("state")
local theme = require("theme")
local ui = require("ui")

local prompt = {}

local ID, MAX_LINES = "prompt", 200
local HINT =
  "Runs Lua in the scene. It sees `state`, `fx`, and the locals that update and draw use."

local lines = {} ---@type { text: string, color: panel.Color, width: number?, parts: string[]? }[]
local history, recalled = {}, 0 ---@type string[], integer
local draft = ""

local function add(text, color)
  lines[#lines + 1] = { text = text, color = color }
  if #lines > MAX_LINES then table.remove(lines, 1) end
end

local function run(text)
  if text ~= history[#history] then history[#history + 1] = text end
  add("> " .. text, theme.dim)
  local answer, message = ui.host.prompt { text = text }
  answer = answer or { output = { message }, failed = true }
  for i, output in ipairs(answer.output) do
    local is_error = answer.failed and i == #answer.output
    add(is_error and output:gsub("^prompt:1: ", "") or output, is_error and theme.bad or theme.text)
  end
  state.changed()
end

local function type_in(text)
  ui.focus(ID, text)
  ui.editing.line.selected = false
end

---Takes the keyboard.
function prompt.open()
  type_in(draft)
end

local function recall(step)
  recalled = ui.clamp(recalled + step, 0, #history)
  type_in(history[#history + 1 - recalled] or "")
end

---@param column panel.Column
---@return boolean to_end Whether the page should scroll to its end.
function prompt.page(column)
  if #lines == 0 then ui.note(column, HINT) end
  for _, entry in ipairs(lines) do
    if entry.width ~= column.w then
      entry.width, entry.parts = column.w, canvas.wrap(entry.text, column.w)
    end
    for _, part in ipairs(entry.parts) do
      canvas.text(part, column.x, ui.row(column, theme.line).y + theme.line / 2, entry.color)
    end
  end
  ui.row(column, 5)
  local rect = ui.row(column, 20)
  if not ui.has_focus(ID) then
    ui.fill(rect, ui.over(rect) and theme.hover or theme.well, 4)
    local shown = canvas.fit(draft == "" and "click to type" or draft, rect.w - 10)
    canvas.text(shown, rect.x + 5, rect.y + rect.h / 2, theme.faint)
    if ui.clicked(ID, rect) then prompt.open() end
    return false
  end
  local key = ui.got("key") and ui.event.text
  if key == "up" or key == "down" then recall(key == "up" and 1 or -1) end
  local ending
  ending, draft = ui.text_box(rect)
  if ending == "enter" then
    if draft:find("%S") then run(draft) end
    recalled, draft = 0, ""
    type_in("")
  elseif ending then
    ui.editing = nil
  end
  return ui.got("key") or ui.got("text")
end

return prompt
