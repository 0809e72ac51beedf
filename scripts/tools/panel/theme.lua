-- The panel's colours, and its sizes in points.

---@alias panel.Color number[] Red, green, blue and alpha, as shown.

---@param rgb integer
---@param alpha? number
---@return panel.Color
local function hex(rgb, alpha)
  return { (rgb >> 16) / 255, (rgb >> 8 & 255) / 255, (rgb & 255) / 255, alpha or 1 }
end

return {
  card = hex(0x12161d, 0.95),
  solid = hex(0x0b0e13, 0.97),
  well = hex(0xffffff, 0.07),
  hover = hex(0xffffff, 0.14),
  rule = hex(0xffffff, 0.09),
  track = hex(0xffffff, 0.24),
  text = hex(0xe6ebf2),
  dim = hex(0x97a3b4),
  faint = hex(0x737f90),
  accent = hex(0x62b8ff),
  accent_fill = hex(0x62b8ff, 0.4),
  accent_wash = hex(0x62b8ff, 0.22),
  axes = { hex(0xff8f8f), hex(0x8fdc9a), hex(0x85b8ff), hex(0xc9b3ff) },
  good = hex(0x7fd99a),
  warm = hex(0xffc466),
  warm_wash = hex(0xffc466, 0.25),
  bad = hex(0xff7b7b),
  bad_wash = hex(0xff5555, 0.2),

  margin = 10,
  padding = 10,
  radius = 8,
  row = 19,
  line = 16,
  timeline_height = 38,
}
