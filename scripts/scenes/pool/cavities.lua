-- The air that a ball pulls under: a cavity that opens, pinches off and leaves bubbles.
-- Each slice of it is thrown outwards as the ball passes, and pushed back by the water's weight.
local particles = require("fx.particles")

local cavities = {}

local GRAVITY = 9.81
local SLOWEST = 2.5 -- m/s; a gentler ball is simply wetted
local THROW = 0.17 -- a slice's first speed outwards, as a share of the ball's
local INERTIA = 2.6 -- of the water around a slice, over that of the water it displaced
local RINGS, MOST = 24, 12 -- RINGS is also in the shaders
-- Refracting water tints a bubble like the tiles far behind it, so it starts out redder.
local RED = fx.quality == "low" and 1.3 or 3
local SILVER = { RED, 1.3, 1.1, 0.6 }
local BUBBLES = ({ low = 0.2, medium = 0.5, high = 1 })[fx.quality]

local function radius_of(slice, ball_radius)
  local depth = 1.3 * ball_radius - 0.8 * slice.y
  local squared = ball_radius * (ball_radius + 2 * THROW * slice.speed * slice.age)
    - GRAVITY / INERTIA * depth * slice.age ^ 2
  return 0.97 * math.sqrt(math.max(squared, 0))
end

local function blow(bubbles, count, emitter)
  emitter.count, emitter.life, emitter.size = math.ceil(count * BUBBLES), { 2, 5 }, { 0.45, 2.6 }
  bubbles:emit(emitter)
end

-- Adds a slice where the ball is, and leaves bubbles where slices close. False once all have.
local function advance(cavity, bubbles, dt)
  local ball, open = cavity.ball, false
  for i, slice in ipairs(cavity.slices) do
    local before = radius_of(slice, ball.radius)
    slice.age = slice.age + dt
    local now = radius_of(slice, ball.radius)
    open = open or now > 0
    if before > 0 and now == 0 and i > 1 then
      cavity.pinched = true
      local at, down = { slice.x, slice.y, slice.z }, { 0, -0.3 * slice.speed, 0 }
      blow(
        bubbles,
        130 * slice.speed,
        { position = at, radius = 0.4 * ball.radius, velocity = down, spread = 1.5 }
      )
    end
  end
  if ball.y < 0 and ball.vy < -0.5 and #cavity.slices < RINGS and not cavity.pinched then
    table.insert(cavity.slices, { x = ball.x, y = ball.y, z = ball.z, speed = -ball.vy, age = 0 })
  end
  return open
end

---@param state table The pool's.
---@return table
function cavities.new(state)
  local bubbles = particles.new {
    count = 30000 * BUBBLES // 1,
    keep = "bubbles",
    gravity = { 0, 2.4, 0 }, -- with the drag, they rise at 0.15 to 0.8 m/s
    drag = 7,
    curl = { speed = 0.16, size = 0.22, change = 2 },
    ceiling = 0,
    shape = "bubble",
    size = 0.007 / BUBBLES ^ 0.3,
    color = { SILVER, SILVER, SILVER, { RED, 1.3, 1.1, 0 } },
    lit = true,
    on_draw = "bubble.glsl",
  }
  local tube, disc =
    fx.mesh.cylinder { radius = 1, segments = 32, rings = 40 }, fx.mesh.plane { size = 2 }
  local wall = fx.shader { vertex = "cavity.vert", fragment = "cavity.frag" }
  local mouth = fx.shader { fragment = "mouth.frag", blend = "premultiplied" }
  local self = {}

  local function rings_of(cavity)
    local ball, rings = cavity.ball, {}
    for i, slice in ipairs(cavity.slices) do
      rings[i] = { slice.x, slice.y, slice.z, radius_of(slice, ball.radius) }
    end
    return rings
  end

  function self.update(dt)
    bubbles:update(dt)
    for _, ball in ipairs(state.balls) do
      if not ball.entered and ball.y < 0 then
        ball.entered = true
        local slice =
          { x = ball.x, y = 0, z = ball.z, speed = -ball.vy, age = ball.y / ball.vy - dt }
        if -ball.vy > SLOWEST and #state.cavities < MOST then
          table.insert(state.cavities, { ball = ball, slices = { slice } })
        end
      end
      -- Its wake sheds bubbles for as long as it is under.
      if ball.y < -ball.radius then
        local velocity = fx.vec3(ball.vx, ball.vy, ball.vz)
        blow(bubbles, 4 + 5 * velocity:length(), {
          position = { ball.x, ball.y + (ball.vy < 0 and 0.5 or -0.7) * ball.radius, ball.z },
          radius = 0.85 * ball.radius,
          velocity = 0.8 * velocity,
          spread = 0.4,
        })
      end
    end
    for i = #state.cavities, 1, -1 do
      if not advance(state.cavities[i], bubbles, dt) then table.remove(state.cavities, i) end
    end
  end

  function self.draw_under(pass)
    pass:instances(0, tube, wall)
    for _, cavity in ipairs(state.cavities) do
      pass:draw(tube, wall, { u_rings = rings_of(cavity), u_last = #cavity.slices - 1 })
    end
    bubbles:draw(pass)
  end

  function self.draw_over(pass)
    pass:instances(0, disc, mouth)
    for _, cavity in ipairs(state.cavities) do
      local ball, top = cavity.ball, cavity.slices[1]
      local x, z, radius = top.x, top.z, radius_of(top, ball.radius)
      local uniforms =
        { u_mouth = { x, 0, z, radius }, u_ball = { ball.x, ball.y, ball.z, ball.radius } }
      if radius > 0 then pass:draw(disc, mouth, uniforms, x, 0.002, z, radius) end
    end
  end
  return self
end

return cavities
