-- fx.sound, by reading the mix.
local function open(t, on_load, on_update)
  return t:open(
    "sound/stage.lua",
    { size = { 512, 2 }, set = { load = on_load, update = on_update } }
  )
end

local function sides(mix, seconds)
  return mix:samples { from = seconds, to = seconds + 1 / 48000 }
end

fx.test("a sound played in update n starts at sample 800 n, on both sides at its gain", function(t)
  local scene = open(
    t,
    "s = fx.sound.new { samples = { 1, -0.5, 0.25 }, rate = 48000 }",
    "if fx.tick == 3 then s:play { gain = 0.5 } end"
  )
  local mix, expected = scene:sound(0.1), {}
  for i = 1, 4800 do
    expected[i] = ({ 0.5, -0.25, 0.125 })[i - 2400] or 0
  end
  t:equal(mix:samples { channel = 1 }, expected)
  t:equal(mix:samples { channel = 2 }, expected)
  t:equal({ scene:tick(), mix.rate, mix.channels, mix.duration }, { 6, 48000, 2, 0.1 })
end)

fx.test("delay, offset, loop and stereo place each sample", function(t)
  local mix = open(
    t,
    [[fx.sound.new { samples = { 1, -1, 2, -2, 3, -3 }, channels = 2 }
      :play { delay = 2 / 48000, offset = 1 / 48000, loop = true }]]
  ):sound(7 / 48000)
  t:equal(mix:samples { channel = 1 }, { 0, 0, 2, 3, 1, 2, 3 })
  t:equal(mix:samples { channel = 2 }, { 0, 0, -2, -3, -1, -2, -3 })
end)

fx.test("another rate or pitch gives the true sine, across ticks and a loop's seam", function(t)
  for _, case in ipairs { { 44100, 1 }, { 8000, 1.5 }, { 96000, 1 }, { 48000, 2.3 } } do
    local rate, pitch = table.unpack(case)
    local play = ("tone(1000, 0.01, 1, %d):play { pitch = %g, loop = true }"):format(rate, pitch)
    local expected = {}
    for i = 1, 2400 do
      expected[i] = math.sin(2 * math.pi * 1000 * pitch * (i - 1) / 48000)
    end
    t:near(open(t, play):sound(0.05):samples { channel = 1 }, expected, 0.001, play)
  end
end)

fx.test("what a high pitch takes past 24 kHz is not folded back", function(t)
  t:between(
    open(t, "tone(18000, 0.01, 1):play { pitch = 2, loop = true }"):sound(0.05):peak(),
    0,
    0.001
  )
end)

fx.test("a placed sound halves with twice the distance, and is on the camera's side", function(t)
  local function heard(position, camera)
    local code = [[fx.camera { position = { 0, 0, 0 }, target = { %s } }
      level(1, 0.1):play { position = { %s } }]]
    return sides(open(t, code:format(camera or "0, 0, -1", position)):sound(0.01), 0)
  end
  t:near(heard("0, 0, -0.2"), { 1, 1 }, 1e-6)
  t:near(heard("0, 0, -2"), { 0.5, 0.5 }, 1e-6)
  t:near(heard("0, 0, -4"), { 0.25, 0.25 }, 1e-6)
  local right = heard("2, 0, 0")
  t:ok(right[2] > 3 * right[1])
  t:near(right[1] ^ 2 + right[2] ^ 2, 2 * 0.5 ^ 2, 1e-6)
  t:near(heard("2, 0, 0", "0, 0, 1"), { right[2], right[1] }, 1e-6)
end)

fx.test("the listener follows its camera, and may be another", function(t)
  local scene = open(
    t,
    [[camera = fx.camera { position = { 0, 0, 2 } }
      level(1, 1):play { position = { 0, 0, 0 } }]],
    [[if fx.tick == 2 then camera.position = { 0, 0, 4 } end
      if fx.tick == 4 then fx.sound.listen(fx.camera { position = { 0, 0, 8 } }) end]]
  )
  local mix = scene:sound(0.1)
  for tick, gain in pairs { [2] = 0.5, [2.5] = 0.375, [3] = 0.25, [5] = 0.125 } do
    t:near(sides(mix, tick / 60), { gain, gain }, 1e-5)
  end
end)

fx.test("changing and stopping a voice makes no click", function(t)
  local scene = open(
    t,
    "state.voice = tone(100, 0.01, 1):play { loop = true }",
    [[if fx.tick == 2 then fx.sound.set(state.voice, { gain = 0.2, pitch = 2 }) end
      if fx.tick == 7 then fx.sound.stop(state.voice) end
      state.playing = fx.sound.playing(state.voice)]]
  )
  scene:step(1)
  t:ok(scene:state().playing)
  local mix = scene:sound(0.15)
  local samples = mix:samples { channel = 1 }
  for i = 2, #samples do
    t:near(samples[i], samples[i - 1], 2 * math.pi * 200 / 48000 + 1 / 800)
  end
  t:near(mix:rms { from = 2 / 60, to = 5 / 60 }, 0.2 / math.sqrt(2), 1e-3)
  t:equal(mix:peak { from = 7 / 60 }, 0)
  t:equal(scene:state().playing, false)
end)

