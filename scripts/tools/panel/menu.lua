-- One choice among several: side by side if they fit, and else a list that unfolds under its box.

local canvas = require("canvas")
local theme = require("theme")
local ui = require("ui")

local menu = {}

local open ---@type string?

---@param id string
---@param column panel.Column Takes the open list.
---@param rect panel.Rect
---@param shown string
---@param list fun(): string[] Called only while it is open.
---@return string? picked
function menu.list(id, column, rect, shown, list)
  local middle = rect.y + rect.h / 2
  ui.fill(rect, (open == id or ui.over(rect)) and theme.hover or theme.well, 4)
  canvas.text(canvas.fit(shown, rect.w - 22), rect.x + 5, middle, theme.text)
  ui.fold_mark(rect.x + rect.w - 13, middle, true)
  if ui.clicked(id, rect) then open = open ~= id and id or nil end
  if open ~= id then return nil end
  local labels, picked = list(), nil
  canvas.box(rect.x, column.y, rect.w, math.max(#labels, 1) * theme.row, theme.solid, 4)
  if #labels == 0 then
    canvas.text("none yet", rect.x + 5, ui.row(column).y + theme.row / 2, theme.faint)
  end
  for i, label in ipairs(labels) do
    local row = ui.rect(rect.x, ui.row(column).y, rect.w, theme.row)
    if ui.over(row) then ui.fill(row, theme.hover, 4) end
    local color = label == shown and theme.accent or theme.text
    canvas.text(canvas.fit(label, row.w - 10), row.x + 5, row.y + row.h / 2, color)
    if ui.clicked(id .. "/" .. i, row) then
      picked, open = label, nil
    end
  end
  ui.row(column, 3)
  return picked
end

---Buttons that share a rectangle by the lengths of their labels.
---@param id string
---@param rect panel.Rect
---@param labels string[]
---@param current string
---@return string? picked
function menu.segments(id, rect, labels, current)
  local letters = canvas.width(canvas.clean(table.concat(labels)))
  local spare, x, picked = (rect.w - letters) / #labels, rect.x, nil
  ui.fill(rect, theme.well, 4)
  for _, label in ipairs(labels) do
    local part = ui.rect(x, rect.y, canvas.width(canvas.clean(label)) + spare, rect.h)
    if ui.button(id .. "/" .. label, part, label, { on = label == current, flat = true }) then
      picked = label
    end
    x = x + part.w
  end
  return picked
end

---@param id string
---@param column panel.Column
---@param rect panel.Rect
---@param labels string[]
---@param current string
---@return string? picked
function menu.choice(id, column, rect, labels, current)
  if canvas.width(canvas.clean(table.concat(labels))) + 10 * #labels <= rect.w then
    return menu.segments(id, rect, labels, current)
  end
  return menu.list(id, column, rect, current, function()
    return labels
  end)
end

return menu
