---What shows through a shop's window: a lit room with shelves of goods, or with tables, for
---`fx.scenery` or `fx.world` to draw. Its light is worked out as it is built, so it needs no lamps.
---`fx.shop` puts a front on it.
---
---```lua
---require("fx.interior").build(b, { left = 0, right = 6, goods = "books" })
---```
local builder = require("fx.builder")
local dice = require("fx.dice")
local options = require("fx.internal.options")
local paints = require("fx.paints")

local interior = {}

local DEPTH, HEIGHT, LAMP_Y, LAMP_Z, SHELF_M = 3.6, 3, 2.3, -0.7, 0.45
local SIDES = { left = -1, both = 0, right = 1 }

-- The colours, widths and heights of what stands on the shelves; `round` is a turned profile.
-- `wall` is dark where it can be, so that the goods stand out from it.
local GOODS = {
  toys = {
    wall = { 0.05, 0.16, 0.3 },
    bunting = true,
    colors = {
      { 0.5, 0.06, 0.04 },
      { 0.6, 0.42, 0.1 },
      { 0.07, 0.16, 0.42 },
      { 0.08, 0.2, 0.14 },
      { 0.7, 0.66, 0.6 },
      { 0.35, 0.2, 0.1 },
    },
    width = { 0.09, 0.24 },
    height = { 0.1, 0.34 },
    stars = true,
    round = { 0.25, 0, 0.5, 0.2, 0.42, 0.45, 0.2, 0.58, 0.34, 0.75, 0.25, 0.93, 0, 1 },
    share_round = 0.4,
  },
  books = {
    wall = { 0.3, 0.33, 0.16 },
    colors = {
      { 0.35, 0.06, 0.04 },
      { 0.06, 0.14, 0.2 },
      { 0.7, 0.62, 0.45 },
      { 0.08, 0.18, 0.08 },
      { 0.5, 0.28, 0.08 },
    },
    width = { 0.06, 0.14 },
    height = { 0.22, 0.34 },
    share_round = 0,
  },
  bottles = {
    wall = { 0.5, 0.26, 0.13 },
    colors = {
      { 0.02, 0.07, 0.025 },
      { 0.4, 0.16, 0.025 },
      { 0.06, 0.015, 0.012 },
      { 0.4, 0.42, 0.36 },
    },
    width = { 0.09, 0.14 },
    height = { 0.24, 0.36 },
    round = { 0.45, 0, 0.45, 0.6, 0.15, 0.75, 0.15, 1 },
    share_round = 1,
  },
  bread = {
    wall = { 0.3, 0.33, 0.36 },
    bunting = true,
    colors = { { 0.6, 0.3, 0.08 }, { 0.75, 0.5, 0.2 }, { 0.35, 0.15, 0.05 } },
    width = { 0.2, 0.32 },
    height = { 0.12, 0.2 },
    round = { 0.45, 0, 0.5, 0.4, 0.32, 0.85, 0, 1 },
    share_round = 1,
  },
  boxes = {
    wall = { 0.3, 0.32, 0.32 },
    colors = {
      { 0.8, 0.8, 0.8 },
      { 0.15, 0.45, 0.65 },
      { 0.8, 0.8, 0.75 },
      { 0.2, 0.6, 0.35 },
      { 0.8, 0.35, 0.1 },
    },
    width = { 0.14, 0.26 },
    height = { 0.14, 0.3 },
    share_round = 0,
  },
}

local function ball(radius)
  local profile = {}
  for i = 0, 7 do
    profile[2 * i + 1], profile[2 * i + 2] =
      radius * math.sin(i * math.pi / 7), radius * (1 - math.cos(i * math.pi / 7))
  end
  return profile
end

-- Returns a function that makes a paint lit by the room's lamps.
local function lighting(room)
  local function shade(x, y, z, nx, ny, nz)
    local light = room.b.coarse and 0.25 or 0.07
    for _, lamp in ipairs(room.lamps) do
      local dx, dy, dz = lamp[1] - x, lamp[2] - y, lamp[3] - z
      local square = dx * dx + dy * dy + dz * dz + 1e-6
      local facing = math.max((dx * nx + dy * ny + dz * nz) / math.sqrt(square), 0.04)
      local under_shade = math.max(0.4, math.min(0.45 + 1.6 * dy / math.sqrt(square), 1))
      light = light + lamp.strength * facing * under_shade / (square + 0.4)
    end
    if
      y > room.lowest
      and y < 2.7
      and not room.b.coarse
      and (z < -1.05 or x < room.left or x > room.right)
    then
      light = light * (1.15 - 0.9 * ((y - room.lowest + 0.001) / SHELF_M % 1)) -- each shelf shades the one below
    end
    return math.min(light, 1.7)
  end
  return function(color)
    local tint = room.tint
    local lit = paints.glowing(
      { color[1] * tint[1], color[2] * tint[2], color[3] * tint[3] },
      room.luminance,
      "indoors"
    )
    return builder.vary(lit, { shade = shade })
  end
