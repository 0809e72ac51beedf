--- Turns an environment into what shading reads: a cube map with a mip for each roughness. At
--- roughness 1 the lobe is a cosine, so the last mip also lights matt surfaces.
local filter = {}

local ROUGHEST_SIZE = 8 -- of the mip for roughness 1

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

---The mean radiance of a cube map's small mip, and that straight up and straight down.
---@param cube fx.Texture
---@param mip integer
---@return { all: fx.vec3, above: fx.vec3, below: fx.vec3 }
local function measure(cube, mip)
  local sum, total, middles = fx.vec3(0), 0, {}
  for face = 1, 6 do
    local image, middle = cube:read { face = face, mip = mip }, fx.vec3(0)
    for at = 0, ROUGHEST_SIZE ^ 2 - 1 do
      local column, row = at % ROUGHEST_SIZE, at // ROUGHEST_SIZE
      local x, y = 2 * column + 1 - ROUGHEST_SIZE, 2 * row + 1 - ROUGHEST_SIZE
      local r, g, b = image:pixel(column, row)
      local solid_angle = (x * x + y * y + ROUGHEST_SIZE ^ 2) ^ -1.5
      sum, total = sum + fx.vec3(r, g, b) * solid_angle, total + solid_angle
      if x * x + y * y == 2 then middle = middle + fx.vec3(r, g, b) / 4 end
    end
    middles[face] = middle
  end
  return { all = sum / total, above = middles[3], below = middles[4] }
end

---@param source { defines: table, uniforms: table } For environment_source.glsl.
---@param size integer
---@return { texture: fx.Texture, levels: integer, means: table<string, fx.vec3> }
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
      u_samples = mip == 0 and 1 or math.max(16, 65536 // (side * side), 2048 // side),
    })
  end
  return { texture = blurred, levels = levels, means = measure(blurred, levels) }
end

return filter
