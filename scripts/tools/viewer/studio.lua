---A model alone in an environment, over a floor of which only its shadow shows.
local environment = require("fx.environment")
local model = require("fx.model")
local picture = require("fx.picture")

local studio = {}

local BLUR = 0.35 -- of the background, as a roughness
local GLOW = 2 -- what is fully emissive, in the image's units
local REACH_M = 2.1 -- of the soft shadow, from the middle of the floor
local MOST_LAMPS = 256

---@class viewer.Studio
---@field thing fx.LitModel
---@field rise number The slope up to the eye.
---@field package [string] any
local Studio = {}
Studio.__index = Studio

---@param path string
---@return viewer.Studio
function studio.new(path)
  local params = fx.params
  local source = params.panorama ~= "" and params.panorama or params.environment
  local around = environment.new({ source = source })
  local light = around:lighting({ ev100 = around:lighting().ev100 - params.exposure })
  local film = picture.new({ contrast = 1.35, vignette = 0.45, background = false })
  local thing = model.load(path, {
    emissive = GLOW * 2 ^ params.exposure / light.exposure,
    material = { environment = around, behind = film.hdr },
  })
  return setmetatable({
    thing = thing,
    rise = 0.29,
    opaque = thing:with(function(part)
      return not part.see_through and part.material
    end),
    clear = thing:with(function(part)
      return part.see_through and part.material
    end),
    around = around,
    light = light,
    film = film,
    hidden = fx.texture.new({ size = 64, format = "r16f" }),
    soften = fx.shader({ fragment = "tools/viewer/sky_shadow.frag" }),
    floor = fx.mesh.plane({ size = 30 }),
    shade = fx.shader({ fragment = "tools/viewer/floor.frag", blend = "multiply", cull = "back" }),
  }, Studio)
end

---@param pose? fx.Pose
function Studio:light_up(pose)
  local lamps = self.thing:place_lamps(self.place, pose)
  self.light:set_lamps({ table.unpack(lamps, 1, math.min(#lamps, MOST_LAMPS)) })
  self.light:cast_shadows(function(pass)
    self.thing:draw_depth(pass, self.place, pose)
  end, self.shadows)
  local pass = fx.pass({ target = self.hidden, uniforms = self.light.uniforms, name = "floor" })
  pass:fill(self.soften, { u_reach = REACH_M })
end

---@param stand viewer.Stand
---@param clip? integer
function Studio:show(stand, clip)
  local extent = stand.extent
  self.place = stand.place
  self.shadows = { center = { 0, extent.y / 2, 0 }, radius = 0.5 * extent:length() + 0.5 }
  if not clip then self:light_up() end
end

function Studio.update() end

---@param camera fx.Camera
---@param pose? fx.Pose
function Studio:draw(camera, pose)
  if pose then self:light_up(pose) end
  local pass = self.film:begin(camera, self.light.uniforms)
  self.opaque:draw(pass, self.place, pose)
  self.around:draw_sky(pass, BLUR)
  pass:draw(self.floor, self.shade, { u_hidden = self.hidden, u_reach = REACH_M }, 0, -0.002, 0)
  self.clear:draw(pass, self.place, pose)
  self.film:finish()
end

return studio
