-- Gives birth to the particles of an `fx.Particles`, over its oldest ones.
local options = require("fx.internal.options")

local emitters = {}

local NONE, ZERO, IDENTITY = options.NONE, { 0, 0, 0 }, fx.mat4()
local ROW = 3072 -- texels of triangles, as the shader has it
local EMITTER = {
  rate = 0,
  count = 0,
  position = ZERO,
  from = NONE,
  radius = 0,
  box = ZERO,
  mesh = NONE,
  transform = IDENTITY,
  velocity = ZERO,
  spread = 0,
  outward = 0,
  life = NONE,
  size = NONE,
  data = ZERO,
}

local function range(value)
  return type(value) == "number" and { value, value } or value
end

---An emitter's options, checked and filled in.
---@param where string
---@param given table
---@return table
function emitters.check(where, given)
  local o = options.check(where, given, EMITTER)
  o.life, o.size = range(o.life or 2), range(o.size or 1)
  options.vector(where, o, 3, "position", "from", "box", "velocity", "data")
  options.vector(where, o, 2, "life", "size")
  options.vector(where, o, 16, "transform")
  if math.min(o.rate, o.count, o.life[1], o.life[2] - o.life[1], o.size[1], o.size[2]) < 0 then
    error(
      where .. ": 'rate', 'count', 'life' and 'size' cannot be negative, or a range run backwards",
      3
    )
  end
  if o.mesh and not (getmetatable(o.mesh) == "fx.Mesh" and select(2, o.mesh:counts()) > 0) then
    error(where .. ": 'mesh' must be a mesh of triangles", 3)
  end
  return o
end

-- By mesh, since an emitter uses the same one in every update.
local surfaces = setmetatable({}, { __mode = "k" })

local function surface_of(mesh)
  if surfaces[mesh] then return surfaces[mesh] end
  local lists, count, texels, area = mesh:data(), select(2, mesh:counts()), {}, 0
  local rows, strip = (3 * count - 1) // ROW + 1, lists.mode == "triangle_strip"
  local function offset(texel) -- the top row comes first
    return 4 * ((rows - 1 - texel // ROW) * ROW + texel % ROW)
  end
  for i = 1, 4 * ROW * rows do
    texels[i] = 0
  end
  for triangle = 0, count - 1 do
    local corners = {}
    for k = 1, 3 do
      local nth = strip and triangle + (triangle % 2 == 0 and k or 4 - k) or 3 * triangle + k
      local first = 3 * (lists.indices and lists.indices[nth] or nth) - 2
      corners[k] = fx.vec3(table.unpack(lists.positions, first, first + 2))
      table.move(lists.positions, first, first + 2, offset(3 * triangle + k - 1) + 1, texels)
    end
    area = area + (corners[2] - corners[1]):cross(corners[3] - corners[1]):length()
    texels[offset(3 * triangle) + 4] = area
  end
  for triangle = 0, count - 1 do
    texels[offset(3 * triangle) + 4] = texels[offset(3 * triangle) + 4] / math.max(area, 1e-30)
  end
  local texture = fx.texture.new { size = { ROW, rows }, format = "rgba32f", data = texels }
  surfaces[mesh] = { u_triangles = texture, u_triangle_count = count }
  return surfaces[mesh]
end

---Gives birth to `count` particles, spread over the last `dt` seconds.
---@param system fx.Particles
---@param o table From `emitters.check`.
---@param count integer
---@param dt number
function emitters.run(system, o, count, dt)
  count = math.min(count, system.count)
  if count == 0 then return end
  local state, own = system.state, system.birth_uniforms
  own.u_from, own.u_to, own.u_box, own.u_velocity =
    o.from or o.position, o.position, o.box, o.velocity
  own.u_scatter, own.u_data, own.u_gravity =
    { o.radius, o.spread, o.outward }, o.data, system.gravity
  own.u_ranges, own.u_dt = { o.life[1], o.life[2], o.size[1], o.size[2] }, math.max(dt, 1e-9)
  local sources = { own, system.uniforms }
  if o.mesh then
    sources[3], sources[4] = surface_of(o.mesh), { u_transform = o.transform }
  end
  local pass =
    fx.pass { target = { system.place, system.motion, system.traits }, name = "particle births" }
  local done = 0
  while done < count do -- twice, if the run passes the end
    local first = state.next % system.count
    local some = math.min(count - done, system.count - first)
    own.u_run = { first, some, state.born % (1 << 30) }
    own.u_span = { dt * (1 - done / count), dt * (1 - (done + some) / count) }
    own.u_rows =
      { first // system.row / system.rows, ((first + some - 1) // system.row + 1) / system.rows }
    pass:draw(system.quad, system.shaders.birth, sources)
    state.next, state.born, done = first + some, state.born + some, done + some
    state.used = math.max(state.used, first + some)
  end
  state.busy = math.max(state.busy, o.life[2])
end

return emitters
