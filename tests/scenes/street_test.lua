-- The street as a whole, at low quality: its numbers first, then how it looks.
local SIZE = { 256, 144 }

local function open(t, set, seed)
  return t:open("street", { size = SIZE, quality = "low", set = set, seed = seed })
end

-- The mean brightness of a part of a picture, given as shares of its width and height.
local function brightness(image, left, top, right, bottom)
  local sum, count = 0, 0
  for y = math.floor(top * SIZE[2]), math.floor(bottom * SIZE[2]) - 1 do
    for x = math.floor(left * SIZE[1]), math.floor(right * SIZE[1]) - 1 do
      sum, count = sum + select(2, image:pixel(x, y)), count + 1
    end
  end
  return sum / count
end

-- A black or flat view would differ from the usual one too.
local function assert_shows_something(t, image, name)
  local darkest, brightest = 1, 0
  for row = 0, 7 do
    for column = 0, 7 do
      local part = brightness(image, column / 8, row / 8, (column + 1) / 8, (row + 1) / 8)
      darkest, brightest = math.min(darkest, part), math.max(brightest, part)
    end
  end
  t:ok(brightness(image, 0, 0, 1, 1) > 0.1, name .. " is lit")
  t:ok(brightest - darkest > 0.15, name .. " has light and dark parts")
end

fx.test("a black or flat view is refused", function(t)
  for _, grey in ipairs { 0, 0.5 } do
    local target = fx.texture.new { size = SIZE }
    fx.pass { target = target, clear = { grey, grey, grey } }
    t:fails(function()
      assert_shows_something(t, target:read(), "the view")
    end, grey == 0 and "is lit" or "light and dark")
  end
end)

fx.test(
  "the flood rises with the rain, keeps its volume, and drains when the rain stops",
  function(t)
    local scene = open(t, { rain = 80, balls = false, lens = false })
    local start = scene:state().flood
    scene:step(2400)
    local high = scene:state().flood
    t:ok(high.level > 0.07, "a downpour covers the crown of the road")
    -- 80 mm/h on 2400 m² for 40 s at 20 times the pace.
    t:near(high.inflow, 80 / 3.6e6 * 2400 * 800, 1e-6)
    t:near(high.volume - start.volume, high.inflow - high.outflow, 1e-9)
    scene:set("rain", 0)
    scene:step(600)
    local after = scene:state()
    t:ok(after.flood.level < high.level - 0.005)
    t:equal(after.flood.inflow, high.inflow)
    t:ok(scene:state("world").weather.wetness < 0.75, "the street dries")
  end
)

fx.test("balls ring the puddle, and each ring loses 2% a tick", function(t)
  local scene = open(t)
  repeat
    scene:step()
  until scene:state("world").impacts[1] or scene:tick() > 120
  local first = scene:state("world").impacts[1]
  -- A light ball falls 4.4 m: slower than in a vacuum, but not by a tenth.
  t:near(first.speed, 0.95 * math.sqrt(2 * 9.81 * 4.4), 0.45)
  scene:step(10)
  t:near(scene:state("world").impacts[1].wave, 0.1 * first.speed * 0.98 ^ 10, 1e-9)
end)

fx.test("a click drops a ball where it points, and none on the sky", function(t)
  local scene = open(t, { balls = false, lens = false })
  scene:input { mouse_left = true, mouse = { 0.5, 0.9 } }
  scene:step()
  scene:input { mouse_left = false }
  scene:step()
  t:equal(#scene:state("world").bodies, 0)
  scene:input { mouse_left = true, mouse = { 0.5, 0.15 } }
  scene:step()
  -- The horizon is at 0.47 of the frame, and the eye 1.35 m above water at about 0.03 m.
  local away = 1.32 / (0.32 * 2 * math.tan(math.rad(39.8 / 2)))
  t:near(scene:state("world").bodies[1].position.z, -away, 0.35)
  t:equal(#scene:state("world").lens.drops, 0)
end)

fx.test("by day the sky is bright over a dark road, and a frame depends on time alone", function(t)
  local scene = open(t)
  scene:seek(3)
  local image = scene:image()
  t:ok(brightness(image, 0.45, 0, 0.55, 0.1) > 1.3 * brightness(image, 0, 0.8, 0.4, 1))
  t:equal(select(2, t:difference(image, scene:image())), 0)
  t:snapshot(image, "day")
  scene:set("lens", false)
  local clear = scene:image()
  t:ok(t:difference(image, clear) > 0.001, "there were drops on the lens")
  assert_shows_something(t, clear, "the view without drops")
end)

fx.test("by night the street is dark but legible, and lightning lights the sky", function(t)
  local scene = open(t, { night = true })
  scene:seek(3)
  local image = scene:image()
  local mean, sky = brightness(image, 0, 0, 1, 1), brightness(image, 0.45, 0, 0.55, 0.1)
  t:ok(mean > 0.1 and mean < 0.4)
  t:snapshot(image, "night")
  scene:set("lightning", 30)
  repeat
    scene:step()
  until scene:state("world").strikes[1]
  t:ok(brightness(scene:image(), 0.45, 0, 0.55, 0.1) > sky + 0.15)
end)

fx.test("the cars wait at the red light, and then go on", function(t)
  local scene = open(t, { balls = false, lens = false })
  local function slowest_at(seconds)
    scene:seek(seconds)
    local slowest = math.huge
    for _, car in ipairs(scene:state("world").traffic[1].cars) do
      slowest = math.min(slowest, car.speed)
    end
    return slowest
  end
  t:ok(slowest_at(5) > 2, "green from 0 to 10 s")
  t:near(slowest_at(21), 0, 0.05, "red from 12 to 22 s")
  t:ok(slowest_at(27) > 2)
end)

fx.test("each view, the classic effects and another seed all show something else", function(t)
  local scene = open(t)
  scene:seek(1.5)
  local usual = scene:image()
  for _, change in ipairs {
    { view = "puddle" },
    { view = "shops" },
    { view = "window" },
    { view = "walk" },
    { classic = true },
  } do
    local other = open(t, change)
    other:seek(1.5)
    local image, name = other:image(), change.view or "classic"
    t:ok(t:difference(usual, image) > 0.05, name)
    assert_shows_something(t, image, name)
    other:close()
  end
  local reseeded = open(t, nil, 1)
  reseeded:seek(1.5)
  t:ok(t:difference(usual, reseeded) > 0.1)
  assert_shows_something(t, reseeded:image(), "another seed")
end)
