---Building materials as textures that repeat, drawn by shaders at load: asphalt, brick, cobbles,
---paving, plaster, stone, tile and timber, and the grime that weathers them all. `fx.ground` and
---`fx.scenery` are made of them.
---
---```lua
---local surfaces = require("fx.surfaces")
---local brick = fx.uniforms(surfaces.pattern("brick")) -- u_pattern, u_pattern_m and u_mortar
---```
local options = require("fx.internal.options")

local surfaces = {}

-- `metres` is the side of one repeat; the rest is for the shader that draws it.
local PATTERNS = {
  asphalt = { metres = 0.9, grain = { 48, 48 }, amount = { 0, 0.9, 2.2 } },
  brick = {
    metres = 1.8,
    blocks = { 8, 24 },
    joint = { 0.026, 0.075 },
    grain = { 24, 24 },
    amount = { 0.6, 0.5, 1 },
    mortar = { 0.24, 0.21, 0.17 },
  },
  cobbles = { metres = 3, blocks = { 15, 22 }, mortar = { 0.03, 0.028, 0.02 }, domed = true },
  paving = {
    metres = 3.6,
    blocks = { 4, 6 },
    joint = { 0.009, 0.013 },
    grain = { 32, 32 },
    amount = { 0.3, 0.3, 0.5 },
    mortar = { 0.04, 0.04, 0.035 },
  },
  plaster = { metres = 2, grain = { 16, 16 }, amount = { 0, 0.2, 1 } },
  stone = {
    metres = 2.4,
    blocks = { 3, 6 },
    joint = { 0.01, 0.025 },
    grain = { 10, 14 },
    amount = { 0.2, 0.35, 1.2 },
    mortar = { 0.13, 0.12, 0.1 },
  },
  tile = {
    metres = 2,
    blocks = { 8, 12 },
    joint = { 0.02, 0.035 },
    grain = { 8, 8 },
    amount = { 0.3, 0.2, 0.3 },
    mortar = { 0.08, 0.08, 0.08 },
  },
  timber = { metres = 1, grain = { 22, 3 }, amount = { 0, 1.2, 7 } },
}

---@alias fx.SurfaceName "asphalt"|"brick"|"cobbles"|"paving"|"plaster"|"stone"|"tile"|"timber"

---A linear colour that suits each surface, by name.
surfaces.COLORS = {
  asphalt = { 0.07, 0.07, 0.073 },
  brick = { 0.25, 0.115, 0.075 },
  cobbles = { 0.19, 0.17, 0.15 },
  paving = { 0.19, 0.18, 0.165 },
  plaster = { 0.56, 0.47, 0.32 },
  stone = { 0.44, 0.39, 0.31 },
  tile = { 0.36, 0.33, 0.27 },
  timber = { 0.16, 0.1, 0.06 },
}

local function draw(size, fragment, uniforms)
  local texture = fx.texture.new { size = size, wrap = "repeat", mipmaps = true }
  fx.pass { target = texture }:fill(fx.shader { fragment = fragment }, uniforms)
  return texture
end

local function draw_pattern(pattern)
  local u = fx.uniforms { u_blocks = pattern.blocks }
  if pattern.domed then
    return draw(fx.quality == "low" and 512 or 1024, "fx/internal/cobbles.frag", u)
  end
  u.u_joint, u.u_grain, u.u_amount = pattern.joint, pattern.grain, pattern.amount
  return draw(512, "fx/internal/pattern.frag", u)
end

---One repeat of a surface, as the values of three uniforms. `u_pattern` holds its slope along u and
---v in red and green and its tone in blue, all around 0.5, and its joints in alpha. `u_pattern_m`
---is its side in metres, and `u_mortar` the colour of its joints.
---@param name fx.SurfaceName
---@return table values
function surfaces.pattern(name)
  local pattern = options.one_of("surfaces.pattern", "surface", name, PATTERNS)
  return {
    u_pattern = fx.cache(name, draw_pattern, pattern),
    u_pattern_m = pattern.metres,
    u_mortar = pattern.mortar or { 0, 0, 0 },
  }
end

---Noise that repeats, for dirt and wear: blotches in red, vertical runs in green, fine mottling in
---blue, and the distance from a net of cracks in alpha.
---@return fx.Texture
function surfaces.grime()
  return (fx.cache("grime", draw, fx.quality == "low" and 256 or 1024, "fx/internal/grime.frag"))
end

return surfaces
