---Wet ground of asphalt, paving, cobbles or any other of `fx.surfaces`, out to the horizon. Its
---joints and hollows fill with puddles as it gets wetter.
---
---```lua
---local yard = require("fx.ground").new { size = 30, surface = "cobbles" }
---local stones = yard:material(wet) -- from fx.water
---function fx.draw()
---  stones:draw(picture:begin(camera, light.uniforms))
---  picture:finish()
---end
---```
local options = require("fx.internal.options")
local surfaces = require("fx.surfaces")

local ground = {}

local HORIZON_M = 900 -- within a camera's default reach
local CELLS = { low = 48, medium = 96, high = 128 }
local HOLLOW_M = 1.5 -- a point is in a hollow if the ground this far around it is higher
local PICK_STEP_M, PICK_REACH_M = 0.1, 200
local SKIRT = { 1, 3, 9, 27, 81, 243, HORIZON_M } -- metres out; small steps keep depth precise

---@class fx.GroundOptions
---@field size? number|fx.Vector Its side, or x and z, in metres, around the origin. Default 30.
---@field surface? fx.SurfaceName Default "asphalt".
---@field color? fx.Vector Linear RGB when dry. Default: by surface.
---@field height? number|fun(x: number, z: number): number Metres. Default 0.
---@field puddles? number About the share of level ground under water when soaked. Default 0.35.
---@field sheen? number Multiplies what wet ground reflects between the puddles; 1 is physical. Default 1.1.
---@field horizon? boolean Whether it runs on past `size`, at the height of its edge. Default true.
---@field hook? string GLSL, or a path to it, that defines `void ground_hook(inout Paving paving)` to add markings with "fx/ground_hook.glsl". It may change `ground_puddles`, which starts as `puddles`.
---@field uniforms? table<string, any> Values for the hook's own uniforms.
---@field mesh? fx.Mesh Drawn in place of the grid of `size`, for kerbs and steps. Its vertex colours tint it. Give a `height` that agrees with it.
---@field level? number The height of the planar reflection. Default: the median of the grid, or with `mesh` the height at the origin.

---@class fx.Ground
---@field mesh fx.Mesh With what lies past `size`.
---@field inner fx.Mesh Only what lies within `size`.
---@field min fx.vec3 A corner of the box around `inner`.
---@field max fx.vec3 The opposite corner.
---@field level number Its median height, which is the best plane for a planar reflection.
---@field color fx.vec3 Linear RGB when dry.
---@field package settings table
local Ground = {}
Ground.__index = Ground

local function height_of(o, x, z)
  if type(o.height) == "number" then return o.height end
  if not (x > -o.half_x and x < o.half_x and z > -o.half_z and z < o.half_z) then
    x, z = math.max(-o.half_x, math.min(x, o.half_x)), math.max(-o.half_z, math.min(z, o.half_z))
  end
  local y = o.height(x, z)
  if type(y) ~= "number" or y - y ~= 0 then
    error(("ground: height(%g, %g) must give a finite number, got %s"):format(x, z, y), 0)
  end
  return y
end

