--- Rings on water, from raindrops and from things that fall in. Each is the exact train of gravity
--- and capillary waves that a dent sends out: a calm disc inside, and finer rings outside.
---
---     local ripples = require("fx.ripples")
---     local rings = ripples.new{ radii = { 0.05 } }
---     function fx.draw()
---       rings:prepare(10, state.impacts)
---       fx.pass{ camera = camera }:draw(pond, shader, rings.uniforms)
---     end
---
--- The shader includes `fx/ripples.glsl`; or give the rings to `water.new`.
local options = require("fx.internal.options")
local quads = require("fx.internal.quads")
local ring = require("fx.internal.ring")

local ripples = {}

local MOST_SIZES, MOST_RINGS = 4, 16 -- as the shaders have them
local BALL_RING_S = 3.5

local CELLS, PERIOD_S, LIFE_PERIODS = ring.CELLS, ring.PERIOD_S, 2
local TICKS_PER_PERIOD = 24
local BETWEEN_TICKS = -1 -- the key of the one tile that is drawn afresh for such times

-- The rings repeat after `loop` periods, so that each frame of them is drawn only once. With a
-- `stride`, they move only at every so many ticks.
local QUALITIES = {
  low = { size = 128, drop_mm = 7, limit = 4, loop = 2, stride = 2 },
  medium = { size = 256, drop_mm = 4.5, limit = 8, loop = 4 },
  high = { size = 512, drop_mm = 4, limit = 16, loop = 4 },
}

---@class fx.RipplesOptions
---@field radii? number[] Up to 4 sizes of ball, in metres; each impact takes the nearest. Default { 0.05 }.
---@field limit? integer How many impacts show at once, up to 16. Default 4, 8 or 16, by quality.
---@field drop_mm? number The diameter of the drops that ring, in mm. Default 7, 4.5 or 4, by quality: larger ones show at fewer pixels.
---@field rain_gain? number Scales the rain's rings. Default 1.
---@field gain? number Scales the rings of impacts, which are faint from a few metres away. Default 1.
---@field quality? "low"|"medium"|"high" Default `fx.quality`. At "low" the rain's rings move 30 times a second.

---@class fx.Ripples
---@field uniforms fx.Uniforms For `fx/ripples.glsl`.
---@field limit integer How many impacts show at once. Read only.
---@field package quality table
---@field package gain number
---@field package balls fx.RingTable
---@field package slots number[][]
---@field package tiles table<integer, { texture: fx.Texture, chance: number, clock: number }>
---@field package sum fx.Texture
---@field package mesh fx.Mesh
---@field package add fx.Shader
---@field package pack fx.Shader
---@field package tile_uniforms fx.Uniforms
---@field package add_pass fx.PassOptions
---@field package pack_pass fx.PassOptions
local Ripples = {}
Ripples.__index = Ripples

---Makes the rings of one scene; any number of surfaces can show them.
---@param given? fx.RipplesOptions
---@return fx.Ripples
function ripples.new(given)
  local o = options.check("ripples.new", given, {
    radii = { 0.05 },
    limit = options.NONE,
    drop_mm = options.NONE,
    rain_gain = 1,
    gain = 1,
    quality = fx.quality,
  })
  options.positive("ripples.new", o, "limit", "drop_mm")
  local quality = options.choose("ripples.new", "quality", o.quality, QUALITIES)
  local listed = type(o.radii) == "table" and #o.radii >= 1 and #o.radii <= MOST_SIZES
  for _, radius in ipairs(listed and o.radii or {}) do
    listed = listed and type(radius) == "number" and radius > 0 and radius < math.huge
  end
  if not listed then error("ripples.new: option 'radii' must list 1 to 4 radii above 0", 2) end

  local drop_mm = o.drop_mm or quality.drop_mm
  local dent = 2e-3 * drop_mm
  local drops = ring.table { sizes = { dent }, reach = 0.28, duration = PERIOD_S * LIFE_PERIODS }
  local reach = 7 * math.sqrt(math.max(table.unpack(o.radii))) -- long waves go as √size
  local balls = ring.table { sizes = o.radii, reach = reach, duration = BALL_RING_S }
  local sum = fx.texture.new { size = quality.size, format = "rg16f" }
  local slots = {}
  for i = 1, math.min(math.ceil(o.limit or quality.limit), MOST_RINGS) do
    slots[i] = { 0, 0, 0, 0 }
  end
  return setmetatable({
    quality = quality,
    gain = o.gain,
    limit = #slots,
    balls = balls,
    slots = slots,
    tiles = {},
    sum = sum,
    mesh = quads.mesh(),
    add = fx.shader {
      vertex = "fx/internal/ring_tile.vert",
      fragment = "fx/internal/ring_tile.frag",
      blend = "add",
      depth = false,
    },
    pack = fx.shader { fragment = "fx/internal/ring_pack.frag" },
    tile_uniforms = fx.uniforms {
      u_table = drops.texture,
      u_reach = drops.reach,
      u_amplitude = ring.drop_amplitude(drop_mm),
      u_loop = quality.loop,
    },
    add_pass = { target = sum, clear = { 0, 0, 0, 0 }, name = "rain rings" },
    pack_pass = { name = "rain rings", uniforms = fx.uniforms { u_sum = sum } },
    uniforms = fx.uniforms {
      u_ripples_table = balls.texture,
      u_ripples_texels = quality.size ^ 2,
      u_ripples_gain = o.rain_gain,
      u_ripples_reach = balls.reach,
      u_ripples_columns = (balls.texture:size()),
    },
  }, Ripples)
