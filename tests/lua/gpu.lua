-- Small ways for tests to ask what the GPU computed.
local gpu = {}

function gpu.target(options)
  options = options or {}
  options.size, options.format = options.size or 1, options.format or "rgba32f"
  return fx.texture.new(options)
end

function gpu.pixel(texture, x, y, options)
  return { texture:read(options):pixel(x or 0, y or 0) }
end

-- A shader that writes `expression`, a vec4.
function gpu.shader(declarations, expression, options)
  options = options or {}
  options.fragment = declarations
    .. "\nout vec4 color;\nvoid main() { color = "
    .. expression
    .. "; }"
  return fx.shader(options)
end

function gpu.evaluate(shader, uniforms, pass_options)
  pass_options = pass_options or {}
  pass_options.target = pass_options.target or gpu.target()
  fx.pass(pass_options):fill(shader, uniforms)
  return gpu.pixel(pass_options.target)
end

-- `pass:draw`; or, if `apart`, a call that joins no other.
function gpu.draw(pass, apart, ...)
  if apart then return pass:instances(1, ...) end
  pass:draw(...)
end

-- Faces +z, and covers a target when there is no camera.
function gpu.square()
  return fx.mesh.new {
    positions = { -1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0 },
    indices = { 1, 2, 3, 1, 3, 4 },
  }
end

return gpu
