-- Passes whose targets are swapped, shared and drawn over.
fx.param("gain", 1)
fx.param("kick", false, { button = true })
local gain, state = fx.params.gain, fx.state { kicks = {} }
local now = fx.texture.new { size = 2, format = "r32f", keep = "now" }
local next = fx.texture.new { size = 2, format = "r32f" }
local first = fx.texture.new { size = 2, format = "rgba32f", depth = true }
local second = fx.texture.new { size = 2, format = "rgba32f" }
local paint =
  fx.shader { fragment = "uniform float u_n; out vec4 c; void main() { c = vec4(u_n); }" }
local pair = fx.shader {
  fragment = [[layout(location = 0) out vec4 a; layout(location = 1) out vec4 b;
    void main() { a = vec4(-7.5); b = vec4(1e6); }]],
}
local quad = fx.mesh.plane()

function fx.update()
  if fx.params.kick then table.insert(state.kicks, fx.tick) end
  fx.pass({ target = next, name = "simulate" }):fill(paint, { u_n = gain * fx.tick })
  now:swap(next)
  fx.pass({ target = second, name = "early" }):fill(paint, { u_n = 3 })
end

function fx.draw()
  fx.pass({ target = { first, second }, name = "both" }):fill(pair)
  fx.pass({ target = first, name = "over" }):fill(paint, { u_n = 500.25 })
  fx.pass { target = next, name = "written", clear = { 9, 0, 0 } }
  next:write { 1, 1, 1, 1 }
  fx.pass({ name = "screen" }):instances(5, quad, paint, { u_n = 1 })
end
