---Wooden utility poles, with crossarms, insulators, and a transformer or a lamp if wanted.
---
---```lua
---local b, pole = require("fx.builder").new(), require("fx.pole")
---local near = pole.build(b, { position = { 4, 0, 0 }, lamp = true })
---local far = pole.build(b, { position = { 4, 0, -30 }, transformer = true, seed = 2 })
---local mesh, cables = b:mesh(), require("fx.wires").mesh(pole.wires(near, far))
---local light = require("fx.lighting").new({ night = true, lamps = { { position = near.lamp } } })
---```
local builder = require("fx.builder")
local dice = require("fx.dice")
local options = require("fx.internal.options")

local pole = {}

---@class fx.PoleOptions
---@field position? fx.Vector Of its foot. Default the origin.
---@field height? number Metres, at least 8. Default 10.
---@field turn? number Radians about y. Unturned, the wires run along z and the lamp reaches to -x. Default 0.
---@field lean? number The most that it leans, in radians. Default 2°.
---@field lamp? boolean A lamp on an arm, 7 m up. Default false.
---@field transformer? boolean Default false.
---@field seed? number Default 1.
---@field paints? table<string, fx.Paint> Replaces any of `wood`, `steel`, `porcelain`, `cable` and `bulb`.

---@class fx.Pole
---@field hooks fx.vec3[] Where wires are tied: the power lines first, then three thicker cables.
---@field lamp? fx.vec3 Just under the lamp's face.

local PAINTS = {
  wood = { color = { 0.12, 0.085, 0.06 } },
  steel = { color = { 0.3, 0.32, 0.33 } },
  porcelain = { color = { 0.55, 0.52, 0.48 } },
  cable = { color = { 0.02, 0.02, 0.02 } },
  bulb = { color = { 0.9, 0.85, 0.7 } },
}
local INSULATOR =
  { 0.015, 0, 0.015, 0.06, 0.06, 0.06, 0.03, 0.11, 0.055, 0.12, 0.028, 0.17, 0.035, 0.2, 0, 0.22 }
local CABLES = 3

