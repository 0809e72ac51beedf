local vec2, vec3, vec4, quat, mat4 = fx.vec2, fx.vec3, fx.vec4, fx.quat, fx.mat4
local QUARTER = math.pi / 2

fx.test("vectors are made as in GLSL", function(t)
  t:near(vec3(), { 0, 0, 0 }, 0)
  t:near(vec3(2), { 2, 2, 2 }, 0)
  t:near(vec4(vec2(1, 2), 3, 4), { 1, 2, 3, 4 }, 0)
  t:near(vec3({ 1, 2 }, 3), { 1, 2, 3 }, 0)
  t:near(vec2(vec4(1, 2, 3, 4)), { 1, 2 }, 0)
  t:fails(function()
    vec3(1, 2)
  end, "takes 3 numbers, got 2")
  t:fails(function()
    vec2(1, 2, 3)
  end, "takes 2 numbers, got 3")
  t:fails(function()
    vec3(1, nil, 3)
  end, "got nil")
end)

fx.test("components go by letter, index and swizzle", function(t)
  local v = vec4(1, 2, 3, 4)
  t:equal({ v.x, v.g, v[3], v.a, #v }, { 1, 2, 3, 4, 4 })
  t:near(v.wzx, { 4, 3, 1 }, 0)
  v.xy = v.yx
  v[4] = 9
  t:equal({ v:unpack() }, { 2, 1, 3, 9 })
  t:equal({ table.unpack(vec2(5, 6)) }, { 5, 6 })
  t:equal(vec3()[4], nil)
  t:fails(function()
    return vec2().z
  end, "no field 'z'")
  t:fails(function()
    return v:lenght()
  end, "did you mean 'length'?")
  t:fails(function()
    v.x = "1"
  end, "must be a number")
  t:fails(function()
    v[5] = 1
  end, "no component '5'")
end)

fx.test("operators take vectors, tables and numbers on either side", function(t)
  local v = vec3(1, 2, 4)
  t:near(v + { 1, 1, 1 }, { 2, 3, 5 }, 0)
  t:near(1 - v, { 0, -1, -3 }, 0)
  t:near(v * v, { 1, 4, 16 }, 0)
  t:near(8 / v, { 8, 4, 2 }, 0)
  t:near(-v, { -1, -2, -4 }, 0)
  t:ok(v == vec3(1, 2, 4) and v ~= vec3(1, 2, 5) and vec2(1, 2) ~= v)
  t:equal(tostring(vec2(1, 2.5)), "vec2(1, 2.5)")
  t:fails(function()
    return v + vec2()
  end, "fx.vec3 + fx.vec2")
end)

fx.test("vector methods follow their formulas", function(t)
  local v = vec3(2, 3, 6)
  t:equal(v:length(), 7)
  t:near(v:normalize(), { 2 / 7, 3 / 7, 6 / 7 })
  t:near(vec3():normalize(), { 0, 0, 0 }, 0)
  t:equal(v:dot({ 1, 2, 3 }), 26)
  t:near(v:cross({ 1, 2, 3 }), { -3, 0, 1 }, 0)
  t:equal(v:distance({ 2, 0, 2 }), 5)
  t:near(v:lerp({ 4, 3, 2 }, 0.25), { 2.5, 3, 5 }, 0)
  t:near({ v:min(3), v:max({ 5, 0, 0 }) }, { { 2, 3, 3 }, { 5, 3, 6 } }, 0)
  t:near(v, { 2, 3, 6 }, 0)
end)

fx.test("the in-place forms allocate nothing", function(t)
  local v, step, m, q = vec3(), vec3(1, 2, 3), mat4(), quat()
  local turn = quat.axis_angle({ 0, 1, 0 }, QUARTER)
  local function work()
    v:set(1, 1, 1):add(step, 2):scale(0.5)
    q:set(turn):multiply(q, turn)
    m:set():translate(v):rotate(turn):scale(2):multiply(m, m)
  end
  collectgarbage("stop")
  work()
  local before = collectgarbage("count")
  work()
  t:equal(collectgarbage("count"), before)
  t:near(v, { 1.5, 2.5, 3.5 }, 0)
  t:near(q * vec3(1, 0, 0), { -1, 0, 0 })
  t:near(m:point(0, 0, 0), { 1.5 + 7, 2.5 + 5, 3.5 - 3 }, 1e-5)
end)

fx.test("quaternions turn counter-clockwise, right to left", function(t)
  local about_x, about_y =
    quat.axis_angle({ 2, 0, 0 }, QUARTER), quat.axis_angle({ 0, 1, 0 }, QUARTER)
  t:near(about_x * vec3(0, 1, 0), { 0, 0, 1 })
  t:near(about_y * about_x * { 0, 1, 0 }, { 1, 0, 0 })
  t:near(quat.euler(QUARTER, QUARTER, 0), about_y * about_x)
  t:near(about_x * about_x:inverse(), quat())
  t:near(quat():slerp(about_y, 1 / 3), quat.axis_angle({ 0, 1, 0 }, QUARTER / 3))
  for _, to in ipairs({ { 0, 0.6, 0.8 }, { 1, 0, 0 }, { -1, 0, 0 } }) do
    t:near(quat.between({ 3, 0, 0 }, to) * vec3(1, 0, 0), to)
  end
  t:fails(function()
    quat.axis_angle({ 0, 0, 0 }, 1)
  end, "length above 0")
end)

fx.test("matrices are stored by column and apply right to left", function(t)
  local m = mat4.translation(1, 2, 3) * mat4.rotation({ 0, 0, 1 }, QUARTER) * mat4.scaling(2)
  t:equal({ m[13], m[14], m[15], m[16], #m }, { 1, 2, 3, 1, 16 })
  t:near(m:point({ 1, 0, 0 }), { 1, 4, 3 }, 1e-5)
  t:near(m:direction({ 1, 0, 0 }), { 0, 2, 0 }, 1e-5)
  t:near(m * vec4(1, 0, 0, 1), { 1, 4, 3, 1 }, 1e-5)
  t:near(m * m:inverse(), mat4(), 1e-5)
  t:equal(m:transpose()[4], 1)
  t:ok(mat4(m:unpack()) == m)
  t:fails(function()
    mat4.scaling(1, 0, 1):inverse()
  end, "no inverse")
  t:fails(function()
    m[17] = 0
  end, "1 to 16")
end)

fx.test("views, projections and mirrors send known points to known places", function(t)
  t:near(mat4.look_at({ 5, 1, 0 }, { 0, 1, 0 }):point(0, 2, -3), { 3, 1, -5 }, 1e-5)
  t:near(mat4.look_at({ 0, 5, 0 }, { 0, 0, 0 }):point(1, 0, -2), { 1, 2, -5 }, 1e-5)
  local lens = mat4.perspective(90, 2, 1, 10)
  t:near({ lens:point(2, 1, -1), lens:point(0, -10, -10) }, { { 1, 1, -1 }, { 0, -1, 1 } }, 1e-5)
  t:near(mat4.ortho(0, 4, 0, 2, 1, 3):point(4, 0, -3), { 1, -1, 1 }, 1e-5)
  t:near(mat4.reflection({ 0, 2, 0, -2 }):point(7, 4, 8), { 7, -2, 8 }, 1e-5)
  t:fails(function()
    mat4.perspective(90, 1, 0, 10)
  end, "above 0")
  t:fails(function()
    mat4.look_at({ 1, 1, 1 }, { 1, 1, 1 })
  end, "must differ")
end)

fx.test("noise is smooth, centred and within -1 to 1 in each dimension", function(t)
  for dimensions = 1, 3 do
    local sum, peak, steepest = 0, 0, 0
    for _ = 1, 4000 do
      local point = {}
      for axis = 1, dimensions do
        point[axis] = math.random() * 2000 - 1000
      end
      local value = fx.noise(table.unpack(point))
      point[dimensions] = point[dimensions] + 1e-4
      sum, peak = sum + value, math.max(peak, math.abs(value))
      steepest = math.max(steepest, math.abs(fx.noise(table.unpack(point)) - value) / 1e-4)
    end
    t:near(sum / 4000, 0, 0.03)
    t:ok(peak > 0.55 and peak <= 1 and steepest < 4)
  end
  t:ok(fx.noise(1) ~= fx.noise(2), "whole numbers must not all give 0")
  t:equal(fx.noise(vec2(3, 4)), fx.noise(3, 4))
  t:ok(math.abs(fx.noise(1e300, -1e19)) <= 1)
  t:fails(function()
    fx.noise(0 / 0)
  end, "finite")
end)

-- A snapshot: scenes lay themselves out by these values, which are promised never to change.
fx.test("noise keeps its values", function(t)
  t:equal(
    { fx.noise(0.5), fx.noise(-1.25, 7), fx.noise(3, 0.1, -40) },
    { 0x1.35d40597c40d1p-3, -0x1.8629eb231c974p-2, 0x1.e4d96cd270b48p-4 }
  )
end)
