---From preprocessed text to a pass.
local names = require("tools.shadertoy.glsl.names")
local translate = require("tools.shadertoy.glsl.translate")

local compile = {}

---The macros that the site's compiler has.
compile.SHADERTOY_DEFINES =
  { GL_ES = 1, GL_FRAGMENT_PRECISION_HIGH = 1, HW_PERFORMANCE = 1, __VERSION__ = 300 }

---Returns a pass with no name, target or inputs yet, or raises at the user's line.
---@param unit shadertoy.Unit
---@param stage shadertoy.Stage
---@return shadertoy.Pass
function compile.pass(unit, stage)
  local source, uniforms = translate.fragment(unit, stage)
  local ok, shader = pcall(fx.shader, { fragment = source, depth = false })
  if not ok then error(names.restore(tostring(shader)), 0) end
  return {
    name = "Image",
    shader = shader,
    uniforms = uniforms,
    inputs = {},
    cube = stage.entry == "mainCubemap",
    discards = source:find("%sdiscard%s") ~= nil,
  }
end

---Makes a Sound pass. One that fails is a warning, since the image can do without it.
---@param host shadertoy.Host
---@param make fun(...): shadertoy.Pass
---@param ... any
---@return shadertoy.Pass?
function compile.sound(host, make, ...)
  local ok, result = pcall(make, ...)
  if ok then return result end
  local place, reason = tostring(result):match("^(.-:%d+): (.*)$")
  host.warn(
    ("%s: warning: the Sound pass is not played: %s"):format(place or "rainbox", reason or result)
  )
  return nil
end

return compile
