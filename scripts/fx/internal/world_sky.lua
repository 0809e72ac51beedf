-- A world's light from above: its defaults by day and by night, its exposure, and lightning.
local lighting = require("fx.lighting")
local lightning = require("fx.lightning")
local looks = require("fx.internal.world_looks")
local options = require("fx.internal.options")
local track = require("fx.track")
local weather = require("fx.weather")

local sky = {}

local USUAL = {
  clouds = 0.7,
  fog = 0.008,
  fog_start = 40,
  sun = 0,
  sun_direction = { -0.55, 0.6, 0.55 },
}
local DAY = { sky = 2000, sky_color = { 0.8, 1, 1.28 }, sun_color = { 1, 0.9, 0.75 } }
local NIGHT = { sky = 6, sky_color = { 0.35, 0.65, 1.3 }, sun_color = { 0.65, 0.8, 1.1 } }
-- The sun or the moon behind the clouds gives things their shape. It is this share of the sky's light.
local VEILED_SUN, VEILED_MOON = 0.55, 1.6
-- Brighter than a meter under the open sky says, since wet ground is dark and walls hide the sky.
local OPEN_STOPS, ENCLOSED_STOPS = 0.45, 1.3
local DUSK_EV, DUSK_FOLLOWING, NIGHT_EV = 8.6, 0.68, 4.2
local HEAVY_RATE, MIST, MIST_START = 15, 0.00016, 0.02 -- mm/h; for each more, extinction and nearness
local DRIZZLE_RATE, DRIZZLE_MIST = 6, 0.01
local UNLIT_STOPS = 1.4 -- for a night with no lamps
local FLASH, FLASH_KEY = 0.16, 5 -- of the sky and of the bolt's direct light, in the picture's units

---The options of `fx.lighting` that a world passes on.
sky.OPTIONS = {
  "sky",
  "sky_color",
  "clouds",
  "ground",
  "sun",
  "sun_direction",
  "sun_color",
  "fog",
  "fog_start",
  "fog_color",
  "ev100",
}

---The options of the light at a time.
---@param above table From `sky.new`.
---@param time number
---@return fx.LightingOptions
function sky.at(above, time)
  local o = {}
  for name, value in pairs(above.settings) do
    o[name] = track.value(value, time)
  end
  if type(o.sky) ~= "number" or type(o.sun) ~= "number" then return o end -- for the light to refuse
  options.vector("world", o, 3, "sun_direction")
  if fx.vec3(o.sun_direction):length() == 0 then
    error("world: 'sun_direction' has no length", 0)
  end
  if above.veiled then o.sun = above.veiled * o.sky end
  if not o.ev100 then
    local height = math.max(fx.vec3(o.sun_direction):normalize().y, 0.3)
    local metered = lighting.ev100(math.max(o.sky + o.sun * height, 1))
    local enclosed = math.max(0, math.min((0.9 - above.openness) / 0.4, 1))
    -- At dusk the exposure lags behind the sky, and then stops following it, so that night falls.
    metered = math.max(metered, DUSK_EV + DUSK_FOLLOWING * (metered - DUSK_EV))
    metered = metered - OPEN_STOPS - (ENCLOSED_STOPS - OPEN_STOPS) * enclosed
    o.ev100 = math.max(metered, NIGHT_EV) - (above.night and not above.lamplit and UNLIT_STOPS or 0)
  end
  return o
end

---@param o table A world's options.
---@return table above
function sky.new(o)
  local above =
    { settings = looks.merge(USUAL, o.night and NIGHT or DAY), lamplit = true, openness = 1 }
  for _, name in ipairs(sky.OPTIONS) do
    above.settings[name] = o[name] or above.settings[name]
    above.changes = above.changes or track.changes(o[name])
  end
  above.night = o.night
  above.veiled = not o.sun and (o.night and VEILED_MOON or VEILED_SUN)
  above.light = lighting.new(sky.at(above, 0))
  above.light.uniforms.u_water_bolt = 0
  return above
end

---Brings the light to a time.
---@param above table
---@param time number
---@param rate number Rain in mm/h.
---@param strike? fx.Strike The brightest just now.
---@return fx.LightingOptions now
function sky.advance(above, time, rate, strike)
  local light, now = above.light, above.now
  if above.changes or strike or above.struck or not now then
    now = sky.at(above, time)
    local flash = strike and lightning.brightness(strike, time) or 0
    local bolt = flash * FLASH_KEY / lighting.exposure(now.ev100)
    light.uniforms.u_water_bolt = 0
    if strike and bolt > now.sun then -- it stands in for the sun, and so casts shadows
      now.sun, light.uniforms.u_water_bolt = bolt, 1
      now.sun_direction, now.sun_color = strike.toward, { 0.8, 0.9, 1.25 }
    end
    light:set(now)
    light:set_flash(flash * FLASH)
    above.now, above.struck = now, strike ~= nil
  end
  -- Drizzle hangs in mist, and a cloudburst makes its own.
  local heavy = math.max(rate - HEAVY_RATE, 0)
  local fine = math.min(rate, 1) * math.max(1 - rate / DRIZZLE_RATE, 0)
  light:set_fog(now.fog + weather.haze(rate) + MIST * heavy + DRIZZLE_MIST * fine)
  light.uniforms.u_fog_start = math.max(now.fog_start, 0) / (1 + MIST_START * heavy + fine)
  return now
end

return sky
