-- Leaves a near, white picture on the screen for a tick, and then draws what `mode` names.
fx.param("mode", "nothing")
local function red(options, statement)
  options.fragment = ("out vec4 c; void main() { %s c = vec4(0.2, 0, 0, 1); }"):format(
    statement or ""
  )
  return fx.shader(options)
end
local white = fx.shader { fragment = "out vec4 c; void main() { c = vec4(1); }" }
local wall = fx.mesh.box { size = { 4, 4, 0.1 } }
local fills = {
  fill = red {},
  add = red { blend = "add" },
  discard = red({}, "if (gl_FragCoord.x > 1.0) discard;"),
}
local solid = red {}
local tinted =
  fx.shader { fragment = "uniform vec4 u_tint; out vec4 c; void main() { c = u_tint; }" }

function fx.draw()
  local mode = fx.params.mode
  if fx.tick == 0 then
    fx.pass():draw(wall, white, 0, 0, -0.5)
  elseif mode == "far" then
    fx.pass():fill(white)
    fx.pass():draw(wall, solid, 0, 0, 0.5)
  elseif mode == "refused" then
    local pass = fx.pass()
    assert(not pcall(pass.fill, pass, tinted, { u_tint = { 1, 1 } }))
  elseif mode ~= "nothing" then
    fx.pass():fill(fills[mode])
  end
end
