-- Notices which fields of a table a scene has written since it loaded, and keeps their values in
-- `fx.state`, so that they survive a save.
local track = require("fx.track")

local written = {}

local function is_numbers(value)
  return type(value) == "userdata" or type(value) == "table" and not track.changes(value)
end

---A copy of a vector or a quaternion. Any other value comes back as it is.
---@param value any
---@return any
function written.copy(value)
  if type(value) == "userdata" then return value.copy and value:copy() or value end
  if not is_numbers(value) then return value end
  return table.move(value, 1, #value, 1, {})
end

local function same(a, b)
  if type(a) ~= "table" or type(b) ~= "table" or not is_numbers(a) then return a == b end
  return a[1] == b[1] and a[2] == b[2] and a[3] == b[3] and a[4] == b[4]
end

---Remembers the fields as they are now, and then gives them what the state holds.
---@param object table
---@param fields string[]
---@param kept? table What an earlier `written.keep` left.
---@return table watch
function written.watch(object, fields, kept)
  local watch = { object = object, fields = fields, loaded = {}, changed = {}, any = false }
  for _, field in ipairs(fields) do
    watch.loaded[field] = written.copy(object[field])
    if kept and kept[field] ~= nil then
      object[field], watch.changed[field], watch.any = kept[field], true, true
    end
  end
  return watch
end

---Whether any field has ever differed from what it was.
---@param watch table
---@return boolean
function written.any(watch)
  local object, loaded, changed = watch.object, watch.loaded, watch.changed
  for _, field in ipairs(watch.fields) do
    if not changed[field] and not same(loaded[field], object[field]) then
      changed[field], watch.any = true, true
    end
  end
  return watch.any
end

---Puts the written fields in `store[key]`. Tracks and functions are code, which a save brings anew.
---@param watch table
---@param store table
---@param key string
function written.keep(watch, store, key)
  if not written.any(watch) then return end
  store[key] = store[key] or {}
  for _, field in ipairs(watch.fields) do
    local value = watch.object[field]
    if watch.changed[field] and not track.changes(value) then store[key][field] = value or false end
  end
end

return written
