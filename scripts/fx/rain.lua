--- Falling rain, lit by `fx.lighting`: streaks with the sizes and speeds of real drops, splashes, and
--- drips from the edges of shelters. No drop has any state, so a million cost Lua nothing.
---
---     local rain, weather = require("fx.rain"), require("fx.weather")
---     local today = weather.new{ rate = 10, wind = { 2, 0, 0 } }
---     local shower = rain.new()
---     function fx.draw()
---       local pass = picture:begin(camera, light.uniforms)
---       light:draw_sky(pass)
---       shower:draw(pass, today)
---       picture:finish()
---     end
local options = require("fx.internal.options")
local quads = require("fx.internal.quads")
local weather = require("fx.weather")

local rain = {}

local LEAST_MM = 1 -- smaller drops show only as haze
local MOST_M3 = 0.4 -- of rain that a streak stands for; more would make distant ones scratches
local FULL_RATE = 10 -- mm/h at which every quad is drawn; in heavier rain each is denser
local DRIZZLE_RATE, HEAVY_RATE = 6, 15 -- mm/h below and above which graded rain differs
local FROZEN_S, FROZEN_MM = 1 / 500, 1.8 -- the shutter, and the least drop, that a flash shows

-- These are as the shaders have them.
local SPEED_STEP = 0.1
local SPLASH_S, SPLASH_LIVES = 0.1, 256
local DRIP_CYCLE_S = 60

-- `boxes` nest. The fourth number of an inner one is its share of the default count; the outermost
-- takes the rest, since its streaks are the smallest and cheapest.
-- `span` is the splashes' square, in metres.
local QUALITIES = {
  low = {
    count = 3000,
    boxes = { { 10, 7, 12 } },
    splashes = 200,
    span = 7,
    drip_cells = 20,
    defines = { RAIN_LAMPS = 3, RAIN_DROPLETS = 2, LIGHTING_SIMPLE = true },
  },
  medium = {
    count = 10000,
    boxes = { { 8, 5, 8, 0.35 }, { 24, 12, 24 } },
    splashes = 1000,
    span = 10,
    drip_cells = 48,
    defines = { RAIN_LAMPS = 4, RAIN_DROPLETS = 4 },
  },
  high = {
    count = 30000,
    boxes = { { 7, 5, 7, 0.15 }, { 16, 9, 16, 0.35 }, { 34, 14, 34 } },
    splashes = 2000,
    span = 13,
    drip_cells = 56,
    defines = { RAIN_LAMPS = 6 },
  },
}

---@class fx.RainOptions
---@field streaks? integer Streaks, in rain of 10 mm/h or more. Default 3,000, 10,000 or 30,000, by quality.
---@field splashes? integer At any one time. Default 200, 1,000 or 2,000, by quality.
---@field drips? boolean Whether the edges of `cover` drip. Default true.
---@field cover? fx.Cover Rain occlusion: it stops the drops, and places splashes and drips. Default: open, level ground.
---@field shutter? number The exposure that draws drops out into streaks, in seconds. Default 1/45.
---@field gain? number Scales opacity; 1 is as faint as real rain. Default 1.5.
---@field glow? fx.Vector Light from sources that the lighting lacks, such as signs, in cd/m². Default none.
---@field graded? boolean Drizzle, below 6 mm/h, is many fine drops, and above 15 mm/h there are more streaks and splashes, up to four times as many. Default false.
---@field quality? "low"|"medium"|"high" Default `fx.quality`. Higher ones reach farther, with more lamps.

---@class fx.Rain
---@field camera_velocity fx.Vector Set it, in m/s, if the camera moves fast enough to tilt the streaks.
---@field package settings table
---@field package own fx.Uniforms
---@field package uniforms fx.Uniforms[]
---@field package quality table
---@field package count integer
---@field package splashes integer
---@field package mesh fx.Mesh
---@field package streak fx.Shader
---@field package splash fx.Shader
---@field package drip? fx.Shader
---@field package scratch number[]
local Rain = {}
Rain.__index = Rain

---Makes the shaders and the mesh that rain is drawn with.
---@param given? fx.RainOptions
---@return fx.Rain
function rain.new(given)
  local o = options.check("rain.new", given, {
    streaks = options.NONE,
    splashes = options.NONE,
    drips = true,
    cover = options.NONE,
    shutter = 1 / 45,
    gain = 1.5,
    glow = { 0, 0, 0 },
    graded = false,
    quality = fx.quality,
  })
  options.vector("rain.new", o, 3, "glow")
  options.positive("rain.new", o, "shutter", "gain")
  local quality = options.choose("rain.new", "quality", o.quality, QUALITIES)
  local counts = options.check(
    "rain.new",
    { streaks = o.streaks, splashes = o.splashes },
    { streaks = quality.count, splashes = quality.splashes }
  )
  if o.cover and (type(o.cover) ~= "table" or not o.cover.uniforms) then
    error("rain.new: option 'cover' must come from cover.new", 2)
  end

  if math.min(counts.streaks, counts.splashes) < 0 then
    error("rain.new: 'streaks' and 'splashes' cannot be negative", 2)
  end

  local defines = { RAIN_COVER = o.cover and true or false, RAIN_GRADED = o.graded }
  for name, value in pairs(quality.defines) do
    defines[name] = value
  end
  local function shader(vertex, fragment)
    return fx.shader {
      vertex = "fx/internal/" .. vertex,
      fragment = "fx/internal/" .. fragment,
      defines = defines,
      blend = "premultiplied",
    }
  end
  local own = fx.uniforms {
    u_shutter = o.shutter,
    u_gain = o.gain,
    u_glow = o.glow,
    u_span = quality.span,
    u_cells = o.cover and o.drips and quality.drip_cells or nil,
  }
  return setmetatable({
    camera_velocity = { 0, 0, 0 },
    settings = o,
    own = own,
    uniforms = { own, o.cover and o.cover.uniforms or nil },
    quality = quality,
    count = counts.streaks,
    splashes = counts.splashes,
    mesh = quads.mesh(),
    streak = shader("rain_streak.vert", "rain_streak.frag"),
    splash = shader("rain_splash.vert", "rain_splash.frag"),
    drip = o.cover and o.drips and shader("rain_drip.vert", "rain_streak.frag") or nil,
    scratch = {},
  }, Rain)
