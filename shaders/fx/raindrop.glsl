// The laws of a single raindrop: its size, its speed and how it looks.

// A diameter in mm above `least_mm`, for a uniform random `chance` in [0, 1) (Marshall and Palmer,
// 1948).
// `size_slope` comes from `weather.size_slope`.
float raindrop_diameter(float chance, float size_slope, float least_mm) {
    return min(least_mm - log(1.0 - chance) / size_slope, 6.0);
}

// The speed of its fall in still air, in m/s (Atlas, Srivastava and Sekhon, 1973).
float raindrop_speed(float diameter_mm) { return max(0.0, 9.65 - 10.3 * exp(-0.6 * diameter_mm)); }

// The opacity of a streak over which a drop's disc is spread. All three are in pixels.
float raindrop_opacity(float diameter, float width, float streak) {
    return 0.7853982 * diameter * diameter / (width * (streak + width));
}

// The share of light per steradian that a drop turns by an angle; most goes on nearly straight.
float raindrop_phase(float cos_angle) {
    const float FORWARD = 0.7; // Henyey and Greenstein's asymmetry
    float spread = 1.0 + FORWARD * FORWARD - 2.0 * FORWARD * cos_angle;
    return (1.0 - FORWARD * FORWARD) / (12.566371 * spread * sqrt(spread));
}
