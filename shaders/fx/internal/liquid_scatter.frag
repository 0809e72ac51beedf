// See liquid_scatter.vert. What belongs to the slice above is added to it by the next pass.
flat in vec3 v_within;
flat in vec4 v_first;
flat in vec4 v_second;
layout(location = 0) out vec4 own;
layout(location = 1) out vec4 above;
layout(location = 2) out vec4 seconds; // own, then above

void main() {
    vec2 tent = max(1.0 - abs(gl_FragCoord.xy - v_within.xy), 0.0);
    vec2 shares = tent.x * tent.y * vec2(1.0 - v_within.z, v_within.z);
    own = v_first * shares.x;
    above = v_first * shares.y;
    seconds = vec4(v_second.xy * shares.x, v_second.xy * shares.y);
}
