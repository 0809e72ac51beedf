-- The card at the right, with its pages. Dragging its left edge resizes it.

local canvas = require("canvas")
local inspector = require("inspector")
local menu = require("menu")
local params = require("params")
local pixel = require("pixel.page")
local prompt = require("prompt")
local state = require("state")
local stats = require("stats")
local theme = require("theme")
local ui = require("ui")

local sidebar = {}

local USUAL_WIDTH, LEAST_WIDTH, GRIP = 300, 270, 4

---@class panel.Page
---@field name string
---@field fill fun(column: panel.Column): boolean? Returns true to be scrolled to its end.
---@field open? fun() Called when its tab is clicked.
---@field scroll? number

---@type panel.Page[]
local pages = {
  { name = "params", fill = params.page },
  { name = "stats", fill = stats.page },
  { name = "passes", fill = inspector.page },
  { name = "state", fill = state.page },
  { name = "lua", fill = prompt.page, open = prompt.open },
  { name = "pixel", fill = pixel.fill },
}
local current = pages[1]
local name, name_of = "", ""
local chosen_width ---@type number?
local grabbed_at = 0 -- points from the edge or the thumb's top, during a drag
local follows_end = false

---@return number
function sidebar.width()
  if not chosen_width then
    local remembered = ui.host.remembered_width()
    chosen_width = remembered > 0 and remembered or USUAL_WIDTH
  end
  return math.min(math.max(chosen_width, LEAST_WIDTH), ui.width - 2 * theme.margin)
end

---@param page_name string
function sidebar.turn_to(page_name)
  for _, page in ipairs(pages) do
    if page.name == page_name then current = page end
  end
end

local function title(column)
  local status = ui.status
  if name_of ~= status.path then
    name, name_of = ui.host.name(), status.path
  end
  local recent = stats.recent_ms(ui.host.meters().frame_ms)
  local pace = status.halted and "stopped"
    or status.paused and "paused"
    or recent and ("%.0f fps"):format(1000 / recent)
    or ""
  local row = ui.row(column, 20)
  canvas.text(canvas.fit(name, row.w - 70), row.x, row.y + row.h / 2, theme.text)
  canvas.text(pace, row.x + row.w, row.y + row.h / 2, status.halted and theme.bad or theme.dim, 1)
end

---@return panel.Page? clicked
local function tabs(column)
  local row, names = ui.row(column, 27), {}
  for i, page in ipairs(pages) do
    names[i] = page.name
  end
  local picked = menu.segments("tab", ui.rect(row.x, row.y + 1, row.w, 20), names, current.name)
  for _, page in ipairs(pages) do
    if page.name == picked then return page end
  end
  return nil
end

local function resize_grip(card)
  local grip = ui.rect(card.x - GRIP, card.y, 2 * GRIP, card.h)
  local held = ui.drag("sidebar/edge", grip, "drag to resize")
  ui.claim(grip)
  if held or (ui.over(grip) and not ui.held) then
    canvas.box(card.x - 1, card.y + theme.radius, 2, card.h - 2 * theme.radius, theme.accent, 1)
  else
    canvas.box(card.x + 2, card.y + card.h / 2 - 10, 2, 20, theme.hover, 1)
  end
  if not held then return end
  if ui.got("press") then grabbed_at = ui.mouse_x - card.x end
  chosen_width = math.floor(card.x + card.w - ui.mouse_x + grabbed_at + 0.5)
  if ui.got("release") then ui.host.remember_width(sidebar.width()) end
end

---@return number scroll
local function scroll_bar(card, top, room, height, scroll)
  if ui.got("wheel") and ui.over(card) then scroll = scroll - ui.event.notches * 2 * theme.row end
  if height <= room then return 0 end
  local thumb = math.min(math.max(room * room / height, 16), room - 1)
  local ratio = (room - thumb) / (height - room)
  local track = ui.rect(card.x + card.w - theme.padding, top, theme.padding, room)
  local held = ui.drag("sidebar/scroll", track)
  if held and ui.got("press") then
    grabbed_at = ui.mouse_y - top - scroll * ratio
    if grabbed_at < 0 or grabbed_at > thumb then grabbed_at = thumb / 2 end
  end
  if held then scroll = (ui.mouse_y - top - grabbed_at) / ratio end
  scroll = math.floor(ui.clamp(scroll, 0, height - room))
  local color = (held or ui.over(track)) and theme.accent or theme.track
  canvas.box(track.x + 3, top + scroll * ratio, 4, thumb, color, 2)
  return scroll
end

---@param bottom number The lowest that it may reach.
function sidebar.layout(bottom)
  local width = sidebar.width()
  local card = ui.rect(ui.width - theme.margin - width, theme.margin, width, 100)
  local back = ui.fill(card, theme.card, theme.radius)
  local column = { x = card.x + theme.padding, y = card.y + 4, w = width - 2 * theme.padding }
  title(column)
  local clicked = tabs(column)

  local top, scroll = column.y, current.scroll or 0
  local room = math.max(bottom - top - 7, theme.row)
  ui.clip(top, top + room)
  column.y = top - scroll
  local to_end = current.fill(column)
  ui.clip()
  local height = column.y + scroll - top
  card.h = top + math.min(height, room) + 7 - card.y
  canvas.set_height(back, card.h)
  ui.claim(card)

  -- What an event added is laid out only the next time.
  if to_end or follows_end then scroll = height end
  follows_end = to_end or false
  current.scroll = scroll_bar(card, top, room, height, scroll)
  resize_grip(card)
  if clicked then
    current = clicked
    if clicked.open then clicked.open() end
    ui.host.redraw()
  end
end

return sidebar