end

---Sets a uniform to a travel in metres, as a share of a box. Wrapping it here, in double precision,
---keeps the drops as steady after a day as at the start.
---@param shower fx.Rain
---@param name string
---@param box number[]
---@param x number
---@param y number
---@param z number
local function set_wrapped(shower, name, box, x, y, z)
  local value = shower.scratch
  value[1], value[2], value[3] = x / box[1] % 1, y / box[2] % 1, z / box[3] % 1
  shower.own[name] = value
end

-- The factor on the counts of graded rain, and how far it is a drizzle, from 0 to 1.
local function grade(shower, rate)
  if not shower.settings.graded then return 1, 0 end
  local more = math.max(1, math.min((rate / HEAVY_RATE) ^ 0.68, 4))
  return more, math.max(0, math.min(1.4 * (1 - rate / DRIZZLE_RATE), 1))
end

---@param shower fx.Rain
---@param pass fx.Pass
---@param state fx.Weather
---@param time number
---@param least_mm number
local function draw_streaks(shower, pass, state, time, least_mm)
  local own, boxes = shower.own, shower.quality.boxes
  local thinning, left = math.min(1, math.sqrt(state.rate / FULL_RATE)), shower.count
  local more, fine = grade(shower, state.rate)
  local per_m3 = weather.drop_count(state.rate, LEAST_MM) * (1 + 12 * fine) / math.sqrt(more)
  thinning = thinning + (2.5 * math.min(state.rate, 1) - thinning) * fine
  own.u_least_mm = least_mm * (1 - 0.55 * fine)
  local drift_x, drift_z = weather.drift(state, time)
  local creep = SPEED_STEP * time
  own.u_wind, own.u_size_slope = state.wind, weather.size_slope(state.rate)
  for layer, box in ipairs(boxes) do
    local count = box[4] and box[4] * math.min(shower.count, 2 * shower.quality.count) or left
    left = left - count
    local size = shower.scratch
    size[1], size[2], size[3] = box[1], box[2], box[3]
    own.u_layer, own.u_box = layer, size
    own.u_inner = layer > 1 and 0.9 * boxes[layer - 1][3] or 0
    own.u_weight = per_m3 * math.min(box[1] * box[2] * box[3] / count, MOST_M3) / thinning
    set_wrapped(shower, "u_drift", box, drift_x, 0, drift_z)
    set_wrapped(shower, "u_creep", box, creep, creep, creep)
    quads.draw(pass, count * thinning * more, shower.mesh, shower.streak, shower.uniforms)
  end
end

---Draws the rain, after everything opaque and the sky.
---@param pass fx.Pass With the lighting's uniforms on it.
---@param state fx.Weather
---@param level? number The height of the ground or the water, where the drops end. Default 0.
---@param time? number Seconds. Default `fx.time`; give your own to slow the rain or freeze it.
---@param flash? { time: number, strength: number, glow: number } A stroke of lightning, which shows the drops standing where they were at its `time`, lit by `glow` cd/m². Its `strength` is from 0 to 1.
function Rain:draw(pass, state, level, time, flash)
  if state.rate <= 0 then return end
  time = time or fx.time
  local own, quality = self.own, self.quality
  own.u_level, own.u_camera_velocity = level or 0, self.camera_velocity

  local splashing = weather.drop_flux(state.rate, weather.SPLASHING_MM)
  local share = math.min(1, splashing / weather.drop_flux(FULL_RATE, weather.SPLASHING_MM))
  own.u_clock = time / SPLASH_S % SPLASH_LIVES
  quads.draw(
    pass,
    self.splashes * share * grade(self, state.rate),
    self.mesh,
    self.splash,
    self.uniforms
  )

  local o = self.settings
  if flash then
    own.u_shutter, own.u_glow, own.u_gain =
      FROZEN_S, fx.vec3(flash.glow), 0.22 * o.gain * flash.strength
    draw_streaks(self, pass, state, flash.time, FROZEN_MM)
    own.u_glow, own.u_gain = o.glow, o.gain * (1 - flash.strength)
  end
  own.u_shutter = o.shutter * (1 - 0.7 * select(2, grade(self, state.rate))) -- drizzle shows as specks
  draw_streaks(self, pass, state, time, LEAST_MM)
  own.u_shutter, own.u_gain = o.shutter, o.gain

  if self.drip then
    own.u_clock, own.u_chance = time / DRIP_CYCLE_S % 1, share * state.wetness
    quads.draw(pass, quality.drip_cells ^ 2, self.mesh, self.drip, self.uniforms)
  end
end

return rain
