#include "gfx/average.h"

#include "base/memory.h"
#include "gfx/pass.h"

#include <stdlib.h>

struct Average {
    Texture *sum, *mean;
    Shader *add, *divide;
    Uniforms *uniforms;
    Uniform *source;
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

static Shader *create_shader(const char *text, Blend blend, bool by_alpha, Error *err) {
    ShaderDesc desc = {
        .fragment = {.text = text},
        .defines = by_alpha ? "#define BY_ALPHA true\n" : "#define BY_ALPHA false\n",
        .raster = {.blend = blend, .depth = DEPTH_OFF},
    };
    return shader_create(&desc, NULL, err);
}

Average *average_create(int width, int height, bool by_alpha, Error *err) {
    Average *average = memory_zeroed(1, sizeof *average);
    TextureDesc bytes = {.width = width, .height = height}, floats = bytes;
    floats.format = FORMAT_RGBA32F;
    average->uniforms = uniforms_create();
    if ((average->mean = texture_create(&bytes, err)) &&
        (average->sum = texture_create(&floats, err)) &&
        (average->add = create_shader(ADD, BLEND_ADD, by_alpha, err)) &&
        (average->divide = create_shader(DIVIDE, BLEND_NONE, by_alpha, err)) &&
        (average->source = uniforms_add(average->uniforms, "u_source", NULL, err)))
        return average;
    average_destroy(average);
    return NULL;
}

void average_destroy(Average *average) {
    if (!average) return;
    uniforms_release(average->uniforms);
    shader_release(average->add);
    shader_release(average->divide);
    texture_release(average->sum);
    texture_release(average->mean);
    free(average);
}

static bool fill(Average *average, Texture *target, Shader *shader, Texture *source, Error *err) {
    Value value = {.kind = VALUE_TEXTURE, .texture = texture_retain(source)};
    uniforms_assign(average->uniforms, average->source, &value);
    Pass pass = {.target = {.colors = {target}, .color_count = 1}, .name = "samples"};
    pass.builtins.sample = average->count;
    pass_open(&pass);
    bool filled = (average->count || pass_clear(&pass, (float[4]){0}, err)) &&
                  pass_fill(&pass, shader, &(UniformList){1, {average->uniforms}}, err);
    pass_close(&pass);
    return filled;
}

bool average_add(Average *average, Texture *picture, Error *err) {
    bool added = fill(average, average->sum, average->add, picture, err);
    average->count++;
    return added;
}

Texture *average_take(Average *average, Error *err) {
    bool divided = fill(average, average->mean, average->divide, average->sum, err);
    average->count = 0;
    return divided ? average->mean : NULL;
}
