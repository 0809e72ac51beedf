---Plays a Sound pass. It is drawn a second at a time, just before it is due, so loading does not
---wait for three minutes of it.
local passes = require("tools.shadertoy.passes")

local sound = {}

local RATE, ROW = 44100, 441 -- as in sound.glsl
local LONGEST_S = 180
local AHEAD_TICKS = 30

---Plays the block that is due, if any. Call it while loading and in each update.
---@param machine shadertoy.Machine
function sound.update(machine)
  local pass, block = machine.program.sound, (fx.tick + AHEAD_TICKS) // 60
  local due = fx.tick == 0 or (fx.tick + AHEAD_TICKS) % 60 == 0
  if not (pass and due and block < LONGEST_S) then return end
  local target = fx.texture.new { size = { ROW, RATE // ROW + 1 }, format = "rg32f" }
  passes.run_sound(machine, target, block)
  local start = block - ROW / RATE - fx.time
  fx.sound
    .new({ samples = target:read(), rate = RATE, channels = 2 })
    :play { delay = math.max(start, 0), offset = math.max(-start, 0) }
end

return sound
