---`iMouse`, in whole pixels from the bottom left. xy is the last place with the button down, and
---|zw| is where it went down; z is positive while it is held, and w only in the tick of the press.
local mouse = {}

---Takes in this tick's input.
---@param value number[] The four numbers, changed in place.
function mouse.update(value)
  local pressed = fx.input.pressed("mouse_left")
  local held = pressed or fx.input.down("mouse_left")
  if held then
    -- The margin keeps a pixel's own edge, divided and multiplied again, in that pixel.
    value[1] = math.floor(fx.input.mouse.x * fx.width + 1e-3)
    value[2] = math.floor(fx.input.mouse.y * fx.height + 1e-3)
  end
  if pressed then
    value[3], value[4] = value[1], value[2]
  else
    value[3], value[4] = held and value[3] or -math.abs(value[3]), -math.abs(value[4])
  end
end

return mouse
