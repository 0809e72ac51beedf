-- fx.debug. The camera shows 16 pixels to a metre, with the origin between pixels 31 and 32.
local debug = require("fx.debug")

local SIDE, RED = 64, { 1, 0, 0 }

local function draw(action, camera)
  local target = fx.texture.new { size = SIDE, depth = true }
  camera = camera or { position = { 0, 0, 5 }, target = { 0, 0, 0 }, ortho = 4 }
  action(fx.pass { target = target, camera = fx.camera(camera), clear = { 0, 0, 0 } })
  return target:read()
end

---How many pixels have red in them, and the box around those.
local function ink(image)
  local count, left, top, right, bottom = 0, SIDE, SIDE, -1, -1
  for y = 0, SIDE - 1 do
    for x = 0, SIDE - 1 do
      if image:pixel(x, y) > 0.5 then
        count, left, top = count + 1, math.min(left, x), math.min(top, y)
        right, bottom = math.max(right, x), math.max(bottom, y)
      end
    end
  end
  return { count, left, top, right, bottom }
end

fx.test("a line has its width in pixels, and its ends where they project", function(t)
  local image = draw(function(pass)
    debug.line(pass, { -1, 1, 0 }, { 0.5, 1, 0 }, { color = RED, width = 4 })
  end)
  t:equal(ink(image), { 24 * 4, 16, 14, 39, 17 })
end)

fx.test("a line that passes the camera keeps its width and its way", function(t)
  local image = draw(function(pass)
    debug.line(pass, { 0, -1, -4 }, { 0, -1, 10 }, { color = RED })
  end, { position = { 0, 0, 0 }, target = { 0, 0, -1 }, fov = 90 })
  t:equal(ink(image), { 2 * 24, 31, 32 + 32 // 4, 32, 63 })
end)

fx.test("what is in front hides a line, unless it is on top", function(t)
  for on_top, pixels in pairs { [false] = 2 * 16, [true] = 2 * 32 } do
    local image = draw(function(pass)
      pass:draw(fx.mesh.box(), fx.shader { fragment = "out vec4 c; void main() { c = vec4(0); }" })
      debug.line(pass, { -1, 0, 0 }, { 1, 0, 0 }, { on_top = on_top })
    end)
    t:equal(ink(image)[1], pixels)
  end
end)

fx.test("a box is hollow, and follows its transform", function(t)
  local image = draw(function(pass)
    debug.box(pass, { -1, 0, 0 }, { 0, 0.5, 1 }, { transform = fx.mat4.translation(1, 0, 0) })
  end)
  -- Four strokes 2 wide, of which each pair shares one pixel.
  t:equal(ink(image), { 2 * 2 * (16 + 8) - 4, 31, 23, 48, 32 })
end)

fx.test("axes are red, green and blue", function(t)
  local image = draw(function(pass)
    debug.axes(pass, { transform = fx.mat4.rotation({ 0, 1, 0 }, -math.pi / 4) })
  end)
  t:equal({ image:pixel(40, 32) }, { 1, 0, 0, 1 })
  t:equal({ image:pixel(32, 20) }, { 0, 1, 0, 1 })
  t:equal({ image:pixel(24, 32) }, { 0, 0, 1, 1 })
end)

fx.test("a wireframe has every edge of a list or a strip, and shows on its own surface", function(t)
  local corners = { -1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0 }
  for _, data in ipairs { { indices = { 1, 2, 3, 3, 2, 4 } }, { mode = "triangle_strip" } } do
    data.positions = corners
    local image = draw(function(pass)
      local mesh = fx.mesh.new(data)
      pass:draw(mesh, fx.shader { fragment = "out vec4 c; void main() { c = vec4(0); }" })
      debug.wireframe(pass, mesh, { width = 2 })
    end)
    for _, at in ipairs { { 16, 30 }, { 47, 30 }, { 30, 16 }, { 30, 47 }, { 24, 24 } } do
      t:equal(image:pixel(at[1], at[2]), 1)
    end
    t:equal(image:pixel(40, 24), 0)
  end
end)

fx.test("a label stands on its point, at its height in pixels", function(t)
  local found = ink(draw(function(pass)
    debug.text(pass, "H", { 1, -1, -20 }, { height = 10 })
  end))
  t:equal({ found[3], found[5] }, { 48 - 10, 47 })
  t:near((found[2] + found[4] + 1) / 2, 48, 0.6)
  t:equal(
    ink(draw(function(pass)
      debug.text(pass, "H", { 5, 7 })
    end))[3],
    7
  )
end)

fx.test("a plot spans its range, and leaves a gap for NaN", function(t)
  local image = draw(function(pass)
    local look = { position = { 0, 0 }, size = { 64, 64 }, min = 0, max = 8, color = { 0, 0, 1 } }
    debug.plot(pass, { 3, 3, 0 / 0, 5, 5 }, look)
  end)
  for x, y in pairs { [8] = 40, [56] = 24 } do
    t:equal({ image:pixel(x, y) }, { 0, 0, 1, 1 })
  end
  t:equal(select(3, image:pixel(32, 32)), 0)
end)

fx.test("bad arguments are refused by name", function(t)
  draw(function(pass)
    for text, call in pairs {
      ["did you mean 'width'"] = { debug.line, RED, RED, { widht = 1 } },
      ["'to'"] = { debug.line, RED },
      ["'mesh'"] = { debug.wireframe, {} },
      ["value 2 is not a number"] = { debug.plot, { 1, "2" } },
    } do
      t:fails(function()
        call[1](pass, table.unpack(call, 2))
      end, text)
    end
  end)
end)
