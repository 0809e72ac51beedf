--- A chess queen, turned on a lathe: the thing that melts when no other is given.
local queen = {}

-- Radius and height, up from the middle of the foot, for a piece 1 high. A third number says how
-- much the crown's points shape that place, and a fourth how deep the stem's flutes are.
-- stylua: ignore
local OUTLINE = {
  { 0, 0 }, { 0.2, 0 }, { 0.225, 0 }, { 0.228, 0.02 }, { 0.226, 0.04 }, { 0.205, 0.046 },
  { 0.222, 0.07 }, { 0.212, 0.11 }, { 0.165, 0.14 }, { 0.148, 0.16 }, { 0.168, 0.172 },
  { 0.16, 0.192 }, { 0.132, 0.2 }, { 0.122, 0.235, 0, 0.7 }, { 0.1, 0.32, 0, 1 },
  { 0.084, 0.42, 0, 1 }, { 0.075, 0.52, 0, 1 }, { 0.073, 0.585, 0, 0.7 }, { 0.08, 0.612 },
  { 0.14, 0.62 }, { 0.152, 0.636 }, { 0.138, 0.652 }, { 0.104, 0.658 }, { 0.118, 0.674 },
  { 0.11, 0.69 }, { 0.082, 0.696 }, { 0.082, 0.74, 0.1 }, { 0.102, 0.8, 0.35 },
  { 0.132, 0.85, 0.9 }, { 0.136, 0.868, 1 }, { 0.116, 0.868, 0.9 }, { 0.096, 0.855, 0.2 },
  { 0.082, 0.885 }, { 0.05, 0.912 }, { 0.018, 0.922 }, { 0.022, 0.934 }, { 0.04, 0.948 },
  { 0.04, 0.982 }, { 0.018, 1 }, { 0, 1 },
}
local POINTS, FLUTES = 9, 9

---Cuts the corners of an outline, keeping its ends.
---@param outline number[][]
---@return number[][]
local function round(outline)
  local rounded = { outline[1] }
  for i = 2, #outline do
    for t = 0.25, 0.75, 0.5 do
      local point = {}
      for k = 1, 4 do
        point[k] = (outline[i - 1][k] or 0) * (1 - t) + (outline[i][k] or 0) * t
      end
      rounded[#rounded + 1] = point
    end
  end
  rounded[#rounded + 1] = outline[#outline]
  return rounded
end

---@param segments integer Around.
---@param roundings integer How often to cut the outline's corners; each doubles the triangles.
---@return fx.Mesh
function queen.mesh(segments, roundings)
  local outline, positions, indices = OUTLINE, {}, {}
  for _ = 1, roundings do
    outline = round(outline)
  end
  for row, point in ipairs(outline) do
    for column = 1, segments do
      local angle = 2 * math.pi * column / segments
      local spike = (point[3] or 0) * ((0.5 + 0.5 * math.cos(POINTS * angle)) ^ 1.5 - 0.35)
      local flute = (point[4] or 0) * math.cos(FLUTES * (angle + 4 * point[2]))
      local radius = point[1] * (1 + 0.14 * spike + (segments > 4 * FLUTES and 0.07 or 0) * flute)
      local vertex =
        { radius * math.cos(angle), point[2] + 0.045 * spike, radius * math.sin(angle) }
      table.move(vertex, 1, 3, #positions + 1, positions)
      if row > 1 then
        local a, b = (row - 1) * segments + column, (row - 1) * segments + column % segments + 1
        local quad = { a - segments, a, b, a - segments, b, b - segments }
        table.move(quad, 1, 6, #indices + 1, indices)
      end
    end
  end
  return fx.mesh.new { positions = positions, indices = indices }
end

return queen
