#include "gfx/output/matte.h"

#include "base/memory.h"
#include "gfx/output/own_fill.h"

#include <stdlib.h>

struct Matte {
    Texture *texture;
    Shader *multiply, *resolve;
    bool premultiplied;
};

static const char MULTIPLY[] = "out vec4 color;\nvoid main() { color = vec4(0.0); }\n";

// Added light can exceed its alpha, which then rises to hold it.
static const char RESOLVE[] =
    "uniform sampler2D u_source;\n"
    "uniform int fx_sample; // 1 if it is premultiplied\n"
    "out vec4 color;\n"
    "void main() {\n"
    "    color = texelFetch(u_source, ivec2(gl_FragCoord), 0);\n"
    "    float alpha = max(max(color.r, color.g), max(color.b, color.a));\n"
    "    if (fx_sample == 1) color = vec4(color.rgb / max(alpha, 1e-6), alpha);\n"
    "}\n";

Matte *matte_create(Error *err) {
    Matte *matte = memory_zeroed(1, sizeof *matte);
    TextureDesc desc = {.width = 1, .height = 1, .format = FORMAT_RGBA16, .depth = true};
    if ((matte->texture = texture_create(&desc, err)) &&
        (matte->multiply = own_fill_shader(MULTIPLY, "", BLEND_BY_TARGET_ALPHA, err)) &&
        (matte->resolve = own_fill_shader(RESOLVE, "", BLEND_NONE, err)))
        return matte;
    matte_destroy(matte);
    return NULL;
}

void matte_destroy(Matte *matte) {
    if (!matte) return;
    texture_release(matte->texture);
    shader_release(matte->multiply);
    shader_release(matte->resolve);
    free(matte);
}

Texture *matte_begin(Matte *matte, const Texture *screen, Error *err) {
    const TextureDesc *desc = texture_desc(screen);
    matte->premultiplied = false;
    return texture_resize(matte->texture, desc->width, desc->height, err) ? matte->texture : NULL;
}

bool matte_before_draw(Matte *matte, Pass *pass, const Shader *shader, Error *err) {
    if (!target_holds(&pass->target, matte->texture)) return true;
    Blend blend = shader_raster(shader).blend;
    bool layers = blend == BLEND_ALPHA || blend == BLEND_PREMULTIPLIED || blend == BLEND_ADD;
    if (layers && !matte->premultiplied) {
        if (!own_fill(&(OwnFill){"alpha", matte->texture, .shader = matte->multiply}, err))
            return false;
        matte->premultiplied = true;
    }
    pass->premultiplies = matte->premultiplied;
    return true;
}

void matte_before_clear(Matte *matte, const Pass *pass) {
    if (target_holds(&pass->target, matte->texture)) matte->premultiplied = false;
}

bool matte_end(Matte *matte, Texture *screen, Error *err) {
    return own_fill(
        &(OwnFill){"alpha", screen, matte->resolve, matte->texture, matte->premultiplied}, err);
}
