-- How each kind of thing in a world is drawn. A look has `min` and `max` in its own space, and any
-- of `opaque`, `bulbs`, `blended`, `depth` and `coated` (what `fx.wet_coat` wets), each a function of
-- a pass and a matrix. Under standing water, `blended` also gets the share that shows. It may have:
--   refracting in place of `blended` outside reflections, for what looks through the image
--   panes     as `depth`, for what stops rain but casts no shadow
--   foot      in place of `depth`, for contact shadows
--   focused   draws the depth of what is blended, for depth of field
--   is_lamp   true if it is one lamp, at its origin
--   wheeled   true if it follows the slope where it stands
--   measure   a function that finds `min` and `max` anew
--   reflected a quicker `opaque`, for the planar reflection
--   travels   true if it leaves no dry patch
--   moves     true if it changes with time by itself
--   advance   a function of the object and the time, called before it is drawn
--   solids    a function that lists the meshes that stop bodies, each an `fx.Solid`
--   melt      its `fx.Melt`, whose puddle lies at the height `floor`
--   dripping  the meshes whose edges drip
--   spouts    a list of `fx.Spout`, which pour and are heard
--   lamps     a function of a matrix that lists its lamps; `glows` likewise, for those only baked
--   bakes_lamps  true if its lamps are baked too, while it stands still
local bounds = require("fx.internal.bounds")
local material = require("fx.material")
local melt = require("fx.melt")
local options = require("fx.internal.options")
local recorder = require("fx.internal.recorder")
local scenery = require("fx.scenery")
local track = require("fx.track")

local looks = {}

local DAY_NEON = 7 -- as the signs of `fx.scenery` are, or it would not show
local FROSTED = 0.15 -- the roughness from which glass blurs what is behind it
local FLAT = 0.9 -- the progress from which a melt has no contact shadow
local WET = { wetness = true, defines = { SHADOWS_KEY_TAPS = fx.quality == "low" and 2 or nil } }
local PANE = { defines = { MATERIAL_PANE = true } }
local LETTERS_DEPTH =
  { vertex = "fx/text.vert", fragment = "fx/internal/text_depth.frag", blend = "add", depth = true }
local NOT_SOLID = { leaves = true, wires = true, letters = true, towers = true, indoors = true }

---A new table with the fields of each of the given ones; later ones count.
---@param ... table|nil
---@return table
function looks.merge(...)
  local merged = {}
  for i = 1, select("#", ...) do
    for key, value in pairs(select(i, ...) or {}) do
      merged[key] = value
    end
  end
  return merged
end

---Lamps after a transform.
---@param lamps fx.Lamp[]
---@param matrix fx.mat4
---@return fx.Lamp[]
function looks.placed(lamps, matrix)
  local placed = {}
  for i, lamp in ipairs(lamps) do
    placed[i] = looks.merge(lamp, {
      position = matrix:point(lamp.position),
      direction = lamp.direction and matrix:direction(lamp.direction),
    })
  end
  return placed
end

local function fixed(list)
  return function()
    return list
  end
end

local function depth_shader()
  return fx.shader { fragment = "fx/internal/depth.frag" }
end

-- Thin, smooth glass only tints, which needs no copy of the image.
local function bends_light(made)
  local u = made.uniforms
  return made.defines.MATERIAL_TRANSMISSION and (u.u_thickness > 0 or u.u_roughness > FROSTED)
end

local function any_bends_light(parts)
  for _, part in ipairs(parts) do
    if bends_light(part.material) then return true end
  end
  return false
end

local function dressed(made, wet)
  made = wet and made:variant(WET) or made
  return made.defines.MATERIAL_TRANSMISSION and not bends_light(made) and made:variant(PANE) or made
end