end

---Draws the rain's rings into a tile, unless one holds them already. A loop's frames are thus drawn
---as they are first needed, and a still pays for one.
---@param rings fx.Ripples
---@param rate number
---@param time number
local function prepare_rain(rings, rate, time)
  local quality, uniforms = rings.quality, rings.tile_uniforms
  -- In steps, so that a changing rate seldom has the loop drawn again.
  local chance = math.ceil(ring.chance(rate) * 64) / 64
  local ticks = chance > 0 and time * 60 or 0
  local frame = math.floor(ticks + 0.5)
  if quality.stride or math.abs(ticks - frame) < 1e-3 then
    frame = (frame - frame % (quality.stride or 1)) % (quality.loop * TICKS_PER_PERIOD)
    ticks = frame
  else
    frame = BETWEEN_TICKS
  end
  local clock = ticks / TICKS_PER_PERIOD % quality.loop
  local tile = rings.tiles[frame]
  if not tile then
    tile = { texture = fx.texture.new { size = quality.size, wrap = "repeat", mipmaps = true } }
    rings.tiles[frame] = tile
  end
  if tile.chance ~= chance or tile.clock ~= clock then
    tile.chance, tile.clock = chance, clock
    uniforms.u_chance, uniforms.u_clock = chance, clock
    local copies = 4 -- of each ring, for the edges that it wraps over
    local count = CELLS ^ 2 * LIFE_PERIODS * copies
    quads.draw(fx.pass(rings.add_pass), count, rings.mesh, rings.add, uniforms)
    rings.pack_pass.target = tile.texture
    fx.pass(rings.pack_pass):fill(rings.pack)
  end
  rings.uniforms.u_ripples_tile = tile.texture
end

---@param sizes number[]
---@param radius number
---@return integer
local function nearest_size(sizes, radius)
  local best = 1
  for i = 2, #sizes do
    if math.abs(sizes[i] - radius) < math.abs(sizes[best] - radius) then best = i end
  end
  return best
end

---Fills the slots with the tallest rings, tallest first, and returns how many it filled.
---@param rings fx.Ripples
---@param impacts fx.Impact[]
---@param since_tick number
---@return integer
local function choose_rings(rings, impacts, since_tick)
  local slots, balls, count = rings.slots, rings.balls, 0
  local _, height = balls.texture:size()
  local rows = height / #balls.sizes
  for _, impact in ipairs(impacts) do
    local age, radius = impact.age + since_tick, impact.radius
    if age >= 0 and age < balls.duration and impact.speed > 0 then
      local band = nearest_size(balls.sizes, radius)
      local left = impact.wave / (0.1 * impact.speed) -- it stands for the damping of dirty water
      local amplitude = ring.ball_amplitude(radius, impact.speed) * left * rings.gain
      if count < #slots or amplitude > slots[count][4] then
        count = math.min(count + 1, #slots)
        local slot, at = slots[count], count
        slot[1], slot[2], slot[4] = impact.x, impact.z, amplitude
        slot[3] = ((band - 1) * rows + age / balls.duration * (rows - 1) + 0.5) / height
        while at > 1 and slots[at - 1][4] < amplitude do
          slots[at], slots[at - 1], at = slots[at - 1], slot, at - 1
        end
      end
    end
  end
  return count
end

---Brings the rings to the frame's time. Call it in `draw`, before the passes that show water.
---@param rate number Rain in mm/h.
---@param impacts? fx.Impact[] From `fx.impacts`. The height of each ring follows its `wave`.
---@param time? number Seconds. Default `fx.time`. Impacts age by as much as it is past the latest tick.
function Ripples:prepare(rate, impacts, time)
  time = time or fx.time
  prepare_rain(self, rate, time)
  local count = impacts and choose_rings(self, impacts, time - fx.tick / 60) or 0
  self.uniforms.u_ripples_count = count
  if count > 0 then self.uniforms.u_ripples_rings = self.slots end
end

return ripples
