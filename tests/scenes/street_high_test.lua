-- The street at high quality. Loading it is dear, so one scene serves all of this.
local ACROSS_DRIVERS = { tolerance = 0.05, outliers = 0.02 }

fx.test("at high quality a taxi drives up the street by night", function(t)
  local set = { night = true, simulate = false, lens = false, balls = false }
  local scene = t:open("street", { size = { 192, 108 }, quality = "high", set = set })
  scene:seek(4.5)
  local before = scene:image()
  t:finite(scene)
  t:snapshot(before, "night", ACROSS_DRIVERS)
  local motion = { duration = 0.75, fps = 4, size = 96 }
  motion.tolerance, motion.outliers = ACROSS_DRIVERS.tolerance, ACROSS_DRIVERS.outliers
  t:motion(scene, "taxi", motion)

  local after, changed = scene:image(), 0
  for i = 0, 192 * 36 - 1 do
    local x, y = i % 192, 72 + i // 192
    local change = select(2, after:pixel(x, y)) - select(2, before:pixel(x, y))
    changed = changed + (math.abs(change) > 0.1 and 1 or 0)
  end
  t:ok(changed > 0.05 * 192 * 36, "its lights and its wake change the road")
end)
