-- The model is described in models/make_moving.lua.
local gpu = require("gpu")
local lighting = require("fx.lighting")
local model = require("fx.model")

local PATH = "models/moving.gltf"
local HOLD = { loop = false }

local thing = model.load(PATH)

local function place(node, clip, seconds, options)
  return thing:pose(clip, seconds, options):node(node):point(0, 0, 0)
end

-- One output of the vertex stage for a part's three corners, in the model's space.
local function on_gpu(name, pose, output)
  local file = fx.mesh.load_parts(PATH)
  local defines = { SKINNING_JOINTS = 8, SKINNING_MORPHS = 1 }
  local shader = fx.shader({ vertex = "fx/mesh.vert", defines = defines })
  for index, part in ipairs(file.parts) do
    if part.name == name then
      local shape, transform, joints = part.shape, pose:part(file.rig, index)
      local uniforms = { u_pose = joints, u_pose_part = shape.layout, u_morphs = shape.morphs }
      local corners = fx.capture(shape.mesh, shader, uniforms, output)
      for i, corner in ipairs(corners) do
        corners[i] = output == "v_normal" and transform:direction(corner):normalize()
          or transform:point(corner)
      end
      return corners
    end
  end
end

local camera =
  fx.camera({ position = { 1, 0.5, 9 }, target = { 1, 0.5, 0 }, ortho = 9, orbit = false })

local function picture(light, draw, clip)
  local target = gpu.target({ size = 48, format = "rgba8", depth = true })
  local uniforms = light and light.uniforms
  draw(fx.pass({ target = target, camera = camera, uniforms = uniforms, clip = clip }))
  return target
end

local function assert_alike(t, a, b)
  t:near(t:difference(a, b, { tolerance = 0.01, outliers = 0 }), 0, 2 / 48 ^ 2)
end

local function assert_unlike(t, a, b)
  t:ok(t:difference(a, b, { outliers = 0 }) > 8 / 48 ^ 2, "half a triangle must differ")
end

