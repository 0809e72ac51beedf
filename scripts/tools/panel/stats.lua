-- The sidebar's page of what a frame costs.

local canvas = require("canvas")
local theme = require("theme")
local ui = require("ui")

local stats = {}

local GRAPH_FRAMES, SMOOTH_MS = 120, 1000 / 60

---@param bytes number
---@return string
local function size(bytes)
  if bytes < 2 ^ 20 then return ("%.0f KiB"):format(bytes / 2 ^ 10) end
  return ("%.1f MiB"):format(bytes / 2 ^ 20)
end

---The mean of the last half second or so.
---@param frames number[] Milliseconds.
---@return number?
function stats.recent_ms(frames)
  local sum, count = 0, 0
  while count < #frames and sum < 500 do
    sum, count = sum + frames[#frames - count], count + 1
  end
  return count > 0 and sum / count or nil
end

local function graph(rect, frames)
  local top_ms = 2 * SMOOTH_MS
  while top_ms < math.max(0, table.unpack(frames)) and top_ms < 1000 do
    top_ms = top_ms * 2
  end
  ui.fill(rect, theme.well, 4)
  local bar, bottom = rect.w / GRAPH_FRAMES, rect.y + rect.h
  for i, ms in ipairs(frames) do
    local height = math.min(ms / top_ms, 1) * rect.h
    local tint = ms < 1.25 * SMOOTH_MS and theme.good or ms < 2.5 * SMOOTH_MS and theme.warm
    local x = rect.x + rect.w - (#frames - i + 1) * bar
    canvas.box(x, bottom - height, math.ceil(bar), height, tint or theme.bad)
  end
  canvas.box(rect.x, bottom - SMOOTH_MS / top_ms * rect.h, rect.w, 1, theme.track)
  canvas.text(("%.0f ms"):format(top_ms), rect.x + 5, rect.y + 9, theme.dim)
end

local function pass_times(column)
  local passes, total = ui.host.passes(), 0
  for _, pass in ipairs(passes) do
    if pass.active then total = total + pass.gpu_ms end
  end
  ui.pair(column, "GPU time", ("%.2f ms"):format(total), theme.text)
  for _, pass in ipairs(passes) do
    if pass.active then
      if total > 0 then
        canvas.box(column.x, column.y + 2, column.w * pass.gpu_ms / total, 16, theme.accent_wash, 3)
      end
      local value = ("%d× %6.2f ms"):format(pass.draw_calls, pass.gpu_ms)
      ui.pair(column, " " .. pass.name, value)
    end
  end
end

---@param column panel.Column
function stats.page(column)
  ui.host.switch("metering", true)
  local meters = ui.host.meters()
  local recent = stats.recent_ms(meters.frame_ms)
  ui.pair(column, "frame time", recent and ("%.1f ms"):format(recent) or "–", theme.text)
  graph(ui.row(column, 56), meters.frame_ms)
  ui.row(column, 6)
  ui.pair(column, "update and draw (CPU)", ("%.2f ms"):format(meters.work_ms))
  ui.pair(column, "draw calls", tostring(meters.draw_calls))
  ui.pair(column, "triangles", tostring(meters.triangles))
  ui.pair(column, "Lua memory", size(meters.lua_bytes))
  ui.pair(column, "GPU memory", size(meters.gpu_bytes))
  if meters.reload_ms > 0 then
    ui.pair(column, "last reload", ("%.0f ms"):format(meters.reload_ms))
  end
  ui.rule(column)
  pass_times(column)
  ui.rule(column)
  local about = "%d×%d, %s quality\n%s"
  ui.note(column, about:format(meters.width, meters.height, meters.quality, meters.renderer))
end

return stats
