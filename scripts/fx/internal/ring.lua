--- The physics of one ring on water: its shape over distance and time, its height, and how often
--- rain starts one.
local weather = require("fx.weather")

local ring = {}

local GRAVITY, DENSITY, TENSION = 9.81, 998, 0.0728
local WAVE_SHARE = 0.01 -- of an impact's energy
local MOST_COLUMNS, MOST_ROWS = 640, 560 -- more would take a software renderer seconds
local BALL_DENSITY = 500
local RINGING_MM = 2 -- smaller drops leave no ring worth drawing

-- The tile of rain rings is 1 m wide, with 8 by 8 cells that may each fire once a period.
ring.CELLS, ring.PERIOD_S = 8, 0.4

---@class fx.RingTableOptions
---@field sizes number[] The radii of up to 4 dents, in metres.
---@field reach number Metres. Rings fade over the last quarter of it.
---@field duration number Seconds. Rings fade over the last quarter of it.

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
  local columns = math.min(math.ceil(o.reach / (finest / 8) - 1e-9), MOST_COLUMNS) + 1
  local rows = math.min(math.ceil(o.duration * 240 * math.sqrt(0.008 / finest) - 1e-9), MOST_ROWS)
    + 1
  local texture = fx.texture.new { size = { columns, rows * #o.sizes }, format = "rg16f" }
  fx.pass { target = texture, name = "ring table" }
    :fill(fx.shader { fragment = "fx/internal/ring_table.frag" }, {
      u_sizes = o.sizes,
      u_rows = rows,
      u_reach = o.reach,
      u_duration = o.duration,
    })
  return texture
end

---Bakes the shape of a ring over distance and time, on the GPU.
---@param o fx.RingTableOptions
---@return fx.RingTable
function ring.table(o)
  local name = ("ring table %s %g %g"):format(table.concat(o.sizes, " "), o.reach, o.duration)
  local texture = fx.cache(name, bake, o)
  return { texture = texture, sizes = o.sizes, reach = o.reach, duration = o.duration }
end

---How deep a dent an impact makes, in metres: the dent holds 1% of its energy, and is at most half
---as deep as its radius.
---@param energy number The body's kinetic energy, in joules.
---@param size number The dent's radius in metres: twice a drop's diameter, or a ball's radius.
---@param depth? number Of the water, which the dent cannot pass. Default deep.
---@return number
function ring.amplitude(energy, size, depth)
  local stiffness = math.pi * DENSITY * GRAVITY * size ^ 2 / 4 + math.pi * TENSION / 2
  return math.min(math.sqrt(WAVE_SHARE * energy / stiffness), size / 2, depth or math.huge)
end

---The chance that a cell of the rain tile, 12.5 cm wide, starts a ring in a period of 0.4 s.
---@param rate number Rain in mm/h.
---@return number
function ring.chance(rate)
  return math.min(1, weather.drop_flux(rate, RINGING_MM) * ring.PERIOD_S / ring.CELLS ^ 2)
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
function ring.ball_amplitude(radius, speed)
  return ring.amplitude(kinetic_energy(radius, BALL_DENSITY, speed), radius)
end

---How deep a dent a raindrop makes, in metres. The dent's radius is twice the drop's diameter.
---@param diameter_mm number
---@return number
function ring.drop_amplitude(diameter_mm)
  local energy = kinetic_energy(diameter_mm / 2e3, DENSITY, weather.drop_speed(diameter_mm))
  return ring.amplitude(energy, 2e-3 * diameter_mm)
end

return ring
