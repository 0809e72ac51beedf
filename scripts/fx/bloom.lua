---The glow that a lens spreads around bright things: a wide blur that keeps the image's energy.
---`fx.picture` uses it for you. Alone:
---
---```lua
---local glow = require("fx.bloom").new()
---function fx.draw()
---  -- ... draw into the float texture `hdr` ...
---  glow:reduce(hdr)
---  u.u_glow = glow:spread() -- in GLSL: mix(light, texture(u_glow, v_uv).rgb, 0.04)
---end
---```
local options = require("fx.internal.options")

local bloom = {}

local TALL_ROWS = 1600 -- from here the sizes start at an eighth, so that the glow looks as wide

---@class fx.BloomOptions
---@field levels? integer How many sizes, from a quarter of the image's down (an eighth from 1600 rows), 1 to 8. Default 5, or 3 at low quality.
---@field scale? number The image's share of the screen's size. Default 1.

---@class fx.Bloom
---@field package levels { texture: fx.Texture, pass: fx.PassOptions, source: fx.Uniforms }[]
---@field package source fx.Uniforms
---@field package shaders table<string, fx.Shader>
local Bloom = {}
Bloom.__index = Bloom

---Makes the textures and shaders of a bloom.
---@param given? fx.BloomOptions
---@return fx.Bloom
function bloom.new(given)
  local o =
    options.check("bloom.new", given, { levels = fx.quality == "low" and 3 or 5, scale = 1 })
  options.positive("bloom.new", o, "scale")
  if o.levels < 1 or o.levels > 8 then error("bloom.new: 'levels' must be from 1 to 8", 2) end
  local levels = {}
  for i = 1, o.levels + 1 do
    local texture = fx.texture.new({ scale = o.scale * 0.5 ^ (i + 1), format = "rgba16f" })
    levels[i] = {
      texture = texture,
      pass = { target = texture, name = "bloom" },
      source = fx.uniforms({ u_source = texture }),
    }
  end
  local shaders = {
    first = fx.shader({ fragment = "fx/internal/bloom_down.frag", defines = { FIRST = true } }),
    down = fx.shader({ fragment = "fx/internal/bloom_down.frag" }),
    up = fx.shader({ fragment = "fx/internal/bloom_up.frag", blend = "alpha" }),
  }
  return setmetatable({ levels = levels, source = fx.uniforms(), shaders = shaders }, Bloom)
end

---Downsamples an image, as the first step.
---@param hdr fx.Texture
---@return fx.Texture reduced A copy at a quarter of the size, valid until `spread`.
function Bloom:reduce(hdr)
  local first = self.levels[1]
  self.source.u_source = hdr
  fx.pass(first.pass):fill(self.shaders.first, self.source)
  return first.texture
end

---Blurs the image that was given to `reduce`.
---@return fx.Texture glow
function Bloom:spread()
  local levels, shaders = self.levels, self.shaders
  local finest = select(2, levels[1].texture:size()) < TALL_ROWS / 4 and 1 or 2
  local coarsest = finest + #levels - 2
  for i = 2, coarsest do
    fx.pass(levels[i].pass):fill(shaders.down, levels[i - 1].source)
  end
  for i = coarsest - 1, finest, -1 do
    fx.pass(levels[i].pass):fill(shaders.up, levels[i + 1].source)
  end
  return levels[finest].texture
end

return bloom