fx.test("a seek, forward or back, resumes in the middle of a sound", function(t)
  local on_load = "s = tone(441, 0.5, 0.5, 22050)"
  local on_update = "if fx.tick % 7 == 0 then s:play { pitch = 0.5 + math.random() } end"
  local whole = open(t, on_load, on_update):sound(1)
  local scene = open(t, on_load, on_update)
  for _, from in ipairs { 0.75, 0.25, 0.9, 0.5 } do
    scene:seek(from)
    t:equal(scene:sound(0.05):samples(), whole:samples { from = from, to = from + 0.05 })
  end
  t:ok(whole:rms { from = 0.25 } > 0.2)
end)

local function row(image, y, first, last)
  local bytes = {}
  for x = first, last do
    bytes[#bytes + 1] = math.floor(255 * image:pixel(x, y) + 0.5)
  end
  return bytes
end

fx.test("the spectrum has Shadertoy's bytes, whenever it is first asked for", function(t)
  local play = "tone(64 * 48000 / 2048, 0.1, 0.01):play { loop = true }"
  for _, code in ipairs { play, play .. " spectrum = fx.sound.spectrum()" } do
    local scene = open(t, code)
    t:equal(row(scene:image(), 1, 63, 65), { 0, 0, 0 })
    t:equal(row(scene:image(), 0, 0, 1), { 128, 128 })
    scene:seek(2)
    t:equal(row(scene:image(), 1, 61, 67), { 0, 94, 152, 169, 152, 94, 0 })
    scene:seek(0)
    t:equal(row(scene:image(), 1, 64, 64), { 0 })
  end
end)

fx.test("the spectrum falls by 0.8 a tick, and the waveform is the latest samples", function(t)
  local scene = open(t, "tone(1500, 1, 0.01):play() level(0.5, 1.5):play { delay = 1.5 }")
  scene:seek(1.05)
  local before = row(scene:image(), 1, 64, 64)[1]
  scene:step(10)
  t:near(before - row(scene:image(), 1, 64, 64)[1], -255 * 200 * math.log(0.8, 10) / 70, 1)
  scene:seek(2)
  t:equal(row(scene:image(), 0, 510, 511), { 192, 192 })
end)

fx.test("a band's level holds only what is in the band", function(t)
  local mix = open(t, "tone(500, 0.5, 0.4):play() tone(5000, 0.5, 0.1):play()"):sound(0.5)
  t:near(mix:rms(), math.sqrt((0.4 ^ 2 + 0.1 ^ 2) / 2), 1e-5)
  t:near(mix:rms { high = 1000 }, 0.4 / math.sqrt(2), 0.001)
  t:near(mix:rms { low = 4000, high = 6000 }, 0.1 / math.sqrt(2), 0.001)
end)

fx.test("an image's pixels can be the samples, and fx.cache keeps a sound", function(t)
  local texture = fx.texture.new { size = { 2, 1 }, format = "rgba32f" }
  fx.pass { target = texture, clear = { 0.25, -0.5, 1, 1 } }
  local sound = fx.sound.new { samples = texture:read(), channels = 2 }
  t:equal(sound:samples(), { 0.25, -0.5, 0.25, -0.5 })
  local code = "fx.cache('s', fx.sound.new, { samples = { 0.5 } }):play()"
  t:equal(open(t, code):sound(1 / 48000):samples(), { 0.5, 0.5 })
end)

fx.test("mistakes are named", function(t)
  local sound = fx.sound.new { samples = { 0 } }
  for text, call in pairs {
    ["'samples' is required"] = { fx.sound.new, {} },
    ["'samples' is empty"] = { fx.sound.new, { samples = {} } },
    ["sample 2 is not finite"] = { fx.sound.new, { samples = { 0, 0 / 0 } } },
    ["sample 1 must be a number"] = { fx.sound.new, { samples = { "1" } } },
    ["an even number"] = { fx.sound.new, { samples = { 0 }, channels = 2 } },
    ["'rate'"] = { fx.sound.new, { samples = { 0 }, rate = 0 } },
    ["did you mean 'gain'"] = { sound.play, sound, { gian = 1 } },
    ["'pitch' must be"] = { sound.play, sound, { pitch = 0 } },
    ["'gain' must be"] = { sound.play, sound, { gain = -1 } },
    ["takes no 'pan'"] = { sound.play, sound, { pan = 1, position = { 0, 0, 0 } } },
    ["that sound:play returned"] = { fx.sound.stop, sound },
    ["within the sound's"] = { sound.rms, sound, { to = 1 } },
  } do
    t:fails(function()
      call[1](table.unpack(call, 2))
    end, text)
  end
  t:fails(function()
    open(t, "function draw() level(1, 1):play() end"):image()
  end, "while loading or in fx.update")
end)
