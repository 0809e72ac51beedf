-- Makes a world's parts to fit what is in it, and draws what stands still into their maps.
local baking = require("fx.internal.world_baking")
local bodies = require("fx.internal.world_bodies")
local bounds = require("fx.internal.bounds")
local contact = require("fx.contact")
local cover = require("fx.cover")
local depth_copy = require("fx.internal.depth_copy")
local drips = require("fx.drips")
local gusts = require("fx.gusts")
local halo = require("fx.halo")
local lens = require("fx.lens")
local lightning = require("fx.lightning")
local looks = require("fx.internal.world_looks")
local melts = require("fx.internal.world_melts")
local mirror = require("fx.mirror")
local picture = require("fx.picture")
local quick_ground = require("fx.internal.quick_ground")
local rain = require("fx.rain")
local recorder = require("fx.internal.recorder")
local reflections = require("fx.reflections")
local ripples = require("fx.ripples")
local scenery = require("fx.scenery")
local sky = require("fx.internal.world_sky")
local splash = require("fx.splash")
local things = require("fx.internal.world_things")
local water = require("fx.water")
local wet_coat = require("fx.wet_coat")
local wetness = require("fx.wetness")
local world_flow = require("fx.internal.world_flow")

local stage = {}

local PICTURE =
  { contrast = 1.4, saturation = 1.05, vignette = 0.3, bloom = 0.06, background = "sky" }
local COVER_SIZES = { low = 384, medium = 768, high = 1280 }
local MIRRORS = { low = { 0.4, 230 }, medium = { 0.6, 540 }, high = { 0.75, 648 } } -- share, most rows
local GLINTS = { low = 4, medium = 6, high = 8 }
local DAY_GLOW = 0.02 -- from cd/m² to the image's units
local FLOOR_FLATNESS = 40 -- what is this many times wider than high is a floor
local LOW_HALO_ROWS = 90
local SHEET_M = 0.012 -- shallower flowing water is drawn on the ground alone
local SKYLINE_M = 135 -- from the origin to the nearest tower's wall
local GROUND_REACH_M = 40 -- how far from the origin rain follows the shape of the ground

---The parts that do not depend on what is added.
---@param world fx.World
---@param given? fx.PictureOptions
---@return fx.WorldParts
function stage.first_parts(world, given)
  local low, maps = world.quality == "low", world.maps
  local detail = math.min(fx.height / 270, 1) -- a small image needs all its few pixels
  ---@diagnostic disable-next-line: missing-fields
  return {
    light = world.sky.light,
    picture = picture.new(looks.merge(PICTURE, given)),
    scenery = scenery.new {
      night = world.night,
      probe = true,
      cover = true,
      matt = low,
      smallest = low and 1.9 * detail or 0,
      maps = maps,
    },
    plain_scenery = scenery.new {
      night = world.night,
      plain = low,
      matt = true,
      smallest = (low and 3 or 1.5) * detail,
      maps = maps,
    },
  }
end

-- Towers would stand in a scene that reaches as far as they do.
local function make_room(world, box)
  local land, corner = world.parts.ground, box.max:max(-box.min)
  if land then corner = corner:max(-land.min):max(land.max) end
  if math.max(corner.x, corner.z) <= SKYLINE_M then return end
  for i, thing in ipairs(world.things) do
    if thing == world.towers then return table.remove(world.things, i) end
  end
end

-- The box in which light is baked: all things, and the ground that they shade.
local function find_bounds(world)
  local box, land = {}, world.parts.ground
  local floors = {}
  for _, thing in ipairs(world.things) do
    local own = {}
    things.survey(world, thing, own)
    -- A vast floor of the scene's own would leave the grid too coarse for what stands on it.
    local span = own.min and own.max - own.min
    local is_floor = span and math.min(span.x, span.z) > FLOOR_FLATNESS * math.max(span.y, 1)
    bounds.add(is_floor and floors or box, own.min, own.max)
  end
  if floors.min and box.min then box.min.y = math.min(box.min.y, floors.max.y) end
  box = box.min and box or floors
  if not box.min then bounds.add(box, { -2, 0, -2 }, { 2, 2, 2 }) end
  make_room(world, box)
  if land then
    for _, x in ipairs { box.min.x, box.max.x } do
      for _, z in ipairs { box.min.z, box.max.z } do
        bounds.add_point(box, { x, land:height(x, z), z })
      end
    end
  end
  local span = box.max - box.min
  local margin = math.max(math.min(1.5 * span.y, 5 + 0.1 * span.y), 0.1 * span:length(), 0.05)
  box.min = box.min - fx.vec3(margin, 0.01 * margin, margin)
  box.max = box.max + fx.vec3(margin, 0.2 * margin, margin)
  return box
end

