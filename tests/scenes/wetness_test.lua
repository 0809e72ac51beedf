-- Rain on materials, and the drips from a mesh's edges.
local cover = require("fx.cover")
local drips = require("fx.drips")
local gpu = require("water.gpu")
local stage = require("material.stage")
local wetness = require("fx.wetness")

local DOWNPOUR, AFTER_RAIN = { rate = 50, wetness = 1 }, { rate = 0, wetness = 1 }
local TOP, FRONT = { 0, 1, 0 }, { 0, 0, 1 }
local WALL = fx.mat4.rotation({ 1, 0, 0 }, math.pi / 2) -- stands a plane up, facing +z

-- Shows the albedo, how far the water leans from the surface, and how much of it there is.
local SHOW_WATER = [[
  uniform bool u_noses; // show only what leans down, as the front of a running drop does
  vec3 material_finish(vec3 light, Material m) {
    if (u_noses) return vec3(max(-0.25 - m.clearcoat_normal.y, 0.0));
    return vec3(m.color.r, length(cross(m.clearcoat_normal, normalize(v_normal))), m.clearcoat);
  }
]]

local function probe(given)
  given.wetness, given.finish = given.wetness or true, SHOW_WATER
  return stage.material(given)
end

-- `o` may have weather, time, cover, toward, height, size, mesh and place.
local function shoot(paint, o)
  local wet = wetness.new { cover = o.cover }
  wet:set(o.weather or AFTER_RAIN, o.time or 0)
  return stage.shoot({
    size = o.size or 64,
    camera = o.camera or stage.camera(o.toward or TOP, o.height or 0.2),
    uniforms = { stage.darkness().uniforms, wet.uniforms },
  }, function(pass)
    paint:draw(pass, o.mesh or fx.mesh.plane { size = 4 }, o.place)
  end)
end

-- The share of pixels at which a drop leans.
local function beaded(image)
  local count, greens = 0, stage.greens(image)
  for _, lean in ipairs(greens) do
    count = count + (lean > 0.35 and 1 or 0)
  end
  return count / #greens
end

local function mean_difference(a, b)
  local sum, first, second = 0, stage.greens(a), stage.greens(b)
  for i = 1, #first do
    sum = sum + math.abs(first[i] - second[i])
  end
  return sum / #first
end

fx.test("porous things darken as the film's formula says, and metal does not", function(t)
  local function albedo(given, weather)
    given.color = { 0.3, 0.3, 0.3 }
    local r, _, water = shoot(probe(given), { size = 1, height = 4, weather = weather }):pixel(0, 0)
    return { r, water }
  end
  t:near(albedo { roughness = 0.9 }, { 0.184, 1 }, 0.002)
  t:near(albedo { roughness = 0.9, porosity = 0.5 }, { 0.242, 1 }, 0.002)
  t:near(albedo { roughness = 0.9, metallic = 1 }, { 0.3, 1 }, 0.002)
  t:near(albedo { roughness = 0.1 }, { 0.3, 1 }, 0.002)
  t:near(albedo({ roughness = 0.9 }, { rate = 0, wetness = 0 }), { 0.3, 0 }, 1e-5)
  t:near(albedo({ roughness = 0.9, wetness = 1 }, { rate = 0, wetness = 0 }), { 0.184, 1 }, 0.002)
end)

fx.test("a wet material keeps its maps, and gains a highlight", function(t)
  local map = stage.row { { 0.5, 0.25, 0.125, 1 } }
  local paint = stage.material { color = stage.WHITE, color_map = map, roughness = 1, porosity = 1 }
  local function seen(which, toward_sun, amount)
    local wet, light = wetness.new(), stage.darkness { sun = 1, sun_direction = toward_sun }
    wet:set { rate = 0, wetness = amount }
    return stage.swatch(which, { uniforms = { light.uniforms, wet.uniforms } })
  end
  local wet, slanted = paint:variant { wetness = true }, { 1, 1, 0 }
  t:near(seen(wet, slanted, 0), seen(paint, slanted, 0), 0.005, "dry, it is as it was")
  local expected = {}
  for i, a in ipairs { 0.5, 0.25, 0.125 } do
    expected[i] = 0.965 * a * (1 - 0.475) / (1 - 0.475 * a) * math.sqrt(0.5) / math.pi
  end
  t:near(seen(wet, slanted, 1), expected, 0.002)
  t:ok(seen(wet, TOP, 1)[3] > 20 * seen(wet, TOP, 0)[3])
end)

fx.test("drops bead on top, unless it soaks them up", function(t)
  stage.between(t, beaded(shoot(probe { roughness = 0.2 }, {})), 0.08, 0.4)
  t:equal(beaded(shoot(probe { porosity = 1 }, {})), 0)
end)