fx.test("clips have names and durations, and are chosen by either name or index", function(t)
  t:equal(#thing.clips, 8)
  t:equal(thing.clips[1], { name = "linear", duration = 4 })
  t:equal(place("slider", 3, 2), place("slider", "cubic", 2))
end)

fx.test("linear keys mix, and hold before the first", function(t)
  t:near(place("slider", "linear", 0.5), { 0, 0, 0 })
  t:near(place("slider", "linear", 1.5), { 1, 0, 0 })
  t:near(thing:pose("linear", 3.5):node("slider"):point(1, 0, 0), { 4 + 2, 1, 0 })
end)

fx.test("step keys change exactly at their time", function(t)
  t:equal(place("slider", "step", 0.299), { 0, 0, 0 })
  t:equal(place("slider", "step", 0.3), { 4, 0, 0 })
  t:equal(place("slider", "step", 0.7, HOLD), { 4, 2, 0 })
end)

fx.test("cubic keys give back the cubic that they were taken from", function(t)
  for seconds = 1, 3, 0.25 do
    t:near(place("slider", "cubic", seconds, HOLD), { seconds ^ 3, 0, 0 }, 1e-5)
  end
end)

fx.test("turns go the short way at an even speed, or by a normalised spline", function(t)
  for seconds = 0, 1, 0.125 do
    local angle = seconds * math.pi / 2
    t:near(place("tip", "turn", seconds, HOLD), { -math.sin(angle), math.cos(angle), 0 })
    local eased = 3 * seconds ^ 2 - 2 * seconds ^ 3
    angle = 2 * math.atan(eased, 1 - eased)
    t:near(place("tip", "eased turn", seconds, HOLD), { -math.sin(angle), math.cos(angle), 0 })
  end
end)

fx.test("a clip loops in both directions and after a year, unless told to hold", function(t)
  for _, seconds in ipairs({ 1.5, 5.5, -2.5, 1.5 + 4 * 8e6 }) do
    t:near(place("slider", "linear", seconds), { 1, 0, 0 })
  end
  t:near(place("slider", "linear", 1e300, HOLD), { 4, 2, 0 })
  t:near(place("slider", "linear", -7, HOLD), { 0, 0, 0 })
end)

fx.test("a pose is not changed by later ones, nor by what came before", function(t)
  local first = thing:pose("stretch", 0.4)
  local before = first:mesh():data()
  first:blend(thing:pose("rise", 0.9), 0.5)
  t:equal(first:mesh():data(), before)
  t:equal(thing:pose("stretch", 0.4):mesh():data(), before)
  t:near(thing:pose():mesh():data().positions, fx.mesh.load(PATH):data().positions)
end)

fx.test("blending mixes moves, turns and morph weights, node by node", function(t)
  local mixed = thing:pose("linear", 3):blend(thing:pose("turn", 1, HOLD), 1 / 3)
  t:near(mixed:node("tip"):point(0, 0, 0), { 8 / 3 - 0.5, math.sqrt(0.75), 0 })
  local half = thing:pose():blend(thing:pose("stretch", 1, HOLD), 0.5)
  t:near(half:mesh():data(), thing:pose("stretch", 0.5):mesh():data())
  t:near(thing:pose():blend(thing:pose("linear", 3), 7):node("slider"):point(0, 0, 0), { 4, 0, 0 })
end)

fx.test("the GPU morphs a vertex and then skins it", function(t)
  t:near(
    on_gpu("arm", thing:pose("bend", 1, HOLD), "v_position"),
    { { 0, 0, 0 }, { 2, 2, 0 }, { 1, 1, 0 } }
  )
  local stretched = thing:pose("stretch", 1, HOLD)
  t:near(on_gpu("arm", stretched, "v_position"), { { 0, 0, 0 }, { 2, 4, 0 }, { 1, 1, -1 } })
  local normals = on_gpu("arm", stretched, "v_normal")
  t:near(normals[1], fx.vec3(0, 0.5, 1):normalize())
  t:near(normals[2], fx.vec3(-0.5, 0, 1):normalize())
end)

fx.test("eight joints may share a vertex", function(t)
  local y = -2 + 4.5 / 2
  local corners = on_gpu("octopus", thing:pose("rise", 0.5), "v_position")
  t:near(corners, { { -1, y, 0 }, { -2, y, 0 }, { -1, y + 1, 0 } })
end)

fx.test("a pose's bounds hold its mesh", function(t)
  for clip = 1, #thing.clips do
    local pose = thing:pose(clip, 0.9 * thing.clips[clip].duration)
    local low, high = pose:bounds()
    local least, most = pose:mesh():bounds()
    t:near({ low:min(least), high:max(most) }, { low, high }, 1e-5)
    t:ok((high - low):length() < 1.3 * (most - least):length())
  end
end)

fx.test("a posed draw looks like the pose's mesh, also in a reflection's clipped pass", function(t)
  local light, paint = lighting.new({ sun = 3000 }), thing.materials.paint
  local transform = fx.mat4.rotation({ 0, 1, 0 }, 0.3)
  local rest = picture(light, function(pass)
    thing:draw(pass, transform)
  end)
  for name, seconds in pairs({ stretch = 0.8, rise = 0.7, linear = 2.9 }) do
    local pose = thing:pose(name, seconds)
    for _, clip in ipairs({ false, { 0, 1, 0, -0.4 } }) do
      local posed = picture(light, function(pass)
        thing:draw(pass, transform, pose)
      end, clip or nil)
      local meshed = picture(light, function(pass)
        paint:draw(pass, pose:mesh(), transform)
      end, clip or nil)
      assert_alike(t, posed, meshed)
      assert_unlike(t, posed, rest)
    end
  end
end)

fx.test("a pose casts its own shadow", function(t)
  local light = lighting.new({ sun = 9000, sun_direction = { 0.1, 0.1, 1 } })
  local pose, wall = thing:pose("stretch", 0.8), require("fx.material").new()
  local function shadow(draw, ...)
    local arguments = table.pack(...)
    light:cast_shadows(function(pass)
      draw(thing, pass, table.unpack(arguments, 1, arguments.n))
    end, { size = 128 })
    return picture(light, function(pass)
      wall:draw(pass, gpu.square(), 0, 0, -2, 6)
    end)
  end
  local of_mesh = shadow(function(_, pass)
    wall:draw(pass, pose:mesh())
  end)
  assert_alike(t, shadow(thing.draw, nil, pose), of_mesh)
  assert_alike(t, shadow(thing.draw_depth, pose), of_mesh)
  assert_unlike(t, shadow(thing.draw_depth), of_mesh)
end)

local OWN_VERTEX = [[
  #include "fx/skinning.glsl"
  in vec3 a_position, a_normal;
  in mat4 a_model;
  uniform mat4 u_view_projection;
  uniform float u_lift;
  void main() {
    vec4 world = a_model * vec4(skinning_pose(a_position, a_normal).position, 1.0);
    gl_Position = u_view_projection * (world + vec4(0.0, u_lift, 0.0, 0.0));
  }]]

fx.test("one's own vertex shader skins each of many poses in a pass, and then none", function(t)
  local own, plain = fx.shader({ vertex = OWN_VERTEX }), gpu.shader("", "vec4(1.0)")
  local poses = { thing:pose("stretch", 0.9), thing:pose("rise", 0.5) }
  local skinned = picture(nil, function(pass)
    thing:draw_with(pass, own, { u_lift = 1 }, 0, 0, 0, 0.5, poses[1])
    thing:draw_with(pass, own, { u_lift = 1 }, fx.vec3(2, -2, 0), poses[2])
    thing:draw_with(pass, own, nil, -2, 2, 0)
  end)
  local meshed = picture(nil, function(pass)
    pass:draw(poses[1]:mesh(), plain, 0, 1, 0, 0.5)
    pass:draw(poses[2]:mesh(), plain, 2, -1, 0)
    pass:draw(fx.mesh.load(PATH), plain, -2, 2, 0)
  end)
  assert_alike(t, skinned, meshed)
  assert_unlike(t, skinned, picture(nil, function() end))
end)

fx.test("a model with other materials or fewer parts takes the same poses", function(t)
  local light, pose = lighting.new(), thing:pose("bend", 0.9)
  local red = require("fx.material").new({ color = { 1, 0, 0 } })
  local arm = thing:with(function(part)
    return part.name == "arm" and red
  end)
  local image = picture(light, function(pass)
    arm:draw(pass, nil, pose)
  end)
  t:equal({ #arm.parts, #thing.parts }, { 1, 4 })
  local r, g = table.unpack(gpu.pixel(image, 24, 20))
  t:ok(r > 0.1 and r > 4 * g)
end)

fx.test("a file's camera and lamps follow the pose and the transform", function(t)
  local pose, double = thing:pose("turn", 1, HOLD), fx.mat4.scaling(2)
  local view = thing:place_camera("tip", double, pose)
  t:near({ view.position, view.target, view.up }, { { -2, 0, 0 }, { -2, 0, -1 }, { -1, 0, 0 } })
  t:near({ view.fov, view.near, view.far }, { 60, 1, 100 }, 1e-4)
  t:ok(fx.camera(thing:place_camera(1)))
  local lamps, sun = thing:place_lamps(double, pose)
  t:equal(#lamps, 1)
  t:near(lamps[1].position, { -2, 0, 0 })
  t:near(lamps[1].lumens, 4 * math.pi * 10 * 2 ^ 2, 1e-3)
  t:near(sun, { sun = 500, sun_direction = { 0, 0, 1 }, sun_color = { 1, 1, 1 } }, 1e-3)
  sun.lamps = lamps
  t:ok(lighting.new(sun))
end)

fx.test("what cannot be posed is refused by name", function(t)
  local house, pose = model.load("models/house.obj"), thing:pose()
  local stiff = model.load(PATH, { vertex = "fx/wave.vert" })
  local pass = fx.pass({ target = gpu.target() })
  for message, call in pairs({
    ["unknown clip 'bnd' (did you mean 'bend'?)"] = { thing.pose, thing, "bnd", 0 },
    ["an index from 1 to 8, got 9"] = { thing.pose, thing, 9, 0 },
    ["the model has no clips"] = { house.pose, house, 1, 0 },
    ["a finite number of seconds"] = { thing.pose, thing, 1, 0 / 0 },
    ["did you mean 'loop'?"] = { thing.pose, thing, 1, 0, { lop = true } },
    ["unknown node 'elbo'"] = { pose.node, pose, "elbo" },
    ["pose:blend: the pose is of another model"] = { pose.blend, pose, house:pose(), 0.5 },
    ["model:draw: the pose is of another model"] = { thing.draw, thing, pass, house:pose() },
    ['includes "fx/skinning.glsl"'] = { stiff.draw, stiff, pass, pose },
    ["unknown camera 'tp'"] = { thing.place_camera, thing, "tp" },
  }) do
    t:fails(function()
      call[1](table.unpack(call, 2))
    end, message)
  end
end)
