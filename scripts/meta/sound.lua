---@meta
-- Sounds, and the 48 kHz stereo mix that they are played into. See [Sound](../sound.md).

---@class fx.sound
fx.sound = {}

---Samples in memory, which never change. `fx.cache` can keep one.
---@class fx.Sound
---@field duration number Seconds.
---@field rate integer Samples a second, in each channel.
---@field channels integer 1 or 2.
local Sound = {}

---Loads a WAV, Ogg, FLAC or MP3 file, mono or stereo. Raises if it is missing or broken.
---@param path string
---@return fx.Sound
function fx.sound.load(path) end

---@class fx.SoundOptions
---@field samples number[]|fx.Image From -1 to 1; in stereo, left and right are interleaved. An image gives its red (and green), row by row from the top.
---@field rate? integer From 1,000 to 384,000. Default 48,000.
---@field channels? integer 1 or 2. Default 1.

---Makes a sound from numbers.
---@param options fx.SoundOptions
---@return fx.Sound
function fx.sound.new(options) end

---@class fx.VoiceOptions
---@field gain? number Multiplies the samples. Default 1.
---@field pitch? number Multiplies the speed: 2 is an octave up. Default 1.
---@field pan? number From -1, left, to 1, right, at the same power. Default 0.
---@field position? fx.Vector In place of `pan`: where it is. Twice as far from the listener, it has half the gain.
---@field radius? number Metres from `position` within which it has its full gain. Default 1.

---@class fx.PlayOptions: fx.VoiceOptions
---@field loop? boolean Default false.
---@field delay? number Seconds until it starts, to the nearest sample. Default 0.
---@field offset? number Seconds into the sound at which it starts. Default 0.

---Plays it. Call it while loading or in `update`. Played in update n, it starts at sample 800 n.
---@param options? fx.PlayOptions
---@return integer voice Identifies this playback. It is a plain number, so `fx.state` can hold it.
function Sound:play(options) end

---Changes a voice, unless it has ended. Its loudness changes smoothly over one tick.
---@param voice integer
---@param options fx.VoiceOptions What is left out stays as it is.
function fx.sound.set(voice, options) end

---Fades a voice out over one tick, unless it has ended.
---@param voice integer
function fx.sound.stop(voice) end

---Whether a voice is playing, or waiting to.
---@param voice integer
---@return boolean
function fx.sound.playing(voice) end

---Makes this camera the listener. Default: the one that the mouse orbits, or else the first made.
---@param camera fx.Camera
function fx.sound.listen(camera) end

---Where sounds are heard from. It follows the mouse and `draw`, so keep it out of `fx.state`.
---@return fx.vec3
function fx.sound.listener() end

---The mix as Shadertoy gives it to shaders: 512x2, with the spectrum in the bottom row and the
---waveform in the top. The texture follows the ticks, so one call will do.
---@return fx.Texture
function fx.sound.spectrum() end

---@class fx.SoundExcerpt
---@field from? number Seconds. Default 0.
---@field to? number Seconds. Default its end.
---@field channel? integer 1 is left and 2 is right. Default all.

---@class fx.SoundBand: fx.SoundExcerpt
---@field low? number Hz; what is below does not count. Default 0.
---@field high? number Hz; nor what is above. Default none.

---The samples, as `fx.sound.new` takes them.
---@param options? fx.SoundExcerpt
---@return number[]
function Sound:samples(options) end

---The greatest absolute value of a sample. Above 1, it clips.
---@param options? fx.SoundExcerpt
---@return number
function Sound:peak(options) end

---The root mean square: 0.707 for a sine from -1 to 1. A band's edges are good to 1/1000 of the rate.
---@param options? fx.SoundBand
---@return number
function Sound:rms(options) end
