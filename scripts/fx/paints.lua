---Paints for `fx.builder` that `fx.scenery` and `fx.world` know how to draw: brick, plaster, iron,
---gloss paint, things that glow.
---
---```lua
---local paints = require("fx.paints")
---b:box(paints.new("brick"), { -3, 0, 0 }, { 3, 2, 0.3 })
---b:tube(paints.iron, { { -3, 2.4, 0 }, { 3, 2.4, 0 } }, 0.02)
---```
---
---A paint's group picks its pattern and shader. Its data is its roughness, how metallic it is, its
---glow in cd/m² by night, and how much dirt it gathers.
local options = require("fx.internal.options")
local surfaces = require("fx.surfaces")

local paints = {}

local KINDS = { plain = { 0.5, 0.5, 0.5 }, cloth = { 0.5, 0.45, 0.35 } }
for name, color in pairs(surfaces.COLORS) do
  KINDS[name] = color
end

---A paint with a pattern, or with none.
---@param kind fx.SurfaceName|"plain"|"cloth" Light shines through cloth, and both its sides show.
---@param color? fx.Vector Linear RGB. Default: one that suits the kind.
---@param roughness? number Default 0.7.
---@param metal? number Default 0.
---@return fx.Paint
function paints.new(kind, color, roughness, metal)
  local usual = options.one_of("paints.new", "kind", kind, KINDS)
  local dirt = surfaces.COLORS[kind] and 1 or 0.8
  return { group = kind, color = color or usual, data = { roughness or 0.7, metal or 0, 0, dirt } }
end

---Gloss paint, wet with rain.
---@param color number[]
---@return fx.Paint
function paints.gloss(color)
  return paints.new("plain", color, 0.3)
end

---Something that shines with its own colour.
---@param color number[]
---@param luminance number cd/m² by night.
---@param group? "plain"|"bulbs"|"indoors" Bulbs are off by day; what is indoors takes no other light. Default "plain".
---@return fx.Paint
function paints.glowing(color, luminance, group)
  return { group = group or "plain", color = color, data = { 0.4, 0, luminance, 0 } }
end

---A distant tower block, with storeys of windows painted on, some of them lit.
---@param grey number The albedo of its walls.
---@return fx.Paint
function paints.tower(grey)
  return { group = "towers", color = { grey, 0, 0 } }
end

---The colour of a filament lamp.
paints.WARM = { 1, 0.62, 0.28 }
---The colour of a white LED.
paints.COLD = { 0.72, 0.9, 1 }

---Black iron. Beside it are `steel`, `brass`, `rubber`, `white`, `wood`, `bark`, `slate`, `clay`,
---`limestone` and `bulb`.
paints.iron = paints.new("plain", { 0.012, 0.014, 0.016 }, 0.25)
paints.steel = paints.new("plain", { 0.3, 0.32, 0.33 }, 0.4, 0.5)
paints.brass = paints.new("plain", { 0.7, 0.5, 0.2 }, 0.3, 1)
paints.rubber = paints.new("plain", { 0.012, 0.012, 0.013 }, 0.55)
paints.white = paints.gloss { 0.7, 0.69, 0.65 }
paints.wood = paints.new("timber", { 0.16, 0.1, 0.06 }, 0.45)
paints.bark = paints.new("timber", { 0.085, 0.075, 0.055 }, 0.55)
paints.slate = paints.new("tile", { 0.045, 0.05, 0.06 }, 0.35)
paints.clay = paints.new("plaster", { 0.33, 0.13, 0.07 })
paints.limestone = paints.new("plaster", { 0.38, 0.35, 0.3 })
paints.bulb = paints.glowing(paints.COLD, 1500, "bulbs")

---The `paints` for `pole.build`.
paints.pole = {
  wood = paints.new("timber", { 0.13, 0.095, 0.07 }, 0.5),
  steel = paints.steel,
  porcelain = paints.white,
  cable = paints.rubber,
  bulb = paints.bulb,
}

---Lists of the walls that suit each style of `fx.facade`.
paints.walls = {
  sash = {
    paints.new("brick", { 0.2, 0.08, 0.055 }),
    paints.new("brick", { 0.36, 0.25, 0.14 }),
    paints.new("brick", { 0.17, 0.075, 0.055 }),
    paints.new("brick", { 0.25, 0.115, 0.075 }),
  },
  casement = {
    paints.new("plaster", { 0.56, 0.47, 0.32 }),
    paints.new("stone", { 0.44, 0.39, 0.31 }),
    paints.new("plaster", { 0.28, 0.37, 0.36 }),
    paints.new("plaster", { 0.42, 0.31, 0.24 }),
    paints.new("plaster", { 0.56, 0.55, 0.5 }),
  },
  modern = {
    paints.new("tile", { 0.36, 0.33, 0.27 }, 0.4),
    paints.new("tile", { 0.17, 0.23, 0.23 }, 0.35),
  },
}

return paints
