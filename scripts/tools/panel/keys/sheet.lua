-- The card above the timeline: a lane of keys for each keyed value, the curve of the chosen lane,
-- and the chosen key's time, value and ease.

local canvas = require("canvas")
local curve = require("keys.curve")
local menu = require("menu")
local store = require("keys.store")
local theme = require("theme")
local ui = require("ui")

local sheet = { open = false }

local RATE, LANE, MOST_LANES, CURVE, BAR = 60, 18, 6, 84, 26
local EASES = { "linear", "step", "smooth", "in", "out", "spline", "bezier" }
local BEZIER = "0.25,0.1,0.25,1" -- CSS's `ease`
local CAMERA = {
  { name = "camera.position", type = "vector" },
  { name = "camera.target", type = "vector" },
  { name = "camera.fov", type = "number", min = 0.1, max = 179 },
}

---@alias panel.Lane { name: string, param: panel.Param }

local chosen_name, chosen_index ---@type string?, integer?
local first_lane = 1
local dragged ---@type table? The time of the key that was pressed, and what `linked` gave for it.

---@return panel.Lane[]
local function find_lanes()
  local lanes = {}
  for _, params in ipairs { CAMERA, ui.host.params() } do
    for _, param in ipairs(params) do
      if #store.list(param.name) > 0 then
        lanes[#lanes + 1] = { name = param.name, param = param }
      end
    end
  end
  return lanes
end

---Opens the card at a parameter's key under the playhead.
---@param name string
function sheet.show(name)
  sheet.open, chosen_name, chosen_index = true, name, store.here(name)
end

---The time of the last key, in ticks.
---@return number
function sheet.last_tick()
  local last = 0
  for name in pairs(ui.host.keys()) do
    local list = store.list(name)
    last = math.max(last, #list > 0 and list[#list].time * RATE - 0.5 or 0)
  end
  return last
end

-- The camera's keys at one time move, ease and go together. Returns lists, and indices in them.
local function linked(name, index)
  local lists, indices = { [name] = store.copy(name) }, { [name] = index }
  for _, other in ipairs(name:find(".", 1, true) and CAMERA or {}) do
    for i, key in ipairs(other.name ~= name and store.list(other.name) or {}) do
      local same_place = indices[other.name] == nil or i == index
      if key.time == lists[name][index].time and same_place then
        lists[other.name], indices[other.name] = store.copy(other.name), i
      end
    end
  end
  return lists, indices
end

local function move(lists, indices, time)
  for name, old in pairs(lists) do
    local list, index = table.move(old, 1, #old, 1, {}), indices[name]
    local key = table.remove(list, index)
    while index > 1 and list[index - 1].time > time do
      index = index - 1
    end
    while list[index] and list[index].time < time do
      index = index + 1
    end
    table.insert(list, index, { time = time, value = key.value, ease = key.ease })
    store.draft(name, list)
    if name == chosen_name then chosen_index = index end
  end
end

local function lane_keys(lane, rect, span)
  local middle, list, nearest, gap = rect.y + rect.h / 2, store.list(lane.name), nil, 7
  canvas.box(rect.x, middle, rect.w, 1, theme.rule)
  for i, key in ipairs(list) do
    local x = rect.x + math.max(key.time, 0) / span * rect.w
    local chosen = lane.name == chosen_name and i == chosen_index
    ui.diamond(x, middle, chosen and theme.warm or theme.accent)
    if math.abs(x - ui.mouse_x) <= gap then
      nearest, gap = i, math.abs(x - ui.mouse_x)
    end
  end
  local key = list[nearest]
  local tip = key and ("%s s: %s"):format(store.format_time(key.time), key.value)
  local grip = ui.rect(rect.x - 7, rect.y, rect.w + 14, rect.h)
  if not ui.drag("lane/" .. lane.name, grip, tip) then return end
  if ui.got("press") then
    chosen_name, chosen_index = lane.name, nearest
    dragged = key and { time = key.time, linked(lane.name, nearest) }
  elseif dragged and (dragged.moved or math.abs(ui.mouse_x - ui.press_x) > 3) then
    local time = ui.clamp(dragged.time + (ui.mouse_x - ui.press_x) / rect.w * span, 0, span)
    dragged.moved = true
    move(dragged[1], dragged[2], math.floor(time * RATE + 0.5) / RATE)
  elseif dragged and ui.got("release") then
    ui.host.pause(true)
    ui.host.seek(math.max(math.floor(dragged.time * RATE + 0.5), 0))
  end
end

local function change(edit)
  local lists, indices = linked(chosen_name, chosen_index)
  for name, list in pairs(lists) do
    edit(list, indices[name])
    store.draft(name, list)
  end
end

local function cut_left(rect, width)
  rect.x, rect.w = rect.x + width + 4, rect.w - width - 4
  return ui.rect(rect.x - width - 4, rect.y, width, rect.h)
end

local function ease_controls(bar, key)
  local current = key.ease and not key.ease:match("^%a") and "bezier" or key.ease or "linear"
  local width, ease = canvas.width(table.concat(EASES)) + 10 * #EASES, nil
  if bar.w >= width then
    ease = menu.segments("keys/ease", cut_left(bar, width), EASES, current)
    ease = ease ~= current and (ease == "bezier" and BEZIER or ease) or nil
  end
  if bar.w > 50 and (current == "bezier" or bar.x < 300) then
    local field = cut_left(bar, math.min(bar.w, 130))
    ease = ui.field("keys/handles", field, key.ease or "linear") or ease
  end
  if not ease then return end
  change(function(list, index)
    list[index].ease = ease
  end)
end

local function key_controls(bar, lane, key)
  local time = ui.field("keys/time", cut_left(bar, 56), store.format_time(key.time), {
    shown = ("%.2f s"):format(key.time),
  })
  local value = ui.field("keys/value", cut_left(bar, ui.clamp(bar.w / 5, 50, 170)), key.value)
  if tonumber(time) then
    local lists, indices = linked(lane.name, chosen_index)
    move(lists, indices, ui.clamp(tonumber(time) or 0, 0, 1e6))
  elseif value then
    local list = store.copy(lane.name)
    list[chosen_index].value = lane.param.type == "string" and value or value:gsub("%s", "")
    store.draft(lane.name, list)
  end
  if ui.right_button("keys/delete", bar, "delete", { tip = "this key" }) then
    change(table.remove)
    chosen_index = nil
  elseif lane.param.type == "number" or lane.param.type == "vector" then
    ease_controls(bar, key)
  end
end

local function tools(bar, lane)
  for _, again in ipairs { true, false } do
    local label = again and "redo" or "undo"
    local look = { flat = not store.can_undo(again), tip = again and "ctrl+shift+Z" or "ctrl+Z" }
    if ui.right_button("keys/" .. label, bar, label, look) then store.undo(again) end
  end
  local tip = "as you see it now, at the playhead; orbit or fly to place it"
  if ui.host.camera() and ui.right_button("keys/camera", bar, "key camera", { tip = tip }) then
    store.key_camera()
    sheet.show("camera.position")
  end
  local key = lane and store.list(lane.name)[chosen_index]
  if key then return key_controls(bar, lane, key) end
  local hint = lane and "drag a key to move it, or click it to edit it"
    or "no keys yet: click the diamond beside a parameter"
  canvas.text(canvas.fit(hint, bar.w), bar.x + 2, bar.y + bar.h / 2, theme.faint)
end

---@param bottom number
---@param track panel.Rect The timeline's, which the lanes lie above.
---@param ticks integer Along it.
---@return number top
function sheet.layout(bottom, track, ticks)
  if ui.got("key") and ui.event.ctrl and ui.event.text == "z" and not (ui.editing or ui.held) then
    store.undo(ui.event.shift)
  end
  if not sheet.open then return bottom end
  local lanes, span, lane = find_lanes(), ticks / RATE, nil
  for _, each in ipairs(lanes) do
    if each.name == chosen_name then lane = each end
  end
  if not lane and lanes[1] then
    lane, chosen_name, chosen_index = lanes[1], lanes[1].name, nil
  end
  local shown = math.min(#lanes, MOST_LANES)
  local curved = lane and (lane.param.type == "number" or lane.param.type == "vector")
  local height = shown * LANE + (curved and CURVE + 4 or 0) + BAR + (lane and 8 or 0)
  local card = ui.rect(theme.margin, bottom - height - 4, ui.width - 2 * theme.margin, height)
  ui.fill(card, theme.card, theme.radius)
  ui.claim(card)
  if ui.got("wheel") and ui.over(card) then
    first_lane = first_lane - math.floor(ui.event.notches)
  end
  first_lane = ui.clamp(first_lane, 1, #lanes - shown + 1)

  local y = card.y + 8
  if lane and curved then
    chosen_index = curve.layout(ui.rect(track.x, y, track.w, CURVE), span, lane, chosen_index)
      or chosen_index
    y = y + CURVE + 4
  end
  for i = first_lane, first_lane + shown - 1 do
    local each, left = lanes[i], card.x + theme.padding
    local label = ui.rect(left, y, track.x - left - 8, LANE)
    local more = i == first_lane + shown - 1 and i < #lanes and (" +%d"):format(#lanes - i) or ""
    local color = each == lane and theme.text or theme.dim
    canvas.text(canvas.fit(each.name .. more, label.w), left, y + LANE / 2, color)
    if ui.clicked("label/" .. each.name, label) then
      chosen_name, chosen_index = each.name, nil
    end
    lane_keys(each, ui.rect(track.x, y, track.w, LANE), span)
    y = y + LANE
  end
  local playhead = track.x + math.min(store.tick() / ticks, 1) * track.w
  if lane then canvas.box(playhead, card.y + 4, 1, height - BAR - 4, theme.track) end
  local same = lane and lane.name == chosen_name
  -- At the bottom, the buttons stay put as lanes come and go.
  tools(ui.rect(card.x + 6, card.y + height - BAR + 3, card.w - 12, BAR - 8), same and lane or nil)
  return card.y
end

return sheet
