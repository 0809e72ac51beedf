--- A reflection probe: the static scene drawn once into a cube map, and looked up as if it were
--- painted on the walls of a box, so that reflections stay in place as the surface moves.
---
---     local probe = require("fx.probe")
---     local room = probe.new{ position = { 0, 1.6, 0 }, min = { -7, 0, -40 }, max = { 7, 12, 40 } }
---     room:capture(function(pass)
---       pass:draw(street, shader)
---     end)
---
--- Use `room.uniforms` with `fx/probe.glsl`, or give it to `water.new`.
local options = require("fx.internal.options")

local probe = {}

local SIZES = { low = 64, medium = 128, high = 256 }
local FAR_M = 1e4 -- a box so large that only the direction counts

---@class fx.ProbeOptions
---@field position? fx.Vector Where it looks from. Default (0, 1, 0).
---@field min? fx.Vector The least corner of the box that stands in for the scene. Default far away.
---@field max? fx.Vector The opposite corner.
---@field size? integer Pixels along a face. Default 64, 128 or 256, by quality.
---@field background? fx.Vector What shows where nothing is drawn. Default black.

---@class fx.Probe
---@field texture fx.Texture The cube map, in `rgba16f`.
---@field uniforms fx.Uniforms For `fx/probe.glsl`.
---@field package background fx.Vector
---@field package camera fx.Camera
local Probe = {}
Probe.__index = Probe

---Makes a probe, black until its `capture`.
---@param given? fx.ProbeOptions
---@return fx.Probe
function probe.new(given)
  local o = options.check("probe.new", given, {
    position = { 0, 1, 0 },
    min = { -FAR_M, -FAR_M, -FAR_M },
    max = { FAR_M, FAR_M, FAR_M },
    size = SIZES[fx.quality],
    background = { 0, 0, 0 },
  })
  options.vector("probe.new", o, 3, "position", "min", "max")
  options.positive("probe.new", o, "size")
  local position, low, high = fx.vec3(o.position), fx.vec3(o.min), fx.vec3(o.max)
  if math.min((position - low):unpack()) < 0 or math.min((high - position):unpack()) < 0 then
    error("probe.new: 'position' must lie between 'min' and 'max'", 2)
  end
  local texture =
    fx.texture.new { size = o.size, format = "rgba16f", cube = true, depth = true, mipmaps = true }
  local ahead = position + fx.vec3(0, 0, -1)
  return setmetatable({
    texture = texture,
    background = o.background,
    camera = fx.camera { position = position, target = ahead, orbit = false },
    uniforms = fx.uniforms {
      u_probe = texture,
      u_probe_center = position,
      u_probe_min = low,
      u_probe_max = high,
      u_probe_levels = math.log(o.size, 2),
    },
  }, Probe)
end

---Calls `draw` with a pass for each of the six faces. Do so once, and again if the light changes.
---@param draw fun(pass: fx.Pass)
---@param uniforms? fx.UniformSource For every draw of those passes.
function Probe:capture(draw, uniforms)
  for face = 1, 6 do
    draw(fx.pass {
      target = self.texture,
      face = face,
      camera = self.camera,
      clear = self.background,
      uniforms = uniforms,
      name = "probe",
    })
  end
end

return probe
