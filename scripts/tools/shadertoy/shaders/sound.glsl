// One block of a Sound pass: a second and a row of samples, read from the top left. The extra row
// overlaps the block before, and the two fade into each other, so resampling shows no seam.
uniform int rb_block;
vec2 rb_sound(int samp, float time);

vec4 rb_sound_at(vec2 pixel) {
    const int ROW = 441, RATE = 44100;
    int place = (RATE / ROW - int(pixel.y)) * ROW + int(pixel.x);
    int samp = rb_block * RATE + place - ROW;
    if (samp < 0) return vec4(0.0);
    vec2 value = rb_sound(samp, float(rb_block) + float(place - ROW) / float(RATE));
    value = vec2(isnan(value.x) ? 0.0 : value.x, isnan(value.y) ? 0.0 : value.y);
    float share = float(min(min(place, RATE + ROW - place), ROW)) / float(ROW);
    return vec4(clamp(value, -1.0, 1.0) * share, 0.0, 1.0);
}
