-- A world's passes. Each takes the world and the frame, as a scene's own replacement does.
local baking = require("fx.internal.world_baking")
local bounds = require("fx.internal.bounds")
local clear = require("fx.internal.world_clear")
local jets = require("fx.internal.world_jets")
local lens = require("fx.internal.world_lens")
local life = require("fx.internal.world_life")
local lightning = require("fx.lightning")
local moving_shadows = require("fx.moving_shadows")
local murk = require("fx.internal.world_murk")
local recorder = require("fx.internal.recorder")
local sky = require("fx.internal.world_sky")
local stage = require("fx.internal.world_stage")
local track = require("fx.track")
local things = require("fx.internal.world_things")
local world_particles = require("fx.internal.world_particles")

local passes = {}

local LEE = 0.2 -- the share of the wind that dries a wall's lee; gusts and splashes wet the rest
local WIND_STEP = 0.25 -- m/s; rain occlusion is drawn again when the wind has changed this much
local RINGING = 0.25 -- the share of the rain that rings, so that reflections show between rings
local LEAST_ROWS = 135 -- a smaller image leaves out no more detail than one of this height
local PUDDLE_M = 0.15 -- at low quality, what stands in shallower water is not tinted by it
local FLASH_GLOW = 0.45 -- of the drops that lightning freezes, in the image's units
local BOLT_SHADOWS_M = 18 -- the radius within which a bolt casts shadows
local PROBE_STEP_S = 0.5 -- how often the probe follows a sky that changes

local function draw_layer(pass, world, frame, layer, view)
  things.draw(pass, world.still, layer, view)
  things.draw(pass, frame.moving, layer, view)
end

-- At low quality, what is too small to show in `detail` of the target's rows is left out.
local function view_of(world, matrix, target, detail)
  if world.quality ~= "low" then return nil end
  return {
    matrix = matrix,
    rows = detail * math.max(select(2, target:size()), LEAST_ROWS),
    least = 2,
  }
end

local function brightest_strike(world, time)
  local found, most = nil, 0
  for _, list in ipairs { world.strikes, world.state.strikes } do
    for _, strike in ipairs(list) do
      local brightness = lightning.brightness(strike, time)
      if brightness > most then
        found, most = strike, brightness
      end
    end
  end
  return found
end

function passes.light(world, frame)
  local parts, weather = world.parts, world.state.weather
  local step = world.sky.changes and frame.time // PROBE_STEP_S * PROBE_STEP_S or nil
  if step and step ~= world.probe_time then
    world.probe_time = step
    sky.advance(world.sky, step, 0)
    parts.light:set_lamps(stage.lamps(world.still))
    parts.light:use { u_shadow_key = 0 }
    stage.set_scenery(world, 0, 0)
    stage.capture_probe(world, step)
  end
  local gusts = track.value(world.gusts, frame.time)
  parts.gusts:set(weather.wind, gusts or 0, frame.time)
  if gusts then table.insert(frame.uniforms, parts.gusts.uniforms) end
  frame.strike = brightest_strike(world, frame.time)
  frame.sky = sky.advance(world.sky, frame.time, weather.rate, frame.strike)
  if world.lamps_change or step then
    parts.light:set_lamps(stage.lamps(world.things))
    parts.light:use(world.shadows.still)
  end
  stage.set_scenery(world, weather.wetness, frame.time)
  parts.wetness:set(weather, frame.time)
  if frame.submerged then murk.light(world, frame) end
  parts.probe.uniforms.u_behind_sky = fx.alpha and parts.light.uniforms.u_fog_color or nil
end

