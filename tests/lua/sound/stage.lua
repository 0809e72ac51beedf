-- Runs the Lua in its parameters, with `tone(hz, seconds, amplitude, rate)` and `level(value, seconds)`.
fx.param("load", "")
fx.param("update", "")
local names = setmetatable({ state = fx.state {} }, { __index = _G })

function names.tone(hz, seconds, amplitude, rate)
  local samples = {}
  rate = rate or 48000
  for i = 1, seconds * rate do
    samples[i] = amplitude * math.sin(2 * math.pi * hz * (i - 1) / rate)
  end
  return fx.sound.new { samples = samples, rate = rate }
end

function names.level(value, seconds)
  local samples = {}
  for i = 1, seconds * 48000 do
    samples[i] = value
  end
  return fx.sound.new { samples = samples }
end

assert(load(fx.params.load, "=load", "t", names))()
fx.update = assert(load(fx.params.update, "=update", "t", names))

local copy = fx.shader {
  fragment = [[
uniform sampler2D u_sound; out vec4 color;
void main() { color = vec4(texelFetch(u_sound, ivec2(gl_FragCoord.xy), 0).rrr, 1.0); }]],
}

function fx.draw()
  if names.draw then names.draw() end
  fx.pass({}):fill(copy, { u_sound = names.spectrum or fx.sound.spectrum() })
end
