-- Pairs each of the town's meshes with its shader. There are two looks: a fine one, lit at each
-- pixel, and a plain one for reflections and for low quality.
local textures = require("parts.textures")
local tree = require("fx.tree")
local wires = require("fx.wires")

local looks = {}

-- What hides most comes first, so that less is shaded twice.
local SURFACES = { "cloth", "plain", "timber", "plaster", "brick", "stone", "tile", "gable" }

---Lists of a mesh, its shader and its uniforms.
---@class street.Look
---@field solid table[] To draw before the sky.
---@field bulbs table[] Left out of the mirror, where the lamps' highlights stand for them.
---@field blended table[] To draw after the sky.
---@field leaves fx.Uniforms
---@field shaders table<string, fx.Shader>

---@param meshes table<string, fx.Mesh> With `prelit` for the plain look.
---@param maps table<string, fx.Texture>
---@param bulb_gain number
---@param night boolean
---@param other? street.Look One for the same time of day, to share shaders with.
---@return street.Look
function looks.new(meshes, maps, bulb_gain, night, other)
  local plain = meshes.prelit ~= nil
  local foliage = tree.foliage { map = maps.leaves, baked = true }
  local made = other and other.shaders or {}
  local look = { solid = {}, bulbs = {}, blended = {}, leaves = foliage.uniforms, shaders = made }
  local function add(list, name, shader, uniforms)
    if meshes[name] then list[#list + 1] = { meshes[name], shader, uniforms, name = name } end
  end
  local function shader(vertex, fragment, defines, blend)
    defines.PLAIN, defines.NIGHT = plain, night == true
    local key = vertex .. " " .. fragment
    for name, on in pairs(defines) do
      key = on and key .. " " .. name or key
    end
    made[key] = made[key]
      or fx.shader {
        vertex = "../shaders/" .. vertex .. ".vert",
        fragment = "../shaders/" .. fragment .. ".frag",
        defines = defines,
        blend = blend,
        cull = defines.CLOTH and "none" or "back",
      }
    return made[key]
  end

  local grime = fx.uniforms { u_grime = maps.grime }
  add(look.solid, "prelit", shader("prelit", "plain", {}))
  add(look.solid, "cars", shader("street", "car", { AMBIENT = true }), grime)
  add(look.solid, "leaves", foliage.shader, foliage.uniforms)
  for _, name in ipairs(plain and {} or SURFACES) do
    if name == "plaster" then add(look.solid, "indoors", shader("glowing", "plain", {})) end
    local kind = name == "gable" and "brick" or name
    local pattern = textures.PATTERNS[kind]
    local own = pattern
      and fx.uniforms {
        u_pattern = maps[kind],
        u_pattern_m = pattern.metres,
        u_mortar = pattern.mortar,
      }
    local defines = { PATTERN = pattern ~= nil, CLOTH = name == "cloth" }
    add(look.solid, name, shader("street", "surface", defines), { grime, own })
  end
  add(look.solid, "glass", shader("street", "window", { AMBIENT = true }))
  if not plain then
    add(look.blended, "display", shader("street", "display", {}, "premultiplied"), grime)
  end
  add(look.solid, "towers", shader("street", "towers", {}))
  add(look.bulbs, "bulbs", shader("glowing", "plain", {}), fx.uniforms { u_glow_gain = bulb_gain })
  local letters = fx.uniforms { u_letters = maps.letters, u_grime = maps.grime }
  add(
    look.blended,
    "letters",
    shader("street", "letters", { AMBIENT = true }, "premultiplied"),
    letters
  )
  add(look.blended, "wires", wires.shader())
  return look
end

---@param pass fx.Pass
---@param list table[]
function looks.draw(pass, list)
  for i = 1, #list do
    local item = list[i]
    pass:draw(item[1], item[2], item[3])
  end
end

return looks
