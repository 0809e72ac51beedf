-- A space with its state, for tests of fx.physics.
local impacts = require("fx.impacts")
local physics = require("fx.physics")

return function(given)
  local lab = { space = physics.new(given), state = { bodies = {}, impacts = {} } }
  function lab.drop(shape, described)
    return physics.drop(lab.state, shape, described)
  end
  -- Calls `each` with the seconds run so far, before every tick.
  function lab.run(seconds, each)
    for tick = 1, math.floor(60 * seconds + 0.5) do
      if each then each(tick / 60) end
      impacts.update(lab.state.impacts, 1 / 60)
      lab.space:update(lab.state, 1 / 60)
    end
  end
  return lab
end
