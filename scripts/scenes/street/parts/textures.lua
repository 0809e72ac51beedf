-- Draws the street's textures at load.
local lettering = require("parts.lettering")
local tree = require("fx.tree")

local textures = {}

-- `metres` is the side of one repeat; the rest is for shaders/pattern.frag.
textures.PATTERNS = {
  brick = {
    metres = 1.8,
    blocks = { 8, 24 },
    joint = { 0.026, 0.075 },
    grain = { 24, 24 },
    amount = { 0.6, 0.5, 1 },
    mortar = { 0.24, 0.21, 0.17 },
  },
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
  plaster = { metres = 2, grain = { 16, 16 }, amount = { 0, 0.2, 1 } },
  timber = { metres = 1, grain = { 22, 3 }, amount = { 0, 1.2, 7 } },
  asphalt = { metres = 0.9, grain = { 48, 48 }, amount = { 0, 0.9, 2.2 } },
}

local function draw(size, shader, uniforms)
  local texture = fx.texture.new { size = size, wrap = "repeat", mipmaps = true }
  fx.pass { target = texture }:fill(shader, uniforms)
  return texture
end

---@return table<string, fx.Texture>
function textures.build()
  local made = {
    letters = lettering.atlas(),
    leaves = tree.leaf_map(),
    grime = draw(
      fx.quality == "low" and 256 or 1024,
      fx.shader { fragment = "../shaders/grime.frag" }
    ),
  }
  if fx.quality == "low" then return made end -- which shows no patterns
  local shader = fx.shader { fragment = "../shaders/pattern.frag" }
  for name, pattern in pairs(textures.PATTERNS) do
    made[name] = draw(512, shader, {
      u_blocks = pattern.blocks,
      u_joint = pattern.joint,
      u_grain = pattern.grain,
      u_amount = pattern.amount,
    })
  end
  return made
end

return textures
