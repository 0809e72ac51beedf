local gpu = require("gpu")

local function sample(texture, expression, type)
  local shader = gpu.shader("uniform " .. (type or "sampler2D") .. " u_t;", expression)
  return gpu.evaluate(shader, { u_t = texture })
end

fx.test(
  "data is top row first, pixel (0, 0) the top left, and uv (0, 0) the bottom left",
  function(t)
    local texture = fx.texture.new { size = 2, format = "r32f", data = { 1, 2, 3, 4 } }
    t:equal(gpu.pixel(texture, 1, 0), { 2, 0, 0, 1 })
    t:equal(sample(texture, "texture(u_t, vec2(0.25))")[1], 3)
    texture:write { 5, 6, 7, 8 }
    t:equal(gpu.pixel(texture, 0, 1)[1], 7)
    t:fails(function()
      texture:write { 1, 2, 3 }
    end, "a list of 4 numbers")
    t:fails(function()
      texture:read():pixel(2, 0)
    end, "outside an image of 2x2")
  end
)

fx.test("every colour format starts at zero and can be drawn into", function(t)
  local shader = gpu.shader("", "vec4(0.25)")
  for format in
    ("rgba8 r8 rg8 r16 rg16 rgba16 r16f rg16f rgba16f r32f rg32f rgba32f r11g11b10f"):gmatch("%S+")
  do
    local texture = fx.texture.new { size = 3, format = format }
    t:equal({ texture.format, gpu.pixel(texture)[1] }, { format, 0 })
    t:near(gpu.evaluate(shader, nil, { target = texture })[1], 0.25, 0.002, format)
  end
end)

fx.test("an sRGB target stores encoded values and samples as linear ones", function(t)
  local texture = gpu.target { format = "srgba8" }
  local stored = gpu.evaluate(gpu.shader("", "vec4(0.5)"), nil, { target = texture })
  t:near(stored[1], 1.055 * 0.5 ^ (1 / 2.4) - 0.055, 1 / 255)
  t:near(sample(texture, "texture(u_t, vec2(0.5))")[1], 0.5, 0.005)
end)

fx.test("a new texture is clamped and linear, and a sampler changes that for one use", function(t)
  local texture = fx.texture.new { size = { 2, 1 }, format = "r32f", data = { 0, 1 } }
  local reads = "vec4(texture(u_t, vec2(1.25, 0)).r, texture(u_t, vec2(0.375, 0)).r, 0, 0)"
  t:near(sample(texture:sampler { wrap = "repeat", filter = "nearest" }, reads), { 0, 0, 0, 0 })
  t:near(sample(texture, reads), { 1, 0.25, 0, 0 }, 0.005)
end)

fx.test("mipmaps follow a change, until a pass draws into one", function(t)
  local texture =
    fx.texture.new { size = 2, format = "r32f", data = { 0, 0, 4, 4 }, mipmaps = true }
  local smallest = "textureLod(u_t, vec2(0.5), 1.0)"
  t:equal(sample(texture, smallest)[1], 2)
  fx.pass { target = texture, clear = { 8, 0, 0 } }
  t:equal(sample(texture, smallest)[1], 8)
  fx.pass { target = texture, mip = 1, clear = { 3, 0, 0 } }
  fx.pass { target = texture, clear = { 5, 0, 0 } }
  t:equal({ gpu.pixel(texture)[1], gpu.pixel(texture, 0, 0, { mip = 1 })[1] }, { 5, 3 })
end)

fx.test("swapping lets a simulation feed on itself through one set of uniforms", function(t)
  local now, next = gpu.target(), gpu.target()
  local step = gpu.shader("uniform sampler2D u_t;", "2.0 * texture(u_t, vec2(0.5)) + 1.0")
  local u = fx.uniforms { u_t = now }
  for _ = 1, 5 do
    fx.pass { target = next }:fill(step, u)
    now:swap(next)
  end
  t:equal(gpu.pixel(now)[1], 2 ^ 5 - 1)
  t:fails(function()
    fx.pass { target = now }:fill(step, u)
  end, "samples the pass's own target")
  t:fails(function()
    now:swap(gpu.target { size = 2 })
  end, "differ in size")
end)

fx.test(
  "a cube map drawn face by face shows each direction where a shader looks for it",
  function(t)
    local cube = gpu.target { size = 32, cube = true, depth = true }
    local camera = fx.camera { position = { 5, 0, 0 } }
    local shader = gpu.shader(
      "in vec3 v_position; uniform vec3 u_camera;",
      "vec4(normalize(v_position - u_camera), 1)"
    )
    for face = 1, 6 do
      fx.pass { target = cube, face = face, camera = camera }
        :draw(fx.mesh.box { size = 2 }, shader, 5, 0, 0)
    end
    for _, direction in ipairs {
      { 3, 1, 2 },
      { -3, 1, 2 },
      { 1, 3, 2 },
      { 1, -3, 2 },
      { 1, 2, 3 },
      { 1, 2, -3 },
    } do
      local seen = sample(
        cube,
        ("texture(u_t, vec3(%d, %d, %d))"):format(table.unpack(direction)),
        "samplerCube"
      )
      t:near({ table.unpack(seen, 1, 3) }, fx.vec3(table.unpack(direction)):normalize(), 0.01)
    end
    t:fails(function()
      fx.pass { target = cube }
    end, "which 'face'")
  end
)

