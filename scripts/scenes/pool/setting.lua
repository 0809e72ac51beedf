-- What stands still: the basin, its deck, a wall, trees and utility poles.
local builder, material = require("fx.builder"), require("fx.material")
local pole, tree, wires = require("fx.pole"), require("fx.tree"), require("fx.wires")

-- The water is 2 X by 2 Z metres, at height 0.
local setting = { X = 4, Z = 3, DEPTH = 1.5 }

local X, Z, DEPTH, DECK = setting.X, setting.Z, setting.DEPTH, 0.16
local SOIL = 0.01 -- drivers disagree about a face that lies exactly in the mirror
local SHADOWS = 12 -- balls that shade the tiles, as in tiles.frag

local function stone(shade)
  shade = shade * (0.92 + 0.16 * math.random())
  return { color = { 0.56 * shade, 0.46 * shade, 0.33 * shade } }
end

local function build_deck(b)
  for x = -X - 6, X + 3 do
    for z = -Z - 3, Z + 2 do
      local wet_x, wet_z = x >= -X and x < X, z >= -Z and z < Z
      if not (wet_x and wet_z) then
        b:box(
          stone(0.8),
          { x + 0.004, DECK - 0.1, z + 0.004 },
          { x + 0.996, DECK - 0.02, z + 0.996 }
        )
      end
    end
  end
  for side = -1, 1, 2 do
    for x = -X - 0.5, X, 0.5 do
      local near, far = side * (Z - 0.04), side * (Z + 0.36)
      local from, to = math.max(x, -X - 0.36), math.min(x + 0.495, X + 0.36)
      b:box(stone(1.2), { from, DECK - 0.06, near }, { to, DECK, far }, 0.02)
    end
    for z = -Z, Z - 0.5, 0.5 do
      local near, far = side * (X - 0.04), side * (X + 0.36)
      b:box(stone(1.2), { near, DECK - 0.06, z }, { far, DECK, z + 0.495 }, 0.02)
    end
    local lawn = { color = { 0.06, 0.11, 0.025 } }
    b:box(lawn, { -300, SOIL, side * (Z + 0.2) }, { 300, DECK - 0.05, side * 300 })
    b:box(lawn, { side * (X + 0.2), SOIL, -Z - 0.2 }, { side * 300, DECK - 0.05, Z + 0.2 })
  end
end

local function build_furniture(b)
  local pink, cream = { color = { 0.75, 0.26, 0.16 } }, { color = { 0.8, 0.74, 0.62 } }
  b:box(pink, { -X - 6, 2 * SOIL, -Z - 3.3 }, { X + 4, 1.3, -Z - 3 })
  b:box(cream, { -X - 6.05, 1.3, -Z - 3.35 }, { X + 4, 1.38, -Z - 2.95 }, 0.015)
  b:box(pink, { -X - 6.3, 2 * SOIL, -Z - 3.3 }, { -X - 6, 1.3, Z + 3 })
  b:box(cream, { -X - 6.35, 1.3, -Z - 3.35 }, { -X - 5.95, 1.38, Z + 3 }, 0.015)
  local steel = { color = { 0.85, 0.87, 0.9 }, group = "steel" }
  for x = -2.6, -2, 0.55 do
    local bend = { { x, -1.1, 0.14 - Z }, { x, 0, 0.14 - Z }, { x, 0.75, 0.1 - Z } }
    table.move(
      { { x, 0.95, -0.2 - Z }, { x, 0.7, -0.5 - Z }, { x, 0.1, -0.55 - Z } },
      1,
      3,
      4,
      bend
    )
    b:tube(steel, builder.curve(bend), 0.025)
  end
  for y = -1, -0.1, 0.28 do
    b:box(steel, { -2.6, y, 0.09 - Z }, { -2.05, y + 0.03, 0.19 - Z })
  end
end

