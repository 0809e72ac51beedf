--- The weather as plain data: how hard it rains, the wind, and how wet things have become. It also
--- holds the laws of raindrops that `fx.rain` and `fx.ripples` draw from.
---
---     local weather = require("fx.weather")
---     local today = fx.state("weather", weather.new{ rate = 10, wind = { 2, 0, 0 } })
---     function fx.update(dt)
---       weather.update(today, dt, fx.params.rain)
---     end
local options = require("fx.internal.options")

local weather = {}

local DROPS = 8000 -- per m³ and mm of diameter, at diameter 0 (Marshall and Palmer, 1948)
local LARGEST_MM = 6 -- larger drops break up
local TOP_SPEED, SPEED_DEFICIT, SPEED_DECAY = 9.65, 10.3, 0.6 -- Atlas et al., 1973
local FILM_M = 0.3e-3 -- the rain that it takes to wet a surface
local DRYING_S = 600
local STRIKE_SLOT_S = 2 -- holds one strike at most

---The diameter in mm above which a drop splashes on a wet surface: its Weber number passes 400.
weather.SPLASHING_MM = 1.26

---@class fx.Weather
---@field rate number Rain in mm/h.
---@field wind number[] Metres a second along x, y and z. Change it through `weather.update`.
---@field wetness number From 0, dry, to 1, under a full film.
---@field package drift number[] How far the air had moved at `since`, in metres.
---@field package since number When the wind last changed, in seconds.

---@class fx.WeatherOptions
---@field rate? number Rain in mm/h: 2 is light and 50 a downpour. Default 10.
---@field wind? fx.Vector Metres a second; its y is ignored. Default none.
---@field wetness? number From 0 to 1. Default: what long rain at `rate` leaves.

---@param rate number
---@return number limit
---@return number per_second
local function wetting(rate)
  local gain = math.max(rate, 0) / 3.6e6 / FILM_M
  local pace = gain + 1 / DRYING_S
  return gain / pace, pace
end

---Makes the weather, to keep in `fx.state`.
---@param given? fx.WeatherOptions
---@return fx.Weather
function weather.new(given)
  local o = options.check("weather.new", given, { rate = 10, wind = options.NONE, wetness = -1 })
  options.vector("weather.new", o, 3, "wind")
  local wind = fx.vec3(o.wind or 0)
  return {
    rate = math.max(o.rate, 0),
    wind = { wind.x, 0, wind.z },
    wetness = o.wetness >= 0 and math.min(o.wetness, 1) or (wetting(o.rate)),
    drift = { 0, 0, 0 },
    since = 0,
  }
end

---Wets or dries the ground, and changes the rain or the wind without making the drops jump.
---@param state fx.Weather
---@param dt number Seconds; scale it to wet and dry faster.
---@param rate? number The new rain in mm/h.
---@param wind? fx.Vector The new wind in m/s.
function weather.update(state, dt, rate, wind)
  state.rate = math.max(rate or state.rate, 0)
  if wind and (wind[1] ~= state.wind[1] or wind[3] ~= state.wind[3]) then
    state.drift[1], state.drift[3] = weather.drift(state, fx.time)
    state.wind[1], state.wind[3], state.since = wind[1], wind[3], fx.time
  end
  local limit, pace = wetting(state.rate)
  state.wetness = limit + (state.wetness - limit) * math.exp(-pace * dt)
end

---How far the wind has carried the air by a time, in metres.
---@param state fx.Weather
---@param time number Seconds.
---@return number x
---@return number z
function weather.drift(state, time)
  local elapsed = time - state.since
  return state.drift[1] + state.wind[1] * elapsed, state.drift[3] + state.wind[3] * elapsed
end

---How fast a drop falls in still air, in m/s.
---@param diameter_mm number
---@return number
function weather.drop_speed(diameter_mm)
  return math.max(0, TOP_SPEED - SPEED_DEFICIT * math.exp(-SPEED_DECAY * diameter_mm))
end

---Λ, per mm: drops of diameter D are as common as `exp(-ΛD)`. It is infinite when no rain falls.
---@param rate number Rain in mm/h.
---@return number
function weather.size_slope(rate)
  return rate > 0 and 4.1 * rate ^ -0.21 or math.huge
end

---The integral of `DROPS * exp(-slope * D)` over the sizes from `least_mm` up.
---@param slope number
---@param least_mm number
---@return number
local function drops_above(slope, least_mm)
  if slope == math.huge or least_mm >= LARGEST_MM then return 0 end
  return DROPS * (math.exp(-slope * least_mm) - math.exp(-slope * LARGEST_MM)) / slope
end

---How many drops above a size are in a cubic metre of air.
---@param rate number Rain in mm/h.
---@param least_mm number
---@return number
function weather.drop_count(rate, least_mm)
  return drops_above(weather.size_slope(rate), least_mm)
end

---How many drops above a size land on a square metre in a second.
---@param rate number Rain in mm/h.
---@param least_mm number
---@return number
function weather.drop_flux(rate, least_mm)
  local slope = weather.size_slope(rate)
  local falling_mm = math.max(least_mm, math.log(SPEED_DEFICIT / TOP_SPEED) / SPEED_DECAY)
  return TOP_SPEED * drops_above(slope, falling_mm)
    - SPEED_DEFICIT * drops_above(slope + SPEED_DECAY, falling_mm)
end

---The rain's own extinction per metre. It barely dims a street: add 0.005 to 0.015 of mist.
---@param rate number Rain in mm/h.
---@return number
function weather.haze(rate)
  return DROPS * 1e-6 * math.pi / weather.size_slope(rate) ^ 3
end

---A number from 0 to 1 that depends only on its arguments and the seed.
---@param slot integer
---@param salt integer
---@return number
local function chance(slot, salt)
  local prime = 2147483647
  local x = (slot * 16 + salt + fx.seed % prime * 1000003) % prime
  for _ = 1, 4 do
    x = (x * x + 1234567891) % prime
  end
  return x / prime
end

---How bright lightning is at a time: 0 between strikes, and up to 1 in each of a strike's two to
---four strokes. Flashes can cause seizures, so leave it to the viewer to turn them on.
---@param time number Seconds.
---@param strikes_per_minute number On average; at most 30.
---@return number
function weather.flash(time, strikes_per_minute)
  local slot = math.floor(time / STRIKE_SLOT_S)
  if chance(slot, 0) >= strikes_per_minute * STRIKE_SLOT_S / 60 then return 0 end
  local age, brightness = time % STRIKE_SLOT_S - 0.8 * chance(slot, 1), 0
  for stroke = 1, 2 + math.floor(3 * chance(slot, 2)) do
    if age < 0 then break end
    local peak = stroke == 1 and 1 or 0.4 + 0.6 * chance(slot, 2 + stroke)
    brightness = math.max(brightness, peak * math.max(0, 1 - age / 0.4) ^ 6)
    age = age - (0.06 + 0.14 * chance(slot, 8 + stroke))
  end
  return brightness
end

return weather
