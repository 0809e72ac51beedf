--- Rings on water, from raindrops and from things that fall in. Each is the exact train of gravity
--- and capillary waves that a dent sends out: a calm disc inside, and finer rings outside.
---
---     local ripples = require "fx.ripples"
---     local rings = ripples.new{ radii = { 0.05 } }
---     function fx.draw()
---       ripples.prepare(rings, 10, state.impacts)
---       fx.pass{ camera = camera }:draw(pond, shader, rings.uniforms)
---     end
---
--- The shader includes `fx/ripples.glsl`; or give the rings to `water.new`.
local options = require "fx.internal.options"
local quads = require "fx.internal.quads"
local weather = require "fx.weather"

local ripples = {}

local GRAVITY, DENSITY, TENSION = 9.81, 998, 0.0728
local WAVE_SHARE = 0.01 -- of an impact's energy
local MOST_SIZES, MOST_RINGS = 4, 16 -- as the shaders have them
local BALL_DENSITY, BALL_RING_S = 500, 3.5

-- The tile of rain rings is 1 m wide, with 8 by 8 cells that may each fire once a period.
local CELLS, PERIOD_S, LIFE_PERIODS, RINGING_MM = 8, 0.4, 2, 2
local TICKS_PER_PERIOD = 24
local BETWEEN_TICKS = -1 -- the key of the one tile that is drawn afresh for such times

-- The rings repeat after `loop` periods, so that each frame of them is drawn only once.
local QUALITIES = {
  low = { size = 256, drop = 6, rings = 4, loop = 2, snaps = true },
  medium = { size = 256, drop = 4.5, rings = 8, loop = 4 },
  high = { size = 512, drop = 4, rings = 16, loop = 4 },
}

---@class fx.RingTableOptions
---@field sizes number[] The radii of up to 4 dents, in metres.
---@field reach number Metres. Rings fade over the last quarter of it.
---@field duration number Seconds. Rings fade over the last quarter of it.
---@field depth? number Of the water, in metres. Default deep.

---@class fx.RingTable
---@field texture fx.Texture Red is height, and green its slope per metre, for a dent of depth 1. Columns run from 0 to `reach`. Rows run up from 0 to `duration`, once for each size.
---@field sizes number[]
---@field reach number
---@field duration number

