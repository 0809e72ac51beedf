#include "gfx/output/own_fill.h"

#include "gfx/draw/pass.h"

#include <stdio.h>

Shader *own_fill_shader(const char *text, const char *defines, Blend blend, Error *err) {
    ShaderDesc desc = {.fragment.text = text, .defines = defines, .raster.blend = blend};
    return shader_create(&desc, NULL, err);
}

bool own_fill(const OwnFill *fill, Error *err) {
    Uniforms *uniforms = uniforms_create();
    Uniform *source = uniforms_add(uniforms, "u_source", NULL, err);
    if (source && fill->source)
        uniforms_assign(uniforms, source,
                        &(Value){VALUE_TEXTURE, .texture = texture_retain(fill->source)});
    Pass pass = {.target = {.colors = {fill->target}, .color_count = 1},
                 .builtins.sample = fill->number};
    snprintf(pass.name, sizeof pass.name, "%s", fill->name);
    pass_open(&pass);
    bool filled = source && pass_fill(&pass, fill->shader, &(UniformList){1, {uniforms}}, err);
    pass_close(&pass);
    uniforms_release(uniforms);
    return filled;
}
