local FOLDER = "../../scripts/scenes/coral/"

local function open(t, set)
  return t:open("coral", { size = { 160, 90 }, quality = "low", set = set })
end

fx.test("a step is Gray and Scott's, with diffusion between neighbours", function(t)
  local function row(data)
    return fx.texture.new { size = { 2, 1 }, format = "rgba32f", data = data }
  end
  local after = row()
  fx.pass({ target = after }):fill(fx.shader { fragment = FOLDER .. "react.frag" }, {
    u_chemicals = row { 0.5, 0.25, 0, 0, 1, 0, 0, 0 },
    u_before = row { 0, 0, 0, 0, 0, 1, 1, 0 },
    u_after = row { 1, 0, 0, 0, 1, 1, 1, 0 },
    u_feed = 0.04,
    u_kill = 0.06,
  })
  local image, eaten = after:read(), 0.5 * 0.25 ^ 2
  local food, coral = 0.09 * 0.5, 0.045 * 0.25 -- what diffuses
  t:near(
    { image:pixel(0, 0) },
    { 0.5 + food - eaten + 0.04 * 0.5, 0.25 - coral + eaten - 0.1 * 0.25, 0, 1 }
  )
  t:near({ image:pixel(1, 0) }, { 1 - food, coral, 0, 1 })
end)

-- The share of the cells that coral holds.
local function covered(scene)
  local image = scene:texture("chemicals"):read()
  local count, width, height = 0, image:size()
  for i = 0, width * height - 1 do
    if select(2, image:pixel(i % width, i // width)) > 0.15 then count = count + 1 end
  end
  return count / (width * height)
end

fx.test("coral spreads over a loaded model of a few triangles, unless it dies too fast", function(t)
  -- It can live only while kill < √feed / 2 - feed, which is 0.04 for a feed of 0.01.
  local dying = open(t, { model = "models/tiny_wedge.obj", feed = 0.01, kill = 0.07 })
  dying:step(30)
  t:equal(covered(dying), 0)

  local scene = open(t, { model = "models/tiny_wedge.obj" })
  local seeds = covered(scene)
  scene:step(60)
  t:finite(scene:texture "chemicals")
  t:ok(covered(scene) > 1.5 * seeds, ("from %g to %g"):format(seeds, covered(scene)))
end)

fx.test("the knot grows ridges", function(t)
  local scene = open(t)
  scene:step(60)
  t:snapshot(scene, "one-second")
end)
