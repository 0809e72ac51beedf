--- The copy of an image that refracting materials look through. It is taken when the first of them
--- is drawn in a pass, and shared by all that are drawn into that image.
local behind = {}

---@class fx.Behind
---@field uniforms fx.Uniforms
---@field package image fx.Texture
---@field package copy? fx.Texture
---@field package shader fx.Shader
---@field package taken_in? fx.Pass
local Behind = {}
Behind.__index = Behind

---@type table<fx.Texture, fx.Behind>
local copies = setmetatable({}, { __mode = "k" })

---@param image fx.Texture
---@return fx.Behind
function behind.of(image)
  copies[image] = copies[image]
    or setmetatable({
      image = image,
      uniforms = fx.uniforms(),
      shader = fx.shader { fragment = "fx/internal/material_copy.frag" },
    }, Behind)
  return copies[image]
end

---Has the next `take` copy the image again, in the same pass too.
function Behind:expire()
  self.taken_in = nil
end

---@param pass fx.Pass
function Behind:take(pass)
  if self.taken_in == pass then return end
  self.taken_in = pass
  local width, height = self.image:size()
  local copy = self.copy
  if not copy or copy:size() ~= width or select(2, copy:size()) ~= height then
    copy = fx.texture.new { size = { width, height }, format = "rgba16f", mipmaps = true }
    self.copy, self.uniforms.u_behind = copy, copy
  end
  fx.pass { target = copy, name = "behind glass" }:fill(self.shader, { u_image = self.image })
end

return behind