local function grid_lines(half, cells, skirt)
  local lines = {}
  for i = #skirt, 1, -1 do
    lines[#lines + 1] = -half - skirt[i]
  end
  for i = 0, cells do
    lines[#lines + 1] = half * (2 * i / cells - 1)
  end
  for i = 1, #skirt do
    lines[#lines + 1] = half + skirt[i]
  end
  return lines
end

-- The uv of each vertex holds how far it lies below the ground around it, in metres.
local function build_mesh(o, skirt)
  local cells = type(o.height) == "number" and 2 or CELLS[fx.quality]
  local xs, zs = grid_lines(o.half_x, cells, skirt), grid_lines(o.half_z, cells, skirt)
  local positions, normals, uvs, indices, heights = {}, {}, {}, {}, {}
  local function rise(x, z, dx, dz)
    return height_of(o, x + dx, z + dz), height_of(o, x - dx, z - dz)
  end
  for row, z in ipairs(zs) do
    for column, x in ipairs(xs) do
      local y, i = height_of(o, x, z), #heights
      local east, west = rise(x, z, o.half_x / cells, 0)
      local south, north = rise(x, z, 0, o.half_z / cells)
      local normal = fx.vec3((west - east) / o.half_x, 2 / cells, (north - south) / o.half_z)
      table.move({ normal:normalize():unpack() }, 1, 3, 3 * i + 1, normals)
      table.move({ x, y, z }, 1, 3, 3 * i + 1, positions)
      east, west = rise(x, z, HOLLOW_M, 0)
      south, north = rise(x, z, 0, HOLLOW_M)
      uvs[2 * i + 1], uvs[2 * i + 2] = (east + west + south + north) / 4 - y, 0
      heights[i + 1] = y
      if row > 1 and column > 1 then
        table.move({ i + 1, i + 1 - #xs, i - #xs, i + 1, i - #xs, i }, 1, 6, #indices + 1, indices)
      end
    end
  end
  table.sort(heights)
  return fx.mesh.new { positions = positions, normals = normals, uvs = uvs, indices = indices },
    heights[(#heights + 1) // 2]
end

---Makes the ground's shape.
---@param given? fx.GroundOptions
---@return fx.Ground
function ground.new(given)
  local o = options.check("ground.new", given, {
    size = options.NONE,
    surface = "asphalt",
    color = options.NONE,
    height = options.NONE,
    puddles = 0.35,
    sheen = 1.1,
    horizon = true,
    hook = options.NONE,
    uniforms = options.NONE,
    mesh = options.NONE,
    level = options.NONE,
  })
  options.one_of("ground.new", "surface", o.surface, surfaces.COLORS)
  options.vector("ground.new", o, 3, "color")
  options.kind("ground.new", o, "height", "number", "function")
  options.kind("ground.new", o, "hook", "string")
  options.kind("ground.new", o, "uniforms", "table")
  options.kind("ground.new", o, "level", "number")
  if o.mesh and getmetatable(o.mesh) ~= "fx.Mesh" then
    error("ground.new: option 'mesh' must be a mesh, got " .. type(o.mesh), 2)
  end
  local side = o.size or o.mesh and 2 * HORIZON_M or 30 ---@type any
  local size = type(side) == "number" and { side, side } or side
  options.vector("ground.new", { size = size }, 2, "size")
  options.positive("ground.new", { size = math.min(size[1], size[2]) }, "size")
  local shape = { height = o.height or 0, half_x = size[1] / 2, half_z = size[2] / 2 }
  local inner, level = o.mesh, height_of(shape, 0, 0)
  if not inner then
    inner, level = fx.cache("ground", build_mesh, shape, {})
  end
  local min, max = inner:bounds()
  o.shape = shape
  return setmetatable({
    mesh = o.mesh or o.horizon and fx.cache("ground", build_mesh, shape, SKIRT) or inner,
    inner = inner,
    min = min,
    max = max,
    level = o.level or level,
    color = fx.vec3(table.unpack(o.color or surfaces.COLORS[o.surface], 1, 3)),
    settings = o,
  }, Ground)
end

---Its height at a point, in metres.
---@param x number
---@param z number
---@return number
function Ground:height(x, z)
  return height_of(self.settings.shape, x, z)
end

---Where a point of the screen lies on any land, or nil if that is sky or more than 200 m away.
---@param camera fx.Camera
---@param point fx.Vector From 0 to 1, such as `fx.input.mouse`.
---@param height fun(x: number, z: number): number
---@return fx.vec3?
function ground.pick(camera, point, height)
  local origin, direction = camera:ray(point)
  local before = nil
  for along = 0, PICK_REACH_M, PICK_STEP_M do
    local at = origin + direction * along
    local above = at.y - height(at.x, at.z)
    if above <= 0 and before then
      return at + direction * (PICK_STEP_M * above / (before - above))
    end
    before = above > 0 and above or nil
  end
end

---@class fx.GroundMaterial
---@field shader fx.Shader
---@field uniforms fx.Uniforms Its own. Set `u_ground_light` to a floor map from `fx.bake`, and `u_ground_area` to that map's least x and z and one over its sides, for finer shade than a baked volume gives.
---@field package all fx.Uniforms[]
---@field mesh fx.Mesh
local Material = {}
Material.__index = Material

-- With the hook's own text after it, so that the hook may use all that the shader includes.
local function fragment_with(hook)
  if not hook then return "fx/internal/ground.frag" end
  local source = hook:find("{", 1, true) and hook or ('#include "%s"'):format(hook)
  return ('#include "fx/internal/ground.frag"\n%s\n// {}'):format(source)
end

---What draws the ground in the given water, under `fx.lighting`.
---@param wet fx.Water Its level may lie below the ground, whose puddles have levels of their own.
---@param grime? fx.Texture Default a new `surfaces.grime()`.
---@param quick? boolean For a world at low quality, which draws its light and highlights apart. Default false.
---@return fx.GroundMaterial
function Ground:material(wet, grime, quick)
  local o = self.settings
  local laid = o.surface == "asphalt" or o.surface == "paving" -- by the shader, over a fine grain
  local uniforms = fx.uniforms(surfaces.pattern(laid and "asphalt" or o.surface))
  uniforms.u_grime, uniforms.u_puddles = grime or surfaces.grime(), o.puddles
  uniforms.u_sheen = o.sheen
  for name, value in pairs(o.uniforms or {}) do
    uniforms[name] = value
  end
  uniforms.u_albedo = laid and self.color / fx.vec3(surfaces.COLORS[o.surface]) or self.color
  return setmetatable({
    mesh = self.mesh,
    uniforms = uniforms,
    all = wet:uniforms_with(uniforms),
    shader = fx.shader {
      vertex = "fx/internal/ground.vert",
      fragment = fragment_with(o.hook),
      defines = wet:defines {
        ["GROUND_" .. o.surface:upper()] = true,
        GROUND_HOOK = o.hook ~= nil,
        GROUND_MESH = o.mesh ~= nil,
        WATER_QUICK = quick or false,
        SHADOWS_KEY_TAPS = fx.quality == "low" and 2 or false,
      },
      cull = "back",
    },
  }, Material)
end

---Draws the ground, into a pass that has a light's uniforms.
---@param pass fx.Pass
function Material:draw(pass)
  pass:draw(self.mesh, self.shader, self.all)
end

return ground
