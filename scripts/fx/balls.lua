--- Balls that fall through air, bounce, roll, splash into water, float and bob.
---
---     local balls, impacts = require("fx.balls"), require("fx.impacts")
---     local state = fx.state{ balls = {}, impacts = {} }
---     local world = balls.world{ ground = -1, level = 0 }
---     local mesh, shader = balls.mesh(), fx.shader()
---     function fx.update(dt)
---       if fx.tick % 60 == 1 then balls.drop(state.balls, { position = { 0, 2, 0 } }) end
---       impacts.update(state.impacts, dt)
---       balls.update(state.balls, world, dt, state.impacts)
---     end
---     function fx.draw()
---       balls.draw(fx.pass{ camera = camera, clear = { 0, 0, 0 } }, state.balls, mesh, shader)
---     end
local motion = require("fx.internal.ball_motion")
local options = require("fx.internal.options")

local balls = {}

local sqrt, min, max = math.sqrt, math.min, math.max

local VANISH_S = 0.5 -- a ball shrinks away over the end of its lifetime
local MOST_NEIGHBOURS = 6 -- looked at in one cell, which keeps a heap's cost linear
local SHOVE = 60 -- m/s² for each metre by which two balls overlap

---@class fx.BallWorldOptions
---@field ground? number|fun(x: number, z: number): number Its height in metres. Default: no ground.
---@field level? number The water's height in metres. Default: no water.
---@field min? fx.Vector The least x and z, where walls stand. Default: none.
---@field max? fx.Vector The greatest x and z. Default: none.
---@field gravity? number In m/s². Default 9.81.
---@field drag? boolean Whether the air slows a ball. Default true.
---@field damping? number Per second in water, for the waves that a ball makes. Default 3.
---@field limit? integer Past this many balls, the oldest goes. Default 64.

---Each option is also a field that can be assigned, such as `level` while a flood rises.
---@class fx.BallWorld: fx.BallWorldOptions
---@field min fx.Vector
---@field max fx.Vector

---Describes what the balls fall into. It is not state: make it while loading.
---@param given? fx.BallWorldOptions
---@return fx.BallWorld
function balls.world(given)
  local world = options.check("balls.world", given, {
    ground = options.NONE,
    level = options.NONE,
    min = { -math.maxinteger, -math.maxinteger },
    max = { math.maxinteger, math.maxinteger },
    gravity = 9.81,
    drag = true,
    damping = 3,
    limit = 64,
  })
  options.positive("balls.world", world, "limit")
  options.kind("balls.world", world, "ground", "number", "function")
  options.kind("balls.world", world, "level", "number")
  options.vector("balls.world", world, 2, "min", "max")
  return world --[[@as fx.BallWorld]]
end

---@class fx.BallOptions
---@field position fx.Vector Of its centre.
---@field velocity? fx.Vector In m/s. Default: at rest.
---@field radius? number Metres. Default 0.05.
---@field density? number In kg/m³; below 998 it floats. Default 500.
---@field bounce? number The share of its speed that it keeps off the ground. Default 0.6.
---@field lifetime? number Seconds until it has shrunk away. Default: it stays.

---Plain data. Change any field to push a ball around.
---@class fx.Ball
---@field x number
---@field y number
---@field z number
---@field vx number In m/s, as are `vy` and `vz`.
---@field vy number
---@field vz number
---@field radius number
---@field density number
---@field bounce number
---@field lifetime? number
---@field age number Seconds.
---@field landed boolean Whether it is in the water or touched the ground in this tick.
---@field clearance number Metres between it and the ground.
---@field spin_x number In radians a second, as is `spin_z`.
---@field spin_z number
---@field qx number Its orientation, with `qy`, `qz` and `qw`.
---@field qy number
---@field qz number
---@field qw number

