--- Where and how hard things hit the water: the list that drives waves, rings and splashes.
---
---     local impacts = require("fx.impacts")
---     local state = fx.state{ impacts = {} }
---     function fx.update(dt)
---       impacts.update(state.impacts, dt)
---       if fx.input.pressed("space") then impacts.add(state.impacts, 0, 0, 5) end
---     end
local impacts = {}

---@class fx.Impact
---@field x number Metres.
---@field z number Metres.
---@field speed number At the instant of contact, in m/s.
---@field wave number The strength that is left: a tenth of `speed` at first.
---@field distance number How far the sine wave of `fx.wave` has spread, in metres.
---@field age number Seconds from the contact to the end of the latest tick.
---@field radius number Of the thing that hit, in metres.
---@field depth? number Of the water there, in metres, if it is known.

---The most impacts that a list holds.
impacts.LIMIT = 32

---Fades and spreads each impact by one tick, and removes those that have died away. Call it before
---anything adds to the list, so that an impact keeps its full strength in its first tick.
---@param list fx.Impact[] Oldest first.
---@param dt number Seconds.
function impacts.update(list, dt)
  for i = #list, 1, -1 do
    local impact = list[i]
    impact.wave = impact.wave * 0.98 -- nearer to 1, and the water rings for longer
    impact.distance = impact.distance + 0.1
    impact.age = impact.age + dt
    if impact.wave < 0.01 then table.remove(list, i) end
  end
end

---Adds an impact, keeping the list oldest first. Past `impacts.LIMIT`, the weakest is removed.
---@param list fx.Impact[]
---@param x number Metres.
---@param z number Metres.
---@param speed number In m/s.
---@param radius? number Metres. Default 0.05.
---@param age? number Seconds from the contact to the end of this tick. Default 0.
---@param depth? number Of the water, in metres. It shapes the splash.
function impacts.add(list, x, z, speed, radius, age, depth)
  age = age or 0
  local slot = #list + 1
  while slot > 1 and list[slot - 1].age < age do
    slot = slot - 1
  end
  table.insert(list, slot, {
    x = x,
    z = z,
    speed = speed,
    wave = 0.1 * speed,
    distance = 0.0,
    age = age,
    radius = radius or 0.05,
    depth = depth,
  })
  if #list <= impacts.LIMIT then return end
  local weakest = 1
  for i = 2, #list do
    if list[i].wave < list[weakest].wave then weakest = i end
  end
  table.remove(list, weakest)
end

return impacts
