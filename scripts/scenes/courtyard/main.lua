-- A cobbled courtyard in the rain: three glTF models in a world, and no shader.
local furniture, house = require("fx.furniture"), require("fx.house")
fx.param("night", true)
fx.param("rain", 12, { min = 0, max = 100, help = "In mm/h" })
local RED, CREAM, BLUE = { 0.3, 0.025, 0.02 }, { 0.5, 0.45, 0.35 }, { 0.02, 0.05, 0.1 }
local SHOPS = {
  [1] = { name = "BAR LUNA", tables = true, awning = { BLUE, CREAM }, notice = "OPEN" },
  [2] = { name = "TOYS", goods = "toys", color = RED },
  [4] = { name = "BOOKS", goods = "books", light = { 0.6, 0.9, 1 } },
  [5] = { name = "BAKERY", goods = "bread", awning = { RED, CREAM }, sign = { text = "PIES" } },
}
local world = require("fx.world").new { night = fx.params.night, lens = true }
world:ground { size = 30, surface = "cobbles" }
world:build(function(b)
  for i = 1, 11 do -- three plots to a side, and the first is a way out
    local o = { width = 6, storeys = 3 - i % 2, shop = SHOPS[i], seed = i + 20 }
    o.rotation, o.style = i // 3 * 90, i % 2 == 0 and "sash" or "casement"
    o.position = fx.mat4.rotation({ 0, 1, 0 }, math.rad(o.rotation)):point(i % 3 * 6 - 9, 0, -9)
    house.build(b, o)
  end
  house.build(b, { position = { -22, 0, -32 }, width = 18, style = "sash", seed = 20 })
  require("fx.tree").build(b, { position = { -7.5, 0, -12 }, height = 8, seed = 3 })
  furniture.build(b, "lantern", { position = { 2.9, 0, -3.6 } })
  furniture.festoon(b, { from = { -9, 6, 2 }, to = { 4, 6.5, -9 } })
  furniture.festoon(b, { from = { -9, 6.5, -6 }, to = { 9, 6, -4 } })
end)
world:add("van.glb", { position = { -4.6, 0, 0.6 }, rotation = 75 })
world:add("fountain.glb", { position = { -0.8, 0, -2.8 } })
world:add("walker.glb", { clip = "walk", path = { { -4, -4 }, { -1.8, 0 }, { 3, 0 } } })
world:lamp { position = { -2.5, 5, -3.5 }, lumens = 3500, color = { 0.75, 0.9, 1 } }
world:lamp { position = { -1.5, 6, 2.5 }, lumens = 1600, color = { 0.7, 0.85, 1 } }
world:text("Café", { position = { 0, 4, -8.2 }, height = 1, neon = true, color = { 1, 0.1, 0.4 } })
local camera = fx.camera { position = { 3, 1.1, 7.2 }, target = { -1.6, 1.6, -3 }, fov = 48 }
function fx.update(dt)
  world.rain = fx.params.rain
  world:update(dt)
end
function fx.draw()
  world:draw(camera)
end
