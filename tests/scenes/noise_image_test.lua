local function channels()
  local image, values = fx.texture.load("fx/noise.png"):read(), { {}, {}, {}, {} }
  for i = 0, 256 * 256 - 1 do
    values[1][i], values[2][i], values[3][i], values[4][i] =
      image:pixel(i % 256, math.floor(i / 256))
  end
  return values
end

fx.test("the noise image is what its script draws", function(t)
  local scene = t:open("../../scripts/dev/noise", { size = { 256, 256 } })
  local _, largest = t:difference(scene, fx.texture.load("fx/noise.png"):read(), { alpha = true })
  t:near(largest, 0, 1.5 / 255)
end)

fx.test("the noise is smooth, across its edges too", function(t)
  for _, values in ipairs(channels()) do
    local steepest = 0
    for i = 0, #values do
      local right, below = i - i % 256 + (i + 1) % 256, (i + 256) % 65536
      steepest =
        math.max(steepest, math.abs(values[i] - values[right]), math.abs(values[i] - values[below]))
    end
    t:ok(steepest < 0.25, "a step of " .. steepest)
  end
end)

fx.test("the noise's channels are centred and independent", function(t)
  local values = channels()
  local function product(a, b)
    local sum = 0
    for i = 0, 65535, 3 do
      sum = sum + (values[a][i] - 0.5) * (b and values[b][i] - 0.5 or 1)
    end
    return sum / 21846
  end
  for a = 1, 4 do
    t:near(product(a), 0, 0.05)
    t:ok(product(a, a) > 0.15 ^ 2)
    for b = a + 1, 4 do
      t:near(product(a, b) / math.sqrt(product(a, a) * product(b, b)), 0, 0.15)
    end
  end
end)
