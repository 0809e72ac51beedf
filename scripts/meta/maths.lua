---@meta
-- Vectors, quaternions, matrices and noise. Angles are radians, but for a field of view.
-- Operators and most methods return a new value. Those marked "in place" change and return their
-- own, and allocate nothing, which suits loops that run every frame.

---Wherever a vector is wanted, a table of numbers will do.
---@alias fx.Vector fx.vec2|fx.vec3|fx.vec4|number[]

---What the three sizes of vector share. Components are `x`, `y`, `z`, `w`, or `r`, `g`, `b`, `a`, or
---1 to 4, and `#v` is the size. Several letters read or write several, as in `v.xz`. The operators
---`+`, `-`, `*` and `/` go component by component, and take a number on either side. `==` compares
---components.
---@class fx.vec
---@field x number
---@field y number
---@field [integer] number
---@field [string] any
---@operator len: integer
local vec = {}

---Its length.
---@return number
function vec:length() end

---A vector of length 1 in the same direction. Zero stays zero.
---@generic V
---@param self V
---@return V
function vec:normalize() end

---The dot product.
---@param other fx.Vector
---@return number
function vec:dot(other) end

---The cross product of two vectors of three.
---@param other fx.Vector
---@return fx.vec3
function vec:cross(other) end

---How far it is from another point.
---@param other fx.Vector
---@return number
function vec:distance(other) end

---Linear interpolation: this vector at `t` = 0, and the other at 1.
---@generic V
---@param self V
---@param other fx.Vector
---@param t number
---@return V
function vec:lerp(other, t) end

---The lesser of each pair of components.
---@generic V
---@param self V
---@param other fx.Vector|number
---@return V
function vec:min(other) end

---The greater of each pair of components.
---@generic V
---@param self V
---@param other fx.Vector|number
---@return V
function vec:max(other) end

---Its components.
---@return number ...
function vec:unpack() end

---A new vector with the same components.
---@generic V
---@param self V
---@return V
function vec:copy() end

---In place: replaces its components.
---@generic V
---@param self V
---@param ... number|fx.Vector As for `fx.vec3`.
---@return V
function vec:set(...) end

---In place: adds `other * factor`, as in `position:add(velocity, dt)`.
---@generic V
---@param self V
---@param other fx.Vector
---@param factor? number Default 1.
---@return V
function vec:add(other, factor) end

---In place: multiplies its components.
---@generic V
---@param self V
---@param factor number|fx.Vector
---@return V
function vec:scale(factor) end

---Two numbers.
---@class fx.vec2: fx.vec
---@operator add(fx.Vector|number): fx.vec2
---@operator sub(fx.Vector|number): fx.vec2
---@operator mul(fx.Vector|number): fx.vec2
---@operator div(fx.Vector|number): fx.vec2
---@operator unm: fx.vec2

---Makes a vector of two.
---@param ... number|fx.Vector As for `fx.vec3`.
---@return fx.vec2
function fx.vec2(...) end

---Three numbers.
---@class fx.vec3: fx.vec
---@field z number
---@operator add(fx.Vector|number): fx.vec3
---@operator sub(fx.Vector|number): fx.vec3
---@operator mul(fx.Vector|number): fx.vec3
---@operator div(fx.Vector|number): fx.vec3
---@operator unm: fx.vec3

---Makes a vector of three, as GLSL does: from one number for all, from numbers and vectors that add
---up to three, or from the start of a longer vector. With nothing, it is zero.
---@param ... number|fx.Vector
---@return fx.vec3
function fx.vec3(...) end

---Four numbers.
---@class fx.vec4: fx.vec
---@field z number
---@field w number
---@operator add(fx.Vector|number): fx.vec4
---@operator sub(fx.Vector|number): fx.vec4
---@operator mul(fx.Vector|number): fx.vec4
---@operator div(fx.Vector|number): fx.vec4
---@operator unm: fx.vec4

---Makes a vector of four.
---@param ... number|fx.Vector As for `fx.vec3`.
---@return fx.vec4
function fx.vec4(...) end

---A rotation. `a * b` turns by `b` and then by `a`, and `q * v` turns a vector of three.
---@class fx.quat
---@field x number
---@field y number
---@field z number
---@field w number
---@field [integer] number
---@operator mul(fx.quat): fx.quat
---@operator mul(fx.vec3): fx.vec3
local quat = {}

---`fx.quat()` is no rotation. `fx.quat(x, y, z, w)` and `fx.quat(other)` give the components.
---@class fx.quat.constructors
---@overload fun(...: number|fx.quat|fx.Vector): fx.quat
fx.quat = {}

---A rotation about an axis, counter-clockwise when the axis points at you.
---@param axis fx.Vector Of any length but 0.
---@param radians number
---@return fx.quat
function fx.quat.axis_angle(axis, radians) end

---Rolls about z, then pitches about x, then yaws about y.
---@param x number|fx.Vector Radians, or all three.
---@param y? number
---@param z? number
---@return fx.quat
function fx.quat.euler(x, y, z) end

---The shortest rotation from one direction to another.
---@param from fx.Vector
---@param to fx.Vector
---@return fx.quat
function fx.quat.between(from, to) end

