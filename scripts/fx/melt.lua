--- Melts any mesh or model, as wax, ice or hot metal: it sinks, drips, and spreads into a puddle
--- that holds what it lost. A model keeps its materials. It is lit by `fx.lighting`.
---
---     local melt = require("fx.melt")
---     local light, picture = require("fx.lighting").new(), require("fx.picture").new()
---     local camera = fx.camera{ position = { 0, 1.2, 3 }, target = { 0, 0.4, 0 } }
---     local ring = melt.new{ mesh = fx.mesh.torus(), size = 1, look = "metal" }
---     function fx.draw()
---       ring:draw(picture:begin(camera, light.uniforms), fx.time / 10)
---       picture:finish()
---     end
local bounds = require("fx.internal.bounds")
local drips = require("fx.internal.melt_drips")
local front = require("fx.internal.melt_front")
local melt_colors = require("fx.internal.melt_colors")
local melt_mesh = require("fx.internal.melt_mesh")
local melt_model = require("fx.internal.melt_model")
local options = require("fx.internal.options")
local queen = require("fx.internal.queen")
local volume = require("fx.internal.melt_volume")

local melt = {}

-- Lengths are for a thing of this size, in metres, and grow with it.
local NOMINAL_SIZE, ROUNDING, STREAM = 0.2, 0.0025, 0.004
local LOOKS = {
  wax = { color = { 0.5, 0.018, 0.014 }, thickness = 0.006 },
  ice = { color = { 0.55, 0.8, 0.95 }, thickness = 0.003 },
  metal = { color = { 0.95, 0.64, 0.3 }, thickness = 0.005 },
}
local QUALITIES = {
  low = { triangles = 1000, drips = 0, section = 128, outline = 48, queen = { 18, 0 } },
  medium = { triangles = 12000, drips = 64, section = 256, outline = 128, queen = { 72, 1 } },
  high = { triangles = 30000, drips = 96, section = 512, outline = 192, queen = { 108, 2 } },
}
local WHITE = { 1, 1, 1 }
local SECTIONS = 400 -- over a melt; the cross-section is drawn again only that often
local BODY, DRIP, PUDDLE = 0, 1, 2 -- as in melt.vert

---A chess queen 1 m high, as fine as the quality asks.
---@param quality? "low"|"medium"|"high" Default `fx.quality`.
---@return fx.Mesh
function melt.queen(quality)
  local detail = options.choose("melt.queen", "quality", quality or fx.quality, QUALITIES)
  return (fx.cache("melt.queen", queen.mesh, table.unpack(detail.queen)))
end

---The corners of the box around some meshes, and how many triangles they have.
---@param sources { mesh: fx.Mesh }[]
---@return fx.vec3 low
---@return fx.vec3 high
---@return integer triangles
local function survey(sources)
  local box, triangles = { min = fx.vec3(math.huge), max = fx.vec3(-math.huge) }, 0
  for _, source in ipairs(sources) do
    bounds.add(box, source.mesh:bounds())
    triangles = triangles + select(2, source.mesh:counts())
  end
  return box.min, box.max, triangles
end

---Cuts the mesh fine, lays the drips' paths and tabulates the volumes.
local function plan(sources, scale, shape, classic)
  local dressed, low, high = sources[1].tint ~= nil, survey(sources)
  local whole = dressed and melt_model.join(sources) or melt_mesh.read(sources[1].mesh)
  local data, area = melt_mesh.prepare(whole, low, high, scale, shape.triangles)
  local parts
  if dressed then
    parts, data = melt_model.split(data, sources)
  end
  local body = fx.mesh.new(data)
  if classic then return { body = body } end
  local now = front.new(shape.top, shape.width, shape.lumps, shape.rounding)
  local puddle, unit_puddle = volume.puddle(shape.outline)
  local paths = drips.paths(data, shape.top, shape.unit, shape.drips)
  return {
    body = body,
    parts = parts,
    palette = dressed and melt_model.palette(data, shape.top) or nil,
    puddle = fx.mesh.new(puddle),
    unit_puddle = unit_puddle,
    volumes = volume.tabulate(data, area, now, shape.extent, shape.thickness, unit_puddle),
    puddle_colors = melt_colors.tabulate(data, shape.top),
    paths = paths,
    path_map = drips.texture(paths),
    drip = drips.mesh(),
  }
