fx.test("a lone fragment shader is a scene", function(t)
  local scene = t:open("rings.frag", { size = { 64, 64 } })
  scene:seek(2)
  local radius = fx.vec2(8.5 / 64, 55.5 / 64):distance({ 0.5, 0.5 })
  t:near(
    { scene:image():pixel(8, 8) },
    { 55.5 / 64, 0.5 + 0.5 * math.cos(20 * radius - 2), 0.2, 1 },
    0.01
  )
  t:snapshot(scene, "rings")
end)

fx.test("so is a Shadertoy export", function(t)
  local scene = t:open("toy.json", { size = { 64, 64 } })
  scene:seek(2)
  t:near({ scene:image():pixel(8, 8) }, { 8.5 / 64, 55.5 / 64, 0.2, 1 }, 0.01)
end)
