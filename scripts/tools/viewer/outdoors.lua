---A model on asphalt in the rain, in an `fx.world` whose light follows the environment's name.
local world = require("fx.world")

local outdoors = {}

local SKIES = {
  studio = {},
  overcast = {},
  day = { sun = 7000, sun_direction = { -0.5, 0.62, 0.6 } },
  sunset = {
    sky = 500,
    sky_color = { 1, 0.85, 1 },
    sun = 2500,
    sun_direction = { -0.86, 0.2, 0.3 },
    sun_color = { 1, 0.5, 0.2 },
  },
  night = { night = true },
}

-- One to light the model, and two behind it for the rain to show against.
local NIGHT_LAMPS = {
  { position = { 1.8, 4, 2.2 }, lumens = 4500, color = { 1, 0.9, 0.75 } },
  { position = { -3, 3.5, -2.5 }, lumens = 2500, color = { 0.45, 0.7, 1 } },
  { position = { 0.5, 3.5, -5 }, lumens = 1500, color = { 1, 0.55, 0.25 } },
}

---@class viewer.Outdoors
---@field thing fx.LitModel
---@field rise number The slope up to the eye.
---@field package world fx.World
local Outdoors = {}
Outdoors.__index = Outdoors

---Brightens or darkens the image just before post-processing, and leaves the metering to the world.
---@param passes table A world's.
---@param stops number
local function compensate(passes, stops)
  local post = passes.post
  local gain = fx.shader({
    fragment = "uniform float u_gain; out vec4 c; void main() { c = vec4(vec3(u_gain), 1.0); }",
    blend = "multiply",
  })
  local uniforms = fx.uniforms({ u_gain = 2 ^ stops })
  function passes.post(made, frame)
    frame.pass:fill(gain, uniforms)
    post(made, frame)
  end
end

---@param path string
---@return viewer.Outdoors
function outdoors.new(path)
  local params = fx.params
  if params.panorama ~= "" then
    error("the viewer's rain has a sky of its own: set 'panorama' or 'rain', not both", 0)
  end
  local options = { rain = params.rain }
  for name, value in pairs(SKIES[params.environment]) do
    options[name] = value
  end
  local made = world.new(options)
  if params.exposure ~= 0 then compensate(made.passes, params.exposure) end
  made:ground({ size = 14, puddles = 0.55 })
  for _, lamp in ipairs(made.night and NIGHT_LAMPS or {}) do
    made:lamp(lamp)
  end
  return setmetatable({ thing = made:load(path), world = made, rise = 0.16 }, Outdoors)
end

---@param stand viewer.Stand
---@param clip? integer
function Outdoors:show(stand, clip)
  local place =
    { position = stand.place:point(0, 0, 0), rotation = stand.rotation, scale = stand.scale }
  place.clip = clip
  self.world:add(self.thing, place)
end

---@param dt number
function Outdoors:update(dt)
  self.world:update(dt)
end

---@param camera fx.Camera
function Outdoors:draw(camera)
  self.world:draw(camera)
end

return outdoors
