---Broad-leaved trees: three orders of bent branches, and cards of leaves clumped at their tips.
---
---```lua
---local b, tree = require("fx.builder").new(), require("fx.tree")
---tree.build(b, { height = 9, seed = 3 })
---local wood, leaves, foliage = b:mesh(), b:mesh("leaves"), tree.foliage()
----- in fx.draw:
---material:draw(pass, wood)
---foliage:draw(pass, leaves)
---```
local builder = require("fx.builder")
local dice = require("fx.dice")
local options = require("fx.internal.options")

local tree = {}

---@class fx.TreeOptions
---@field position? fx.Vector Of its foot. Default the origin.
---@field height? number Metres. Default 9.
---@field spread? number The crown's radius. Default 0.3 of the height.
---@field bare? number The height of the lowest branch. Default 0.3 of the height.
---@field cards? integer Of leaves; fewer are larger. Default 1500, 600 or 150, by quality.
---@field seed? number Default 1.
---@field paints? table<string, fx.Paint> Replaces `bark` or `leaves`, whose group is "leaves".

local PAINTS = {
  bark = { color = { 0.1, 0.08, 0.06 } },
  leaves = { color = { 0.09, 0.15, 0.035 }, group = "leaves" },
}
local CARDS = { low = 150, medium = 600, high = 1500 }
local GOLDEN_ANGLE = 2.39996
-- The smallest quad around the leaf map's spray, from its stem. It has 57% of a square's pixels.
local CORNERS = { { -0.1, -0.17 }, { 0.54, 0.54 }, { -0.03, 0.95 }, { -0.47, 0.55 } }

local function scatter(roll, size)
  return fx.vec3(roll(-size, size), roll(-size, size), roll(-size, size))
end