-- A bolt's shadows are hard, so their map covers only what is near the camera.
local function shadow_options(world, frame)
  local o = baking.shadow_options(world.box, frame.sky)
  if
    frame.strike
    and frame.sky.sun_direction == frame.strike.toward
    and o.radius > BOLT_SHADOWS_M
  then
    local ahead = frame.camera:view():inverse():point(0, 0, -0.6 * BOLT_SHADOWS_M)
    o.center = fx.vec3(ahead.x // 2 * 2, frame.level, ahead.z // 2 * 2)
    o.radius, o.softness = BOLT_SHADOWS_M, 0.01
  end
  return o
end

-- All that the shadows of what stands still depend on, as text.
local function shadow_key(light, o, now)
  local words = {
    now.sun > 0 and tostring(fx.vec3(now.sun_direction)) .. o.softness .. tostring(o.center) or "",
  }
  for i, lamp in ipairs(light.lamps) do
    local casts = lamp.shadows and not lamp.range
    words[i + 1] = casts and tostring(fx.vec3(lamp.position)) .. tostring(fx.vec3(lamp.direction))
      or ""
  end
  return table.concat(words, ",")
end

function passes.shadows(world, frame)
  local light, shadows = world.parts.light, world.shadows
  if world.lamps_change or world.sky.changes or frame.strike or shadows.key then
    local wanted = shadow_options(world, frame)
    local key = shadow_key(light, wanted, frame.sky)
    if key ~= shadows.key then
      shadows.key, shadows.still =
        key, light:cast_shadows(function(pass)
          recorder.replay(pass, world.casters)
        end, wanted)
      if shadows.moving then shadows.moving:set(shadows.still) end
    end
  end
  local any_view = #shadows.still.u_shadow_matrix > 1 or shadows.still.u_shadow_key ~= 0
  local box = { min = frame.marked.min, max = frame.marked.max }
  bounds.add(box, frame.min, frame.max)
  if not (box.min and any_view) then return end
  shadows.moving = shadows.moving or moving_shadows.new(shadows.still)
  shadows.moving:capture(function(pass)
    things.draw(pass, frame.moving, "depth")
  end, box.min, box.max)
  table.insert(frame.uniforms, 1, shadows.moving.uniforms)
end

-- Draws what stands still once for each wind, and over it in each frame what moves.
local function occlude(world, name, wind, moving)
  local cover, map = world.parts[name], world.covers[name] or {}
  world.covers[name] = map
  if #moving > 0 and not map.still then
    map.still, map.wind = stage.spare_cover(world), nil
  end
  local redrawn = map.wind ~= wind
  if redrawn then
    map.wind = wind
    local pass = (map.still or cover):begin(wind)
    recorder.replay(pass, world.roofs)
    if world.parts.ground then pass:draw(world.parts.ground.mesh, world.outline) end
  end
  if map.still and (redrawn or #moving > 0 or map.crossed) then
    local pass = cover:begin(wind)
    world.copy_depth(pass, map.still.uniforms.u_cover_depth)
    things.draw(pass, moving, "depth")
    things.draw(pass, moving, "panes")
    redrawn, map.crossed = true, #moving > 0
  end
  if redrawn and name == "shelter" then cover:finish() end
end

function passes.occlusion(world, frame)
  local wind, solid, staying = fx.vec3(world.state.weather.wind), {}, {}
  for axis = 1, 3 do
    wind[axis] = math.floor(wind[axis] / WIND_STEP + 0.5) * WIND_STEP
  end
  -- What passes by leaves no dry patch. It stops the drops, but not at low quality.
  for _, thing in ipairs(frame.moving) do
    solid[#solid + 1] = (thing.look.depth or thing.look.panes) and thing or nil
    staying[#staying + 1] = not thing.travels and thing or nil
  end
  occlude(world, "cover", wind, world.quality == "low" and staying or solid)
  occlude(world, "shelter", wind * LEE, staying)
  world.parts.wetness:set(world.state.weather, frame.time)
end

passes.marks, passes.spray = life.marks, jets.draw

-- Water has highlights for the first few lamps, and for a local one only within its range.
local function has_glint(world, lamp)
  local lit, at = world.parts.light.lamps, lamp.matrix:point(0, 0, 0)
  for i = 1, math.min(#lit, world.glints) do
    if at:distance(lit[i].position) < 1e-4 then return true end
  end
  return false
end

local function lamps_without_glints(world)
  local list = {}
  for _, thing in ipairs(world.things) do
    if thing.look.is_lamp and not has_glint(world, thing) then list[#list + 1] = thing end
  end
  return list
end

function passes.reflection(world, frame)
  local parts, state = world.parts, world.state
  local uniforms = { parts.wetness.plain, table.unpack(frame.uniforms) }
  if parts.surface or frame.water_level then
    parts.ripples:prepare(RINGING * state.weather.rate, state.impacts, frame.time)
    local pass = parts.mirror:begin(frame.camera, frame.level, uniforms)
    local view = view_of(world, parts.mirror.uniforms.u_mirror_matrix, parts.mirror.texture, 0.28)
    draw_layer(pass, world, frame, "reflected", view)
    -- Quick ground has no highlights, so it shows the bulbs themselves.
    if world.quick_ground then
      draw_layer(pass, world, frame, "bulbs")
    else
      things.draw(pass, lamps_without_glints(world), "bulbs")
    end
    parts.light:draw_sky(pass, frame.time)
    draw_layer(pass, world, frame, "blended")
    if frame.strike then parts.lightning:draw(pass, frame.strike, frame.time) end
    lens.blur_reflection(world, frame)
    parts.mirror:finish()
    if world.quick_ground then world.quick_ground:add_glints(frame, parts.mirror.streaks) end
  end
  if parts.reflections then
    parts.reflections:capture(frame.camera, function(pass)
      draw_layer(pass, world, frame, "reflected")
      draw_layer(pass, world, frame, "bulbs")
    end, uniforms)
    table.insert(frame.uniforms, parts.reflections.uniforms)
  end
end

function passes.opaque(world, frame)
  local matrix = frame.camera:projection() * frame.camera:view()
  local view = view_of(world, matrix, world.parts.picture.hdr, 0.6)
  draw_layer(frame.pass, world, frame, "opaque", view)
  draw_layer(frame.pass, world, frame, "bulbs")
end

local function shade_contacts(world, frame, image)
  if not frame.min then return end
  local unmarked = {}
  for _, thing in ipairs(frame.moving) do
    unmarked[#unmarked + 1] = not (thing.look.marks and world.parts.marks) and thing or nil
  end
  world.parts.contact:capture(function(pass)
    things.draw(pass, unmarked, "foot")
  end, frame.min, frame.max)
  world.parts.contact:apply(image, frame.camera)
end

-- Whether the water is so low that the ground can show all of it.
local function only_puddles(parts, level)
  return level > parts.ground.min.y
    and level < math.min(parts.ground.min.y + PUDDLE_M, parts.ground.level + 0.03)
end

-- The ground draws its own water. Over what is sunk in it, a sheet that writes no depth is drawn
-- first, and the ground then covers the rest of that sheet.
function passes.ground(world, frame)
  local parts = world.parts
  local quick = world.quick_ground
  if quick then
    quick:draw_light(frame, parts.light)
    if world.passes.contact then shade_contacts(world, frame, quick.light) end
    frame.in_contact = true
  end
  local dry_level = (parts.ground and parts.ground.min.y or 0) - 0.1
  local wetness = frame.submerged and 0 or world.state.weather.wetness -- no puddles lie under water
  parts.water:set(frame.water_level or dry_level, wetness)
  if
    frame.water_level
    and parts.flood
    and not (parts.ground and only_puddles(parts, frame.water_level))
  then
    -- The ground's depth spares the sheet wherever there is no water.
    if parts.ground then frame.pass:draw(parts.ground.mesh, world.outline) end
    parts.flood:draw(frame.pass, world.flood_mesh)
  end
  if parts.sheet then parts.sheet:draw(frame.pass) end
  if quick then
    quick:draw(frame, parts.light)
  elseif parts.surface then
    parts.surface:draw(frame.pass)
  end
end

function passes.wet(world, frame)
  local coat = world.parts.wet_coat
  if not coat or world.state.weather.wetness == 0 then return end
  coat:capture(frame.camera, function(pass)
    draw_layer(pass, world, frame, "coated")
  end)
  coat:draw(frame.pass)
end

function passes.contact(world, frame)
  if not frame.in_contact then shade_contacts(world, frame, world.parts.picture.hdr) end
end

function passes.sky(world, frame)
  if frame.submerged then return murk.draw(world, frame) end
  if not fx.alpha then world.parts.light:draw_sky(frame.pass, frame.time) end
  if frame.strike then world.parts.lightning:draw(frame.pass, frame.strike, frame.time) end
end

passes.blended = clear.draw

function passes.splashes(world, frame)
  world.parts.splash:draw(frame.pass, world.state.impacts, frame.level)
end

-- Rain comes after it, and blurs by its own distance and speed.
passes.blur = lens.blur

local function flash_of(world, frame)
  if not frame.strike then return nil end
  local brightness, began = lightning.brightness(frame.strike, frame.time)
  local glow = FLASH_GLOW * math.sqrt(brightness) / world.parts.light.exposure
  return { time = began, strength = math.min(5 * brightness, 1), glow = glow }
end

function passes.rain(world, frame)
  if frame.submerged then return world_particles.draw(world, frame) end
  local parts, state = world.parts, world.state
  local lowest =
    math.max(frame.water_level or -math.huge, parts.ground and parts.ground.min.y or world.min.y)
  for _, thing in ipairs(world.things) do
    if thing.drips and thing.shown then
      thing.drips:draw(
        frame.pass,
        state.weather,
        thing.moves and thing.matrix * thing.dripped_from or nil
      )
    end
  end
  world_particles.draw(world, frame)
  parts.rain:draw(frame.pass, state.weather, lowest, frame.time, flash_of(world, frame))
end

function passes.post(world, frame)
  local parts = world.parts
  if frame.submerged then return parts.picture:finish() end
  local veil = #parts.light.lamps > 0
    and parts.halo:gather(parts.picture.hdr, frame.camera, parts.light.uniforms)
  local where = { level = frame.level, onto = veil or nil }
  veil = parts.gusts:gather(
    parts.picture.hdr,
    frame.camera,
    parts.light.uniforms,
    world.state.weather,
    where
  )
  local function on_lens(pass, reduced)
    parts.lens:draw(pass, world.state.lens, reduced)
  end
  parts.picture:finish(world.lens and on_lens or nil, veil)
end

return passes
