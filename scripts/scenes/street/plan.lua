-- What stands where. The street runs along z, and the cameras look towards -z from near 0.
-- The kerbs are at x = ±3.5 and the walls at ±6.5. `--seed` varies the houses and the trees.
local plan = {}

local CREAM, COOL = { 0.5, 0.45, 0.35 }, { 0.75, 0.95, 1 }

plan.left_shops = {
  {
    name = "TOYS + GAMES",
    color = { 0.018, 0.05, 0.095 },
    goods = "toys",
    awning = { { 0.3, 0.025, 0.02 }, CREAM },
    sign = { shape = "blade", text = "TOYS", color = { 1, 0.45, 0.06 }, edge = { 0.1, 0.7, 1 } },
  },
  {
    name = "BOOKS",
    color = { 0.015, 0.07, 0.04 },
    goods = "books",
  },
  {
    name = "PHARMACY",
    color = { 0.4, 0.42, 0.4 },
    ink = { 0.1, 0.8, 0.35 },
    goods = "boxes",
    light = COOL,
    sign = { shape = "disc", text = "+", color = { 0.05, 1, 0.3 }, y = 3.6 },
  },
  { name = "KEYS CUT", color = { 0.12, 0.1, 0.08 }, closed = true },
  {
    name = "NOODLES",
    color = { 0.22, 0.02, 0.015 },
    goods = "bottles",
    tables = true,
    awning = { { 0.35, 0.2, 0.03 } },
    sign = { shape = "blade", text = "EAT", color = { 1, 0.08, 0.3 }, size = 0.8 },
  },
  false,
  { name = "LAUNDRY", color = { 0.05, 0.15, 0.25 }, goods = "boxes", light = COOL },
  behind = { name = "WINES", color = { 0.1, 0.015, 0.03 }, goods = "bottles" },
}

plan.right_shops = {
  {
    name = "CAFE MISTRAL",
    notice = "OPEN",
    color = { 0.085, 0.018, 0.017 },
    goods = "bottles",
    tables = true,
    awning = { { 0.015, 0.075, 0.05 }, CREAM },
    sign = { shape = "disc", text = "CAFE", color = { 1, 0.7, 0.35 }, edge = { 0.1, 0.9, 0.8 } },
  },
  {
    name = "HOTEL AURORA",
    color = { 0.025, 0.025, 0.03 },
    goods = "books",
    tables = true,
    sign = { shape = "blade", text = "HOTEL", color = { 1, 0.06, 0.05 }, size = 0.75, y = 5.25 },
  },
  {
    name = "BAKERY",
    color = { 0.35, 0.25, 0.1 },
    goods = "bread",
    awning = { { 0.03, 0.08, 0.22 }, CREAM },
    sign = { shape = "box", text = "BREAD", color = { 1, 0.7, 0.2 }, y = 3.7 },
  },
  {
    name = "BLUE ROOM",
    color = { 0.02, 0.02, 0.05 },
    goods = "bottles",
    tables = true,
    light = { 0.5, 0.5, 1 },
    sign = { shape = "blade", text = "JAZZ", color = { 0.1, 0.4, 1 }, size = 0.7, y = 5.2 },
  },
  false,
  {
    name = "MARKET",
    color = { 0.03, 0.12, 0.05 },
    goods = "boxes",
    awning = { { 0.3, 0.04, 0.03 } },
    sign = { shape = "box", text = "24H", color = COOL },
  },
  behind = { name = "RECORDS", color = { 0.2, 0.1, 0.02 }, goods = "books" },
}

-- x and z, then what each kind takes.
plan.poles = { { 4, -2.5 }, { 4, -32, transformer = true }, { 4, -62 } }
plan.trees = {
  { -4.4, 3 },
  { -4.4, -21 },
  { -4.4, -31 },
  { -4.4, -42 },
  { -4.4, -53 },
  { -4.4, -64 },
  { 4.4, 8 },
  { 4.4, -69 },
  { 4.4, -46 },
  { 4.4, -56 },
}
plan.cars = {
  { -2.5, -21.5, color = { 0.16, 0.012, 0.012 } },
  { -2.5, -28, color = { 0.4, 0.41, 0.42 } },
  { 2.5, -39, color = { 0.02, 0.06, 0.13 }, turn = math.pi },
  { -0.4, -44, color = { 0.5, 0.36, 0.04 }, running = true },
}
plan.furniture = {
  lantern = { { -4, -14 }, { -4, -37 }, { -4, -59 }, { -4, -4.5 }, { -2, -85 }, { 5, -85 } },
  signal = { { 3.95, -12.4 }, { -3.95, -18.3 } },
  road_sign = { { 4.2, -26.5 } },
  bollard = {
    { 3.95, -5.4 },
    { 3.95, -7.9 },
    { 3.95, -10.4 },

    { -3.95, -7.4 },
    { -3.95, -9.5 },
    { -3.95, -19.6 },
  },
  bin = { { 4.2, -35 }, { -4.2, -28 } },
  postbox = { { -4.9, -17.6, turn = 0.9 } },
  hydrant = { { 4.1, -29 } },
  bench = { { -5.9, -27, turn = math.pi / 2 } },
  bicycle = { { 4.7, -30, turn = 1.2 } },
  cafe_table = { { 5.75, -10, turn = 1.5 }, { 5.75, -12.2, turn = 1.7 } },
  chalkboard = { { 5.1, -8.6, turn = -0.35 } },
  planter = { { 6, -14.4 }, { 6.1, -16.5 }, { -6.1, -17 } },
  passer_by = { { 4.95, -23, turn = 3.4 } },
  plinth = { { -4.8, -12.2 } },
}
-- The z of each end of a string of bulbs, from the left wall to the right.
plan.festoons = { { -27, -33 }, { -38, -34 }, { -47, -48 } }

return plan
