--- The crown and the spray that an impact throws up. They follow from its speed, radius, age and
--- the water's depth, so they keep no state. They are lit by `fx.lighting`.
---
---     local splash = require("fx.splash").new()
---     function fx.draw()
---       local pass = picture:begin(camera, light.uniforms)
---       -- Draw the water, at level 0. Then:
---       splash:draw(pass, state.impacts, 0) -- a list from fx.impacts
---       picture:finish()
---     end
local impacts = require("fx.impacts")
local options = require("fx.internal.options")

local splash = {}

local GRAVITY = 9.81
local SLOWEST = 0.8 -- m/s; a gentler impact only rings the water
local LIVES = 2 -- of the crown, until the last droplet is down
local JET_SHARE = 0.35 -- of the droplets
local JET_DEPTHS = { 1.5, 4 } -- in radii: from no jet to a full one, as a crater finds room
local QUALITIES = {
  low = { sides = 20, rings = 2, droplets = 40 },
  medium = { sides = 64, rings = 5, droplets = 160 },
  high = { sides = 128, rings = 8, droplets = 420 },
}

---The crown's vertices are (turn, height, 0), and a droplet's are (corner x, corner y, its number).
---@param sides integer
---@param rings integer
---@param droplets integer
---@return fx.Mesh
local function build(sides, rings, droplets)
  local positions, indices = {}, {}
  for side = 0, sides do
    for ring = 0, rings do
      table.move({ side / sides, ring / rings, 0 }, 1, 3, #positions + 1, positions)
      local a, b = #positions // 3, #positions // 3 - rings - 1
      if side > 0 and ring > 0 then
        table.move({ b - 1, a - 1, a, b - 1, a, b }, 1, 6, #indices + 1, indices)
      end
    end
  end
  for n = 1, droplets do
    local a = #positions // 3 + 1
    table.move({ -1, -1, n, 1, -1, n, 1, 1, n, -1, 1, n }, 1, 12, #positions + 1, positions)
    table.move({ a, a + 1, a + 2, a, a + 2, a + 3 }, 1, 6, #indices + 1, indices)
  end
  return fx.mesh.new { positions = positions, indices = indices }
end

---@class fx.SplashOptions
---@field rise? number The most that a crown rises, in radii of what hit. Default 3.
---@field droplets? integer For each impact. Default 40, 160 or 420, by quality.
---@field jet? boolean Whether a column shoots up afterwards, as in deep water, from an impact with no `depth`. Default false.

---@class fx.Splash
---@field package rise number
---@field package jet number
---@field package mesh fx.Mesh
---@field package shader fx.Shader
---@field package uniforms fx.Uniforms
---@field package slots number[][]
---@field package compiled? boolean
local Splash = {}
Splash.__index = Splash

---Makes what draws splashes.
---@param given? fx.SplashOptions
---@return fx.Splash
function splash.new(given)
  local quality = QUALITIES[fx.quality]
  local o =
    options.check("splash.new", given, { rise = 3, droplets = quality.droplets, jet = false })
  options.positive("splash.new", o, "rise")
  local slots = {}
  for i = 1, 2 * impacts.LIMIT do
    slots[i] = { 0, 0, 0, 0 }
  end
  return setmetatable({
    rise = o.rise,
    jet = o.jet and 1 or 0,
    mesh = build(quality.sides, quality.rings, math.floor(o.droplets)),
    shader = fx.shader {
      vertex = "fx/internal/splash_crown.vert",
      fragment = "fx/internal/splash_crown.frag",
      defines = { LIGHTING_SIMPLE = true },
      blend = "premultiplied",
    },
    uniforms = fx.uniforms(),
    slots = slots,
  }, Splash)
end

---Draws the splashes of the latest impacts, in one instanced draw. Call it after the water.
---@param pass fx.Pass With a light's uniforms.
---@param list fx.Impact[]
---@param level number The water's height, in metres.
function Splash:draw(pass, list, level)
  local ahead, count = fx.time - fx.tick / 60, 0
  for i = 1, math.min(#list, impacts.LIMIT) do
    local impact = list[i]
    local highest, jet = self.rise * impact.radius, self.jet
    if impact.depth then
      local radii = math.max(impact.depth / impact.radius, 1e-4)
      highest = highest * math.sqrt(math.min(radii, 1)) -- a film has little to throw
      jet = math.min(math.max((radii - JET_DEPTHS[1]) / (JET_DEPTHS[2] - JET_DEPTHS[1]), 0), 1)
    end
    local launch = math.min(0.4 * impact.speed, math.sqrt(2 * GRAVITY * highest))
    local lives = (impact.age + ahead) * GRAVITY / (2 * launch)
    if impact.speed > SLOWEST and lives < LIVES then
      count = count + 1
      local place, motion = self.slots[2 * count - 1], self.slots[2 * count]
      place[1], place[2], place[3], place[4] = impact.x, level, impact.z, impact.radius
      motion[1], motion[2], motion[3] = lives, launch * launch / (2 * GRAVITY), JET_SHARE * jet
    end
  end
  if count == 0 and self.compiled then return end
  self.compiled = true -- even a draw of none sees to that, ahead of the first splash
  self.uniforms.u_splashes = self.slots
  pass:instances(count, self.mesh, self.shader, self.uniforms)
end

return splash
