-- The bundled ten-second shot.
local STORM = "../../scripts/scenes/shot/storm.preset"

fx.test("the shot fades in, has three takes and a tune, and its storm builds", function(t)
  local scene = t:open("shot", { size = { 320, 180 }, quality = "low", preset = STORM })
  t:equal(scene:image():max(), 0)
  local tune = scene:sound(0.3)
  t:ok(
    tune:rms { low = 190, high = 250 } > 2 * tune:rms { low = 400, high = 460 },
    "its first note"
  )
  for _, take in ipairs { { "hydrant", 1.3 }, { "car", 5 }, { "ball", 8.9 } } do
    scene:seek(take[2])
    t:snapshot(scene, take[1])
  end
  t:finite(scene)
  t:near(scene:state("world").weather.rate, 80 - 20 * 1.9 / 3, 3)
end)
