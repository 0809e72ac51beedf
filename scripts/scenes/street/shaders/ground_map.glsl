// Lays the ground out on one texture, whose rows crowd together near the cameras.
const float MAP_HALF_WIDTH = 7.2, MAP_FOCUS_Z = -6.0, MAP_SCALE = 0.6, MAP_M = 11.0;
const float MAP_FOCUS_V = 0.56;

vec2 ground_uv(vec2 xz) {
    float from_focus = xz.y - MAP_FOCUS_Z;
    float along = MAP_SCALE * from_focus / (abs(from_focus) + MAP_M);
    return vec2(0.5 + 0.5 * xz.x / MAP_HALF_WIDTH, MAP_FOCUS_V + along);
}

vec2 ground_xz(vec2 uv) {
    float along = (uv.y - MAP_FOCUS_V) / MAP_SCALE;
    return vec2((2.0 * uv.x - 1.0) * MAP_HALF_WIDTH,
                MAP_FOCUS_Z + MAP_M * along / (1.0 - abs(along)));
}

const float RELIEF_M = 0.04; // the range that a map's relief spans
