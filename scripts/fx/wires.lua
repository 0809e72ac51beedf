---Wires that hang in catenaries and stay smooth at any distance: one thinner than a pixel is drawn
---a pixel wide and that much fainter.
---
---```lua
---local wires = require("fx.wires")
---local mesh = wires.mesh({ { from = { -15, 8, 0 }, to = { 15, 8, 0 }, sag = 0.6 } })
---local shader = wires.shader()
----- in fx.draw, after the sky:
---pass:draw(mesh, shader)
---```
local options = require("fx.internal.options")

local wires = {}

---@class fx.Wire
---@field from fx.Vector
---@field to fx.Vector
---@field sag? number How far its middle hangs below the straight line, in metres. Default 2% of the span.
---@field diameter? number Metres. Default 0.015.
---@field color? fx.Vector Default nearly black.
---@field segments? integer Default 24.

local function cosh(x)
  return (math.exp(x) + math.exp(-x)) / 2
end

---The constant c of the curve `y = c (cosh(x / c) - 1)` that sags so far over a level span.
---@param span number Metres.
---@param sag number Metres, above 0.
---@return number c
function wires.catenary(span, sag)
  local low, high = 0, 50 -- brackets half the span over c
  for _ = 1, 60 do
    local k = (low + high) / 2
    if (cosh(k) - 1) / k < 2 * sag / span then
      low = k
    else
      high = k
    end
  end
  return span / (low + high)
end

---Points along a hanging wire.
---@param from fx.Vector
---@param to fx.Vector
---@param sag number Metres.
---@param segments? integer Default 24.
---@return fx.vec3[]
function wires.hang(from, to, sag, segments)
  segments = segments or 24
  local a, b = fx.vec3(from[1], from[2], from[3]), fx.vec3(to[1], to[2], to[3])
  local span, points = a:distance(b), {}
  local c = sag > 0 and span > 0 and wires.catenary(span, sag)
  for i = 0, segments do
    local point = a:lerp(b, i / segments)
    if c then point.y = point.y + c * (cosh((i / segments - 0.5) * span / c) - 1) - sag end
    points[i + 1] = point
  end
  return points
end

local WIRE = {
  from = options.REQUIRED,
  to = options.REQUIRED,
  sag = options.NONE,
  diameter = 0.015,
  color = { 0.02, 0.02, 0.02 },
  segments = 24,
}

---One mesh of many wires, for `wires.shader`.
---@param list fx.Wire[]
---@return fx.Mesh
function wires.mesh(list)
  local data = { positions = {}, normals = {}, uvs = {}, colors = {}, indices = {} }
  local sags = {}
  local function append(name, ...)
    table.move({ ... }, 1, select("#", ...), #data[name] + 1, data[name])
  end
  for n, given in ipairs(list) do
    local where = "wires.mesh: wire " .. n
    local wire = options.check(where, given, WIRE)
    options.vector(where, wire, 3, "from", "to", "color")
    options.positive(where, wire, "diameter", "segments")
    local ends = wires.hang(wire.from, wire.to, 0, 1)
    local points =
      wires.hang(wire.from, wire.to, wire.sag or (0.02 * ends[1]:distance(ends[2])), wire.segments)
    for i, point in ipairs(points) do
      local ahead = (points[i + 1] or point) - (points[i - 1] or point)
      local sag = ends[1]:lerp(ends[2], (i - 1) / (#points - 1)).y - point.y
      for side = -1, 1, 2 do
        table.move({ sag, 0, 0, 0 }, 1, 4, #sags + 1, sags)
        append("positions", point:unpack())
        append("normals", ahead:unpack()) -- the shader widens the ribbon across this
        append("uvs", side, wire.diameter)
        append("colors", wire.color[1], wire.color[2], wire.color[3], 1)
      end
      local last = #data.positions // 3
      if i > 1 then append("indices", last - 3, last - 2, last, last - 3, last, last - 1) end
    end
  end
  data.attributes = { a_data = sags }
  return fx.mesh.new(data)
end

---The blended shader for `wires.mesh`, lit by `fx.lighting` and swung by `fx.gusts`.
---@return fx.Shader
function wires.shader()
  return fx.shader({
    vertex = "fx/internal/wire.vert",
    fragment = "fx/internal/wire.frag",
    blend = "alpha",
  })
end

return wires
