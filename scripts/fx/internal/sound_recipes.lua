-- The samples of fx.soundscape. Each function gives the same sound for the same arguments.
local dice = require("fx.dice")

local recipes = {}

local TAU = 2 * math.pi
local PATTER_RATE = 32000

recipes.PATTER_S = 0.3

-- Noise from -1 to 1 between two frequencies, falling by 12 dB an octave above and 6 below. This is
-- the costly loop, so it has a generator of its own, and all is local.
local function noise(count, rate, low_hz, high_hz, seed)
  local samples, state, first, second, slow = {}, math.floor(seed * 7919) + 1, 0, 0, 0
  local quick_share, slow_share =
    1 - math.exp(-TAU * high_hz / rate), 1 - math.exp(-TAU * low_hz / rate)
  for i = 1, count do
    state = state * 6364136223846793005 + 1442695040888963407 -- Knuth's MMIX
    first = first + quick_share * (state * 2 ^ -63 - first)
    second = second + quick_share * (first - second)
    slow = slow + slow_share * (second - slow)
    samples[i] = second - slow
  end
  return samples
end

local function silence(count)
  local samples = {}
  for i = 1, count do
    samples[i] = 0.0
  end
  return samples
end

---@param samples number[]
---@param rate integer
---@param measure "peak"|"rms"
---@return fx.Sound sound With that measure at 1.
local function normalized(samples, rate, measure)
  local rough = fx.sound.new { samples = samples, rate = rate }
  local scale = 1 / rough[measure](rough)
  for i = 1, #samples do
    samples[i] = samples[i] * scale
  end
  return fx.sound.new { samples = samples, rate = rate }
end

