---Keyframes: a number, vector or quaternion as a function of time. A track keeps no state.
---
---```lua
---local track = require("fx.track")
---local rain = track.new { { 0, 2 }, { 6, 70, ease = "smooth" } }
---function fx.draw()
---  uniforms.u_rain = rain:at(fx.time)
---end
---```
local options = require("fx.internal.options")

local track = {}

---@alias fx.Ease "linear"|"step"|"smooth"|"in"|"out"|"spline"|number[]

---A time in seconds, then a value.
---@class fx.Key
---@field [1] number
---@field [2] number|fx.Vector|fx.quat
---@field ease? fx.Ease How the value moves here from the key before. Four numbers are CSS's `cubic-bezier`. Default "linear".

---@class fx.Track
---@field start number The first key's time. Read only.
---@field finish number The last key's time. Read only.
---@field package kind string
---@field package times number[]
---@field package values any[] A quaternion is kept as a vector of four.
---@field package eases (fun(t: number): number)[]
local Track = {}
Track.__index = Track

local EASES = {
  linear = function(t)
    return t
  end,
  step = function()
    return 0
  end,
  smooth = function(t)
    return t * t * (3 - 2 * t)
  end,
  ["in"] = function(t)
    return t * t
  end,
  out = function(t)
    return t * (2 - t)
  end,
  spline = function(t) -- the curve is in the values, not in the time
    return t
  end,
}

local VECTORS = { [2] = fx.vec2, [3] = fx.vec3, [4] = fx.vec4 }
local QUATERNION = "a quaternion"

---One coordinate of a Bézier curve from 0 to 1.
---@param first number
---@param second number
---@param s number
---@return number
local function bezier(first, second, s)
  return 3 * s * (1 - s) * ((1 - s) * first + s * second) + s * s * s
end

---@param handles fx.vec4 x1, y1, x2, y2.
---@return fun(t: number): number
local function bezier_ease(handles)
  local x1, y1, x2, y2 = handles:unpack()
  return function(t)
    local low, high = 0, 1
    for _ = 1, 40 do -- x never falls, so halving finds where it is t
      local middle = (low + high) / 2
      if bezier(x1, x2, middle) < t then
        low = middle
      else
        high = middle
      end
    end
    return bezier(y1, y2, low)
  end
end