end

-- Goods along a line from `from`, one of whose steps (x or z) is 1.
local function row(room, from, step_x, step_z, length, size)
  local b, roll, goods, along = room.b, room.roll, room.goods, 0.05
  while true do
    local width = roll(table.unpack(goods.width)) * size * room.chunk
    local height = roll(table.unpack(goods.height)) * size
    if along + width > length then return end
    local x, y, z =
      from[1] + step_x * (along + width / 2), from[2], from[3] + step_z * (along + width / 2)
    local paint = room.paint(dice.pick(roll, goods.colors))
    if roll() < goods.share_round and room.chunk == 1 then
      local profile = {}
      for i, share in ipairs(goods.round) do
        profile[i] = share * (i % 2 == 1 and width or height)
      end
      b:lathe(paint, { x, y, z }, profile, size > 1 and 8 or 5)
    else
      local wide, deep = step_x > 0 and width / 2 or 0.1, step_z > 0 and width / 2 or 0.1
      b:box(paint, { x - wide, y, z - deep }, { x + wide, y + height, z + deep })
      if room.chunk == 1 then
        local label, low = room.paint(dice.pick(roll, goods.colors)), y + height * roll(0.3, 0.6)
        b:box(
          label,
          { x - wide - 0.004, low, z - deep - 0.004 },
          { x + wide + 0.004, low + height / 4, z + deep + 0.004 }
        )
      end
    end
    along = along + width + (roll() < 0.2 and roll(0.05, 0.25) or 0.015) * size ^ 3
  end
end

local function shelves(room, x0, x1, lowest)
  local b, board = room.b, room.paint { 0.12, 0.06, 0.03 }
  for y = lowest, 2.3, SHELF_M do
    b:box(board, { x0, y - 0.04, -DEPTH }, { x1, y, 0.3 - DEPTH })
    row(room, { x0, y, 0.15 - DEPTH }, 1, 0, x1 - x0, 1)
    for _, x in ipairs { x0 + 0.15, x1 - 0.15 } do
      b:box(board, { x - 0.15, y - 0.04, -DEPTH }, { x + 0.15, y, -0.2 })
      if room.side == 0 or (x > x0 + 1) == (room.side < 0) then
        row(room, { x, y, -DEPTH }, 0, 1, DEPTH - 0.2, 1)
      end
    end
  end
  for z = -0.18, -DEPTH, -1.12 do
    b:box(board, { x0, 0, z - 0.04 }, { x0 + 0.31, 2.6, z })
    b:box(board, { x1 - 0.31, 0, z - 0.04 }, { x1, 2.6, z })
  end
end

-- The toy shop's window: bears and rockets in turn.
local function stars(room, x0, x1)
  local b, fur = room.b, room.paint { 0.5, 0.27, 0.1 }
  local red, tin, black =
    room.paint { 0.6, 0.05, 0.03 }, room.paint { 0.8, 0.8, 0.8 }, room.paint { 0, 0, 0 }
  for x = x0 + 0.4, x1 - 0.6, 1.25 do
    local function at(across, up, out)
      return { x + across, 0.95 + up, out - 0.78 }
    end
    b:lathe(fur, at(0, 0, 0), ball(0.17))
    b:lathe(fur, at(0, 0.3, 0.02), ball(0.125))
    b:lathe(tin, at(0, 0.35, 0.13), ball(0.045), 8)
    for side = -1, 1, 2 do
      b:lathe(fur, at(0.1 * side, 0.49, 0), ball(0.045), 8)
      b:lathe(black, at(0.045 * side, 0.44, 0.13), ball(0.014), 6)
      b:tube(
        fur,
        { at(0.1 * side, 0.28, 0), at(0.22 * side, 0.17, 0.12), at(0.23 * side, 0.14, 0.15) },
        { 0.05, 0.05, 0 },
        8
      )
      b:lathe(fur, at(0.12 * side, 0, 0.17), ball(0.07), 8)
      b:extrude(red, {
        at(0.6, 0.35, 0),
        at(0.6, 0.1, 0),
        at(0.6 + 0.19 * side, 0, 0),
        at(0.6 + 0.16 * side, 0.2, 0),
      }, { 0, 0, 0.02 })
    end
    b:lathe(tin, at(0.6, 0.08, 0), { 0.05, 0, 0.09, 0.2, 0.095, 0.35, 0.08, 0.5 })
    b:lathe(red, at(0.6, 0.58, 0), { 0.08, 0, 0.05, 0.12, 0, 0.24 })
  end
