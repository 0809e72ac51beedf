---Moves through one run of a shader. Each move is a question to the GPU.
local steps = {}

---@class inspect.Step: inspect.Stop
---@field subject inspect.Subject
---@field step integer
---@field stop integer
---@field total? integer Steps in the whole run.

-- What the Shadertoy importer puts around the user's code, and does to the user's names.
local WRAPPER_END = "rb_start"
local RESULT = "fx_i_result"

---The stops of the user's own code.
---@param frame inspect.Frame
---@param subject inspect.Subject
---@return integer first
---@return integer last
local function own_stops(frame, subject)
  local first, last = 1, frame:stop_count(subject)
  if frame:stop(subject, last).within ~= WRAPPER_END then return first, last end
  while frame:stop(subject, first).within ~= "main" do
    first = first + 1
  end
  while frame:stop(subject, first).within == "main" do
    first = first + 1
  end
  while frame:stop(subject, last).within == WRAPPER_END do
    last = last - 1
  end
  return first, last
end

---@param frame inspect.Frame
---@param subject inspect.Subject
---@param step integer
---@param stop integer
---@return inspect.Step?
function steps.describe(frame, subject, step, stop)
  if step == 0 then return nil end
  local found = frame:stop(subject, stop) --[[@as inspect.Step]]
  found.subject, found.step, found.stop = subject, step, stop
  found.within = found.within:gsub("_rb$", ""):gsub("^rb_main$", "main")
  return found
end

---@param frame inspect.Frame
---@param subject inspect.Subject
---@param search inspect.Search
---@return inspect.Step? step
---@return integer count Of the steps that fit.
function steps.find(frame, subject, search)
  if not search.first_stop then
    search.first_stop, search.last_stop = own_stops(frame, subject)
  end
  local step, stop, count, total = frame:search(subject, search)
  local found = count >= (search.nth or 0) and steps.describe(frame, subject, step, stop) or nil
  if found then found.total = total end
  return found, count
end

---@param frame inspect.Frame
---@param from inspect.Step
---@param way "into"|"over"|"out"
---@param backwards? boolean
---@return inspect.Step?
function steps.move(frame, from, way, backwards)
  local search = backwards and { last_step = from.step - 1 }
    or { first_step = from.step + 1, nth = 1 }
  search.depth = way == "over" and from.depth or way == "out" and from.depth - 1 or nil
  return (steps.find(frame, from.subject, search))
end

---@class inspect.Line
---@field first integer A stop.
---@field last integer

---The stops on a line. `file` may leave out the first folders.
---@param frame inspect.Frame
---@param subject inspect.Subject
---@param file string
---@param line integer
---@return inspect.Line? stops
---@return integer? nearest If it has none, the nearest line of that file that has.
function steps.line(frame, subject, file, line)
  local ending, found, nearest = "/" .. file:gsub("^%./", ""):gsub("^/", ""), nil, nil
  local candidates, least, most = frame:stops_in(subject, file), 1, 0
  if candidates[1] then
    least, most = own_stops(frame, subject)
  end
  for _, index in ipairs(candidates) do
    local stop = frame:stop(subject, index)
    local path = "/" .. stop.file
    local named = path:sub(-#ending) == ending or ending:sub(-#path) == path
    if named and index >= least and index <= most then
      if line >= stop.line and line <= stop.last_line then
        found = found or { first = index }
        if index <= (found.last or index) + 1 then found.last = index end
      end
      if not nearest or math.abs(stop.line - line) < math.abs(nearest - line) then
        nearest = stop.line
      end
    end
  end
  return found, nearest
end

---The last step of one of the line's turns. A turn begins each time that the line does.
---@param frame inspect.Frame
---@param subject inspect.Subject
---@param line inspect.Line
---@param turn? integer Default the last.
---@return inspect.Step? step
---@return integer turns
function steps.after_line(frame, subject, line, turn)
  local start = { first_stop = line.first, last_stop = line.first, nth = turn and turn + 1 }
  local following, turns = steps.find(frame, subject, start)
  if turns < (turn or 1) then return nil, turns end
  local last_step = turn and following and following.step - 1 or nil
  local search = { first_stop = line.first, last_stop = line.last, last_step = last_step }
  return steps.find(frame, subject, search), turns
end

---Which visit to its stop a step is, and how many there are.
---@param frame inspect.Frame
---@param step inspect.Step
---@return integer, integer
function steps.visit(frame, step)
  local search = { first_stop = step.stop, last_stop = step.stop }
  local _, _, all = frame:search(step.subject, search)
  search.last_step = step.step
  local _, _, so_far = frame:search(step.subject, search)
  return so_far, all
end

---@param frame inspect.Frame
---@param step inspect.Step
---@param only? string
---@return inspect.Variable[] variables Innermost first. A value being returned is "return".
function steps.variables(frame, step, only)
  local shown = {}
  for _, variable in ipairs(frame:variables(step.subject, step.stop, step.step, only)) do
    variable.name = variable.name == RESULT and "return" or variable.name:gsub("_rb$", "")
    if not variable.name:find("^fx_internal") then shown[#shown + 1] = variable end
  end
  return shown
end

---@param expression string
---@param failure any The compiler's, whose later lines follow from its first.
---@return string
local function explain(expression, failure)
  local reason = tostring(failure):match("[^\n]*")
  if reason:find("fx_i_put") then reason = "it is not a number, a vector or a matrix" end
  return ("cannot evaluate '%s': %s"):format(expression, reason)
end

---@param expression string
---@return string
local function to_glsl(expression)
  return (expression:gsub("%f[%w_]return%f[^%w_]", RESULT))
end

---@param frame inspect.Frame
---@param step inspect.Step
---@param expression string
---@return any value
---@return string? type
function steps.evaluate(frame, step, expression)
  local glsl = to_glsl(expression)
  local ok, value, type = pcall(frame.evaluate, frame, step.subject, step.stop, step.step, glsl)
  if ok then return value, type end
  -- A struct or an array, or a name that the importer changed.
  local variable = steps.variables(frame, step, glsl)[1]
    or steps.variables(frame, step, glsl .. "_rb")[1]
  if variable then return variable.value, variable.type end
  error(explain(expression, value), 0)
end

---An expression at each pixel of a draw's pass, and a mask in alpha of where it has a value.
---@param frame inspect.Frame
---@param subject inspect.Subject
---@param stop integer
---@param visit integer 0 is the last.
---@param expression string
---@return fx.Texture values
---@return fx.Texture mask
function steps.everywhere(frame, subject, stop, visit, expression)
  local ok, values, mask = pcall(frame.everywhere, frame, subject, stop, visit, to_glsl(expression))
  if ok then return values, mask end
  error(explain(expression, values), 0)
end

return steps
