-- Each random #if sets a bit of the output, in one channel for each of its three branches.
local OPERATORS = { "+", "-", "*", "<", "<=", ">", ">=", "==", "!=", "&", "|", "^", "&&", "||" }
local ATOMS = { "0", "1", "0x1f", "017", "THREE", "defined THREE", "defined(NONE)", "(9 % 4 << 2)" }
local FORMS = { "%s", "(%s)", "!%s", "~%s", "-(%s)", "(%s) / 2" }
local MACRO_FORMS = { "CALL(ADD, 2)(1)", "JOIN(THR, EE)", "JOIN(, 4)", "ALIAS(ADD(1, 2), 3)" }

local function pick(list)
  return list[math.random(#list)]
end

local function expression(depth)
  if depth == 0 then return pick(math.random(3) == 1 and MACRO_FORMS or ATOMS) end
  local text = ("%s %s %s"):format(expression(depth - 1), pick(OPERATORS), expression(depth - 1))
  return pick(FORMS):format(text)
end

local lines = {}
for bit = 0, 23 do
  local form = "#if %s\nbits.x |= B;\n#elif %s\nbits.y |= B;\n#else\nbits.z |= B;\n#endif\n"
  lines[bit + 1] = ("#undef B\n#define B %d\n"):format(1 << bit)
    .. form:format(expression(2), expression(1))
end

local shader = fx.shader {
  fragment = [[
#define THREE 1 + 2
#define ADD(a, b) (a + b)
#define ALIAS ADD
#define JOIN(a, b) a##b
#define CALL(f, x) f(x, x) * SAME
#define SAME(x) x
out vec4 color;
void main() {
  ivec3 bits = ivec3(0);
]] .. table.concat(lines) .. [[
  color = vec4(bits, -ALIAS(-1, - -3)); // sum
}
]],
}

function fx.draw()
  fx.pass():fill(shader)
end
