-- Writes a model with one of each thing that can move. All its triangles face +z at rest.
-- Usage: lua5.4 tests/lua/models/make_moving.lua >tests/lua/models/moving.gltf
local gltf = dofile((arg[0]:gsub("[^/]*$", "gltf_writer.lua")))()

local HALF = math.sqrt(0.5)
local FACING = { 0, 0, 1, 0, 0, 1, 0, 0, 1 }
local TRIANGLE = { 0, 0, 0, 1, 0, 0, 0, 1, 0 }

local paint =
  gltf:add("materials", { name = "paint", pbrMetallicRoughness = { metallicFactor = 0 } })
local plain = gltf:mesh({ POSITION = TRIANGLE, NORMAL = FACING }, paint)
gltf:node({ name = "still", mesh = plain, translation = { -3, -3, 0 } })

-- A slider, which carries a camera and a lamp 1 m above it.
local slider = gltf:node({ name = "slider", mesh = plain })
local lens = { type = "perspective", perspective = { yfov = math.pi / 3, znear = 0.5, zfar = 50 } }
local tip = { name = "tip", translation = { 0, 1, 0 }, camera = gltf:add("cameras", lens) }
tip.extensions = { KHR_lights_punctual = { light = 0 } }
gltf:node(tip, slider)
gltf:node({ name = "sun", extensions = { KHR_lights_punctual = { light = 1 } } })
gltf.file.extensionsUsed = { "KHR_lights_punctual" }
local lights = { { type = "point", intensity = 10 }, { type = "directional", intensity = 500 } }
gltf.file.extensions = { KHR_lights_punctual = { lights = lights } }

local moves = { 0, 0, 0, 4, 0, 0, 4, 2, 0 }
gltf:clip("linear", {
  { slider, "translation", { 1, 3, 4 }, moves },
  { slider, "scale", { 3, 4 }, { 1, 1, 1, 3, 1, 1 } },
})
gltf:clip("step", { { slider, "translation", { 0.1, 0.3, 0.7 }, moves, "STEP" } })
-- x = t^3. The tangents that lead out of the clip are not to be used.
local cube = { 9, 9, 9, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 0, 9, 9, 9 }
gltf:clip("cubic", { { slider, "translation", { 1, 3 }, cube, "CUBICSPLINE" } })
-- A quarter turn about z, whose second key has the sign that leads the long way round.
gltf:clip("turn", { { slider, "rotation", { 0, 1 }, { 0, 0, 0, 1, 0, 0, -HALF, -HALF } } })
local eased = { 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0 }
gltf:clip("eased turn", { { slider, "rotation", { 0, 1 }, eased, "CUBICSPLINE" } })

-- An arm along x, drawn at twice the size of its mesh, with an elbow at 1. Its corners follow the
-- shoulder, the elbow and both. The first target lengthens it, and the second tilts it.
local shoulder = gltf:node({ name = "shoulder", scale = { 2, 2, 2 } })
local elbow = gltf:node({ name = "elbow", translation = { 1, 0, 0 } }, shoulder)
local arm = gltf:node({
  name = "arm",
  translation = { 100, 0, 0 }, -- a skin ignores its own node
  skin = gltf:skin({ shoulder, elbow }, { { 0, 0, 0 }, { 1, 0, 0 } }),
  mesh = gltf:mesh({
    POSITION = { 0, 0, 0, 2, 0, 0, 1, 1, 0 },
    NORMAL = FACING,
    JOINTS_0 = { 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0 },
    WEIGHTS_0 = { 1, 0, 0, 0, 1, 0, 0, 0, 0.5, 0.5, 0, 0 },
    targets = {
      { POSITION = { 0, 0, 0, 1, 0, 0, 0, 0, 0 } },
      { POSITION = { 0, 0, 0, 0, 0, 0, 0, 0, -1 }, NORMAL = { 0, 1, 0, 0, 1, 0, 0, 1, 0 } },
    },
  }, paint),
})
local bend = { elbow, "rotation", { 0, 1 }, { 0, 0, 0, 1, 0, 0, HALF, HALF } }
gltf:clip("bend", { bend })
gltf:clip("stretch", { bend, { arm, "weights", { 0, 1 }, { 0, 0, 1, 0.5 } } })

-- A triangle that eight joints share equally, under a node that mirrors it. Joint i rises by i.
local mirror = gltf:node({ name = "mirror", scale = { -1, 1, 1 }, translation = { -1, -2, 0 } })
local joints, places, rises = {}, {}, {}
for i = 1, 8 do
  joints[i], places[i] = gltf:node({ name = "leg" }, mirror), { 0, 0, 0 }
  rises[i] = { joints[i], "translation", { 0, 1 }, { 0, 0, 0, 0, i, 0 } }
end
local eighths =
  { 0.125, 0.125, 0.125, 0.125, 0.125, 0.125, 0.125, 0.125, 0.125, 0.125, 0.125, 0.125 }
gltf:node({
  name = "octopus",
  skin = gltf:skin(joints, places),
  mesh = gltf:mesh({
    POSITION = TRIANGLE,
    NORMAL = FACING,
    JOINTS_0 = { 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3 },
    JOINTS_1 = { 4, 5, 6, 7, 4, 5, 6, 7, 4, 5, 6, 7 },
    WEIGHTS_0 = eighths,
    WEIGHTS_1 = eighths,
  }, paint),
})
gltf:clip("rise", rises)

io.write(gltf:text())
