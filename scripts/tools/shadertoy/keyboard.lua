---The keyboard as the site's 256x3 texture: rows for held, just pressed and toggled, with a column
---for each JavaScript `keyCode`.
local keyboard = {}

-- stylua: ignore
local CODES = {
  backspace = 8, tab = 9, ["return"] = 13, pause = 19, capslock = 20, escape = 27, space = 32,
  pageup = 33, pagedown = 34, ["end"] = 35, home = 36, left = 37, up = 38, right = 39, down = 40,
  insert = 45, delete = 46, numlock = 144, scrolllock = 145,
  ["left shift"] = 16, ["left ctrl"] = 17, ["left alt"] = 18, ["left gui"] = 91,
  ["right shift"] = 16, ["right ctrl"] = 17, ["right alt"] = 18, ["right gui"] = 92,
  ["keypad enter"] = 13, ["keypad *"] = 106, ["keypad +"] = 107, ["keypad -"] = 109,
  ["keypad ."] = 110, ["keypad /"] = 111,
  [";"] = 186, ["="] = 187, [","] = 188, ["-"] = 189, ["."] = 190, ["/"] = 191, ["`"] = 192,
  ["["] = 219, ["\\"] = 220, ["]"] = 221, ["'"] = 222,
}
for code = 65, 90 do
  CODES[string.char(code):lower()] = code
end
for digit = 0, 9 do
  CODES[tostring(digit)], CODES["keypad " .. digit] = 48 + digit, 96 + digit
end
for number = 1, 12 do
  CODES["f" .. number] = 111 + number
end

---@class shadertoy.Keys Plain data: sets of key codes.
---@field held table<integer, boolean>
---@field pressed table<integer, boolean>
---@field toggled table<integer, boolean>

---@return shadertoy.Keys
function keyboard.state()
  return { held = {}, pressed = {}, toggled = {} }
end

---@param keys shadertoy.Keys
---@return number[]
local function pixels(keys)
  local data = {}
  for _, row in ipairs { keys.toggled, keys.pressed, keys.held } do
    for code = 0, 255 do
      data[#data + 1] = row[code] and 1 or 0
    end
  end
  return data
end

---@param keys shadertoy.Keys
---@return fx.Texture
function keyboard.texture(keys)
  local data = pixels(keys)
  return fx.texture.new { size = { 256, 3 }, format = "r8", filter = "nearest", data = data }
end

---Takes in this tick's input.
---@param keys shadertoy.Keys
---@param texture fx.Texture
function keyboard.update(keys, texture)
  local was_idle = next(keys.held) == nil
  keys.held, keys.pressed = {}, {}
  for name, code in pairs(CODES) do
    if fx.input.pressed(name) then
      keys.pressed[code], keys.toggled[code] = true, not keys.toggled[code] or nil
    end
    -- A tap shorter than a tick still counts as held for one.
    if keys.pressed[code] or fx.input.down(name) then keys.held[code] = true end
  end
  if not was_idle or next(keys.held) then texture:write(pixels(keys)) end
end

return keyboard
