local glsl_value, melt = require("glsl_value"), require("fx.melt")

-- Ten by ten texels whose green is column / 10 + row / 100, with rows counted from the bottom.
local function steps()
  local data = {}
  for row = 9, 0, -1 do
    for column = 0, 9 do
      table.move({ 7, column / 10 + row / 100, 9, 1 }, 1, 4, #data + 1, data)
    end
  end
  return fx.texture.new {
    size = 10,
    format = "rgba32f",
    data = data,
    filter = "nearest",
    wrap = "repeat",
  }
end

-- Without shadows, the shader compiles several times as fast.
local function new_melt(options)
  options.shadows = false
  return melt.new(options)
end

local function volume_of(points, indices)
  local sum = 0
  for i = 1, #indices, 3 do
    local a, b, c = points[indices[i]], points[indices[i + 1]], points[indices[i + 2]]
    sum = sum
      + a[1] * (b[2] * c[3] - b[3] * c[2])
      + a[2] * (b[3] * c[1] - b[1] * c[3])
      + a[3] * (b[1] * c[2] - b[2] * c[1])
  end
  return sum / 6
end

-- Measures what the GPU makes of each part that a melt draws.
local function drawn(thing, progress)
  local parts, pass = { body = 0, drips = 0, puddle = 0, overlap = 0, count = 0 }, {}
  local body, body_indices = {}, thing.mesh:data().indices
  function pass.draw(_, mesh, shader, u)
    local points = fx.capture(mesh, shader, u, "v_position")
    if mesh == thing.mesh then
      body, parts.body = points, volume_of(points, body_indices)
      parts.points, parts.normals = points, fx.capture(mesh, shader, u, "v_normal")
      return
    end
    parts.puddle, parts.thickness = volume_of(points, mesh:data().indices), points[1][2]
    -- The body's part in the puddle: its height up to the puddle's, wherever the puddle reaches.
    local shore = {}
    for _, p in ipairs(points) do
      local sector = math.floor(math.atan(p[3], p[1]) * 6)
      if p[2] < 1e-6 * parts.thickness then shore[sector] = p[1] ^ 2 + p[3] ^ 2 end
    end
    for i = 1, #body > 0 and #body_indices or 0, 3 do
      local a, b, c = body[body_indices[i]], body[body_indices[i + 1]], body[body_indices[i + 2]]
      local x, z = (a[1] + b[1] + c[1]) / 3, (a[3] + b[3] + c[3]) / 3
      if x * x + z * z < shore[math.floor(math.atan(z, x) * 6)] then
        local area = ((b[3] - a[3]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[3] - a[3])) / 2
        local top = parts.thickness
        local height = (math.min(a[2], top) + math.min(b[2], top) + math.min(c[2], top)) / 3
        parts.overlap = parts.overlap + area * height
      end
    end
  end
  function pass.instances(_, count, mesh, shader, u)
    local all, indices = u.u_melt_drips, mesh:data().indices
    for i = 1, count do
      u.u_melt_drips = { all[i] }
      parts.drips = parts.drips + volume_of(fx.capture(mesh, shader, u, "v_position"), indices)
    end
    parts.count = count
  end
  thing:draw(pass, progress)
  return parts
end

fx.test("the classic melt is its formula, in all four stages", function(t)
  local noise = steps()
  local function height(call)
    return glsl_value("fx/melt.glsl", "vec4", call, noise)
  end
  -- With H = 2, the point (3.5, y, 6.5) reads column 5 and row 6; without the wobble, column 3.
  local function stages(y)
    local call = "melt_classic_stage(vec3(3.5, " .. y .. ", 6.5), 2.0, u_texture, %d).y"
    return height(("vec4(%s, %s, %s, %s)"):format(call, call, call, call):format(1, 2, 3, 4))
  end
  t:near(stages("5.0"), { 2, 2, 2.36, 2.56 })
  t:near(stages("0.5"), { 2, 0.5, 0.5, 0.5 })
  t:near(stages("2.4"), { 2, 2, 2.36, 2.4 })
  t:near(
    height("vec4(melt_classic(vec3(-4.5, 9.0, 12.5), 3.0, u_texture), 0.0)"),
    { -4.5, 3.82, 12.5, 0 }
  )
end)

fx.test("a classic melt starts whole, sinks, and at stage 1 is flat", function(t)
  local box = fx.mesh.box { size = 2 }
  local function heights(stage, progress)
    local low, high = math.huge, -math.huge
    local thing = new_melt { mesh = box, classic = true, stage = stage, triangles = 200 }
    for _, p in ipairs(drawn(thing, progress).points) do
      low, high = math.min(low, p[2]), math.max(high, p[2])
    end
    return { low, high }
  end
  t:near(heights(4, 0), { 0, 2 })
  t:near(heights(2, 0.5), { 0, 1 }, 0.02)
  t:near(heights(1, 0.5), { 1, 1 }, 0.02)
end)

fx.test("the rounded clamp, its normal and the hot band are their formulas", function(t)
  local values = "vec4(melt_clamp(1.3, 1.0, 0.4), melt_clamp(0.0, 1.0, 0.0), "
    .. "melt_band(0.02, 0.01), melt_band(-1.0, 0.01))"
  t:near(glsl_value("fx/melt.glsl", "vec4", values), { 0.9, 0, 0.0183156, 1 }, 1e-5)
  local cap = "melt_normal(vec3(1.0, 0.0, 0.0), 0.1, vec2(0.5, 0.0), 0.005)"
  t:near(glsl_value("fx/melt.glsl", "vec3", cap), { -0.447, 0.894, 0 }, 0.001)
  -- e = 0.3 and k = 0.4 give w = 0.2: along (0.12 - 0.8 * 0.5 * 0.8, 0.8, 0.8 * 0.25 * 0.8).
  local edge = "melt_normal(vec3(0.6, 0.8, 0.0), 0.3, vec2(0.5, -0.25), 0.4)"
  t:near(glsl_value("fx/melt.glsl", "vec3", edge), fx.vec3(-0.2, 0.8, 0.16):normalize(), 1e-5)
end)

fx.test("a drop falls from a 2 mm tip at 56.1 µL", function(t)
  t:near(require("fx.internal.melt_drips").tate(0.002) * 1e9, 56.1, 0.1)
end)

fx.test("a sphere under a flat front keeps a cap's volume, and its puddle the rest", function(t)
  local sphere = fx.mesh.sphere { radius = 0.1, segments = 64 }
  local thing = new_melt {
    mesh = sphere,
    lumps = 0,
    rounding = 1e-6,
    thickness = 0.005,
    drips = 0,
    triangles = 1,
  }
  t:near(drawn(thing, 0).body * 1000, 4.172, 0.002)
  for _, row in ipairs { { 0.25, 3.534, 0.205 }, { 0.5, 2.094, 0.366 }, { 0.75, 0.654, 0.475 } } do
    local parts = drawn(thing, row[1])
    t:near(parts.body * 1000, row[2], 0.01 * row[2])
    t:near(math.sqrt(parts.puddle / (math.pi * parts.thickness)), row[3], 0.02 * row[3])
    t:near(parts.thickness, 0.005)
    t:near(thing:measure(row[1]) * 1000, row[2], 0.01 * row[2])
  end
end)

local function inside_out(mesh)
  local data = mesh:data()
  for i = 1, #data.indices, 3 do
    data.indices[i], data.indices[i + 1] = data.indices[i + 1], data.indices[i]
  end
  return fx.mesh.new { positions = data.positions, indices = data.indices }
end

local SOLIDS = {
  ["a cube of 12 triangles"] = function()
    return fx.mesh.box { size = 0.2 }, 0.008
  end,
  ["a 3 km torus, inside out"] = function()
    local torus = fx.mesh.torus { radius = 1000, tube_radius = 400, segments = 64 }
    return inside_out(torus), 2 * math.pi ^ 2 * 1000 * 400 ^ 2
  end,
  ["a 2 mm cone on its tip"] = function()
    local cone =
      fx.mesh.cylinder { radius = 1e-6, top_radius = 0.001, height = 0.002, segments = 48 }
    return cone, math.pi * 0.001 ^ 2 * 0.002 / 3
  end,
}
for name, make in pairs(SOLIDS) do
  fx.test("body, drips and puddle hold the volume of " .. name, function(t)
    local mesh, whole = make()
    local thing = new_melt { mesh = mesh, triangles = 5000, drips = 24 }
    for _, progress in ipairs { 0.03, 0.43, 0.93, 1 } do
      local parts = drawn(thing, progress)
      local sum = parts.body + parts.drips + parts.puddle - parts.overlap
      t:near(sum / whole, 1, 0.015, "at progress " .. progress)
    end
  end)
end

fx.test("the queen drips as she melts, and the drips hold what is counted for them", function(t)
  local thing = new_melt { size = 0.2 }
  local parts = drawn(thing, 0.45)
  local body, dripping, puddle = thing:measure(0.45)
  t:ok(parts.count >= 5, "several drips")
  t:near(parts.drips / dripping, 1, 0.2)
  t:near(parts.puddle - parts.overlap, puddle, dripping / 2)
  t:near({ parts.body / body, (parts.puddle - parts.overlap) / puddle }, { 1, 1 }, 0.02)
end)

fx.test("a melted mesh's normals are those of its deformed triangles", function(t)
  local thing = new_melt {
    mesh = fx.mesh.sphere { segments = 64 },
    rounding = 0.04,
    drips = 0,
    triangles = 8000,
  }
  local parts, indices = drawn(thing, 0.3), thing.mesh:data().indices
  local agreement, area = 0, 0
  for i = 1, #indices, 15 do
    local a, b, c = indices[i], indices[i + 1], indices[i + 2]
    local corner = fx.vec3(parts.points[a])
    local face = (fx.vec3(parts.points[b]) - corner):cross(fx.vec3(parts.points[c]) - corner)
    local normal = fx.vec3(parts.normals[a]) + fx.vec3(parts.normals[b]) + fx.vec3(parts.normals[c])
    agreement, area = agreement + face:dot(normal:normalize()), area + face:length()
  end
  t:ok(math.deg(math.acos(agreement / area)) < 2.5, math.deg(math.acos(agreement / area)) .. "°")
end)

fx.test("an overhang leaves no brim: from above, only the section at the front shows", function(t)
  local cone = fx.mesh.cylinder { radius = 0.001, top_radius = 1, height = 2 }
  local thing = new_melt {
    mesh = cone,
    lumps = 0,
    rounding = 0.001,
    drips = 0,
    triangles = 500,
  }
  local target = fx.texture.new { size = 64, depth = true }
  local camera = fx.camera { position = { 0, 5, 0 }, up = { 0, 0, -1 }, ortho = 2 }
  local above_puddle = { 0, 1, 0, -0.5 }
  thing:draw(
    fx.pass { target = target, camera = camera, clear = { 0, 0, 0, 0 }, clip = above_puddle },
    0.5
  )
  local image, area = target:read(), 0
  for i = 0, 64 * 64 - 1 do
    area = area + select(4, image:pixel(i % 64, i // 64)) * (2 / 64) ^ 2
  end
  t:near(math.sqrt(area / math.pi), 0.5, 0.02)
end)

fx.test("open and flat meshes melt into a puddle, and one without triangles is refused", function(t)
  local wall =
    fx.mesh.new { positions = { 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0 }, mode = "triangle_strip" }
  for _, mesh in ipairs { wall, fx.mesh.plane() } do
    local parts = drawn(new_melt { mesh = mesh, triangles = 3000 }, 0.5)
    t:finite(parts.points)
    t:ok(#parts.points > 1000 and parts.puddle > 0)
  end
  t:fails(function()
    new_melt { mesh = fx.mesh.new { positions = { 0, 0, 0, 1, 1, 1 }, mode = "lines" } }
  end, "melt.new: the mesh has no triangles")
end)

fx.test("a drip hangs from the body, and never in the air once the front has passed", function(t)
  local b = require("fx.builder").new()
  local mushroom = { 0, 0, 0.02, 0, 0.02, 0.12, 0.06, 0.12, 0.06, 0.2, 0, 0.2 }
  b:lathe({}, { 0, 0, 0 }, mushroom, 24)
  local thing, seen = new_melt { mesh = b:mesh(), lumps = 0, triangles = 500 }, 0
  local pass = { draw = function() end }
  for progress = 0.41, 0.6, 0.03 do -- the cap is gone at 0.4
    function pass.instances(_, count, mesh, shader, u)
      local all = u.u_melt_drips
      for i = 1, count do
        u.u_melt_drips = { all[i] }
        local points = fx.capture(mesh, shader, u, "v_position")
        local tail = points[#points]
        t:ok(math.sqrt(tail[1] ^ 2 + tail[3] ^ 2) < 0.023)
        seen = seen + 1
      end
    end
    thing:draw(pass, progress)
  end
  t:ok(seen > 10)
end)

fx.test("drips take the colour of where they start, and the puddle of all that melted", function(t)
  local data = fx.mesh.sphere({ radius = 0.1, segments = 64 }):data()
  for i = 1, #data.positions // 3 do -- green, and red above the equator and blue below
    local y = data.positions[3 * i - 1]
    local red = math.abs(y) < 1e-6 and 0.5 or y > 0 and 1 or 0
    table.move({ red, 0.5, 1 - red }, 1, 3, 4 * i - 3, data.colors)
  end
  local thing = new_melt { mesh = fx.mesh.new(data), drips = 40, triangles = 1000 }
  local function colors(progress)
    local found, pass = { drips = 0 }, {}
    function pass.draw(_, mesh, shader, u)
      found.puddle = fx.capture(mesh, shader, u, "v_color")[1]
    end
    function pass.instances(_, count, mesh, shader, u)
      u.u_melt_drip_colors = { u.u_melt_drip_colors[count] } -- the lowest, since a capture draws one
      found.drips = fx.capture(mesh, shader, u, "v_color")[1]
    end
    thing:draw(pass, progress)
    return found
  end
  t:near(colors(0.25), { drips = { 1, 0.5, 0 }, puddle = { 1, 0.5, 0 } })
  -- A sphere's area is even in height, so two thirds of its top three quarters are red.
  t:near(colors(0.75).puddle, { 2 / 3, 0.5, 1 / 3 }, 0.025)
  t:near(colors(0.75).drips, { 0, 0.5, 1 })
end)

fx.test("ice and hot metal look as they did", function(t)
  local light = require("fx.lighting").new { sun = 4000, ev100 = 9 }
  local target = fx.texture.new { size = { 192, 128 }, depth = true }
  local camera = fx.camera { position = { 0, 1, 3 }, target = { 0, 0.3, 0 }, ortho = 1.1 }
  local pass = fx.pass {
    target = target,
    camera = camera,
    uniforms = light.uniforms,
    clear = { 0.1, 0.1, 0.1 },
  }
  for x, look in pairs { [-0.35] = "ice", [0.35] = "metal" } do
    new_melt({ look = look, drips = 40 }):draw(pass, 0.3, x, 0, 0)
  end
  t:snapshot(target:read(), "looks")
end)

for name, classic in pairs { wax = false, classic = true } do
  fx.test("the melt scene shows " .. name, function(t)
    local scene = t:open(
      "melt",
      { size = { 160, 120 }, quality = "low", set = { classic = classic, simulate = false } }
    )
    scene:seek(7)
    t:near(scene:state().progress, 7 / 16, 1e-9)
    t:snapshot(scene, name)
  end)
end

fx.test("the melt scene frames a model of any size and place alike", function(t)
  local function picture(model)
    local scene = t:open(
      "melt",
      { size = { 96, 72 }, quality = "low", set = { model = model, simulate = false } }
    )
    scene:seek(5)
    return scene:image()
  end
  local tiny = picture("models/tiny_wedge.obj")
  t:ok(t:difference(tiny, picture("models/huge_wedge.obj")) < 0.002)
  local r, g = tiny:pixel(48, 40)
  t:ok(r > 2 * g, "red wax is in the middle")
end)
