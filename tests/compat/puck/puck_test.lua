local SMALL = { 64, 36 }

fx.test("a kick carries the puck a geometric series", function(t)
  local scene = t:open("puck.lua", { size = SMALL })
  scene:input { space = true }
  scene:step(30)
  t:equal(scene:state().kicks, 1)
  t:near(scene:state().position, { 3 / 60 * (1 - 0.95 ^ 30) / 0.05, 0, 0 })
end)

fx.test("the preset loads, and gives way to set", function(t)
  local scene =
    t:open("puck.lua", { size = SMALL, preset = "puck_1.preset", set = { friction = 1 } })
  t:near(scene:params(), { friction = 1, trail = true, tint = { 0.2, 0.8, 1 }, shape = "ring" })
end)

fx.test("the recording kicks once, and turns the trail on late", function(t)
  local scene = t:open("puck.lua", { replay = "puck_1.replay" })
  scene:step(145)
  t:near(scene:state().velocity, { 3 * 0.9, 0, 0 })
  t:equal(scene:params().trail, false)
  scene:seek(6)
  t:equal({ scene:state().kicks, scene:params().trail }, { 1, true })
end)

-- These are what the first release gave, which is the promise.
fx.test("random numbers and noise stay the same", function(t)
  local scene = t:open("puck.lua", { size = SMALL, seed = 7 })
  t:near(scene:state "luck", { dealt = 603, rolled = 0.27875122947378428 }, 1e-15)
  scene:input { space = true }
  scene:step()
  t:near(scene:state("luck").rolled, 0.37560037338254704, 1e-15)
  t:near(fx.noise(0.3, 1.7, -2.2), 0.12310232479446635, 1e-12)
end)

fx.test("a misspelt option is an error", function(t)
  t:fails(function()
    fx.mesh.plane { sise = 1 }
  end, "size")
end)
