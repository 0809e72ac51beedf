-- Pairs each of the town's meshes with its shader. There are two sets: one lit for each pixel, and
-- a plain one for reflections and for low quality.
local textures = require "parts.textures"
local tree = require "fx.tree"
local wires = require "fx.wires"

local looks = {}

local SOLIDS = { "plain", "brick", "stone", "plaster", "tile", "timber", "cloth" }

---@class street.Look
---@field solid table[] Mesh, shader and uniforms, to draw before the sky.
---@field bulbs table[] Left out of the mirror, where the lamps' highlights stand for them.
---@field blended table[] To draw after the sky.

---@param meshes table<string, fx.Mesh>
---@param maps table<string, fx.Texture>
---@param plain boolean
---@param bulb_gain number
---@return street.Look
function looks.new(meshes, maps, plain, bulb_gain)
  local look = { solid = {}, bulbs = {}, blended = {} }
  local function add(list, name, shader, uniforms)
    if meshes[name] then list[#list + 1] = { meshes[name], shader, uniforms, name = name } end
  end
  local function shader(name, defines, blend, cull)
    defines.PLAIN = plain
    return fx.shader {
      vertex = name == "plain" and "../shaders/plain.vert" or "../shaders/street.vert",
      fragment = "../shaders/" .. name .. ".frag",
      defines = defines,
      blend = blend,
      cull = cull or "back",
    }
  end

  local shared = fx.uniforms { u_grime = maps.grime }
  for _, name in ipairs(SOLIDS) do
    local pattern, cull = textures.PATTERNS[name], name == "cloth" and "none" or "back"
    if plain then
      add(look.solid, name, shader("plain", {}, nil, cull))
    else
      local own = pattern
        and fx.uniforms {
          u_pattern = maps[name],
          u_pattern_m = pattern.metres,
          u_mortar = pattern.mortar,
        }
      local defines = { PATTERN = pattern ~= nil, CLOTH = name == "cloth" }
      add(look.solid, name, shader("surface", defines, nil, cull), { shared, own })
    end
  end
  local foliage = tree.foliage { map = maps.leaves, coverage = not plain and fx.quality == "high" }
  look.leaves = foliage.uniforms
  add(look.solid, "cars", shader("car", { AMBIENT = true }), shared)
  add(look.solid, "leaves", foliage.shader, foliage.uniforms)
  add(look.solid, "glass", shader("window", { AMBIENT = true }))
  add(look.solid, "indoors", shader("plain", { INDOORS = true }))
  add(look.solid, "towers", shader("towers", {}))
  add(look.bulbs, "bulbs", shader("plain", {}), fx.uniforms { u_glow_gain = bulb_gain })
  if not plain then add(look.blended, "display", shader("display", {}, "premultiplied"), shared) end
  add(
    look.blended,
    "letters",
    shader("letters", { AMBIENT = true }, "premultiplied"),
    fx.uniforms { u_letters = maps.letters, u_grime = maps.grime }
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
