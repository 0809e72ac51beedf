-- The card at the right, with its pages.

local canvas = require("canvas")
local inspector = require("inspector")
local params = require("params")
local state = require("state")
local stats = require("stats")
local theme = require("theme")
local ui = require("ui")

local sidebar = {}

local pages = {
  { name = "params", fill = params.page, scroll = 0 },
  { name = "stats", fill = stats.page, scroll = 0 },
  { name = "passes", fill = inspector.page, scroll = 0 },
  { name = "state", fill = state.page, scroll = 0 },
}
local current = pages[1]
local name, name_of = "", ""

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
  local row = ui.row(column)
  canvas.text(canvas.fit(name, row.w - 70), row.x, row.y + row.h / 2, theme.text)
  canvas.text(pace, row.x + row.w, row.y + row.h / 2, status.halted and theme.bad or theme.dim, 1)
end

local function tabs(column)
  local row = ui.row(column, 34)
  local width = row.w / #pages
  canvas.box(row.x, row.y + 4, row.w, 22, theme.well, 4)
  for i, page in ipairs(pages) do
    local rect = ui.rect(row.x + (i - 1) * width, row.y + 4, width, 22)
    if ui.button("tab/" .. page.name, rect, page.name, { on = page == current, flat = true }) then
      current = page
      ui.host.redraw()
    end
  end
end

---@param bottom number The lowest that it may reach.
function sidebar.layout(bottom)
  local width = math.min(theme.sidebar_width, ui.width - 2 * theme.margin)
  local card = ui.rect(ui.width - theme.margin - width, theme.margin, width, 100)
  local back = ui.fill(card, theme.card, theme.radius)
  local column = { x = card.x + theme.padding, y = card.y + 8, w = width - 2 * theme.padding }
  title(column)
  tabs(column)

  local page, top = current, column.y
  local room = math.max(bottom - top - 10, theme.row)
  ui.clip(top, top + room)
  column.y = top - page.scroll
  page.fill(column)
  ui.clip()
  local height = column.y + page.scroll - top
  card.h = top + math.min(height, room) + 10 - card.y
  canvas.set_height(back, card.h)
  ui.claim(card)

  if ui.got("wheel") and ui.over(card) then page.scroll = page.scroll - ui.event.notches * 40 end
  page.scroll = ui.clamp(page.scroll, 0, math.max(height - room, 0))
  if height > room then
    local thumb = room * room / height
    canvas.box(card.x + card.w - 6, top + page.scroll / height * room, 3, thumb, theme.track, 1.5)
  end
end

return sidebar
