-- Prints a walking figure as glTF, with the size of a game's crowd character: five limbs of six
-- joints each on a root, 4,800 triangles, four joints a vertex, and a clip of 30 keys a joint.
local gltf = dofile((arg[0]:gsub("[^/]*$", "../lua/models/gltf_writer.lua")))()

local JOINTS, RINGS, SIDES, KEYS = 6, 30, 16, 30

-- Where each starts, how far it reaches along y, its radius, and its swing in radians a joint.
local LIMBS = {
  { 0, 0.85, 0.9, 0.17, 0.01 },
  { -0.1, 0.95, -0.95, 0.08, 0.14 },
  { 0.1, 0.95, -0.95, 0.08, -0.14 },
  { -0.23, 1.5, -0.7, 0.05, -0.16 },
  { 0.23, 1.5, -0.7, 0.05, 0.16 },
}

local lists = { POSITION = {}, NORMAL = {}, JOINTS_0 = {}, WEIGHTS_0 = {}, indices = {} }
local root = gltf:node({ name = "root" })
local joints, places, channels = { root }, { { 0, 0, 0 } }, {}

local function append(list, ...)
  table.move({ ... }, 1, select("#", ...), #list + 1, list)
end

local function add_joints(x, y, reach, swing)
  local times, turns = {}, {}
  for key = 0, KEYS do
    local angle = swing * math.sin(2 * math.pi * key / KEYS)
    append(times, key / KEYS)
    append(turns, math.sin(angle / 2), 0, 0, math.cos(angle / 2))
  end
  for i = 0, JOINTS - 1 do
    local offset = i == 0 and { x, y, 0 } or { 0, reach / JOINTS, 0 }
    append(joints, gltf:node({ translation = offset }, i == 0 and root or joints[#joints]))
    append(places, { x, y + reach * i / JOINTS, 0 })
    append(channels, { joints[#joints], "rotation", times, turns })
  end
end

local function add_skin(x, y, reach, radius, first_joint)
  for ring = 0, RINGS do
    local along = ring / RINGS
    local girth, first = radius * math.sin(math.pi * along) ^ 0.3, #lists.POSITION // 3
    local joint, t = math.modf(along * (JOINTS - 3) * 0.999)
    local spline = { (1 - t) ^ 3, 3 * t ^ 3 - 6 * t ^ 2 + 4, 0, t ^ 3 }
    spline[3] = 6 - spline[1] - spline[2] - spline[4]
    for side = 0, SIDES - 1 do
      local angle = 2 * math.pi * side / SIDES * (reach > 0 and 1 or -1)
      append(
        lists.POSITION,
        x + girth * math.cos(angle),
        y + reach * along,
        girth * math.sin(angle)
      )
      append(lists.NORMAL, math.cos(angle), 0, math.sin(angle))
      for i = 1, 4 do
        append(lists.JOINTS_0, first_joint + math.floor(joint) + i - 1)
        append(lists.WEIGHTS_0, spline[i] / 6)
      end
      local a, b = first + side, first + (side + 1) % SIDES
      if ring > 0 then append(lists.indices, a - SIDES, a, b, a - SIDES, b, b - SIDES) end
    end
  end
end

for _, limb in ipairs(LIMBS) do
  local x, y, reach, radius, swing = table.unpack(limb)
  add_skin(x, y, reach, radius, #joints)
  add_joints(x, y, reach, swing)
end
local paint = gltf:add("materials", { pbrMetallicRoughness = { metallicFactor = 0 } })
gltf:node({ name = "walker", mesh = gltf:mesh(lists, paint), skin = gltf:skin(joints, places) })
gltf:clip("walk", channels)
io.write(gltf:text())
