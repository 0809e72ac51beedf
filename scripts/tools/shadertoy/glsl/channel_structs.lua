---The site's `iCh0` to `iCh3` are structs that hold a sampler, which drivers handle badly. So each
---member is spelt as the plain uniform that has its value.
local channel_structs = {}

local MEMBERS = {
  sampler = { "iChannel%d" },
  size = { "iChannelResolution", "[", "%d", "]" },
  time = { "iChannelTime", "[", "%d", "]" },
  loaded = { "rb_loaded", "[", "%d", "]" },
}

---@param tokens shadertoy.Token[]
---@param i integer
---@return integer? channel
---@return string[]? spelling
local function member_at(tokens, i)
  local channel = math.tointeger(tonumber(tokens[i].text:match("^iCh([0-3])$")))
  if not channel or i > 1 and tokens[i - 1].text == "." then return nil end
  return channel, tokens[i + 2] and tokens[i + 1].text == "." and MEMBERS[tokens[i + 2].text] or nil
end

---Rewrites a unit's tokens. A name that is used in any other way is the shader's own, and stays.
---@param unit shadertoy.Unit
---@return shadertoy.Unit unit
function channel_structs.spell_out(unit)
  local tokens, own, spelt, i = unit.tokens, {}, {}, 1
  for j = 1, #tokens do
    local channel, spelling = member_at(tokens, j)
    if channel and not spelling then own[channel] = true end
  end
  while tokens[i] do
    local channel, spelling = member_at(tokens, i)
    if spelling and not own[channel] then
      for _, text in ipairs(spelling) do
        spelt[#spelt + 1] =
          { text = text:format(channel), file = tokens[i].file, line = tokens[i].line }
      end
      i = i + 3
    else
      spelt[#spelt + 1], i = tokens[i], i + 1
    end
  end
  unit.tokens = spelt
  return unit
end

return channel_structs
