#include "gfx/output/average.h"

#include "base/memory.h"
#include "gfx/output/own_fill.h"
#include "gfx/texture/target.h"

#include <stdlib.h>

struct Average {
    Texture *sum, *mean;
    Shader *add, *divide;
    int count;
};

// Sums are of whole numbers, which floats hold exactly, so a pixel that never changes stays as it
// is.
static const char ADD[] =
    "uniform sampler2D u_source;\n"
    "out vec4 color;\n"
    "void main() {\n"
    "    color = round(255.0 * texelFetch(u_source, ivec2(gl_FragCoord), 0));\n"
    "    if (BY_ALPHA) color.rgb *= color.a;\n"
    "}\n";

static const char DIVIDE[] =
    "uniform sampler2D u_source;\n"
    "uniform int fx_sample; // the count\n"
    "out vec4 color;\n"
    "void main() {\n"
    "    vec4 sum = texelFetch(u_source, ivec2(gl_FragCoord), 0);\n"
    "    float weight = BY_ALPHA ? max(sum.a, 1.0) : float(fx_sample);\n"
    "    color = vec4(sum.rgb / weight, sum.a / float(fx_sample)) / 255.0;\n"
    "}\n";

Average *average_create(int width, int height, bool by_alpha, Error *err) {
    Average *average = memory_zeroed(1, sizeof *average);
    TextureDesc bytes = {.width = width, .height = height}, floats = bytes;
    floats.format = FORMAT_RGBA32F;
    const char *defines = by_alpha ? "#define BY_ALPHA true\n" : "#define BY_ALPHA false\n";
    if ((average->mean = texture_create(&bytes, err)) &&
        (average->sum = texture_create(&floats, err)) &&
        (average->add = own_fill_shader(ADD, defines, BLEND_ADD, err)) &&
        (average->divide = own_fill_shader(DIVIDE, defines, BLEND_NONE, err)))
        return average;
    average_destroy(average);
    return NULL;
}

void average_destroy(Average *average) {
    if (!average) return;
    shader_release(average->add);
    shader_release(average->divide);
    texture_release(average->sum);
    texture_release(average->mean);
    free(average);
}

bool average_add(Average *average, Texture *picture, Error *err) {
    return (average->count++ ||
            target_make_blank(&(Target){.colors = {average->sum}, .color_count = 1}, err)) &&
           own_fill(&(OwnFill){"samples", average->sum, average->add, .source = picture}, err);
}

Texture *average_take(Average *average, Error *err) {
    OwnFill divide = {"samples", average->mean, average->divide, average->sum, average->count};
    average->count = 0;
    return own_fill(&divide, err) ? average->mean : NULL;
}
