---Traces a frame's first NaN to the line that made it.
local steps = require("tools.inspect.steps")

local nan = {}

---@class inspect.Nan
---@field subject inspect.Subject
---@field step? inspect.Step
---@field message string

---@param frame inspect.Frame
---@param subject inspect.Subject
---@param infinity boolean
---@return inspect.Step?
local function first_step(frame, subject, infinity)
  local step, stop = frame:first_nan(subject, infinity)
  local found = steps.describe(frame, subject, step, stop)
  if not found or step > 1 or subject.in_vertex then return found end
  -- It came in from the vertex stage. Only the triangle's last vertex is known; the others tend to
  -- lie next to it.
  local touch, count = frame:touch(subject), frame:draw(subject.draw).vertices
  for _, offset in ipairs({ 0, -1, 1, -2, 2, -3, 3 }) do
    local vertex = { draw = subject.draw, x = subject.x, y = subject.y, in_vertex = true }
    vertex.vertex, vertex.instance = (touch.vertex + offset) % count, touch.instance
    local earlier = first_step(frame, vertex, infinity)
    if earlier then return earlier end
  end
  return found
end

---@param frame inspect.Frame
---@param draws inspect.Draw[]
---@param floats boolean Whether to look at float targets too. In those, infinity also counts.
---@return inspect.Nan?
function nan.find(frame, draws, floats)
  local subject, infinity = frame:find_nan(floats, false), false
  if not subject and floats then
    subject, infinity = frame:find_nan(true, true), true
  end
  if not subject then return nil end
  local draw, step = draws[subject.draw], first_step(frame, subject, infinity)
  local message = ("%s%s at pixel %d,%d of pass '%s', in draw %d (%s:%d)"):format(
    step and ("%s:%d: "):format(step.file, step.line) or "",
    infinity and "infinity" or "NaN",
    subject.x,
    subject.y,
    draw.pass,
    subject.draw,
    draw.file,
    draw.line
  )
  return { subject = subject, step = step, message = message }
end

return nan