---Its length, which is 1 for a pure rotation.
---@return number
function quat:length() end

---The same rotation, with length 1.
---@return fx.quat
function quat:normalize() end

---The rotation that undoes it.
---@return fx.quat
function quat:inverse() end

---Spherical interpolation, the shorter way round: this rotation at `t` = 0, and the other at 1.
---@param other fx.quat
---@param t number
---@return fx.quat
function quat:slerp(other, t) end

---Its x, y, z and w.
---@return number ...
function quat:unpack() end

---A new quaternion with the same components.
---@return fx.quat
function quat:copy() end

---In place: replaces its components.
---@param ... number|fx.quat|fx.Vector Four numbers, or another quaternion.
---@return fx.quat
function quat:set(...) end

---In place: becomes `a * b`. Either may be itself.
---@param a fx.quat
---@param b fx.quat
---@return fx.quat
function quat:multiply(a, b) end

---A transform. Its elements `m[1]` to `m[16]` are 32-bit floats, column by column, as in GLSL.
---`a * b` applies `b` first. `m * v` takes a vector of four, or of three as a point.
---@class fx.mat4
---@field [integer] number
---@operator mul(fx.mat4): fx.mat4
---@operator mul(fx.vec4): fx.vec4
---@operator mul(fx.vec3): fx.vec3
local mat4 = {}

---`fx.mat4()` is the identity. It also takes another matrix, or 16 numbers, in a table or not.
---@class fx.mat4.constructors
---@overload fun(...: number|fx.mat4|number[]): fx.mat4
fx.mat4 = {}

---A translation.
---@param x number|fx.Vector Metres, or all three.
---@param y? number
---@param z? number
---@return fx.mat4
function fx.mat4.translation(x, y, z) end

---A rotation about an axis through the origin, or by a quaternion.
---@param axis fx.Vector|fx.quat
---@param radians? number Left out with a quaternion.
---@return fx.mat4
function fx.mat4.rotation(axis, radians) end

---A scaling about the origin.
---@param x number|fx.Vector Alone, it is for all three axes.
---@param y? number
---@param z? number
---@return fx.mat4
function fx.mat4.scaling(x, y, z) end

---A view matrix: from world space to that of an eye that looks along its own -z.
---@param eye fx.Vector
---@param target fx.Vector
---@param up? fx.Vector Default +y.
---@return fx.mat4
function fx.mat4.look_at(eye, target, up) end

---A perspective projection, with depth from -1 to 1.
---@param fov number Vertical degrees.
---@param aspect number Width over height.
---@param near number Metres.
---@param far number Metres.
---@return fx.mat4
function fx.mat4.perspective(fov, aspect, near, far) end

---An orthographic projection of a box in front of the eye.
---@param left number
---@param right number
---@param bottom number
---@param top number
---@param near number
---@param far number
---@return fx.mat4
function fx.mat4.ortho(left, right, bottom, top, near, far) end

---A reflection in a plane.
---@param plane fx.Vector (a, b, c, d), for ax + by + cz + d = 0.
---@return fx.mat4
function fx.mat4.reflection(plane) end

---Transforms a point, and divides by its w.
---@param x number|fx.Vector
---@param y? number
---@param z? number
---@return fx.vec3
function mat4:point(x, y, z) end

---Transforms a direction, which no translation changes.
---@param x number|fx.Vector
---@param y? number
---@param z? number
---@return fx.vec3
function mat4:direction(x, y, z) end

---The transform that undoes it. Raises if there is none.
---@return fx.mat4
function mat4:inverse() end

---Its transpose.
---@return fx.mat4
function mat4:transpose() end

---A new matrix with the same elements.
---@return fx.mat4
function mat4:copy() end

---Its 16 elements.
---@return number ...
function mat4:unpack() end

---In place: replaces its elements. With nothing, it becomes the identity.
---@param ... number|fx.mat4|number[] As for `fx.mat4`.
---@return fx.mat4
function mat4:set(...) end

---In place: becomes `a * b`. Either may be itself.
---@param a fx.mat4
---@param b fx.mat4
---@return fx.mat4
function mat4:multiply(a, b) end

---In place: becomes `self * fx.mat4.translation(x, y, z)`. A chain such as
---`m:set():translate(position):rotate(turn):scale(size)` places an object.
---@param x number|fx.Vector Metres, or all three.
---@param y? number
---@param z? number
---@return fx.mat4
function mat4:translate(x, y, z) end

---In place: becomes `self * fx.mat4.rotation(axis, radians)`.
---@param axis fx.Vector|fx.quat
---@param radians? number Left out with a quaternion.
---@return fx.mat4
function mat4:rotate(axis, radians) end

---In place: becomes `self * fx.mat4.scaling(x, y, z)`.
---@param x number|fx.Vector Alone, it is for all three axes.
---@param y? number
---@param z? number
---@return fx.mat4
function mat4:scale(x, y, z) end

---Smooth gradient noise from -1 to 1, with features about 1 apart. It does not follow the seed, and
---its values stay the same between releases.
---@param x number|fx.Vector A coordinate, or two or three.
---@param y? number
---@param z? number
---@return number
function fx.noise(x, y, z) end
