--- The front of a melt: a height that sinks, with lumps. melt_front.glsl has the same sum.
local front = {}

-- Wavelength as a share of the thing's width, heading, phase, and its drift over the whole melt, and
-- steepness.
local WAVES = {
  { 2.1, 0.5, 1.0, 7, 0.2 },
  { 0.95, 2.6, 4.1, -9, 0.2 },
  { 0.6, 4.9, 2.3, 11, 0.17 },
  { 0.39, 1.5, 5.2, -8, 0.12 },
  { 0.27, 3.7, 0.4, 13, 0.1 },
}

---@class fx.MeltFront
---@field top number The thing's height, in metres.
---@field width number
---@field lumps number 0 for a flat front.
---@field full_rounding number Metres.
---@field height number Now, as are `rounding` and `waves`.
---@field rounding number
---@field waves number[][] Wave numbers along x and z, phase and amplitude.

---@param top number
---@param width number
---@param lumps number
---@param rounding number
---@return fx.MeltFront
function front.new(top, width, lumps, rounding)
  local new = { top = top, width = width, lumps = lumps, full_rounding = rounding, waves = {} }
  for i = 1, #WAVES do
    new.waves[i] = { 0, 0, 0, 0 }
  end
  front.move(new, 0)
  return new
end

---Lumps and rounding grow from nothing and die away, so the thing starts whole and ends gone.
---@param now fx.MeltFront
---@param progress number From 0 to 1.
function front.move(now, progress)
  local strength = math.min(progress / 0.12, (1 - progress) / 0.12, 1)
  local span = math.min(now.width, 0.8 * now.top) -- so that no lump reaches the floor
  now.height, now.rounding = now.top * (1 - progress), now.full_rounding * strength
  for i, shape in ipairs(WAVES) do
    local wave, number = now.waves[i], 2 * math.pi / (shape[1] * now.width)
    wave[1], wave[2] = number * math.cos(shape[2]), number * math.sin(shape[2])
    wave[3] = shape[3] + shape[4] * progress
    wave[4] = now.lumps * strength * shape[5] * shape[1] * span / (2 * math.pi)
  end
end

---@param now fx.MeltFront
---@param u fx.Uniforms For melt_front.glsl.
function front.send(now, u)
  u.u_melt_height, u.u_melt_rounding, u.u_melt_waves = now.height, now.rounding, now.waves
end

---@param now fx.MeltFront
---@param x number
---@param z number
---@return number
function front.height(now, x, z)
  local height, waves = now.height, now.waves
  for i = 1, #waves do
    local wave = waves[i]
    height = height + wave[4] * math.sin(wave[1] * x + wave[2] * z + wave[3])
  end
  return height
end

return front
