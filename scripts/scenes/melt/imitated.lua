-- The melt as a front that sinks through the model, which costs little.
local melt = require("fx.melt")

local PAUSE = 0.15 -- of the melt's time, before it starts over

---@param size number Metres.
return function(size)
  local params = fx.params
  local thing = melt.new {
    mesh = params.model ~= "" and fx.mesh.load(params.model) or nil,
    size = size,
    look = params.look,
    classic = params.classic,
    stage = params.stage,
    drips = fx.quality == "low" and 40 or nil, -- it is all that there is to draw
  }
  local state = fx.state { progress = 0 }

  local show = { width = thing.width, height = thing.height }
  function show.update(dt)
    state.progress = (state.progress + dt / params.seconds) % (1 + PAUSE)
  end
  -- Its progress, and the radius of its puddle.
  function show.measure()
    local progress = math.min(state.progress + (fx.time - fx.tick / 60) / params.seconds, 1)
    return progress, (select(4, thing:measure(progress)))
  end
  function show.draw(pass, progress)
    thing:draw(pass, progress)
  end
  show.draw_depth = show.draw
  return show
end