end

---@class fx.MeltOptions
---@field mesh? fx.Mesh Any triangles: coarse, open or inside out. Default `melt.queen()`.
---@field model? fx.LitModel In place of `mesh`. It melts at rest, and keeps its textures and materials.
---@field material? fx.Material|fx.MaterialOptions What a mesh is made of until it melts. With a model, only `{ wetness = true }`. Default: all of it has the look.
---@field size? number Scales its longest side to this, in metres. Default: as it is.
---@field look? "wax"|"ice"|"metal" Default "wax".
---@field color? fx.Vector Linear RGB, times the mesh's vertex colours. Default: by look. With a model or a material it tints what has melted, and is white.
---@field lumps? number How uneven the melting surface, or front, is; 0 is flat. Default 1.
---@field rounding? number Of the front's edge, in metres. Default `size` / 80.
---@field thickness? number Of the puddle, in metres. Default: by look, about `size` / 40.
---@field drips? integer How many run down over the whole melt. Default 0, 64 or 96, by quality.
---@field triangles? integer About how many a coarse mesh is cut into. Default 1,000 to 30,000, by quality.
---@field shadows? boolean Whether shadows and baked light fall on it. Default true, but false at low quality.
---@field classic? boolean Use the classic (short, non-physical) formula, `melt_classic`, which has no drips and no puddle. Default false.
---@field stage? integer How much of the classic formula applies, 1 to 4: see `fx/melt.glsl`. Default 4.

---@class fx.Melt
---@field width number Its longer side on the floor, in metres.
---@field height number Metres.
---@field mesh fx.Mesh As it is drawn: scaled, subdivided, and with the middle of its foot at the origin.
---@field fall number How far below its foot the puddle lies, in metres; a thin stream feeds it. It may be written. Default 0.
---@field package shape table
---@field package plan table
---@field package front fx.MeltFront
---@field package materials? fx.Material[] Of the parts.
---@field package slots number[][]
---@field package drip_colors number[][]
---@field package shader fx.Shader
---@field package puddle_shader fx.Shader
---@field package uniforms fx.Uniforms
---@field package section? { shader: fx.Shader, pass: fx.PassOptions, step?: integer }
local Melt = {}
Melt.__index = Melt

---What melts, and the material of each part if it has any. Errors name the scene's line.
---@param o fx.MeltOptions
---@return { mesh: fx.Mesh }[] sources
---@return fx.Material[]? materials
local function read_sources(o)
  if o.model and (o.mesh or type(o.model) ~= "table" or not o.model.parts) then
    error("melt.new: option 'model' must come from model.load, and takes the place of 'mesh'", 3)
  end
  o.mesh = o.mesh or not o.model and melt.queen() or nil
  if not o.model and not o.material then return { { mesh = o.mesh } }, nil end
  if o.classic then error("melt.new: the classic melt takes no 'model' or 'material'", 3) end
  if o.model then options.check("melt.new: a model's material", o.material, { wetness = false }) end
  return melt_model.parts(o)
end

