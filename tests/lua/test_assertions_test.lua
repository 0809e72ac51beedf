-- The assertions of `t`. Each is checked on what must fail, with Lua's own pcall.

local function refuses(t, text, method, ...)
  local ok, message = pcall(t[method], t, ...)
  assert(not ok, method .. " passed where it should have said: " .. text)
  assert(message:find(text, 1, true), message)
  assert(message:find "test_assertions_test.lua:%d+: ", message)
end

local function pixels(...)
  return fx.texture.new { size = { select("#", ...), 1 }, format = "r32f", data = { ... } }
end

fx.test("ok takes anything but false and nil", function(t)
  t:ok(0)
  refuses(t, "expected a true value, got false", "ok", false)
  refuses(t, "the note: expected a true value, got nil", "ok", nil, "the note")
end)

fx.test("equal compares contents and names the place that differs", function(t)
  t:equal({ a = { 1, 2.0 }, b = "x" }, { a = { 1.0, 2 }, b = "x" })
  refuses(t, "expected 0.3, got 0.30000000000000004", "equal", 0.1 + 0.2, 0.3)
  refuses(t, 'expected "1", got 1', "equal", 1, "1")
  refuses(
    t,
    "at a[2].b: expected 4, got 3",
    "equal",
    { a = { 1, { b = 3 } } },
    { a = { 1, { b = 4 } } }
  )
  refuses(t, "at extra: expected nil, got true", "equal", { extra = true }, {})
  refuses(t, "at [1]: expected false, got nil", "equal", {}, { false })
  refuses(t, "expected { 1, k = {} }, got nil", "equal", nil, { 1, k = {} })
end)

fx.test("equal ends on tables that hold themselves", function(t)
  local a, b = { n = 1 }, { n = 1 }
  a.again, b.again = a, b
  t:equal(a, b)
  b.n = 2
  refuses(t, "expected 2, got 1", "equal", a, b)
end)

fx.test("near is absolute, recurses, and fails on NaN", function(t)
  t:near({ 1, { 2.05 }, "a" }, { 1, { 2 }, "a" }, 0.1)
  t:near(1, 1 + 1e-7)
  refuses(t, "expected 1000000 within 0.5, got 1000001", "near", 1000001, 1000000, 0.5)
  refuses(t, "at [2]: expected 2 within 1e-06, got nil", "near", { 1 }, { 1, 2 })
  refuses(t, "got nan", "near", 0 / 0, 0 / 0, math.huge)
  refuses(t, "expected", "near", math.mininteger, math.maxinteger, 2)
  refuses(t, "tolerance must be", "near", 1, 1, -1)
  refuses(t, "expected value is nil", "near", nil, nil)
end)

fx.test("vectors, quaternions and matrices compare as their numbers", function(t)
  t:equal(fx.vec3(1, 2, 3), { 1, 2, 3 })
  t:near({ q = fx.quat() }, { q = { 0, 0, 0, 1.01 } }, 0.02)
  t:near(fx.mat4.translation(1, 2, 3), fx.mat4.translation(1, 2, 3.01), 0.02)
  refuses(t, "at [3]: expected 4", "near", fx.vec3(1, 2, 3), fx.vec3(1, 2, 4), 0.5)
  refuses(t, "at [3]: expected nil", "equal", fx.vec3(1, 2, 3), fx.vec2(1, 2))
  refuses(t, "at [13]: expected 0", "near", fx.mat4.translation(1, 0, 0), fx.mat4(), 0.5)
end)

fx.test("images compare by their pixels, at full precision", function(t)
  t:equal(pixels(1, 300):read(), pixels(1, 300):read())
  t:near(pixels(1, 300):read(), pixels(1, 300.5):read(), 0.6)
  refuses(
    t,
    "50% of the pixels differ, by up to 0.5",
    "equal",
    pixels(1, 300):read(),
    pixels(1, 300.5):read()
  )
  refuses(t, "expected 1x1, got 2x1", "equal", pixels(1, 2):read(), pixels(1):read())
  t:equal({ t:difference(pixels(0, 0, 0, 0), pixels(0, 0, 0.25, 0)) }, { 0.25, 0.25 })
end)

fx.test("fails wants an error that holds the text, and returns it", function(t)
  local function broken()
    error("100% wrong", 0)
  end
  t:equal(t:fails(broken, "0% w"), "100% wrong")
  refuses(t, 'expected an error with "right", got "100% wrong"', "fails", broken, "right")
  refuses(t, "expected an error, got none", "fails", function() end)
  refuses(t, "needs a function", "fails", nil)
end)

fx.test("finite finds a NaN that the GPU computed", function(t)
  local target = fx.texture.new { size = { 4, 2 }, format = "rgba32f" }
  t:finite(target)
  local shader = fx.shader {
    fragment = [[
      uniform float u_zero;
      out vec4 color;
      void main() { color = vec4(gl_FragCoord.x > 3.0 ? 1.0 / u_zero : 1.0); }
    ]],
  }
  fx.pass({ target = target }):fill(shader)
  refuses(t, "got 2 that are not; the first, at (3, 0)", "finite", target)
  refuses(t, "at list[2]: expected a finite number, got nan", "finite", { list = { 1, 0 / 0 } })
  refuses(t, "needs numbers or pixels", "finite", nil)
  refuses(t, "NaN or infinite pixel at (3, 0)", "snapshot", target, "never-saved")
end)

fx.test("finite sees every layer, the pictures in a table, and all of a pixel", function(t)
  local data = { 1, 2, 3, 4, 5, 1 / 0 }
  local cube = fx.texture.new { size = 1, cube = true, format = "r32f", data = data }
  local volume = fx.texture.new { size = { 1, 1, 6 }, format = "r32f", data = data }
  refuses(t, "in face 6", "finite", cube)
  refuses(t, "at maps[1]: expected finite pixels in slice 6", "finite", { maps = { volume } })
  refuses(t, "at [3]: expected a finite number", "finite", 1, 1, 0 / 0, 1)
end)

fx.test("a snapshot's name cannot leave its folder", function(t)
  for _, name in ipairs { "../up", "/tmp/x", "a/b", "a\\b", "..", ".hidden", "", "a\nb" } do
    refuses(t, "plain file name", "snapshot", pixels(1), name)
  end
  refuses(t, "needs a name", "snapshot", pixels(1), "a\0/../b")
  refuses(t, "kept for failures", "snapshot", pixels(1), "a.actual")
  refuses(t, "did you mean 'tolerance'", "snapshot", pixels(1), "a", { tolerence = 1 })
end)

fx.test("t:fails does not take the test file's name for the message", function(t)
  local function raise()
    error("boom")
  end
  refuses(t, "expected an error with", "fails", raise, "assertions")
  t:fails(raise, "assertions_test.lua:")
end)

fx.test("a misspelt method and a dot for a colon are pointed out", function(t)
  t:fails(function()
    t:eqaul(1, 1)
  end, "did you mean 'equal'?")
  t:fails(function()
    t:assert_that(true)
  end, "known: between, difference, equal, fails, finite, motion, near, ok, open, skip")
  t:fails(function()
    t.equal(1, 1)
  end, "write t:equal(...), with a colon")
end)
