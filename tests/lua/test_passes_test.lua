-- What a test can learn of a scene's passes, and of an image as a whole.

local function open(t)
  return t:open("runner/passes.lua", { size = { 4, 4 } })
end

local function red(scene, name, target)
  return (scene:pass(name, target):pixel(0, 0))
end

fx.test("a pass's target is as it left it, whatever draws or writes over it", function(t)
  local scene = open(t)
  scene:step()
  t:equal(red(scene, "both"), -7.5)
  t:equal(red(scene, "both", 2), 1e6)
  t:equal(red(scene, "both", "depth"), 1)
  t:equal(red(scene, "over"), 500.25)
  t:equal(red(scene, "written"), 9)
  t:equal(red(scene, "early"), 3)
  t:equal(scene:pass "screen", scene:image())
  t:equal(red(scene, "early"), 3, "after more frames")
end)

fx.test("an update's pass is that of the last tick, through swaps, seeks and replays", function(t)
  local scene = open(t)
  scene:step(130)
  t:equal(red(scene, "simulate"), 130)
  scene:seek(0.5)
  t:equal(red(scene, "simulate"), 30)
  scene:set("gain", 2)
  t:equal(red(scene, "simulate"), 60)
  t:equal(scene:tick(), 30)
  t:equal(scene:texture("now"):read():pixel(0, 0), 60)
end)

fx.test("a pass or target that is not there is refused by name", function(t)
  local scene = open(t)
  for text, arguments in pairs {
    ["did you mean 'screen'"] = { "scren" },
    ["no pass named 'simulate'"] = { "simulate" },
    ["has targets 1 to 2"] = { "both", 3 },
    ["no depth buffer"] = { "written", "depth" },
  } do
    t:fails(function()
      scene:pass(table.unpack(arguments))
    end, text)
  end
end)

fx.test("stats count the draws and triangles of a frame and its update", function(t)
  local scene = open(t)
  local stats = scene:stats()
  t:equal({ stats.draw_calls, stats.triangles }, { 3, 2 + 2 + 5 * 2 })
  scene:step(7)
  stats = scene:stats()
  t:equal({ stats.draw_calls, stats.triangles }, { 5, 4 * 2 + 5 * 2 })
  t:between(stats.lua_bytes, 1e4, 1e7)
  local large = fx.texture.new { size = 1024, format = "rgba32f" }
  t:between(scene:stats().gpu_bytes - stats.gpu_bytes, 16 * large:size() ^ 2, 17 * 1024 ^ 2)
end)

fx.test("a button is true for one update, and a seek presses it again", function(t)
  local scene = open(t)
  for _ = 1, 2 do
    scene:step(4)
    scene:set("kick", true)
  end
  scene:step(4)
  t:equal(scene:state().kicks, { 5, 9 })
  scene:seek(0)
  scene:step(20)
  t:equal(scene:state().kicks, { 5, 9 })
end)

fx.test("a parameter's look is checked", function(t)
  for text, arguments in pairs {
    ["'log' needs a 'min' above 0"] = { 1, { log = true, min = 0, max = 2 } },
    ["default must be false"] = { true, { button = true } },
    ["for each component"] = { { 1, 2, 3 }, { labels = { "a", "b" } } },
    ["'group'"] = { 1, { group = {} } },
  } do
    t:fails(function()
      fx.param("a", table.unpack(arguments))
    end, text)
  end
end)

local function image_of(data)
  return fx.texture.new({ size = { 2, 2 }, format = "rgba32f", data = data }):read()
end

fx.test("an image gives its least, greatest and mean values, and all of them", function(t)
  local data = { 1, -2, 0, 1, 3, 4, 0, 1, 5, 6, 0, 1, 700, 8, 0, 0 }
  local image = image_of(data)
  t:equal({ image:min() }, { 1, -2, 0, 0 })
  t:equal({ image:max() }, { 700, 8, 0, 1 })
  t:equal({ image:mean() }, { 709 / 4, 4, 0, 0.75 })
  t:equal(image:data(), data)
  t:equal({ image:mean(1, 0, 1, 2) }, { 703 / 2, 6, 0, 0.5 })
  t:equal(image:data(0, 1, 1, 1), { 5, 6, 0, 1 })
  t:fails(function()
    image:max(1, 1, 2, 1)
  end, "not a part of an image of 2x2")
end)

fx.test("no summary of an image hides a NaN", function(t)
  local image = image_of { 1, 1, 1, 1, 0 / 0, 1, 1, 1, 2, 1, 1, 1, 0, 1, 1, 1 }
  for _, method in ipairs { "min", "max", "mean" } do
    local r, g = image[method](image)
    t:equal({ r ~= r, g }, { true, 1 }, method)
  end
end)

fx.test("between includes its ends, looks inside tables, and refuses all else", function(t)
  t:between(1, 1, 2)
  t:between({ 2, fx.vec2(1, 1.5) }, 1, 2)
  for text, arguments in pairs {
    ["expected a number from 1 to 2, got 2.5"] = { 2.5, 1, 2 },
    ["got nan"] = { 0 / 0, 1, 2 },
    ["got nil"] = { nil, 1, 2 },
    ["got {}"] = { {}, 1, 2 },
    ['got "1"'] = { "1", 1, 2 },
    ["speed: at a[2]: expected"] = { { a = { 1, 0 } }, 1, 2, "speed" },
    ["a low and then a high number"] = { 1, 2, 1 },
  } do
    t:fails(function()
      t:between(table.unpack(arguments, 1, 4))
    end, text)
  end
end)
