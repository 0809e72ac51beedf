---People in coats, with umbrellas. Each seed gives another. Their feet are planted on the ground and
---their legs follow, so nothing slides at any speed or bend. `world:walker` adds one to a world.
---
---```lua
---local person = require("fx.figure").new { seed = 3 }
---local route = require("fx.path").new { { -3, 0, 0 }, { 4, 0, 1 } }
---function fx.draw()
---  person:walk(route, 1.3 * fx.time)
---  person:draw(picture:begin(camera, light.uniforms))
---  picture:finish()
---end
---```
local dice = require("fx.dice")
local figure_mesh = require("fx.internal.figure_mesh")
local options = require("fx.internal.options")
local puppet = require("fx.internal.puppet")

local figure = {}

local REST, TALL_M = figure_mesh.REST, 1.75
local STRIDE_M = 1.36 -- two steps
local STANCE = 0.6 -- the share of a stride for which a foot is down
local AHEAD = 0.225 -- the share of a stride ahead of the hips at which a foot lands
local TOE_M, HEEL_M = 0.15, -0.05
local X, Y, DOWN = fx.vec3(1, 0, 0), fx.vec3(0, 1, 0), fx.vec3(0, -1, 0)
local translation, rotation, sin, cos, TAU =
  fx.mat4.translation, fx.mat4.rotation, math.sin, math.cos, 2 * math.pi

---@class fx.FigureOptions: fx.PuppetOptions
---@field seed? number Picks its build, clothes and height. Default 1.
---@field height? number Metres. Default from 1.62 to 1.86.
---@field coat? fx.Vector Linear RGB. Default: by `seed`.
---@field umbrella? boolean|fx.Vector Or its colour. Default true.

---@class fx.Foot
---@field ankle fx.vec3
---@field print fx.vec3 Where it last landed.
---@field since number The metres walked since then.

---All but `height` and `stride` are as last posed, in the world's space. Read only.
---@class fx.Figure
---@field height number Metres.
---@field stride number The metres of two steps.
---@field matrix fx.mat4
---@field feet fx.Foot[]
---@field canopy? { position: fx.vec3, radius: number } The rim of its umbrella.
---@field package puppet fx.Puppet
---@field package umbrella boolean
---@field package phase number
local Figure = {}
Figure.__index = Figure

local function plain(color)
  return color and color ~= true and { color[1], color[2], color[3] } or color
end

---Makes a figure, which stands at the origin and faces +z.
---@param given? fx.FigureOptions
---@return fx.Figure
function figure.new(given)
  local o = options.check("figure.new", given, {
    seed = 1,
    height = options.NONE,
    coat = options.NONE,
    umbrella = options.NONE,
    probe = false,
    coarse = fx.quality == "low",
  })
  options.positive("figure.new", o, "height")
  options.vector("figure.new", o, 3, "coat")
  if type(o.umbrella) ~= "boolean" then options.vector("figure.new", o, 3, "umbrella") end
  local roll = dice.new(o.seed + 0.5)
  local dress = { coat = plain(o.coat), umbrella = o.umbrella == nil or plain(o.umbrella) }
  local self = setmetatable({
    phase = roll(),
    height = o.height or roll(1.62, 1.86),
    umbrella = o.umbrella ~= false,
    puppet = puppet.new(o, figure_mesh.build, o.seed, dress),
  }, Figure)
  self.stride = STRIDE_M * self.height / TALL_M
  self:stand(fx.mat4())
  return self
end

local function ease(from, to, value)
  local t = math.max(0, math.min((value - from) / (to - from), 1))
  return t * t * (3 - 2 * t)
end

local function bone(rest_x, rest_y, joint, turn)
  return translation(joint) * turn * translation(-rest_x, -rest_y, 0)
end

local function hanging(from, to)
  return rotation(fx.quat.between(DOWN, (to - from):normalize()))
end

-- The two bones of a limb from `root` to `tip`, bent towards `bend`. `rest` is its joints' heights.
local function limb(x, rest, root, tip, bend)
  local upper, lower, ray = rest[1] - rest[2], rest[2] - rest[3], tip - root
  local reach = math.max(0.05, math.min(ray:length(), upper + lower - 1e-4))
  ray = ray:normalize()
  local along = (reach * reach + upper * upper - lower * lower) / (2 * reach)
  local aside = (bend - ray * bend:dot(ray)):normalize()
  local joint = root + ray * along + aside * math.sqrt(math.max(upper * upper - along * along, 0))
  return bone(x, rest[1], root, hanging(root, joint)), bone(x, rest[2], joint, hanging(joint, tip))
end

local LEG, ARM =
  { REST.hip, REST.knee, REST.ankle }, { REST.shoulder, REST.elbow, REST.wrist - 0.04 }

