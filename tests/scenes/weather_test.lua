local gpu = require("water.gpu")
local weather = require("fx.weather")

local RATES = { 2, 10, 50 }

local function over(values, f)
  local results = {}
  for i, value in ipairs(values) do
    results[i] = f(value)
  end
  return results
end

fx.test("drops fall as fast as Gunn and Kinzer measured, in Lua and on the GPU", function(t)
  local sizes, measured = { 0.5, 1, 2, 3, 4, 5 }, { 2.06, 4.03, 6.49, 8.06, 8.83, 9.09 }
  local speeds = over(sizes, weather.drop_speed)
  gpu.within(t, speeds, measured, 0.025)
  t:near(gpu.map("fx/raindrop.glsl", "float", "raindrop_speed(p.x)", sizes), speeds, 1e-3)
  t:equal(weather.drop_speed(0), 0)
end)

fx.test("the rate sets the slope of the sizes and the haze", function(t)
  gpu.within(t, over(RATES, weather.size_slope), { 3.545, 2.528, 1.803 }, 0.01)
  gpu.within(t, over(RATES, weather.haze), { 0.564e-3, 1.556e-3, 4.29e-3 }, 0.01)
end)

fx.test("the drops that land add up to a little more than the rate", function(t)
  local recovered = over(RATES, function(rate)
    local sum, step = 0, 0.01
    for size = step / 2, 6, step do
      local flux = weather.drop_flux(rate, size - step / 2)
        - weather.drop_flux(rate, size + step / 2)
      sum = sum + 3.6e-3 * math.pi / 6 * size ^ 3 * flux
    end
    return sum
  end)
  gpu.within(t, recovered, { 2.37, 11.64, 54.2 }, 0.01)
end)

fx.test("the count and flux of drops above 1 mm follow Marshall and Palmer", function(t)
  for i, rate in ipairs(RATES) do
    gpu.within(t, weather.drop_count(rate, 1), ({ 65.2, 252.6, 731 })[i], 0.01)
    gpu.within(t, weather.drop_flux(rate, 1), ({ 314, 1283, 3954 })[i], 0.01)
  end
end)

fx.test("the sizes that the GPU samples carry that same flux", function(t)
  local chances = {}
  for i = 1, 2000 do
    chances[i] = (i - 0.5) / 2000
  end
  local expression = "raindrop_speed(raindrop_diameter(p.x, 2.528, 1.0))"
  local sum = 0
  for _, speed in ipairs(gpu.map("fx/raindrop.glsl", "float", expression, chances)) do
    sum = sum + speed
  end
  gpu.within(t, 252.6 * sum / #chances, 1283, 0.01)
  t:near(gpu.map("fx/raindrop.glsl", "float", "raindrop_diameter(p.x, 1.0, 1.0)", { 0.999 }), { 6 })
end)

fx.test("drops splash from a Weber number of 400", function(t)
  local size = weather.SPLASHING_MM
  gpu.within(t, 998 * weather.drop_speed(size) ^ 2 * size * 1e-3 / 0.0728, 400, 0.02)
  gpu.within(t, weather.drop_flux(10, size), 752, 0.02)
end)

fx.test("no rain means no drops and no haze", function(t)
  t:equal({ weather.drop_count(0, 1), weather.drop_flux(0, 0), weather.haze(0) }, { 0, 0, 0 })
  t:equal(weather.new { rate = -3 }.wetness, 0)
end)

fx.test("ground wets in about a minute and dries in ten", function(t)
  local today = weather.new { rate = 10, wetness = 0 }
  for _ = 1, 3600 do
    weather.update(today, 1 / 60)
  end
  t:near(today.wetness, 0.408, 0.01)
  weather.update(today, 1e5)
  t:near(today.wetness, 0.847, 0.01)
  t:near(weather.new { rate = 10 }.wetness, 0.847, 0.01)
  weather.update(today, 600, 0)
  t:near(today.wetness, 0.847 / math.exp(1), 0.01)
end)

fx.test("a change of wind does not move the air at once", function(t)
  local today = weather.new { wind = { 2, 0, -1 } }
  today.since = fx.time - 100
  weather.update(today, 1 / 60, nil, { -3, 0, 0 })
  t:near({ weather.drift(today, fx.time) }, { 200, -100 })
  t:near({ weather.drift(today, fx.time + 1) }, { 197, -100 })
end)

fx.test("lightning strikes as often as asked, and never when it is off", function(t)
  local strikes, dark_s, brightest, when_off = 0, math.huge, 0, 0
  for frame = 0, 30 * 3600 do
    local flash = weather.flash(frame / 30, 6)
    if flash > 0 and dark_s > 0.2 then strikes = strikes + 1 end
    dark_s = flash > 0 and 0 or dark_s + 1 / 30
    brightest, when_off = math.max(brightest, flash), when_off + weather.flash(frame, 0)
  end
  t:near(strikes, 360, 3 * math.sqrt(360))
  t:near(brightest, 0.95, 0.05)
  t:equal(when_off, 0)
end)

fx.test("a bad option is an error at the caller's line that names it", function(t)
  local corner = { 0, 0, 0 }
  for _, case in ipairs {
    { "weather", { wind = 3 }, "wind" },
    { "rain", { streaks = -5 }, "streaks" },
    { "rain", { glow = "red" }, "glow" },
    { "rain", { cover = {} }, "cover" },
    { "ripples", { radii = { "large" } }, "radii" },
    { "cover", { min = { 0, 0 }, max = corner }, "min" },
    { "cover", { min = corner, max = corner }, "max" },
    { "mirror", { size = 64 }, "size" },
    { "probe", { position = 1 }, "position" },
    { "echoes", { min = 1, max = 2 }, "min" },
    { "halo", { lamps = 0 }, "lamps" },
    { "water", { murk = 0.1 }, "murk" },
  } do
    local message = t:fails(function()
      require("fx." .. case[1]).new(case[2])
    end, "'" .. case[3] .. "'")
    t:ok(message:find("weather_test.lua:%d+: " .. case[1] .. ".new"), message)
  end
end)
