---Many depth maps in one texture, so that one shader can look through them all.
local depth_atlas = {}

---@class fx.DepthAtlas
---@field texture fx.Texture
---@field columns integer
---@field rows integer
---@field package scratch fx.Texture
---@field package quad fx.Mesh
---@field package copy fx.Shader
---@field package source fx.Uniforms
local Atlas = {}
Atlas.__index = Atlas

local BLACK = { 0, 0, 0 }

---@param count integer Tiles.
---@param width integer Of a tile.
---@param height integer
---@return fx.DepthAtlas
function depth_atlas.new(count, width, height)
  local columns = math.min(count, math.ceil(math.sqrt(count * height / width)))
  local rows = math.ceil(count / columns)
  local scratch = fx.texture.new({ size = { width, height }, format = "depth" })
  return setmetatable({
    texture = fx.texture.new({ size = { columns * width, rows * height }, format = "depth" }),
    columns = columns,
    rows = rows,
    scratch = scratch,
    quad = fx.mesh.plane(),
    copy = fx.shader({
      vertex = "fx/internal/shadow_tile.vert",
      fragment = "fx/internal/shadow_tile.frag",
    }),
    source = fx.uniforms({ u_depth = scratch }),
  }, Atlas)
end

---Empties every tile.
function Atlas:clear()
  fx.pass({ target = self.texture, clear = BLACK, name = "shadows" })
end

---Fills an empty tile with what `draw` shows to `camera`.
---@param tile integer From 0.
---@param camera fx.Camera
---@param draw fun(pass: fx.Pass)
function Atlas:draw(tile, camera, draw)
  draw(fx.pass({ target = self.scratch, camera = camera, clear = BLACK, name = "shadows" }))
  self.source.u_tile = { tile % self.columns, tile // self.columns, self.columns, self.rows }
  fx.pass({ target = self.texture, name = "shadows" }):draw(self.quad, self.copy, self.source)
end

---The view from `eye` along `direction`, whichever way that points.
---@param eye fx.vec3
---@param direction fx.vec3
---@return fx.mat4
function depth_atlas.view(eye, direction)
  local up = math.abs(direction.y) > 0.9 and fx.vec3(0, 0, -1) or fx.vec3(0, 1, 0)
  return fx.mat4.look_at(eye, eye + direction, up)
end

return depth_atlas
