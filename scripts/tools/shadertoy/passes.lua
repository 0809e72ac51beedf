---Gives a program's passes their targets and inputs, and runs them.
local channels = require("tools.shadertoy.channels")
local date = require("tools.shadertoy.date")
local keyboard = require("tools.shadertoy.keyboard")
local values = require("tools.shadertoy.values")

local passes = {}

local CUBE_SIDE = 1024
local EMPTY = { kind = "empty", filter = "nearest", wrap = "clamp", upright = false }

---@class shadertoy.State What survives a reload, besides the buffers' pixels.
---@field frame integer
---@field mouse number[]
---@field keys shadertoy.Keys

---@class shadertoy.Buffer
---@field front fx.Texture The latest finished picture.
---@field back? fx.Texture Drawn into and then swapped, where the pass can tell the difference.

---@class shadertoy.Binding
---@field uniforms fx.Uniforms
---@field textures table<string, fx.Texture> Those whose size the shader is told, by sampler.

---@class shadertoy.Machine
---@field program shadertoy.Program
---@field state shadertoy.State
---@field remembers boolean A frame depends on earlier frames.
---@field buffers table<string, shadertoy.Buffer> By target.
---@field bindings table<shadertoy.Pass, shadertoy.Binding>
---@field channels shadertoy.Channels
---@field keyboard? fx.Texture
---@field date? shadertoy.Date

---@param pass shadertoy.Pass
---@param target string
---@return boolean
local function reads(pass, target)
  for sampler, input in pairs(pass.inputs) do
    if input.buffer == target and pass.uniforms[sampler] then return true end
  end
  return false
end

---@param buffers shadertoy.Pass[]
---@return boolean
local function has_feedback(buffers)
  local written = {}
  for i, pass in ipairs(buffers) do
    if pass.discards or written[pass.target] then return true end
    written[pass.target] = true
    for later = i, #buffers do
      if reads(pass, buffers[later].target) then return true end
    end
  end
  return false
end

---@param program shadertoy.Program
---@param target string
---@param keep? string
---@return fx.Texture
local function new_target(program, target, keep)
  local mipmaps = false
  for _, pass in ipairs { program.image, table.unpack(program.buffers) } do
    for _, input in pairs(pass.inputs) do
      mipmaps = mipmaps or input.buffer == target and input.filter == "mipmap"
    end
  end
  if target == "cube_a" then
    return fx.texture.new {
      size = CUBE_SIDE,
      cube = true,
      format = "rgba16f",
      mipmaps = mipmaps,
      keep = keep,
    }
  end
  return fx.texture.new { scale = 1, format = "rgba32f", mipmaps = mipmaps, keep = keep }
end

---@param machine shadertoy.Machine
---@param pass shadertoy.Pass
local function add_target(machine, pass)
  local keep = machine.remembers and pass.target or nil
  local buffer = machine.buffers[pass.target]
    or { front = new_target(machine.program, pass.target, keep) }
  machine.buffers[pass.target] = buffer
  if not buffer.back and (pass.discards or reads(pass, pass.target)) then
    -- A discarded pixel shows the frame before last, so only then is that worth keeping.
    buffer.back =
      new_target(machine.program, pass.target, pass.discards and pass.target .. "_back" or nil)
  end
end

---@param machine shadertoy.Machine
---@param input shadertoy.Input
---@return fx.Texture
local function texture_for(machine, input)
  if input.kind == "keyboard" then
    machine.keyboard = machine.keyboard or keyboard.texture(machine.state.keys)
    return machine.keyboard
  end
  if input.kind ~= "buffer" then return channels.texture(machine.channels, input) end
  machine.buffers[input.buffer] = machine.buffers[input.buffer]
    or { front = new_target(machine.program, input.buffer) }
  return machine.buffers[input.buffer].front
end

---@param machine shadertoy.Machine
---@param pass shadertoy.Pass
local function bind(machine, pass)
  local binding = { uniforms = fx.uniforms {}, textures = {} }
  local sized = pass.uniforms.iChannelResolution
  for name, glsl_type in pairs(pass.uniforms) do
    if glsl_type == "sampler2D" then pass.inputs[name] = pass.inputs[name] or EMPTY end
  end
  for name, input in pairs(pass.inputs) do
    if input.kind == "audio" then channels.play(machine.channels, input) end
    -- Exports often list inputs that the code never reads.
    if pass.uniforms[name] or sized and input.kind ~= "cubemap" then
      local texture = texture_for(machine, input)
      if input.kind ~= "empty" and input.kind ~= "cubemap" then binding.textures[name] = texture end
      if pass.uniforms[name] then
        binding.uniforms[name] = (input.kind == "keyboard" or input.duration) and texture
          or texture:sampler {
            filter = input.filter == "nearest" and "nearest" or "linear",
            mipmaps = input.filter == "mipmap",
            wrap = input.wrap,
          }
      end
    end
  end
  if values.uses_date(pass) then
    machine.date = machine.date or date.declare(machine.program.path)
  end
  machine.bindings[pass] = binding
end

---@param program shadertoy.Program
---@param state shadertoy.State
---@param host shadertoy.Host
---@return shadertoy.Machine
function passes.new(program, state, host)
  local machine = {
    program = program,
    state = state,
    remembers = has_feedback(program.buffers),
    buffers = {},
    bindings = {},
    channels = channels.new(program.path, host),
  }
  for _, pass in ipairs(program.buffers) do
    add_target(machine, pass)
  end
  for _, pass in ipairs(program.buffers) do
    bind(machine, pass)
  end
  bind(machine, program.image)
  if program.sound then bind(machine, program.sound) end
  return machine
end

---@param machine shadertoy.Machine
---@param pass shadertoy.Pass
---@param time number
---@param target? fx.Texture In place of its own.
local function run(machine, pass, time, target)
  local binding, buffer = machine.bindings[pass], machine.buffers[pass.target]
  target = target or buffer and (buffer.back or buffer.front)
  local state, sizes = machine.state, {}
  for name, texture in pairs(binding.textures) do
    local width, height, depth = texture:size()
    sizes[name] = { width, height, depth or 1 }
  end
  local moment =
    { time = time, frame = state.frame, mouse = state.mouse, date = machine.date, sizes = sizes }
  if target then
    moment.width, moment.height = target:size()
  else
    moment.width, moment.height = fx.width, fx.height
  end
  values.set(binding.uniforms, pass, moment)
  for face = 1, pass.cube and 6 or 1 do
    if pass.cube then binding.uniforms.rb_face = face - 1 end
    local options = { target = target, face = pass.cube and face or nil, name = pass.name }
    fx.pass(options):fill(pass.shader, binding.uniforms)
  end
  if buffer and buffer.back then buffer.front:swap(buffer.back) end
end

---Runs the buffers and then the cube map.
---@param machine shadertoy.Machine
---@param time number
---@param only_new? boolean Pass over those whose pixels a reload brought along.
function passes.run_buffers(machine, time, only_new)
  for _, pass in ipairs(machine.program.buffers) do
    if not (only_new and machine.buffers[pass.target].front.restored) then
      run(machine, pass, time)
    end
  end
end

---@param machine shadertoy.Machine
---@param time number
function passes.run_image(machine, time)
  run(machine, machine.program.image, time)
end

---Draws one second of the Sound pass.
---@param machine shadertoy.Machine
---@param target fx.Texture
---@param block integer Which second.
function passes.run_sound(machine, target, block)
  local pass = assert(machine.program.sound)
  machine.bindings[pass].uniforms.rb_block = block
  run(machine, pass, block, target)
end

return passes
