--- Drops that swell on the edges of any mesh, and fall. It finds the low edges where water gathers:
--- eaves, sills, bumpers and the bottoms of round things.
---
---     local drips = require("fx.drips").new{ mesh = awning, transform = place, cover = shelter }
---     function fx.draw()
---       local pass = picture:begin(camera, light.uniforms)
---       light:draw_sky(pass)
---       drips:draw(pass, today) -- from fx.weather
---       picture:finish()
---     end
local drip_points = require("fx.internal.drip_points")
local drip_survey = require("fx.internal.drip_survey")
local options = require("fx.internal.options")

local drips = {}

local CYCLE_S = 60 -- as in drip.vert
local HALF_FLOW_RATE = 8 -- mm/h at which half of the points drip
local LEAST_FALL = 0.05 -- metres; an edge nearer the ground than this does not drip
local MOST_POINTS = { low = 300, medium = 1500, high = 4000 }
local MOST_WALKED = 100000 -- triangles; Lua takes about half a second over these
local MOST_SPACINGS = 2000 -- across a mesh

---@class fx.DripFindOptions
---@field transform? fx.mat4 Places the mesh in the world. Default none.
---@field spacing? number About how far apart the points lie, in metres; at least 1/2000 of the mesh. Default 0.07.
---@field level? number The height of the ground, where nothing drips. Default 0.

local FIND = { transform = options.NONE, spacing = 0.07, level = 0 }

---@param meshes fx.Mesh[]
---@param transform fx.mat4
---@param spacing number
---@param level number
---@return number[][]
local function find(meshes, transform, spacing, level)
  local triangles = 0
  for _, mesh in ipairs(meshes) do
    local low, high = mesh:bounds()
    spacing = math.max(spacing, (transform * low):distance(transform * high) / MOST_SPACINGS)
    triangles = triangles + select(2, mesh:counts())
  end
  local points, keep = drip_points.collector(spacing, level + LEAST_FALL)
  if triangles > MOST_WALKED then
    drip_survey.run(meshes, transform, keep)
    return points
  end
  for _, mesh in ipairs(meshes) do
    drip_points.walk(mesh, transform, spacing, keep)
  end
  return points
end

---@param where string
---@param mesh any
---@return fx.Mesh[]
local function mesh_list(where, mesh)
  local list = type(mesh) == "table" and mesh or { mesh or false }
  for _, item in ipairs(list.parts and { false } or list) do
    if type(item) ~= "userdata" then error(where .. ": expected a mesh or a list of meshes", 3) end
  end
  return list
end

---The points that water would drip from, if rain reached all of the mesh. Past 100,000 triangles,
---only edges that show from below are found.
---@param mesh fx.Mesh|fx.Mesh[] Wound counter-clockwise. It may be open.
---@param given? fx.DripFindOptions
---@return number[][] points Each an x, y and z in the world.
function drips.find(mesh, given)
  local o = options.check("drips.find", given, FIND)
  options.positive("drips.find", o, "spacing")
  options.vector("drips.find", o, 16, "transform")
  return find(mesh_list("drips.find", mesh), o.transform or fx.mat4(), o.spacing, o.level)
end

---A quad for each point, or for an even share of them if there are over `most`.
---@param points number[][]
---@param most integer
---@return fx.Mesh?
local function quads(points, most)
  local count, positions, uvs, indices = math.min(#points, most), {}, {}, {}
  for i = 0, count - 1 do
    local point = points[i * #points // count + 1]
    for corner = 0, 3 do
      table.move(point, 1, 3, #positions + 1, positions)
      table.move({ corner % 2 * 2 - 1, corner // 2 * 2 - 1 }, 1, 2, #uvs + 1, uvs)
    end
    for _, corner in ipairs { 1, 2, 4, 1, 4, 3 } do
      indices[#indices + 1] = 4 * i + corner
    end
  end
  return count > 0 and fx.mesh.new { positions = positions, uvs = uvs, indices = indices } or nil
end

local function plan(meshes, transform, spacing, level, most)
  return { mesh = quads(find(meshes, transform, spacing, level), most) }
end

---@class fx.DripsOptions: fx.DripFindOptions
---@field mesh? fx.Mesh|fx.Mesh[] What drips.
---@field points? fx.Vector[] In place of `mesh`: your own points, in the world.
---@field cover? fx.Cover Rain occlusion: sheltered edges stay dry. Default: all is in the open.
---@field drop? number A drop's width, in metres. Default 0.009.

---@class fx.Drips
---@field count integer Its points: at most 300, 1,500 or 4,000, by quality.
---@field package mesh? fx.Mesh
---@field package shader fx.Shader
---@field package uniforms fx.Uniforms[]
local Drips = {}
Drips.__index = Drips

---Finds a mesh's drip points. The search is kept across reloads.
---@param given fx.DripsOptions
---@return fx.Drips
function drips.new(given)
  local o = options.check("drips.new", given, {
    mesh = options.NONE,
    points = options.NONE,
    cover = options.NONE,
    drop = 0.009,
    transform = FIND.transform,
    spacing = FIND.spacing,
    level = FIND.level,
  })
  options.positive("drips.new", o, "spacing", "drop")
  options.vector("drips.new", o, 16, "transform")
  options.kind("drips.new", o, "points", "table")
  if o.cover and (type(o.cover) ~= "table" or not o.cover.uniforms) then
    error("drips.new: option 'cover' must come from cover.new", 2)
  end
  local most = MOST_POINTS[fx.quality]
  local mesh
  if o.points then
    for i, point in ipairs(o.points) do
      options.vector("drips.new", { ["point " .. i] = point }, 3, "point " .. i)
    end
    mesh = quads(o.points, most)
  else
    local meshes = mesh_list("drips.new", o.mesh)
    mesh = fx.cache("drips", plan, meshes, o.transform or fx.mat4(), o.spacing, o.level, most).mesh
  end
  local own = fx.uniforms { u_drip_radius = o.drop / 2, u_level = o.level }
  return setmetatable({
    count = mesh and mesh:counts() // 4 or 0,
    mesh = mesh,
    shader = fx.shader {
      vertex = "fx/internal/drip.vert",
      fragment = "fx/internal/drip.frag",
      defines = { DRIP_COVER = o.cover ~= nil },
      blend = "premultiplied",
    },
    uniforms = { own, o.cover and o.cover.uniforms or nil },
  }, Drips)
end

---Draws the drips, after everything opaque and the sky. They thin out as the rain does, and stop
---as things dry.
---@param pass fx.Pass With a light's uniforms on it.
---@param state fx.Weather|{ wetness: number, rate: number }
---@param transform? fx.mat4 Moves the points, for a thing that has moved since they were found.
---@param time? number Seconds. Default `fx.time`.
function Drips:draw(pass, state, transform, time)
  local rate = math.max(state.rate, 0)
  local share = state.wetness ^ 2 * (0.1 + 0.9 * rate / (rate + HALF_FLOW_RATE))
  if not self.mesh or share <= 0 then return end
  local own = self.uniforms[1]
  own.u_drip_share, own.u_drip_clock = share, (time or fx.time) / CYCLE_S % 1
  pass:draw(self.mesh, self.shader, self.uniforms, transform)
end

return drips