---@param thing fx.LitModel
---@param o table The object's options.
---@param image? fx.Texture What its glass refracts.
---@return table look
function looks.model(thing, o, image)
  local function wet_parts(see_through, behind)
    local some = thing:with(function(part)
      local made = part.material
      if (made.see_through or false) ~= see_through then return nil end
      made = dressed(made, o.wet)
      return behind and bends_light(made) and made:variant { behind = behind } or made
    end)
    return #some.parts > 0 and some or nil
  end
  local look, pose = {}, nil ---@type table<string, any>, fx.Pose?
  look.thing, look.min, look.max = thing, thing.min, thing.max
  local layers = { opaque = wet_parts(false), blended = wet_parts(true) }
  if image and any_bends_light(thing.parts) then layers.refracting = wet_parts(true, image) end
  for layer, some in pairs(layers) do
    look[layer] = function(pass, matrix)
      some:draw(pass, matrix, pose)
    end
  end
  if layers.blended and not o.clip then
    local outline = depth_shader()
    function look.panes(pass, matrix)
      layers.blended:draw_with(pass, outline, nil, matrix)
    end
  end
  function look.depth(pass, matrix)
    thing:draw_depth(pass, matrix, pose)
  end
  function look.advance(object, time)
    local seconds = track.value(object.clip_time, time) or time
    pose = object.clip and thing:pose(object.clip, seconds) or nil
  end
  function look.lamps(matrix)
    return thing:place_lamps(matrix, pose)
  end
  thing:place_lamps() -- now, so that any warning names the scene's line
  look.moves = o.clip ~= nil and type(o.clip_time) ~= "number"
  local meshes = {}
  if o.clip then
    local first = thing:pose(o.clip, type(o.clip_time) == "number" and o.clip_time or 0)
    -- A pose's own bounds are loose, and would leave the model hovering.
    meshes[1] = first:mesh()
    look.min, look.max = meshes[1]:bounds()
  end
  local solids = {}
  for i, part in ipairs(o.clip and {} or thing.parts) do
    meshes[i] = part.mesh
  end
  for i, mesh in ipairs(meshes) do
    solids[i] = { mesh = mesh }
  end
  look.solids, look.dripping = fixed(solids), o.wet and not look.moves and meshes or nil
  return look
end

---@param mesh fx.Mesh
---@param o table
---@param image? fx.Texture What it refracts, if it is glass.
---@return table look
function looks.mesh(mesh, o, image)
  local made = getmetatable(o.material or {}) and o.material or material.new(o.material)
  made = dressed(made, o.wet)
  local outline = depth_shader()
  local look = { thing = made, solids = fixed { { mesh = mesh } }, dripping = o.wet and { mesh } }
  look.min, look.max = mesh:bounds()
  local function draw(pass, matrix)
    made:draw(pass, mesh, matrix)
  end
  look[made.see_through and "blended" or "opaque"] = draw
  if image and bends_light(made) then
    local glass = made:variant { behind = image }
    function look.refracting(pass, matrix)
      glass:draw(pass, mesh, matrix)
    end
  end
  -- A material may cut holes or move vertices, and then only it knows its outline.
  local given = o.material or {}
  local plain = not (getmetatable(given) or given.alpha or given.vertex or given.hook)
  local is_pane = made.defines.MATERIAL_TRANSMISSION and made.uniforms.u_thickness == 0
  look[is_pane and "panes" or "depth"] = not plain and draw
    or function(pass, matrix)
      pass:draw(mesh, outline, matrix)
    end
  return look
end

---@param draw fun(pass: fx.Pass)
---@param o table
---@return table look
function looks.custom(draw, o)
  local look, identity = { thing = draw, moves = o.moves ~= false }, fx.mat4()
  function look.opaque(pass, matrix)
    draw(matrix == identity and pass or recorder.moved(pass, matrix))
  end
  function look.solids()
    return recorder.record(draw)
  end
  function look.measure()
    look.min, look.max = nil, nil
    for _, made in ipairs(look.solids()) do
      local min, max = made.mesh:bounds()
      bounds.add(look, min, max, made.transform)
    end
  end
  look.depth, look.coated = look.opaque, o.wet and look.opaque or nil
  return look
end

