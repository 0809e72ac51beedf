local options = require "fx.internal.options"

local DEFAULTS = { rate = 10, loud = false, cover = options.NONE }

fx.test("library options are laid over their defaults, in a new table", function(t)
  local given = { loud = true }
  t:equal(options.check("rain.new", given, DEFAULTS), { rate = 10, loud = true })
  t:equal(options.check("rain.new", nil, DEFAULTS), { rate = 10, loud = false })
  t:equal(options.check("rain.new", { cover = "roof" }, DEFAULTS).cover, "roof")
  t:equal(given, { loud = true })
end)

fx.test("a library's option errors read like the runtime's", function(t)
  local cases = {
    { { rtae = 1 }, "rain.new: unknown option 'rtae' (did you mean 'rate'?)" },
    { { umbrella = 1 }, "rain.new: unknown option 'umbrella' (known: cover, loud, rate)" },
    { { rate = "3" }, "rain.new: option 'rate' must be a finite number, got string" },
    { { rate = math.huge }, "option 'rate' must be a finite number, got inf" },
    { { loud = 1 }, "option 'loud' must be true or false, got 1" },
    { { 5 }, "rain.new: options need names" },
    { 5, "rain.new: expected a table of options, got number" },
  }
  for _, case in ipairs(cases) do
    t:fails(function()
      options.check("rain.new", case[1], DEFAULTS)
    end, case[2])
  end
end)

fx.test("a bad library option names the caller's file and what is wanted", function(t)
  local balls, melt = require "fx.balls", require "fx.melt"
  local cases = {
    { balls.world, { ground = "low" }, "option 'ground' must be a number or a function" },
    { balls.world, { min = { 1 } }, "option 'min' must be 2 finite numbers" },
    { balls.world, { limit = 0 }, "option 'limit' must be a number above 0, got 0" },
    { melt.new, { look = "wacks" }, "melt.new: unknown look 'wacks'" },
    { melt.new, { color = fx.vec2(1, 1) }, "option 'color' must be 3 finite numbers" },
  }
  for _, case in ipairs(cases) do
    local message = t:fails(function()
      case[1](case[2])
    end, case[3])
    t:ok(message:find("library_options_test.lua:", 1, true), message)
  end
  t:fails(function()
    balls.drop({}, {})
  end, "balls.drop: option 'position' is required")
end)
