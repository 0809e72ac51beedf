// Slow, large drops from the edges of roofs and crowns. Each cell of a grid around the camera looks
// for a cliff in the cover map along a short line, and drips from it.
#include "fx/internal/rain.glsl"

uniform int u_cells; // along each side
uniform float u_chance;
uniform float u_clock; // from 0 to 1 over CYCLE_S

const float CYCLE_S = 60.0;
const float CELL_M = 0.35;
const float CLIFF_M = 1.0;
const float DRIP_MM = 5.0;
const float GRAVITY = 9.81;

void main() {
    float span = float(u_cells) * CELL_M;
    vec2 center = rain_ahead(vec3(span)).xz;
    int index = quad_index();
    ivec2 cell = ivec2(floor(center / CELL_M)) + ivec2(index % u_cells, index / u_cells);
    cell -= u_cells / 2;
    vec4 dice = scatter(cell.x, cell.y);
    vec4 timing = scatter(cell.y, cell.x + 7919);

    vec2 middle = (vec2(cell) + dice.xy) * CELL_M;
    vec2 reach = 0.6 * CELL_M * vec2(cos(6.2831853 * dice.z), sin(6.2831853 * dice.z));
    vec3 a = rain_landing(vec3(middle + reach, u_level).xzy);
    vec3 b = rain_landing(vec3(middle - reach, u_level).xzy);
    vec3 top = a.y > b.y ? a : b;
    float bottom = min(a.y, b.y);
    reach *= a.y > b.y ? 1.0 : -1.0; // now towards the top
    float along = 0.0;
    for (float stride = 0.5; stride > 0.05; stride *= 0.5) {
        vec3 found = rain_landing(vec3(middle + reach * along, u_level).xzy);
        bool on_top = found.y > top.y - 0.5 * CLIFF_M;
        if (on_top) top = found;
        along += on_top ? -stride : stride;
    }

    float drips = floor(25.0 + 30.0 * timing.x); // whole, so that the clock wraps unseen
    float age = fract(u_clock * drips + timing.y) * CYCLE_S / drips;
    vec3 head = top - vec3(0.0, 0.5 * GRAVITY * age * age, 0.0);
    vec2 margin = 0.5 - abs(middle - center) / span;
    float fade = smoothstep(0.05, 0.2, min(margin.x, margin.y));
    if (top.y - bottom < CLIFF_M || head.y < bottom || dice.w >= u_chance) fade = 0.0;
    rain_streak(head, vec3(0.0, -GRAVITY * age, 0.0), DRIP_MM, 4.0, fade);
}
