-- Editing one line of text: a caret, and a selection that is all of it or nothing.

local line = {}

local MAX_BYTES = 4000

---@class panel.Line
---@field text string Valid UTF-8.
---@field caret integer How many bytes come before it.
---@field selected boolean The next key replaces all of the text.

---@param text string
---@return panel.Line
function line.new(text)
  return { text = text, caret = #text, selected = text ~= "" }
end

local function before(state)
  return state.caret > 0 and utf8.offset(state.text, 0, state.caret) - 1 or 0
end

local function after(state)
  return state.caret < #state.text and utf8.offset(state.text, 2, state.caret + 1) - 1
    or #state.text
end

local function replace(state, from, to, text)
  if state.selected then
    from, to = 0, #state.text
  end
  if #state.text - (to - from) + #text > MAX_BYTES then return end
  state.text = state.text:sub(1, from) .. text .. state.text:sub(to + 1)
  state.caret, state.selected = from + #text, false
end

---@param state panel.Line
---@param text string Valid UTF-8.
function line.insert(state, text)
  replace(state, state.caret, state.caret, text)
end

---@param state panel.Line
---@param key string
function line.press(state, key)
  local moves = {
    left = state.selected and 0 or before(state),
    right = state.selected and #state.text or after(state),
    home = 0,
    ["end"] = #state.text,
  }
  if moves[key] then
    state.caret, state.selected = moves[key], false
  elseif key == "backspace" then
    replace(state, before(state), state.caret, "")
  elseif key == "delete" then
    replace(state, state.caret, after(state), "")
  end
end

return line
