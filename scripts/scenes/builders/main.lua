-- A house, a tree and a line of poles from the builders, with the sky's light baked around them.
local bake = require("fx.bake")
local builder = require("fx.builder")
local facade = require("fx.facade")
local lighting = require("fx.lighting")
local material = require("fx.material")
local picture = require("fx.picture")
local pole = require("fx.pole")
local tree = require("fx.tree")
local wires = require("fx.wires")

fx.param("style", "casement", { choices = { "sash", "casement", "modern" } })
fx.param("roof", "mansard", { choices = { "flat", "pitched", "mansard" } })
fx.param("storeys", 3, { min = 1, max = 4, step = 1 })

local SKY = { sky = 2000, sun = 2500, ev100 = 9.6, fog_start = 150 }

local function build()
  local b, params = builder.new(), fx.params
  b:push(fx.mat4.translation(-7, 0, 0))
  facade.build(b, { style = params.style, roof = params.roof, storeys = params.storeys, depth = 7 })
  b:pop()
  tree.build(b, { position = { 5, 0, 0 }, seed = fx.seed + 1 })
  local left = pole.build(b, { position = { -11, 0, 4 }, turn = math.pi / 2, lamp = true })
  local right = pole.build(b, { position = { 11, 0, 4 }, turn = math.pi / 2, transformer = true })
  b:box({ color = { 0.3, 0.29, 0.27 } }, { -13, -0.15, -8 }, { 13, 0, 5 }, 0.03)
  local meshes = b:meshes()
  meshes.wires = wires.mesh(pole.wires(left, right))
  return meshes
end

-- `fx.cache` keeps the meshes until the code or the parameters that made them change.
local meshes = fx.cache("meshes", build)
local land, wire_shader, foliage = fx.mesh.plane { size = 2000 }, wires.shader(), tree.foliage()
local paint = material.new { color = { 1, 1, 1 } }
local glass = material.new { color = { 1, 1, 1 }, roughness = 0.05 }
local asphalt = material.new { color = { 0.1, 0.1, 0.1 }, roughness = 0.9 }

local function draw_things(pass)
  paint:draw(pass, meshes.main)
  glass:draw(pass, meshes.glass)
  foliage:draw(pass, meshes.leaves)
end

local light = lighting.new(SKY)
light:cast_shadows(draw_things, { center = { 0, 5, 0 }, radius = 18 })
light:use(bake.new(light, draw_things, { min = { -22, 0, -16 }, max = { 22, 17, 14 } }):volume(0.4))

local camera = fx.camera { position = { 9, 4, 26 }, target = { 0, 6, 0 }, fov = 36 }
local film = picture.new { contrast = 1.35 }

function fx.draw()
  local pass = film:begin(camera, light.uniforms)
  draw_things(pass)
  asphalt:draw(pass, land, 0, -0.15, 0)
  light:draw_sky(pass)
  pass:draw(meshes.wires, wire_shader)
  film:finish()
end
