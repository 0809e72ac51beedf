-- The rows above the parameters: presets by name, and the values from before the last quit.

local canvas = require("canvas")
local menu = require("menu")
local theme = require("theme")
local ui = require("ui")

local presets = {}

local NAME = "presets/name"
local paths = {} ---@type table<string, string> By name, as of the latest event.
local current, current_scene ---@type string?, string?
local replacing ---@type string? The name that the user is being asked about.

local function names()
  if ui.event then
    paths = {}
    for file, path in pairs(ui.host.presets()) do
      paths[file:sub(1, -#".preset" - 1)] = path
    end
  end
  local list = {}
  for name in pairs(paths) do
    list[#list + 1] = name
  end
  return list
end

local function save(name)
  current, replacing = ui.host.save_preset(name) or current, nil
end

---A question with two answers.
---@return boolean? yes
local function ask(id, column, question, yes, no, tip)
  local row = ui.row(column, 26)
  canvas.box(row.x, row.y, row.w, 23, theme.warm_wash, 4)
  local rest = ui.rect(row.x + 6, row.y + 3, row.w - 9, 17)
  local refused = ui.right_button(id .. "/no", rest, no, { flat = true })
  local agreed = ui.right_button(id .. "/yes", rest, yes)
  canvas.text(canvas.fit(question, rest.w), rest.x, rest.y + rest.h / 2, theme.warm)
  if ui.over(rest) then ui.tip = tip end
  if agreed or refused then return agreed end
  return nil
end

local function offer(column)
  local count, values = ui.host.offer()
  if count == 0 then return end
  local question = ("%d tuned last time"):format(count)
  local answer = ask("offer", column, question, "restore", "forget", values:sub(1, 1000))
  if answer ~= nil then ui.host.answer_offer(answer) end
end

local function naming(rest)
  local confirmed = ui.right_button("presets/confirm", rest, "save", { on = true })
  local ending, name = ui.text_box(rest)
  if name == "" then
    canvas.text(
      canvas.fit("name the preset", rest.w - 14),
      rest.x + 8,
      rest.y + rest.h / 2,
      theme.faint
    )
  end
  if confirmed then ending = "enter" end
  if not ending or (ending == "away" and ui.held == "presets/confirm") then return end
  ui.editing = nil
  if ending ~= "enter" then return end
  name = name:match("^%s*(.-)%s*$"):gsub("%.preset$", "")
  names()
  if paths[name] then
    replacing = name
  else
    save(name)
  end
end

---@param column panel.Column
function presets.rows(column)
  if current_scene ~= ui.status.path then
    current, current_scene, replacing = nil, ui.status.path, nil
  end
  offer(column)
  if replacing then
    local answer = ask("replace", column, replacing .. " exists", "replace", "cancel")
    if answer then save(replacing) end
    if answer == false then replacing = nil end
    return
  end
  local rest = ui.row(column, 22)
  rest.h = 17
  if ui.has_focus(NAME) then return naming(rest) end
  if ui.right_button("presets/reset", rest, "reset", { tip = "all back to their defaults" }) then
    current = nil
    ui.host.load_preset()
  end
  if ui.right_button("presets/save", rest, "save", { tip = "as a preset, beside the scene" }) then
    ui.focus(NAME, current or "")
  end
  local picked = menu.list("presets/list", column, rest, current or "presets", names)
  if picked then
    current = picked
    ui.host.load_preset(paths[picked])
  end
end

return presets
