local splash = require("fx.splash")

-- How high a splash reaches, in metres, seen from the side.
local function extent(speed, age, given, depth)
  local target = fx.texture.new { size = 100, format = "rgba16f", depth = true }
  local camera = fx.camera { position = { 2, 1.5, 5 }, target = { 2, 1.5, 0 }, ortho = 1 }
  local light = require("fx.lighting").new()
  local pass =
    fx.pass { target = target, camera = camera, uniforms = light.uniforms, clear = { 0, 0, 0, 0 } }
  local impact = { x = 2, z = 0, speed = speed, radius = 0.1, age = age, depth = depth }
  splash.new(given):draw(pass, { impact }, 1)
  local image, top = target:read(), 0
  for y = 0, 99 do
    for x = 0, 99 do
      if select(4, image:pixel(x, y)) > 0.02 then top = math.max(top, (100 - y) / 100) end
    end
  end
  return top
end

fx.test("a crown flies up at 0.4 of the impact's speed, to at most three radii", function(t)
  -- Its rim is ragged, and reaches 70% to 100% of the height of free flight.
  local bare = { droplets = 0 }
  t:near(extent(4, 1.6 / 9.81, bare), 0.85 * 1.6 ^ 2 / (2 * 9.81), 0.02)
  t:near(extent(30, math.sqrt(0.6 / 9.81), bare), 0.85 * 0.3, 0.045)
end)

fx.test(
  "a crown is lower in water shallower than its radius, and only deep water has a jet",
  function(t)
    local bare = { droplets = 0 }
    t:near(extent(30, math.sqrt(0.6 / 9.81), bare, 0.1), 0.85 * 0.3, 0.045)
    t:near(extent(30, math.sqrt(0.3 / 9.81), bare, 0.025), 0.85 * 0.15, 0.025)
    local late = 1.7 * 2 * 1.6 / 9.81 -- only the jet's droplets are still high
    t:equal(extent(4, late, {}, 1), extent(4, late, { jet = true }))
    t:equal(extent(4, late, { jet = true }, 0.1), extent(4, late))
    t:ok(extent(4, late, {}, 1) > extent(4, late, {}, 0.1) + 0.05)
  end
)

fx.test("droplets outlive the crown, and then nothing is left", function(t)
  local life = 2 * 1.6 / 9.81
  t:equal(extent(4, 1.05 * life, { droplets = 0 }), 0)
  t:ok(extent(4, 1.05 * life) > 0.1)
  t:equal(extent(4, 2 * life, { jet = true }), 0)
  t:equal(extent(0.5, 0.02), 0)
end)

fx.test("the shader is compiled ahead of the first splash, by one draw of none", function(t)
  local counts, spray = {}, splash.new()
  local pass = {
    instances = function(_, count)
      counts[#counts + 1] = count
    end,
  }
  spray:draw(pass, {}, 0)
  spray:draw(pass, {}, 0)
  spray:draw(pass, { { x = 0, z = 0, speed = 4, radius = 0.1, age = 0 } }, 0)
  t:equal(counts, { 0, 1 })
end)
