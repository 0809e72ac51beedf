---Blurs an HDR image as a thin lens does, so that small lights open into bokeh.
---
---```lua
---local lens = require("fx.depth_of_field").new { focus = 2, f_stop = 2 }
---function fx.draw()
---  local pass = picture:begin(camera, light.uniforms)
---  pass:draw(mesh, shader)
---  lens:apply(picture.hdr, camera)
---  picture:finish()
---end
---```
local options = require("fx.internal.options")
local track = require("fx.track")

local depth_of_field = {}

local TAPS = { low = 24, medium = 48, high = 80 }
local SENSOR_MM = 24
local LIMIT = 1 / 32 -- the largest radius, as a share of the image's height
local GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))

---@class fx.DepthOfFieldOptions
---@field focus? number|fx.Vector|fx.Changing Metres along the view, or a point to keep sharp. Default 5.
---@field f_stop? number|fx.Changing Default 2.8.
---@field sensor? number Its height in mm. With the camera's `fov`, it gives the focal length. Default 24.
---@field blades? integer Of the aperture, 3 to 16, which shape the bokeh. Default: round.
---@field scale? number The share of the screen's size that the image has. Default 1.
---@field quality? "low"|"medium"|"high" Higher ones give smoother bokeh. Default `fx.quality`.

---@class fx.DepthOfField
---@field focus number|fx.Vector|fx.Changing May be written, like `f_stop`.
---@field f_stop number|fx.Changing
---@field uniforms fx.Uniforms For `fx/focus.glsl`. Rain and drips that are drawn with them, after `apply`, blur by their own distance.
---@field package sensor number
---@field package own fx.Uniforms
---@field package targets table<string, fx.Texture>
---@field package shaders table<string, fx.Shader>
local DepthOfField = {}
DepthOfField.__index = DepthOfField

---The vertical field of view of a lens, in degrees, for a camera's `fov`.
---@param focal_length number In mm.
---@param sensor? number Its height in mm. Default 24.
---@return number
function depth_of_field.fov(focal_length, sensor)
  return math.deg(2 * math.atan((sensor or SENSOR_MM) / 2 / focal_length))
end

-- A sunflower's spiral, pressed into a polygon of the same area.
local function aperture(taps, blades)
  local points = {}
  for i = 1, taps do
    local angle, radius = i * GOLDEN_ANGLE, math.sqrt((i - 0.5) / taps)
    if blades then
      local half = math.pi / blades
      radius = radius * math.sqrt(half / math.tan(half)) / math.cos(angle % (2 * half) - half)
    end
    points[i] = { radius * math.cos(angle), radius * math.sin(angle) }
  end
  return points
end

---Makes a lens.
---@param given? fx.DepthOfFieldOptions
---@return fx.DepthOfField
function depth_of_field.new(given)
  local where = "depth_of_field.new"
  local o = options.check(where, given, {
    focus = options.NONE,
    f_stop = options.NONE,
    sensor = SENSOR_MM,
    blades = options.NONE,
    scale = 1,
    quality = fx.quality,
  })
  options.positive(where, o, "sensor", "scale")
  if o.blades and not (math.type(o.blades) == "integer" and o.blades >= 3 and o.blades <= 16) then
    error(where .. ": option 'blades' must be a whole number from 3 to 16", 2)
  end
  local taps = options.choose(where, "quality", o.quality, TAPS)
  local targets = {
    halve = fx.texture.new { scale = o.scale / 2, format = "rgba16f", mipmaps = true },
    -- A tile is as high as the largest radius, so blur reaches only the tiles around it.
    tiles = fx.texture.new { size = { 32, 32 }, format = "r16f" },
    gather = fx.texture.new { scale = o.scale / 2, format = "rgba16f" },
    merge = fx.texture.new { scale = o.scale, format = "rgba16f" },
  }
  local shaders = { copy = fx.shader { fragment = "fx/internal/image_copy.frag" } }
  for name in pairs(targets) do
    shaders[name] =
      fx.shader { fragment = "fx/internal/focus_" .. name .. ".frag", defines = { TAPS = taps } }
  end
  targets.radii = fx.texture.new { scale = o.scale / 2, format = "rg16f", mipmaps = true }
  return setmetatable({
    focus = o.focus or 5,
    f_stop = o.f_stop or 2.8,
    sensor = o.sensor,
    uniforms = fx.uniforms(),
    own = fx.uniforms { u_aperture = aperture(taps, o.blades) },
    targets = targets,
    shaders = shaders,
  }, DepthOfField)
end

---Sets `uniforms` for this frame. `apply` does so itself.
---@param camera fx.Camera
function DepthOfField:set(camera)
  local now = { focus = track.value(self.focus), f_stop = track.value(self.f_stop) or false }
  local projection = camera:projection(1)
  local focal_m = projection[16] == 0 and self.sensor / 2000 * math.abs(projection[6]) or 0
  if type(now.focus) ~= "number" then
    options.vector("depth of field", { focus = now.focus or false }, 3, "focus")
    now.focus = math.max(-camera:view():point(now.focus).z, 1e-3)
  end
  options.positive("depth of field", now, "focus", "f_stop")
  local focus_m = math.max(now.focus, 2 * focal_m) -- no nearer than life size
  local across_m = focal_m ^ 2 / (now.f_stop * (focus_m - focal_m))
  self.uniforms.u_focus = { across_m / 2 / (self.sensor / 1000), focus_m, LIMIT }
end

---Blurs the image in place, by its depth. Call it once all that is solid has been drawn.
---@param image fx.Texture With depth, such as `picture.hdr`.
---@param camera fx.Camera An orthographic one has no blur.
---@param mirror? fx.Mirror Its reflections blur by their own distance, in surfaces that were drawn with `uniforms`.
function DepthOfField:apply(image, camera, mirror)
  if not image.depth then error("depth_of_field:apply: the image needs a depth buffer", 2) end
  self:set(camera)
  local targets = self.targets
  local function step(name, target, inputs)
    local uniforms = { fx.uniforms(inputs), self.uniforms, name == "gather" and self.own or nil }
    fx.pass({ target = target, depth = false, camera = camera, name = "depth of field" })
      :fill(self.shaders[name], uniforms)
  end
  local inputs =
    { u_image = image, u_depth = image.depth, u_mirror_depth = mirror and mirror.target.depth }
  step("halve", { targets.halve, targets.radii }, inputs)
  step("tiles", targets.tiles, { u_radii = targets.radii })
  step(
    "gather",
    targets.gather,
    { u_halved = targets.halve, u_radii = targets.radii, u_tiles = targets.tiles }
  )
  inputs.u_gathered = targets.gather
  step("merge", targets.merge, inputs)
  step("copy", image, { u_copied = targets.merge })
end

return depth_of_field
