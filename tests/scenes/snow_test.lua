local function open(t, set)
  return t:open("snow", { size = { 160, 90 }, quality = "low", set = set })
end

-- The mean depth over the square, on things and on the ground, and the least anywhere.
local function mean_depths(scene)
  local image = scene:texture("depths"):read()
  local side, things, ground, least = image:size(), 0, 0, math.huge
  for i = 0, side * side - 1 do
    local r, g = image:pixel(i % side, i // side)
    things, ground, least = things + r, ground + g, math.min(least, r, g)
  end
  return things / side ^ 2, ground / side ^ 2, least
end

-- On things and on the ground, at a point of the 5 m square.
local function depths_at(scene, x, z)
  local image = scene:texture("depths"):read()
  local side = image:size()
  return image:pixel(math.floor((x / 5 + 0.5) * side), math.floor((z / 5 + 0.5) * side))
end

fx.test("all the snow that falls lies somewhere, and the bench shelters the ground", function(t)
  local scene = open(t, { snowfall = 3 })
  scene:step(120)
  local things, ground, least = mean_depths(scene)
  t:near(things + ground, 0.03 * 2, 1e-5)
  t:ok(least >= 0)
  t:near({ depths_at(scene, 0, 2) }, { 0, 0.06, 0, 1 }, 1e-5, "in the open")
  local on_seat, under_seat = depths_at(scene, -0.15, 0.37)
  t:near(on_seat, 0.06, 0.002)
  t:ok(under_seat < 0.02)
  t:snapshot(scene, "six-centimetres")
end)

fx.test("a click sweeps the snow away", function(t)
  local scene = open(t, { snowfall = 3 })
  scene:step(20)
  scene:set("snowfall", 0)
  scene:input { mouse_left = true, mouse = { 0.5, 0.02 } }
  scene:step(20)
  local things, ground = mean_depths(scene)
  -- The broom's disc, and a little that slid into it.
  local swept = math.pi * 0.25 ^ 2 * 0.01
  t:near((0.01 - things - ground) * 5 ^ 2, 1.2 * swept, 0.2 * swept)
end)