-- In small squares, since refraction moves only their corners.
local function build_tiles(b, corner, across, up)
  local columns, rows = math.ceil(across:length() / 0.25), math.ceil(up:length() / 0.125)
  local function at(column, row)
    return corner + across * (column / columns) + up * (row / rows)
  end
  for j = 1, rows do
    for i = 1, columns do
      b:polygon({ group = "basin" }, { at(i - 1, j - 1), at(i, j - 1), at(i, j), at(i - 1, j) })
    end
  end
end

local function build(coarse)
  local b = builder.new { coarse = coarse }
  build_deck(b)
  build_furniture(b)
  local corners = { { -X, -Z }, { X, -Z }, { X, Z }, { -X, Z } }
  for i, from in ipairs(corners) do
    local x0, z0, x1, z1 = from[1], from[2], table.unpack(corners[i % 4 + 1])
    local across = fx.vec3(x1 - x0, 0, z1 - z0)
    build_tiles(b, fx.vec3(x0, -DEPTH, z0), across, fx.vec3(0, DEPTH, 0))
    build_tiles(b, fx.vec3(x0, 0, z0), across, fx.vec3(0, DECK - 0.05, 0))
  end
  build_tiles(b, fx.vec3(-X, -DEPTH, Z), fx.vec3(2 * X, 0, 0), fx.vec3(0, 0, -2 * Z))
  for i, at in ipairs { { -13, -3 }, { -12, -10 }, { -6.5, -10 }, { 1.5, -11 }, { -20, -12 } } do
    tree.build(
      b,
      { position = { at[1], 0, at[2] }, height = 5 + i % 3 * 0.7, bare = 1.3, seed = i }
    )
  end
  local lines, before = {}, nil
  for i = 1, 3 do
    local next =
      pole.build(b, { position = { 9 * i - 20.5, 0, -7.2 }, turn = math.pi / 2, seed = i })
    local strung = before and pole.wires(before, next) or {}
    table.move(strung, 1, #strung, #lines + 1, lines)
    before = next
  end
  return b:meshes(), wires.mesh(lines)
end

---@param light fx.Lighting Gains the setting's shadows.
---@param state table The pool's, whose balls shade the tiles.
---@param sunk? string The vertex shader for what is seen through the water.
---@return { draw: fun(pass: fx.Pass, refracted?: boolean), draw_basin: fun(pass: fx.Pass, rings?: fx.Uniforms) }
function setting.new(light, state, sunk)
  local meshes, cables = fx.cache("setting", build, fx.quality == "low")
  local matt = material.new { color = { 1, 1, 1 }, roughness = 0.8 }
  local steel = material.new { color = { 1, 1, 1 }, roughness = 0.2, metallic = 1 }
  local leaves, cable = tree.foliage(), wires.shader()
  local tiles, own, spheres =
    fx.shader { vertex = sunk, fragment = "tiles.frag" }, fx.uniforms(), {}
  local sources = { own }
  for i = 1, SHADOWS do
    spheres[i] = { 0, 0, 0, 0 }
  end

  local sunk_steel = steel:variant { vertex = sunk }
  local function draw_solids(pass, refracted)
    (refracted and sunk_steel or steel):draw(pass, meshes.steel)
    matt:draw(pass, meshes.main)
    pass:draw(meshes.leaves, leaves.shader, leaves.uniforms)
  end
  light:cast_shadows(draw_solids, { radius = 12, softness = 0.03 })
  return {
    draw = function(pass, refracted)
      draw_solids(pass, refracted)
      light:draw_sky(pass)
      pass:draw(cables, cable)
    end,
    draw_basin = function(pass, rings)
      local count = math.min(#state.balls, SHADOWS)
      for i = 1, count do
        local sphere, ball = spheres[i], state.balls[i]
        local fade = math.min((ball.lifetime - ball.age) * 2, 1)
        sphere[1], sphere[2], sphere[3], sphere[4] = ball.x, ball.y, ball.z, ball.radius * fade
      end
      own.u_balls, own.u_ball_count, sources[2] = spheres, count, rings
      pass:draw(meshes.basin, tiles, sources)
    end,
  }
end

return setting
