---A shop's front, for `fx.scenery` or `fx.world` to draw: joinery, misted glass, a name, an awning
---and a neon sign, with a lit `fx.interior` behind. It fills the ground floor that `fx.facade` leaves
---open, and `fx.house` does both at once.
---
---```lua
---require("fx.shop").build(b, {
---  name = "BOOKS",
---  goods = "books",
---  awning = { { 0.3, 0.025, 0.02 }, { 0.5, 0.45, 0.35 } },
---  sign = { shape = "blade", text = "READ", color = { 1, 0.45, 0.06 } },
---})
---```
local builder = require("fx.builder")
local interior = require("fx.interior")
local lettering = require("fx.lettering")
local options = require("fx.internal.options")
local paints = require("fx.paints")

local shop = {}

local PIER, HEAD, TOP, GLASS_Z = 0.5, 2.95, 3.8, -0.1
local BOX_LETTERS, NOTICE_M = 8, 1.6 -- longer words shrink to fit a box sign, and a notice
local CREAM = { 0.75, 0.68, 0.5 }

local function joinery(b, wood, width)
  for _, x in ipairs { 0, width - PIER } do
    b:box(wood, { x + 0.03, 0, -0.16 }, { x + PIER, TOP, 0.07 }, 0.015)
    if not b.coarse then
      b:box(paints.limestone, { x + 0.01, -0.05, 0 }, { x + PIER + 0.03, 0.35, 0.12 }, 0.02)
      b:box(wood, { x + 0.13, 0.55, 0 }, { x + PIER - 0.1, HEAD - 0.3, 0.095 }, 0.02)
      b:box(wood, { x + 0.06, HEAD - 0.1, 0 }, { x + PIER - 0.03, TOP - 0.05, 0.24 }, 0.04)
    end
  end
  b:box(wood, { PIER, HEAD, -0.16 }, { width - PIER, TOP, 0.1 }, 0.015)
  b:box(wood, { 0.02, TOP - 0.12, 0 }, { width - 0.02, TOP + 0.02, 0.3 }, 0.03)
end

local function window(b, wood, x0, x1, light)
  local door = x1 - 1.1
  b:box(wood, { x0, 0, -0.16 }, { door, 0.52, -0.02 }, 0.015)
  local panes = math.max(math.floor((door - x0) / 1.5), 1)
  for i = 1, panes do
    local x = x0 + (door - x0) * i / panes
    b:box(wood, { x - 0.035, 0, GLASS_Z - 0.02 }, { x + 0.035, HEAD, GLASS_Z + 0.06 }, 0.012)
    if not b.coarse then
      b:box(wood, { x - (door - x0) / panes + 0.15, 0.12, -0.03 }, { x - 0.15, 0.42, 0 }, 0.015)
    end
  end
  b:box(wood, { x0, 2.3, GLASS_Z - 0.02 }, { x1, 2.37, GLASS_Z + 0.05 }, 0.012)
  if b.coarse then return end
  b:box(wood, { x0, 0.52, -0.16 }, { door, 0.57, 0.04 }, 0.015)
  b:box(wood, { door, 0, GLASS_Z - 0.02 }, { x1, 0.8, GLASS_Z + 0.03 }, 0.012)
  b:tube(paints.brass, { { door + 0.15, 0.9, -0.03 }, { door + 0.15, 1.4, -0.03 } }, 0.014, 6)
  for x = x0 + 0.45, x1 - 0.2, 0.45 do
    b:box(wood, { x - 0.012, 2.35, GLASS_Z }, { x + 0.012, HEAD, GLASS_Z + 0.025 })
  end
  b:polygon(
    { group = "display", color = light },
    { { x0, 0.5, GLASS_Z }, { x1, 0.5, GLASS_Z }, { x1, HEAD, GLASS_Z }, { x0, HEAD, GLASS_Z } }
  )
end

local function shutter(b, x0, x1)
  local slats = b.coarse and 1 or 30
  for i = 0, slats - 1 do
    b:box(
      paints.steel,
      { x0, HEAD * i / slats, -0.12 },
      { x1, HEAD * (i + 1) / slats, -0.06 },
      0.025
    )
  end
