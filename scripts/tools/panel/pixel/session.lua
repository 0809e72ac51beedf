-- What is being inspected: a pixel, one of its draws, and a step of that draw's shader. Each change
-- asks the GPU once, and the cards only show the answers.

local history = require("tools.inspect.history")
local query = require("tools.inspect.query")
local steps = require("tools.inspect.steps")
local ui = require("ui")

---@class panel.Overlay
---@field title string
---@field values fx.Texture
---@field mask? fx.Texture
---@field scalar boolean
---@field stops integer Of exposure.

local session = {
  open = false, -- its page was laid out
  place = nil, ---@type inspect.Place?
  touches = {}, ---@type inspect.Touch[]
  tick = nil, ---@type integer? Of a frame that the badge kept.
  draw_count = 0,
  cut_short = false,
  touch = nil, ---@type inspect.Touch?
  uniforms = {}, ---@type inspect.Variable[]
  subject = nil, ---@type inspect.Subject?
  step = nil, ---@type inspect.Step?
  visit = 1,
  visits = 1,
  variables = {}, ---@type inspect.Variable[]
  expression = "",
  watched = nil, ---@type inspect.Variable?
  overlay = nil, ---@type panel.Overlay?
  problem = nil, ---@type string?
}

local frame ---@type inspect.Frame
local draws = {} ---@type inspect.Draw[]
local picture_id ---@type integer? Of the picture that `frame` goes with.
local stepped = false -- so the next picture is this frame's
local shown_everywhere ---@type inspect.Variable?

---A failure becomes the page's message, and leaves the panel running.
---@param action function
function session.try(action, ...)
  session.problem = nil
  local ok, message = pcall(action, ...)
  if not ok then session.problem = tostring(message) end
end

---An exposure at which the picked pixel is neither black nor burnt out.
---@param components any[]
---@return integer
local function stops_for(components)
  local largest = 0
  for _, value in ipairs(components) do
    if type(value) == "number" and math.abs(value) > largest then largest = math.abs(value) end
  end
  if largest == 0 or largest == math.huge or (largest >= 0.1 and largest <= 1) then return 0 end
  return -1 - math.floor(math.log(largest, 2) + 0.5)
end

---@param variable? inspect.Variable Without one, the picture shows again.
function session.show_everywhere(variable)
  session.overlay, shown_everywhere = nil, nil
  local step = session.step
  if not variable or not step or step.subject.in_vertex then return end
  local visit = session.visit < session.visits and session.visit or 0
  local values, mask = steps.everywhere(frame, step.subject, step.stop, visit, variable.name)
  local scalar = type(variable.value) ~= "table"
  session.overlay = {
    title = variable.name,
    values = values,
    mask = mask,
    scalar = scalar,
    stops = stops_for(scalar and { variable.value } or variable.value),
  }
  shown_everywhere = variable
end

---@param uniform inspect.Variable
function session.show_texture(uniform)
  shown_everywhere = nil
  local format = uniform.value.format
  local scalar = format == "depth" or format:find("^r%d+f?$") ~= nil
  session.overlay = { title = uniform.name, values = uniform.value, scalar = scalar, stops = 0 }
end

---@param expression string
function session.watch(expression)
  session.expression, session.watched = expression, nil
  if expression == "" or not session.step then return end
  local value, type = steps.evaluate(frame, session.step, expression)
  session.watched = { name = expression, type = type or "", value = value }
end

---@param step? inspect.Step
local function go_to(step)
  if not step then return end
  session.step, session.variables = step, steps.variables(frame, step)
  session.visit, session.visits = steps.visit(frame, step)
  -- Either may be out of scope for now.
  pcall(session.watch, session.expression)
  local shown = shown_everywhere
  if shown then pcall(session.show_everywhere, shown) end
  shown_everywhere = shown
end

---@param way "into"|"over"|"out"
---@param backwards? boolean
function session.move(way, backwards)
  go_to(steps.move(frame, session.step, way, backwards))
end

---@param visit integer Of the present stop.
function session.go_to_visit(visit)
  local stop = session.step.stop
  local search = { first_stop = stop, last_stop = stop, nth = ui.clamp(visit, 1, session.visits) }
  go_to((steps.find(frame, session.subject, search)))
end

