---Makes, on the GPU, what stands in for the site's stock media.
local font = require("tools.shadertoy.font")

local stand_ins = {}

local SHADERS = {
  noise = "noise",
  blue_noise = "noise",
  bayer = "noise",
  font = "font",
  surroundings = "surroundings",
  blurred = "surroundings",
}

---@param hex integer
---@return number[]
local function color(hex)
  local red, green, blue = string.pack(">I3", hex):byte(1, 3)
  return { red / 255, green / 255, blue / 255 }
end

---@param entry shadertoy.Stock
---@param upright boolean Put the picture's bottom row at v = 0.
---@return fx.Texture
function stand_ins.make(entry, upright)
  local cube, file = entry.kind == "cubemap", SHADERS[entry.look] or "picture"
  local texture = fx.texture.new {
    size = entry.size,
    format = entry.grey and "r8" or "rgba8",
    cube = cube,
    mipmaps = true,
  }
  local shader = fx.shader {
    fragment = ("tools/shadertoy/shaders/%s.frag"):format(file),
    defines = { ["LOOK_" .. entry.look:upper()] = true },
  }
  local uniforms = fx.uniforms { u_upright = upright, u_light = { 1, 1, 1 } }
  if file == "font" then
    uniforms.u_strokes = font.strokes()
  else
    uniforms.u_seed = entry.id
  end
  if entry.colors then
    uniforms.u_dark, uniforms.u_light = color(entry.colors[1]), color(entry.colors[2])
  end
  local layers = cube and 6 or entry.size[3]
  for layer = 1, layers or 1 do
    if layers then uniforms.u_layer = layer - 1 end
    local face, slice = cube and layer or nil, entry.size[3] and layer
    fx.pass({ target = texture, face = face, slice = slice, name = "stand-in" })
      :fill(shader, uniforms)
  end
  return texture
end

return stand_ins
