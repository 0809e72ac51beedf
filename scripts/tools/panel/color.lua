-- A colour picker: a square of shades over a bar of hues.

local canvas = require("canvas")
local theme = require("theme")
local ui = require("ui")

local color = {}

-- Grey has no hue and black no saturation, so the picker remembers where the user left them.
local last = { id = "", hue = 0, saturation = 0 }

---@param rgb number[]
---@return number hue From 0 to 1, as are the others unless the colour is brighter than white.
---@return number saturation
---@return number value
function color.to_hsv(rgb)
  local r, g, b = rgb[1], rgb[2], rgb[3]
  local most = math.max(r, g, b)
  local spread = most - math.min(r, g, b)
  if spread <= 0 or most <= 0 then return 0, 0, most end
  local sixths = most == r and (g - b) / spread
    or most == g and (b - r) / spread + 2
    or (r - g) / spread + 4
  return sixths / 6 % 1, spread / most, most
end

---@param hue number
---@param saturation number
---@param value number
---@return number[]
function color.from_hsv(hue, saturation, value)
  local rgb = {}
  for i, offset in ipairs { 0, 4, 2 } do
    local pure = ui.clamp(math.abs((6 * hue + offset) % 6 - 3) - 1, 0, 1)
    rgb[i] = value * (1 + (pure - 1) * saturation)
  end
  return rgb
end

---@param values number[]
---@return panel.Color
function color.opaque(values)
  return { ui.clamp(values[1], 0, 1), ui.clamp(values[2], 0, 1), ui.clamp(values[3], 0, 1), 1 }
end

local function marker(x, y, fill)
  canvas.box(x - 6, y - 6, 12, 12, theme.text, 6)
  canvas.box(x - 4, y - 4, 8, 8, fill, 4)
end

---@param id string
---@param column panel.Column
---@param values number[] Three or four.
---@return number[]? changed
function color.picker(id, column, values)
  local hue, saturation, value = color.to_hsv(values)
  if last.id == id then
    if saturation == 0 or ui.held == id .. "/shade" then hue = last.hue end
    if value <= 0 or ui.held == id .. "/hue" then saturation = last.saturation end
  end
  ui.row(column, 4)
  local shades = ui.row(column, 90)
  local hues = ui.row(column, 22)
  local changed = false
  if ui.drag(id .. "/shade", shades) then
    saturation = ui.clamp((ui.mouse_x - shades.x) / shades.w, 0, 1)
    value, changed = 1 - ui.clamp((ui.mouse_y - shades.y) / shades.h, 0, 1), true
  end
  if ui.drag(id .. "/hue", hues) then
    hue, changed = ui.clamp((ui.mouse_x - hues.x) / hues.w, 0, 1), true
  end
  last.id, last.hue, last.saturation = id, hue, saturation

  local picked = changed and color.from_hsv(hue, saturation, value) or { table.unpack(values) }
  canvas.box(shades.x, shades.y, shades.w, shades.h, { hue, 0, 0, 1 }, 4, canvas.SHADES)
  canvas.box(hues.x, hues.y + 8, hues.w, 8, theme.text, 4, canvas.HUES)
  local depth = 1 - ui.clamp(value, 0, 1)
  local across = ui.clamp(saturation, 0, 1)
  marker(shades.x + across * shades.w, shades.y + depth * shades.h, color.opaque(picked))
  marker(hues.x + hue * hues.w, hues.y + 12, color.opaque(color.from_hsv(hue, 1, 1)))
  local alpha = values[4] and ui.slider(id .. "/alpha", ui.row(column, 16), values[4])
  picked[4] = alpha or values[4]
  return (changed or alpha) and picked or nil
end

return color