local function new_cover(world, softness)
  local box, land = { min = fx.vec3(world.min), max = fx.vec3(world.max) }, world.parts.ground
  if land and land.max.y > land.min.y and not world.given_box then
    local near, far = math.max, math.min
    local reach = GROUND_REACH_M
    bounds.add_point(box, { near(land.min.x, -reach), land.min.y, near(land.min.z, -reach) })
    bounds.add_point(box, { far(land.max.x, reach), land.max.y, far(land.max.z, reach) })
  end
  local height = box.max.y - box.min.y
  return cover.new {
    min = box.min,
    max = box.max,
    size = COVER_SIZES[world.quality],
    softness = math.min(softness, 0.1 * height),
    headroom = math.min(0.3, 0.1 * height),
  }
end

local function make_water(world)
  local parts, low = world.parts, world.quality == "low"
  local share, rows = table.unpack(MIRRORS[world.quality])
  parts.mirror = mirror.new {
    scale = math.min(share, rows / fx.height),
    roughness = 0.2,
    samples = world.quality == "high" and 4 or 1,
    compact = world.quality == "high",
  }
  parts.ripples = ripples.new {
    radii = { 0.06, 0.15 },
    quality = world.quality,
    drop_mm = 6,
    rain_gain = 0.9,
    gain = 5,
    limit = low and 2 or 8,
  }
  world_flow.build(world)
  world.glints = world.water and world.water.lamps or GLINTS[world.quality]
  parts.water = water.new(looks.merge({
    flow = parts.flow,
    ripples = parts.ripples,
    mirror = parts.mirror,
    probe = not low and parts.probe or nil,
    cover = parts.shelter,
    lamps = world.glints,
    sun = true,
    silt = 0.6,
  }, world.water))
  parts.surface = parts.ground and parts.ground:material(parts.water, world.maps.grime, low)
  world.quick_ground = low and parts.surface and quick_ground.new(parts.surface, world.scale)
    or false
  parts.flood = world.water_level
      and parts.water:surface { depth = 0.2, displace = false, write_depth = not parts.ground }
    or nil
  parts.sheet = parts.flow and parts.water:sheet { least_depth = SHEET_M, write_depth = false }
  world.flood_mesh = fx.mesh.plane { size = 1800, segments = 24 }
end

---Makes the parts. What it makes does not depend on what has happened since loading.
---@param world fx.World
function stage.build(world)
  local parts, low, night = world.parts, world.quality == "low", world.night
  local box = looks.merge(find_bounds(world), world.given_box, { quality = world.quality })
  world.box, world.min, world.max = box, box.min, box.max
  parts.cover, parts.shelter = new_cover(world, 0.5), new_cover(world, 0.4)
  parts.probe = { uniforms = fx.uniforms() }
  parts.wetness = wetness.new { cover = parts.shelter }
  make_water(world)
  melts.find_floors(world)
  parts.rain = rain.new {
    quality = world.quality,
    cover = parts.cover,
    graded = true,
    gain = (low or not night) and 1.9 or 1.5,
  }
  parts.gusts = gusts.new { quality = world.quality }
  parts.splash = splash.new { rise = 1.6, droplets = 70 }
  local halo_scale = low and math.min(0.25, math.max(LOW_HALO_ROWS / fx.height, 0.125))
    or fx.height > 1080 and 180 / fx.height
  parts.halo = halo.new { gain = 0.55, scale = halo_scale or nil }
  parts.lens, parts.lightning = lens.new { limit = 36 }, lightning.new()
  parts.contact = contact.new {
    reach = math.min(0.5, 0.15 * (box.max.y - box.min.y)),
    size = low and 128 or nil,
    scale = low and parts.ground and 1 / 6 or nil,
  }
  for _, thing in ipairs(world.things) do
    parts.wet_coat = parts.wet_coat or thing.look.coated and wet_coat.new { scale = world.scale }
  end
  parts.reflections = not low and world.glossy and reflections.new() or nil
  for _, thing in ipairs(world.things) do
    local meshes, level = thing.look.dripping, parts.ground and parts.ground.min.y or box.min.y
    thing.drips = meshes
      and drips.new { mesh = meshes, transform = thing.matrix, cover = parts.cover, level = level }
    thing.dripped_from = thing.drips and thing.matrix:inverse()
  end
  parts.physics, world.obstacles = bodies.space(parts.ground), {}
  world.copy_depth = depth_copy.new()
  world.uniforms = { parts.light.uniforms, parts.wetness.uniforms, parts.probe.uniforms }
  table.insert(world.uniforms, parts.shelter.uniforms)
  parts.probe.uniforms.u_material_quick = low or nil
  parts.probe.uniforms.u_probe_ends = not world.given_box or nil
  parts.probe.uniforms.u_rain_floorless = not (parts.ground or parts.flood) or nil
end