---@param built fx.Built
---@param parts fx.WorldParts
---@param night boolean
---@return table look
function looks.built(built, parts, night)
  local town, solids = parts.scenery:model(built.meshes), {}
  local look = { thing = built, solids = fixed(solids), bakes_lamps = true }
  for name, mesh in pairs(built.meshes) do
    if name ~= "towers" then bounds.add(look, mesh:bounds()) end
    if not NOT_SOLID[name] then solids[#solids + 1] = { mesh = mesh } end
  end
  for layer, method in pairs {
    opaque = town.draw,
    bulbs = town.draw_bulbs,
    blended = town.draw_blended,
    depth = town.draw_depth,
  } do
    look[layer] = function(pass, matrix)
      method(town, pass, matrix)
    end
  end
  local plain = parts.plain_scenery:model(built.meshes)
  look.spouts = built.spouts
  function look.reflected(pass, matrix)
    plain:draw(pass, matrix)
  end
  function look.lamps(matrix)
    return looks.placed(night and built.lamps or {}, matrix)
  end
  function look.glows(matrix)
    return looks.placed(scenery.glows(built, night), matrix)
  end
  return look
end

---@param words fx.Text
---@param neon boolean
---@param night boolean
---@return table look
function looks.text(words, neon, night)
  if neon and not night then
    words.uniforms.u_emissive = fx.vec3(words.uniforms.u_emissive) * DAY_NEON
  end
  local look = { thing = words, min = words.min, max = words.max } ---@type table<string, any>
  look[neon and "opaque" or "blended"] = function(pass, matrix, shows)
    if not shows then return words:draw(pass, matrix) end
    local faded = { u_color = fx.vec4(words.uniforms.u_color) * fx.vec4(1, 1, 1, shows) }
    pass:draw(words.mesh, words.shader, { faded, words.uniforms }, matrix * words.transform)
  end
  local letters ---@type fx.Shader?
  look.focused = not neon
    and function(pass, matrix)
      letters = letters or fx.shader(LETTERS_DEPTH)
      pass:draw(words.mesh, letters, words.uniforms, matrix * words.transform)
    end
  function look.glows(matrix)
    return looks.placed(
      scenery.glows({ meshes = {}, lamps = {}, glows = words.lamps }, night),
      matrix
    )
  end
  return look
end

---An object's options, as either kind of melt takes them.
---@param source fx.LitModel|fx.Mesh
---@param o table
---@return table
function looks.melt_options(source, o)
  local given = looks.merge(o.melt)
  given.simulate, given.size = nil, o.size
  given[type(source) == "table" and "model" or "mesh"] = source
  local finish = given.material or o.material
  if finish and getmetatable(finish) then
    given.material = o.wet and finish:variant { wetness = true } or finish
  elseif finish or given.model then
    given.material = looks.merge({ wetness = o.wet or nil }, finish)
  end
  return given
end

---@param source fx.LitModel|fx.Mesh
---@param o table
---@return table look
function looks.melting(source, o)
  local given = looks.melt_options(source, o)
  local timing = options.check(
    "world:add: melt",
    { start = given.start, duration = given.duration },
    { start = 0, duration = 10 }
  )
  options.positive("world:add: melt", timing, "duration")
  local course, progress = given.progress, 0
  given.start, given.duration, given.progress = nil, nil, nil
  local thing = melt.new(given)
  local look = { thing = thing, melt = thing, moves = true, travels = true }
  look.min, look.max = thing.mesh:bounds()
  function look.advance(_, time)
    progress = track.value(course, time) or (time - timing.start) / timing.duration
  end
  function look.opaque(pass, matrix)
    local above = look.floor and matrix:point(0, 0, 0).y - look.floor or 0
    thing.fall = math.max(above, 0) / math.max(matrix:direction(0, 1, 0):length(), 1e-6)
    thing:draw(pass, progress, matrix)
  end
  function look.solids()
    local left = 1 - math.max(0, math.min(progress, 0.99))
    return { { mesh = thing.mesh, transform = fx.mat4.scaling(1, left, 1) } }
  end
  local outline = depth_shader()
  function look.foot(pass, matrix) -- without the puddle, which would shade itself
    if progress < FLAT then pass:draw(thing.mesh, outline, matrix * look.solids()[1].transform) end
  end
  look.depth = look.opaque
  return look
end

---@param o table The lamp's options.
---@return table look
function looks.lamp(o)
  local look, lamp = { min = fx.vec3(0), max = fx.vec3(0), is_lamp = true }, {}
  function look.advance(object, time)
    lamp = looks.merge(o.fixed, {
      position = { 0, 0, 0 },
      lumens = track.value(object.lumens, time),
      color = track.value(object.color, time),
      direction = track.value(object.direction, time),
    })
    options.check("world:lamp", { lumens = lamp.lumens }, { lumens = 0 })
    options.vector("world:lamp", lamp, 3, "color", "direction")
  end
  function look.lamps(matrix)
    return looks.placed({ lamp }, matrix)
  end
  look.moves = track.changes(o.lumens) or track.changes(o.color) or track.changes(o.direction)
  if not o.bulb then return look end

  local radius, uniforms = o.fixed.radius, fx.uniforms()
  local globe = fx.mesh.sphere { radius = radius, segments = 16 }
  local shader = fx.shader { fragment = "fx/internal/bulb.frag", cull = "back" }
  function look.bulbs(pass, matrix)
    local color = fx.vec3(lamp.color)
    -- As bright as frosted glass of twice the size, which blooms less harshly than the real thing.
    local luminance = lamp.lumens / (4 * math.pi * radius) ^ 2
    uniforms.u_radiance = color * (luminance / math.max(color:unpack()))
    uniforms.u_axis = o.fixed.hooded and fx.vec3(lamp.direction):normalize() or fx.vec3(0)
    pass:draw(globe, shader, uniforms, matrix)
  end
  return look
end

return looks
