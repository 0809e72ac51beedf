---Fades and titles, drawn over the finished frame. They keep no state.
---
---```lua
---fx.shot { duration = 10 }
---local titles = require("fx.titles").new { fade_in = 1, fade_out = 2, { "RAIN", from = 1, to = 4 } }
---function fx.draw()
---  world:draw(camera)
---  titles:draw()
---end
---```
local options = require("fx.internal.options")
local text = require("fx.text")
local track = require("fx.track")

local titles = {}

local NONE = options.NONE

---The words, and then how they show.
---@class fx.Title
---@field [1] string UTF-8.
---@field from? number Seconds. Default: from the start.
---@field to? number Default: to the end.
---@field fade? number The seconds that it takes to come, after `from`, and to go, before `to`. Default 0.5.
---@field position? fx.Vector|fx.Changing Of its first line's middle, from 0 to 1 from the bottom left. Default (0.5, 0.5).
---@field height? number Of a capital, as a share of the screen's height. Default 0.06.
---@field align? "left"|"center"|"right" Default "center".
---@field color? fx.Vector As shown. Default white.
---@field font? string A TrueType or OpenType file.

---A list of titles, with these beside them.
---@class fx.TitlesOptions
---@field [integer] fx.Title
---@field fade_in? number Seconds from the start.
---@field fade_out? number Seconds before the end of `fx.shot`.
---@field fade? number|fx.Changing Any other fades: 0 is none, and 1 hides the image.
---@field color? fx.Vector What it fades to, as shown. Default black.

---@class fx.Titles
---@field package list table[]
---@field package fades fx.Changing[]
---@field package color fx.vec3
---@field package shader fx.Shader
local Titles = {}
Titles.__index = Titles

local TITLE = {
  from = NONE,
  to = NONE,
  fade = 0.5,
  position = { 0.5, 0.5 },
  height = 0.06,
  align = "center",
  color = { 1, 1, 1 },
  font = NONE,
}

local function named(given)
  local found = {}
  for key, value in pairs(given) do
    if math.type(key) ~= "integer" then found[key] = value end
  end
  return found
end

local function ramp(from, to)
  return track.new { { from, 0 }, { to, 1, ease = "smooth" } }
end

---Makes the fades and titles of a shot.
---@param given fx.TitlesOptions
---@return fx.Titles
function titles.new(given)
  if type(given) ~= "table" then error("titles.new: expected a table of titles and fades", 2) end
  local defaults = { fade_in = NONE, fade_out = NONE, fade = NONE, color = { 0, 0, 0 } }
  local o = options.check("titles.new", named(given), defaults)
  options.positive("titles.new", o, "fade_in", "fade_out")
  options.vector("titles.new", o, 3, "color")
  local fades, list = { o.fade }, {}
  if o.fade_in then
    table.insert(fades, track.new { { 0, 1 }, { o.fade_in, 0, ease = "smooth" } })
  end
  if o.fade_out then
    local shot = fx.shot() or error("titles.new: 'fade_out' needs an fx.shot before it", 2)
    table.insert(fades, ramp(shot.duration - o.fade_out, shot.duration))
  end
  for i, entry in ipairs(given) do
    local where = "titles.new: title " .. i
    if type(entry) ~= "table" or type(entry[1]) ~= "string" or #entry > 1 then
      error(where .. ' must be words and options, as in { "RAIN", from = 1, to = 4 }', 2)
    end
    local title = options.check(where, named(entry), TITLE)
    options.check(where, { from = title.from, to = title.to }, { from = 0, to = 0 })
    options.positive(where, title, "height")
    options.vector(where, title, 3, "color")
    if title.fade < 0 or (title.to or math.huge) <= (title.from or 0) then
      error(where .. ": 'to' must be after 'from', and 'fade' cannot be negative", 2)
    end
    -- So that a bad font or alignment fails now, and not when the title is due.
    fx.font.quads(entry[1], { font = title.font, align = title.align })
    title.words = entry[1]
    title.come = title.from and ramp(title.from, title.from + title.fade) or 1
    title.gone = title.to and ramp(title.to - title.fade, title.to) or 0
    list[i] = title
  end
  local shader = fx.shader {
    fragment = "uniform vec4 u_color; out vec4 color; void main() { color = u_color; }",
    blend = "alpha",
  }
  return setmetatable(
    { list = list, fades = fades, color = fx.vec3(o.color), shader = shader },
    Titles
  )
end

---Draws the fade onto the screen, and the titles over it. Call it last in `draw`.
function Titles:draw()
  local pass, shown = fx.pass { name = "titles" }, 1
  for _, fade in ipairs(self.fades) do
    shown = shown * (1 - math.max(0, math.min(track.value(fade), 1)))
  end
  local r, g, b = self.color:unpack()
  if shown < 1 then pass:fill(self.shader, { u_color = { r, g, b, 1 - shown } }) end
  for _, title in ipairs(self.list) do
    local opacity = track.value(title.come) * (1 - track.value(title.gone))
    local at, height, color = track.value(title.position), title.height * fx.height, title.color
    options.vector("a title", { position = at or false }, 2, "position")
    if opacity > 0 then
      text.print(pass, title.words, {
        position = { at[1] * fx.width, (1 - at[2]) * fx.height - height / 2 },
        height = height,
        align = title.align,
        font = title.font,
        color = { color[1], color[2], color[3], opacity * (color[4] or 1) },
      })
    end
  end
end

return titles
