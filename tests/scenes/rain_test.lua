local cover = require("fx.cover")
local gpu = require("water.gpu")
local halo = require("fx.halo")
local lighting = require("fx.lighting")
local rain = require("fx.rain")
local weather = require("fx.weather")

local CLEAR = { 0, 0, 0, 0 }

local function darkness(lamps, fog)
  -- This exposure leaves light in cd/m².
  return lighting.new { sky = 0, fog = fog or 0, lamps = lamps, ev100 = -math.log(1.2, 2) }
end

-- The streak of one 2 mm drop, 3 m from a camera whose focal length is 996 pixels.
local function streak(wind, changes, light)
  local target = gpu.target(96)
  local camera = fx.camera { position = { 0, 0, 3 }, fov = 2 * math.deg(math.atan(48 / 996)) }
  local shader = fx.shader {
    vertex = [[
      #include "fx/internal/rain.glsl"
      uniform float u_wind; uniform float u_weight = 1.0;
      void main() {
        rain_streak(vec3(0), vec3(u_wind, -raindrop_speed(2.0), 0), 2.0, u_weight, 1.0);
      }
    ]],
    fragment = "fx/internal/rain_streak.frag",
    blend = "premultiplied",
  }
  local quad = fx.mesh.new {
    positions = { -1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0 },
    indices = { 1, 2, 3, 1, 3, 4 },
  }
  local uniforms =
    { fx.uniforms(changes), fx.uniforms { u_wind = wind, u_gain = 1, u_shutter = 1 / 60 } }
  fx.pass {
    target = target,
    camera = camera,
    clear = CLEAR,
    uniforms = (light or darkness()).uniforms,
  }:draw(quad, shader, uniforms)
  return target:read()
end

-- Rain seen from the side without perspective: 6 m square, from 1 m below the ground.
local function side_view(given, today, time, size)
  given.quality = "low"
  local target = gpu.target(size or 120)
  local camera = fx.camera { position = { 0, 2, 5.04 }, target = { 0, 2, 0 }, ortho = 6, near = -2 }
  local pass =
    fx.pass { target = target, camera = camera, clear = CLEAR, uniforms = darkness().uniforms }
  rain.new(given):draw(pass, today, 0, time)
  return target:read()
end

-- The mean opacity between two x and two heights of a side view.
local function veil(image, left, right, bottom, top)
  local sum, count, size = 0, 0, image:size()
  gpu.each(image, function(column, row, _, _, _, alpha)
    local x, y = 6 * column / size - 3, 5 - 6 * row / size
    if x > left and x < right and y > bottom and y < top then
      sum, count = sum + alpha, count + 1
    end
  end)
  return sum / count
end

-- A roof 3 m up, over x from -2 to 0.
local function roof(wind)
  local shelter = cover.new { min = { -8, 0, -8 }, max = { 8, 6, 8 }, wind = wind, size = 256 }
  shelter:begin():draw(fx.mesh.plane { size = { 2, 15 } }, fx.shader(), -1, 3, 0)
  shelter:finish()
  return shelter
end

fx.test("a 2 mm drop at 3 m is a faint streak 36 pixels long", function(t)
  local still = gpu.moments(streak(0), 4)
  local length = 2 * (48 - still.y)
  gpu.within(
    t,
    { length, length * 3 / 996, still.sum / (length + 1) },
    { 36.2, 0.109, 0.0093 },
    0.02
  )
  local dense = gpu.moments(streak(0, { u_weight = 1e4 }), 4)
  gpu.within(t, dense.sum / (length + 1), 0.5, 0.02, "opacity is capped")
end)

fx.test("wind tilts a streak, and so does a moving camera", function(t)
  for _, image in ipairs { streak(3), streak(0, { u_camera_velocity = { -3, 0, 0 } }) } do
    local tilted = gpu.moments(image, 4)
    gpu.within(t, math.deg(math.atan(tilted.covariance, tilted.height ^ 2)), 24.6, 0.02)
  end
end)

fx.test("backlit rain is 64 times as bright as frontlit", function(t)
  for degrees, phase in pairs { [20] = 0.557, [160] = 0.00864 } do
    local angle = math.rad(degrees)
    local position = { 2 * math.sin(angle), 0, -2 * math.cos(angle) }
    local light = darkness {
      { position = position, lumens = 400 * math.pi, hooded = false, color = { 1, 1, 1 } },
    }
    local image = streak(0, nil, light)
    gpu.within(t, gpu.moments(image, 1).sum / gpu.moments(image, 4).sum, 100 / 2 ^ 2 * phase, 0.02)
  end
end)

