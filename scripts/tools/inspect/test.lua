---`scene:inspect`, once its options are checked and the frame is logged.
local history = require("tools.inspect.history")
local query = require("tools.inspect.query")
local steps = require("tools.inspect.steps")

---@param variables inspect.Variable[]
---@return table<string, any>
local function by_name(variables)
  local values = {}
  for _, variable in ipairs(variables) do
    values[variable.name] = variable.value
  end
  return values
end

---@param frame inspect.Frame
---@param draws inspect.Draw[]
---@param asked inspect.Query
---@return fx.InspectedDraw[]
local function list_draws(frame, draws, asked)
  local place, list = query.place(draws, asked), {}
  if not place then error("give a pixel, or a line in 'at'", 0) end
  for i, touch in ipairs(history.of_pixel(frame, draws, place)) do
    list[i] = {
      draw = touch.draw,
      pass = touch.pass,
      file = touch.file,
      line = touch.line,
      fate = touch.fate,
      color = touch.colors[1],
      depth = touch.depth,
      vertex = touch.vertex,
      instance = touch.instance,
      uniforms = by_name(query.uniforms(frame, touch.draw)),
    }
  end
  return list
end

---@param frame inspect.Frame
---@param asked inspect.Query
---@return any
return function(frame, asked)
  local draws = history.draws(frame)
  if not asked.at then
    if asked.value then error("'value' needs a line in 'at'", 0) end
    return list_draws(frame, draws, asked)
  end
  if asked.value and not asked.pixel and not asked.vertex then
    return (query.everywhere(frame, draws, asked)):read()
  end
  local step = query.step(frame, draws, asked)
  if asked.value then return (steps.evaluate(frame, step, asked.value)) end
  return by_name(steps.variables(frame, step))
end
