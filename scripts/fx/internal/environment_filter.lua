--- Turns an environment into what shading reads: a cube map with a mip for each roughness, and the
--- light that it sheds on a matt surface.
local filter = {}

local ROUGHEST_SIZE = 8 -- of the mip for roughness 1
local HARMONICS_SIZE = 16

-- For each term of `environment_ambient`: its harmonic's squared norm, times the share of that band
-- that a cosine keeps (Ramamoorthi and Hanrahan, 2001), times 4 pi.
local WEIGHTS = { 1, 2, 2, 2, 15 / 4, 15 / 4, 15 / 4, 5 / 16, 15 / 16 }

---@param target fx.Texture
---@param mip? integer
---@param shader fx.Shader
---@param uniforms table
local function fill_cube(target, mip, shader, uniforms)
  local camera = fx.camera { position = { 0, 0, 0 }, target = { 0, 0, -1 }, orbit = false }
  for face = 1, 6 do
    fx.pass { target = target, face = face, mip = mip, camera = camera, name = "environment" }
      :fill(shader, uniforms)
  end
end

---@param sharp fx.Texture
---@param size integer
---@return fx.vec3[]
local function harmonics(sharp, size)
  local target = fx.texture.new { size = { #WEIGHTS, 1 }, format = "rgba32f" }
  local side = math.min(size, 2 * HARMONICS_SIZE)
  fx.pass { target = target, name = "environment" }:fill(
    fx.shader { fragment = "fx/internal/environment_harmonics.frag" },
    { u_sharp = sharp, u_side = side, u_level = math.log(size / side, 2) }
  )
  local image, terms = target:read(), {}
  for i, weight in ipairs(WEIGHTS) do
    local r, g, b = image:pixel(i - 1, 0)
    terms[i] = fx.vec3(r, g, b) * weight
  end
  return terms
end

---@param source { defines: table, uniforms: table } For environment_source.glsl.
---@param size integer
---@return { texture: fx.Texture, levels: integer, matt: fx.vec3[] }
function filter.run(source, size)
  local cube = { size = size, format = "rgba16f", cube = true, mipmaps = true }
  local sharp, blurred = fx.texture.new(cube), fx.texture.new(cube)
  local paint =
    fx.shader { fragment = "fx/internal/environment_paint.frag", defines = source.defines }
  fill_cube(sharp, nil, paint, source.uniforms)

  local blur = fx.shader { fragment = "fx/internal/environment_blur.frag" }
  local levels = math.floor(math.log(size / ROUGHEST_SIZE, 2) + 0.5)
  for mip = levels, 0, -1 do
    local side = size >> mip
    fill_cube(blurred, mip, blur, {
      u_sharp = sharp,
      u_roughness = 1.5 - math.sqrt(2.25 - 2 * mip / levels), -- undoes `environment_level`
      u_samples = mip == 0 and 1 or math.max(16, math.min(4096 // side, 512) // (side // 64 + 1)),
    })
  end
  return { texture = blurred, levels = levels, matt = harmonics(sharp, size) }
end

return filter