end

local function awning(b, colors, x0, x1)
  local stripes = 2 * math.floor((x1 - x0) / (b.coarse and 0.9 or 0.44)) + 1
  local reach, low = 1.55, 2.42
  for i = 0, stripes - 1 do
    local cloth = paints.new("cloth", colors[i % #colors + 1], 0.5)
    local left, wide = x0 + (x1 - x0) * i / stripes, (x1 - x0) / stripes
    function cloth.shade(_, y, z) -- its alpha says how loose it is, and so how dirty
      local out = (z - 0.1) / (reach - 0.1)
      return 1, 1 - 0.2 * math.min(out > 0.98 and 5 * (low - y) or 4 * out * (1 - out), 1)
    end
    b:sheet(cloth, 1, b.coarse and 2 or 4, function(u, v)
      local x = left + wide * u
      local sag = v * (1 - v) * (0.22 + 0.1 * math.sin(x * 4))
      return x, low + (HEAD + 0.08 - low) * v - sag, reach + (0.1 - reach) * v
    end)
    b:sheet(cloth, b.coarse and 1 or 4, 1, function(u, v)
      local x = left + wide * u
      return x,
        low - (1 - v) * (0.17 + 0.06 * math.sin(u * math.pi)),
        reach + (1 - v) * 0.02 * math.sin(x * 5)
    end)
  end
  for i, share in ipairs { 0.01, 0.37, 0.99 } do
    local at = { x0 + (x1 - x0) * share, low - 0.2, reach + 0.02 }
    b:spout { position = at, velocity = { 0, -0.5, 0.3 }, flow = i == 2 and 0.3 or 0.7 }
  end
  for _, x in ipairs { x0, x1 } do
    b:polygon(paints.new("cloth", colors[1], 0.5), {
      { x, HEAD + 0.06, 0.1 },
      { x, low - 0.15, 0.1 },
      { x, low - 0.15, reach },
      { x, low, reach },
    })
  end
end

-- Runs `write` on both faces of a sign that sticks out from the wall, centred at `z`.
local function both_faces(b, x, z, write)
  for side = -1, 1, 2 do
    b:push(fx.mat4.translation(x, 0, z) * fx.mat4.rotation({ 0, 1, 0 }, side * math.pi / 2))
    write()
    b:pop()
  end
end

local function brackets(b, x, reach, ...)
  for _, y in ipairs { ... } do
    b:tube(paints.iron, { { x, y, 0 }, { x, y, reach } }, 0.022, 4)
  end
end

local function glow_of(b, color, lumens, point)
  b:glow { position = point, color = color, lumens = lumens, hooded = false, radius = 0.7 }
end

local function border(b, paint, half, y0, y1, z)
  local c = 0.07
  local path = {
    { 0, y0, z },
    { half - c, y0, z },
    { half, y0 + c, z },
    { half, y1 - c, z },
    { half - c, y1, z },
  }
  for i = 5, 1, -1 do
    path[#path + 1] = { -path[i][1] - 1e-3, path[i][2], z }
  end
  b:tube(paint, path, 0.013, 4)
end

local function letters_of(text)
  local letters = {}
  for letter in text:gmatch(utf8.charpattern) do
    letters[#letters + 1] = letter
  end
  return letters
end

local SIGNS = {}

-- Neon letters, one above the other.
function SIGNS.blade(b, sign, x)
  local pitch, foot, out = sign.size, sign.y or 4.2, 0.35 + sign.size * 0.7
  local letters = letters_of(sign.text)
  local top, half = foot + pitch * #letters + 0.3, pitch * 0.68
  b:box(
    paints.gloss(sign.board or { 0.03, 0.02, 0.025 }),
    { x - 0.08, foot, out - half },
    { x + 0.08, top, out + half },
    0.03
  )
  brackets(b, x, out, foot + 0.3, top - 0.3)
  both_faces(b, x, out, function()
    for i, letter in ipairs(letters) do
      local at = { 0, top - 0.15 - (i - 0.5) * pitch, 0.1 }
      lettering.write(b, lettering.ink(sign.color, 300, true), letter, at, pitch * 0.68)
    end
    if not b.coarse then
      border(
        b,
        paints.glowing(sign.edge or sign.color, 130),
        half - 0.06,
        foot + 0.06,
        top - 0.06,
        0.1
      )
    end
  end)
  glow_of(b, sign.color, 120 * #letters, { x - 0.6, (foot + top) / 2, out + 0.3 })
  glow_of(b, sign.color, 120 * #letters, { x + 0.6, (foot + top) / 2, out + 0.3 })
end

-- A lit box with dark letters.
function SIGNS.box(b, sign, x)
  local y, half = sign.y or 4.3, 0.13 * math.min(#letters_of(sign.text), BOX_LETTERS) + 0.2
  local out = half + 0.25
  b:box(
    paints.iron,
    { x - 0.07, y - 0.36, out - half - 0.04 },
    { x + 0.07, y + 0.36, out + half + 0.04 },
    0.02
  )
  b:box(
    paints.glowing(sign.color, 22),
    { x - 0.085, y - 0.32, out - half },
    { x + 0.085, y + 0.32, out + half }
  )
  brackets(b, x, out, y - 0.25, y + 0.25)
  both_faces(b, x, out, function()
    lettering.write(
      b,
      lettering.ink(sign.ink or { 0.02, 0.02, 0.02 }, 12),
      sign.text,
      { 0, y, 0.1 },
      0.4,
      2 * half - 0.15
    )
  end)
  glow_of(b, sign.color, 500, { x, y, out + 0.4 })
end

-- A round board on a wrought bracket, ringed with neon.
function SIGNS.disc(b, sign, x)
  local y, out, radius = sign.y or 4.3, 0.8, 0.5
  brackets(b, x, out + radius, y + radius + 0.12)
  b:tube(
    paints.iron,
    builder.curve({ { x, y + 1.2, 0 }, { x, y + 0.8, 0.4 }, { x, y + radius + 0.14, 1.2 } }, 3),
    0.014,
    4
  )
  both_faces(b, x, out, function()
    local ring = {}
    for i = 0, 24 do
      ring[i + 1] = {
        (radius - 0.05) * math.cos(i * math.pi / 12),
        y + (radius - 0.05) * math.sin(i * math.pi / 12),
        0.05,
      }
    end
    b:tube(paints.glowing(sign.edge or sign.color, 150), ring, 0.014, 4)
    b:tube(paints.iron, { { 0.2, y + 0.4, 0 }, { 0.2, y + radius + 0.12, 0 } }, 0.012, 4)
    lettering.write(b, lettering.ink(sign.color, 260, true), sign.text, { 0, y, 0.05 }, 0.45, 0.76)
    b:push(fx.mat4.translation(0, y, 0) * fx.mat4.rotation({ 1, 0, 0 }, math.pi / 2))
    b:lathe(
      paints.gloss(sign.board or { 0.02, 0.03, 0.03 }),
      { 0, 0, 0 },
      { radius, 0, radius, 0.035, 0, 0.035 },
      24
    )
    b:pop()
  end)
  glow_of(b, sign.color, 500, { x, y, out + 0.4 })
end

---@class fx.ShopSign
---@field text string UTF-8.
---@field shape? "blade"|"box"|"disc" Neon letters one above the other, a lit box, or a round board. Default "blade".
---@field color? fx.Vector Default amber.
---@field edge? fx.Vector The colour of the neon around it. Default `color`.
---@field board? fx.Vector The colour behind the neon. Default nearly black.
---@field ink? fx.Vector The colour of a box's letters. Default black.
---@field size? number The height that each letter of a blade takes, in metres. Default 0.62.
---@field y? number The height of a blade's foot, or of another's middle. Default about 4.2.

local SIGN = {
  text = options.REQUIRED,
  shape = "blade",
  color = { 1, 0.45, 0.06 },
  edge = options.NONE,
  board = options.NONE,
  ink = options.NONE,
  size = 0.62,
  y = options.NONE,
}

---@class fx.ShopOptions
---@field width? number Metres, at least 3. Default 8.
---@field name? string Over the window. Default none.
---@field color? fx.Vector Of the joinery. Default dark green.
---@field ink? fx.Vector Of the name. Default cream.
---@field awning? fx.Vector[] The colours of its stripes. Default no awning.
---@field sign? fx.ShopSign One that sticks out from the wall. Default none.
---@field sign_at? "left"|"right" The end at which it hangs. Default: the far one from `seen_from`, or the left.
---@field notice? string A word in neon in the window. Default none.
---@field closed? boolean A shutter in place of the window. Default false.
---@field goods? fx.Goods As in `fx.interior`, like the next four.
---@field tables? boolean
---@field light? fx.Vector
---@field seen_from? "left"|"right"|"both"
---@field detailed? boolean

local SHOP = {
  width = 8,
  name = "",
  color = { 0.015, 0.07, 0.04 },
  ink = CREAM,
  awning = options.NONE,
  sign = options.NONE,
  sign_at = options.NONE,
  notice = "",
  closed = false,
  goods = "bottles",
  tables = false,
  light = options.NONE,
  seen_from = "both",
  detailed = true,
}

-- The light that falls out of the window.
local function spill(b, o, x0, x1)
  local parts = o.detailed and 3 or 1
  for i = 1, parts do
    b:glow {
      position = { x0 + (x1 - x0) * (i - 0.5) / parts, 1.7, -0.3 },
      direction = { 0, -0.35, 1 },
      color = o.light or { 1, 0.62, 0.3 },
      lumens = 150 * (x1 - x0) / parts,
      radius = 0.9,
    }
  end
end

---Adds a shop to a builder. It runs along +x from the origin, faces +z, and is 3.8 m high.
---@param b fx.Builder
---@param given? fx.ShopOptions
function shop.build(b, given)
  local o = options.check("shop.build", given, SHOP)
  options.vector("shop.build", o, 3, "color", "ink", "light")
  options.kind("shop.build", o, "awning", "table")
  for i = 1, o.awning and math.max(#o.awning, 1) or 0 do
    options.vector("shop.build", { ["awning colour"] = o.awning[i] or false }, 3, "awning colour")
  end
  if o.width < 3 then error("shop.build: 'width' must be at least 3", 2) end
  local sign = o.sign and options.check("shop.build: sign", o.sign, SIGN)
  local hang = sign and options.one_of("shop.build", "shape of sign", sign.shape, SIGNS)
  options.vector("shop.build: sign", sign or {}, 3, "color", "edge", "board", "ink")

  local wood, width, x0, x1 = paints.gloss(o.color), o.width, PIER, o.width - PIER
  local sign_at = o.sign_at or o.seen_from == "left" and "right" or "left"
  local at_right = options.one_of("shop.build", "end", sign_at, { left = 0, right = 1 }) == 1
  joinery(b, wood, width)
  local ink = lettering.ink(o.ink, o.closed and 0 or 9)
  lettering.write(b, ink, o.name, { width / 2, HEAD + 0.38, 0.115 }, 0.34, x1 - x0 - 0.4)
  if o.closed then
    shutter(b, x0, x1)
  else
    window(b, wood, x0, x1, o.light or paints.WARM)
    interior.build(b, {
      left = x0,
      right = x1,
      goods = o.goods,
      tables = o.tables,
      light = o.light,
      seen_from = o.seen_from,
      detailed = o.detailed,
    })
    local at = { at_right and x1 - 2 or x0 + 0.9, 1.85, GLASS_Z + 0.02 }
    lettering.write(b, lettering.ink({ 1, 0.07, 0.12 }, 220, true), o.notice, at, 0.24, NOTICE_M)
    spill(b, o, x0, x1)
  end
  if o.awning then awning(b, o.awning, x0, x1) end
  if hang then hang(b, sign, at_right and width - 0.7 or 0.7) end
end

return shop
