-- Seeded bodies of every shape, on hills, in water and on a moving mesh.
local impacts = require("fx.impacts")
local physics = require("fx.physics")

local SHAPES = { "ball", "box", fx.mesh.cylinder { top_radius = 0.2, segments = 7 } }
local PADDLE = fx.mesh.box { size = { 1.2, 0.2, 0.1 } }

local jumble = {}

local function hills(x, z)
  return 0.15 * (x * x + z * z) + 0.03 * math.sin(5 * x)
end

-- Returns a function that runs one tick in a space of its own.
function jumble.load()
  local space = physics.new { ground = hills, level = 0.08, limit = 25 }
  local paddle = space:add(PADDLE)
  return function(state, tick)
    paddle.transform = fx.mat4.translation(0, 0.1, 0):rotate({ 0, 1, 0 }, math.min(tick, 100) / 30)
    impacts.update(state.impacts, 1 / 60)
    space:update(state, 1 / 60)
  end
end

function jumble.drop(state)
  local function spread()
    return 2 * math.random() - 1
  end
  physics.drop(state, SHAPES[math.random(#SHAPES)], {
    position = { spread(), 1 + math.random(), spread() },
    velocity = { spread(), 3 * spread(), spread() },
    spin = { 5 * spread(), 0, 5 * spread() },
    size = 0.15 + 0.3 * math.random(),
    density = 300 + 2000 * math.random(),
    lifetime = 2 + 10 * math.random(),
  })
end

return jumble