fx.test("the underside is dry, and so is what a roof shelters", function(t)
  local paint, ball = probe {}, fx.mesh.sphere()
  local function water(o)
    o.size, o.weather = 1, DOWNPOUR
    return (select(3, shoot(paint, o):pixel(0, 0)))
  end
  t:equal(water { mesh = ball, toward = { 0.3, -1, 0 } }, 0)
  t:equal(water { toward = { 0, -1, 0 } }, 0, "the back of a sheet")
  local flipped = fx.mat4.rotation({ 1, 0, 0 }, math.pi)
  t:equal(water { mesh = ball, toward = { 0.3, -1, 0 }, place = flipped }, 0, "upside down")

  local box = fx.mesh.box()
  for _, wind in ipairs { 0, -2 } do
    local shelter =
      cover.new { min = { -4, -1, -4 }, max = { 4, 3, 4 }, wind = { wind, 0, 0 }, size = 256 }
    local function under(roof_x, toward)
      local pass = shelter:begin()
      pass:draw(box, fx.shader())
      pass:draw(fx.mesh.plane { size = 4 }, fx.shader(), roof_x, 0.7, 0)
      shelter:finish()
      return water { mesh = box, cover = shelter, toward = toward }
    end
    for _, toward in ipairs { TOP, FRONT, { -1, 0, 0 }, { 1, 0, 0 } } do
      t:equal(under(0, toward), 0, "under the roof")
      stage.between(t, under(9, toward), 0.8, 1, "it does not shelter its own sides, lee or not")
    end
  end
end)

-- The downward shift in pixels that best carries one frame of a lane onto the next.
local function fall(first, second, size)
  local a, b, best, least = stage.greens(first), stage.greens(second), nil, math.huge
  for shift = -6, 6 do
    local sum = 0
    for at = 6 * size + 1, #a - 6 * size do
      sum = sum + (a[at] - b[at + shift * size]) ^ 2
    end
    if sum < least then
      best, least = shift, sum
    end
  end
  return best
end

fx.test("water runs down a wall however its mesh is turned, and stops with the rain", function(t)
  local paint = probe { porosity = 1, uniforms = { u_noses = true } } -- no beads, which stand still
  for _, spin in ipairs { 0, math.pi / 2, 2.5 } do
    local place = fx.mat4.rotation({ 0, 0, 1 }, spin) * WALL
    local function frame(time, weather)
      return shoot(
        paint,
        { toward = FRONT, place = place, height = 0.6, size = 128, time = time, weather = weather }
      )
    end
    -- At a fifth of a metre a second, four ticks are three pixels.
    stage.between(
      t,
      fall(frame(1, DOWNPOUR), frame(1 + 4 / 60, DOWNPOUR), 128),
      1,
      5,
      "turned by " .. spin
    )
    t:equal(frame(1, AFTER_RAIN), frame(2, AFTER_RAIN))
    t:near(
      mean_difference(frame(240 - 1e-4, DOWNPOUR), frame(240, DOWNPOUR)),
      0,
      0.002,
      "the clock wraps unseen"
    )
  end
end)

fx.test("drops stick to a thing that moves, turns or is bent by a joint", function(t)
  local paint, data = probe { roughness = 0.2 }, fx.mesh.plane { size = 4 }:data()
  local still = shoot(paint, {})
  local place = fx.mat4.translation(3, 0.5, 1) * fx.mat4.rotation({ 0, 1, 0 }, math.pi / 2)
  local camera =
    fx.camera { position = { 3, 9, 1 }, target = { 3, 0, 1 }, up = { -1, 0, 0 }, ortho = 0.2 }
  t:near(mean_difference(still, shoot(paint, { place = place, camera = camera })), 0, 0.01)
  t:ok(mean_difference(still, shoot(paint, { place = fx.mat4.translation(0.05, 0, 0) })) > 0.1)

  -- One joint that does what `place` did; its rows start at texel 1.
  local rows = { { 0, 0, 0, 0 }, { 0, 0, 1, 3 }, { 0, 1, 0, 0.5 }, { -1, 0, 0, 1 } }
  data.attributes = { a_joints = {}, a_weights = {} }
  for i = 1, 16 do
    data.attributes.a_joints[i], data.attributes.a_weights[i] = 0, 0.25
  end
  local skinned = paint:variant { defines = { SKINNING_JOINTS = 4 } }
  paint.uniforms.u_pose, paint.uniforms.u_pose_part = stage.row(rows), { 1, 0, 0, 0 }
  local bent = shoot(skinned, { mesh = fx.mesh.new(data), camera = camera })
  t:near(mean_difference(still, bent), 0, 0.01)
end)

