-- The scenes that a test opens.

local function open(t, options)
  options = options or {}
  options.size = options.size or { 4, 2 }
  return t:open("runner/counter.lua", options)
end

fx.test("a scene opens at tick 0 with the command line's defaults", function(t)
  local scene = t:open "runner/counter.lua"
  t:equal(scene:tick(), 0)
  t:equal(scene:state "about", { seed = 0, quality = "high", at = { 0, 0 } })
  t:equal({ scene:image():size() }, { 1280, 720 })
end)

fx.test("options set the size, seed, quality and parameters", function(t)
  local scene = open(t, { size = { 6, 3 }, seed = 9, quality = "low", set = { gain = 2.5 } })
  scene:step(2)
  t:equal(scene:state().sum, 5)
  t:equal(scene:state "about", { seed = 9, quality = "low", at = scene:state("about").at })
  t:equal(scene:params(), { gain = 2.5, start = 0, mischief = "none" })
  t:equal({ scene:image():size() }, { 6, 3 })
end)

fx.test("bad options are refused by name", function(t)
  for text, options in pairs {
    ["did you mean 'size'"] = { szie = { 1, 1 } },
    ["whole pixels"] = { size = { 0, 5 } },
    ["limit"] = { size = { 1e6, 5 } },
    ["'seed' must be a whole number"] = { seed = 0.5 },
    ["gain"] = { set = { gian = 1 } },
    ["values by name"] = { set = { 1 } },
    ["cannot find 'none.preset'"] = { preset = "none.preset" },
  } do
    t:fails(function()
      t:open("runner/counter.lua", options)
    end, text)
  end
end)

fx.test("two scenes share nothing, and state is a copy", function(t)
  local first, second = open(t), open(t)
  first:step(3)
  first:state().sum = 100
  t:equal({ first:state().sum, second:state().sum }, { 3, 0 })
end)

fx.test("seek draws at a time between ticks, and goes back by replaying input", function(t)
  local scene = open(t)
  scene:step(2)
  scene:input { space = true }
  scene:step(100)
  scene:seek(0.11)
  t:equal(scene:tick(), 6)
  t:equal(scene:state().held, 4)
  t:near(scene:image():pixel(0, 0), 0.11, 0.6 / 255)
  scene:step()
  t:near(scene:image():pixel(0, 0), 7 / 60, 0.6 / 255)
end)

fx.test("keys and the mouse stay as set, and the wheel turns for one tick", function(t)
  local scene = open(t)
  scene:input { space = true, mouse = { 0.25, 0.75 }, wheel = 2 }
  scene:step(3)
  scene:input { space = false }
  scene:step(3)
  t:equal(scene:state(), { sum = 6, presses = 1, held = 3, wheel = 2, log = { 0 } })
  t:near(scene:state("about").at, { 0.25, 0.75 })
  t:fails(function()
    scene:input { spcae = true }
  end, "did you mean 'space'")
end)

fx.test("set changes a parameter from now on, or replays if loading read it", function(t)
  local scene = open(t)
  scene:step(2)
  scene:set("gain", 10)
  scene:step(2)
  t:equal(scene:state().sum, 22)
  scene:set("start", 100)
  t:equal(scene:state().sum, 122)
  scene:set("gain", nil)
  t:equal(scene:params().gain, 1)
end)

fx.test("a kept texture is read as a copy", function(t)
  local scene = open(t)
  scene:step(5)
  local trail = scene:texture "trail"
  scene:step(5)
  t:equal(trail:read():pixel(0, 0), 5)
  t:fails(function()
    scene:texture "tail"
  end, 'no texture with keep = "tail"')
end)

fx.test("a draw that changes state fails, and says what it changed", function(t)
  t:fails(function()
    open(t, { set = { mischief = "draw" } }):image()
  end, "at log[1]: 0 became 7")
end)

fx.test("a scene's error names the scene's line", function(t)
  t:fails(function()
    open(t, { set = { mischief = "update" } }):step()
  end, "counter.lua:10: a fault in update")
end)

fx.test("a closed scene refuses to be used, and dropped ones are collected", function(t)
  local scene = open(t)
  scene:close()
  t:fails(function()
    scene:step()
  end, "closed")
  for _ = 1, 70 do
    open(t)
  end
end)

fx.test("t:finite sees a NaN or an infinity in any float target of a scene's frame", function(t)
  t:finite(t:open("runner/hidden_nan.lua", { size = { 8, 8 } }))
  for _, where in ipairs { "shown", "overwritten", "unread", "updated" } do
    for _, top in ipairs { 0, 1 } do
      local scene = t:open("runner/hidden_nan.lua", { size = { 8, 8 } })
      scene:set("where", where)
      scene:set("top", top)
      scene:step()
      local image = scene:image()
      scene:set("where", "")
      scene:step()
      t:finite(scene)
      t:fails(function()
        t:finite(image)
      end, ": in pass '" .. where .. "': the 1x1 rgba")
    end
  end
end)