---Readies a mesh or a model for melting. The slow part is kept across reloads.
---@param given? fx.MeltOptions
---@return fx.Melt
function melt.new(given)
  local detail = QUALITIES[fx.quality]
  local o = options.check("melt.new", given, {
    mesh = options.NONE,
    model = options.NONE,
    material = options.NONE,
    size = options.NONE,
    look = "wax",
    color = options.NONE,
    lumps = 1,
    rounding = options.NONE,
    thickness = options.NONE,
    drips = detail.drips,
    triangles = detail.triangles,
    shadows = fx.quality ~= "low",
    classic = false,
    stage = 4,
  })
  options.kind("melt.new", o, "mesh", "userdata")
  options.positive("melt.new", o, "size", "rounding", "thickness", "triangles")
  options.vector("melt.new", o, 3, "color")
  options.kind("melt.new", o, "material", "table")
  local look = options.choose("melt.new", "look", o.look, LOOKS)
  local sources, materials = read_sources(o)
  local low, high, triangles = survey(sources)
  local longest = math.max((high - low):unpack())
  if triangles == 0 or longest <= 0 then error("melt.new: the mesh has no triangles to melt", 2) end
  local size = o.size or longest
  local sides, unit = (high - low) * (size / longest), size / NOMINAL_SIZE
  local top = math.max(sides.y, size / 1000)
  local shape = {
    top = top,
    width = math.max(sides.x, sides.z, size / 20),
    extent = { 0.51 * sides.x + size / 1000, 0.51 * sides.z + size / 1000 },
    unit = unit,
    lumps = o.lumps,
    rounding = o.rounding or math.min(ROUNDING * unit, top / 30),
    thickness = o.thickness or math.min(look.thickness * unit, top / 6),
    drips = math.floor(o.drips),
    triangles = o.triangles,
    outline = detail.outline,
  }
  local made = fx.cache("melt.plan", plan, sources, size / longest, shape, o.classic)

  local program = {
    vertex = "fx/internal/melt.vert",
    fragment = "fx/internal/melt.frag",
    defines = {
      LIGHTING_SIMPLE = not o.shadows,
      MELT_DRIPS = shape.drips > 0,
      MELT_CLASSIC = o.classic,
      MELT_ICE = o.look == "ice",
      MELT_METAL = o.look == "metal",
      MELT_PALETTE = materials ~= nil,
    },
  }
  local thing = {
    width = shape.width,
    height = top,
    mesh = made.body,
    fall = 0,
    shape = shape,
    plan = made,
    front = front.new(top, shape.width, shape.lumps, shape.rounding),
    slots = {},
    drip_colors = {},
    shader = fx.shader(program),
    uniforms = fx.uniforms {
      u_melt_unit = unit,
      u_melt_extent = shape.extent,
      u_melt_color = o.color or materials and WHITE or look.color,
      u_melt_palette = made.palette,
      u_melt_top = top,
      u_melt_noise = fx.texture.load("fx/noise.png"),
      u_melt_stage = math.floor(o.stage),
      u_melt_paths = made.path_map,
    },
  }
  setmetatable(thing, Melt)
  if o.classic then return thing end

  if materials then
    local defines = { MATERIAL_MELT = true, MATERIAL_MESH_OUTPUTS = true }
    defines.MELT_ICE, defines.MELT_METAL = program.defines.MELT_ICE, program.defines.MELT_METAL
    thing.materials, thing.uniforms.u_melt_scale = {}, size / longest
    for i, own in ipairs(materials) do
      thing.materials[i] = own:variant { vertex = "fx/internal/melt_body.vert", defines = defines }
    end
  end

  program.blend = "premultiplied" -- melted ice is clear
  thing.puddle_shader = o.look == "ice" and fx.shader(program) or thing.shader
  for i = 1, drips.LIMIT do
    thing.slots[i] = { 0, 0, 0, 0 }
  end
  local map = fx.texture.new { size = detail.section, format = "r16f" }
  thing.uniforms.u_melt_section = map
  thing.section = {
    pass = { target = map, clear = { 0, 0, 0 }, name = "melt section" },
    shader = fx.shader {
      vertex = "fx/internal/melt_section.vert",
      fragment = "fx/internal/melt_section.frag",
      blend = "add",
      depth = false,
    },
  }
  return thing
end

