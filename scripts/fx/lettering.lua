---A sign writer's capitals and digits, which a builder sets as one quad a letter, for `fx.scenery`
---or `fx.world` to draw. A line with any other character follows the strokes of the default font.
---
---```lua
---local lettering = require("fx.lettering")
---lettering.write(b, lettering.ink({ 1, 0.1, 0.1 }, 220, true), "OPEN", { 0, 2, 0 }, 0.3)
---```
local tubes = require("fx.internal.tubes")

local lettering = {}

-- Letters are 6 high. Each has its width, then strokes of points "x,y" and arcs
-- "x,y,rx,ry,from,to" in degrees.
local GLYPHS = {
  A = { 5, "0,0 2.5,6 5,0", "0.8,1.7 4.2,1.7" },
  B = { 3.7, "0,3.2 1.9,4.6,1.4,1.4,-90,90 0,6 0,0 2.1,1.6,1.6,1.6,-90,90 0,3.2" },
  C = { 4.8, "2.8,3,2.8,3,45,315" },
  D = { 4.5, "0,0 1.7,3,2.8,3,-90,90 0,6 0,0" },
  E = { 3.3, "3.3,6 0,6 0,0 3.3,0", "0,3.1 2.9,3.1" },
  F = { 3.2, "3.2,6 0,6 0,0", "0,3.1 2.8,3.1" },
  G = { 5.4, "2.8,3,2.8,3,48,355 3.2,2.7" },
  H = { 4.2, "0,0 0,6", "4.2,0 4.2,6", "0,3.1 4.2,3.1" },
  I = { 0, "0,0 0,6" },
  J = { 2.8, "2.8,6 1.3,1.5,1.5,1.5,0,-150" },
  K = { 4, "0,0 0,6", "3.7,6 0,2.4", "1.2,3.4 4,0" },
  L = { 3.1, "0,6 0,0 3.1,0" },
  M = { 5.6, "0,0 0.3,6 2.8,1 5.3,6 5.6,0" },
  N = { 4.4, "0,0 0,6 4.4,0 4.4,6" },
  O = { 5.6, "2.8,3,2.8,3,0,360" },
  P = { 3.7, "0,0 0,6 2,4.3,1.7,1.7,90,-90 0,2.6" },
  Q = { 5.6, "2.8,3,2.8,3,0,360", "3.4,1.8 5.6,-0.2" },
  R = { 3.9, "0,0 0,6 2,4.4,1.6,1.6,90,-90 0,2.8", "1.8,2.8 3.9,0" },
  S = { 3.8, "1.9,4.55,1.7,1.45,35,255 1.9,1.55,1.9,1.55,75,-150" },
  T = { 4.2, "0,6 4.2,6", "2.1,6 2.1,0" },
  U = { 4.2, "0,6 2.1,2.1,2.1,2.1,180,360 4.2,6" },
  V = { 4.8, "0,6 2.4,0 4.8,6" },
  W = { 6.6, "0,6 1.6,0 3.3,5.4 5,0 6.6,6" },
  X = { 4.4, "0,0 4.4,6", "0,6 4.4,0" },
  Y = { 4.4, "0,6 2.2,2.7 4.4,6", "2.2,2.7 2.2,0" },
  Z = { 4, "0.2,6 4,6 0,0 4,0" },
  ["0"] = { 3.8, "1.9,3,1.9,3,0,360" },
  ["1"] = { 1.5, "0,4.9 1.5,6 1.5,0" },
  ["2"] = { 3.7, "1.8,4.3,1.7,1.7,165,-35 0,0 3.7,0" },
  ["3"] = { 3.6, "1.7,4.55,1.6,1.45,155,-90 1.7,1.55,1.9,1.55,90,-155" },
  ["4"] = { 4.2, "3.2,0 3.2,6 0,1.7 4.2,1.7" },
  ["5"] = { 3.7, "3.3,6 0.7,6 1.7,1.9,2,1.9,128,-145" },
  ["6"] = { 3.8, "1.9,1.9,1.9,1.9,0,360", "0.3,2.9 2.5,6" },
  ["7"] = { 3.8, "0,6 3.8,6 1.1,0" },
  ["8"] = { 3.7, "1.85,4.6,1.5,1.4,0,360", "1.85,1.6,1.85,1.6,0,360" },
  ["9"] = { 3.8, "1.9,4.1,1.9,1.9,0,360", "3.5,3.1 1.3,0" },
  ["+"] = { 5, "0,3 5,3", "2.5,0.5 2.5,5.5" },
  ["-"] = { 2.4, "0,2.7 2.4,2.7" },
  ["'"] = { 0.3, "0.3,6 0,4.5" },
  ["."] = { 0, "0,0 0,0.1" },
}
local ORDER = "ABCDEFGHIJKLMNOPQRSTUVWXYZ024+1356789-'."
local COLUMNS, ROWS, CELL, GAP, SPACE = 8, 5, 12, 2.4, 1.2