fx.test("the streaks hide as much as the real drops would, however many are drawn", function(t)
  for rate, count in pairs { [2] = 20000, [50] = 10000 } do
    -- The cross-section of the drops above 1 mm, over the box's 12 m less its faded ends.
    local slope = 4.1 * rate ^ -0.21
    local squares = 8000 * math.exp(-slope) * (1 / slope + 2 / slope ^ 2 + 2 / slope ^ 3)
    local image =
      side_view({ streaks = count, splashes = 0, gain = 1 }, weather.new { rate = rate }, 1)
    gpu.within(t, veil(image, -3, 3, 0.5, 5), math.pi / 4 * squares * 1e-6 * 12 * 0.92, 0.1)
    t:equal(veil(image, -3, 3, -1, -0.1), 0, "none falls through the ground")
  end
  t:equal(veil(side_view({}, weather.new { rate = 0 }, 1), -3, 3, -1, 5), 0)
end)

fx.test("drops move along their streaks, also after a day", function(t)
  local today = weather.new { wind = { 3, 0, 0 } }
  local function picture(time, shutter)
    return side_view({ streaks = 128, splashes = 0, shutter = shutter }, today, time)
  end
  -- The share of one picture's rain that lies on another's.
  local function overlap(a, b)
    local on, all = 0, 0
    gpu.each(a, function(x, y, _, _, _, alpha)
      if y > 20 and y < 80 and x > 20 and x < 100 then
        all = all + alpha
        if select(4, b:pixel(x - 0.5, y - 0.5)) > 0 then on = on + alpha end
      end
    end)
    return on / all
  end
  for _, time in ipairs { 1, 80.05, 86400.05 } do
    local earlier = picture(time - 0.09, 0.02)
    t:near(overlap(earlier, picture(time, 0.12)), 1, 0.03, "at " .. time)
    t:near(overlap(earlier, picture(time, 0.06)), 0, 0.15, "at " .. time)
  end
end)

fx.test("a roof leaves a dry patch downwind of it", function(t)
  local shelter = roof { weather.drop_speed(1.5) / 3, 0, 0 } -- a metre sideways in its 3 m
  local function ask(kind, expression, points)
    return gpu.map("fx/cover.glsl", kind, expression, points, shelter.uniforms)
  end
  local points = { { 0, 0, 0 }, { -1.7, 0, 0 }, { -1, 3, 0 }, { 0, 0, 30 }, { -1, 2, 0 } }
  t:near(ask("float", "cover_exposure(p)", points), { 0, 1, 1, 1, 0 }, 0.01)
  t:near(ask("float", "cover_exposure(p)", { 1 }), { 0.5 }, 0.15)
  t:near(
    ask("vec3", "cover_landing(p)", { { 0.5, 0, 2 }, { 2, 3, 2 } }),
    { { -0.5, 3, 2 }, { 3, 0, 2 } },
    0.001
  )
end)

fx.test("no streak falls under a roof, and splashes land on it", function(t)
  local shelter, today = roof(), weather.new()
  local streaks = side_view({ cover = shelter, splashes = 0, drips = false }, today, 1)
  t:equal(veil(streaks, -1.8, -0.2, 0, 2.8), 0)
  t:ok(veil(streaks, -1.8, -0.2, 3.2, 5) > 0 and veil(streaks, 0.2, 3, 0, 2.8) > 0)

  local splashes = side_view({ cover = shelter, streaks = 0, drips = false }, today, 1, 240)
  t:ok(veil(splashes, -1.8, -0.2, 3, 3.1) > 0 and veil(splashes, 0.2, 3, 0, 0.1) > 0)
  t:equal(veil(splashes, -1.8, -0.2, -1, 2.8) + veil(splashes, 0.2, 3, 0.3, 5), 0)
end)

fx.test("drips fall from a roof's edges and nowhere else", function(t)
  local drips = side_view({ cover = roof(), streaks = 0, splashes = 0 }, weather.new(), 1)
  t:ok(veil(drips, -2.15, -1.85, 0, 3) > 0 and veil(drips, -0.15, 0.15, 0, 3) > 0)
  t:equal(
    veil(drips, -1.85, -0.15, -1, 5) + veil(drips, 0.15, 3, -1, 5) + veil(drips, -3, 3, 3.1, 5),
    0
  )
end)

