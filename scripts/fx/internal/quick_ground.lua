-- Draws the ground of `fx.ground` with a third of the work. Its light changes slowly, so that is
-- drawn small. Perspective makes all else on it wider than high, so that is drawn narrow.
local quick_ground = {}

local LIGHT_WIDTH, LIGHT_HEIGHT, WIDTH, HEIGHT = 1 / 5, 1 / 3, 0.36, 0.72 -- shares of the image
local AMPLE_ROWS, LEAST_SHARE = 600, 0.85 -- a taller image takes down to this much of those

---@class fx.QuickGround
---@field light fx.Texture The light on the ground, as the camera sees it, with a depth buffer.
---@field package [string] any
local Quick = {}
Quick.__index = Quick

---@param material fx.GroundMaterial Made with `quick`.
---@param scale? number The share of the screen's size that it is shown at.
---@return fx.QuickGround
function quick_ground.new(material, scale)
  local width, height = fx.width * (scale or 1), fx.height * (scale or 1)
  local share = math.min(math.max(AMPLE_ROWS / height, LEAST_SHARE), 1)
  local function target(across, up)
    local size = { math.ceil(width * across * share), math.ceil(height * up * share) }
    return fx.texture.new { size = size, format = "rgba16f", depth = true }
  end
  local self = {
    material = material,
    light = target(LIGHT_WIDTH, LIGHT_HEIGHT),
    image = target(WIDTH, HEIGHT),
    camera = fx.camera { view = fx.mat4(), projection = fx.mat4(), orbit = false },
    lighting = fx.shader { fragment = "fx/internal/ground_broad.frag", cull = "back" },
    widening = fx.shader {
      vertex = "fx/internal/ground.vert",
      fragment = "fx/internal/ground_widen.frag",
      cull = "back",
    },
    glinting = fx.shader {
      fragment = "fx/internal/ground_glints.frag",
      defines = { LIGHTING_SIMPLE = true, WATER_LAMPS = 8, WATER_SUN = true },
      blend = "add",
    },
  }
  material.uniforms.u_ground_broad = self.light
  return setmetatable(self, Quick)
end

local function begin(self, frame, target, clear, name)
  self.camera.view, self.camera.projection = frame.camera:view(), frame.camera:projection()
  return fx.pass {
    target = target,
    camera = self.camera,
    uniforms = frame.uniforms,
    clear = clear and { clear[1], clear[2], clear[3], 0 },
    name = name,
  }
end

---Adds the highlights that the ground itself leaves out to the streaks of its planar reflection.
---@param frame fx.WorldFrame
---@param streaks fx.Texture
function Quick:add_glints(frame, streaks)
  local pass = begin(self, frame, streaks, nil, "mirror streaks")
  pass:fill(self.glinting, { u_glint_level = frame.level })
end

---Draws `light`.
---@param frame fx.WorldFrame
---@param light fx.Lighting
function Quick:draw_light(frame, light)
  begin(self, frame, self.light, light.uniforms.u_sky_zenith, "ground light"):draw(
    self.material.mesh,
    self.lighting,
    self.material.uniforms
  )
end

---Draws the ground into the frame's pass.
---@param frame fx.WorldFrame
---@param light fx.Lighting
function Quick:draw(frame, light)
  self.material:draw(begin(self, frame, self.image, light.uniforms.u_fog_color, "ground"))
  frame.pass:draw(self.material.mesh, self.widening, { u_ground_image = self.image })
end

return quick_ground
