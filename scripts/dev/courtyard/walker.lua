-- Someone 1.75 m tall in a raincoat, under an umbrella, with a clip that walks on the spot along +z.
local builder = require("fx.builder")

local MATERIALS = {
  coat = { color = { 0.62, 0.36, 0.02 }, roughness = 0.4, double_sided = true },
  trousers = { color = { 0.015, 0.02, 0.035 }, roughness = 0.8 },
  leather = { color = { 0.03, 0.015, 0.008 }, roughness = 0.35 },
  skin = { color = { 0.5, 0.3, 0.2 }, roughness = 0.6 },
  hair = { color = { 0.03, 0.015, 0.008 }, roughness = 0.7 },
  canopy = { color = { 0.45, 0.015, 0.02 }, roughness = 0.4, double_sided = true },
}
local HIP_Y, KNEE_Y, ANKLE_Y, LEG_X = 0.93, 0.5, 0.08, 0.09
local SPEED, CYCLE_S, STANCE, KEYS = 1.3, 0.96, 0.58, 24 -- a world's paths have this speed

local joints, JOINT = {}, {}
local function joint(name, parent, x, y)
  joints[#joints + 1] = { name = name, parent = JOINT[parent], at = fx.vec3(x, y, 0) }
  JOINT[name] = #joints
end
joint("hips", "", 0, HIP_Y)
joint("chest", "hips", 0, 1.1)
joint("arm", "chest", 0.19, 1.42)
joint("forearm", "arm", 0.235, 1.13)
for _, side in ipairs { -1, 1 } do
  joint("thigh" .. side, "hips", side * LEG_X, HIP_Y)
  joint("shin" .. side, "thigh" .. side, side * LEG_X, KNEE_Y)
  joint("foot" .. side, "shin" .. side, side * LEG_X, ANKLE_Y)
end

local BODY, LEG, ARM, UPPER = 1, 2, 3, 4 -- a paint's data says which limb a vertex is of

local function ramp(from, to, value)
  local t = math.max(0, math.min((value - from) / (to - from), 1))
  return t * t * (3 - 2 * t)
end

-- Two joints for a vertex, and the second one's share.
local function weigh(limb, x, y)
  local side = x < 0 and -1 or 1
  if limb == UPPER then return JOINT.hips, JOINT.chest, 1 end
  if limb == ARM then return JOINT.arm, JOINT.forearm, ramp(1.19, 1.07, y) end
  if limb == BODY and y > HIP_Y then return JOINT.hips, JOINT.chest, ramp(0.98, 1.25, y) end
  if limb == BODY then
    return JOINT.hips, JOINT["thigh" .. side], 0.7 * ramp(HIP_Y, 0.75, y) * ramp(0, 0.13, side * x)
  end
  if y > 0.3 then return JOINT["thigh" .. side], JOINT["shin" .. side], ramp(0.57, 0.43, y) end
  return JOINT["shin" .. side], JOINT["foot" .. side], ramp(0.16, 0.09, y)
end

local b = builder.new()
local function paint(material, limb)
  return { group = material, data = { limb, 0, 0, 0 } }
end

local ball = fx.mesh.sphere { radius = 1, segments = 14 }
local function blob(with, at, radii)
  b:add(with, ball, fx.mat4.translation(at) * fx.mat4.scaling(radii))
end

-- Half its width, its height, and half its depth, from the hem to the collar.
local COAT = builder.curve({
  { 0.235, 0.6, 0.19 },
  { 0.2, 0.86, 0.15 },
  { 0.155, 1.08, 0.115 },
  { 0.18, 1.3, 0.13 },
  { 0.19, 1.43, 0.1 },
  { 0.075, 1.5, 0.07 },
  { 0.085, 1.57, 0.085 },
}, 3)
b:sheet(paint("coat", BODY), 36, #COAT - 1, function(u, v)
  local ring, angle = COAT[math.floor(v * (#COAT - 1) + 1.5)], 2 * math.pi * (u + 0.5)
  local fold = 1 + 0.05 * math.sin(9 * angle) * ramp(1.1, 0.6, ring.y)
  return ring.x * fold * math.sin(angle), ring.y, ring.z * fold * math.cos(angle)
end)
b:push(fx.mat4.scaling(1, 1, 0.76))
b:lathe(paint("leather", BODY), { 0, 1.06, 0 }, { 0.163, 0, 0.161, 0.045 }, 20)
b:pop()

blob(paint("skin", UPPER), { 0, 1.635, 0.015 }, { 0.074, 0.105, 0.088 })
blob(paint("skin", UPPER), { 0, 1.625, 0.1 }, { 0.012, 0.022, 0.016 })
blob(paint("hair", UPPER), { 0, 1.66, -0.012 }, { 0.088, 0.098, 0.1 })
blob(paint("hair", UPPER), { 0, 1.62, -0.115 }, { 0.045, 0.045, 0.045 })

for _, side in ipairs { -1, 1 } do
  local points, radii = {}, { 0.046, 0.048, 0.06, 0.055, 0.057, 0.062, 0.075, 0.08 }
  for i, y in ipairs { 0.09, 0.18, 0.34, 0.44, 0.5, 0.57, 0.75, 0.93 } do
    points[i] = { side * LEG_X, y, 0 }
  end
  b:tube(paint("trousers", LEG), points, radii, 10)
  blob(paint("leather", LEG), { side * LEG_X, 0.042, 0.055 }, { 0.046, 0.042, 0.13 })
  blob(paint("leather", LEG), { side * LEG_X, 0.06, -0.01 }, { 0.044, 0.06, 0.06 })
end

local SLEEVE = { 0.055, 0.06, 0.056, 0.052, 0.05, 0.045, 0.04 }
local hanging = { { 0.16, 1.44, 0 }, { 0.225, 1.28, 0 }, { 0.235, 1.1, 0 }, { 0.24, 0.89, 0.01 } }
b:tube(paint("coat", ARM), builder.curve(hanging, 2), SLEEVE, 10)
blob(paint("skin", ARM), { 0.24, 0.84, 0.015 }, { 0.022, 0.07, 0.04 })
local bent =
  { { -0.16, 1.44, 0 }, { -0.225, 1.27, 0 }, { -0.22, 1.14, 0.06 }, { -0.13, 1.24, 0.24 } }
b:tube(paint("coat", UPPER), builder.curve(bent, 2), SLEEVE, 10)
blob(paint("skin", UPPER), { -0.11, 1.26, 0.27 }, { 0.036, 0.045, 0.042 })

b:push(fx.mat4.translation(-0.11, 1.18, 0.29) * fx.mat4.rotation({ 1, 0, 0.35 }, -0.24))
b:tube(paint("leather", UPPER), { { 0, 0, 0 }, { 0, 0.98, 0 } }, 0.008, 5)
for gore = 1, 8 do
  b:sheet(paint("canopy", UPPER), 3, 6, function(u, v)
    local from_top, slack = 1.15 * (1 - v), math.sin(math.pi * u)
    local radius, angle = 0.6 * math.sin(from_top) * (1 - 0.09 * slack), math.pi * (gore + u) / 4
    return radius * math.sin(angle), 0.5 + 0.4 * math.cos(from_top), radius * math.cos(angle)
  end)
end
b:pop()

-- Where an ankle is ahead of the hips and above the ground, and how far the toes point down. While
-- the foot is down it goes back at the walking speed, so it does not slide.
local function stride(phase)
  local reach = SPEED * CYCLE_S * STANCE
  if phase < STANCE then
    local t = phase / STANCE
    local heel = ramp(0.6, 1.15, t)
    return reach * (0.43 - t), ANKLE_Y + 0.1 * heel, 0.75 * heel - 0.25 * ramp(0.2, 0, t)
  end
  local t, heel = (phase - STANCE) / (1 - STANCE), ramp(0.6, 1.15, 1)
  local lift = 0.1 * heel * (1 - ramp(0.2, 0.9, t)) + 0.05 * math.sin(math.pi * t)
  return reach * (ramp(0, 1, t) - 0.57),
    ANKLE_Y + lift,
    (0.75 * heel + 0.25) * ramp(1, 0.2, t) - 0.25
end

local clip, channels = { name = "walk", times = {}, channels = {} }, {}
local function key(name, path, value)
  if not channels[name .. path] then
    channels[name .. path] = { joint = JOINT[name], path = path, values = {} }
    table.insert(clip.channels, channels[name .. path])
  end
  local values, numbers = channels[name .. path].values, { value:unpack() }
  table.move(numbers, 1, #numbers, #values + 1, values)
end
local function bend(name, backwards)
  key(name, "rotation", fx.quat.axis_angle({ 1, 0, 0 }, backwards))
end

for i = 0, KEYS do
  local phase, bone = i / KEYS, (HIP_Y - ANKLE_Y) / 2
  local swing, hips =
    math.cos(2 * math.pi * phase), 0.902 - 0.024 * math.cos(4 * math.pi * (phase - 0.02))
  clip.times[i + 1] = phase * CYCLE_S
  key("hips", "translation", fx.vec3(0.012 * math.sin(2 * math.pi * phase), hips, 0))
  key("chest", "rotation", fx.quat.euler(0.05, 0.06 * swing, 0))
  bend("arm", 0.3 * swing)
  bend("forearm", 0.15 * swing - 0.3)
  for _, side in ipairs { -1, 1 } do
    local ahead, height, toes = stride((phase + (side < 0 and 0.5 or 0)) % 1)
    local knee = math.acos(math.min(fx.vec2(ahead, hips - height):length() / (2 * bone), 1))
    local thigh = -math.atan(ahead, hips - height) - knee
    bend("thigh" .. side, thigh)
    bend("shin" .. side, 2 * knee)
    bend("foot" .. side, toes - thigh - 2 * knee)
  end
end

return { meshes = b:meshes(), materials = MATERIALS, joints = joints, weigh = weigh, clip = clip }
