--- Wet ground, puddles and open water, lit by `fx.lighting`. It ties together whichever of
--- `fx.ripples`, `fx.echoes`, `fx.mirror`, `fx.probe` and `fx.cover` you give it, and compiles the
--- rest out.
---
---     local water = require("fx.water")
---     local wet = water.new{ ripples = rings, mirror = puddles }
---     local asphalt = wet:ground()
---     function fx.draw()
---       wet:set(0, 0.85)
---       local pass = picture:begin(camera, light.uniforms)
---       asphalt:draw(pass, road)
---       picture:finish()
---     end
---
--- For ground of your own, include `fx/water.glsl` and compile it with `wet:defines()`.
local options = require("fx.internal.options")
local quads = require("fx.internal.quads")

local water = {}

local PURE = { 0.340, 0.0565, 0.00922 } -- absorption per metre (Pope and Fry, 1997)
local SILT = { 4, 6, 10 }
local MOST_LAMPS = 32 -- that a lighting holds
local TAPS = { low = 1, medium = 1, high = 2 }
local BREEZE_CYCLE_S = 64 -- as the shader has it
local LAMPS = { low = 3, medium = 4, high = 6 }

---@class fx.WaterOptions
---@field ripples? fx.Ripples Default: still water.
---@field echoes? fx.Echoes Simulated waves, which are added to the rings. Default none.
---@field flow? fx.Flow On its grid, it takes the place of the level, and carries the rings. Default none.
---@field mirror? fx.Mirror A planar reflection. Default: only the probe or the sky is reflected.
---@field probe? fx.Probe Reflected where the planar reflection has nothing. Default the sky.
---@field cover? fx.Cover Rain occlusion: it keeps sheltered ground dry and its puddles still. Default none.
---@field silt? number 0 is pure water, and 1 a street's, which hides its bed at 20 cm. Default 1.
---@field absorption? fx.Vector Of red, green and blue, per metre, in place of `silt`.
---@field breeze? number The rms slope of a gentle swell; 0.01 is a pool on a calm day. Default 0.
---@field murk? fx.Vector The albedo of water too deep to see through. Default a dark brown.
---@field lamps? integer How many lamps glint in it, from the first. Default 3, 4 or 6, by quality.
---@field sun? boolean Whether the sun glints in it. Default true, but false at low quality.

---@class fx.Water
---@field uniforms fx.Uniforms[] Its own, and one for each part, for `fx/water.glsl`.
---@field package flow? fx.Flow
---@field package macros table<string, boolean|integer>
local Water = {}
Water.__index = Water

---@class fx.WaterMaterial
---@field shader fx.Shader
---@field uniforms fx.Uniforms[]
---@field package squares? { mesh: fx.Mesh, count: integer }
---@field package behind? { pass: fx.PassOptions, shader: fx.Shader, uniforms: fx.Uniforms }
local WaterMaterial = {}
WaterMaterial.__index = WaterMaterial

