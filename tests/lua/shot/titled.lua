-- A white title on red.
fx.shot { duration = 4, fps = 24 }
local titles = require("fx.titles").new {
  fade_in = 1,
  fade_out = 1,
  { "I", from = 1, to = 3, height = 0.5 },
}

function fx.draw()
  fx.pass { clear = { 1, 0, 0 } }
  titles:draw()
end
