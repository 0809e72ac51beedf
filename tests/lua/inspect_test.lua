-- scene:inspect. In language.frag, pixel (px, py) of 8x4 has x = px + 0.5 and y = 3.5 - py.

local function line_of(file, comment)
  local number = 0
  for line in fx.read("inspect/" .. file):gmatch("([^\n]*)\n") do
    number = number + 1
    if line:match("[/-][/-] (.*)$") == comment then return number end
  end
  error("no line ends in " .. comment)
end

local function at(file, comment)
  return file .. ":" .. line_of(file, comment)
end

---Returns a function that asks about a line of language.frag, and the scene.
local function open_language(t)
  local scene = t:open("inspect/language.lua", { size = { 8, 4 } })
  return function(comment, value, more)
    local options = more or {}
    options.pixel, options.value = options.pixel or { 3, 1 }, value
    options.at = at(options.at or "language.frag", comment)
    return scene:inspect(options)
  end,
    scene
end

local function open_tiles(t)
  return t:open("inspect/tiles.lua", { size = { 128, 2 } })
end

fx.test("a value is that just after its line, at that pixel and moment", function(t)
  local ask, scene = open_language(t)
  t:equal(ask("h", "h"), 3 * 3.5 + 2.5)
  t:equal(ask("h", "h", { pixel = { 0, 3 } }), 3 * 0.5 + 0.5)
  scene:seek(2)
  t:equal(ask("h", "h"), 5 * 3.5 + 2.5)
  t:equal(ask("h", "vec3(TWICE(h), u_unread, dFdx(h))"), { 40, 7, 5 })
end)

fx.test("every variable in scope comes whole, whatever its type", function(t)
  local ask, x, y = open_language(t), 3.5, 2.5
  local seen = ask("types")
  t:near(seen.v_uv, { x / 8, y / 4 }, 1e-6)
  seen.v_uv, seen.color = nil, nil
  t:equal(seen, {
    gl_FragCoord = { x, y, 0.5, 1 },
    x = x,
    y = y,
    h = 3 * x + y,
    big = 3 * 100000001 - 2000000000,
    bits = { 0xffffffff - 3, 3 },
    flags = { true, true, true },
    turn = { x, 2, 3, 4, 5, y },
    COUNT = 3,
    powers = { x, x ^ 2, x ^ 3 },
    room = {
      lit = true,
      lamps = {
        { color = { x, x, x }, weights = { 1, y } },
        { color = { y, y, y }, weights = { x, 2 } },
      },
    },
    width_made = 4 * x,
  })
  t:equal(ask("types", "powers"), seen.powers)
  t:equal(ask("types", "room.lamps[1].weights[0] < 3.0"), false)
end)

fx.test("only the branch of an #if that is compiled has lines", function(t)
  local ask = open_language(t)
  t:equal(ask("taken", "h"), -13)
  t:fails(function()
    ask("skipped", "h")
  end, "holds no statement that is compiled")
end)

fx.test("random conditions and nested macros are read as the driver reads them", function(t)
  for seed = 1, 3 do
    local scene = t:open("inspect/conditions.lua", { size = { 1, 1 }, seed = seed })
    local by_driver = scene:inspect({ pixel = { 0, 0 } })[1].color
    local line = at("conditions.lua", "sum")
    t:equal(scene:inspect { pixel = { 0, 0 }, at = line, value = "color" }, by_driver)
    t:ok(by_driver[1] > 0 and by_driver[2] > 0)
  end
end)

fx.test("each turn of a loop can be seen, and the last is the default", function(t)
  local ask = open_language(t)
  for turn = 1, 5 do
    t:equal(ask("braceless", "sum", { turn = turn }), 3.5 * turn * (turn - 1) / 2)
  end
  t:equal(ask("braceless", "i"), 4)
  t:equal(ask("shadow", "h"), 9)
  t:equal(ask("some turns", "j", { turn = 2 }), 2)
  t:equal(ask("after loop", "vec2(sum, h)"), { 35 - 4, -13 })
  t:equal(ask("do", "n", { turn = 2 }), 4)
  t:fails(function()
    ask("braceless", "sum", { turn = 6 })
  end, "has no turn 6 at pixel 3,1, only 5")
end)

