local impacts = require("fx.impacts")

local DT = 1 / 60

fx.test("an impact starts at a tenth of its speed, loses 2% a tick and spreads 0.1 m", function(t)
  local list = {}
  impacts.add(list, 1, -2, 7, 0.2, 0.004)
  t:near(
    list,
    { { x = 1, z = -2, speed = 7, wave = 0.7, distance = 0, age = 0.004, radius = 0.2 } }
  )
  for _ = 1, 60 do
    impacts.update(list, DT)
  end
  t:near(list[1].wave, 0.2082872, 1e-7)
  t:near({ list[1].distance, list[1].age, list[1].speed }, { 6, 1.004, 7 }, 1e-9)
end)

fx.test("an impact is removed once its wave is below 0.01", function(t)
  local list = {}
  impacts.add(list, 0, 0, 10)
  for _ = 1, 227 do -- ln 0.01 / ln 0.98 = 227.9
    impacts.update(list, DT)
  end
  t:equal(#list, 1)
  impacts.update(list, DT)
  t:equal(#list, 0)
end)

fx.test("past 32 impacts the weakest gives way, even if it is the newest", function(t)
  local list = {}
  for i = 1, 33 do
    impacts.add(list, i, 0, i == 9 and 2 or 5)
  end
  t:equal({ #list, list[8].x, list[9].x, list[32].x }, { 32, 8, 10, 33 })
  impacts.add(list, 34, 0, 1)
  t:equal({ #list, list[1].x, list[32].x }, { 32, 1, 33 })
end)

fx.test("impacts within one tick are listed oldest first", function(t)
  local list = {}
  impacts.add(list, 1, 0, 5, 0.1, 0.002)
  impacts.add(list, 2, 0, 5, 0.1, 0.011)
  t:equal({ list[1].x, list[2].x }, { 2, 1 })
end)
