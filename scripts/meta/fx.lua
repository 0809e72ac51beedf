---@meta
-- The scene: its callbacks, clock, state, parameters and input.

---Everything that a scene can use. Only `update` and `draw` may be assigned.
---@class fx
---@field time number Seconds: 0 while loading, `tick / 60` in `update`, the frame's time in `draw`.
---@field tick integer The number of the current or latest update; 0 while loading.
---@field width integer Of the screen, in pixels. Reading it while loading makes a resize reload.
---@field height integer Of the screen, in pixels.
---@field quality "low"|"medium"|"high" From `--quality`.
---@field seed integer From `--seed`. `math.random` already follows it.
---@field alpha boolean In `draw`, whether `--alpha` keeps this frame's transparency; a scene may then leave out its backdrop.
---@field sample_interval number In `draw`, the seconds between the `--samples` of a video's or a series' frame; otherwise 0.
---@field params table<string, any> The parameters' values by name, at `fx.time` if they have keyframes; read-only.
---@field update? fun(dt: number) Yours to set. Changes the world, once a tick; `dt` is 1/60.
---@field draw? fun() Yours to set. Draws a frame, and changes nothing.
fx = {}

---Returns a table that survives reloads. It may hold plain data only: booleans, numbers, strings,
---vectors, quaternions, matrices, and tables of these, which may be instances of an `fx.class`. After
---a reload, missing top-level string keys are filled from `defaults`.
---@generic T: table
---@param name string Tells several states apart. May be left out.
---@param defaults T
---@return T
---@overload fun(defaults: table): table
function fx.state(name, defaults) end

---Makes a class: a metatable that indexes itself. Its instances may live in `fx.state`, and get the
---new methods on a save. Given a class from a library, such as `middleclass` or `rxi/classic`, or a
---metatable of your own, it names that one and returns it.
---@param name string Finds the class again after a save, so no two may share it. At most 64 bytes.
---@param class? table
---@return table class
function fx.class(name, class) end

---@class fx.ParamOptions
---@field min? number The least value, of a number or of each component. Default none.
---@field max? number The greatest value. Default none.
---@field step? number The slider's step. With a whole step and default, values must be whole.
---@field choices? (string|number)[] The only values allowed.
---@field help? string A line for the panel and `rainbox list`.
---@field group? string The heading that it stands under in the panel. A group can be folded.
---@field log? boolean Its slider is logarithmic. Needs a `min` above 0, and a `max`.
---@field labels? string[] A name for each component of a vector, such as `{ "near", "far" }`.
---@field button? boolean A button in the panel. Its default is false, and a press makes it true for one update.

---Declares a parameter, while loading. Its type is its default's. A vector of three or four numbers
---with no range and no labels is a colour in the panel. Read it as `fx.params.name`; changing one
---that was read while loading replays the scene.
---@param name string Letters, digits and underscores.
---@param default boolean|number|string|fx.Vector
---@param options? fx.ParamOptions
function fx.param(name, default, options) end

---@class fx.Shot
---@field duration number Seconds, up to 100,000.
---@field fps? number Default 60.

---Sets the scene's length and frame rate, and returns them. They are the defaults of
---`rainbox render`, and set the timeline's length. Call it once, while loading. With no argument it
---only returns them, or nil if they were not set.
---@param shot? fx.Shot
---@return fx.Shot?
function fx.shot(shot) end

---Calls `build(...)` and returns its results. After a reload, it returns the earlier results
---instead if nothing that `build` depends on has changed: its code, the code and values that it can
---reach, its arguments, and the files, parameters and size that it reads. Results may hold plain
---data, meshes and textures.
---Inside, `math.random` has a stream of its own, set by the seed and `name`.
---@param name string
---@param build function
---@param ... any
---@return any ...
function fx.cache(name, build, ...) end

---Calls `finish` once the scene's file has returned, as the last part of loading. It is for a module
---that can do its slow work, with `fx.cache`, only when it has been given everything. Functions run
---in the order given. Once loading is over, it does nothing and returns false.
---@param finish fun()
---@return boolean will_run
function fx.after_load(finish) end

---Prints a warning on standard error, after the file and line that the scene is at. From a bundled
---module, that is the line that called it. Test reports keep it too.
---@param message string
function fx.warn(message) end

---Returns a file's contents, without a byte order mark. The file is watched.
---@param path string
---@return string
function fx.read(path) end

---The keyboard and mouse, read once a tick. Keys have SDL's scancode names in lower case ("a",
---"space", "left shift"), and buttons are "mouse_left", "mouse_middle" and "mouse_right". A key is
---named by its place on a US keyboard, whatever the layout.
---@class fx.input
---@field mouse fx.vec2 From 0 to 1, from the bottom left.
---@field wheel number Notches turned away from the user in this tick.
fx.input = {}

---Whether a key is held.
---@param key string
---@return boolean
function fx.input.down(key) end

---Whether a key went down in this tick.
---@param key string
---@return boolean
function fx.input.pressed(key) end

---Whether a key came up in this tick.
---@param key string
---@return boolean
function fx.input.released(key) end
