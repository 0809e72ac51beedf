local echoes = require("fx.echoes")
local gpu = require("water.gpu")

-- The largest height and the sum of all, 600 ticks after one cell of 64 by 64 was raised by 1.
local function ring_down(courant)
  local field = echoes.new { min = { 0, 0 }, max = { 0.64, 0.64 }, cell = 0.01 }
  field.pass.uniforms.u_courant = courant -- `new` refuses one that is unstable
  local data = {}
  for i = 0, 2 * 64 * 64 - 1 do
    data[i + 1] = i // 2 == 20 * 64 + 30 and 1 or 0
  end
  field.texture:write(data)
  for _ = 1, 600 do
    field:update()
  end
  local largest, sum = 0, 0
  gpu.each(field.texture:read(), function(_, _, height)
    largest = math.max(largest, height == height and math.abs(height) or math.huge)
    sum = sum + height
  end)
  return largest, sum
end

fx.test("the field decays and keeps its volume up to the Courant limit, and no further", function(t)
  local largest, sum = ring_down(0.70)
  t:ok(largest < 0.01)
  t:near(sum, 1, 0.01)
  t:ok(ring_down(0.72) > 1e6)
  gpu.within(t, echoes.least_cell(0.25), 5.89e-3, 0.01)
  t:fails(function()
    echoes.new { min = { 0, 0 }, max = { 1, 1 }, cell = 0.0058 }
  end, "at least 0.00589 m")
end)

fx.test("a kerb sends a wave back as its mirror image would", function(t)
  local function after_two_seconds(height, zs)
    local field =
      echoes.new { min = { -0.6, -0.8 }, max = { 0.6, 0.8 }, cell = 0.01, height = height }
    local impacts = {}
    for i, z in ipairs(zs) do
      impacts[i] = { x = 0, z = z, speed = 6, radius = 0.04, age = 0 }
    end
    for tick = 0, 120 do
      field:update(tick == 0 and impacts or nil, 0.1)
    end
    local points = { { 0, 0.26 }, { 0, 0.3 }, { 0.1, 0.32 }, { 0, 0.7 }, { 0, 0.5 }, { 0, -0.3 } }
    return gpu.map("fx/echoes.glsl", "vec3", "echoes_surface(p.xy)", points, field.uniforms)
  end
  local function kerb(_, z)
    return z < 0 and 0.15 or 0
  end
  local echoed, mirrored = after_two_seconds(kerb, { 0.2 }), after_two_seconds(nil, { 0.2, -0.2 })
  t:near(table.remove(echoed), { 0, 0, 0 }, 0, "the pavement stays dry")
  table.remove(mirrored)
  t:near(echoed, mirrored, 1e-5)
  -- At 0.25 m/s both fronts have come 0.5 m: the direct one to z = 0.7, and the echo to 0.3.
  local calm = math.abs(echoed[5][3])
  t:ok(math.abs(echoed[4][3]) > 5 * calm and math.abs(echoed[2][3]) > 5 * calm)
end)
