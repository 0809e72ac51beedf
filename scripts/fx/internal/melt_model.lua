--- Readies a model for melting. It melts as one mesh, and is drawn as its parts, each in its own
--- material.
local material = require("fx.material")
local melt_mesh = require("fx.internal.melt_mesh")

local melt_model = {}

local AROUND, UP = 32, 32 -- texels of the palette
local ATTRIBUTES = { a_uv2 = 2, a_tangent = 4 }

---What `fx.cache` needs of a part.
---@class fx.MeltSource
---@field mesh fx.Mesh
---@field tint { defines: table, uniforms: table } For melt_tint.vert.

---What a material's base colour is made from, as plain data.
---@param paint fx.Material
---@return { defines: table, uniforms: table }
local function color_inputs(paint)
  local defines, u = {}, paint.uniforms
  for _, name in ipairs { "COLOR_MAP", "MAP_UVS", "SRGB_VERTEX_COLORS" } do
    defines["MATERIAL_" .. name] = paint.defines["MATERIAL_" .. name]
  end
  local uniforms = { u_color = u.u_color, u_color_map = u.u_color_map, u_map_uvs = u.u_map_uvs }
  return { defines = defines, uniforms = uniforms }
end

---The parts that have triangles, and the material of each.
---@param o { model?: fx.LitModel, mesh?: fx.Mesh, material?: table }
---@return fx.MeltSource[] sources
---@return fx.Material[] materials
function melt_model.parts(o)
  local given, sources, materials = o.material or {}, {}, {}
  local parts = o.model and o.model.parts
    or { { mesh = o.mesh, material = given.variant and given or material.new(given) } }
  for _, part in ipairs(parts) do
    if select(2, part.mesh:counts()) > 0 then
      local wet = o.model and given.wetness and part.material:variant { wetness = true }
      materials[#materials + 1] = wet or part.material
      sources[#sources + 1] = { mesh = part.mesh, tint = color_inputs(part.material) }
    end
  end
  return sources, materials
end

---@param into number[]
---@param list number[]
local function append(into, list)
  table.move(list, 1, #list, #into + 1, into)
end

---All the parts as one set of lists. Each triangle keeps to its own part's vertices.
---@param sources fx.MeltSource[]
---@return table data With `owners`, the number of each vertex's part.
function melt_model.join(sources)
  local whole = { positions = {}, normals = {}, uvs = {}, colors = {}, indices = {}, owners = {} }
  local lists = {}
  for number, source in ipairs(sources) do
    lists[number] = source.mesh:data()
    for name in pairs(ATTRIBUTES) do
      if (lists[number].attributes or {})[name] then whole[name] = {} end
    end
  end
  for number, data in ipairs(lists) do
    local before = #whole.owners
    local attributes, count = data.attributes or {}, #data.positions // 3
    for _, name in ipairs { "positions", "normals", "uvs", "colors" } do
      append(whole[name], data[name])
    end
    if whole.a_uv2 then append(whole.a_uv2, attributes.a_uv2 or data.uvs) end
    for i = 1, whole.a_tangent and 4 * count or 0 do
      whole.a_tangent[4 * before + i] = attributes.a_tangent and attributes.a_tangent[i] or 0
    end
    for i = 1, count do
      whole.owners[before + i] = number
    end
    for _, index in ipairs(melt_mesh.triangles(data)) do
      whole.indices[#whole.indices + 1] = before + index
    end
  end
  return whole
end

---One part of the whole as a mesh.
---@param whole table
---@param indices integer[] The part's, into the whole.
---@return fx.Mesh mesh
---@return integer[] vertices Where in the whole each of its vertices is.
local function cut_out(whole, indices)
  local vertices, places, data = {}, {}, { indices = {}, attributes = {} }
  for i, index in ipairs(indices) do
    if not places[index] then
      vertices[#vertices + 1], places[index] = index, #vertices + 1
    end
    data.indices[i] = places[index]
  end
  for name, size in pairs(melt_mesh.CHANNELS) do
    if whole[name] and name ~= "owners" then
      local list = {}
      for i, index in ipairs(vertices) do
        table.move(whole[name], size * (index - 1) + 1, size * index, size * (i - 1) + 1, list)
      end
      (ATTRIBUTES[name] and data.attributes or data)[name] = list
    end
  end
  return fx.mesh.new(data), vertices
end

---Cuts the readied whole into its parts again, and paints its vertices as their materials do.
---@param whole table From `join`, through `melt_mesh.prepare`.
---@param sources fx.MeltSource[]
---@return fx.Mesh[] parts
---@return fx.MeshData painted The whole.
function melt_model.split(whole, sources)
  local owned, meshes = {}, {}
  for number in ipairs(sources) do
    owned[number] = {}
  end
  for _, index in ipairs(whole.indices) do
    table.insert(owned[whole.owners[index]], index)
  end
  for number, source in ipairs(sources) do
    local mesh, vertices = cut_out(whole, owned[number])
    local shader = fx.shader {
      vertex = "fx/internal/melt_tint.vert",
      fragment = "fx/internal/depth.frag",
      defines = source.tint.defines,
    }
    for i, tint in ipairs(fx.capture(mesh, shader, source.tint.uniforms, "v_tint")) do
      table.move(tint, 1, 4, 4 * vertices[i] - 3, whole.colors)
    end
    meshes[number] = mesh
  end
  return meshes,
    {
      positions = whole.positions,
      normals = whole.normals,
      colors = whole.colors,
      indices = whole.indices,
    }
end

---Gives each empty bin the colour of the nearest one that has any, searching sideways first.
---@param bins number[][]
local function spread(bins)
  for _ = 1, AROUND + UP do
    local grown = {}
    for at = 0, AROUND * UP - 1 do
      local row = at - at % AROUND
      local beside = bins[row + (at + 1) % AROUND] or bins[row + (at - 1) % AROUND]
      grown[at] = bins[at] or beside or bins[at + AROUND] or bins[at - AROUND]
    end
    table.move(grown, 0, AROUND * UP - 1, 0, bins)
  end
end

---The mean colour of a painted mesh at each height and bearing, for melt_palette.glsl.
---@param data fx.MeshData
---@param top number Its height.
---@return fx.Texture
function melt_model.palette(data, top)
  local p, colors, indices, bins = data.positions, data.colors or {}, data.indices or {}, {}
  for i = 1, #indices, 3 do
    local area = fx.vec3(melt_mesh.face(p, indices[i], indices[i + 1], indices[i + 2])):length()
    local v = indices[i]
    local x, y, z = p[3 * v - 2], p[3 * v - 1], p[3 * v]
    local column = math.floor(math.atan(z, x) / (2 * math.pi) * AROUND) % AROUND
    local at = math.max(0, math.min(math.floor((1 - y / top) * UP), UP - 1)) * AROUND + column
    -- The outside counts for more than what it hides.
    local weight, bin = area * (x * x + z * z) * colors[4 * v] + 1e-30, bins[at] or { 0, 0, 0, 0 }
    for k = 1, 3 do
      bin[k] = bin[k] + weight * colors[4 * v - 4 + k]
    end
    bins[at], bin[4] = bin, bin[4] + weight
  end
  spread(bins)
  local texels = {}
  for at = 0, AROUND * UP - 1 do
    local r, g, b, weight = table.unpack(bins[at])
    append(texels, { r / weight, g / weight, b / weight, 1 })
  end
  local size = { AROUND, UP }
  return fx.texture.new { size = size, format = "rgba16f", wrap = "repeat", data = texels }
end

return melt_model
