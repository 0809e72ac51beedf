---What `scene:inspect` and `rainbox inspect` ask of a logged frame. Errors carry no position.
local history = require("tools.inspect.history")
local steps = require("tools.inspect.steps")

local query = {}

---@class inspect.Query: fx.InspectOptions
---@field width integer Of the screen.
---@field height integer

---@param format string
local function fail(format, ...)
  error(format:format(...), 0)
end

---@param draws inspect.Draw[]
---@param asked inspect.Query
---@return inspect.Place?
function query.place(draws, asked)
  local width, height, names = asked.width, asked.height, {}
  for _, draw in ipairs(asked.pass and draws or {}) do
    if not names[draw.pass] then
      names[#names + 1], names[draw.pass] = draw.pass, draw
    end
  end
  if asked.pass then
    local draw = names[asked.pass]
    if not draw then
      fail("no pass '%s' draws in this frame (known: %s)", asked.pass, table.concat(names, ", "))
    end
    width, height = draw.width, draw.height
  end
  if asked.draw and not draws[asked.draw] then fail("the frame has only %d draws", #draws) end
  if not asked.pixel then return nil end
  local x, y = math.tointeger(asked.pixel[1]), math.tointeger(asked.pixel[2])
  if not x or not y or x < 0 or y < 0 or x >= width or y >= height then
    fail("the pixel must be two whole numbers within %dx%d", width, height)
  end
  return { x = x, y = y, width = width, height = height, pass = asked.pass }
end

---@param frame inspect.Frame
---@param draw integer
---@return inspect.Variable[] uniforms By name.
function query.uniforms(frame, draw)
  local uniforms = {}
  for _, uniform in ipairs(frame:uniforms(draw)) do
    if not uniform.name:find("^fx_internal") then uniforms[#uniforms + 1] = uniform end
  end
  table.sort(uniforms, function(a, b)
    return a.name < b.name
  end)
  return uniforms
end

---@class inspect.Candidate
---@field in_vertex boolean
---@field line inspect.Line

---The draws whose shaders have a statement on the line.
---@param frame inspect.Frame
---@param draws inspect.Draw[]
---@param asked inspect.Query
---@return table<integer, inspect.Candidate>
local function find_candidates(frame, draws, asked)
  local file, line = asked.at:match("^(.+):(%d+)$")
  line = math.tointeger(tonumber(line or "") or 0) or 0
  if line == 0 then fail("a line is written as water.frag:12, not '%s'", asked.at) end
  local candidates, by_shader, nearest = {}, {}, nil
  for i, draw in ipairs(draws) do
    if (asked.draw or i) == i and (asked.pass or draw.pass) == draw.pass then
      for _, in_vertex in ipairs(asked.vertex and { true } or { false, true }) do
        local key = ("%d %s %s"):format(draw.shader_id, draw.fill, in_vertex)
        if by_shader[key] == nil then
          local found, near = steps.line(frame, { draw = i, in_vertex = in_vertex }, file, line)
          by_shader[key] = found and { in_vertex = in_vertex, line = found } or false
          nearest = nearest or near
        end
        candidates[i] = candidates[i] or by_shader[key] or nil
      end
    end
  end
  if next(candidates) then return candidates end
  if nearest then
    fail("%s holds no statement that is compiled; line %d does", asked.at, nearest)
  end
  local stage = asked.vertex and "vertex shader" or "shader"
  fail("no %s of this frame has code from '%s'", stage, file)
  return candidates
end

---The runs that may be meant, likeliest last.
---@param frame inspect.Frame
---@param draws inspect.Draw[]
---@param asked inspect.Query
---@param candidates table<integer, inspect.Candidate>
---@return inspect.Subject[]
local function find_subjects(frame, draws, asked, candidates)
  local place, subjects, passes = query.place(draws, asked), {}, {}
  for i, draw in ipairs(draws) do
    if candidates[i] then passes[draw.pass_id] = true end
    if candidates[i] and not place and (asked.vertex or 0) < draw.vertices then
      subjects[#subjects + 1] = { draw = i }
    end
  end
  for _, touch in ipairs(place and history.of_pixel(frame, draws, place, passes) or {}) do
    if candidates[touch.draw] and (asked.draw or touch.fate == "drawn") then
      subjects[#subjects + 1] = touch
    end
  end
  for _, subject in ipairs(subjects) do
    subject.in_vertex = candidates[subject.draw].in_vertex
    subject.vertex = asked.vertex or subject.vertex
    subject.instance = asked.instance or subject.instance
  end
  return subjects
end

---The step just after the line `at`, in the last draw that shows at the pixel and gets there.
---@param frame inspect.Frame
---@param draws inspect.Draw[]
---@param asked inspect.Query
---@return inspect.Step step
---@return integer turns
function query.step(frame, draws, asked)
  query.place(draws, asked)
  if not asked.pixel and not asked.vertex then fail("give a pixel or a vertex") end
  local candidates = find_candidates(frame, draws, asked)
  local subjects = find_subjects(frame, draws, asked, candidates)
  local where = asked.vertex and "vertex " .. asked.vertex
    or ("pixel %d,%d"):format(asked.pixel[1], asked.pixel[2])
  for i = #subjects, 1, -1 do
    local subject = subjects[i]
    local step, turns = steps.after_line(frame, subject, candidates[subject.draw].line, asked.turn)
    if step then return step, turns end
    if turns > 0 then
      fail("%s has no turn %d at %s, only %d", asked.at, asked.turn, where, turns)
    end
  end
  if subjects[1] then fail("%s is not reached at %s", asked.at, where) end
  error(("no draw with %s %s %s"):format(asked.at, asked.pixel and "shows at" or "has", where), 0)
end

---An expression at each pixel of a pass, and a mask in alpha of where it has a value.
---@param frame inspect.Frame
---@param draws inspect.Draw[]
---@param asked inspect.Query
---@return fx.Texture values
---@return fx.Texture mask
function query.everywhere(frame, draws, asked)
  query.place(draws, asked)
  local candidates = find_candidates(frame, draws, asked)
  for i = #draws, 1, -1 do
    if candidates[i] and not candidates[i].in_vertex then
      local stop = candidates[i].line.last
      return steps.everywhere(frame, { draw = i }, stop, asked.turn or 0, asked.value)
    end
  end
  error(asked.at .. " is in a vertex shader; give a pixel or a vertex", 0)
end

return query