---A copy of a key's value and what kind it is, or nothing if it is no finite value.
---@param value any
---@return any? copy
---@return string? kind
local function read_value(value)
  if options.is_finite(value) then return value, "a number" end
  local rotation = getmetatable(value) == getmetatable(fx.quat())
  local ok, numbers = pcall(function()
    return { (type(value) == "table" and table.unpack or value.unpack)(value) }
  end)
  if not ok or not VECTORS[#numbers] then return end
  for i = 1, #numbers do
    if not options.is_finite(numbers[i]) then return end
  end
  local vector = VECTORS[#numbers](table.unpack(numbers))
  if not rotation then return vector, "a vector of " .. #numbers end
  if vector:length() > 0 then return vector:normalize(), QUATERNION end
end

---Makes a track. Before its first key and after its last, it holds their values.
---@param keys fx.Key[] At least one, in order of time. Two at one time make a jump.
---@return fx.Track
function track.new(keys)
  if type(keys) ~= "table" or #keys == 0 then
    error("track.new: expected a list of keys, such as { { 0, 2 }, { 6, 70 } }", 2)
  end
  for name in pairs(keys) do
    if math.type(name) ~= "integer" then
      error(("track.new: '%s' is not a key; an ease goes inside its key"):format(name), 2)
    end
  end
  local times, values, eases, first_kind = {}, {}, {}, nil
  for i = 1, #keys do
    local key, where = keys[i], "track.new: key " .. i
    if type(key) ~= "table" or not options.is_finite(key[1]) or #key ~= 2 then
      error(where .. " must be a finite time and a value, as in { 6, 70, ease = 'smooth' }", 2)
    elseif i > 1 and key[1] < times[i - 1] then
      error(("%s, at %g s, is earlier than the key before it"):format(where, key[1]), 2)
    end
    local value, kind = read_value(key[2])
    first_kind = first_kind or kind
    if not kind then
      error(where .. ": the value must be a finite number, vector or quaternion", 2)
    elseif kind ~= first_kind then
      error(("%s holds %s, but key 1 holds %s"):format(where, kind, first_kind), 2)
    end
    -- A quaternion and its negative are one rotation: take the nearer, for the short way round.
    if kind == QUATERNION and i > 1 and value:dot(values[i - 1]) < 0 then value = -value end

    local named = {}
    for name, given in pairs(key) do
      if name ~= 1 and name ~= 2 then named[name] = given end
    end
    local ease = options.check(where, named, { ease = options.NONE }).ease or "linear"
    if type(ease) == "string" then
      eases[i] = options.choose(where, "ease", ease, EASES)
    else
      local handles, shape = read_value(ease)
      if
        shape ~= "a vector of 4"
        or math.abs(handles.x - 0.5) > 0.5
        or math.abs(handles.z - 0.5) > 0.5
      then
        error(where .. ": 'ease' must be a name, or x1, y1, x2, y2 with each x from 0 to 1", 2)
      end
      eases[i] = bezier_ease(handles)
    end
    times[i], values[i] = key[1], value
  end
  return setmetatable({
    start = times[1],
    finish = times[#times],
    kind = first_kind,
    times = times,
    values = values,
    eases = eases,
  }, Track)
end

---The spline's rate of change at key `i`: that of the line between the keys on either side of it.
---A jump ends a spline, as the first and last keys do.
---@param self fx.Track
---@param i integer
---@return any
local function slope(self, i)
  local times, eases = self.times, self.eases
  local before = i > 1 and times[i - 1] < times[i] and eases[i] ~= EASES.step and i - 1 or i
  local after = i < #times and times[i + 1] > times[i] and eases[i + 1] ~= EASES.step and i + 1 or i
  return (self.values[after] - self.values[before]) / (times[after] - times[before])
end

---The value a share `t` of the way from key `i` to the next.
---@param self fx.Track
---@param i integer
---@param t number
---@return any
local function between(self, i, t)
  local from, to, ease = self.values[i], self.values[i + 1], self.eases[i + 1]
  if ease == EASES.spline then -- cubic Hermite
    local bend = (slope(self, i) * (1 - t) - slope(self, i + 1) * t) * (t * (1 - t))
    return from + (to - from) * EASES.smooth(t) + bend * (self.times[i + 1] - self.times[i])
  elseif self.kind == QUATERNION then
    return fx.quat(from:unpack()):slerp(fx.quat(to:unpack()), ease(t))
  end
  return from + (to - from) * ease(t)
end

---The track's value at a time: a number, or a new vector or quaternion.
---@param seconds number
---@return any
function Track:at(seconds)
  if type(seconds) ~= "number" or seconds ~= seconds then
    error(("track:at: expected a time in seconds, got %s"):format(seconds), 2)
  end
  local times = self.times
  local low, high = 1, #times -- closes in on the last key that is not later
  while low < high do
    local middle = (low + high + 1) // 2
    if times[middle] <= seconds then
      low = middle
    else
      high = middle - 1
    end
  end
  local value = self.values[low]
  if low < #times and seconds > times[low] then
    value = between(self, low, (seconds - times[low]) / (times[low + 1] - times[low]))
  end
  if self.kind == QUATERNION then return fx.quat(value:unpack()):normalize() end
  return type(value) == "number" and value or value:copy()
end

---Whether a value depends on time: whether it is a track or a function.
---@param source any
---@return boolean
function track.changes(source)
  return type(source) == "function" or getmetatable(source) == Track
end

---Evaluates a track or a function of time. Any other value comes back as it is.
---@param source any
---@param seconds? number Default `fx.time`.
---@return any
function track.value(source, seconds)
  if type(source) == "function" then return source(seconds or fx.time) end
  if getmetatable(source) == Track then return source:at(seconds or fx.time) end
  return source
end

return track