-- Grows a bent branch and its side shoots. Each shoot takes a share of the section's area.
local function grow(plant, from, heading, length, radius, order)
  local roll, steps = plant.roll, order == 3 and 2 or 4
  local points, radii, area = { from }, { radius }, radius * radius
  for step = 1, steps do
    local lift = fx.vec3(0, order == 1 and 0.17 or 0.03, 0)
    if points[step].y < plant.bare + 0.15 * length then lift.y = 0.17 + math.max(-heading.y, 0) end
    heading = (heading + scatter(roll, 0.22) + lift):normalize()
    local point = points[step] + heading * (length / steps)
    if order < 3 and (step > 1 or order == 2) then
      local aside = heading:cross(scatter(roll, 1)):normalize()
      local shoot = (heading * 0.7 + aside):normalize()
      grow(plant, point, shoot, length * roll(0.36, 0.58), math.sqrt(0.36 * area), order + 1)
      area = 0.64 * area
    end
    points[step + 1], radii[step + 1] = point, math.sqrt(area) * (step == steps and 0.5 or 1)
  end
  if order == 1 or not plant.b.coarse then
    plant.b:tube(plant.bark, points, radii, ({ 7, 4, 3 })[order])
  end
  plant.tips[#plant.tips + 1] = { at = points[#points], heading = heading, tone = roll(0.7, 1.3) }
end

local function grow_trunk(plant, o)
  local roll, limbs, radius = plant.roll, 9, 0.019 * o.height
  local points =
    { fx.vec3(0, -0.1, 0), fx.vec3(0, 0.03 * o.height, 0), fx.vec3(0, 0.5 * o.bare, 0) }
  local radii, area = { 1.5 * radius, 1.1 * radius, radius }, radius * radius
  local drift, turn = fx.vec3(0, 0, 0), roll(0, 2 * math.pi)
  for limb = 0, limbs - 1 do
    local up = limb / (limbs - 1)
    drift = drift + scatter(roll, 0.012 * o.height)
    local fork = fx.vec3(drift.x, o.bare + math.max(0.67 * o.height - o.bare, 0.1) * up, drift.z)
    points[#points + 1], radii[#radii + 1] = fork, math.sqrt(area)
    local share, angle = limb == limbs - 1 and 1 or 0.24, turn + limb * GOLDEN_ANGLE
    local heading = fx.vec3(math.cos(angle), 0.3 + 2 * up ^ 3, math.sin(angle)):normalize()
    local length = o.spread * roll(0.75, 1.15) * (1 - 0.3 * up)
    grow(plant, fork, heading, length, math.sqrt(share * area), 1)
    area = (1 - share) * area
  end
  plant.b:tube(plant.bark, points, radii, 10)
end

local function add_leaves(plant, o, leaves)
  local b, roll, tips = plant.b, dice.new(o.seed + 0.5), plant.tips
  local middle = fx.vec3(0, (o.bare + o.height) / 2, 0)
  local reach = fx.vec3(o.spread, (o.height - o.bare) / 2, o.spread)
  local size = 0.068 * o.height * (1500 / o.cards) ^ 0.36
  local clump = 0.03 * o.height
  -- Most cameras look along -z, and near leaves drawn first save shading those behind.
  table.sort(tips, function(one, other)
    return one.at.z > other.at.z
  end)
  for card = 1, o.cards do
    local tip = tips[math.floor((card - roll()) / o.cards * #tips) % #tips + 1]
    local offset = scatter(roll, clump)
    local out = (tip.at + offset - middle) / reach
    local along = (tip.heading * 0.5 + scatter(roll, 1) + fx.vec3(0, -0.25, 0)):normalize()
    local across = along:cross(out + scatter(roll, 1.2)):normalize()
    local scale, foot = size * roll(0.75, 1.2), tip.at + offset - along * (0.4 * size)
    local nx, ny, nz = (out:normalize() + offset:normalize() * 0.7 + fx.vec3(0, 0.3, 0)):unpack()
    -- The inside of the crown is dark, and so is the underside of each clump.
    local lit = (0.2 + 0.9 * math.min(out:dot(out), 1)) * (1 + 0.5 * offset.y / clump)
    local shade = tip.tone * roll(0.7, 1.3) * lit
    local c, yellow = leaves.color or { 1, 1, 1 }, 1 + 0.6 * roll() ^ 4 + 0.4 * (tip.tone - 1)
    local paint =
      builder.vary(leaves, { color = { c[1] * shade * yellow, c[2] * shade, c[3] * shade } })
    local last = 0
    for _, corner in ipairs(CORNERS) do
      local x, y, z = (foot + across * (corner[1] * scale) + along * (corner[2] * scale)):unpack()
      last = b:vertex(paint, x, y, z, nx, ny, nz, corner[1] + 0.5, corner[2])
    end
    b:triangle(paint, last - 3, last - 2, last - 1, last)
  end
end

---Adds a tree to a builder. One seed gives the same branches whatever the number of cards.
---@param b fx.Builder
---@param given? fx.TreeOptions
function tree.build(b, given)
  local o = options.check("tree.build", given, {
    position = { 0, 0, 0 },
    height = 9,
    spread = options.NONE,
    bare = options.NONE,
    cards = CARDS[fx.quality],
    seed = 1,
    paints = {},
  })
  options.positive("tree.build", o, "height", "spread", "bare")
  o.spread, o.bare = o.spread or (0.3 * o.height), o.bare or (0.3 * o.height)
  if o.bare >= 0.7 * o.height then error("tree.build: 'bare' must be under 0.7 of 'height'", 2) end
  local paints = options.check("tree.build: paints", o.paints, PAINTS)
  local plant = { b = b, roll = dice.new(o.seed), bark = paints.bark, bare = o.bare, tips = {} }
  b:push(fx.mat4.translation(o.position[1], o.position[2], o.position[3]))
  grow_trunk(plant, o)
  add_leaves(plant, o, paints.leaves)
  b:pop()
end

---Draws the image on a card: a spray of leaves, with its outline in alpha.
---@return fx.Texture
function tree.leaf_map()
  local low = fx.quality == "low"
  local map = fx.texture.new({ size = low and 64 or 256, mipmaps = not low })
  fx.pass({ target = map }):fill(fx.shader({ fragment = "fx/internal/leaf_map.frag" }))
  return map
end

---@class fx.Foliage
---@field shader fx.Shader
---@field uniforms fx.Uniforms To make the leaves sway, set `u_sway` to a reach in metres and a phase in radians.
local Foliage = {}
Foliage.__index = Foliage

---Draws a mesh of leaves, into a pass that has a light's uniforms.
---@param pass fx.Pass
---@param mesh fx.Mesh
---@param ... fx.mat4|fx.Vector|number A transform, as in `pass:draw`.
function Foliage:draw(pass, mesh, ...)
  pass:draw(mesh, self.shader, self.uniforms, ...)
end

---@class fx.FoliageOptions
---@field map? fx.Texture Cards show the diamond between the middles of its sides. Default a new `tree.leaf_map()`.
---@field baked? boolean Set it if its light is from `fx.bake`; it then compiles sooner. Default false.

---The material for the "leaves" mesh, lit by `fx.lighting` from both sides.
---@param given? fx.FoliageOptions
---@return fx.Foliage
function tree.foliage(given)
  local o = options.check("tree.foliage", given, { map = options.NONE, baked = false })
  return setmetatable({
    shader = fx.shader({
      vertex = "fx/internal/leaves.vert",
      fragment = "fx/internal/leaves.frag",
      defines = { BAKED = o.baked },
    }),
    uniforms = fx.uniforms({ u_leaf_map = o.map or tree.leaf_map() }),
  }, Foliage)
end

return tree
