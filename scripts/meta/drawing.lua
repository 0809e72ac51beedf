---@meta
-- Shaders, uniforms, cameras and passes.

---@class fx.ShaderOptions
---@field vertex? string A path, or source if it holds a `{`. Default: places the mesh and writes `v_position`, `v_normal`, `v_uv` and `v_color`.
---@field fragment? string A path or source. Default: `v_color` under a plain light.
---@field defines? table<string, boolean|number|string> Macros for both stages. `true` is 1, and `false` leaves the name undefined.
---@field blend? "none"|"alpha"|"premultiplied"|"add"|"multiply"|"min"|"max"|"coverage" Default "none". "add" ignores alpha. "coverage" is alpha to coverage, for a multisampled target, and writes depth.
---@field depth? boolean|"test" "test" does not write. Default true, or "test" when blending.
---@field cull? "none"|"back"|"front" Default "none".

---Compiles a shader. An error names the file and line at fault.
---@param options? fx.ShaderOptions
---@return fx.Shader
function fx.shader(options) end

---A compiled program with its blending, depth test and culling.
---@class fx.Shader

---Values by GLSL name: numbers, booleans, vectors, matrices, textures, and tables for arrays and
---structs. Assigning copies the value, and so does reading; `nil` removes it.
---@class fx.Uniforms
---@field [string] any

---Makes a set of uniforms, which can serve many shaders.
---@param values? table<string, any>
---@return fx.Uniforms
function fx.uniforms(values) end

---Uniforms for a pass or a draw: one object, or a plain table of values, which is slower, or a list
---of up to 8 of these, where a name that several hold comes from the first.
---@alias fx.UniformSource fx.Uniforms|table<string, any>|fx.Uniforms[]|table[]

---@class fx.CameraOptions
---@field position? fx.Vector Default (0, 0, 5).
---@field target? fx.Vector Default the origin.
---@field up? fx.Vector Default +y.
---@field fov? number Vertical degrees. Default 50.
---@field ortho? number The view's height in metres, in place of `fov`.
---@field near? number Metres. Default 0.1.
---@field far? number Metres. Default 1000.
---@field orbit? boolean Whether the mouse moves it. Default true for the first camera made.
---@field view? fx.mat4 In place of `position`, `target` and `up`.
---@field projection? fx.mat4 In place of `fov`, `ortho`, `near` and `far`.

---Makes a camera.
---@param options? fx.CameraOptions
---@return fx.Camera
function fx.camera(options) end

---A point of view. Each option is also a field that can be assigned.
---@class fx.Camera
---@field position fx.Vector
---@field target fx.Vector
---@field up fx.Vector
---@field fov number
---@field ortho? number
---@field near number
---@field far number
---@field orbit boolean
local Camera = {}

---From the world to the camera. In `draw` it includes the user's orbit. The orbit camera also
---follows its keyframes.
---@param seconds? number The time at which to read its keyframes. Default `fx.time`.
---@return fx.mat4
function Camera:view(seconds) end

---From the camera to clip space.
---@param aspect? number Width over height. Default the screen's.
---@return fx.mat4
function Camera:projection(aspect) end

---The ray through a point of the screen, such as `fx.input.mouse`, as the user sees it: with the
---orbit, also in `update`.
---@param point fx.Vector From 0 to 1, from the bottom left.
---@return fx.vec3 origin
---@return fx.vec3 direction Of length 1.
function Camera:ray(point) end

---@class fx.PassOptions
---@field target? fx.Texture|fx.Texture[] Default the screen, which only `draw` has.
---@field depth? fx.Texture|false A depth texture to use in place of the target's own, or none.
---@field camera? fx.Camera Read when the pass is made. Default: identity matrices.
---@field clear? fx.Vector A colour, opaque if it has three numbers. Clears depth too.
---@field uniforms? fx.UniformSource For every draw of the pass.
---@field face? integer A cube map's face, 1 to 6, seen from the camera's position.
---@field slice? integer A 3D texture's slice, from 1.
---@field mip? integer The level to draw into, from 0. Default 0.
---@field clip? fx.Vector A plane (a, b, c, d) in the world; keeps ax + by + cz + d >= 0.
---@field name? string For the panel and `rainbox bench`.

---Starts drawing into a target. The pass can be used until loading, `update` or `draw` ends.
---@param options? fx.PassOptions
---@return fx.Pass
function fx.pass(options) end

---Draws take effect in program order, with the values that their uniforms had at the call.
---@class fx.Pass
local Pass = {}

---Draws a mesh. Consecutive draws of one mesh and shader are batched into one draw call.
---@param mesh fx.Mesh
---@param shader fx.Shader
---@param ... fx.UniformSource|fx.mat4|fx.Vector|number|nil Uniforms, if any; then a matrix, or a position (x, y, z or a vector) and an optional scale.
function Pass:draw(mesh, shader, ...) end

---Draws a mesh `count` times, with `gl_InstanceID` running from 0. A count of 0 draws nothing,
---but has the driver compile the shader now, so that its first real draw does not stall.
---
---With a mesh of points in place of the count, it draws one instance for each of their vertices. The
---vertex shader reads that vertex as `a_instance_position`, `a_instance_normal`, `a_instance_uv` and
---`a_instance_color`, and the points' `attributes` by their own names.
---@param count integer|fx.Mesh
---@param mesh fx.Mesh
---@param shader fx.Shader
---@param ... fx.UniformSource|fx.mat4|fx.Vector|number|nil As in `draw`.
function Pass:instances(count, mesh, shader, ...) end

---Covers the target with a fragment shader, ignoring depth. `v_uv` is 0 to 1 from the bottom left.
---The pass's camera does not affect it, but the shader can read the camera's uniforms.
---@param shader fx.Shader
---@param uniforms? fx.UniformSource
function Pass:fill(shader, uniforms) end

---Runs a vertex shader under identity matrices and returns one of its outputs: an entry for each
---vertex in the mesh's order, each a number or a list.
---@param mesh fx.Mesh
---@param shader fx.Shader
---@param uniforms fx.UniformSource|nil
---@param name string The output, such as "v_position" or "gl_Position".
---@return any[]
function fx.capture(mesh, shader, uniforms, name) end
