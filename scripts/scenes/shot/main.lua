-- A ten-second shot in three takes, with a lens, titles and sound. Try --preset storm.preset.
local furniture, house, track = require("fx.furniture"), require("fx.house"), require("fx.track")
fx.shot { duration = 10, fps = 24 }
fx.param("rain", 25.0, { min = 0, max = 100, help = "In mm/h" })
local world = require("fx.world").new { night = true, blades = 7, motion_blur = true }
world:ground { size = 40, surface = "asphalt", puddles = 0.7 }
world:build(function(b)
  local shops = { [3] = { name = "BOOKS", goods = "books" }, [4] = { name = "BAR LUNA" } }
  shops[5], shops[6] = { name = "TOYS", goods = "toys" }, { name = "BAKERY", goods = "bread" }
  for i = 1, 8 do
    house.build(b, { position = { i * 6 - 30, 0, -7 }, width = 6, shop = shops[i] })
  end
  furniture.build(b, "hydrant", { position = { -0.9, 0, 3 } })
  furniture.festoon(b, { from = { -9, 3.6, -6.5 }, to = { 9, 3.8, -3 }, bulbs = 30 })
end)
world:lamp { position = { 0.5, 4.5, 5.5 }, lumens = 3500, color = { 0.7, 0.85, 1 } }
world:text("Jazz", { position = { -3, 4.3, -5.9 }, height = 1, neon = true })
local lane = { { 28, -1 }, { -28, -1 } }
local taxi = world:traffic({ path = lane, cars = 1, start = 0, speed = 5.2, kinds = { "taxi" } })[1]
world:lightning { time = 6.9, distance = 500 }

local NOTES, tune = { 220, 262, 330, 392, 349, 330, 262, 247 }, {}
for i = 0, 4 * 8000 - 1 do -- two notes a second, from the bar
  local age, hertz = i % 4000 / 8000, NOTES[i // 4000 + 1]
  tune[i + 1] = math.sin(2 * math.pi * hertz * age) * math.min(100 * age, (1 - 2 * age) ^ 3)
end
fx.sound.new({ samples = tune, rate = 8000 }):play { position = { -3, 2, -7 }, loop = true }
local board, meter =
  fx.mesh.box { size = { 1.6, 0.6, 0.02 } }, fx.shader { fragment = "meter.frag" }
local heard = fx.uniforms { u_spectrum = fx.sound.spectrum() }
world:add(function(pass)
  pass:draw(board, meter, heard, -3, 1.7, -6.7)
end, { wet = false })

local rack = track.new { { 1.3, { -0.9, 0.5, 3 } }, { 2.8, { -3, 2, -7 }, ease = "smooth" } }
local rise = { { 0.2, 0.3, 5.4 }, { -0.1, 0.45, 5 }, { -0.2, 0.9, 4.7 } }
local tilt = track.new { { 0, { -2, 0.9, -7 } }, { 4, { -3, 2.6, -7 }, ease = "smooth" } }
local on_car, low = world:follow(taxi, { 0, 0.8, 0 }), { { 1.1, 0.2, 5.6 }, { 0.9, 0.2, 5.3 } }
local camera = require("fx.camera_path").new {
  { time = 0, path = rise, look_at = tilt, focus = rack, focal_length = 35, f_stop = 0.7 },
  { time = 4, position = { 2, 0.7, 7 }, look_at = on_car, focal_length = 45, f_stop = 1.4 },
  { time = 6.25, path = low, look_at = { 0.6, 0.25, 3.6 }, focal_length = 45, f_stop = 1.2 },
}
local titles = require("fx.titles").new {
  fade_in = 1,
  fade_out = 1.2,
  { "AFTER HOURS", from = 8.3, to = 10, position = { 0.76, 0.2 } },
}

function fx.update(dt)
  if fx.tick == 390 then world:drop("ball", { position = { 0.6, 1.2, 3.6 }, radius = 0.1 }) end
  world.rain = fx.params.rain
  world:update(dt)
end

function fx.draw()
  world:draw(camera)
  titles:draw()
end
