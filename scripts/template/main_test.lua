-- Run these with `rainbox test`.
local SMALL = { size = { 320, 180 }, quality = "low" }

fx.test("space drops a ball, which splashes at the speed of its fall", function(t)
  local scene = t:open("main.lua", SMALL)
  scene:input { space = true }
  scene:step(50)
  t:near(scene:state("world").impacts[1].speed, math.sqrt(2 * 9.81 * 2.85), 0.1)
end)

fx.test("the rain shows", function(t)
  local scene = t:open("main.lua", SMALL)
  scene:step()
  local rainy = scene:image()
  scene:set("rain", 0)
  scene:step()
  t:ok(t:difference(scene, rainy) > 0.01)
  -- To keep a look that you like, add this line and run `rainbox test --update` once:
  -- t:snapshot(scene, "dry")
end)