local function crossarm(b, paints, y, reach, pins, hooks)
  b:box(paints.wood, { -reach, y - 0.06, 0.09 }, { reach, y + 0.06, 0.19 }, 0.01)
  for side = -1, 1, 2 do
    b:tube(paints.steel, { { 0, y - 0.65, 0.12 }, { side * reach * 0.6, y, 0.2 } }, 0.016, 4)
  end
  for _, share in ipairs(pins) do
    local x = share * reach
    local profile = b.coarse and { 0.05, 0, 0.03, 0.22 } or INSULATOR
    b:lathe(paints.porcelain, { x, y + 0.06, 0.14 }, profile, 8)
    hooks[#hooks + 1] = b:place({ x, y + 0.24, 0.14 })
  end
end

local function transformer(b, paints, y)
  local tank = { 0, 0, 0.25, 0, 0.28, 0.04, 0.28, 0.85, 0.3, 0.86, 0.3, 0.9, 0.15, 0.97, 0, 0.98 }
  b:lathe(paints.steel, { 0.1, y, 0.42 }, tank, 16)
  if b.coarse then return end
  for side = -1, 1, 2 do
    local x = 0.1 + 0.14 * side
    b:box(paints.steel, { -0.1, y + 0.42 + 0.25 * side, 0 }, { 0.2, y + 0.5 + 0.25 * side, 0.3 })
    b:lathe(paints.porcelain, { x, y + 0.9, 0.42 }, INSULATOR, 8)
    local lead =
      { { x, y + 1.1, 0.42 }, { x + 0.25 * side, y + 1.35, 0.5 }, { 0.5 * side, y + 1.9, 0.14 } }
    b:tube(paints.cable, builder.curve(lead, 4), 0.011, 4)
  end
end

local function lamp(b, paints)
  local arm = { { 0, 6.1, 0 }, { -0.6, 6.7, 0 }, { -1.4, 7.03, 0 }, { -2.1, 7.1, 0 } }
  b:tube(paints.steel, builder.curve(arm, b.coarse and 1 or 4), 0.032, 8)
  b:tube(paints.steel, { { 0, 7.1, 0 }, { -1.3, 7.02, 0 } }, 0.014, 4)
  b:push(fx.mat4.translation(-2.4, 7.05, 0) * fx.mat4.scaling(2.2, 1, 1))
  b:lathe(paints.steel, { 0, 0, 0 }, { 0, 0, 0.18, 0, 0.17, 0.06, 0.11, 0.13, 0, 0.15 })
  b:lathe(paints.bulb, { -0.03, 0, 0 }, { 0, -0.1, 0.08, -0.075, 0.125, 0 })
  b:pop()
  return b:place({ -2.46, 6.92, 0 })
end

-- Steps, bands, a conduit and a coil of spare cable.
local function fittings(b, paints, height, roll)
  for step = 0, math.floor((height - 4.5) / 0.45) do
    local y, side = 3 + 0.45 * step, step % 2 * 2 - 1
    b:tube(
      paints.steel,
      { { 0, y, 0 }, { 0.26 * side, y, 0 }, { 0.28 * side, y + 0.04, 0 } },
      0.009,
      4
    )
  end
  for _, y in ipairs({ 0.9, 2.4, 5.4, 6.1, 7.1 }) do
    local r = 0.155 - 0.05 * y / height
    b:lathe(paints.steel, { 0, y, 0 }, { r, 0, r, 0.04 })
  end
  b:tube(paints.cable, { { -0.08, 0, 0.155 }, { -0.06, height - 4, 0.13 } }, 0.022, 6)
  b:box(paints.steel, { -0.15, 4.3, 0.12 }, { 0.15, 4.8, 0.3 }, 0.015)
  local coil = {}
  for i = 0, 36 do
    local r = 0.27 + roll(0, 0.04)
    coil[i + 1] =
      { r * math.sin(i * 0.52), height - 4.75 + r * math.cos(i * 0.52), 0.15 + 0.002 * i }
  end
  b:tube(paints.cable, coil, 0.012, 4)
end

---Adds a pole to a builder.
---@param b fx.Builder
---@param given? fx.PoleOptions
---@return fx.Pole
function pole.build(b, given)
  local o = options.check("pole.build", given, {
    position = { 0, 0, 0 },
    height = 10,
    turn = 0,
    lean = math.rad(2),
    lamp = false,
    transformer = false,
    seed = 1,
    paints = {},
  })
  if o.height < 8 then error("pole.build: option 'height' must be at least 8", 2) end
  local paints, roll = options.check("pole.build: paints", o.paints, PAINTS), dice.new(o.seed)
  local heading, at = roll(0, 2 * math.pi), o.position
  local lean = fx.mat4.rotation({ math.cos(heading), 0, math.sin(heading) }, o.lean * roll(0.3, 1))
  b:push(fx.mat4.translation(at[1], at[2], at[3]) * lean * fx.mat4.rotation({ 0, 1, 0 }, o.turn))
  local top, shaft, made = o.height, {}, { hooks = {} }
  for i = 0, 5 do
    shaft[2 * i + 1], shaft[2 * i + 2] = 0.15 - 0.01 * i, i == 0 and -0.2 or top * i / 5
  end
  table.move({ 0, top + 0.04 }, 1, 2, #shaft + 1, shaft)
  b:lathe(paints.wood, { 0, 0, 0 }, shaft, 14)
  crossarm(b, paints, top - 0.35, 1.1, { -0.92, -0.35, 0.92 }, made.hooks)
  crossarm(b, paints, top - 1.35, 0.9, { -0.9, -0.45, 0.55, 0.9 }, made.hooks)
  for i = 1, CABLES do
    made.hooks[#made.hooks + 1] = b:place({ -0.14, top - 3.3 - 0.35 * i, 0 })
  end
  if o.transformer then transformer(b, paints, top - 3.1) end
  if o.lamp then made.lamp = lamp(b, paints) end
  if not b.coarse then fittings(b, paints, top, roll) end
  b:pop()
  return made
end

---The wires between two poles, each with its own sag, for `wires.mesh`.
---@param from fx.Pole
---@param to fx.Pole
---@return fx.Wire[]
function pole.wires(from, to)
  local list, roll = {}, dice.new(from.hooks[1].x + from.hooks[1].z)
  for i, hook in ipairs(from.hooks) do
    local thick = i > #from.hooks - CABLES
    list[i] = {
      from = hook,
      to = to.hooks[i],
      sag = hook:distance(to.hooks[i]) * (thick and roll(0.018, 0.04) or roll(0.012, 0.028)),
      diameter = thick and roll(0.02, 0.036) or 0.015,
    }
  end
  return list
end

return pole
