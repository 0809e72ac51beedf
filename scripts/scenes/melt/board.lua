-- A polished chessboard that runs off into the dark, and a few pawns who look on.
local builder, material = require("fx.builder"), require("fx.material")

local SQUARE = 0.12 -- metres, as in board.frag

local function pawn(coarse)
  -- stylua: ignore
  local outline = {
    { 0.036, 0 }, { 0.037, 0.006 }, { 0.033, 0.009 }, { 0.035, 0.015 }, { 0.024, 0.026 },
    { 0.015, 0.042 }, { 0.012, 0.066 }, { 0.022, 0.07 }, { 0.022, 0.074 }, { 0.011, 0.078 },
  }
  for i, point in ipairs(outline) do
    outline[i] = { point[1], point[2], 0 }
  end
  local profile = {}
  for _, point in ipairs(builder.curve(outline, coarse and 1 or 4)) do
    table.move({ point.x, point.y }, 1, 2, #profile + 1, profile)
  end
  for angle = 0.6, math.pi + 1e-6, (math.pi - 0.6) / (coarse and 6 or 16) do
    local head = { 0.02 * math.sin(angle), 0.095 - 0.02 * math.cos(angle) }
    table.move(head, 1, 2, #profile + 1, profile)
  end
  local b = builder.new { coarse = coarse }
  b:lathe({}, { 0, 0, 0 }, profile, 36)
  return b:mesh()
end

---@return { draw: fun(pass: fx.Pass, reflection: fx.Mirror, embers: number), draw_pawns: fun(pass: fx.Pass) }
return function()
  local plane, piece = fx.mesh.plane { size = 80 }, pawn(fx.quality == "low")
  local marble = fx.shader { fragment = "board.frag" }
  local own = fx.uniforms { u_noise = fx.texture.load("fx/noise.png", { mipmaps = true }) }
  local ivory = material.new { color = { 0.7, 0.6, 0.45 }, roughness = 0.3, double_sided = false }
  local ebony =
    material.new { color = { 0.02, 0.02, 0.025 }, roughness = 0.2, double_sided = false }
  local sources = { own }
  return {
    -- `embers` is the radius of a puddle that glows.
    draw = function(pass, reflection, embers)
      own.u_embers, sources[2] = embers, reflection.uniforms
      pass:draw(plane, marble, sources)
    end,
    draw_pawns = function(pass)
      ivory:draw(pass, piece, -3 * SQUARE, 0, -2 * SQUARE)
      ivory:draw(pass, piece, -5 * SQUARE, 0, -5 * SQUARE)
      ebony:draw(pass, piece, SQUARE, 0, -3 * SQUARE)
      ebony:draw(pass, piece, 0, 0, -7 * SQUARE)
    end,
  }
end
