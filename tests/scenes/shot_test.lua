-- The bundled ten-second shot.
local STORM = "../../scripts/scenes/shot/storm.preset"

fx.test("the shot fades in, plays its tune, and ends on the ball in a storm", function(t)
  local scene = t:open("shot", { size = { 320, 180 }, quality = "low", preset = STORM })
  t:equal(scene:image():max(), 0)
  local tune = scene:sound(0.3)
  t:ok(
    tune:rms { low = 190, high = 250 } > 2 * tune:rms { low = 400, high = 460 },
    "its first note"
  )
  scene:seek(8.9)
  t:snapshot(scene, "ball")
  t:finite(scene)
  t:near(scene:state("world").weather.rate, 80 - 20 * 1.9 / 3, 3)
end)