---@param o fx.RingTableOptions
---@return fx.Texture
local function bake(o)
  local finest = math.min(table.unpack(o.sizes))
  -- Eight columns across the dent, and rows close enough that blending them keeps the slope to 1%.
  local columns = math.min(math.ceil(o.reach / (finest / 8) - 1e-9), 2047) + 1
  local rows = math.min(math.ceil(o.duration * 240 * math.sqrt(0.008 / finest) - 1e-9), 1023) + 1
  local texture = fx.texture.new { size = { columns, rows * #o.sizes }, format = "rg16f" }
  fx.pass { target = texture, name = "ring table" }
    :fill(fx.shader { fragment = "fx/internal/ring_table.frag" }, {
      u_sizes = o.sizes,
      u_rows = rows,
      u_reach = o.reach,
      u_duration = o.duration,
      u_depth = o.depth,
    })
  return texture
end

---Bakes the shape of a ring over distance and time, on the GPU. `ripples.new` calls it for you.
---@param given fx.RingTableOptions
---@return fx.RingTable
function ripples.table(given)
  local o = options.check("ripples.table", given, {
    sizes = options.REQUIRED,
    reach = options.REQUIRED,
    duration = options.REQUIRED,
    depth = 100,
  })
  options.positive("ripples.table", o, "reach", "duration", "depth")
  if #o.sizes < 1 or #o.sizes > MOST_SIZES or math.min(table.unpack(o.sizes)) <= 0 then
    error("ripples.table: option 'sizes' must list 1 to 4 radii above 0", 2)
  end
  local name = ("ring table %s %g %g %g"):format(
    table.concat(o.sizes, " "),
    o.reach,
    o.duration,
    o.depth
  )
  local texture = fx.cache(name, bake, o)
  return { texture = texture, sizes = o.sizes, reach = o.reach, duration = o.duration }
end

---How deep a dent an impact makes, in metres: the dent holds 1% of its energy, and is at most half
---as deep as its radius.
---@param energy number The body's kinetic energy, in joules.
---@param size number The dent's radius in metres: twice a drop's diameter, or a ball's radius.
---@param depth? number Of the water, which the dent cannot pass. Default deep.
---@return number
function ripples.amplitude(energy, size, depth)
  local stiffness = math.pi * DENSITY * GRAVITY * size ^ 2 / 4 + math.pi * TENSION / 2
  return math.min(math.sqrt(WAVE_SHARE * energy / stiffness), size / 2, depth or math.huge)
end

---The chance that a cell of the rain tile, 12.5 cm wide, starts a ring in a period of 0.4 s.
---@param rate number Rain in mm/h.
---@return number
function ripples.chance(rate)
  return math.min(1, weather.drop_flux(rate, RINGING_MM) * PERIOD_S / CELLS ^ 2)
end

---@param radius number
---@param density number
---@param speed number
---@return number
local function kinetic_energy(radius, density, speed)
  return 0.5 * density * 4 / 3 * math.pi * radius ^ 3 * speed ^ 2
end

---How deep a dent a ball makes, in metres, taking it to be half as dense as water.
---@param radius number Metres.
---@param speed number In m/s.
---@return number
function ripples.ball_amplitude(radius, speed)
  return ripples.amplitude(kinetic_energy(radius, BALL_DENSITY, speed), radius)
end

---@class fx.RipplesOptions
---@field radii? number[] Up to 4 sizes of ball, in metres; each impact takes the nearest. Default { 0.05 }.
---@field rings? integer How many impacts show at once, up to 16. Default 4, 8 or 16, by quality.
---@field drop? number The diameter of the drops that ring, in mm. Default 6, 4.5 or 4, by quality: larger ones show at fewer pixels.
---@field rain_gain? number Scales the rain's rings. Default 1.
---@field gain? number Scales the rings of impacts, which are faint from a few metres away. Default 1.
---@field quality? "low"|"medium"|"high" Default `fx.quality`. At "low" the rain's rings move only at ticks.

---@class fx.Ripples
---@field uniforms fx.Uniforms For `fx/ripples.glsl`.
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

---Makes the rings of one scene; any number of surfaces can show them.
---@param given? fx.RipplesOptions
---@return fx.Ripples
function ripples.new(given)
  local o = options.check("ripples.new", given, {
    radii = { 0.05 },
    rings = options.NONE,
    drop = options.NONE,
    rain_gain = 1,
    gain = 1,
    quality = fx.quality,
  })
  options.positive("ripples.new", o, "rings", "drop")
  local quality = options.choose("ripples.new", "quality", o.quality, QUALITIES)
  local listed = type(o.radii) == "table" and #o.radii >= 1 and #o.radii <= MOST_SIZES
  if not listed or math.min(table.unpack(o.radii)) <= 0 then
    error("ripples.new: option 'radii' must list 1 to 4 radii above 0", 2)
  end

  local drop_mm = o.drop or quality.drop
  local dent = 2e-3 * drop_mm
  local drops = ripples.table { sizes = { dent }, reach = 0.28, duration = PERIOD_S * LIFE_PERIODS }
  local reach = 7 * math.sqrt(math.max(table.unpack(o.radii))) -- long waves go as √size
  local balls = ripples.table { sizes = o.radii, reach = reach, duration = BALL_RING_S }
  local energy = kinetic_energy(drop_mm / 2e3, DENSITY, weather.drop_speed(drop_mm))
  local sum = fx.texture.new { size = quality.size, format = "rg16f" }
  local slots = {}
  for i = 1, math.min(o.rings or quality.rings, MOST_RINGS) do
    slots[i] = { 0, 0, 0, 0 }
  end
  return {
    quality = quality,
    gain = o.gain,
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
      u_amplitude = ripples.amplitude(energy, dent),
      u_loop = quality.loop,
    },
    add_pass = { target = sum, clear = { 0, 0, 0, 0 }, name = "rain rings" },
    pack_pass = { name = "rain rings", uniforms = fx.uniforms { u_sum = sum } },
    uniforms = fx.uniforms {
      u_ripples_table = balls.texture,
      u_ripples_gain = o.rain_gain,
      u_ripples_reach = balls.reach,
    },
  }
end

---Draws the rain's rings into a tile, unless one holds them already. A loop's frames are thus drawn
---as they are first needed, and a still pays for one.
---@param rings fx.Ripples
---@param rate number
---@param time number
local function prepare_rain(rings, rate, time)
  local quality, uniforms = rings.quality, rings.tile_uniforms
  -- In steps, so that a changing rate seldom has the loop drawn again.
  local chance = math.ceil(ripples.chance(rate) * 64) / 64
  local ticks = chance > 0 and time * 60 or 0
  local frame = math.floor(ticks + 0.5)
  if quality.snaps or math.abs(ticks - frame) < 1e-3 then
    frame = frame % (quality.loop * TICKS_PER_PERIOD)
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
      local amplitude = ripples.ball_amplitude(radius, impact.speed) * left * rings.gain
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
---@param rings fx.Ripples
---@param rate number Rain in mm/h.
---@param impacts? fx.Impact[] From `fx.impacts`. The height of each ring follows its `wave`.
---@param time? number Seconds. Default `fx.time`. Impacts age by as much as it is past the latest tick.
function ripples.prepare(rings, rate, impacts, time)
  time = time or fx.time
  prepare_rain(rings, rate, time)
  local count = impacts and choose_rings(rings, impacts, time - fx.tick / 60) or 0
  rings.uniforms.u_ripples_count = count
  if count > 0 then rings.uniforms.u_ripples_rings = rings.slots end
end

return ripples
