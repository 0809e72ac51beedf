-- The strip that shows while the camera is being flown.

local canvas = require("canvas")
local theme = require("theme")
local ui = require("ui")

local flight = {}

local KEYS, HEIGHT = "WASD QE move, drag looks, wheel: speed", 26

---@param right number
---@param bottom number
---@return number bottom What is left above it.
function flight.layout(right, bottom)
  if not ui.status.flying then return bottom end
  local width = math.min(canvas.width(KEYS) + 180, math.max(right - theme.margin, 160))
  local card = ui.rect(theme.margin, bottom - HEIGHT, width, HEIGHT)
  ui.fill(card, theme.card, theme.radius)
  ui.claim(card)
  local rest = ui.rect(card.x + 10, card.y + 4, card.w - 15, HEIGHT - 8)
  if ui.right_button("flight/done", rest, "done", { flat = true, tip = "Esc" }) then
    ui.host.fly(false)
  end
  local look = { tip = "put this view on the clipboard, and print it (Ctrl+C)" }
  if ui.right_button("flight/copy", rest, "copy as Lua", look) then ui.host.copy_camera() end
  canvas.text(canvas.fit(KEYS, rest.w), rest.x, rest.y + rest.h / 2, theme.dim)
  return card.y - 6
end

return flight
