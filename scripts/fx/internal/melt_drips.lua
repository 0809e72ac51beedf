--- The drips of a melt: paths down a mesh's outside, and where along them the drips are now.
local front = require("fx.internal.melt_front")
local melt_colors = require("fx.internal.melt_colors")

local drips = {}

local floor, min, max = math.floor, math.min, math.max

local GRAVITY, DENSITY, TENSION = 9.81, 998, 0.0728 -- of water, in SI units
local HEADINGS, ROWS = 42, 128 -- around the axis, and heights in each
local NOTHING = -math.huge -- the reach of a row that is empty
local POINTS = 48 -- along a path
local CLING = 1.0 -- a drip follows an overhang that recedes by up to this much for its fall
local DROP_LENGTH = 2.4 -- radii

---The most drips at once, as in melt.vert.
drips.LIMIT = 48

---The volume at which a drop falls from a tip, by Tate's law, in m³.
---@param tip_radius number Metres.
---@return number
function drips.tate(tip_radius)
  return 0.6 * 2 * math.pi * tip_radius * TENSION / (DENSITY * GRAVITY)
end

---The volume of melt.vert's drip.
local function drip_volume(length, radius)
  return math.pi * radius * radius * min(0.5 * length, 0.3 * length + 1.33 * radius)
end

