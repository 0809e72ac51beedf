-- Writes a TrueType font of shapes whose measures are easy to work out. A capital is 800 units high.
-- Usage: lua5.4 tests/lua/fonts/make_shapes.lua >tests/lua/fonts/shapes.ttf
local pack, concat = string.pack, table.concat

local function box(left, bottom, right, top)
  return { { left, bottom }, { left, top }, { right, top }, { right, bottom } }
end

local function controls(points)
  for _, point in ipairs(points) do
    point.control = true
  end
  return points
end

local HOLE = { { 300, 300 }, { 500, 300 }, { 500, 500 }, { 300, 500 } }

-- In the order of the characters. Each has its advance, then its contours.
local GLYPHS = {
  { 600, box(0, 0, 200, 200) },
  { 400, characters = " " },
  { 200, box(0, 0, 100, 100), characters = "." },
  { 800, { { 0, 0 }, { 400, 800 }, { 800, 0 } }, characters = "Aéא" },
  { 800, { { 0, 0 }, { 400, 1600, control = true }, { 800, 0 } }, characters = "D" },
  { 600, box(0, 0, 400, 800), characters = "Hב😀" },
  { 800, controls(box(0, 0, 800, 800)), HOLE, characters = "O" },
  { 800, box(0, 700, 800, 800), box(350, 0, 450, 700), characters = "T" },
  { 800, { { 0, 800 }, { 800, 800 }, { 400, 0 } }, characters = "V" },
}
local KERNED = { left = 3, right = 8, by = -200 } -- A and V, counted from 0

local function outline(glyph)
  if #glyph == 1 then return "" end
  local ends, flags, xs, ys, x, y = {}, {}, {}, {}, 0, 0
  for contour = 2, #glyph do
    for _, point in ipairs(glyph[contour]) do
      flags[#flags + 1] = point.control and "\0" or "\1"
      xs[#xs + 1], ys[#ys + 1] = pack(">i2", point[1] - x), pack(">i2", point[2] - y)
      x, y = point[1], point[2]
    end
    ends[#ends + 1] = pack(">I2", #flags - 1)
  end
  local header = pack(">i2i2i2i2i2", #ends, 0, 0, 800, 800)
  return concat({ header, concat(ends), "\0\0", concat(flags), concat(xs), concat(ys) })
end

local glyf, loca, hmtx, groups = "", pack(">I4", 0), "", {}
for i, glyph in ipairs(GLYPHS) do
  glyf = glyf .. outline(glyph)
  loca, hmtx = loca .. pack(">I4", #glyf), hmtx .. pack(">I2i2", glyph[1], 0)
  for _, code in utf8.codes(glyph.characters or "") do
    groups[#groups + 1] = pack(">I4I4I4", code, code, i - 1)
  end
end
table.sort(groups)

local TABLES = {
  {
    "cmap",
    pack(">I2I2I2I2I4 I2I2I4I4I4", 0, 1, 3, 10, 12, 12, 0, 16 + 12 * #groups, 0, #groups)
      .. concat(groups),
  },
  { "glyf", glyf },
  { "head", pack(">I4 c8 I4 I2I2 c30 I2I2", 0x10000, "", 0x5F0F3CF5, 0, 1000, "", 1, 0) },
  { "hhea", pack(">I4 i2i2i2 c24 I2", 0x10000, 1000, -200, 0, "", #GLYPHS) },
  { "hmtx", hmtx },
  {
    "kern",
    pack(">I2I2 I2I2I2 I2c6 I2I2i2", 0, 1, 0, 20, 1, 1, "", KERNED.left, KERNED.right, KERNED.by),
  },
  { "loca", loca },
  { "maxp", pack(">I4I2 I2I2 c22", 0x10000, #GLYPHS, 16, 2, "") },
}

local directory, bodies = pack(">I4I2c6", 0x10000, #TABLES, ""), ""
for _, entry in ipairs(TABLES) do
  local tag, body = entry[1], entry[2]
  directory = directory .. pack(">c4I4I4I4", tag, 0, 12 + 16 * #TABLES + #bodies, #body)
  bodies = bodies .. body .. ("\0"):rep(-#body % 4)
end
io.write(directory, bodies)
