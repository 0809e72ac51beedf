-- A world's light from above: its defaults by day and by night, its exposure, and lightning.
local lighting = require("fx.lighting")
local lightning = require("fx.lightning")
local looks = require("fx.internal.world_looks")
local track = require("fx.track")
local weather = require("fx.weather")

local sky = {}

local DAY = { sky = 2000, sky_color = { 0.88, 1, 1.16 }, clouds = 0.6, fog = 0.009, fog_start = 30 }
local NIGHT =
  { sky = 10, sky_color = { 0.35, 0.65, 1.3 }, clouds = 0.7, fog = 0.009, fog_start = 30 }
-- Brighter than a meter under the open sky says, since wet ground is dark and walls hide the sky.
local OPEN_STOPS, ENCLOSED_STOPS = 0.2, 1.15
local LAMPLIT_EV, UNLIT_EV = 4.7, 2.8
local FLASH, FLASH_KEY = 0.3, 1.6 -- of the sky and of the bolt's direct light, in the picture's units
local SUN_DIRECTION = { -0.5, 0.7, 0.5 }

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
  if not o.ev100 and type(o.sky) == "number" and type(o.sun) == "number" then
    local height = math.max(fx.vec3(o.sun_direction):normalize().y, 0.3)
    local metered = lighting.ev100(math.max(o.sky + o.sun * height, 1))
    local enclosed = math.max(0, math.min((0.9 - above.openness) / 0.4, 1))
    metered = metered - OPEN_STOPS - (ENCLOSED_STOPS - OPEN_STOPS) * enclosed
    -- As the sky darkens, the exposure stops following it.
    o.ev100 = math.max(metered, above.lamplit and LAMPLIT_EV or UNLIT_EV)
  end
  return o
end

---@param o table A world's options.
---@return table above
function sky.new(o)
  local usual = { sun = 0, sun_direction = SUN_DIRECTION, sun_color = { 1, 0.92, 0.8 } }
  local above =
    { settings = looks.merge(usual, o.night and NIGHT or DAY), lamplit = true, openness = 1 }
  for _, name in ipairs(sky.OPTIONS) do
    above.settings[name] = o[name] or above.settings[name]
    above.changes = above.changes or track.changes(o[name])
  end
  above.light = lighting.new(sky.at(above, 0))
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
    if strike and now.sun == 0 then -- the bolt stands in for the sun, and so casts shadows
      now.sun = flash * FLASH_KEY / lighting.exposure(now.ev100)
      now.sun_direction, now.sun_color = strike.toward, { 0.8, 0.9, 1.25 }
    end
    light:set(now)
    light:set_flash(flash * FLASH)
    above.now, above.struck = now, strike ~= nil
  end
  light:set_fog(now.fog + weather.haze(rate))
  return now
end

return sky
