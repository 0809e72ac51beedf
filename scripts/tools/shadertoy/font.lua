---A stroke font for the printable ASCII characters, which stands in for the site's font texture.
local font = {}

-- A glyph is lines separated by spaces, and a line is points of two digits each: x from 0 to 4,
-- then y from 0 to 8. The baseline is at 2, small letters reach 6, and capitals 8.
-- stylua: ignore
local GLYPHS = {
  ["!"] = "2824 2222", ['"'] = "1816 3836", ["#"] = "1713 3733 0646 0444",
  ["$"] = "471706153544330303 2822", ["%"] = "0347 0818170708 3343423233",
  ["&"] = "421617283736040312224445", ["'"] = "2826", ["("] = "38272332", [")"] = "18272312",
  ["*"] = "2723 0644 0446", ["+"] = "2723 0545", [","] = "232211", ["-"] = "0545", ["."] = "2222",
  ["/"] = "0248", ["0"] = "120307183847433212 1436", ["1"] = "172822 1232",
  ["2"] = "0718384746030242", ["3"] = "07183847463525 354443321203", ["4"] = "32380444",
  ["5"] = "480806364543321203", ["6"] = "38280603123243443505", ["7"] = "08484712",
  ["8"] = "15060718384746351504031232434435", ["9"] = "12224447381807061545",
  [":"] = "2525 2222", [";"] = "2525 232211", ["<"] = "470543", ["="] = "0646 0444",
  [">"] = "074503", ["?"] = "07183847462524 2222", ["@"] = "32120307183847442415263634",
  A = "022842 1434", B = "02083847463505 3544433202", C = "4738180703123243", D = "02082846442202",
  E = "48080242 0535", F = "480802 0535", G = "47381807031232434525", H = "0208 4248 0545",
  I = "1838 2822 1232", J = "284843321203", K = "0208 4804 1542", L = "080242", M = "0208254842",
  N = "02084248", O = "120307183847433212", P = "02083847463505", Q = "120307183847433212 2441",
  R = "02083847463505 2542", S = "473818070615354443321203", T = "0848 2822", U = "080312324348",
  V = "082248", W = "0812253248", X = "0248 0842", Y = "082548 2522", Z = "08480242",
  ["["] = "38282131", ["\\"] = "0842", ["]"] = "18282111", ["^"] = "062846", ["_"] = "0141",
  ["`"] = "1827",
  a = "16364542 441403123243", b = "0802 0516364543321203", c = "4536160503123243",
  d = "4842 4536160503123243", e = "04444536160503123242", f = "48382722 0646",
  g = "4641301001 4536160504133344", h = "0802 0516364542", i = "162622 1232 2828",
  j = "2636312010 3838", k = "0802 3603 1442", l = "1828233242", m = "0602 05162522 25364542",
  n = "0602 0516364542", o = "120305163645433212", p = "0600 0516364543321203",
  q = "4640 4536160503123243", r = "1612 15263645", s = "4616051434433202", t = "1813223243 0636",
  u = "0603123243 4642", v = "062246", w = "0612243246", x = "0246 0642", y = "0622 46221000",
  z = "06460242",
  ["{"] = "38272615242332", ["|"] = "2821", ["}"] = "18272635242312", ["~"] = "05163445",
}
-- The site's font has symbols at the other codes. A box shows where one would be.
local BOX = "0307474303"

local COLUMNS = 20
-- In cells. The site's letters fill the middle half of theirs, and are set half a cell apart.
local LEFT, BOTTOM, UNIT_X, UNIT_Y = 0.35, 0.13, 0.075, 0.08

---A row for each character code from the top, with a pixel for each straight stroke, holding its two
---ends. Zeros follow the last.
---@return fx.Texture
function font.strokes()
  local data = {}
  for code = 0, 255 do
    local glyph = GLYPHS[string.char(code)] or (code % 128 == 32 or code == 0) and "" or BOX
    for line in glyph:gmatch("%d+") do
      for at = 1, #line - 3, 2 do
        for i = 0, 3 do
          local digit = line:byte(at + i) - ("0"):byte()
          data[#data + 1] = i % 2 == 0 and LEFT + digit * UNIT_X or BOTTOM + digit * UNIT_Y
        end
      end
    end
    for i = #data + 1, (code + 1) * COLUMNS * 4 do
      data[i] = 0
    end
  end
  return fx.texture.new { size = { COLUMNS, 256 }, format = "rgba32f", data = data }
end

return font