---@param file string
---@param line integer
---@param turn? integer
function session.go_to_line(file, line, turn)
  local stops = steps.line(frame, session.subject, file, line)
  if not stops then error(("line %d holds no statement that is compiled"):format(line), 0) end
  local step = steps.after_line(frame, session.subject, stops, turn)
    or steps.after_line(frame, session.subject, stops)
  if not step then error(("this run does not reach line %d"):format(line), 0) end
  go_to(step)
end

---Follows a run from its last step, or from the same line as before.
---@param subject inspect.Subject
---@param like? inspect.Step
function session.follow(subject, like)
  local turn = session.visit < session.visits and session.visit or nil
  local last = steps.find(frame, subject, {})
  session.subject, session.step, session.variables, session.overlay = subject, nil, {}, nil
  if not (like and pcall(session.go_to_line, like.file, like.line, turn)) then go_to(last) end
end

---@param touch? inspect.Touch
---@param like? inspect.Step
function session.choose(touch, like)
  session.touch, session.step, session.overlay = touch, nil, nil
  if not like then shown_everywhere = nil end
  if not touch then return end
  session.uniforms = query.uniforms(frame, touch.draw)
  local in_vertex = like and like.subject.in_vertex
  session.follow(session.run_of(touch, in_vertex), like)
end

---@param touch inspect.Touch
---@param in_vertex? boolean
---@return inspect.Subject
function session.run_of(touch, in_vertex)
  local subject = { draw = touch.draw, x = touch.x, y = touch.y, unseen = touch.unseen }
  subject.in_vertex, subject.vertex, subject.instance = in_vertex, touch.vertex, touch.instance
  return subject
end

---Keeps to the same line of Lua and of GLSL, if they are behind this pixel too.
local function list_touches()
  local before, again = session.touch, nil
  session.touches = history.of_pixel(frame, draws, session.place)
  for _, touch in ipairs(session.touches) do
    local same = before
      and touch.file == before.file
      and touch.line == before.line
      and touch.pass == before.pass
    if same and (not again or again.unseen or not touch.unseen) then again = touch end
  end
  session.choose(again, again and session.step)
end

---@param step? boolean Runs the next tick, and takes in its draws.
function session.log(step)
  local fresh = ui.host.log_frame(step)
  if not fresh then return end
  if frame then frame:close() end
  frame, draws = fresh, history.draws(fresh)
  session.draw_count, session.cut_short = frame:count()
  picture_id, stepped = ui.host.picture_id(), step or false
  session.tick = nil
  if session.place then list_touches() end
end

---@param place inspect.Place
function session.pick(place)
  ui.host.pause(true)
  session.place = place
  if picture_id == ui.host.picture_id() and not session.tick then return list_touches() end
  session.log()
end

---Takes over a frame, and goes to the line that made its NaN.
---@param logged inspect.Frame
---@param found inspect.Nan
---@param tick integer That frame's, which may be past.
function session.show_nan(logged, found, tick)
  ui.host.pause(true)
  session.open = true
  if frame and frame ~= logged then frame:close() end
  frame, draws, session.touch = logged, history.draws(logged), nil
  session.draw_count, session.cut_short = frame:count()
  picture_id, stepped, session.tick = ui.host.picture_id(), true, tick
  local subject, draw = found.subject, draws[found.subject.draw]
  session.place = { x = subject.x, y = subject.y, width = draw.width, height = draw.height }
  list_touches()
  for _, touch in ipairs(session.touches) do
    if touch.draw == subject.draw then session.choose(touch) end
  end
  if not found.step or not session.touch then return end
  if found.step.subject.in_vertex then session.subject = found.step.subject end
  go_to(found.step)
end

---Follows the picture while paused, and lets go of the frame otherwise.
function session.keep_up()
  if not session.open or not ui.status.paused then
    if picture_id then
      frame:close()
      picture_id, session.touches, session.overlay = nil, {}, nil
    end
  elseif session.place and picture_id ~= ui.host.picture_id() then
    picture_id = picture_id and ui.host.picture_id()
    if not (stepped and picture_id) then session.try(session.log) end
    stepped = false
  end
end

---@return string The present stage, as it was compiled.
function session.text()
  return frame:text(session.subject)
end

---@return boolean
function session.has_frame()
  return picture_id ~= nil
end

return session
