-- The melt as a simulation, on a plinth whose edge it can run over.
local liquid_melt, material = require("fx.liquid_melt"), require("fx.material")

local PLINTH = 0.045 -- metres high
local PAUSE = 0.35 -- of the melt's time, in which it hardens before it starts over

---@param size number Metres.
return function(size)
  local params = fx.params
  local thing = liquid_melt.new {
    model = params.model ~= "" and require("fx.model").load(params.model) or nil,
    size = size,
    look = params.look,
    heat = params.heat == "side" and { -0.6 * size, 0.7 * size, 0.2 * size } or params.heat,
    start = 0.3,
    duration = params.seconds,
    drop = PLINTH,
  }
  local radius = math.max(0.42 * thing.width, 0.05)
  local plinth = fx.mesh.cylinder { radius = radius, height = PLINTH, segments = 64 }
  local stone = material.new { color = { 0.32, 0.3, 0.27 }, roughness = 0.45 }
  thing:collide { { mesh = plinth, transform = fx.mat4.translation(0, -PLINTH / 2, 0) } }

  local show = { width = 2 * radius, height = 1.1 * thing.height + PLINTH }
  function show.update(dt)
    if thing:progress() > 1 + PAUSE then thing:restart() end
    thing:update(dt)
  end
  -- Its progress, and about the radius of its puddle.
  function show.measure()
    local progress = math.max(0, math.min(thing:progress(), 1))
    return 0.85 * progress * progress, 0.6 * thing.liquid.max.x * progress ^ 2
  end
  function show.draw(pass, _, behind)
    stone:draw(pass, plinth, 0, PLINTH / 2, 0)
    thing:draw(pass, behind, 0, PLINTH, 0)
  end
  function show.draw_depth(pass)
    stone:draw(pass, plinth, 0, PLINTH / 2, 0)
    thing:draw_depth(pass, 0, PLINTH, 0)
  end
  return show
end
