-- Works out what depends only on the things that stand still: baked light, shadows and the probe.
-- Each step sees those things as a list of draws, so `fx.cache` keeps it until one of them changes.
-- A `box` has `min`, `max`, and the `quality` of its maps.
local bake = require("fx.bake")
local lighting = require("fx.lighting")
local probe = require("fx.probe")
local recorder = require("fx.internal.recorder")

local baking = {}

local SURE_SIDE = 4096 -- pixels that any phone allows a texture; the views of the sky share one
local QUALITIES = {
  low = { directions = 16, size = 256, cells = 4e4, floor = 256, probe = 64, shadows = 256 },
  medium = { directions = 24, size = 512, cells = 16e4, floor = 512, probe = 128, shadows = 512 },
  high = { directions = 48, size = 768, cells = 5e5, floor = 768, probe = 256, shadows = 1024 },
}
local EYE_M = 1.6
-- The shares of the sky that the probe wants: among walls, and in the open, where one near thing
-- could fill it.
local AMONG_WALLS, IN_THE_OPEN = 0.6, 0.9

local function replayer(draws)
  return function(pass)
    recorder.replay(pass, draws)
  end
end

local function light_of(sky, lamps)
  local light = lighting.new(sky)
  light:set_lamps(lamps)
  return light
end

-- The most open point at eye height that is near the middle of the box, and the mean share of the
-- sky that shows at that height.
local function open_point(volume, box, floor_y)
  local columns, rows, slices = volume.u_baked_light:size()
  local span = box.max - box.min
  local y = math.min(math.max(floor_y, box.min.y) + EYE_M, box.min.y + span.y / 2)
  local slice = math.min(math.floor((y - box.min.y) / span.y * slices) + 1, slices)
  local image, best, found = volume.u_baked_light:read { slice = slice }, -math.huge, nil
  local total = 3 * select(4, image:mean())
  local enough = total > 0.85 and IN_THE_OPEN or AMONG_WALLS
  for row = 0, rows - 1 do
    for column = 0, columns - 1 do
      local u, v = (column + 0.5) / columns, 1 - (row + 0.5) / rows
      local sky_share = 3 * select(4, image:pixel(column, row))
      local score = math.min(sky_share, enough) - (u - 0.5) ^ 2 - (v - 0.5) ^ 2
      if score > best then
        best, found = score, fx.vec3(box.min.x + u * span.x, y, box.min.z + v * span.z)
      end
    end
  end
  return found, total
end

local function bake_light(casters, box, floor, sky, lamps, glows)
  local quality, span = QUALITIES[box.quality], box.max - box.min
  local light = light_of(sky, lamps)
  if #lamps > 0 and lamps[#lamps].baked then
    light:cast_shadows(replayer(casters), { radius = 0, size = quality.size })
  end
  local oven = bake.new(light, replayer(casters), {
    min = box.min,
    max = box.max,
    directions = quality.directions,
    size = math.min(quality.size, SURE_SIDE // math.ceil(math.sqrt(quality.directions))),
    glows = glows,
  })
  local longest = math.max(span.x, span.z)
  local cell = math.max((span.x * span.y * span.z / quality.cells) ^ (1 / 3), longest / 250)
  local volume = oven:volume(cell)
  local point, openness = open_point(volume, box, floor and floor.level or box.min.y)
  return {
    volume = volume,
    floor = floor and {
      u_ground_light = oven:floor(floor.mesh, longest / quality.floor),
      u_ground_area = { box.min.x, box.min.z, 1 / span.x, 1 / span.z },
    },
    open_point = point,
    openness = openness,
  }
end

---@param casters table[] Draws.
---@param box table
---@param floor? { mesh: fx.Mesh, level: number }
---@param sky fx.LightingOptions
---@param lamps fx.Lamp[]
---@param glows fx.Lamp[]
---@return table baked The values of uniforms as `volume` and `floor`, an `open_point` and the `openness`.
function baking.light(casters, box, floor, sky, lamps, glows)
  return (fx.cache("world light", bake_light, casters, box, floor, sky, lamps, glows))
end

---The options of `light:cast_shadows` for a box.
---@param box table
---@param sky fx.LightingOptions
---@return fx.ShadowOptions
function baking.shadow_options(box, sky)
  local radius = sky.sun > 0 and (box.max - box.min):length() / 2 or 0
  -- A sun that is little stronger than the sky shines through cloud, and its shadows are soft.
  local softness = radius / (sky.sun < 2 * sky.sky and 90 or 400)
  local size = QUALITIES[box.quality].shadows
  return { center = (box.min + box.max) / 2, radius = radius, softness = softness, size = size }
end

local function cast(casters, box, sky, lamps)
  local light = light_of(sky, lamps)
  return light:cast_shadows(replayer(casters), baking.shadow_options(box, sky))
end

---@param casters table[]
---@param box table
---@param sky fx.LightingOptions
---@param lamps fx.Lamp[]
---@return table shadows For `light:use`.
function baking.shadows(casters, box, sky, lamps)
  return (fx.cache("world shadows", cast, casters, box, sky, lamps))
end

local function capture(draws, uniforms, box, position)
  local room = probe.new {
    position = position,
    size = QUALITIES[box.quality].probe,
    min = box.min,
    max = box.max + fx.vec3(0, box.max.y - box.min.y, 0),
  }
  room:capture(replayer(draws), uniforms)
  local values = {}
  for name in ("u_probe u_probe_center u_probe_min u_probe_max u_probe_levels"):gmatch("%S+") do
    values[name] = room.uniforms[name]
  end
  return values
end

---@param draws table[]
---@param uniforms fx.Uniforms[]
---@param box table
---@param position fx.vec3
---@return table values Of the uniforms of "fx/probe.glsl".
function baking.probe(draws, uniforms, box, position)
  return (fx.cache("world probe", capture, draws, uniforms, box, position))
end

return baking