-- Adds a sine that dies at `decay` a second, and whose frequency gains `rise` of itself a second.
local function ring(samples, rate, at_s, amplitude, hz, decay, rise)
  local first, sin = math.floor(at_s * rate), math.sin
  local keep, turn = math.exp(-decay / rate), TAU * hz / rate
  local bend = (rise or 0) / rate / 2
  for i = 1, math.min(math.ceil(7 / decay * rate), #samples - first) do -- to -60 dB
    samples[first + i] = samples[first + i] + amplitude * sin(turn * (i - 1) * (1 + bend * (i - 1)))
    amplitude = amplitude * keep
  end
end

-- Adds a stretch of some noise, which dies at `decay` a second.
local function tap(samples, rate, at_s, amplitude, grit, roll, decay)
  local first, keep = math.floor(at_s * rate), math.exp(-decay / rate)
  local count = math.min(math.ceil(7 / decay * rate), #samples - first, #grit)
  local from = math.floor(roll(0, #grit - count))
  for i = 1, count do
    samples[first + i] = samples[first + i] + amplitude * grit[from + i]
    amplitude = amplitude * keep
  end
end

-- Van den Doel's bubble.
local function bubble_decay(radius)
  return 0.13 / radius + 0.0072 * radius ^ -1.5
end

local function bubble(samples, rate, at_s, amplitude, radius)
  local decay = bubble_decay(radius)
  ring(samples, rate, at_s, amplitude, 3 / radius, decay, 0.1 * decay)
end

---@param radius number Metres.
---@return fx.Sound
function recipes.bubble(radius)
  local rate = math.min(math.max(math.floor(3 / radius) * 8, 1000), 384000)
  local samples = silence(math.ceil(7 / bubble_decay(radius) * rate))
  bubble(samples, rate, 0, 1, radius)
  return fx.sound.new { samples = samples, rate = rate }
end

---Steady noise to loop. Its level is left to `rms`, to save a pass over it.
---@param seconds number
---@param rate integer
---@param low_hz number
---@param high_hz number
---@return fx.Sound
function recipes.wash(seconds, rate, low_hz, high_hz)
  local count, lap = math.floor(seconds * rate), rate // 50
  local samples = noise(count + lap, rate, low_hz, high_hz, rate)
  for i = lap, 1, -1 do -- its end fades into its start, at an even power
    local share = i / lap
    samples[i] = samples[i] * math.sqrt(share) + table.remove(samples) * math.sqrt(1 - share)
  end
  return fx.sound.new { samples = samples, rate = rate }
end

-- What one drop does to each surface: the band and the decay of its tap, and what rings after it.
local SURFACES = {
  stone = { low = 1800, high = 7000, decay = 900, drops = 7 },
  soil = { low = 500, high = 2200, decay = 420, drops = 7 },
  wood = { low = 600, high = 3000, decay = 700, drops = 6, modes = { 410, 930 }, damping = 150 },
  cloth = { low = 150, high = 1100, decay = 260, drops = 6, modes = { 190 }, damping = 130 },
  metal = {
    low = 2000,
    high = 8000,
    decay = 1400,
    drops = 4,
    modes = { 780, 1870, 3310 },
    damping = 75,
  },
  water = {
    low = 2500,
    high = 9000,
    decay = 1500,
    drops = 7,
    bubbles = { 0.0004, 0.0022 },
    share = 0.45,
  },
  gutter = {
    low = 500,
    high = 3000,
    decay = 220,
    drops = 16,
    bubbles = { 0.0015, 0.007 },
    share = 1,
  },
}

local function muffle(samples, rate, hz)
  local share, first, second = 1 - math.exp(-TAU * hz / rate), 0, 0
  for i = 1, #samples do
    first = first + share * (samples[i] - first)
    second = second + share * (first - second)
    samples[i] = second
  end
end

---A handful of drops on one surface, with a peak of 1.
---@param name string
---@param seed integer
---@param muffled boolean As it sounds through a roof.
---@return fx.Sound
function recipes.patter(name, seed, muffled)
  local surface, roll, rate = SURFACES[name], dice.new(seed + #name / 16), PATTER_RATE
  local samples = silence(math.floor((recipes.PATTER_S + 0.1) * rate))
  local grit = noise(1500, rate, surface.low, surface.high, seed)
  for _ = 1, surface.drops do
    local at_s, size = roll(0, recipes.PATTER_S), 0.15 + 0.85 * roll() ^ 3 -- most drops are small
    tap(samples, rate, at_s, size, grit, roll, surface.decay / (0.6 + size))
    for _, hz in ipairs(surface.modes or {}) do
      ring(samples, rate, at_s, size * roll(0.08, 0.3), hz * roll(0.85, 1.18), surface.damping)
    end
    if surface.bubbles and roll() < surface.share then
      local least, most = table.unpack(surface.bubbles)
      local radius = least * (most / least) ^ roll()
      bubble(samples, rate, at_s + 0.003, roll(0.3, 0.7) * (radius / most) ^ 0.5, radius)
    end
  end
  if muffled then muffle(samples, rate, 900) end
  return normalized(samples, rate, "peak")
end

---The slap of something on water, with a peak of 1.
---@param seed integer
---@return fx.Sound
function recipes.slap(seed)
  local rate, roll = 24000, dice.new(seed)
  local samples, grit = silence(rate // 5), noise(rate // 4, rate, 700, 3500, seed)
  tap(samples, rate, 0, 1, grit, roll, 260)
  tap(samples, rate, 0.004, 0.3, grit, roll, 36)
  return normalized(samples, rate, "peak")
end

---A hand-sized thing on hard ground, with a peak of 1.
---@param seed integer
---@return fx.Sound
function recipes.knock(seed)
  local rate, roll = 16000, dice.new(seed)
  local samples = silence(rate // 8)
  tap(samples, rate, 0, 1.5, noise(rate // 20, rate, 400, 2200, seed), roll, 500)
  for _, hz in ipairs { 240, 570, 1130 } do
    ring(samples, rate, 0, roll(0.3, 0.6), hz * roll(0.9, 1.1), 45 + hz / 8)
  end
  return normalized(samples, rate, "peak")
end

-- Each bend of the bolt is heard at its own time, as a clap that swells and dies.
local function clap(samples, rate, roll, count, first_attack_s, clap_s)
  local seconds, step = #samples / rate, rate // 200
  local swells = silence(#samples // step + 2)
  for i = 1, count do
    local at_s = i == 1 and 0 or 0.6 * seconds * roll() ^ 1.6
    local attack_s = i == 1 and first_attack_s or first_attack_s + clap_s * roll(0.05, 0.4)
    local size, decay_s = i == 1 and 1 or roll(0.2, 0.8), clap_s * roll(0.5, 1.5)
    for j = math.ceil(at_s * 200) + 1, #swells do
      local age = math.max((j - 1) / 200 - at_s, 0)
      swells[j] = swells[j] + size * math.min(age / attack_s, 1) * math.exp(-age / decay_s)
      if age > 7 * decay_s then break end
    end
  end
  for i = 1, #samples do
    local j, share = (i - 1) // step + 1, (i - 1) % step / step
    local left = 1 - i / #samples
    samples[i] = samples[i] * (swells[j] + (swells[j + 1] - swells[j]) * share) * left * left
  end
end

---Thunder's long roll, with a peak of 1.
---@param seed integer
---@param sharp boolean It starts at once.
---@return fx.Sound
function recipes.rumble(seed, sharp)
  local rate = 3000
  local samples = noise(10 * rate, rate, 35, 130, seed)
  clap(samples, rate, dice.new(seed), 14, sharp and 0.02 or 0.3, 0.8)
  return normalized(samples, rate, "peak")
end

---The crack of a near bolt, with a peak of 1.
---@param seed integer
---@return fx.Sound
function recipes.crack(seed)
  local rate = 16000
  local samples = noise(2 * rate, rate, 200, 2600, seed)
  clap(samples, rate, dice.new(seed), 16, 0.002, 0.07)
  return normalized(samples, rate, "peak")
end

return recipes
