// Reads the volume, whose slices lie side by side.
uniform sampler2D u_volume;
uniform int u_cells, u_across;

const float RELIEF = 1.7; // the coral's height, in cells

vec2 in_slice(vec2 xy, int slice) {
    vec2 pixel = xy + vec2(u_cells * ivec2(slice % u_across, slice / u_across));
    return textureLod(u_volume, pixel / float(u_cells * u_across), 0.0).rg;
}

// How much coral has grown at a point of the mesh, from 0 to about 1.
float growth(vec3 point) {
    vec3 place = (point + 0.5) * float(u_cells);
    int slice = int(place.z - 0.5);
    vec2 found =
        mix(in_slice(place.xy, slice), in_slice(place.xy, slice + 1), fract(place.z - 0.5));
    return found.r / max(found.g, 1e-4) / 0.36;
}