end

local function tables(room, x0, x1)
  local b, dark, top = room.b, room.paint { 0.07, 0.035, 0.02 }, room.paint { 0.7, 0.6, 0.5 }
  b:box(dark, { x0, 0, -DEPTH }, { x0 + 0.33, 1.15, -0.3 })
  b:box(dark, { x1 - 0.33, 0, -DEPTH }, { x1, 1.15, -0.3 })
  b:box(dark, { x0 + 1, 0, 0.9 - DEPTH }, { x1 - 1, 1.05, 1.4 - DEPTH })
  for x = x0 + 1.1, x1 - 0.9, 1.6 do
    b:lathe(
      top,
      { x, 0, -0.9 },
      { 0.2, 0, 0.03, 0.05, 0.03, 0.72, 0.35, 0.72, 0.35, 0.75, 0, 0.75 },
      10
    )
    for side = -1, 1, 2 do
      b:box(dark, { x + 0.3 * side, 0.42, -1.1 }, { x + 0.68 * side, 0.46, -0.7 })
      b:box(dark, { x + 0.65 * side, 0, -1.1 }, { x + 0.68 * side, 0.92, -0.7 })
    end
  end
end

-- Pendants over the window, and spotlights that throw pools of light on the back wall.
local function hang_lamps(room, x0, x1)
  local b, count = room.b, math.floor((x1 - x0) / 2)
  for i = 1, count do
    local x = x0 + (x1 - x0) * (i - 0.5) / count
    table.insert(room.lamps, { x, LAMP_Y - 0.15, LAMP_Z + 0.25, strength = 2.1 })
    table.insert(room.lamps, { x + 0.3, HEIGHT - 0.3, 1 - DEPTH, strength = 1.5 })
    local bulb = b.coarse and { 0, 0, 0.1, 0.1, 0, 0.2 } or ball(0.07)
    b:lathe(paints.glowing(room.tint, 300, "indoors"), { x, LAMP_Y - 0.25, LAMP_Z }, bulb)
    if not b.coarse then
      local enamel = paints.glowing({ 0.05, 0.09, 0.06 }, 8, "indoors")
      b:lathe(enamel, { x, LAMP_Y - 0.17, LAMP_Z }, { 0.21, 0, 0.15, 0.09, 0.03, 0.15, 0, 0.22 })
      b:tube(paints.iron, { { x, LAMP_Y, LAMP_Z }, { x, HEIGHT, LAMP_Z } }, 0.01, 3)
    end
  end
end

-- Beams and floor tiles, whose lines run away from the window and so show the room's depth.
local function line_room(room, x0, x1)
  local b, beam = room.b, room.paint { 0.16, 0.09, 0.05 }
  for x = x0 + 0.5, x1 - 0.3, 0.8 do
    b:box(beam, { x - 0.06, HEIGHT - 0.16, -DEPTH }, { x + 0.06, HEIGHT, -0.2 })
  end
  local pale, columns = room.paint { 0.6, 0.56, 0.48 }, math.floor((x1 - x0) / 0.42)
  local side = (x1 - x0) / columns
  for column = 0, columns - 1 do
    for near = -0.2 - column % 2 * side, side - DEPTH, -2 * side do
      local left, right, y, far = x0 + column * side, x0 + (column + 1) * side, 0.055, near - side
      b:polygon(
        pale,
        { { left, y, near }, { right, y, near }, { right, y, far }, { left, y, far } }
      )
    end
  end
end

local function bunting(room, x0, x1)
  for x = x0 + 0.1, x1 - 0.3, 0.24 do
    local y, z = 2.25 - 0.22 * math.abs(math.sin((x - x0) * 1.5)), -1.3
    local paint = room.paint(dice.pick(room.roll, GOODS.toys.colors))
    room.b:polygon(paint, { { x, y, z }, { x + 0.09, y - 0.22, z }, { x + 0.18, y, z } })
  end
end

-- A table of goods halfway back, which slides over the shelves as the eye moves.
local function island(room, x0, x1)
  local wood = room.paint { 0.3, 0.17, 0.08 }
  for x = x0 + 0.9, x1 - 2, 2.3 do
    room.b:box(wood, { x, 0, -2.3 }, { x + 1.3, 0.9, -1.7 }, 0.02)
    room.b:box(wood, { x + 0.2, 0.9, -2.3 }, { x + 1.1, 1.25, -2 }, 0.02)
    row(room, { x, 0.9, -1.82 }, 1, 0, 1.3, 1.1)
    row(room, { x + 0.2, 1.25, -2.15 }, 1, 0, 0.9, 1.1)
  end
end