---Moves the front, places the drips and shares out the volume.
---@return integer count Of drips.
---@return number body
---@return number dripping
---@return number overlap
---@return number radius Of the puddle.
local function share_out(thing, progress)
  local volumes = thing.plan.volumes
  front.move(thing.front, progress)
  local body = math.max(math.min(volume.at(volumes.body, progress), volumes.whole), 0)
  local lost, overlap = volumes.whole - body, volume.at(volumes.overlap, progress)
  local count, dripping =
    drips.place(thing.slots, thing.drip_colors, thing.plan.paths, thing.front, fx.time, lost)
  local area = (lost - dripping + overlap) / thing.shape.thickness
  return count, body, dripping, overlap, math.sqrt(math.max(area, 0) / thing.plan.unit_puddle)
end

---Where the thing's volume is. The first three add up to the same at any progress.
---@param progress number From 0, whole, to 1, gone.
---@return number body In m³. All are 0 for a classic melt, which does not track its volume.
---@return number drips In m³.
---@return number puddle In m³, not counting the body that stands in it.
---@return number radius The puddle's mean radius, in metres.
function Melt:measure(progress)
  if not self.section then return 0, 0, 0, 0 end
  local _, body, dripping, _, radius = share_out(self, math.max(0, math.min(progress, 1)))
  return body, dripping, self.plan.volumes.whole - body - dripping, radius
end

---@param thing fx.Melt
---@param pass fx.Pass
---@param ... fx.mat4|fx.Vector|number
local function draw_body(thing, pass, ...)
  if not thing.materials then return pass:draw(thing.mesh, thing.shader, thing.uniforms, ...) end
  for i, material in ipairs(thing.materials) do
    material:draw_with(pass, thing.plan.parts[i], thing.uniforms, ...)
  end
end

local puddle_scale = { 0, 0, 0 } -- assigning a uniform copies it

---Draws the body, its drips and its puddle. Draw the floor first: melted ice is clear.
---@param pass fx.Pass With a light's uniforms, or a pass of its shadows.
---@param progress number From 0, whole, to 1, gone. The front sinks evenly.
---@param ... fx.mat4|fx.Vector|number Where the middle of its foot is, as in `pass:draw`.
function Melt:draw(pass, progress, ...)
  progress = math.max(0, math.min(progress, 1))
  local u, section, now = self.uniforms, self.section, self.front
  u.u_melt_part = BODY
  u.u_melt_heat = math.min(progress / 0.04, 1)
  if not section then
    -- The classic noise lifts the front by about a tenth of the size, so it sinks that much more.
    local lift = u.u_melt_stage > 2 and self.shape.unit * NOMINAL_SIZE / 10 or 0
    u.u_melt_height = self.height * (1 - 0.99 * progress) - lift * progress
    u.u_melt_rounding = self.shape.rounding / 4
    pass:draw(self.mesh, self.shader, u, ...)
    return
  end

  local step = math.floor(progress * SECTIONS)
  if section.step ~= step then
    section.step = step
    front.move(now, step / SECTIONS)
    front.send(now, u)
    fx.pass(section.pass):draw(self.mesh, section.shader, u)
  end
  local count, _, _, _, radius = share_out(self, progress)
  front.send(now, u)
  if progress < 1 then draw_body(self, pass, ...) end
  if count > 0 then
    u.u_melt_part, u.u_melt_drips, u.u_melt_drip_colors = DRIP, self.slots, self.drip_colors
    pass:instances(count, self.plan.drip, self.shader, u, ...)
  end
  if radius > 0 then
    puddle_scale[1], puddle_scale[2], puddle_scale[3] = radius, self.shape.thickness, radius
    u.u_melt_part, u.u_melt_puddle = PUDDLE, puddle_scale
    u.u_melt_puddle_color = melt_colors.puddle(self.plan.puddle_colors, progress)
    u.u_melt_fall = self.fall
    pass:draw(self.plan.puddle, self.puddle_shader, u, ...)
    if self.fall > self.shape.thickness and progress < 1 then
      local width = math.min(STREAM * self.shape.unit * (1 - progress ^ 8), radius / 4)
      puddle_scale[1], puddle_scale[2], puddle_scale[3] = width, self.fall + width, width
      u.u_melt_puddle = puddle_scale
      pass:draw(self.plan.puddle, self.puddle_shader, u, ...)
    end
  end
end

return melt
