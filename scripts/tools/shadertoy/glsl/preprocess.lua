---The GLSL preprocessor. The driver has one too, but short shaders hide their types and loops in
---macros, so declarations can only be found after it has run.
local condition = require("tools.shadertoy.glsl.condition")
local lexer = require("tools.shadertoy.glsl.lexer")
local macros = require("tools.shadertoy.glsl.macros")

local preprocess = {}

local MAX_INCLUDE_DEPTH = 32

---@class shadertoy.Text
---@field name string For errors.
---@field code string

---Returns the included text, or nil and the reason.
---@alias shadertoy.Includer fun(name: string, from: string): shadertoy.Text?, string?

---@class shadertoy.Unit
---@field tokens shadertoy.Token[]
---@field version? integer From `#version`.
---@field es? boolean Whether that version is GLSL ES.
---@field extensions string[] The `#extension` lines.

---@class shadertoy.Preprocessor
---@field unit shadertoy.Unit
---@field macros shadertoy.Macros
---@field pending shadertoy.Token[] Not expanded yet, since a macro's call may span lines.
---@field branches { start: shadertoy.Token, active: boolean, done: boolean }[] The open `#if`s.
---@field include? shadertoy.Includer
---@field included table<string, boolean>
---@field depth integer

local read_text

---@param line shadertoy.Token[]
---@return string
local function rest_of(line)
  local words = {}
  for i = 3, #line do
    words[i - 2] = line[i].text
  end
  return table.concat(words, " ")
end

