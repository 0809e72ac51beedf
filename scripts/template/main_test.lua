-- Run these with `rainbox test`.

fx.test("a wobble loses 2% a tick", function(t)
  local scene = t:open "main.lua"
  scene:step(60)
  t:near(scene:state().wobble, 0.98 ^ 60, 1e-9)
end)

fx.test("space pokes the drop, and it shows", function(t)
  local scene = t:open("main.lua", { size = { 320, 180 } })
  local calm = t:open("main.lua", { size = { 320, 180 } })
  scene:step(119)
  scene:input { space = true }
  scene:step()
  calm:step(120)
  t:equal(scene:state().wobble, 1)
  t:ok(t:difference(scene, calm) > 0.01)
  -- To keep a look that you like, add this line and run `rainbox test --update` once:
  -- t:snapshot(scene, "poked")
end)