---Adds a ball to a list, turned at random and spinning a little.
---@param list fx.Ball[]
---@param given fx.BallOptions
---@return fx.Ball
function balls.drop(list, given)
  local o = options.check("balls.drop", given, {
    position = options.REQUIRED,
    velocity = { 0, 0, 0 },
    radius = 0.05,
    density = 500,
    bounce = 0.6,
    lifetime = options.NONE,
  })
  options.positive("balls.drop", o, "radius", "density", "lifetime")
  options.vector("balls.drop", o, 3, "position", "velocity")
  local tilt, heading = math.pi / 2 * math.random(), 2 * math.pi * math.random()
  local ball = {
    x = o.position[1],
    y = o.position[2],
    z = o.position[3],
    vx = o.velocity[1],
    vy = o.velocity[2],
    vz = o.velocity[3],
    radius = o.radius,
    density = o.density,
    bounce = o.bounce,
    lifetime = o.lifetime,
    age = 0.0,
    landed = false,
    clearance = 1e9,
    spin_x = 3 * math.sin(heading),
    spin_z = 3 * math.cos(heading),
    qx = math.sin(tilt) * math.cos(heading),
    qy = 0.0,
    qz = math.sin(tilt) * math.sin(heading),
    qw = math.cos(tilt),
  }
  list[#list + 1] = ball
  return ball
end

---@param ball fx.Ball
---@param ahead number Seconds after the latest tick.
---@return number
local function shown_radius(ball, ahead)
  if not ball.lifetime then return ball.radius end
  local left = min(max((ball.lifetime - ball.age - ahead) / VANISH_S, 0), 1)
  return ball.radius * left * (2 - left)
end

---Stops two overlapping balls from closing, and eases them apart sideways.
local function shove(a, b, dt)
  local dx, dy, dz = b.x - a.x, b.y - a.y, b.z - a.z
  local overlap = a.radius + b.radius - sqrt(dx * dx + dy * dy + dz * dz)
  if overlap <= 0 then return end
  local apart = sqrt(dx * dx + dz * dz)
  if apart < 1e-9 then
    dx, dz, apart = a.qw, a.qx + 1e-3, sqrt(a.qw ^ 2 + (a.qx + 1e-3) ^ 2)
  end
  dx, dz = dx / apart, dz / apart
  local closing = (a.vx - b.vx) * dx + (a.vz - b.vz) * dz
  local change = max(closing, 0) + SHOVE * overlap * dt
  local mass_a, mass_b = a.density * a.radius ^ 3, b.density * b.radius ^ 3
  local share = change * mass_b / (mass_a + mass_b)
  a.vx, a.vz = a.vx - share * dx, a.vz - share * dz
  b.vx, b.vz = b.vx + (change - share) * dx, b.vz + (change - share) * dz
end

-- Scratch for `separate`: a hashed grid of linked lists, which each call starts afresh.
local first_in_cell, next_in_cell, cell_of = {}, {}, {}

---Lets each landed ball push aside the landed balls that it touches.
---@param list fx.Ball[]
---@param dt number
local function separate(list, dt)
  local count, width = #list, 0
  for i = 1, count do
    width = max(width, 4 * list[i].radius) -- then the nearest four cells hold every neighbour
  end
  local cells = 4 * count + 1
  for cell = 1, cells do
    first_in_cell[cell] = 0
  end
  for i = 1, count do
    local ball = list[i]
    if ball.landed then
      local u, v = ball.x / width, ball.z / width
      for corner = 0, 3 do
        local column, row = math.floor(u - 0.5) + corner % 2, math.floor(v - 0.5) + corner // 2
        local other = first_in_cell[(column * 7919 + row * 104729) % cells + 1]
        for _ = 1, MOST_NEIGHBOURS do
          if other == 0 then break end
          if cell_of[other] == column * 7919 + row * 104729 then shove(ball, list[other], dt) end
          other = next_in_cell[other]
        end
      end
      cell_of[i] = math.floor(u) * 7919 + math.floor(v) * 104729
      local cell = cell_of[i] % cells + 1
      next_in_cell[i], first_in_cell[cell] = first_in_cell[cell], i
    end
  end
end

---Moves every ball on by a tick, and removes those past their lifetime or the world's limit. Balls
---in the water or on the ground push each other aside; one in the air passes through the others.
---@param list fx.Ball[] Oldest first.
---@param world fx.BallWorld
---@param dt number Seconds.
---@param impacts? fx.Impact[] Gains an impact at each instant that a ball meets the water.
function balls.update(list, world, dt, impacts)
  local count, kept = #list, 0
  for i = 1, count do
    local ball = list[i]
    list[i] = nil
    ball.age = ball.age + dt
    if count - i < world.limit and ball.age < (ball.lifetime or math.huge) then
      motion.step(ball, world, dt, impacts)
      kept = kept + 1
      list[kept] = ball
    end
  end
  separate(list, dt)
end

---The water that the balls displace, in m³, which raises a flood.
---@param list fx.Ball[]
---@param world fx.BallWorld
---@return number
function balls.displaced(list, world)
  local volume = 0
  for i = 1, world.level and #list or 0 do
    local ball = list[i]
    local radius = shown_radius(ball, 0)
    volume = volume + motion.submerged(radius, world.level - ball.y + radius)
  end
  return volume
end

---Where a point of the screen shows the water or the ground; nothing if it shows the sky.
---@param world fx.BallWorld
---@param camera fx.Camera
---@param point fx.Vector Such as `fx.input.mouse`.
---@return number? x
---@return number? y
---@return number? z
function balls.pick(world, camera, point)
  local origin, direction = camera:ray(point)
  local function at(t)
    local x, z = origin.x + direction.x * t, origin.z + direction.z * t
    local surface = max(motion.ground(world, x, z), world.level or -math.huge)
    return origin.y + direction.y * t <= surface, x, surface, z
  end
  local near, far = 0, 0.05
  while not at(far) do
    if far > 1000 then return nil end
    near, far = far, far * 1.05
  end
  for _ = 1, 32 do
    local middle = (near + far) / 2
    if at(middle) then
      far = middle
    else
      near = middle
    end
  end
  return select(2, at(far))
end

---@class fx.BallMeshOptions
---@field segments? integer Around the equator. Default 36, or 18 at low quality.
---@field colors? fx.Vector[] Linear RGB, one for each panel. Default red, yellow and blue on white.

---A beach ball of radius 1, with its panels in its vertex colours.
---@param given? fx.BallMeshOptions
---@return fx.Mesh
function balls.mesh(given)
  local white = { 0.8, 0.78, 0.72 }
  local red, yellow, blue = { 0.75, 0.02, 0.015 }, { 0.9, 0.5, 0.01 }, { 0.01, 0.14, 0.7 }
  local o = options.check("balls.mesh", given, {
    segments = fx.quality == "low" and 18 or 36,
    colors = { red, white, yellow, white, blue, white },
  })
  options.positive("balls.mesh", o, "segments")
  local columns, rows = math.ceil(o.segments / #o.colors), max(math.ceil(o.segments / 2), 2)
  local positions, colors, indices = {}, {}, {}
  for panel, color in ipairs(o.colors) do
    for column = 0, columns do
      local around = 2 * math.pi * (panel + column / columns) / #o.colors
      for row = 0, rows do
        local down, vertex = math.pi * row / rows, #positions // 3 + 1
        local ring = math.sin(down)
        local point = { ring * math.cos(around), math.cos(down), ring * math.sin(around) }
        table.move(point, 1, 3, #positions + 1, positions)
        table.move({ color[1], color[2], color[3] }, 1, 3, #colors + 1, colors)
        if column < columns and row < rows then
          local across = vertex + rows + 1
          local quad = { vertex, across, across + 1, vertex, across + 1, vertex + 1 }
          table.move(quad, 1, 6, #indices + 1, indices)
        end
      end
    end
  end
  return fx.mesh.new {
    positions = positions,
    normals = positions,
    colors = colors,
    indices = indices,
  }
end

---@class fx.BallMaterialOptions
---@field fade_depth? number The depth at which a ball has mostly faded from sight, in metres. Default 0.05.

---@class fx.BallMaterial
---@field shader fx.Shader
---@field uniforms fx.Uniforms
---@field package plane fx.Mesh
---@field package shade fx.Shader
---@field package compiled? boolean
local Material = {}
Material.__index = Material

---A glossy material with a waterline, lit by `fx.lighting`, for water that the ground's own shader
---draws, as `water:ground` does. Use it with `balls.draw_wet`.
---@param given? fx.BallMaterialOptions
---@return fx.BallMaterial
function balls.material(given)
  local o = options.check("balls.material", given, { fade_depth = 0.05 })
  options.positive("balls.material", o, "fade_depth")
  return setmetatable({
    shader = fx.shader {
      fragment = "fx/internal/ball.frag",
      blend = "alpha",
      depth = true,
      cull = "back",
    },
    uniforms = fx.uniforms { u_level = -1e9, u_fade_depth = o.fade_depth },
    plane = fx.mesh.plane { size = 6 },
    shade = fx.shader {
      vertex = "fx/internal/ball_shade.vert",
      fragment = "fx/internal/ball_shade.frag",
      blend = "alpha",
    },
  }, Material)
end

---Draws any mesh in this material, into a pass that has a light's uniforms.
---@param pass fx.Pass
---@param mesh fx.Mesh
---@param ... fx.mat4|fx.Vector|number A transform, as in `pass:draw`.
function Material:draw(pass, mesh, ...)
  pass:draw(mesh, self.shader, self.uniforms, ...)
end

local transform, footprint = fx.mat4(), fx.mat4() -- a draw copies them

---Draws every ball, as one instanced draw. Between ticks they move on at their own speed.
---@param pass fx.Pass
---@param list fx.Ball[]
---@param mesh fx.Mesh Of radius 1, such as `balls.mesh()`.
---@param shader fx.Shader Any.
---@param uniforms? fx.UniformSource
function balls.draw(pass, list, mesh, shader, uniforms)
  local ahead, m = fx.time - fx.tick / 60, transform
  for i = 1, #list do
    local ball = list[i]
    local r, x, y, z, w = shown_radius(ball, ahead), ball.qx, ball.qy, ball.qz, ball.qw
    local d = 2 * r
    m[1], m[2], m[3] = r - d * (y * y + z * z), d * (x * y + w * z), d * (x * z - w * y)
    m[5], m[6], m[7] = d * (x * y - w * z), r - d * (x * x + z * z), d * (y * z + w * x)
    m[9], m[10], m[11] = d * (x * z + w * y), d * (y * z - w * x), r - d * (x * x + y * y)
    m[13] = ball.x + ball.vx * ahead
    m[14] = ball.y + max(ball.vy * ahead, -ball.clearance) - min(ball.radius - r, 0.5 * ball.radius)
    m[15] = ball.z + ball.vz * ahead
    if r > 0 then pass:draw(mesh, shader, uniforms, m) end
  end
end

---Draws the balls with their waterlines, and the soft shade under those near the ground. Call it
---after the ground and the sky. For a planar reflection, give the same material to `balls.draw`.
---@param pass fx.Pass With a light's uniforms.
---@param list fx.Ball[]
---@param mesh fx.Mesh
---@param material fx.BallMaterial
---@param world fx.BallWorld
function balls.draw_wet(pass, list, mesh, material, world)
  if not material.compiled then -- now, and not as the first ball falls
    material.compiled = true
    pass:instances(0, material.plane, material.shade)
    pass:instances(0, mesh, material.shader, material.uniforms)
  end
  local ahead, m = fx.time - fx.tick / 60, footprint
  for i = 1, #list do
    local ball = list[i]
    local r = shown_radius(ball, ahead)
    if ball.clearance < 8 * r then
      m[1], m[6] = r, 1 + ball.clearance / r
      m[13], m[15] = ball.x + ball.vx * ahead, ball.z + ball.vz * ahead
      m[14] = ball.y - ball.clearance - 0.85 * ball.radius -- clear of a gentle slope
      pass:draw(material.plane, material.shade, m)
    end
  end
  material.uniforms.u_level = world.level
  balls.draw(pass, list, mesh, material.shader, material.uniforms)
end

return balls