---Expands the pending text. This must precede any change to the macros.
---@param state shadertoy.Preprocessor
local function flush(state)
  local expanded, tokens = macros.expand(state.macros, state.pending), state.unit.tokens
  table.move(expanded, 1, #expanded, #tokens + 1, tokens)
  state.pending = {}
end

---@param state shadertoy.Preprocessor
---@param line shadertoy.Token[]
---@param at integer
---@return boolean
local function is_defined(state, line, at)
  if not lexer.is_name(line[at]) then lexer.fail(line[1], "#%s needs a name", line[2].text) end
  return state.macros.defined[line[at].text] ~= nil
end

---@param state shadertoy.Preprocessor
---@param line shadertoy.Token[]
---@return boolean
local function test(state, line)
  local directive = line[2].text
  if directive == "else" then return true end
  if directive == "ifdef" then return is_defined(state, line, 3) end
  if directive == "ifndef" then return not is_defined(state, line, 3) end
  local tokens, at = {}, 3
  while line[at] do
    local token = line[at]
    if token.text == "defined" then
      local bracketed = line[at + 1] and line[at + 1].text == "("
      local found = is_defined(state, line, at + (bracketed and 2 or 1))
      token = { text = found and "1" or "0", file = token.file, line = token.line }
      at = at + (bracketed and 3 or 1)
    end
    tokens[#tokens + 1], at = token, at + 1
  end
  return condition.holds(macros.expand(state.macros, tokens), line[2])
end

---@param state shadertoy.Preprocessor
---@return boolean
local function is_active(state)
  local branch = state.branches[#state.branches]
  return not branch or branch.active
end

local BRANCHING = { ["if"] = "open", ifdef = "open", ifndef = "open", endif = "close" }
BRANCHING.elif, BRANCHING["else"] = "next", "next"

---@param state shadertoy.Preprocessor
---@param line shadertoy.Token[]
local function branch_on(state, line)
  local branches, step = state.branches, BRANCHING[line[2].text]
  if step == "open" then
    branches[#branches + 1] = { start = line[2], active = false, done = not is_active(state) }
  end
  local branch = branches[#branches]
  if not branch then lexer.fail(line[1], "#%s has no #if", line[2].text) end
  if step == "close" then
    branches[#branches] = nil
  else
    branch.active = not branch.done and test(state, line)
    branch.done = branch.done or branch.active
  end
end

---@type table<string, fun(state: shadertoy.Preprocessor, line: shadertoy.Token[])>
local DIRECTIVES = {}

function DIRECTIVES.define(state, line)
  flush(state)
  macros.define(state.macros, line)
end

function DIRECTIVES.undef(state, line)
  flush(state)
  if is_defined(state, line, 3) then state.macros.defined[line[3].text] = nil end
end

function DIRECTIVES.error(_, line)
  lexer.fail(line[1], "#error %s", rest_of(line))
end

function DIRECTIVES.pragma() end

function DIRECTIVES.extension(state, line)
  table.insert(state.unit.extensions, "#extension " .. rest_of(line))
end

-- Errors keep to the lines that the user sees.
function DIRECTIVES.line(state, line)
  flush(state)
  local number = macros.expand(state.macros, { line[3] })[1]
  local value = number and condition.integer(number.text)
  if value then state.macros.line_shift = value - line[1].line - 1 end
end

function DIRECTIVES.version(state, line)
  local unit, number = state.unit, line[3] and condition.integer(line[3].text)
  if not number then lexer.fail(line[1], "#version needs a number") end
  unit.version, unit.es = number, number == 100 or line[#line].text == "es"
  state.macros.defined.__VERSION__ = { body = { line[3] } }
  state.macros.defined.GL_ES = nil
  local one = { text = "1", file = line[1].file, line = line[1].line }
  if unit.es then state.macros.defined.GL_ES = { body = { one } } end
end

function DIRECTIVES.include(state, line)
  local name = line[3] and line[3].text:match('^"(.+)"$')
    or rest_of(line):gsub(" ", ""):match("^<(.+)>$")
  if not name then lexer.fail(line[1], '#include needs a "file"') end
  if not state.include then lexer.fail(line[1], "an export cannot #include") end
  if state.depth >= MAX_INCLUDE_DEPTH then
    lexer.fail(line[1], "#include is nested more than %d deep", MAX_INCLUDE_DEPTH)
  end
  local text, reason = state.include(name, line[1].file)
  if not text then return lexer.fail(line[1], "#include: %s", reason) end
  if state.included[text.code] then return end
  state.depth = state.depth + 1
  read_text(state, text)
  state.depth = state.depth - 1
end

---@param state shadertoy.Preprocessor
---@param text shadertoy.Text
function read_text(state, text)
  -- Known by its contents, since many paths lead to one file.
  state.included[text.code] = true
  for _, line in ipairs(lexer.lines(text.code, text.name)) do
    local directive = line[1].text == "#" and (line[2] and line[2].text or "pragma")
    if BRANCHING[directive] then
      branch_on(state, line)
    elseif is_active(state) then
      if not directive then
        table.move(line, 1, #line, #state.pending + 1, state.pending)
      elseif DIRECTIVES[directive] then
        DIRECTIVES[directive](state, line)
      else
        lexer.fail(line[1], "unknown directive #%s", directive)
      end
    end
  end
end

---The shortest shaders define `mainImage` as a macro alone. This makes it a function.
---@param state shadertoy.Preprocessor
---@param name string
local function wrap_main_image(state, name)
  local tokens = state.unit.tokens
  for _, token in ipairs(tokens) do
    if token.text == "mainImage" then return end
  end
  local wrapper = "void mainImage(out vec4 rb_out, vec2 rb_at) { mainImage(rb_out, rb_at); }"
  state.pending = lexer.lines(wrapper, name)[1]
  state.pending[2].final = true
  flush(state)
end

---Reads texts as one, each with its own name and line numbers.
---@param texts shadertoy.Text[]
---@param defines table<string, integer>
---@param include? shadertoy.Includer
---@return shadertoy.Unit
function preprocess.run(texts, defines, include)
  local state = {
    unit = { tokens = {}, extensions = {} },
    macros = macros.new(defines),
    pending = {},
    branches = {},
    include = include,
    included = {},
    depth = 0,
  }
  for _, text in ipairs(texts) do
    read_text(state, text)
  end
  local open = state.branches[#state.branches]
  if open then lexer.fail(open.start, "#%s has no #endif", open.start.text) end
  flush(state)
  if state.macros.defined.mainImage then wrap_main_image(state, texts[#texts].name) end
  return state.unit
end

return preprocess
