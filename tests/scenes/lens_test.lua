local glsl_value, lens = require("glsl_value"), require("fx.lens")

local DT = 1 / 60
local CLEAN = { unevenness = 0, drying = 0 }

local function run(state, glass, ticks, rate)
  for _ = 1, ticks do
    glass:update(state, DT, rate or 0)
  end
end

-- What the pane shows over a picture whose red is u and whose green is v.
local function over_ramp(glass, state, width, height)
  local picture = fx.texture.new { size = { width, height }, format = "rgba32f" }
  local ramp = "in vec2 v_uv; out vec4 c; void main() { c = vec4(v_uv, 1.0, 1.0); }"
  fx.pass({ target = picture }):fill(fx.shader { fragment = ramp })
  local target = fx.texture.new { size = { width, height }, format = "rgba16f" }
  glass:draw(fx.pass { target = target }, state, picture)
  return target:read()
end

fx.test("a lens drop's volume and speed are those of a 60° cap", function(t)
  t:near(lens.volume(0.002) / 0.002 ^ 3, 1.008, 0.001)
  t:near(lens.speed(0.0025), 0.0895, 0.0005)
  t:equal(lens.speed(0.0021), 0)
  t:ok(lens.speed(0.00212) > 0)
end)

fx.test("a small drop clings and a large one runs", function(t)
  local state, glass = lens.state(), lens.new(CLEAN)
  local small, large = lens.add(state, -0.03, 0.02, 0.002), lens.add(state, 0.03, 0.02, 0.0025)
  run(state, glass, 1)
  t:near({ small.y, large.x, large.y }, { 0.02, 0.03, 0.02 - 0.0895 * DT }, 1e-5)
end)

fx.test("drops that touch join at their centre of volume", function(t)
  local state, glass = lens.state(), lens.new(CLEAN)
  lens.add(state, 0, 0, 0.0015)
  local joined = lens.add(state, 0.003, 0, 0.002)
  t:near({ joined.radius, joined.x }, { 0.002249, 0.003 * 8 / 11.375 }, 1e-6)
  run(state, glass, 1)
  t:equal(#state.drops, 1)
end)

fx.test("a runner swallows what is in its way and sheds beads, and no water is lost", function(t)
  local state, glass = lens.state(), lens.new(CLEAN)
  local runner = lens.add(state, 0, 0.04, 0.0025)
  lens.add(state, 0.001, 0.02, 0.001)
  run(state, glass, 36)
  local cubes = 0
  for _, drop in ipairs(state.drops) do
    cubes = cubes + (1000 * drop.radius) ^ 3
    if drop ~= runner then t:near(drop.radius / runner.radius, 0.31, 0.02) end
  end
  t:ok(#state.drops >= 4 and runner.y < 0)
  t:near(cubes, 2.5 ^ 3 + 1, 1e-9)
end)

fx.test("a drop that would cling to dry glass runs down a fresh trail", function(t)
  local state, glass = lens.state(), lens.new(CLEAN)
  lens.add(state, 0.001, -0.04, 0.003)
  run(state, glass, 10)
  local follower, beside = lens.add(state, 0.001, 0.03, 0.002), lens.add(state, 0.03, 0.03, 0.002)
  run(state, glass, 2)
  t:ok(follower.y < 0.03 and beside.y == 0.03)
end)

fx.test("drops land only in rain, stay within the limit, and dry under cover", function(t)
  local state, glass = lens.state(), lens.new { limit = 30 }
  run(state, glass, 120, 0)
  t:equal(#state.drops, 0)
  run(state, glass, 1200, 100)
  t:ok(#state.drops > 25 and #state.drops <= 30)
  t:finite(state)
  run(state, glass, 60 * 150, 0)
  t:equal(#state.drops, 0)
end)

fx.test("at the limit the smallest drop goes", function(t)
  local state = lens.state()
  for i, radius in ipairs { 0.0015, 0.0008, 0.001 } do
    lens.add(state, 0.01 * i, 0, radius)
  end
  run(state, lens.new { limit = 2, drying = 0 }, 1)
  t:equal({ #state.drops, state.drops[1].radius, state.drops[2].radius }, { 2, 0.0015, 0.001 })
end)

fx.test("a drop bends a ray by 9.6° half way out, and its rim starts at 0.866", function(t)
  local optics = "vec4(degrees(lens_deflection(0.5)), LENS_RIM, lens_shift(vec2(0.3, -0.4), 996.0))"
  local seen = glsl_value("fx/lens.glsl", "vec4", optics)
  t:near({ seen[1], seen[2] * 10 }, { 9.60, 8.66 }, 0.01)
  t:near({ seen[3], seen[4] }, { -0.6 * 168.4, 0.8 * 168.4 }, 0.3) -- 996 tan 9.6°
end)

fx.test("a 2 mm drop is 16.6 px in radius and holds the picture upside down", function(t)
  local state = lens.state()
  lens.add(state, 0, 0, 0.002)
  local image, area = over_ramp(lens.new { unevenness = 0, blur = 0 }, state, 1280, 720), 0
  for y = 330, 390 do
    for x = 610, 670 do
      area = area + (select(4, image:pixel(x, y)) > 0.3 and 1 or 0)
    end
  end
  t:near(math.sqrt(area / math.pi), 16.6, 0.5)
  local function shown(x, y)
    local r, g, b = image:pixel(x, y)
    return r / b, g / b, b
  end
  -- Half way out, the ray lands 168 px back: 160 px past the centre.
  t:near((shown(648, 360)), 0.5 - 160 / 1280, 0.02)
  t:near(select(2, shown(640, 351)), 0.5 - 160 / 720, 0.035)
  t:ok(select(3, shown(640, 360)) > 0.9 and select(3, shown(655, 360)) < 0.3, "a dark rim")
end)

fx.test("the classic lens displaces the picture's uv inside drops, and nowhere else", function(t)
  local state, glass = lens.state(), lens.new { classic = true }
  t:equal(select(4, over_ramp(glass, state, 160, 90):pixel(80, 45)), 0)
  run(state, glass, 300, 50)
  local image, covered, displaced, reversed, pairs_seen =
    over_ramp(glass, state, 320, 180), 0, 0, 0, 0
  for y = 20, 159 do
    for x = 30, 289 do
      local u, v, _, alpha = image:pixel(x, y)
      if alpha > 0 then
        local shift = math.abs(u - (x + 0.5) / 320) + math.abs(v - (179.5 - y) / 180)
        covered, displaced = covered + 1, displaced + (shift > 0.01 and 1 or 0)
        local next_u, _, _, next_alpha = image:pixel(x + 1, y)
        pairs_seen, reversed = pairs_seen + next_alpha, reversed + (next_u < u and next_alpha or 0)
      end
    end
  end
  t:ok(covered > 300 and covered < 4000, covered .. " pixels are in drops")
  t:ok(displaced > 0.9 * covered and reversed > 0.95 * pairs_seen)
end)

fx.test("the lens scene shows drops, in both modes", function(t)
  t:snapshot(t:open("lens", { size = { 320, 180 } }), "sunset")
  local classic = t:open("lens", { size = { 320, 180 }, set = { classic = true } })
  classic:seek(2)
  t:snapshot(classic, "classic")
end)