fx.test("branches without braces and cases that fall through keep their meaning", function(t)
  local ask = open_language(t)
  for _, case in ipairs { { 1, 0, 1106 }, { 2, 0, 1006 }, { 5, 0, 9 }, { 5, 3, 19 } } do
    t:equal(ask("calls", "n", { pixel = { case[1], case[2] } }), case[3])
  end
end)

fx.test("functions in includes are seen at each call, with what they return", function(t)
  local ask = open_language(t)
  t:equal(ask("square", "product", { at = "helpers.glsl", turn = 1 }), 1.5 ^ 2)
  local seen = ask("square", nil, { at = "helpers.glsl", turn = 2 })
  t:equal({ seen.x, seen.product, seen.h }, { 2.5, 2.5 ^ 2 })
  t:equal(ask("ramp", "return", { at = "helpers.glsl" }), 1.5 ^ 2 + 1)
  t:equal(ask("calls", "vec2(both, side)", { pixel = { 0, 1 } }), { 2.5 ^ 2, -1 })
end)

fx.test("a run ends at an early return, and at a discard", function(t)
  local ask = open_language(t)
  t:equal(ask("late", "color.a"), 1)
  t:fails(function()
    ask("late", "color.a", { pixel = { 6, 0 } })
  end, "is not reached at pixel 6,0")
  t:fails(function()
    ask("h", "h", { pixel = { 7, 0 } })
  end, "shows at pixel 7,0")
  t:equal(ask("gap", "gap", { pixel = { 7, 0 }, draw = 1 }), 0)
  t:fails(function()
    ask("types", "h", { pixel = { 7, 0 }, draw = 1 })
  end, "is not reached")
end)

fx.test("without a pixel, a value comes as an image of the whole frame", function(t)
  local _, scene = open_language(t)
  local image = scene:inspect { at = at("language.frag", "braceless"), value = "sum", turn = 3 }
  for x = 0, 6 do
    t:equal(image:pixel(x, x % 4), 3 * (x + 0.5))
  end
  local tiles = open_tiles(t):inspect { at = at("tiles.frag", "shade"), value = "shade" }
  for x, shade in pairs { [5] = 5, [90] = 90, [91] = 200.25, [105] = 0, [116] = 12 } do
    t:equal(tiles:pixel(x, 0), shade)
  end
end)

fx.test("a pixel's draws come with their lines, fates, uniforms and textures", function(t)
  local scene = open_tiles(t)
  local found = {}
  for i, draw in ipairs(scene:inspect { pixel = { 90, 1 } }) do
    found[i] = { draw.pass, draw.fate, draw.uniforms.u_tint, i > 1 and draw.line or nil }
  end
  t:equal(found, {
    { "trail", "drawn" },
    { "tiles", "drawn", 90, line_of("tiles.lua", "gathered") },
    { "tiles", "hidden", 1, line_of("tiles.lua", "behind") },
    { "tiles", "discarded", -1, line_of("tiles.lua", "cut out") },
    { "screen", "drawn", nil, line_of("tiles.lua", "copy") },
  })
  local under, over = table.unpack(scene:inspect { pixel = { 91, 0 }, pass = "tiles" })
  t:equal({ under.fate, under.depth, over.depth }, { "overdrawn", 0.5, 0.25 })
  t:equal(over.color, { 200.25 / 256, 0, 0, 1 })
  t:equal(over.uniforms.u_resolution, { 128, 2 })
  t:equal(under.uniforms.u_table:read():pixel(0, 0), 0)
  t:equal(over.uniforms.u_table:read():pixel(0, 0), 0.25)
end)

fx.test("the draw that shows is the one inspected, even among gathered ones", function(t)
  local scene, line = open_tiles(t), at("tiles.frag", "shade")
  for x, shade in pairs { [3] = 3, [90] = 90, [91] = 200.25, [99] = 99, [119] = 13 } do
    t:equal(scene:inspect { pixel = { x, 0 }, at = line, value = "shade" }, shade)
  end
end)

