-- Returns a function that runs `rainbox bench` on a scene, and gives its figures.
local json = require("dkjson")

local RAINBOX = arg[1]

local function quote(word)
  return "'" .. word:gsub("'", [['\'']]) .. "'"
end

return function(scene, options)
  local command = ("%s bench %s --json --size 640x360 %s"):format(
    quote(RAINBOX),
    quote(scene),
    options
  )
  local pipe = assert(io.popen(command))
  local figures = json.decode(pipe:read "a")
  assert(pipe:close(), "failed: " .. command)
  return figures
end
