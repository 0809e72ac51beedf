---Random numbers from a seed of their own, so that one thing's shape never reshuffles the next's.
---
---```lua
---local dice = require("fx.dice")
---local roll = dice.new(7)
---local height, style = roll(8, 10), dice.pick(roll, { "sash", "modern" })
---```
local dice = {}

---@alias fx.Dice fun(low?: number, high?: number): number

---Returns a function that draws from `low` to `high`, by default from 0 to 1.
---@param seed number
---@return fx.Dice
function dice.new(seed)
  local state = math.floor(seed * 4096)
  return function(low, high)
    state = state + 0x9e3779b97f4a7c15 -- SplitMix64
    local z = (state ~ (state >> 30)) * 0xbf58476d1ce4e5b9
    z = (z ~ (z >> 27)) * 0x94d049bb133111eb
    low = low or 0
    return low + ((high or 1) - low) * (((z ~ (z >> 31)) >> 11) / 2 ^ 53)
  end
end

---One of a list's items.
---@generic T
---@param roll fx.Dice
---@param list T[]
---@return T
function dice.pick(roll, list)
  return list[math.floor(roll(0, #list)) + 1]
end

return dice