fx.test("a box drips from its lower rim, and not where it stands on the ground", function(t)
  local box = fx.mesh.box { segments = 3 }
  for _, mirror in ipairs { 1, -1 } do
    local place = fx.mat4.translation(0, 2, 0) * fx.mat4.scaling(mirror, 1, 1)
    local points = drips.find(box, { transform = place, spacing = 0.1 })
    stage.between(t, #points, 28, 44, "4 m of rim")
    for _, point in ipairs(points) do
      t:near({ math.max(math.abs(point[1]), math.abs(point[3])), point[2] }, { 0.5, 1.5 }, 1e-5)
    end
  end
  t:equal(drips.find(box, { transform = fx.mat4.translation(0, 0.5, 0) }), {})
end)

fx.test("a sloping sheet drips from its lower edge, and a ball from under its belly", function(t)
  local slope = fx.mat4.translation(0, 2, 0) * fx.mat4.rotation({ 1, 0, 0 }, math.pi / 6)
  local eaves = drips.find(fx.mesh.plane { size = 2, segments = 4 }, { transform = slope })
  stage.between(t, #eaves, 20, 32)
  for _, point in ipairs(eaves) do
    t:near(point[2], 1.5, 1e-5)
  end
  local belly = drips.find({ fx.mesh.sphere() }, { level = -9 })
  t:ok(#belly > 20)
  for _, point in ipairs(belly) do
    stage.between(t, point[2], -0.35, -0.2)
  end
end)

fx.test("a dense mesh drips from the same rim as a coarse one", function(t)
  local place = fx.mat4.translation(5, 2, 0)
  local points = drips.find(fx.mesh.box { segments = 92 }, { transform = place, spacing = 0.1 })
  stage.between(t, #points, 28, 44)
  for _, point in ipairs(points) do
    t:near({ math.max(math.abs(point[1] - 5), math.abs(point[3])), point[2] }, { 0.5, 1.5 }, 0.01)
  end
end)

local function drip_image(falling, weather, time)
  local light = stage.darkness { sky = 3 }
  local camera = fx.camera { position = { 0, 1, 9 }, target = { 0, 1, 0 }, ortho = 2 }
  return stage.shoot(
    { size = { 8, 200 }, camera = camera, uniforms = light.uniforms },
    function(pass)
      falling:draw(pass, weather, nil, time)
    end
  )
end

fx.test("a drip hangs, and then falls under gravity", function(t)
  local falling, heights = drips.new { points = { { 0, 1.9, 0 } }, drop = 0.02 }, {}
  for frame = 1, 50 do
    local image = drip_image(falling, { rate = 1e6, wetness = 1 }, frame / 10)
    heights[frame] = 2 - gpu.moments(image, 2).y / 100
  end
  stage.between(t, math.max(table.unpack(heights)), 1.87, 1.9)
  local falls = 0
  for i = 1, #heights - 2 do
    local a, b, c = table.unpack(heights, i, i + 2)
    if a < 1.8 and b < a and c < b and c > 0.15 then
      t:near((a - 2 * b + c) * 100, -9.81, 1.5)
      falls = falls + 1
    end
  end
  t:ok(falls > 0)
end)

fx.test("nothing drips when it is dry, or under a roof", function(t)
  local shelter = cover.new { min = { -4, 0, -4 }, max = { 4, 3, 4 }, size = 64 }
  local falling = drips.new { points = { { 0, 1.9, 0 } }, cover = shelter, drop = 0.02 }
  local function light_of(weather)
    return gpu.moments(drip_image(falling, weather, 0), 2).sum
  end
  shelter:begin()
  shelter:finish()
  t:ok(light_of { rate = 1e6, wetness = 1 } > 0)
  t:equal(light_of { rate = 1e6, wetness = 0 }, 0)
  shelter:begin():draw(fx.mesh.plane { size = 3 }, fx.shader(), 0, 2.5, 0)
  shelter:finish()
  t:equal(light_of { rate = 1e6, wetness = 1 }, 0)
end)

fx.test("wetness and drips name what is wrong", function(t)
  for text, call in pairs {
    ["must come from cover.new"] = { wetness.new, { cover = true } },
    ["expected the weather"] = { wetness.new().set, wetness.new(), 5 },
    ["expected a mesh or a list of meshes"] = { drips.new, {} },
    ["'spacing' must be a number above 0"] = { drips.find, fx.mesh.box(), { spacing = 0 } },
    ["option 'point 1' must be 3 finite numbers"] = { drips.new, { points = { 1, 2, 3 } } },
  } do
    t:fails(function()
      call[1](table.unpack(call, 2))
    end, text)
  end
end)
