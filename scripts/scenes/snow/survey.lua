---Looks at a mesh from above, to find what a flake meets first.
---@param things fx.Mesh
---@param side number Of the square around the origin, in metres.
---@param cells integer Along a side.
---@return fx.Texture tops As `edges.frag` writes them.
---@return fx.Mesh sheet Flat, with a vertex in the middle of each cell that holds snow or borders one.
return function(things, side, cells)
  local heights = fx.texture.new { size = cells, format = "r32f", depth = true, filter = "nearest" }
  local above = fx.camera { position = { 0, 9, 0 }, up = { 0, 0, -1 }, ortho = side, orbit = false }
  local pass = fx.pass { target = heights, camera = above, clear = { 0, 0, 0 } }
  pass:draw(things, fx.shader { fragment = "height.frag" })
  local tops = fx.texture.new { size = cells, format = "rg32f", filter = "nearest" }
  fx.pass({ target = tops }):fill(fx.shader { fragment = "edges.frag" }, { u_heights = heights })

  local image, positions, indices, numbers = tops:read(), {}, {}, {}
  local function holds(x, z)
    return select(2, image:pixel(x, z)) > 0
  end
  local function vertex(x, z)
    local key = z * cells + x
    if not numbers[key] then
      local place = { side * ((x + 0.5) / cells - 0.5), 0, side * ((z + 0.5) / cells - 0.5) }
      table.move(place, 1, 3, #positions + 1, positions)
      numbers[key] = #positions // 3
    end
    return numbers[key]
  end
  for z = 0, cells - 2 do
    for x = 0, cells - 2 do
      if holds(x, z) or holds(x + 1, z) or holds(x, z + 1) or holds(x + 1, z + 1) then
        local a, b, c, d = vertex(x, z), vertex(x, z + 1), vertex(x + 1, z + 1), vertex(x + 1, z)
        table.move({ a, b, c, a, c, d }, 1, 6, #indices + 1, indices)
      end
    end
  end
  return tops, fx.mesh.new { positions = positions, indices = indices }
end
