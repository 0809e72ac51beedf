-- The street's paints. A paint's group picks its pattern and shader (see stage.lua), and its data
-- is roughness, metal, glow in cd/m² by night, and how much dirt it gathers.
local paints = {}

local PATTERNED = { brick = true, plaster = true, stone = true, tile = true, timber = true }

---@param group string
---@param color number[]
---@param roughness? number
---@param metal? number
---@return fx.Paint
function paints.new(group, color, roughness, metal)
  local dirt = PATTERNED[group] and 1 or 0.8
  if fx.quality == "low" and PATTERNED[group] then group = "plain" end
  return { group = group, color = color, data = { roughness or 0.7, metal or 0, 0, dirt } }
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
---@param group? string
---@return fx.Paint
function paints.glowing(color, luminance, group)
  return { group = group or "plain", color = color, data = { 0.4, 0, luminance, 0 } }
end

paints.WARM = { 1, 0.62, 0.28 }
paints.COLD = { 0.72, 0.9, 1 }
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

paints.pole = {
  wood = paints.new("timber", { 0.13, 0.095, 0.07 }, 0.5),
  steel = paints.steel,
  porcelain = paints.white,
  cable = paints.rubber,
  bulb = paints.bulb,
}

-- Walls that suit each style of house.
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
