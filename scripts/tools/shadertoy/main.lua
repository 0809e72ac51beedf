---Runs a fragment shader or a Shadertoy export as a scene. Frame n of the shader is tick n, so
---frame 0 runs while loading.
local keyboard = require("tools.shadertoy.keyboard")
local mouse = require("tools.shadertoy.mouse")
local passes = require("tools.shadertoy.passes")
local sound = require("tools.shadertoy.sound")

---@type string, shadertoy.Host
local path, host = ...

local reader = path:lower():find("%.json$") and require("tools.shadertoy.export")
  or require("tools.shadertoy.fragment")
local state = fx.state { frame = 0, mouse = { 0, 0, 0, 0 }, keys = keyboard.state() }
local machine = passes.new(reader.read(path, host), state, host)

if machine.remembers then passes.run_buffers(machine, state.frame / 60, true) end
sound.update(machine)

function fx.update()
  state.frame = fx.tick
  mouse.update(state.mouse)
  sound.update(machine)
  if machine.keyboard then keyboard.update(state.keys, machine.keyboard) end
  if machine.remembers then passes.run_buffers(machine, fx.time) end
end

function fx.draw()
  -- Buffers with no feedback are a function of the moment, so seeking need not run them.
  if not machine.remembers then passes.run_buffers(machine, fx.time) end
  passes.run_image(machine, fx.time)
end