---Makes the water of a scene, at level 0 and fully wet until its `set`.
---@param given? fx.WaterOptions
---@return fx.Water
function water.new(given)
  local o = options.check("water.new", given, {
    ripples = options.NONE,
    echoes = options.NONE,
    flow = options.NONE,
    mirror = options.NONE,
    probe = options.NONE,
    cover = options.NONE,
    silt = 1,
    absorption = options.NONE,
    breeze = 0,
    murk = { 0.05, 0.042, 0.03 },
    lamps = LAMPS[fx.quality],
    sun = fx.quality ~= "low",
  })
  options.vector("water.new", o, 3, "murk", "absorption")
  local uniforms = {
    fx.uniforms {
      u_water_wetness = 1,
      u_water_breeze = o.breeze,
      u_water_absorption = o.absorption or fx.vec3(PURE) + fx.vec3(SILT) * math.max(o.silt, 0),
      u_water_murk = o.murk,
    },
  }
  local defines = {
    WATER_LAMPS = math.min(math.floor(o.lamps), MOST_LAMPS),
    WATER_SUN = o.sun,
    WATER_BREEZE = o.breeze > 0,
    RIPPLES_ONE_LAYER = fx.quality == "low",
    FLOW_ONE_LAYER = o.flow and fx.quality == "low",
    RIPPLES_TAPS = TAPS[fx.quality],
  }
  for _, name in ipairs { "ripples", "echoes", "flow", "mirror", "probe", "cover" } do
    local part = o[name]
    if part then
      if type(part) ~= "table" or not part.uniforms then
        error(("water.new: option '%s' must come from %s.new"):format(name, name), 2)
      end
      uniforms[#uniforms + 1], defines["WATER_" .. name:upper()] = part.uniforms, true
    end
  end
  defines.RIPPLES_LIMIT = fx.quality == "low" and o.ripples and o.ripples.limit or nil
  return setmetatable({ uniforms = uniforms, macros = defines, flow = o.flow }, Water)
end

---Sets where the water stands, and how wet the ground above it is. With a breeze or a flow, call it in
---each frame.
---@param level number Metres.
---@param wetness? number From 0 to 1, such as the weather's. Default 1.
function Water:set(level, wetness)
  local own = self.uniforms[1]
  own.u_water_level, own.u_water_wetness = level, wetness or 1
  own.u_water_clock = fx.time / BREEZE_CYCLE_S % 1
end

---The macros that `fx/water.glsl` needs for this water, as the `defines` of `fx.shader`.
---@param more? table<string, boolean|number|string> Your own, which are added.
---@return table<string, boolean|number|string>
function Water:defines(more)
  local defines = {}
  for _, source in ipairs { self.macros, more } do
    for name, value in pairs(source) do
      defines[name] = value
    end
  end
  return defines
end

---The water's uniforms followed by yours, as one list for a draw.
---@param ... fx.Uniforms A draw takes eight in all.
---@return fx.Uniforms[]
function Water:uniforms_with(...)
  local list = { table.unpack(self.uniforms) }
  return table.move({ ... }, 1, select("#", ...), #list + 1, list)
end

---@class fx.WetGroundOptions
---@field color? fx.Vector The dry albedo. Default 0.1 grey, which is asphalt.
---@field hollows? number How far the ground dips below the mesh and rises above it. Default 0.015 m.
---@field hollow_size? number Roughly a puddle's width, in metres. Default 2.5.

---A material for ground: grainy asphalt whose hollows fill as the level rises. On a flat mesh at the
---water's level, half of it is puddles. Vertex colours tint it, and their alpha is its porosity.
---@param given? fx.WetGroundOptions
---@return fx.WaterMaterial
function Water:ground(given)
  local o = options.check("water:ground", given, {
    color = { 0.1, 0.1, 0.1 },
    hollows = 0.015,
    hollow_size = 2.5,
  })
  options.vector("water:ground", o, 3, "color")
  options.positive("water:ground", o, "hollow_size")
  return setmetatable({
    shader = fx.shader { fragment = "fx/internal/water_ground.frag", defines = self.macros },
    uniforms = self:uniforms_with(fx.uniforms {
      u_noise = fx.texture.load("fx/noise.png", { mipmaps = true }),
      u_albedo = o.color,
      u_hollows = o.hollows,
      u_hollow_size = o.hollow_size,
    }),
  }, WaterMaterial)
end

---@class fx.WaterSurfaceOptions
---@field depth? number Metres; with `refract`, the most that it can be. Default 0.5.
---@field refract? fx.Texture The target that it is drawn into, with its depth. The bed then wobbles, and takes the water's colour by its true depth; call its `look_behind` in each frame.
---@field displace? boolean Whether impacts move the mesh's vertices. Default true, but false at low quality.
---@field write_depth? boolean False lets what is drawn later cover it, such as ground that draws its own water. Default true.

---A material for open water. Draw it on a level mesh, after its bed and all that floats in it; the
---mesh is moved to the water's level.
---@param given? fx.WaterSurfaceOptions
---@return fx.WaterMaterial
function Water:surface(given)
  local o = options.check("water:surface", given, {
    depth = 0.5,
    refract = options.NONE,
    displace = fx.quality ~= "low",
    write_depth = true,
  })
  options.positive("water:surface", o, "depth")
  local own, behind = fx.uniforms { u_depth = o.depth }, nil
  if o.refract then
    if not o.refract.depth then error("water:surface: 'refract' needs a depth buffer", 2) end
    own.u_behind = fx.texture.new { format = "rgba16f" }
    behind = {
      pass = { target = own.u_behind, name = "behind the water" },
      shader = fx.shader { fragment = "fx/internal/water_behind.frag" },
      uniforms = fx.uniforms { u_picture = o.refract, u_picture_depth = o.refract.depth },
    }
  end
  return setmetatable({
    shader = fx.shader {
      vertex = "fx/internal/water_surface.vert",
      fragment = "fx/internal/water_surface.frag",
      defines = self:defines({
        WATER_REFRACT = behind ~= nil,
        WATER_DISPLACE = o.displace,
      }),
      blend = behind and "none" or "premultiplied",
      depth = o.write_depth or "test",
    },
    uniforms = self:uniforms_with(own),
    behind = behind,
  }, WaterMaterial)
end

---@class fx.WaterSheetOptions
---@field stride? integer Cells along each side of its squares. Default 1, or 2 at low quality.
---@field least_depth? number Metres; shallower water is not drawn. Default 0.001.
---@field write_depth? boolean As for `surface`. Default true.

---The surface of this water's `flow`, with its waves. It needs no mesh: call its `draw` with only
---the pass, after its bed and all that floats in it.
---@param given? fx.WaterSheetOptions
---@return fx.WaterMaterial
function Water:sheet(given)
  local o = options.check(
    "water:sheet",
    given,
    { stride = fx.quality == "low" and 2 or 1, least_depth = 0.001, write_depth = true }
  )
  options.positive("water:sheet", o, "stride")
  if not self.flow then error("water:sheet: the water was made without 'flow'", 2) end
  local squares = {}
  for axis = 1, 2 do
    squares[axis] = math.max(math.floor((self.flow.cells[axis] - 1) / math.max(o.stride, 1)), 1)
  end
  return setmetatable({
    shader = fx.shader {
      vertex = "fx/internal/flow/sheet.vert",
      fragment = "fx/internal/water_surface.frag",
      defines = self:defines { WATER_SHEET = true },
      blend = "premultiplied",
      depth = o.write_depth or "test",
    },
    uniforms = self:uniforms_with(
      fx.uniforms { u_depth = 1e4, u_least_depth = o.least_depth, u_squares = squares }
    ),
    squares = { mesh = quads.mesh(), count = squares[1] * squares[2] },
  }, WaterMaterial)
end

---Draws a mesh in this material, into a pass that has a light's uniforms.
---@param pass fx.Pass
---@param mesh? fx.Mesh None for a `sheet`.
---@param ... fx.mat4|fx.Vector|number A transform, as in `pass:draw`.
function WaterMaterial:draw(pass, mesh, ...)
  local squares = self.squares
  if squares then
    return quads.draw(pass, squares.count, squares.mesh, self.shader, self.uniforms)
  end
  pass:draw(mesh --[[@as fx.Mesh]], self.shader, self.uniforms, ...)
end

---Copies what has been drawn so far, for a surface made with `refract`. Call it just before drawing
---that surface.
---@param camera fx.Camera
function WaterMaterial:look_behind(camera)
  local behind = self.behind
  if not behind then error("look_behind: the surface was made without 'refract'", 2) end
  behind.pass.camera = camera
  fx.pass(behind.pass):fill(behind.shader, behind.uniforms)
end

return water