fx.test("a 3D texture takes its slices in order, and each can be a target", function(t)
  local volume = fx.texture.new { size = { 1, 1, 2 }, format = "r32f", data = { 2, 4 } }
  t:near(sample(volume, "texture(u_t, vec3(0.5))", "sampler3D")[1], 3)
  fx.pass { target = volume, slice = 2, clear = { 8, 0, 0 } }
  t:equal({ gpu.pixel(volume)[1], gpu.pixel(volume, 0, 0, { slice = 2 })[1] }, { 2, 8 })
end)

fx.test("a depth buffer can be read, sampled and compared with", function(t)
  local target = gpu.target { depth = true }
  t:equal(gpu.pixel(target.depth)[1], 1)
  fx.pass { target = target }:draw(gpu.square(), fx.shader(), 0, 0, -0.5)
  t:near(gpu.pixel(target.depth)[1], 0.25)
  local compare = "vec4(texture(u_t, vec3(0.5, 0.5, 0.2)), texture(u_t, vec3(0.5, 0.5, 0.3)), 0, 0)"
  t:equal(sample(target.depth, compare, "sampler2DShadow"), { 1, 0, 0, 0 })

  local alone = gpu.target { format = "depth" }
  fx.pass { target = alone }:draw(gpu.square(), fx.shader(), 0, 0, 0.5)
  t:near(sample(alone, "texture(u_t, vec2(0.5))")[1], 0.75)
end)

fx.test("a multisampled target resolves an edge to its coverage", function(t)
  local target = gpu.target { format = "rgba16f", samples = 4, depth = true }
  fx.pass { target = target, clear = { 0, 0, 0 } }
    :draw(gpu.square(), gpu.shader("", "vec4(1)"), 1, 0, 0)
  t:near(gpu.pixel(target)[1], 0.5, 0.01)
end)

fx.test("mistakes in the options are named", function(t)
  for text, options in pairs {
    ["unknown option 'fromat' (did you mean 'format'?)"] = { fromat = "r8" },
    ["unknown format 'rgba16F' (did you mean 'rgba16f'?)"] = { format = "rgba16F" },
    ["'size' must be whole pixels"] = { size = { 0, 4 } },
    ["not both"] = { size = 4, scale = 1 },
    ["must be square"] = { size = { 2, 4 }, cube = true },
  } do
    t:fails(function()
      fx.texture.new(options)
    end, text)
  end
end)

fx.test("a mipmap of an odd side takes one linear sample at each texel's centre", function(t)
  local data = { 1, 2, 4, 8, 16 }
  local texture = fx.texture.new { size = { 5, 1 }, format = "r32f", mipmaps = true, data = data }
  -- The two centres lie at 1.25 and 3.75 of the five texels.
  local half = texture:read { mip = 1 }
  t:near(
    { half:pixel(0, 0), (half:pixel(1, 0)) },
    { 0.25 * 1 + 0.75 * 2, 0.75 * 8 + 0.25 * 16 },
    1e-3
  )
end)

fx.test("new textures call the collector in step with the memory in use, not each time", function(t)
  local function mebibyte()
    return fx.texture.new { size = 512 }
  end
  local kept, dropped = {}, setmetatable({}, { __mode = "v" })
  for i = 1, 48 do
    kept[i] = mebibyte()
  end
  collectgarbage()
  local collections, waiting, most_waiting = 0, 0, 0
  for i = 1, 96 do
    dropped[i] = mebibyte()
    local before = waiting
    waiting = 0
    for _ in pairs(dropped) do
      waiting = waiting + 1
    end
    collections = collections + (waiting <= before and 1 or 0)
    most_waiting = math.max(most_waiting, waiting)
  end
  -- One is due after a quarter of the memory in use: 12 MiB at least, and a third of what is kept.
  t:ok(collections <= 96 / 12, collections .. " collections")
  t:ok(most_waiting <= #kept / 3 + 2, most_waiting .. " dropped textures waited")
end)

fx.test("a prefetch changes nothing that is read, before or after the texture changes", function(t)
  for _, format in ipairs { "rgba8", "rgba16f", "rgba32f" } do
    local data = { 0, 1, 0, 1, 1, 0, 0, 1 }
    local texture = fx.texture.new { size = { 1, 2 }, format = format, data = data, depth = true }
    texture:prefetch()
    t:equal(texture:read():data(), data)
    fx.pass { target = texture, clear = { 0, 0, 1 } }
    t:equal(texture:read():data(), { 0, 0, 1, 1, 0, 0, 1, 1 })
    texture.depth:prefetch()
    t:equal(texture.depth:read():pixel(0, 1), 1)
  end
end)
