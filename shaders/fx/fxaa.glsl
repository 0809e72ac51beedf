// Smooths stair steps in a finished picture by blending along each edge, in the manner of FXAA.

// The smoothed colour at `uv`. `picture` holds display colours, with their luma in alpha.
vec3 fxaa(sampler2D picture, vec2 uv) {
    vec2 texel = 1.0 / vec2(textureSize(picture, 0));
    ivec2 pixel = ivec2(uv / texel), last = textureSize(picture, 0) - 1;
    vec4 middle = texelFetch(picture, pixel, 0);
    vec4 left = texelFetch(picture, max(pixel - ivec2(1, 0), 0), 0);
    vec4 right = texelFetch(picture, min(pixel + ivec2(1, 0), last), 0);
    vec4 below = texelFetch(picture, max(pixel - ivec2(0, 1), 0), 0);
    vec4 above = texelFetch(picture, min(pixel + ivec2(0, 1), last), 0);

    // A step shows as change along both axes; a straight edge, which needs nothing, along one.
    vec2 change = vec2(abs(left.a - middle.a) + abs(right.a - middle.a),
                       abs(below.a - middle.a) + abs(above.a - middle.a));
    vec3 along = change.x < change.y ? left.rgb + right.rgb : below.rgb + above.rgb;
    float corner = clamp(8.0 * min(change.x, change.y) - 0.25, 0.0, 1.0);
    return mix(middle.rgb, 0.5 * along, 0.6 * corner);
}
