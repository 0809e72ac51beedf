-- The sidebar's page of pass targets, which shows one in place of the picture and reads its texels.

local theme = require("theme")
local ui = require("ui")

local inspector = {}

local CHANNELS = { "rgb", "r", "g", "b", "a", "depth" }
local FACES = { "+x", "-x", "+y", "-y", "+z", "-z" }
local STAGES = { load = "while loading", update = "in update", draw = "in draw" }
local MAX_STOPS = 10

local chosen ---@type string? A pass's name; the picture if there is none.
local chosen_number = 1
local channel, stops, layer, mark = "rgb", 0, 0, true
local shaders = {}
local probe ---@type fx.Texture?
local showing ---@type { texture: fx.Texture, shape: string, channel: integer }?

local function shader_for(shape)
  shaders[shape] = shaders[shape]
    or fx.shader { fragment = "inspect.frag", defines = { [shape:upper()] = true } }
  return shaders[shape]
end

---@param name? string A pass's.
---@param number integer Which of its targets.
local function target_row(column, name, number, label, texture, active)
  local row = ui.rect(column.x - 4, column.y, column.w + 8, theme.row)
  local is_chosen = chosen == name and chosen_number == number
  if is_chosen or ui.over(row) then
    ui.fill(row, is_chosen and theme.accent_wash or theme.well, 4)
  end
  local width, height = texture:size()
  local size = ("%d×%d %s"):format(width, height, texture.format)
  ui.pair(column, label, size, not active and theme.faint or nil)
  if ui.clicked(("inspect/%s/%d"):format(name or "", number), row) then
    chosen, chosen_number, layer = name, number, 0
  end
end

---@return fx.Texture?, string
local function target_list(column)
  local target, shape, stage = ui.host.target(), "flat", nil
  if target then target_row(column, nil, 1, "the picture", target, true) end
  for i, pass in ipairs(ui.host.passes()) do
    if pass.stage ~= stage then ui.note(column, STAGES[pass.stage]) end
    stage = pass.stage
    for number = 1, #pass.shapes do
      local texture = assert(ui.host.target(i, number))
      local label = number == 1 and pass.name
        or texture.format == "depth" and "  depth"
        or "  target " .. number
      target_row(column, pass.name, number, " " .. label, texture, pass.active)
      if pass.name == chosen and number == chosen_number then
        target, shape = texture, pass.shapes[number]
      end
    end
  end
  return target, shape
end

local function layer_control(column, target, shape)
  if shape == "cube" then
    local face = ui.chips("inspect/face", column, FACES, FACES[layer + 1])
    for i, name in ipairs(FACES) do
      if name == face then layer = i - 1 end
    end
    layer = math.min(layer, #FACES - 1)
  elseif shape == "volume" then
    local last = select(3, target:size()) - 1
    ui.pair(column, "slice", tostring(layer + 1))
    local share = ui.slider("inspect/slice", ui.row(column, 14), layer / math.max(last, 1))
    layer = math.min(share and math.floor(share * last + 0.5) or layer, last)
  end
end

---@param column panel.Column
function inspector.page(column)
  ui.host.switch("keeping_targets", true)
  local target, shape = target_list(column)
  if not target then return end
  ui.rule(column)
  local is_depth = target.format == "depth"
  local depth = is_depth and target or target.depth
  local offered = is_depth and { "depth" } or table.move(CHANNELS, 1, depth and 6 or 5, 1, {})
  local current = is_depth and "depth" or (channel == "depth" and not depth) and "rgb" or channel
  channel = ui.chips("inspect/channel", column, offered, current) or channel
  layer_control(column, target, shape)
  ui.pair(column, "exposure", ("%+.1f stops"):format(stops))
  local share = ui.slider("inspect/stops", ui.row(column, 14), 0.5 + stops / (2 * MAX_STOPS))
  if share then stops = math.floor((share - 0.5) * 4 * MAX_STOPS + 0.5) / 2 end
  ui.row(column, 4)
  if ui.switch("inspect/mark", ui.pair(column, "mark NaN and infinity"), mark) then
    mark = not mark
  end
  ui.note(column, "NaN is magenta, infinity cyan. Point at a pixel to read it.")
  for i, name in ipairs(CHANNELS) do
    if name == current then
      showing = { texture = name == "depth" and depth or target, shape = shape, channel = i - 1 }
    end
  end
end

---Call before each layout, since the page may not be part of it.
function inspector.begin()
  showing = nil
end

---Pixels: the largest box of the texture's shape in the window, from the bottom left.
local function fit(texture)
  local width, height = texture:size()
  local window_width, window_height = ui.width * ui.scale, ui.height * ui.scale
  local zoom = math.min(window_width / width, window_height / height)
  local left, bottom = (window_width - width * zoom) / 2, (window_height - height * zoom) / 2
  return { left, bottom, width * zoom, height * zoom }, zoom
end

local function source(view)
  return view.texture:sampler { filter = "nearest" }
end

---Puts the value under the mouse in the tip. Nine digits tell all floats apart.
function inspector.read_under_mouse()
  if not showing or ui.over_card or ui.event or ui.mouse_x < 0 then return end
  local box, zoom = fit(showing.texture)
  local width, height = showing.texture:size()
  local x = math.floor((ui.mouse_x * ui.scale - box[1]) / zoom)
  local y = math.floor((ui.mouse_y * ui.scale - box[2]) / zoom)
  if x < 0 or y < 0 or x >= width or y >= height then return end
  probe = probe or fx.texture.new { size = 1, format = "rgba32f" }
  fx.pass({ target = probe }):fill(shader_for(showing.shape), {
    u_source = source(showing),
    u_layer = layer,
    u_probe = true,
    u_texel = { x, height - 1 - y },
  })
  local values = { probe:read():pixel(0, 0) }
  local lines = { ("pixel %d, %d"):format(x, y) }
  for i, name in ipairs(showing.channel == 5 and { "depth" } or { "r", "g", "b", "a" }) do
    local value = values[i]
    lines[i + 1] = name .. " " .. (value ~= value and "NaN" or ("%.9g"):format(value))
  end
  ui.tip = table.concat(lines, "\n")
end

---@param pass fx.Pass
function inspector.draw(pass)
  if not showing or (not chosen and showing.channel == 0 and stops == 0) then return end
  pass:fill(shader_for(showing.shape), {
    u_source = source(showing),
    u_layer = layer,
    u_box = fit(showing.texture),
    u_channel = showing.channel,
    u_gain = 2 ^ stops,
    u_mark = mark,
  })
end

return inspector