-- `feet` are each foot's matrix from its ankle. `swing` is the stride's phase, and `vigour` 0 at rest.
local function pose(self, feet, swing, vigour, time)
  local wave, bones = vigour * cos(swing), {}
  local sway = -0.016 * vigour * sin(swing)
    + 0.012 * (1 - vigour) * sin(0.6 * time + TAU * self.phase)
  local middle =
    fx.vec3(sway, REST.hip - 0.002 - vigour * (0.013 + 0.016 * cos(2 * swing - 0.45)), 0)
  local hips = bone(0, REST.hip, middle, rotation(Y, 0.08 * wave))
  local chest = bone(0, REST.hip, middle, rotation(X, 0.05 * vigour) * rotation(Y, -0.06 * wave))
  local glance = 0.3 * sin(0.43 * time + TAU * self.phase) * sin(0.19 * time)
  bones[4], bones[10] = hips, chest
  bones[13] =
    bone(0, REST.neck, chest:point(0, REST.neck, 0), rotation(Y, glance) * rotation(X, 0.08))
  bones[14] = chest
  for i, side in ipairs { -1, 1 } do
    local x, ankle = side * REST.hip_x, feet[i]:point(0, 0, 0)
    bones[4 + side], bones[4 + 2 * side] =
      limb(x, LEG, hips:point(x, REST.hip, 0), ankle, fx.vec3(0.08 * side, 0, 1))
    bones[4 + 3 * side] = feet[i] * translation(-x, -REST.ankle, 0)
    self.feet[i].ankle = self.matrix:point(ankle)
    x = side * REST.shoulder_x
    local forward = side * wave
    local hand = chest:point(
      1.33 * x,
      0.845 + 0.03 * forward * forward + 0.02 * forward,
      0.05 + 0.17 * forward
    )
    if self.umbrella and side < 0 then
      hand = chest:point(-0.11, 1.25, 0.26)
      bones[14] = translation(hand)
        * rotation(X, -0.13 + 0.1 * vigour + 0.015 * vigour * sin(2 * swing))
        * rotation({ 0, 0, 1 }, -0.09 + 0.02 * wave)
      self.canopy = {
        position = (self.matrix * bones[14]):point(0, REST.rim, 0),
        radius = REST.canopy * self.height / TALL_M,
      }
    end
    bones[10 + side], bones[10 + 2 * side] =
      limb(x, ARM, chest:point(x, REST.shoulder, 0), hand, fx.vec3(0.35 * side, -0.3, -1))
  end
  self.puppet.uniforms.u_bones = bones
end

---Stands it still, but for a slow shift of its weight.
---@param transform fx.mat4
---@param time? number Seconds. Default 0.
function Figure:stand(transform, time)
  self.matrix, self.feet = transform * fx.mat4.scaling(self.height / TALL_M), {}
  local feet = {}
  for i, side in ipairs { -1, 1 } do
    feet[i] = translation(0.1 * side, REST.ankle, 0.02 * side) * rotation(Y, 0.18 * side)
    self.feet[i] = { print = self.matrix:point(0.1 * side, 0, 0), since = math.huge }
  end
  pose(self, feet, 0, 0, time or 0)
end

-- A foot that rolls on its heel or its toes by `pitch`, from its ankle.
local function rolled(pitch)
  local pivot = TOE_M * ease(-0.01, 0.01, pitch) + HEEL_M * ease(-0.01, 0.01, -pitch)
  return translation(0, 0, pivot) * rotation(X, pitch) * translation(0, REST.ankle, -pivot)
end

---Poses it so far along a route.
---@param route fx.Path|{ travel: fun(self: any, distance: number): fx.vec3, number } Anything that has a path's `travel`.
---@param distance number Metres.
function Figure:walk(route, distance)
  local scale = self.height / TALL_M
  local function frame(at_m)
    local at, heading = route:travel(at_m)
    return translation(at) * rotation(Y, heading) * fx.mat4.scaling(scale), heading
  end
  local matrix, heading = frame(distance)
  local inverse, strides, feet, level = matrix:inverse(), distance / self.stride + self.phase, {}, 0
  self.feet = {}
  for i, side in ipairs { -1, 1 } do
    local into = (strides + (i - 1) / 2) % 1
    local landed = distance + (AHEAD - into) * self.stride
    local swung = math.max(into - STANCE, 0) / (1 - STANCE)
    local last, facing = frame(landed)
    local print = last:point(0.075 * side, 0, 0)
    local at = print
    if swung > 0 then
      local next, next_facing = frame(landed + self.stride)
      local share = 0.35 * swung + 0.65 * ease(0, 0.92, swung)
      at = print + (next:point(0.075 * side, 0, 0) - print) * share
      facing = facing + ((next_facing - facing + math.pi) % TAU - math.pi) * share
    end
    at = inverse:point(at)
    level = level + at.y / 2
    local pitch = 0.95 * ease(0.33, 0.68, into)
      - 1.25 * ease(0.66, 1, into)
      - 0.3 * (1 - ease(0, 0.11, into))
    at.y = at.y + 0.035 * sin(math.pi * swung)
    feet[i] = translation(at) * rotation(Y, facing - heading + 0.07 * side) * rolled(pitch)
    self.feet[i] = { print = print, since = into * self.stride }
  end
  -- The hips ride on the mean height of the feet, so a kerb does not jolt them.
  local sunk = translation(0, -level, 0)
  self.matrix = matrix * translation(0, level, 0)
  pose(self, { sunk * feet[1], sunk * feet[2] }, TAU * (strides % 1), 1, distance)
end

---Draws it as last posed, into a pass that has a light's uniforms.
---@param pass fx.Pass
---@param far? boolean Draws fewer triangles.
function Figure:draw(pass, far)
  self.puppet:draw(pass, self.matrix, far)
end

---Draws only its outline, for shadows and rain occlusion.
---@param pass fx.Pass
function Figure:draw_depth(pass)
  self.puppet:draw_depth(pass, self.matrix)
end

return figure
