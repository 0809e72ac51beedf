// A shop window: its reflection and its mist, over the room that is really there.
#include "fx/glass_drops.glsl"
#include "scenery.glsl"

uniform sampler2D u_grime;

void main() {
    vec3 sight = normalize(v_position - u_camera);
    vec3 normal = normalize(v_normal + 0.004 * sin(2.0 * v_position.yzy + 1.3 * v_position.zyx));
    float mirrored = brdf_fresnel(vec3(0.1), -dot(sight, normal)).x;
    vec3 seen = fogged(surroundings(reflect(sight, normal), 0.05)).rgb;
    // Warm air mists the foot of the cold pane, and drops run clear paths through it.
    float along = dot(v_position.xz, abs(v_normal.zx));
    vec3 grime = texture(u_grime, vec2(along, v_position.y) / 2.5).rgb;
    float mist =
        0.6 * smoothstep(0.0, 1.0, 1.1 * grime.r + 1.2 * grime.g - 0.62 * v_position.y + 0.1);
    float wiped;
    WetDrop drop = glass_drops(v_position, normal, length(fwidth(v_position)), wiped);
    mist *= 1.0 - 0.85 * wiped;
    vec3 misted = v_color.rgb * glow_scale() * (2.5 + 4.0 * grime.b);
    color = vec4(mix(misted * mist, seen, mirrored), mix(mist, 1.0, mirrored));
    // A drop is a lens: it shows the room upside down, with its lamps at the foot, in a dark rim.
    float rim = smoothstep(0.35, 0.95, length(drop.lean));
    vec3 lens = misted * (1.0 - 0.9 * rim) *
                (1.6 + 5.0 * max(-drop.lean.y, 0.0) + drop.lean.x + drop.lean.z);
    color = mix(color, vec4(lens + 0.2 * rim * seen, 1.0), 0.75 * drop.cover);
}
