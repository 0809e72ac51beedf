local jumble = require("jumble")

local state, run = fx.state { bodies = {}, impacts = {} }, jumble.load()

function fx.update()
  if fx.tick % 4 == 0 then jumble.drop(state) end
  run(state, fx.tick)
end
