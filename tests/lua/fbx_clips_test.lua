-- The files are described in models/make_curves.lua. Their curves are sampled to 1 part in 10,000.
local HOLD = { loop = false }

local function test(name, body)
  for form, path in pairs({ text = "models/curves.fbx", binary = "models/curves_binary.fbx" }) do
    fx.test(("%s (%s FBX)"):format(name, form), function(t)
      local file = fx.mesh.load_parts(path)
      body(t, function(clip, seconds)
        return file.rig:pose(clip, seconds, HOLD)
      end, file)
    end)
  end
end

test("a take is a clip that starts at 0", function(t, _, file)
  t:equal(#file.clips, 8)
  t:equal(file.clips[3], { name = "cubic", duration = 2 })
end)

test("linear, step and cubic keys keep their shapes", function(t, pose)
  local function x(clip, seconds)
    return pose(clip, seconds):node("slider"):point(0, 0, 0).x
  end
  for share = 0.05, 1, 0.1 do
    t:near(x("linear", 2 * share), 4 * share)
    t:equal(x("step", 2 * share), 0)
    t:near(x("cubic", 2 * share) / (1 + 2 * share) ^ 3, 1, 2e-4)
    t:near(x("eased", 2 * share), 3 * share ^ 2 - 2 * share ^ 3, 2e-4)
  end
  t:equal(x("step", 2), 4)
  -- With one handle the whole span long, the time is 1 - (1 - u)^3 at the Bezier parameter u.
  for u = 0.1, 0.7, 0.2 do
    t:near(x("weighted", 2 * (1 - (1 - u) ^ 3)), 3 * u ^ 2 - 2 * u ^ 3, 2e-4)
  end
end)

test("a node spins twice between two keys, about its pivot", function(t, pose)
  for seconds = 0, 2, 0.13 do
    local angle = math.rad(90 + 360 * seconds)
    local edge = pose("spin", seconds):node("door"):point(3, 0, 0)
    t:near(edge, { 1 + 2 * math.cos(angle), 2 * math.sin(angle), 0 }, 1e-3)
  end
  t:near(pose():node("z first"):direction(1, 0, 0), { 0, 0, 1 })
end)

test("a skin follows a joint that ignores its parent's scale", function(t, pose)
  local corners = pose("reach", 2):mesh():data().positions
  t:near({ table.unpack(corners, 1, 9) }, { 0, 0, 5, 3, 1, 5, 2, 1, 5 }, 1e-5)
end)

test("a blend shape goes through its in-between", function(t, pose)
  local function corner(...)
    return { table.unpack(pose(...):mesh():data().positions, 10, 12) }
  end
  t:near(corner(), { 0.5, 0, 0 })
  t:near(corner("smile", 1), { 1, 0, 0 }, 1e-4)
  t:near(corner("smile", 1.5), { 1, 1, 0 }, 1e-4)
end)
