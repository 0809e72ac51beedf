---`rainbox inspect`. Returns the text to print, and with `output` the texture to save.
local history = require("tools.inspect.history")
local nan = require("tools.inspect.nan")
local query = require("tools.inspect.query")
local steps = require("tools.inspect.steps")
local text = require("tools.inspect.text")

local lines = {}

---@param format string
local function say(format, ...)
  lines[#lines + 1] = format:format(...) .. "\n"
end

---@param variables inspect.Variable[]
local function say_variables(variables)
  for _, variable in ipairs(variables) do
    say("    %s %s = %s", variable.type, variable.name, text.value(variable.value))
  end
end

---@param index integer
---@param draw inspect.Draw
local function say_draw(index, draw)
  local target = ("%dx%d %s"):format(draw.width, draw.height, draw.format)
  say("%s:%d: draw %d, in pass '%s' (%s)", draw.file, draw.line, index, draw.pass, target)
end

---@param frame inspect.Frame
---@param draws inspect.Draw[]
---@param asked inspect.Query
local function say_history(frame, draws, asked)
  local touches = history.of_pixel(frame, draws, assert(query.place(draws, asked)))
  for _, touch in ipairs(touches) do
    if (asked.draw or touch.draw) == touch.draw then
      say_draw(touch.draw, touch)
      say("  at %d,%d: %s", touch.x, touch.y, text.fate(touch))
      say_variables(query.uniforms(frame, touch.draw))
    end
  end
  say("%d of %d draws touch pixel %d,%d", #touches, #draws, asked.pixel[1], asked.pixel[2])
end

---@param frame inspect.Frame
---@param draws inspect.Draw[]
---@param asked inspect.Query
local function say_step(frame, draws, asked)
  local step, turns = query.step(frame, draws, asked)
  if asked.value then return say("%s", text.value((steps.evaluate(frame, step, asked.value)))) end
  local subject = step.subject
  say_draw(subject.draw, draws[subject.draw])
  say(
    "%s:%d: in %s, %s%s",
    step.file,
    step.line,
    step.within,
    subject.in_vertex and ("vertex %d of instance %d"):format(subject.vertex, subject.instance or 0)
      or ("pixel %d,%d"):format(subject.x, subject.y),
    turns > 1 and (", turn %d of %d"):format(asked.turn or turns, turns) or ""
  )
  say_variables(steps.variables(frame, step))
end

---@param frame inspect.Frame
---@param asked inspect.Query|{ output: boolean, time: number }
---@return string text
---@return fx.Texture? values
return function(frame, asked)
  local draws = history.draws(frame)
  if select(2, frame:count()) then say("only the frame's first %d draws were kept", #draws) end
  if asked.output then return table.concat(lines), (query.everywhere(frame, draws, asked)) end
  if asked.at then
    say_step(frame, draws, asked)
  elseif asked.pixel then
    say_history(frame, draws, asked)
  else
    local found = nan.find(frame, draws, true)
    if found then say("%s, at --time %.9g", found.message, asked.time) end
    if not found then say("none of the frame's %d draws gives NaN", #draws) end
  end
  return table.concat(lines)
end