---@alias fx.Goods "books"|"bottles"|"boxes"|"bread"|"toys"

---@class fx.InteriorOptions
---@field left? number The x of its left wall. Default 0.
---@field right? number The x of its right wall, at least 2 m on. Default 6.
---@field goods? fx.Goods Default "bottles".
---@field tables? boolean Tables and a counter in place of a window display. Default false.
---@field light? fx.Vector The colour of its lamps. Default warm.
---@field seen_from? "left"|"right"|"both" Only the side walls that show from there are stocked. Default "both".
---@field detailed? boolean False makes the goods few and large, for a shop that is far off. Default true.

---Furnishes a room 3 m high and 3.6 m deep behind the plane z = 0.
---@param b fx.Builder
---@param given? fx.InteriorOptions
function interior.build(b, given)
  local shop = options.check("interior.build", given, {
    left = 0,
    right = 6,
    goods = "bottles",
    tables = false,
    light = { 1, 0.64, 0.32 },
    seen_from = "both",
    detailed = true,
  })
  options.vector("interior.build", shop, 3, "light")
  local x0, x1, near = shop.left, shop.right, shop.detailed
  if x1 - x0 < 2 then error("interior.build: a room must be at least 2 m wide", 2) end
  local side = options.one_of("interior.build", "side", shop.seen_from, SIDES)
  local room = {
    b = b,
    roll = dice.new(x1),
    goods = options.one_of("interior.build", "goods", shop.goods, GOODS),
    chunk = near and 1 or 3,
    tint = shop.light,
    luminance = 30,
    side = side,
    lamps = {},
    left = x0 + 0.32,
    right = x1 - 0.32,
    lowest = shop.tables and 1.35 or SHELF_M,
  }
  hang_lamps(room, x0, x1)
  room.paint = lighting(room)

  local wall, fine = room.paint(room.goods.wall), b.coarse and 2 or near and 14 or 6
  local function face(paint, corner, across, up)
    b:sheet(paint, fine, fine, function(u, v)
      return corner[1] + across[1] * u + up[1] * v,
        corner[2] + across[2] * u + up[2] * v,
        corner[3] + across[3] * u + up[3] * v
    end)
  end
  local wide, high, deep = { x1 - x0, 0, 0 }, { 0, HEIGHT, 0 }, DEPTH - 0.15
  face(wall, { x0, 0, -DEPTH }, wide, high)
  face(wall, { x0, 0, -0.15 }, { 0, 0, -deep }, high)
  face(wall, { x1, 0, -DEPTH }, { 0, 0, deep }, high)
  face(room.paint { 0.5, 0.47, 0.42 }, { x0, HEIGHT, -DEPTH }, wide, { 0, 0, deep })
  face(room.paint { 0.1, 0.06, 0.04 }, { x0, 0.05, -0.15 }, wide, { 0, 0, -deep })
  if b.coarse then
    for y = 0.7, near and 2.3 or 0, 0.7 do
      room.chunk = 1.3
      for _, x in ipairs { side <= 0 and x1 - 0.1 or x0 + 0.1, side == 0 and x0 + 0.1 or nil } do
        b:box(room.paint { 0.08, 0.04, 0.02 }, { x - 0.12, y - 0.1, -DEPTH }, { x + 0.12, y, -0.2 })
        row(room, { x, y, -DEPTH }, 0, 1, deep, 1.3)
      end
      if side == 0 then -- it is seen from the front too
        b:box(room.paint { 0.08, 0.04, 0.02 }, { x0, y - 0.1, -DEPTH }, { x1, y, 0.3 - DEPTH })
        row(room, { x0, y, 0.15 - DEPTH }, 1, 0, x1 - x0, 1.3)
      end
    end
    if near then row(room, { x0, 0.5, -0.5 }, 1, 0, x1 - x0 - 1.2, 1.7) end
    return
  end
  shelves(room, x0, x1, room.lowest)
  if near then line_room(room, x0, x1) end
  if shop.tables then return tables(room, x0, x1) end
  if near then island(room, x0, x1) end
  if near and room.goods.bunting then bunting(room, x0, x1) end
  local stand = room.paint { 0.2, 0.05, 0.04 }
  b:box(stand, { x0, 0, -0.6 }, { x1 - 1.2, 0.6, -0.2 })
  b:box(stand, { x0, 0, -1 }, { x1 - 1.2, 0.95, -0.6 })
  row(room, { x0, 0.6, -0.4 }, 1, 0, x1 - x0 - 1.2, 1.3)
  if room.goods.stars then return stars(room, x0, x1 - 1.2) end
  row(room, { x0, 0.95, -0.8 }, 1, 0, x1 - x0 - 1.2, 1.6)
end

return interior
