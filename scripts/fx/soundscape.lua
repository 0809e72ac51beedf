---The sound of rain, gutters, splashes and thunder, made with no recordings. A world has one
---already, in `world.parts.sound`. See [Sound](../sound.md#the-sound-of-a-world).
---
---```lua
---local sounds = require("fx.soundscape").new { surface = "metal" }
---function fx.update(dt)
---  sounds:update(dt, { rate = 20, wetness = 1 }) -- or a state from fx.weather
---  if fx.input.pressed("space") then sounds:plop { position = { 0, 0, 0 }, speed = 5 } end
---end
---```
local dice = require("fx.dice")
local options = require("fx.internal.options")
local recipes = require("fx.internal.sound_recipes")

local soundscape = {}

local USUAL_RATE = 10 -- mm/h; the levels below are for this rain
local HEAVIEST_RATE = 200 -- mm/h; more is no louder
local PATTERS_PER_S, PATTER_GAIN, PATTER_VARIANTS = 20, 0.16, 16
local PATTER_REACH_M, PATTER_RADIUS_M = 5, 2.5
local GUTTER_PATTERS_PER_S, GUTTER_GAIN, GUTTERS_HEARD = 8, 0.16, 3
local PUDDLE_SHARE = 0.35 -- of soaked ground
local SHELTER_REACH_M = 0.8
local WASH_TICKS = 4 -- the far rain changes slowly, so it is set only this often
local THUNDER_S_PER_M, THUNDER_REACH_M = 0.00292, 20000

-- The far rain, which is too dense for single drops. `level` is its root mean square, which grows
-- as the rate to the power `growth`; `sheltered` is the share that is left under a roof.
local WASHES = {
  {
    seconds = 0.9,
    rate = 48000,
    low = 2200,
    high = 8000,
    level = 0.014,
    growth = 0.55,
    sheltered = 0.22,
  },
  {
    seconds = 1.7,
    rate = 8000,
    low = 160,
    high = 900,
    level = 0.007,
    growth = 0.65,
    sheltered = 1.15,
  },
}

---@alias fx.SoundSurface "stone"|"soil"|"wood"|"cloth"|"metal"|"water"

---What rain can fall on, and how loud each is beside stone.
---@type table<fx.SoundSurface, number>
soundscape.SURFACES = { stone = 1, soil = 0.55, wood = 1, cloth = 1.1, metal = 1.3, water = 0.9 }

---A bubble that rings under water, from a peak of 1: at 3 / `radius` Hz, rising as it dies.
---@param radius number Metres, from 0.0002 to 0.2.
---@return fx.Sound
function soundscape.bubble(radius)
  if type(radius) ~= "number" or not (radius >= 0.0002 and radius <= 0.2) then
    error("soundscape.bubble: expected a radius from 0.0002 to 0.2 m", 2)
  end
  return recipes.bubble(radius)
end

---@class fx.SoundscapeOptions
---@field surface? fx.SoundSurface What the rain falls on. Default "stone".
---@field above? fun(x: number, z: number): number, fx.SoundSurface? The height of what the rain meets first there, and its surface if it is not the ground's. The listener is sheltered where that is overhead. Default: open ground at 0.
---@field gain? number Of all of it. Default 1.

---@class fx.Soundscape
---@field surface fx.SoundSurface May be written, like the next three.
---@field above fun(x: number, z: number): number, fx.SoundSurface?
---@field gain number
---@field gutters fx.Vector[] Points where water pours while it rains. The nearest three are heard.
---@field package washes table[]
---@field package made table<string, fx.Sound>
local Soundscape = {}
Soundscape.__index = Soundscape

local function open_ground()
  return 0
end

local function make_wash(wash)
  local sound = recipes.wash(wash.seconds, wash.rate, wash.low, wash.high)
  return sound, sound:rms()
end

---Makes a soundscape, which is silent until it is updated. Call it while loading.
---@param given? fx.SoundscapeOptions
---@return fx.Soundscape
function soundscape.new(given)
  local o =
    options.check("soundscape.new", given, { surface = "stone", above = open_ground, gain = 1 })
  options.one_of("soundscape.new", "surface", o.surface, soundscape.SURFACES)
  o.gutters, o.washes, o.made = {}, {}, {}
  for _, wash in ipairs(WASHES) do
    local sound, rms = fx.cache("soundscape", make_wash, wash)
    for side = -1, 1, 2 do
      local offset = (side + 1) * wash.seconds / 4
      local voice = sound:play { loop = true, gain = 0, pan = 0.95 * side, offset = offset }
      table.insert(o.washes, { voice = voice, wash = wash, rms = rms })
    end
  end
  return setmetatable(o, Soundscape)
end

-- Sounds are made when first needed, so that loading waits for none.
local function made(self, recipe, a, b, c)
  local key = ("%s %s %s %s"):format(recipe, a, b, c)
  self.made[key] = self.made[key] or recipes[recipe](a, b, c)
  return self.made[key]
end

---How sheltered a point is, from 0 in the open to 1 well under a roof.
---@param point fx.Vector
---@return number
function Soundscape:shelter(point)
  local covered = self.above(point[1], point[3]) > point[2] and 4 or 0
  for i = 1, 6 do
    local x, z = math.cos(i * math.pi / 3), math.sin(i * math.pi / 3)
    local height = self.above(point[1] + SHELTER_REACH_M * x, point[3] + SHELTER_REACH_M * z)
    if height > point[2] then covered = covered + 1 end
  end
  return covered / 10
end

-- Each loop's speed wanders on its own, so that no turn of it repeats the one before.
local function wash_over(self, strength, shelter)
  for i, layer in ipairs(self.washes) do
    local wash, time = layer.wash, fx.time + 17 * i
    local swell = 1 + 0.1 * math.sin(0.61 * fx.time) + 0.07 * math.sin(1.37 * time)
    local share = 1 + (wash.sheltered - 1) * shelter
    local level = self.gain * wash.level * strength ^ wash.growth * swell * share
    fx.sound.set(layer.voice, {
      gain = level / layer.rms / math.sqrt(2),
      pitch = 0.92 + 0.05 * math.sin((0.9 + 0.13 * i) * time) + 0.025 * math.sin(2.3 * time),
    })
  end
end

local function play_patter(self, roll, dt, surface, muffled, voice)
  voice.pitch, voice.delay = roll(0.8, 1.2), roll(0, dt)
  made(self, "patter", surface, math.floor(roll(0, PATTER_VARIANTS)), muffled):play(voice)
end

-- Drops land around the listener, on whatever is there.
local function patter(self, roll, dt, listener, strength, wetness)
  local turn, away = roll(0, 2 * math.pi), PATTER_REACH_M * roll()
  local x, z = listener.x + away * math.cos(turn), listener.z + away * math.sin(turn)
  local height, surface = self.above(x, z)
  local in_puddle = roll() < PUDDLE_SHARE * wetness
  surface = surface or in_puddle and "water" or self.surface
  options.one_of("soundscape", "surface", surface, soundscape.SURFACES)
  local overhead, sheltered = height > listener.y, self.above(listener.x, listener.z) > listener.y
  local gain = PATTER_GAIN * soundscape.SURFACES[surface] * strength ^ 0.2 * roll(0.5, 1)
  play_patter(self, roll, dt, surface, overhead and sheltered, {
    position = { x, height, z },
    radius = PATTER_RADIUS_M,
    gain = self.gain * gain * (sheltered and not overhead and 0.4 or 1),
  })
end

local function nearest_gutter(self, listener, rank)
  local nearest, distances = {}, {}
  for _, gutter in ipairs(self.gutters) do
    local distance, place = listener:distance(gutter), math.min(#nearest, rank) + 1
    while place > 1 and distance < distances[place - 1] do
      nearest[place], distances[place], place = nearest[place - 1], distances[place - 1], place - 1
    end
    nearest[place], distances[place] = gutter, distance
  end
  return nearest[rank]
end

---Plays a tick of the rain and the gutters. Call it in `update`.
---@param dt number Seconds.
---@param state fx.Weather|{ rate: number, wetness: number }
function Soundscape:update(dt, state)
  if type(dt) ~= "number" or type(state) ~= "table" or not (state.rate and state.wetness) then
    error("soundscape:update: expected the seconds of a tick, and a rate and a wetness", 2)
  end
  local strength = math.min(math.max(state.rate, 0), HEAVIEST_RATE) / USUAL_RATE
  local listener = fx.sound.listener()
  if fx.tick % WASH_TICKS == 1 then wash_over(self, strength, self:shelter(listener)) end
  -- How many sounds are played must not depend on the listener, since voices are numbered.
  local roll = dice.new(fx.tick + fx.seed % 4096 / 4096)
  for _ = 1, math.floor(PATTERS_PER_S * strength ^ 0.4 * dt + roll()) do
    patter(self, roll, dt, listener, strength, state.wetness)
  end
  local flow = state.wetness ^ 2 * strength / (strength + 1) * 2
  local heard = flow > 0 and math.min(#self.gutters, GUTTERS_HEARD) or 0
  for _ = 1, math.floor(GUTTER_PATTERS_PER_S * heard * dt + roll()) do
    local position = nearest_gutter(self, listener, math.floor(roll(0, heard)) + 1)
    local gain = self.gain * GUTTER_GAIN * flow * roll(0.6, 1)
    play_patter(self, roll, dt, "gutter", false, { position = position, radius = 1.5, gain = gain })
  end
end

---@class fx.PlopOptions
---@field position fx.Vector
---@field speed? number In m/s; a faster one is louder. Default 3.
---@field radius? number Of the thing, in metres; a larger one is deeper and louder. Default 0.05.
---@field depth? number Of the water, in metres. A puddle gives more slap and less ring. Default 1.
---@field delay? number Seconds. Default 0.
---@field gain? number Default 1.

local PLOP =
  { position = options.REQUIRED, speed = 3, radius = 0.05, depth = 1, delay = 0, gain = 1 }

local function loudness(self, o)
  local force = o.speed / 5 * math.sqrt(o.radius / 0.05)
  return self.gain * o.gain * 0.55 * force / (1 + force)
end

---Plays something that falls into water: a slap, the bubble that it traps, and spray.
---@param given fx.PlopOptions
function Soundscape:plop(given)
  local o = options.check("soundscape:plop", given, PLOP)
  options.vector("soundscape:plop", o, 3, "position")
  if o.speed <= 0 or o.radius <= 0 then return end
  local roll = dice.new(fx.tick + (o.position[1] * 7 + o.position[3] * 13 + o.speed) % 1)
  local gain = loudness(self, o)
  local room = math.min(math.max(o.depth, 0) / o.radius, 1) ^ 0.25 -- for a cavity
  local radius = 0.16 * o.radius * (o.speed / 5) ^ 0.2 * (0.4 + 0.6 * room) * roll(0.93, 1.07)
  radius = math.min(math.max(radius, 0.0005), 0.05)
  local nearest = 2 ^ (math.floor(3 * math.log(radius, 2) + 0.5) / 3)
  local function play(sound, share, pitch, after_s)
    local delay = o.delay + after_s
    sound:play {
      position = o.position,
      radius = 2,
      gain = gain * share,
      pitch = pitch,
      delay = delay,
    }
  end
  local size_pitch = math.min(math.max((0.05 / o.radius) ^ 0.3, 0.5), 2)
  play(
    made(self, "slap", math.floor(roll(0, 4))),
    0.8 - 0.35 * room,
    size_pitch * roll(0.9, 1.1),
    0
  )
  play(made(self, "bubble", nearest), 0.2 + 0.6 * room, nearest / radius, 0.012)
  local spray = made(self, "patter", "water", math.floor(roll(0, PATTER_VARIANTS)), false)
  play(spray, 0.25, roll(0.6, 0.9), 0.08)
end

---Plays something that hits the ground.
---@param given fx.PlopOptions Its `depth` does not count.
function Soundscape:knock(given)
  local o = options.check("soundscape:knock", given, PLOP)
  options.vector("soundscape:knock", o, 3, "position")
  if o.speed <= 0 or o.radius <= 0 then return end
  made(self, "knock", fx.tick % 4):play {
    position = o.position,
    radius = 2,
    gain = 0.6 * loudness(self, o),
    pitch = math.min(math.max(math.sqrt(0.05 / o.radius), 0.35), 2.5),
    delay = o.delay,
  }
end

---Plays a `plop` for each new impact. Call it just before `impacts.update`.
---@param list fx.Impact[]
---@param level? number|fun(x: number, z: number): number The water's height. Default 0.
function Soundscape:impacts(list, level)
  local new = {}
  for _, impact in ipairs(list) do
    if impact.distance == 0 then new[#new + 1] = impact end
  end
  for i, impact in ipairs(new) do
    local height = type(level) == "function" and level(impact.x, impact.z) or tonumber(level) or 0
    self:plop {
      position = { impact.x, height, impact.z },
      speed = impact.speed,
      radius = impact.radius,
      depth = impact.depth,
      delay = (i - 1) % 8 * 0.0013, -- equal ones must not add up
      gain = 1 / math.sqrt(#new),
    }
  end
end

---Plays a strike's thunder, which comes 2.92 s a kilometre after its flash: a crack from near by, a
---dull roll from afar, and nothing past 20 km. Call it once, while loading or in `update`.
---@param strike fx.Strike
function Soundscape:thunder(strike)
  local distance = strike.distance
  local delay = strike.time + distance * THUNDER_S_PER_M - fx.time
  if distance > THUNDER_REACH_M or delay < 0 or delay > 1e8 then return end
  local roll = dice.new(strike.time)
  local seed, near = math.floor(roll(0, 4)), math.exp(-distance / 900)
  local gain = self.gain * 0.42 * (1 + distance / 1500) ^ -0.7
  local voice = { position = strike.direction * 1e4, radius = 1e4, delay = delay, gain = gain }
  voice.pitch = roll(0.92, 1.08) * (0.6 + 0.6 * math.exp(-distance / 4000))
  fx.cache("rumble", recipes.rumble, seed, near > 0.2):play(voice)
  voice.pitch, voice.gain = roll(0.92, 1.08) * (0.5 + 0.6 * near), gain * near
  if near > 0.02 then fx.cache("crack", recipes.crack, seed):play(voice) end
end

return soundscape
