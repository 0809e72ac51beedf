-- The sidebar's page for a pixel: picking it, its draws, and what shows in place of the picture.

local canvas = require("canvas")
local session = require("pixel.session")
local stepper = require("pixel.stepper")
local text = require("tools.inspect.text")
local theme = require("theme")
local timeline = require("timeline")
local ui = require("ui")
local values = require("pixel.values")

local page = {}

local CROSSHAIR = { { -13, -1, 9, 2 }, { 4, -1, 9, 2 }, { -1, -13, 2, 9 }, { -1, 4, 2, 9 } }
local FATES = { overdrawn = "drawn over", hidden = "hidden", discarded = "discarded" }

local shader ---@type fx.Shader?

---Points: the largest centred box of that shape in the window.
---@return panel.Rect
local function fit(width, height)
  local zoom = math.min(ui.width / width, ui.height / height)
  return ui.rect(
    (ui.width - width * zoom) / 2,
    (ui.height - height * zoom) / 2,
    width * zoom,
    height * zoom
  )
end

---@param column panel.Column
---@param touch inspect.Touch
local function touch_details(column, touch)
  ui.note(
    column,
    ("draw %d, into %d×%d %s: %s"):format(
      touch.draw,
      touch.width,
      touch.height,
      touch.format,
      text.fate(touch, 5)
    )
  )
  local lit = session.overlay and session.overlay.title
  local clicked = values.rows(column, session.uniforms, lit)
  if clicked and clicked.name == lit then
    session.show_everywhere(nil)
  elseif clicked and clicked.type:find("^sampler2D") then
    session.show_texture(clicked)
  end
  ui.rule(column)
end

---@param column panel.Column
---@param touch inspect.Touch
local function touch_row(column, touch)
  local row, chosen = ui.row(column), touch == session.touch
  local middle, color = row.y + row.h / 2, touch.colors[1]
  if chosen or ui.over(row) then ui.fill(row, chosen and theme.accent_wash or theme.well, 4) end
  if color then
    canvas.box(row.x + 2, middle - 6, 12, 12, theme.track, 3)
    canvas.box(row.x + 3, middle - 5, 10, 10, { color[1], color[2], color[3], 1 }, 2)
  end
  local where =
    canvas.fit(("%s:%d"):format(touch.file:match("[^/]*$"), touch.line), row.w * 0.5, true)
  local name = touch.pass .. (FATES[touch.fate] and ", " .. FATES[touch.fate] or "")
  local ink = FATES[touch.fate] and theme.faint or theme.text
  canvas.text(canvas.fit(name, row.w - canvas.width(where) - 26), row.x + 19, middle, ink)
  canvas.text(where, row.x + row.w - 2, middle, theme.dim, 1)
  if ui.clicked("pixel/" .. touch.draw, row) then
    session.try(session.choose, not chosen and touch or nil)
  end
  if chosen then touch_details(column, touch) end
end

---@param column panel.Column
local function overlay_rows(column)
  local overlay = assert(session.overlay)
  ui.pair(column, "showing " .. overlay.title, ("× %g"):format(2 ^ overlay.stops), theme.accent)
  local row = ui.row(column, 24)
  for i, label in ipairs({ "darker", "brighter", "picture" }) do
    local rect = ui.rect(row.x + (i - 1) * (row.w + 4) / 3, row.y + 2, (row.w - 8) / 3, 20)
    if ui.button("pixel/" .. label, rect, label) then
      overlay.stops = overlay.stops + (i == 1 and -1 or 1)
      if i == 3 then session.show_everywhere(nil) end
    end
  end
end

---@param column panel.Column
function page.fill(column)
  session.open = true
  local place = session.place
  if session.problem then ui.note(column, session.problem, theme.bad) end
  if not place or not session.has_frame() then
    ui.note(column, "Click the picture to pause, and to see the draws behind that pixel.")
    return
  end
  local count = ("%d of %d draws"):format(#session.touches, session.draw_count)
  ui.pair(column, ("pixel %d, %d"):format(place.x, place.y), count)
  if session.tick and session.tick ~= ui.status.tick then
    local moment = timeline.clock(session.tick)
    ui.note(column, ("This is the frame at %s, where the NaN was seen."):format(moment), theme.warm)
  end
  if session.cut_short then
    ui.note(column, "The frame's later draws were not kept.", theme.warm)
  end
  if session.overlay then overlay_rows(column) end
  for _, touch in ipairs(session.touches) do
    touch_row(column, touch)
  end
  local row, tip = ui.row(column, 26), "runs one tick, and lists the draws of fx.update too"
  if
    ui.button(
      "pixel/tick",
      ui.rect(row.x, row.y + 4, row.w, 20),
      "next tick, with its passes",
      { tip = tip }
    )
  then
    session.try(session.log, true)
  end
end

---Call before the sidebar's layout, which may not include the page.
function page.begin()
  if not ui.event then session.keep_up() end
  session.open = false
  local place = session.place
  if not place or not session.has_frame() then return end
  local box = fit(place.width, place.height)
  local x = box.x + (place.x + 0.5) / place.width * box.w
  local y = box.y + (place.y + 0.5) / place.height * box.h
  for _, arm in ipairs(CROSSHAIR) do
    canvas.box(x + arm[1] - 1, y + arm[2] - 1, arm[3] + 2, arm[4] + 2, theme.solid)
    canvas.box(x + arm[1], y + arm[2], arm[3], arm[4], theme.warm)
  end
end

---@param right number
---@param bottom number
function page.cards(right, bottom)
  if session.open and session.has_frame() then stepper.layout(right, bottom) end
end

---Call after all cards, since it takes the clicks that they leave.
function page.pick()
  local picture = session.open and ui.host.target()
  if not picture then return end
  local width, height = picture:size()
  local box = fit(width, height)
  if ui.got("press") and not ui.over_card and ui.over(box) then
    local x, y = (ui.mouse_x - box.x) / box.w * width, (ui.mouse_y - box.y) / box.h * height
    session.try(
      session.pick,
      { x = math.floor(x), y = math.floor(y), width = width, height = height }
    )
  end
  ui.claim(box)
end

---@param pass fx.Pass
function page.draw(pass)
  local overlay = session.open and session.overlay
  if not overlay then return end
  local box, scale = fit(overlay.values:size()), ui.scale
  shader = shader or fx.shader { fragment = "pixel/overlay.frag" }
  pass:fill(shader, {
    u_values = overlay.values,
    u_mask = overlay.mask,
    u_masked = overlay.mask ~= nil,
    u_scalar = overlay.scalar,
    u_box = { box.x * scale, box.y * scale, box.w * scale, box.h * scale },
    u_gain = 2 ^ overlay.stops,
  })
end

return page
