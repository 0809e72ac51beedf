// Counts the faces above the front, one way in and the other way out: the sum is 0 outside the
// body.

in float v_excess;
out vec4 count;

void main() { count = vec4(v_excess < 0.0 ? 0.0 : gl_FrontFacing ? -1.0 : 1.0); }