fx.test("drips gather speed at 9.81 m/s²", function(t)
  local shelter, mesh = roof(), require("fx.internal.quads").mesh()
  local shader = fx.shader {
    vertex = "fx/internal/rain_drip.vert",
    fragment = "fx/internal/rain_streak.frag",
    defines = { RAIN_COVER = true },
  }
  local function corners(time)
    local own = { u_cells = 8, u_chance = 1, u_clock = time / 60, u_resolution = { 1e4, 1e4 } }
    return fx.capture(mesh, shader, { fx.uniforms(own), shelter.uniforms }, "gl_Position")
  end
  local falling = 0
  for time = 1, 2, 0.25 do
    local a, b, c = corners(time), corners(time + 0.1), corners(time + 0.2)
    for i = 3, #a, 4 do
      if a[i][3] < 2 and b[i][3] < 2 and c[i][3] < 2 then -- 2 is where hidden ones are put
        t:near((a[i][2] - 2 * b[i][2] + c[i][2]) / 0.1 ^ 2, -9.81, 0.05)
        falling = falling + 1
      end
    end
  end
  t:ok(falling > 0)
end)

fx.test("a halo is the mist's single scattering", function(t)
  local function scatter(expression, points)
    return gpu.map("fx/halo.glsl", "float", "1000.0 * " .. expression, points)
  end
  gpu.within(t, scatter("halo_bare(0.01, p.x, p.y, p.z)", { { 1, 20, 50 } }), { 2.434 }, 0.01)
  for _, ray in ipairs { { 1, 0 }, { 0.5, 0.3 }, { -0.4, -0.6 }, { -1, 0 } } do
    local sum = 0
    for along = -19.995, 30, 0.01 do
      local cosine = math.max(ray[1] + ray[2] * along, 0) / math.sqrt(1 + along ^ 2)
      sum = sum + 0.01 * 1000 * cosine / (4 * math.pi * (1 + along ^ 2)) * 0.01
    end
    t:near(scatter("halo_hooded(0.01, 1.0, 20.0, 50.0, p.x, p.y)", { ray }), { sum }, 0.005)
  end
end)

fx.test("a halo is dimmed by the fog and ends at what stands in it", function(t)
  local lamp =
    { position = { 0, 1, -20 }, lumens = 4000 * math.pi, hooded = false, color = { 1, 1, 1 } }
  local light = darkness({ lamp }, 0.01)
  local camera = fx.camera { position = { 0, 0, 0 }, target = { 0, 0, -1 }, fov = 1 }
  local black = fx.shader { fragment = "out vec4 c; void main() { c = vec4(0); }" }
  local function seen(glow, wall_m)
    local target = gpu.target(3)
    fx.pass { target = target, camera = camera, clear = CLEAR }
      :draw(fx.mesh.box { size = 2 }, black, 0, 0, -wall_m - 1)
    glow:add_to(target, camera, light.uniforms)
    return (target:read():pixel(1, 1))
  end
  gpu.within(t, seen(halo.new(), 50), 1.992, 0.01)
  gpu.within(t, seen(halo.new(), 20), 1.992 * math.atan(20) / (math.atan(20) + math.atan(30)), 0.01)
  lamp.hooded, lamp.lumens = true, 1000 * math.pi
  light:set_lamps { lamp }
  -- The integral of cos θ / r² is the sum of the sines of the ray's two ends, here nearly 2.
  local cone = 0.01 * 1000 / (4 * math.pi) * 1.998 * math.exp(-0.2)
  gpu.within(t, seen(halo.new(), 50), cone + 0.06 * 1.992, 0.01)
end)

fx.test("the rain scene shows it all, and lightning only when asked", function(t)
  local scene = t:open("rain", { size = { 192, 108 }, quality = "low" })
  t:equal(scene:params().lightning, 0)
  scene:seek(1)
  t:snapshot(scene, "shelter", gpu.MIRRORED)
end)

fx.test("streaks, splashes and drips repeat exactly, however late it is", function(t)
  -- 134,400 s, a day and a half, is a whole number of every cycle in the rain.
  local given, today = { cover = roof() }, weather.new { wind = { 2, 0, 0 } }
  local early, late = side_view(given, today, 1.234), side_view(given, today, 134401.234)
  t:near(select(2, t:difference(early, late, { alpha = true })), 0, 1 / 255)
  t:ok(select(2, t:difference(early, side_view(given, today, 1.25), { alpha = true })) > 0.01)
end)
