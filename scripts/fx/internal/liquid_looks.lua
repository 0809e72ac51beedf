-- What liquids are like, and the materials that draw them.
local material = require("fx.material")

local looks = {}

-- Viscosity is in m²/s, and tension over density in m³/s². `softens` is the heat at which it gives
-- way, where 1 melts it. `depth` is the metres that give light its colour.
looks.KINDS = {
  water = { viscosity = 1e-6, color = { 0.6, 0.86, 0.93 }, ior = 1.333, depth = 0.045 },
  honey = { viscosity = 7e-3, color = { 0.98, 0.66, 0.16 }, ior = 1.49, depth = 0.012 },
  paint = { viscosity = 1.5e-3, color = { 0.02, 0.12, 0.6 }, depth = 0.001 },
  wax = { viscosity = 1e-3, color = { 0.5, 0.018, 0.014 }, softens = 0.5, depth = 0.006 },
  ice = { viscosity = 1e-6, color = { 0.7, 0.88, 0.97 }, softens = 0.85, ior = 1.32, depth = 0.05 },
  metal = {
    viscosity = 1e-4,
    color = { 0.95, 0.64, 0.3 },
    softens = 0.65,
    metal = true,
    depth = 0.01,
  },
}

---The macros with which a material turns into a kind of liquid.
---@param kind table
---@return table<string, any>
function looks.defines(kind)
  return {
    MATERIAL_MELT = true,
    MATERIAL_LIQUID = true,
    MATERIAL_MESH_OUTPUTS = true,
    LIQUID_METAL = kind.metal or false,
    LIQUID_CLEAR = kind.ior ~= nil,
    LIQUID_FROSTS = kind.ior ~= nil and kind.softens ~= nil,
  }
end

---The options of a material that is all of one kind.
---@param kind table
---@param extra? fx.MaterialOptions
---@param behind? fx.Texture
---@return fx.MaterialOptions
function looks.options(kind, extra, behind)
  local o = { ior = kind.ior, transmission = kind.ior and 1, behind = kind.ior and behind }
  for key, value in pairs(extra or {}) do
    o[key] = value
  end
  return o
end

---The material of a liquid's surface.
---@param kind table
---@param extra? fx.MaterialOptions
---@param behind? fx.Texture
---@return fx.Material
function looks.surface(kind, extra, behind)
  local o, defines = looks.options(kind, extra, behind), looks.defines(kind)
  for name, value in pairs(o.defines or {}) do
    defines[name] = value
  end
  defines.LIQUID_THROUGHOUT = true
  o.vertex, o.defines, o.double_sided = "fx/internal/liquid.vert", defines, false
  return material.new(o)
end

---Stands in for a pass, and makes each draw of a material so many instances.
---@param pass fx.Pass
---@param count integer
---@return fx.Pass
function looks.instanced(pass, count)
  local function draw(_, ...)
    pass:instances(count, ...)
  end
  return { draw = draw } --[[@as fx.Pass]]
end

return looks
