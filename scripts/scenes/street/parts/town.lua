-- Builds everything that the plan lists into a few large meshes.
local builder = require("fx.builder")
local car = require("parts.car")
local dice = require("fx.internal.dice")
local furniture = require("parts.furniture")
local ground = require("parts.ground")
local houses = require("parts.houses")
local paints = require("parts.paints")
local pole = require("fx.pole")
local tree = require("fx.tree")
local wires = require("fx.wires")

local town = {}

local UP = { 0, 1, 0 }
local CARDS = { low = 100, medium = 700, high = 1700 }
local GREENS =
  { { 0.052, 0.09, 0.02 }, { 0.042, 0.075, 0.022 }, { 0.075, 0.095, 0.02 }, { 0.115, 0.11, 0.02 } }
local FALLEN =
  { { 0.26, 0.17, 0.025 }, { 0.15, 0.06, 0.02 }, { 0.08, 0.04, 0.015 }, { 0.12, 0.11, 0.03 } }

local function stand(site, spot, build, ...)
  local x, z = spot[1], spot[2]
  site.b:push(fx.mat4.translation(x, ground.height(x, z), z) * fx.mat4.rotation(UP, spot.turn or 0))
  build(site, ...)
  site.b:pop()
end

local function add_poles(site, spots)
  local roll, before = dice.new(site.seed + 3), nil
  for i, spot in ipairs(spots) do
    local made = pole.build(site.b, {
      position = { spot[1], ground.PAVEMENT_Y, spot[2] },
      height = 9.5,
      lamp = true,
      transformer = spot.transformer,
      seed = site.seed + i,
      paints = paints.pole,
    })
    site.lamps[#site.lamps + 1] = { position = made.lamp, color = paints.COLD }
    for _, wire in ipairs(before and pole.wires(before, made) or {}) do
      site.wires[#site.wires + 1] = wire
    end
    for drop = 1, 6 do
      local to = { drop > 4 and 6.9 or -6.9, roll(6.2, 7.4), spot[2] + roll(-11, 9) }
      site.wires[#site.wires + 1] = {
        from = made.hooks[3 + drop],
        to = to,
        sag = roll(0.25, 0.7),
        diameter = roll(0.015, 0.03),
      }
    end
    -- Thick cables cross far enough along the street to show in the nearest puddle.
    if spot[2] < -30 then
      local to = { -6.9, 8.5, spot[2] + 6 }
      site.wires[#site.wires + 1] = { from = made.hooks[1], to = to, sag = 0.8, diameter = 0.045 }
    end
    before = made
  end
end

local function add_festoon(site, ends)
  local from, to, sag = { -6.9, 6.3, ends[1] }, { 6.9, 6.3, ends[2] }, 1.1
  site.wires[#site.wires + 1] = { from = from, to = to, sag = sag, diameter = 0.028 }
  local bulb = paints.glowing({ 1, 0.5, 0.16 }, 420)
  local profile = site.b.coarse and { 0, -0.17, 0.09, -0.08, 0, 0 }
    or { 0, -0.12, 0.035, -0.1, 0.035, -0.06, 0, 0 }
  for _, point in ipairs(wires.hang(from, to, sag, 20)) do
    site.b:lathe(bulb, point, profile, 6)
  end
  for x = -3, 3, 6 do
    site.glows[#site.glows + 1] = {
      position = { x, 5.2, (ends[1] + ends[2]) / 2 },
      lumens = 500,
      color = paints.WARM,
      hooded = false,
      radius = 1,
    }
  end
end

local function add_tree(site, spot, roll)
  local b, x, z, y = site.b, spot[1], spot[2], ground.PAVEMENT_Y
  tree.build(b, {
    position = { x, y, z },
    height = roll(8.4, 10),
    spread = roll(2.1, 2.6),
    bare = roll(2.8, 3.3),
    cards = math.floor(site.cards * ((z > -5 or z < -35) and 0.4 or 1)),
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

-- Fallen leaves, which gather along the kerbs.
local function add_litter(site)
  local roll = dice.new(site.seed + 5)
  for _ = 1, 600 do
    local x = (ground.KERB_X + roll(-1, 1) ^ 3 * 1.7) * (roll() < 0.5 and -1 or 1)
    local z, turn, size = -3 - 25 * roll() ^ 1.3, roll(0, 6.3), roll(0.03, 0.055)
    local y, c, s =
      math.max(ground.height(x, z), 0.03) + 0.012, size * math.cos(turn), size * math.sin(turn)
    local points = {}
    for i, p in ipairs {
      { -0.6, 0 },
      { -0.75, 0.55 },
      { -0.2, 0.5 },
      { 0.35, 0.9 },
      { 0.4, 0.35 },
      { 1.2, 0 },
      { 0.4, -0.35 },
      { 0.35, -0.9 },
      { -0.2, -0.5 },
      { -0.75, -0.55 },
    } do
      points[i] = { x + c * p[1] - s * p[2], y + math.abs(p[2]) * 0.008, z + s * p[1] + c * p[2] }
    end
    site.b:polygon(paints.new("plain", dice.pick(roll, FALLEN), 0.6), points)
  end
end

---@param plan table
---@param quality string
---@return table town Its meshes by group, its lamps, and the glows that are only baked.
function town.build(plan, quality)
  local coarse = quality == "low"
  local site = {
    b = builder.new { coarse = coarse },
    seed = fx.seed * 100 + 1,
    cards = CARDS[quality],
    lamps = {},
    glows = {},
    wires = {},
  }
  houses.row(site, -1, plan.left_shops)
  houses.row(site, 1, plan.right_shops)
  houses.ends(site)
  houses.skyline(site)
  add_poles(site, plan.poles)
  local roll = dice.new(site.seed + 4)
  for _, spot in ipairs(plan.trees) do
    add_tree(site, spot, roll)
  end
  for _, spot in ipairs(plan.cars) do
    stand(site, spot, car.build, spot.color, spot.running)
  end
  for name, spots in pairs(plan.furniture) do
    for _, spot in ipairs(spots) do
      stand(site, spot, furniture[name])
    end
  end
  for _, ends in ipairs(plan.festoons) do
    add_festoon(site, ends)
  end
  if not coarse then add_litter(site) end

  -- Only the first few lamps glint in the road, so those that the cameras face lead.
  table.sort(site.lamps, function(a, b)
    return math.abs(a.position.z + 27) < math.abs(b.position.z + 27)
  end)
  for _, wire in ipairs(site.wires) do
    wire.segments = coarse and 8 or 32
  end
  local meshes = site.b:meshes()
  meshes.wires = wires.mesh(site.wires)
  meshes.ground, meshes.plan = ground.build(coarse)
  return { meshes = meshes, lamps = site.lamps, glows = site.glows }
end

return town