fx.test("the vertex stage runs for a chosen vertex and instance, or for the pixel's", function(t)
  local scene, line = open_tiles(t), at("tiles.vert", "column")
  local positions = fx.mesh.plane():data().positions
  for vertex = 0, 3 do
    local column = scene:inspect { at = line, value = "column", vertex = vertex, instance = 4 }
    t:equal(column, 110 + 4 * 3 + positions[3 * vertex + 1] + 0.5)
  end
  t:equal(scene:inspect { at = line, value = "gl_InstanceID", pixel = { 116, 0 } }, 2)
  t:equal(scene:inspect({ at = line, pixel = { 42, 0 } }).place, { 42, 0, 0 })
end)

fx.test("a cube's face, a clip plane, several outputs and a written depth are followed", function(t)
  local scene = t:open("inspect/faces.lua", { size = { 4, 4 } })
  local first, second = table.unpack(scene:inspect { pixel = { 3, 0 }, pass = "face" })
  t:equal({ first.fate, first.depth, first.color }, { "drawn", 0.25, { 3.5, 0.5, 0, 1 } })
  t:equal({ second.fate, second.depth }, { "hidden", 0.75 })
  t:equal(scene:inspect({ pixel = { 3, 0 }, pass = "again" })[1].fate, "hidden")
  t:equal(scene:inspect({ pixel = { 3, 0 }, pass = "other face" })[1].fate, "drawn")
  t:equal(#scene:inspect { pixel = { 0, 0 }, pass = "clipped" }, 0)
  local seen = scene:inspect { pixel = { 3, 0 }, pass = "clipped", at = at("faces.lua", "last") }
  t:equal({ seen.place, seen.more, seen.gl_FragDepth }, { { 3.5, 3.5, 0, 1 }, 7, 0.5 })
end)

fx.test("inline GLSL goes by its Lua line, and step takes in update's passes", function(t)
  local scene = open_tiles(t)
  scene:step(6)
  local asked = { pixel = { 9, 0 }, pass = "update", step = true, value = "amount" }
  asked.at = at("tiles.lua", "inline")
  t:equal(scene:inspect(asked), 7 * 9.5)
  t:equal(scene:tick(), 7)
end)

fx.test("a Shadertoy file keeps its own lines and names", function(t)
  local scene = t:open("inspect/toy.glsl", { size = { 4, 2 } })
  scene:seek(1.5)
  local seen = scene:inspect { pixel = { 1, 0 }, at = at("toy.glsl", "toy") }
  t:equal({ seen.uv, seen.packed }, { { 1.5 / 4, 1.5 / 2 }, 4 })
  t:equal(scene:inspect { pixel = { 1, 0 }, at = at("toy.glsl", "wave"), value = "t" }, 1.5)
end)

fx.test("inspecting changes neither the run nor its image", function(t)
  local inspected, plain = open_tiles(t), open_tiles(t)
  for _ = 1, 3 do
    inspected:inspect { pixel = { 91, 0 }, at = at("tiles.frag", "shade"), step = true }
    plain:step()
    t:equal(select(2, t:difference(inspected:image(), plain:image())), 0)
  end
  t:equal(inspected:texture("trail"):read():pixel(0, 0), 3)
  t:equal(inspected:texture("count"):read():pixel(1, 0), 1.5 * (1 + 2 + 3))
end)

fx.test("a bad question says what is wrong with it", function(t)
  local _, scene = open_language(t)
  local line = at("language.frag", "h")
  for text, options in pairs {
    ["did you mean 'pixel'"] = { pixle = { 0, 0 } },
    ["within 8x4"] = { pixel = { 8, 0 } },
    ["written as water.frag:12"] = { pixel = { 0, 0 }, at = "language.frag" },
    ["has code from 'age.frag'"] = { pixel = { 0, 0 }, at = "age.frag:32" },
    ["cannot evaluate 'sum'"] = { pixel = { 0, 0 }, at = line, value = "sum" },
    ["not a GLSL expression"] = { pixel = { 0, 0 }, at = line, value = "h); h = (1.0" },
    ["known: pass 1"] = { pixel = { 0, 0 }, pass = "sky" },
    ["give a pixel"] = { at = line },
  } do
    t:fails(function()
      scene:inspect(options)
    end, text)
  end
end)
