---The draws of a logged frame that touch a pixel.
local history = {}

local GROUP = 32 -- draws that are tried together, since most miss

---@class inspect.Touch: inspect.Subject, inspect.Draw
---@field fate "drawn"|"overdrawn"|"hidden"|"discarded"
---@field depth number
---@field colors number[][] One for each target, before blending.

---@class inspect.Place
---@field x integer
---@field y integer
---@field width? integer Of the image that the pixel is in. Other targets are met at the same share of their size.
---@field height? integer
---@field pass? string Only this pass, with the pixel in its own target.

---A pass without a name goes by its number, as in the panel.
---@param frame inspect.Frame
---@return inspect.Draw[]
function history.draws(frame)
  local draws, names, count = {}, {}, 0
  for i = 1, frame:count() do
    local draw = frame:draw(i)
    local key = draw.pass == "" and draw.pass_id or draw.pass
    if not names[key] then
      count = count + 1
      names[key] = draw.pass == "" and "pass " .. count or draw.pass
    end
    draws[i], draw.pass = draw, names[key]
  end
  return draws
end

---@param place inspect.Place
---@param index integer
---@param draw inspect.Draw
---@return inspect.Subject
function history.subject(place, index, draw)
  if place.pass then return { draw = index, x = place.x, y = place.y } end
  return {
    draw = index,
    x = (2 * place.x + 1) * draw.width // (2 * place.width),
    y = (2 * place.y + 1) * draw.height // (2 * place.height),
  }
end

---@param frame inspect.Frame
---@param subject inspect.Subject
---@param draw inspect.Draw
---@param touches inspect.Touch[]
local function add(frame, subject, draw, touches)
  local touch = frame:touch(subject) --[[@as table]]
  if touch.fate == "missed" then return end
  for _, fields in ipairs({ subject, draw }) do
    for key, value in pairs(fields) do
      touch[key] = value
    end
  end
  touch.unseen = touch.fate ~= "drawn"
  for _, earlier in ipairs(not touch.unseen and draw.opaque and touches or {}) do
    if earlier.pass_id == draw.pass_id and not earlier.unseen then earlier.fate = "overdrawn" end
  end
  touches[#touches + 1] = touch
end

---@param frame inspect.Frame
---@param draws inspect.Draw[]
---@param place inspect.Place
---@param wanted? table<integer, true> Only these passes, by `pass_id`.
---@return inspect.Touch[] In the order of drawing.
function history.of_pixel(frame, draws, place, wanted)
  local touches, first = {}, 1
  while draws[first] do
    local draw, last = draws[first], first
    while
      last < first + GROUP - 1
      and draws[last + 1]
      and draws[last + 1].pass_id == draw.pass_id
    do
      last = last + 1
    end
    local counts = (place.pass or draw.pass) == draw.pass and (not wanted or wanted[draw.pass_id])
    if counts and frame:covers(history.subject(place, first, draw), last) then
      for i = first, last do
        local subject = history.subject(place, i, draws[i])
        if first == last or frame:covers(subject, i) then add(frame, subject, draws[i], touches) end
      end
    end
    first = last + 1
  end
  return touches
end

return history
