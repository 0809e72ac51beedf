-- A traffic signal on its post, facing +z. Lamps 1 to 3 are red, amber and green.
local builder = require("fx.builder")
local puppet = require("fx.internal.puppet")

local signal_mesh = {}

local IRON, WHITE =
  puppet.paint({ 0.012, 0.014, 0.016 }, 0.3), puppet.paint({ 0.7, 0.69, 0.65 }, 0.3)

---Each aspect's lamp, the colour of its light, and its height.
signal_mesh.ASPECTS = {
  red = { lamp = 1, color = { 1, 0.03, 0.012 }, y = 3.14 },
  amber = { lamp = 2, color = { 1, 0.36, 0.01 }, y = 2.85 },
  green = { lamp = 3, color = { 0.02, 1, 0.4 }, y = 2.56 },
}

---@param coarse boolean
---@return fx.Mesh
function signal_mesh.build(coarse)
  local b = builder.new { coarse = coarse }
  b:lathe(IRON, { 0, 0, 0 }, { 0.085, 0, 0.085, 1, 0.057, 1.08, 0.057, 3.4, 0, 3.44 })
  b:box(puppet.paint({ 0.6, 0.45, 0.04 }, 0.3), { -0.07, 1.1, 0.04 }, { 0.07, 1.36, 0.15 }, 0.015)
  b:box(WHITE, { -0.235, 2.31, 0.06 }, { 0.235, 3.39, 0.075 }, 0.007)
  b:box(IRON, { -0.21, 2.335, 0.05 }, { 0.21, 3.365, 0.085 })
  b:box(IRON, { -0.15, 2.4, 0.06 }, { 0.15, 3.3, 0.24 }, 0.03)
  for _, name in ipairs { "red", "amber", "green" } do
    local aspect = signal_mesh.ASPECTS[name]
    local lens = puppet.paint(
      { (fx.vec3(aspect.color) * 0.05):unpack() },
      0.21,
      { lamp = aspect.lamp }
    )
    b:push(fx.mat4.translation(0, aspect.y, 0.24) * fx.mat4.rotation({ 1, 0, 0 }, math.pi / 2))
    b:lathe(lens, { 0, 0, 0 }, { 0.1, 0, 0.07, 0.03, 0, 0.045 }, 16)
    b:pop()
    for side = -1, 1, 2 do
      b:sheet(IRON, coarse and 2 or 8, 1, function(u, v)
        local rise = math.sin(u * math.pi)
        return side * 0.115 * math.cos(u * math.pi),
          aspect.y + 0.115 * rise,
          0.24 + v * (0.06 + 0.12 * rise)
      end)
    end
  end
  return b:mesh()
end

return signal_mesh
