-- The keys of the run, as lists to edit, with undo. An edit is a draft while the mouse is held, and
-- is then sent as one step, which replays the run.

local ui = require("ui")

local store = {}

local RATE, MOST_STEPS = 60, 200

---@class panel.Keyframe
---@field time number Seconds.
---@field value string As `--set` spells it.
---@field ease? string

---@alias panel.KeyChange { name: string, lines: string?, text: string? }

local parsed = {} ---@type table<string, { lines: string, list: panel.Keyframe[] }>
local drafts = {} ---@type table<string, panel.KeyChange>
local undos, redos = {}, {} ---@type panel.KeyChange[][], panel.KeyChange[][]
local stored, scene_path = {}, nil ---@type table<string, string>, string?

---Call it first in each layout.
function store.begin()
  stored = ui.host.keys()
  if scene_path == ui.status.path then return end
  scene_path, parsed, drafts, undos, redos = ui.status.path, {}, {}, {}, {}
end

local function unescape(digits)
  return digits == "00" and "" or string.char(tonumber(digits, 16))
end

local function escape(character)
  return ("\\x%02x"):format(character:byte())
end

---A parameter's keys, in order of time. Do not change them: give `draft` a `copy`.
---@param name string
---@return panel.Keyframe[]
function store.list(name)
  local lines = (drafts[name] or { lines = stored[name] }).lines
  if not lines then return {} end
  if not (parsed[name] and parsed[name].lines == lines) then
    local list = {}
    for time, value, ease in lines:gmatch("(%S+)[ \t]+(%S+)[ \t]*([^\n]*)") do
      list[#list + 1] = {
        time = tonumber(time),
        value = value:gsub("\\x(%x%x)", unescape),
        ease = ease ~= "" and ease or nil,
      }
    end
    parsed[name] = { lines = lines, list = list }
  end
  return parsed[name].list
end

---@param name string
---@return panel.Keyframe[]
function store.copy(name)
  local list = {}
  for i, key in ipairs(store.list(name)) do
    list[i] = { time = key.time, value = key.value, ease = key.ease }
  end
  return list
end

---@param seconds number
---@return string
function store.format_time(seconds)
  return (("%.6f"):format(seconds):gsub("%.?0+$", ""))
end

---Replaces a parameter's keys. With none left, it keeps the value of the first that it had.
---@param name string
---@param list panel.Keyframe[] In order of time.
function store.draft(name, list)
  local lines, first = {}, store.list(name)[1]
  for i, key in ipairs(list) do
    local value = key.value == "" and "\\x00" or key.value:gsub("[%c \\]", escape)
    local ease = key.ease and key.ease ~= "linear" and " " .. key.ease or ""
    lines[i] = ("%s %s%s\n"):format(store.format_time(key.time), value, ease)
  end
  local change = { name = name, lines = #list > 0 and table.concat(lines) or nil }
  if #list == 0 and first and not name:find(".", 1, true) then change.text = first.value end
  if change.lines == (drafts[name] or { lines = stored[name] }).lines then return end
  drafts[name] = change
  if change.lines and ui.held and not ui.got("release") then
    ui.host.try_keys(name, change.lines)
  end
end

---The index of the key at the playhead.
---@param name string
---@return integer?
function store.here(name)
  for i, key in ipairs(store.list(name)) do
    if math.abs(key.time * RATE - store.tick()) < 0.5 then return i end
  end
  return nil
end

---Where the playhead is, or is going.
---@return integer
function store.tick()
  return ui.status.progress and ui.status.progress.goal or ui.status.tick
end

---Sets a key at the playhead, and pauses there.
---@param name string
---@param value string
---@param ease? string For a new key.
function store.set_here(name, value, ease)
  local list, index, time = store.copy(name), store.here(name), store.tick() / RATE
  if not index then
    index = #list + 1
    while index > 1 and list[index - 1].time > time do
      index = index - 1
    end
    table.insert(list, index, { time = time, ease = ease })
  end
  list[index].value = value
  ui.host.pause(true)
  store.draft(name, list)
end

---@param name string
---@param index integer
function store.remove(name, index)
  local list = store.copy(name)
  table.remove(list, index)
  store.draft(name, list)
end

---Removes a parameter's keys, and gives it its default.
---@param name string
function store.clear(name)
  drafts[name] = { name = name }
end

-- Returns the changes that would take it back, or nothing if the scene refuses.
local function send(changes)
  local values, back = {}, {}
  for _, param in ipairs(ui.host.params()) do
    values[param.name] = param.text
  end
  for i, change in ipairs(changes) do
    back[i] = { name = change.name, lines = stored[change.name], text = values[change.name] }
  end
  local taken = ui.host.set_keys(changes)
  stored = ui.host.keys()
  return taken and back or nil
end

---Call it last in each layout.
function store.finish()
  if not next(drafts) or ui.held and not ui.got("release") then return end
  local changes = {}
  for _, change in pairs(drafts) do
    changes[#changes + 1] = change
  end
  drafts = {}
  local back = send(changes)
  if not back then return end
  undos[#undos + 1], redos = back, {}
  if #undos > MOST_STEPS then table.remove(undos, 1) end
end

---@param again? boolean Redo.
---@return boolean
function store.can_undo(again)
  return #(again and redos or undos) > 0
end

---@param again? boolean Redo.
function store.undo(again)
  if not store.can_undo(again) then return end
  local back = send(table.remove(again and redos or undos))
  if back then table.insert(again and undos or redos, back) end
end

---Keys the camera as it is seen now. The orbit that led there is then spent.
function store.key_camera()
  local camera = ui.host.camera()
  for field, text in pairs(camera or {}) do
    local rounded = text:gsub("[^,]+", function(word)
      return ("%.10g"):format(math.floor(tonumber(word) * 1e4 + 0.5) / 1e4)
    end)
    store.set_here("camera." .. field, rounded, "spline")
  end
  ui.host.reset_orbit()
end

return store
