-- A small white light before a black sky, through a 50 mm lens. It can move sideways, as can the camera.
local depth_of_field, motion_blur = require("fx.depth_of_field"), require("fx.motion_blur")
fx.param("distance", 10.0)
fx.param("focus", 2.0)
fx.param("f_stop", 2.0)
fx.param("size", 1.0, { help = "In 1/100 of the image's height" })
fx.param("speed", 0.0, { help = "In heights of the image a second" })
fx.param("wall", 0.0, { help = "The distance of a black wall over the left half, or 0" })
fx.param("blades", 0)
local blades = fx.params.blades > 0 and fx.params.blades or nil
local lens, blur = depth_of_field.new { blades = blades }, motion_blur.new { shutter = 1 / 50 }
local camera =
  fx.camera { position = { 0, 0, 0 }, target = { 0, 0, -1 }, fov = depth_of_field.fov(50) }
local image = fx.texture.new { format = "rgba16f", depth = true }
local box = fx.mesh.box()
local flat = fx.shader {
  fragment = "uniform float u_light; out vec4 color; void main() { color = vec4(u_light); }",
}

function fx.draw()
  local p = fx.params
  local height = p.distance * 24 / 50
  local position, side = { p.speed * height * fx.time, 0, -p.distance }, height * p.size / 100
  local function draw(pass)
    pass:draw(box, flat, { u_light = 1 }, position, { side, side, 1e-3 })
  end
  local pass = fx.pass { target = image, camera = camera, clear = { 0, 0, 0 }, name = "sharp" }
  draw(pass)
  if p.wall > 0 then pass:draw(box, flat, { u_light = 0 }, -5, 0, -p.wall, { 10, 10, 1e-3 }) end
  lens.focus, lens.f_stop = p.focus, p.f_stop
  lens:apply(image, camera)
  if p.speed ~= 0 then
    blur:add {
      draw = draw,
      position = position,
      radius = side,
      velocity = { p.speed * height, 0, 0 },
    }
  end
  blur:apply(image, camera)
  fx.pass({ target = image, name = "result" }):instances(0, box, flat, { u_light = 0 })
end