local function lamps_of(thing, for_baking)
  local lamps = things.lights({ thing }, "lamps", {})
  if thing.moves then things.lights({ thing }, "glows", lamps) end
  for i, given in ipairs(lamps) do
    local lamp = looks.merge(given)
    lamp.baked = thing.look.bakes_lamps and not thing.moves and not lamp.range or false
    if lamp.baked and not for_baking then lamp.shadows = false end
    lamps[i] = lamp
  end
  return lamps
end

---The lamps of all things. Those whose light is worked out as each pixel is drawn come first.
---@param list table[] Things.
---@param for_baking? boolean Keeps the shadows of those that are baked.
---@return fx.Lamp[]
function stage.lamps(list, for_baking)
  local live, baked = {}, {}
  for _, thing in ipairs(list) do
    if thing.look.lamps or thing.look.glows then
      for _, lamp in ipairs(not for_baking and thing.still_lamps or lamps_of(thing, for_baking)) do
        table.insert(lamp.baked and baked or live, lamp)
      end
    end
  end
  return table.move(baked, 1, #baked, #live + 1, live)
end

---Wets the scenery, and by day keeps its shops and signs as bright whatever the exposure.
---@param world fx.World
---@param wet number
---@param time number
function stage.set_scenery(world, wet, time)
  local parts = world.parts
  for _, look in ipairs { parts.scenery, parts.plain_scenery } do
    look:set(wet, time)
    look.uniforms.u_glow_gain = world.night and 1 or math.max(DAY_GLOW / parts.light.exposure, 1)
  end
end

---Draws the sky and what stands still into the probe.
---@param world fx.World
---@param time number Of the clouds.
function stage.capture_probe(world, time)
  local parts = world.parts
  local draws = recorder.record(function(pass)
    things.draw(pass, world.still, "reflected")
    parts.light:draw_sky(pass, time)
    things.draw(pass, world.still, "blended")
  end)
  -- Glass and lacquer would show the probe in itself, so they get a black one meanwhile.
  local black =
    fx.cache("black probe", fx.texture.new, { size = 1, cube = true, format = "rgba16f" })
  local uniforms = { parts.light.uniforms, parts.wetness.plain }
  table.insert(uniforms, fx.uniforms { u_probe = black, u_wet_amount = 0 })
  if parts.ground then
    local plain = fx.shader { fragment = "fx/internal/ground_plain.frag" }
    local floor = fx.uniforms { u_albedo = parts.ground.color }
    table.insert(draws, 1, { mesh = parts.ground.mesh, shader = plain, uniforms = floor })
  end
  for name, value in pairs(baking.probe(draws, uniforms, world.box, world.open_point)) do
    parts.probe.uniforms[name] = value
  end
end

---Sorts the things into those that stand still and those that move, and bakes the first.
---@param world fx.World
function stage.bake(world)
  local parts, box = world.parts, world.box
  world.still, world.moving, world.lamps_change = {}, {}, false
  for _, thing in ipairs(world.things) do
    table.insert(thing.moves and world.moving or world.still, thing)
    thing.still_lamps = not thing.moves and lamps_of(thing)
    local lit = thing.moves and (thing.look.lamps or thing.look.glows)
    world.lamps_change = world.lamps_change or lit and #lit(thing.matrix) > 0
  end
  local glows = things.lights(world.still, "glows", {})
  world.sky.lamplit = #glows + #stage.lamps(world.things) > 0
  world.sky.openness, world.sky.now = 1, nil
  local now, lamps = sky.advance(world.sky, 0, 0), stage.lamps(world.still)
  world.casters = recorder.record(things.draw, world.still, "depth")
  local panes = recorder.record(things.draw, world.still, "panes")
  world.roofs = table.move(world.casters, 1, #world.casters, #panes + 1, panes)

  local floor = parts.ground and { mesh = parts.ground.mesh, level = parts.ground.level }
  local baked = baking.light(world.casters, box, floor, now, stage.lamps(world.still, true), glows)
  parts.light:set_lamps(lamps)
  parts.light:use(baked.volume)
  parts.light.uniforms.u_baked_open = world.given_box and true
  world.shadows = { still = baking.shadows(world.casters, box, now, lamps) }
  parts.light:use(world.shadows.still)
  for name, value in pairs(baked.floor or {}) do
    parts.surface.uniforms[name] = value
  end
  world.open_point, world.covers, world.probe_time = baked.open_point, {}, 0
  world.sky.openness, world.sky.now = baked.openness, nil
  sky.advance(world.sky, 0, 0)
  stage.set_scenery(world, 0, 0)
  stage.capture_probe(world, 0)
end

---A second map like the world's rain occlusion, for what stands still.
---@param world fx.World
---@return fx.Cover
function stage.spare_cover(world)
  return new_cover(world, 0.5)
end

return stage
