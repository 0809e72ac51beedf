-- Where the puddle of a thing that melts in a world lies.

-- The fall from the foot of a cube of 0.5 m, which stands 2 m up over a box of that size.
local function fall_over(size)
  local world = require("fx.world").new { skyline = false, quality = "low" }
  world:ground { height = 0.25 }
  if size then world:add(fx.mesh.box { size = size }, { position = { 0, size[2] / 2, 0 } }) end
  local melt = { progress = 0.5, drips = 0, triangles = 100 }
  local cube = world:add(fx.mesh.box(), { position = { 0, 2, 0 }, size = 0.5, melt = melt })
  for name in pairs(world.passes) do
    world.passes[name] = name == "shadows" and world.passes[name]
  end
  world:draw(fx.camera())
  return cube.thing.fall
end

fx.test("a melt's puddle lies on the ground or a table, and passes a narrow plinth by", function(t)
  t:near(fall_over(nil), 1.75, 1e-4, "the ground")
  t:near(fall_over { 6, 1.5, 6 }, 0.5, 1e-4, "a table")
  t:near(fall_over { 0.5, 2, 0.5 }, 1.75, 1e-4, "a plinth")
end)
