--- Wave simulation: a height field on the GPU, whose waves bounce off kerbs and walls. All its
--- waves have one speed, so use it for the swell of a ball, and `fx.ripples` for fine rings.
---
---     local echoes = require("fx.echoes")
---     local field = echoes.new{ min = { -2, -2 }, max = { 2, 2 }, keep = "pond" }
---     function fx.update(dt)
---       impacts.update(state.impacts, dt)
---       balls.update(state.balls, world, dt, state.impacts)
---       field:update(state.impacts)
---     end
---
--- Give it to `water.new`, or use `field.uniforms` with `fx/echoes.glsl`.
local options = require("fx.internal.options")
local ring = require("fx.internal.ring")

local echoes = {}

local TICK_S = 1 / 60
local NO_IMPACTS = {}
local MOST_DENTS = 8 -- in one tick, as the shader has it

---@class fx.EchoesOptions
---@field min fx.Vector The corner with the least x and z, as two numbers. The edges are walls.
---@field max fx.Vector The opposite corner.
---@field height? fun(x: number, z: number): number The ground's height; where it is above the water, waves bounce. Default: deep everywhere.
---@field cell? number Metres, at least `echoes.least_cell(speed)`. Default 0.015.
---@field speed? number Of the waves, in m/s. Default 0.25.
---@field keep? string A name under which the waves survive reloads.

---@class fx.Echoes
---@field texture fx.Texture Red is the height now, in metres, and green that of the tick before.
---@field uniforms fx.Uniforms For `fx/echoes.glsl`.
---@field package cell number
---@field package dents number[][]
---@field package shader fx.Shader
---@field package pass { target: fx.Texture, uniforms: fx.Uniforms }
local Echoes = {}
Echoes.__index = Echoes

---The smallest cell in metres at which the field is stable: a wave may cross at most 1/√2 of a cell
---in a tick.
---@param speed number In m/s.
---@return number
function echoes.least_cell(speed)
  return math.sqrt(2) * speed * TICK_S
end

---Makes a calm field.
---@param given fx.EchoesOptions
---@return fx.Echoes
function echoes.new(given)
  local o = options.check("echoes.new", given, {
    min = options.REQUIRED,
    max = options.REQUIRED,
    height = options.NONE,
    cell = 0.015,
    speed = 0.25,
    keep = options.NONE,
  })
  options.vector("echoes.new", o, 2, "min", "max")
  options.rectangle("echoes.new", o)
  options.kind("echoes.new", o, "height", "function")
  options.positive("echoes.new", o, "cell", "speed")
  local least = echoes.least_cell(o.speed)
  if o.cell < least then
    error(("echoes.new: 'cell' must be at least %.5f m, or the waves blow up"):format(least), 2)
  end

  local columns = math.ceil((o.max[1] - o.min[1]) / o.cell - 1e-9)
  local rows = math.ceil((o.max[2] - o.min[2]) / o.cell - 1e-9)
  local size, heights = { columns, rows }, {}
  for row = rows - 0.5, 0, -1 do
    for column = 0.5, columns do
      local x, z = o.min[1] + column * o.cell, o.min[2] + row * o.cell
      heights[#heights + 1] = o.height and o.height(x, z) or -1e9
    end
  end
  local texture = fx.texture.new { size = size, format = "rg32f", keep = o.keep }
  local area = { o.min[1], o.min[2], columns * o.cell, rows * o.cell }
  local dents = {}
  for i = 1, MOST_DENTS do
    dents[i] = { 0, 0, 0, 0 }
  end
  return setmetatable({
    texture = texture,
    uniforms = fx.uniforms { u_echoes = texture, u_echoes_area = area },
    cell = o.cell,
    dents = dents,
    shader = fx.shader { fragment = "fx/internal/echoes_step.frag" },
    pass = {
      target = fx.texture.new { size = size, format = "rg32f" },
      name = "echoes",
      uniforms = fx.uniforms {
        u_waves = texture,
        u_ground = fx.texture.new { size = size, format = "r32f", data = heights },
        u_area = area,
        u_courant = o.speed * TICK_S / o.cell,
      },
    },
  }, Echoes)
end

---Moves the waves on by a tick, and dents the water for the impacts of this tick. Call it in
---`update`, after they have been added.
---@param impacts? fx.Impact[]
---@param level? number The water's height, in metres. Default 0.
function Echoes:update(impacts, level)
  local count, uniforms = 0, self.pass.uniforms
  for _, impact in ipairs(impacts or NO_IMPACTS) do
    if impact.age < TICK_S and count < MOST_DENTS then
      count = count + 1
      local dent = self.dents[count]
      dent[1], dent[2], dent[3] = impact.x, impact.z, math.max(impact.radius, 3 * self.cell)
      dent[4] = ring.ball_amplitude(impact.radius, impact.speed)
    end
  end
  if count > 0 then uniforms.u_dents = self.dents end
  uniforms.u_dent_count, uniforms.u_level = count, level or 0
  fx.pass(self.pass):fill(self.shader)
  self.texture:swap(self.pass.target)
end

return echoes
