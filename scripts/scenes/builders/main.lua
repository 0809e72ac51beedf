-- A house, a tree and a line of poles from the builders.
local house, pole, tree = require("fx.house"), require("fx.pole"), require("fx.tree")

fx.param("style", "casement", { choices = { "sash", "casement", "modern" } })
fx.param("roof", "mansard", { choices = { "flat", "pitched", "mansard" } })
fx.param("storeys", 3, { min = 1, max = 4, step = 1 })

local camera = fx.camera { position = { 9, 4, 26 }, target = { 0, 6, 0 }, fov = 36 }
local world = require("fx.world").new { rain = 0, sun = 4500, fog = 0.004, fog_start = 150 }
world:ground { height = -0.15 }

-- The meshes are kept until the code or the parameters that made them change.
world:build(function(b)
  local style, roof, storeys = fx.params.style, fx.params.roof, fx.params.storeys
  house.build(
    b,
    { position = { -7, 0, 0 }, style = style, roof = roof, storeys = storeys, depth = 7 }
  )
  tree.build(b, { position = { 5, 0, 0 }, seed = fx.seed + 1 })
  local left = pole.build(b, { position = { -11, 0, 4 }, turn = math.pi / 2, lamp = true })
  local right = pole.build(b, { position = { 11, 0, 4 }, turn = math.pi / 2, transformer = true })
  for _, wire in ipairs(pole.wires(left, right)) do
    b:wire(wire)
  end
  b:box(require("fx.paints").new("paving"), { -13, -0.15, -8 }, { 13, 0, 5 }, 0.03)
end)

function fx.draw()
  world:draw(camera)
end
