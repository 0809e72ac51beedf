-- The figures are version 1's: a facade's vertices, and the sum of their squared coordinates.
fx.test("a facade keeps its shape", function(t)
  for _, case in ipairs {
    { {}, 4419, 332799.69 },
    { { style = "casement", roof = "mansard", fire_escape = true }, 7425, 571638.46 },
    { { style = "modern", roof = "pitched" }, 3085, 227226.88 },
  } do
    local b = require("fx.builder").new()
    require("fx.facade").build(b, case[1])
    local positions, sum = b:mesh():data().positions, 0
    for _, coordinate in ipairs(positions) do
      sum = sum + coordinate * coordinate
    end
    t:equal(#positions // 3, case[2])
    t:near(sum, case[3], 0.1)
  end
end)