local function cell_of(letter)
  local index = ORDER:find(letter, 1, true) - 1
  return index % COLUMNS, math.floor(index / COLUMNS)
end

local function points_of(stroke)
  local points = {}
  for word in stroke:gmatch("%S+") do
    local n = {}
    for number in word:gmatch("[^,]+") do
      n[#n + 1] = tonumber(number)
    end
    for step = 0, n[3] and 14 or 0 do
      local angle = n[3] and math.rad(n[5] + (n[6] - n[5]) * step / 14) or 0
      points[#points + 1] =
        { n[1] + (n[3] or 0) * math.cos(angle), n[2] + (n[4] or 0) * math.sin(angle) }
    end
  end
  return points
end

---Draws the atlas. Red is a bold letter, green a neon tube, and blue the tube's glow.
---@return fx.Texture
function lettering.atlas()
  local side = fx.quality == "low" and 32 or 128
  local atlas = fx.texture.new {
    size = { COLUMNS * side, ROWS * side },
    mipmaps = true,
  }
  local pen = fx.shader {
    vertex = "fx/internal/lettering.vert",
    fragment = "fx/internal/lettering.frag",
    blend = "max",
    depth = false,
  }
  local pass, quad =
    fx.pass { target = atlas, uniforms = { u_sheet = { COLUMNS * CELL, ROWS * CELL } } },
    fx.mesh.plane()
  for letter, glyph in pairs(GLYPHS) do
    local column, row = cell_of(letter)
    local x, y = (column + 0.5) * CELL - glyph[1] / 2, (row + 0.5) * CELL - 3
    for i = 2, #glyph do
      local points = points_of(glyph[i])
      for k = 2, #points do
        local from, to = points[k - 1], points[k]
        pass:draw(quad, pen, { u_stroke = { x + from[1], y + from[2], x + to[1], y + to[2] } })
      end
    end
  end
  return atlas
end

---A paint for `write`.
---@param color number[]
---@param luminance? number cd/m² by night. Default 0, for plain paint.
---@param neon? boolean Thin tubes that glow on their board.
---@return fx.Paint
function lettering.ink(color, luminance, neon)
  return { group = "letters", color = color, data = { neon and 1 or 0, 0, luminance or 0, 0 } }
end

-- Neon is a thin tube along each stroke, and paint a thick one pressed flat.
local function write_in_font(b, ink, text, at, height, room)
  local found = fx.font.paths(text, { align = "center" })
  if #found.paths == 0 then return end
  local neon, size = ink.data[1] == 1, math.min(height, (room or math.huge) / found.width)
  local place = fx.mat4.translation(at[1], at[2] - size / 2, at[3])
    * fx.mat4.scaling(size, size, neon and size or 0.1 * size)
  -- As letters, they are not thinned out with the small triangles of scenery. The I lends its ink.
  local data, column, row = tubes.mesh(found.paths, neon and 0.035 or 0.065):data(), cell_of("I")
  for i = 1, #data.uvs, 2 do
    data.uvs[i], data.uvs[i + 1] = (column + 0.5) / COLUMNS, (row + 0.5) / ROWS
  end
  b:add(ink, fx.mesh.new(data), place)
end

---Writes a line that faces +z, centred on `at`.
---@param b fx.Builder
---@param ink fx.Paint
---@param text string UTF-8. A line of only letters from a to z, digits, spaces and `+-'.` is set in capitals.
---@param at number[]
---@param height number Of a capital, in metres.
---@param room? number The line shrinks to fit this width.
function lettering.write(b, ink, text, at, height, room)
  text = text:gsub("[\r\n]+", " ")
  if text:find("[^A-Za-z0-9 +'.-]") then return write_in_font(b, ink, text, at, height, room) end
  local width = -GAP
  text = text:upper()
  for letter in text:gmatch(".") do
    width = width + (GLYPHS[letter] and GLYPHS[letter][1] or SPACE) + GAP
  end
  local unit, pen = math.min(height / 6, (room or math.huge) / (width + 1)), -width / 2
  for letter in text:gmatch(".") do
    local glyph = GLYPHS[letter]
    if glyph then
      local column, row = cell_of(letter)
      local points, uvs = {}, {}
      for i, corner in ipairs { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 1 } } do
        local x = pen + glyph[1] / 2 + (corner[1] - 0.5) * CELL
        points[i] = { at[1] + x * unit, at[2] + (corner[2] - 0.5) * CELL * unit, at[3] }
        uvs[i] = { (column + corner[1]) / COLUMNS, (row + corner[2]) / ROWS }
      end
      b:polygon(ink, points, uvs)
    end
    pen = pen + (glyph and glyph[1] or SPACE) + GAP
  end
end

return lettering
