// One instance for each shape, read from three texels of u_shapes. Positions are pixels from the
// top left.
in vec2 a_uv;
uniform sampler2D u_shapes;
uniform vec2 u_resolution;
out vec2 v_at; // from the shape's corner
flat out vec4 v_tint;
flat out vec4 v_shape; // width, height, kind, corner radius

void main() {
    int per_row = textureSize(u_shapes, 0).x / 3;
    ivec2 first = ivec2(gl_InstanceID % per_row * 3, gl_InstanceID / per_row);
    first.y = textureSize(u_shapes, 0).y - 1 - first.y; // data lists the top row first
    vec4 box = texelFetch(u_shapes, first, 0);
    vec4 more = texelFetch(u_shapes, first + ivec2(2, 0), 0); // kind, radius, clip top and bottom
    vec2 at = box.xy + a_uv * box.zw;
    at.y = clamp(at.y, more.z, more.w);
    v_at = at - box.xy;
    v_tint = texelFetch(u_shapes, first + ivec2(1, 0), 0);
    v_shape = vec4(box.zw, more.xy);
    gl_Position = vec4(vec2(2.0, -2.0) * at / u_resolution + vec2(-1.0, 1.0), 0.0, 1.0);
}
