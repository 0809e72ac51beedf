---Lines, boxes, labels and plots for seeing what a scene is doing. Each call draws at once into the
---pass that it is given, needs no light, and keeps no state.
---
---```lua
---local debug = require("fx.debug")
---function fx.draw()
---  local pass = fx.pass({ camera = camera })
---  debug.axes(pass)
---  debug.line(pass, ball.position, ball.position + ball.velocity, { color = { 1, 0, 0 } })
---  debug.text(pass, "ball", ball.position)
---  debug.plot(pass, state.heights, { label = "height" })
---end
---```
local options = require("fx.internal.options")
local text = require("fx.text")

local debug = {}

local YELLOW = { 1, 0.85, 0.2 }
local PLOT_BACK = { 0, 0, 0, 0.6 }
local PLOT_TEXT_HEIGHT = 9 -- pixels

local meshes, shaders = {}, {}
local wires = setmetatable({}, { __mode = "k" }) ---@type table<fx.Mesh, fx.Mesh>

---Each segment is a quad whose vertices know both of its ends.
---@param ends number[] Six numbers a segment.
---@return fx.Mesh
local function segments(ends)
  local positions, others, uvs, indices = {}, {}, {}, {}
  for at = 1, #ends, 6 do
    for _, corner in ipairs({ 1, 2, 3, 3, 2, 4 }) do
      indices[#indices + 1] = #positions // 3 + corner
    end
    for corner = 0, 3 do
      table.move(ends, at, at + 2, #positions + 1, positions)
      table.move(ends, at + 3, at + 5, #others + 1, others)
      uvs[#uvs + 1] = corner >> 1
      uvs[#uvs + 1] = (corner & 1) - 0.5
    end
  end
  local attributes = { a_end = others }
  return fx.mesh.new({
    positions = positions,
    uvs = uvs,
    indices = indices,
    attributes = attributes,
  })
end

---@return fx.Mesh
local function unit_line()
  meshes.line = meshes.line or segments({ 0, 0, 0, 1, 1, 1 })
  return meshes.line
end

---@return fx.Mesh
local function unit_box()
  if meshes.box then return meshes.box end
  local ends = {}
  for from = 0, 7 do
    for axis = 0, 2 do
      for _, corner in ipairs(from >> axis & 1 == 0 and { from, from | 1 << axis } or {}) do
        table.move({ corner & 1, corner >> 1 & 1, corner >> 2 }, 1, 3, #ends + 1, ends)
      end
    end
  end
  meshes.box = segments(ends)
  return meshes.box
end

---@param color fx.Vector
---@return number[]
local function with_alpha(color)
  return { color[1], color[2], color[3], #color > 3 and color[4] or 1 }
end

---@param pass fx.Pass
---@param mesh fx.Mesh
---@param look { color: fx.Vector, width: number, on_top: boolean, on_screen?: boolean }
---@param ... any A transform, as `pass:draw` takes it.
local function stroke(pass, mesh, look, ...)
  local kind = look.on_screen and "screen" or look.on_top and "top" or "tested"
  shaders[kind] = shaders[kind]
    or fx.shader({
      vertex = "fx/internal/stroke.vert",
      fragment = "fx/internal/stroke.frag",
      defines = { STROKE_ON_SCREEN = kind == "screen" },
      blend = "alpha",
      depth = kind == "tested" and "test" or false,
    })
  pass:draw(mesh, shaders[kind], { u_color = with_alpha(look.color), u_width = look.width }, ...)
end

---@class fx.StrokeOptions
---@field color? fx.Vector With or without alpha. Default yellow.
---@field width? number In pixels. Default 2, or 1 for a wireframe.
---@field on_top? boolean Shows through what is in front. Default false.
---@field transform? fx.mat4 Moves it into the world.

local STROKE = { color = YELLOW, width = 2, on_top = false, transform = options.NONE }
local WIRE = { color = YELLOW, width = 1, on_top = false, transform = options.NONE }

---@param where string
---@param given? table
---@param defaults table
---@return table
local function check_stroke(where, given, defaults)
  local o = options.check(where, given, defaults)
  options.positive(where, o, "width")
  options.vector(where, o, 3, "color")
  options.kind(where, o, "transform", "userdata")
  return o
end

---The transform that takes (0, 0, 0) to one point and (1, 1, 1) to another.
---@param from fx.Vector
---@param to fx.Vector
---@param transform? fx.mat4
---@return fx.mat4
local function span(from, to, transform)
  local size = fx.vec3(to[1] - from[1], to[2] - from[2], to[3] - from[3])
  local place = fx.mat4.translation(from[1], from[2], from[3]) * fx.mat4.scaling(size)
  return transform and transform * place or place
end

---A line between two points.
---@param pass fx.Pass
---@param from fx.Vector
---@param to fx.Vector
---@param given? fx.StrokeOptions
function debug.line(pass, from, to, given)
  local o = check_stroke("debug.line", given, STROKE)
  options.vector("debug.line", { from = from or false, to = to or false }, 3, "from", "to")
  stroke(pass, unit_line(), o, span(from, to, o.transform))
end

---The edges of a box, between two opposite corners such as those of `mesh:bounds()`.
---@param pass fx.Pass
---@param min fx.Vector
---@param max fx.Vector
---@param given? fx.StrokeOptions
function debug.box(pass, min, max, given)
  local o = check_stroke("debug.box", given, STROKE)
  options.vector("debug.box", { min = min or false, max = max or false }, 3, "min", "max")
  stroke(pass, unit_box(), o, span(min, max, o.transform))
end

---@class fx.AxesOptions
---@field transform? fx.mat4 Whose axes to show. Default the world's.
---@field size? number Their length. Default 1.
---@field width? number In pixels. Default 2.
---@field on_top? boolean Default true.

local AXES = { transform = options.NONE, size = 1, width = 2, on_top = true }

---The x, y and z axes, in red, green and blue.
---@param pass fx.Pass
---@param given? fx.AxesOptions
function debug.axes(pass, given)
  local o = check_stroke("debug.axes", given, AXES)
  options.positive("debug.axes", o, "size")
  for _, axis in ipairs({ fx.vec3(1, 0, 0), fx.vec3(0, 1, 0), fx.vec3(0, 0, 1) }) do
    o.color = axis
    stroke(pass, unit_line(), o, span({ 0, 0, 0 }, axis * o.size, o.transform))
  end
end

-- For each mode: how far one primitive is from the next, and how many corners it has.
local PRIMITIVES =
  { triangles = { 3, 3 }, triangle_strip = { 1, 3 }, lines = { 2, 2 }, line_strip = { 1, 2 } }

---@param mesh fx.Mesh
---@return fx.Mesh
local function edges_of(mesh)
  local data, ends, seen = mesh:data(), {}, {}
  local positions = data.positions
  local indices = data.indices and data.indices[1] and data.indices
  local stride, corners = table.unpack(PRIMITIVES[data.mode] or { 1, 1 })
  for first = 1, (indices and #indices or #positions // 3) - corners + 1, stride do
    for corner = 0, corners == 3 and 2 or 0 do
      local a, b = first + corner, first + (corner + 1) % corners
      a, b = indices and indices[a] or a, indices and indices[b] or b
      local key = math.min(a, b) << 32 | math.max(a, b)
      if not seen[key] then
        seen[key] = true
        table.move(positions, 3 * a - 2, 3 * a, #ends + 1, ends)
        table.move(positions, 3 * b - 2, 3 * b, #ends + 1, ends)
      end
    end
  end
  return ends[1] and segments(ends) or mesh
end

---The edges of a mesh's triangles, as the mesh holds them. For a posed model, pass `pose:mesh()`.
---@param pass fx.Pass
---@param mesh fx.Mesh
---@param given? fx.StrokeOptions
function debug.wireframe(pass, mesh, given)
  local o = check_stroke("debug.wireframe", given, WIRE)
  options.kind("debug.wireframe", { mesh = mesh or false }, "mesh", "userdata")
  wires[mesh] = wires[mesh] or edges_of(mesh)
  if wires[mesh] ~= mesh then stroke(pass, wires[mesh], o, o.transform or fx.mat4()) end
end

---@class fx.LabelOptions
---@field color? fx.Vector With or without alpha. Default yellow.
---@field height? number Of a capital letter, in pixels. Default 12.

local LABEL = { color = YELLOW, height = 12 }

---Shows any value, over everything else. A position of three numbers is a point in the world, where
---the label's baseline is centred. One of two is its top left, in pixels from the target's.
---@param pass fx.Pass
---@param value any
---@param position? fx.Vector Default (16, 16).
---@param given? fx.LabelOptions
function debug.text(pass, value, position, given)
  local o = options.check("debug.text", given, LABEL)
  options.positive("debug.text", o, "height")
  options.vector("debug.text", o, 3, "color")
  options.vector("debug.text", { position = position }, 2, "position")
  if not position or #position == 2 then
    text.print(pass, tostring(value), { position = position, color = o.color, height = o.height })
    return
  end
  shaders.label = shaders.label
    or fx.shader({
      vertex = "fx/internal/label.vert",
      fragment = "fx/internal/text.frag",
      blend = "alpha",
      depth = false,
    })
  local quads = fx.font.quads(tostring(value), { align = "center" })
  local uniforms = { u_curves = quads.curves, u_color = with_alpha(o.color), u_height = o.height }
  pass:draw(quads.mesh, shaders.label, uniforms, position[1], position[2], position[3])
end

---@class fx.PlotOptions
---@field position? fx.Vector Its top left, in pixels from the target's. Default (16, 16).
---@field size? fx.Vector In pixels. Default (240, 80).
---@field min? number The value at the bottom edge. Default the least.
---@field max? number The value at the top edge. Default the greatest.
---@field label? string Shown with the last value.
---@field color? fx.Vector Default yellow.
---@field width? number Of the curve, in pixels. Default 2.

local PLOT = {
  position = { 16, 16 },
  size = { 240, 80 },
  min = options.NONE,
  max = options.NONE,
  label = "",
  color = YELLOW,
  width = 2,
}

---@param values number[]
---@param o table
---@return number low
---@return number high
local function plot_range(values, o)
  local low, high = math.huge, -math.huge
  for i, value in ipairs(values) do
    if type(value) ~= "number" then error(("debug.plot: value %d is not a number"):format(i), 3) end
    if value - value == 0 then
      low, high = math.min(low, value), math.max(high, value)
    end
  end
  low = o.min or (low <= high and low or 0)
  high = o.max or math.max(high, low)
  if low == high then return low - 1, high + 1 end
  return low, high
end

---A graph of a list of numbers, from left to right. NaN and infinity leave a gap. To plot a value
---over time, add it to a list in `fx.state` during `update`.
---@param pass fx.Pass
---@param values number[]
---@param given? fx.PlotOptions
function debug.plot(pass, values, given)
  local o = check_stroke("debug.plot", given, PLOT)
  options.vector("debug.plot", o, 2, "position", "size")
  options.kind("debug.plot", o, "min", "number")
  options.kind("debug.plot", o, "max", "number")
  options.kind("debug.plot", { values = values or false }, "values", "table")
  local low, high = plot_range(values, o)
  local left, top, width, height = o.position[1], o.position[2], o.size[1], o.size[2]
  local back = { color = PLOT_BACK, width = height, on_top = true, on_screen = true }
  stroke(pass, unit_line(), back, left, top + height / 2, 0, { width, 0, 0 })

  local ends, before = {}, nil
  for i, value in ipairs(values) do
    local share = math.min(math.max((value - low) / (high - low), 0), 1)
    local x, y = left + width * (i - 1) / math.max(#values - 1, 1), top + height * (1 - share)
    local finite = value - value == 0
    if before and finite then
      table.move({ before[1], before[2], 0, x, y, 0 }, 1, 6, #ends + 1, ends)
    end
    before = finite and { x, y } or nil
  end
  o.on_screen = true
  if ends[1] then stroke(pass, segments(ends), o) end

  local function caption(words, x, y, align)
    local setting = { position = { x, y }, height = PLOT_TEXT_HEIGHT, align = align }
    text.print(pass, words, setting)
  end
  caption(("%.4g"):format(high), left + width - 4, top + 4, "right")
  caption(("%.4g"):format(low), left + width - 4, top + height - 4 - PLOT_TEXT_HEIGHT, "right")
  if o.label ~= "" and values[1] then
    caption(("%s %.4g"):format(o.label, values[#values]), left + 4, top + 4, "left")
  end
end

return debug