---Marks how far along a heading, and along its opposite, one triangle is at each row.
local function slice(reaches, heading, p, corners, row_height)
  local angle = 2 * math.pi * heading / HEADINGS
  local c, s = math.cos(angle), math.sin(angle)
  local reach = reaches[(heading - 1) % HEADINGS + 1]
  local opposite = reaches[(heading - 1 + HEADINGS // 2) % HEADINGS + 1]
  local r0, y0, r1, y1
  for i = 1, 3 do
    local a, b = 3 * corners[i], 3 * corners[i % 3 + 1]
    local side_a, side_b = p[a] * c - p[a - 2] * s, p[b] * c - p[b - 2] * s
    if (side_a < 0) ~= (side_b < 0) then
      local t = side_a / (side_a - side_b)
      r0, y0 = r1, y1
      r1 = (p[a - 2] * c + p[a] * s) * (1 - t) + (p[b - 2] * c + p[b] * s) * t
      y1 = (p[a - 1] * (1 - t) + p[b - 1] * t) / row_height
    end
  end
  if not r0 or y0 == y1 then return end
  for row = math.ceil(min(y0, y1)), floor(max(y0, y1)) do
    local r = r0 + (r1 - r0) * (row - y0) / (y1 - y0)
    reach[row], opposite[row] = max(reach[row] or NOTHING, r), max(opposite[row] or NOTHING, -r)
  end
end

---For each heading from the axis and each row, the distance to the mesh's outside, which is
---negative where the mesh is all on the far side.
---@param data fx.MeshData
---@param row_height number
---@return table<integer, number>[]
local function profiles(data, row_height)
  local p, indices, sectors, reaches, corners = data.positions, data.indices or {}, {}, {}, {}
  for vertex = 1, #p // 3 do
    sectors[vertex] = floor(math.atan(p[3 * vertex], p[3 * vertex - 2]) / (2 * math.pi) * HEADINGS)
  end
  for heading = 1, HEADINGS do
    reaches[heading] = {}
  end
  for i = 1, #indices, 3 do
    corners[1], corners[2], corners[3] = indices[i], indices[i + 1], indices[i + 2]
    local a, b, c = sectors[corners[1]], sectors[corners[2]], sectors[corners[3]]
    local first, last = min(a, b, c) + 1, max(a, b, c)
    if last - first > HEADINGS / 2 - 2 then
      first, last = 1, HEADINGS -- it wraps around, or holds the axis
    end
    for heading = first, last do
      slice(reaches, heading, p, corners, row_height)
    end
  end
  return reaches
end

---Follows a profile down from `row`, until the floor, the length `most`, or a tip.
---@return number[][] trail Distance from the axis, height, and length so far.
---@return number? fall From the tip to where its drops land, if it ends in one.
---@return number hold How far along the trail it last touches the mesh.
local function trace(reach, row, row_height, radius, most)
  local r, hanging, hold = reach[row], 0, 0
  local trail = { { r, row * row_height, 0 } }
  while row > 0 and (trail[#trail][3] < most or hanging > 0) do
    row = row - 1
    local surface, before = reach[row] or NOTHING, r
    local attached = surface > r - CLING * row_height and surface < r + 12 * row_height
    r, hanging = attached and surface or r, attached and 0 or hanging + row_height
    local length = trail[#trail][3] + math.sqrt((r - before) ^ 2 + row_height ^ 2)
    trail[#trail + 1] = { r, row * row_height, length }
    hold = attached and length or hold
    if hanging > 4 * radius then
      local below = row
      while below > 0 and (reach[below] or NOTHING) < r do
        below = below - 1
      end
      return trail, (row - below) * row_height, hold
    end
  end
  return trail, nil, hold
end

---@class fx.MeltPath
---@field points number[] x, y, z and the path's length, for evenly spaced points.
---@field length number
---@field color number[] Of the mesh where it starts.
---@field radius number Of its drip's head.
---@field pace number How much faster than the front its drip runs.
---@field fall? number Metres that drops fall from its end.
---@field hold number How far along it the mesh holds it; the rest hangs.
---@field period number Seconds between drops.

---Lays paths down a mesh, starting from all heights.
---@param data fx.MeshData
---@param top number The mesh's height.
---@param unit number Its size over 0.2 m. Drips are in proportion, or they would not show.
---@param count integer
---@return fx.MeltPath[]
function drips.paths(data, top, unit, count)
  local paths, row_height = {}, top / ROWS
  local reaches = count > 0 and profiles(data, row_height) or {}
  for i = 1, count do
    local heading = i * 17 % HEADINGS + 1 -- near the golden angle, which spreads neighbours apart
    local reach, row = reaches[heading], math.ceil(ROWS * (0.96 - 0.86 * i / count))
    local radius = unit * (0.75 / math.pi * drips.tate(0.001 + 0.003 * math.random())) ^ (1 / 3)
    local behind = reaches[(heading - 1 + HEADINGS // 2) % HEADINGS + 1][row]
    if behind and reach[row] + behind > 3 * radius then -- thick enough to feed a drip
      local most = top * (0.15 + 0.6 * math.random())
      local trail, fall, hold = trace(reach, row, row_height, radius, most)
      local length, angle, points, at = trail[#trail][3], 2 * math.pi * heading / HEADINGS, {}, 2
      for point = 0, POINTS - 1 do
        local along = length * point / (POINTS - 1)
        while at < #trail and trail[at][3] < along do
          at = at + 1
        end
        local a, b = trail[at - 1], trail[at]
        local t = (along - a[3]) / (b[3] - a[3])
        local r, y = a[1] + (b[1] - a[1]) * t + 0.15 * radius, a[2] + (b[2] - a[2]) * t
        table.move(
          { r * math.cos(angle), y, r * math.sin(angle), length },
          1,
          4,
          #points + 1,
          points
        )
      end
      paths[#paths + 1] = {
        points = points,
        length = length,
        color = melt_colors.near(data, points[1], points[2], points[3]),
        radius = radius,
        pace = 3 + 5 * math.random(),
        fall = fall,
        hold = hold,
        period = 0.9 + math.random(),
      }
    end
  end
  return paths
end

---The paths as melt.vert reads them: a row each.
---@param paths fx.MeltPath[]
---@return fx.Texture
function drips.texture(paths)
  local data = {}
  for i = #paths, 1, -1 do
    table.move(paths[i].points, 1, 4 * POINTS, #data + 1, data)
  end
  local size = { POINTS, max(#paths, 1) }
  return fx.texture.new { size = size, format = "rgba32f", data = #paths > 0 and data or nil }
end

---How far along a path the front has come: 0 before it, and more than its length after.
local function overtaken(path, now)
  local p, above = path.points, nil
  for i = 0, POINTS - 1 do
    local excess = p[4 * i + 2] - now.height
    if math.abs(excess) < 0.15 * now.top then -- else no lump can change the sign
      excess = p[4 * i + 2] - front.height(now, p[4 * i + 1], p[4 * i + 3])
    end
    if excess <= 0 then
      return above and (i - 1 + above / (above - excess)) * path.length / (POINTS - 1) or 0
    end
    above = excess
  end
  return math.huge
end

local function put(slots, colors, count, color, row, tail, head, radius)
  if count == drips.LIMIT or head - tail < 0.2 * radius then return count end
  local slot = slots[count + 1]
  colors[count + 1] = color
  slot[1], slot[2], slot[3], slot[4] = row, tail, head, min(radius, (head - tail) / 1.6)
  return count + 1
end

---Places the drips for a front and a time.
---@param slots number[][] Filled with a texture row, tail, head and radius for each.
---@param colors number[][] Filled with the colour of each.
---@param paths fx.MeltPath[]
---@param now fx.MeltFront
---@param time number Seconds.
---@param most number The volume that has melted, which they cannot exceed.
---@return integer count
---@return number volume
function drips.place(slots, colors, paths, now, time, most)
  local count = 0
  for i = 1, #paths do
    local path = paths[i]
    local tail, row, radius = overtaken(path, now), (i - 0.5) / #paths, path.radius
    if tail > 0 and tail < path.hold then
      -- It runs ahead of the front, and slows to a stop as it cools or nears its tip.
      local run = min(path.pace * tail / path.length / 2, 1)
      local head = path.length * run * (2 - run)
      if path.fall and run == 1 then
        local since = time % path.period
        local fallen = GRAVITY * since * since / 2
        local start = head + DROP_LENGTH * radius
        if fallen < path.fall then
          count = put(slots, colors, count, path.color, row, head + fallen, start + fallen, radius)
        end
        head = head + DROP_LENGTH * radius * (since / path.period) ^ 3
      end
      -- What hangs draws itself in before the front takes its hold away.
      local held = min((path.hold - tail) / (2 * radius), 1)
      count = put(slots, colors, count, path.color, row, tail, tail + (head - tail) * held, radius)
    end
  end
  local held = 0
  for _ = 1, 4 do
    held = 0
    for i = 1, count do
      held = held + drip_volume(slots[i][3] - slots[i][2], slots[i][4])
    end
    if held <= most then break end
    for i = 1, count do
      slots[i][4] = slots[i][4] * math.sqrt(most / held)
    end
  end
  return most > 0 and count or 0, min(held, most)
end

---The tube that melt.vert bends along a path.
---@return fx.Mesh
function drips.mesh()
  local rings, sides, positions, indices = 24, 8, {}, {}
  for ring = 0, rings do
    for side = 1, sides do
      local angle = 2 * math.pi * side / sides
      table.move(
        { math.cos(angle), ring / rings, math.sin(angle) },
        1,
        3,
        #positions + 1,
        positions
      )
      local a, b = ring * sides + side, ring * sides + side % sides + 1
      if ring > 0 then
        table.move({ a - sides, b - sides, b, a - sides, b, a }, 1, 6, #indices + 1, indices)
      end
    end
  end
  return fx.mesh.new { positions = positions, indices = indices }
end

return drips
