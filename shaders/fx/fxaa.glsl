// Smooths stair steps in a finished picture by blending along each edge, in the manner of FXAA.

// The smoothed colour at `uv`. `picture` holds display colours, with their luma in alpha.
// It is quickest with `filter = "nearest"`.
vec3 fxaa(sampler2D picture, vec2 uv) {
    vec4 middle = texture(picture, uv);
    vec4 left = textureOffset(picture, uv, ivec2(-1, 0));
    vec4 right = textureOffset(picture, uv, ivec2(1, 0));
    vec4 below = textureOffset(picture, uv, ivec2(0, -1));
    vec4 above = textureOffset(picture, uv, ivec2(0, 1));

    // A step shows as change along both axes; a straight edge, which needs nothing, along one.
    vec2 change = vec2(abs(left.a - middle.a) + abs(right.a - middle.a),
                       abs(below.a - middle.a) + abs(above.a - middle.a));
    vec3 along = change.x < change.y ? left.rgb + right.rgb : below.rgb + above.rgb;
    float corner = clamp(8.0 * min(change.x, change.y) - 0.25, 0.0, 1.0);
    return mix(middle.rgb, 0.5 * along, 0.6 * corner);
}
