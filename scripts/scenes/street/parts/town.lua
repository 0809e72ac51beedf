-- Builds all that stands still in the plan.
local check = require("parts.check")
local dice = require("fx.dice")
local furniture = require("fx.furniture")
local ground = require("parts.ground")
local house = require("fx.house")
local houses = require("parts.houses")
local paints = require("fx.paints")
local pole = require("fx.pole")
local tree = require("fx.tree")

local town = {}

local CARDS = { low = 100, medium = 700, high = 1700 }
local GREENS =
  { { 0.052, 0.09, 0.02 }, { 0.042, 0.075, 0.022 }, { 0.075, 0.095, 0.02 }, { 0.115, 0.11, 0.02 } }
local FALLEN =
  { { 0.26, 0.17, 0.025 }, { 0.15, 0.06, 0.02 }, { 0.08, 0.04, 0.015 }, { 0.12, 0.11, 0.03 } }
local LEAF =
  { { -0.9, 0 }, { -0.6, 0.5 }, { 0.2, 0.6 }, { 1.3, 0.1 }, { 0.3, -0.55 }, { -0.55, -0.5 } }

---A spot of the plan as options: its own, and a `position` on the ground.
---@param road table
---@param spot table
---@return table options
function town.place(road, spot)
  local options = { position = { spot[1], ground.height(road, spot[1], spot[2]), spot[2] } }
  for key, value in pairs(spot) do
    if type(key) == "string" then options[key] = value end
  end
  if spot.path then options.position = nil end -- it would shift the path
  return options
end

local function add_poles(site, spots)
  local roll, wall, before = dice.new(site.seed + 3), site.wall_x + 0.4, nil
  check.spots("poles", spots, function(spot, i)
    check.keys("pole", spot, "transformer")
    local made = pole.build(site.b, {
      position = { spot[1], ground.PAVEMENT_Y, spot[2] },
      height = 9.5,
      lamp = true,
      transformer = spot.transformer,
      seed = site.seed + i,
      paints = paints.pole,
    })
    site.b:lamp { position = made.lamp, color = paints.COLD }
    for _, wire in ipairs(before and pole.wires(before, made) or {}) do
      site.b:wire(wire)
    end
    for drop = 1, 6 do
      local to = { drop > 4 and wall or -wall, roll(6.2, 7.4), spot[2] + roll(-11, 9) }
      site.b:wire {
        from = made.hooks[3 + drop],
        to = to,
        sag = roll(0.25, 0.7),
        diameter = roll(0.015, 0.03),
      }
    end
    -- Thick cables cross far enough along the street to show in the nearest puddle.
    if spot[2] < -30 then
      local to = { -wall, 8.5, spot[2] + 6 }
      site.b:wire { from = made.hooks[1], to = to, sag = 0.8, diameter = 0.045 }
    end
    before = made
  end)
end

local function add_tree(site, spot, roll)
  local b, x, z, y = site.b, spot[1], spot[2], ground.PAVEMENT_Y
  tree.build(b, {
    position = { x, y, z },
    height = roll(0.91, 1.09) * (spot.height or 9.2),
    spread = roll(2.1, 2.6),
    bare = roll(2.8, 3.3),
    cards = math.floor(site.cards * (z < -35 and 0.4 or 1)),
    seed = roll(0, 1000),
    paints = { bark = paints.bark, leaves = { group = "leaves", color = dice.pick(roll, GREENS) } },
  })
  b:box(
    paints.new("plaster", { 0.035, 0.025, 0.018 }),
    { x - 0.55, 0, z - 0.6 },
    { x + 0.55, y + 0.02, z + 0.6 },
    0.02
  )
end

-- Two lost setts, which the gutter's water has to get round.
local function add_setts(site)
  for _, z in ipairs { -11.6, -12.5 } do
    local x = 0.3 - site.road.width / 2 - 0.12 * (z + 11.6)
    local y = ground.height(site.road, x, z)
    site.b:box(paints.limestone, { x - 0.09, y - 0.02, z }, { x + 0.09, y + 0.09, z + 0.12 }, 0.015)
  end
end

-- Fallen leaves, which gather along the kerbs.
local function add_litter(site)
  local roll = dice.new(site.seed + 5)
  for _ = 1, 600 do
    local x = (site.road.width / 2 + roll(-1, 1) ^ 3 * 1.7) * (roll() < 0.5 and -1 or 1)
    local z, turn, size = -3 - 25 * roll() ^ 1.3, roll(0, 6.3), roll(0.03, 0.055)
    local y, c, s = ground.height(site.road, x, z), size * math.cos(turn), size * math.sin(turn)
    local runs = x < 0 and z < -9 and z > -19 -- elsewhere in a gutter, it floats
    y = (runs and y or math.max(y, 0.02)) + (y < ground.PAVEMENT_Y and 0.006 or 0.013)
    local points = {}
    for i, p in ipairs(LEAF) do
      points[i] = { x + c * p[1] - s * p[2], y + math.abs(p[2]) * 0.008, z + s * p[1] + c * p[2] }
    end
    site.b:polygon(paints.new("plain", dice.pick(roll, FALLEN), 0.6), points)
  end
end

---@param b fx.Builder
---@param plan table
function town.build(b, plan)
  local road = plan.road
  local site = {
    b = b,
    road = road,
    wall_x = road.width / 2 + road.pavement,
    seed = fx.seed * 100 + 1,
    cards = CARDS[fx.quality],
  }
  houses.row(site, -1, plan.left_shops or {})
  houses.row(site, 1, plan.right_shops or {})
  houses.ends(site)
  houses.skyline(site)
  house.skyline(b)
  add_poles(site, plan.poles)
  local roll = dice.new(site.seed + 4)
  check.spots("trees", plan.trees, function(spot)
    check.keys("tree", spot, "height")
    add_tree(site, spot, roll)
  end)
  for kind, spots in pairs(plan.furniture or {}) do
    check.spots("furniture." .. kind, spots, function(spot)
      furniture.build(b, kind, town.place(road, spot))
    end)
  end
  if plan.statue then furniture.build(b, "plinth", town.place(road, plan.statue)) end
  check.spots("festoons", plan.festoons, function(ends)
    local x = site.wall_x + 0.4
    furniture.festoon(b, { from = { -x, 6.3, ends[1] }, to = { x, 6.3, ends[2] } })
  end)
  add_setts(site)
  if not b.coarse then add_litter(site) end
end

return town
