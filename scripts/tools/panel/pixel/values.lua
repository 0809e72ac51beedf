-- Rows of a shader's variables or uniforms. Arrays, structs and matrices unfold.

local canvas = require("canvas")
local text = require("tools.inspect.text")
local theme = require("theme")
local ui = require("ui")

local values = {}

local DIGITS, INDENT = 5, 10
local unfolded = {} ---@type table<string, boolean>

---@param variable inspect.Variable
---@return inspect.Variable[]? parts Each named by its GLSL expression.
local function parts_of(variable)
  local value, parts = variable.value, {}
  if type(value) ~= "table" or variable.type:find("vec%d$") then return nil end
  local rows = math.tointeger(tonumber(variable.type:match("^mat.-(%d)$") or ""))
  local element = variable.type:gsub("%[%]$", "")
  for i = 1, #value // (rows or 1) do
    local part =
      { name = ("%s[%d]"):format(variable.name, i - 1), type = element, value = value[i] }
    if rows then
      part.type, part.value = "vec" .. rows, table.move(value, (i - 1) * rows + 1, i * rows, 1, {})
    end
    parts[i] = part
  end
  for field, item in pairs(value[1] == nil and value or {}) do
    local is_vector = type(item) == "table" and type(item[1]) == "number" and #item <= 4
    local type = is_vector and "vec" .. #item or ""
    parts[#parts + 1] = { name = variable.name .. "." .. field, type = type, value = item }
  end
  return parts
end

---@param column panel.Column
---@param variables inspect.Variable[]
---@param lit? string The name to pick out.
---@return inspect.Variable? clicked
function values.rows(column, variables, lit)
  local clicked
  for _, variable in ipairs(variables) do
    local row, parts = ui.row(column, theme.line + 1), parts_of(variable)
    local middle, shown = row.y + row.h / 2, text.value(variable.value, DIGITS)
    if ui.over(row) or lit == variable.name then
      ui.fill(row, lit == variable.name and theme.accent_wash or theme.well, 3)
    end
    local name = canvas.fit(
      (parts and (unfolded[variable.name] and "- " or "+ ") or "") .. variable.name,
      row.w * 0.5
    )
    local color = (shown:find("NaN") or shown:find("%f[%a]inf%f[%A]")) and theme.bad or theme.text
    canvas.text(name, row.x + 2, middle, theme.dim)
    canvas.text(
      canvas.fit(shown, row.w - canvas.width(name) - 12),
      row.x + row.w - 2,
      middle,
      color,
      1
    )
    local tip = ui.over(row)
      and not parts
      and ("%s %s\n%s"):format(variable.type, variable.name, text.value(variable.value))
    if ui.clicked("value/" .. variable.name, row, tip or nil) then
      unfolded[variable.name] = not unfolded[variable.name]
      if not parts then clicked = variable end
    end
    if parts and unfolded[variable.name] then
      local inner = { x = column.x + INDENT, y = column.y, w = column.w - INDENT }
      clicked = values.rows(inner, parts, lit) or clicked
      column.y = inner.y
    end
  end
  return clicked
end

return values
