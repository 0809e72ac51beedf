// Running sums of the rows' counts: along each slice, or with SLICES over the slices' totals.
uniform ivec4 u_grid;
uniform sampler2D u_rows;
out vec4 sum;

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    sum = vec4(0.0);
    for (int i = 0; i <= at.x; i++) {
#ifdef SLICES
        sum.z += texelFetch(u_rows, ivec2(u_grid.z - 1, i), 0).z;
#else
        sum.z += texelFetch(u_rows, ivec2(i, at.y), 0).z;
#endif
    }
}
