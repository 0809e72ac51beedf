#include "gfx/shader/shader.h"

#include "base/hash.h"
#include "base/memory.h"
#include "gfx/shader/carry.h"
#include "os/untimed.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Normals take the cofactor matrix: the inverse transpose, without the division. It has no branch,
// since llvmpipe reads uniforms far more slowly inside one.
static const char DEFAULT_VERTEX[] =
    "in vec3 a_position;\n"
    "in vec3 a_normal;\n"
    "in vec2 a_uv;\n"
    "in vec4 a_color;\n"
    "in mat4 a_model;\n"
    "uniform mat4 u_view_projection;\n"
    "uniform bool fx_internal_fill;\n"
    "out vec3 v_position;\n"
    "out vec3 v_normal;\n"
    "out vec2 v_uv;\n"
    "out vec4 v_color;\n"
    "void main() {\n"
    "    vec4 fx_world = a_model * vec4(a_position, 1.0);\n"
    "    mat3 fx_m = mat3(a_model);\n"
    "    mat3 fx_c = mat3(cross(fx_m[1], fx_m[2]), cross(fx_m[2], fx_m[0]),\n"
    "                     cross(fx_m[0], fx_m[1]));\n"
    "    vec3 fx_n = fx_c * a_normal * (dot(fx_m[0], fx_c[0]) < 0.0 ? -1.0 : 1.0);\n"
    "    v_normal = fx_n * inversesqrt(max(dot(fx_n, fx_n), 1e-36));\n"
    "    v_position = fx_world.xyz;\n"
    "    v_uv = a_uv;\n"
    "    v_color = a_color;\n"
    "    gl_Position = mix(u_view_projection * fx_world, fx_world, bvec4(fx_internal_fill));\n"
    "}\n";

// The prelude says which outputs the vertex stage has.
static const char DEFAULT_FRAGMENT[] =
    "#ifdef fx_internal_normal\n"
    "in vec3 v_normal;\n"
    "#endif\n"
    "#ifdef fx_internal_color\n"
    "in vec4 v_color;\n"
    "#else\n"
    "const vec4 v_color = vec4(1.0);\n"
    "#endif\n"
    "out vec4 fx_color;\n"
    "void main() {\n"
    "    fx_color = v_color;\n"
    "#ifdef fx_internal_normal\n"
    "    fx_color.rgb *= 0.6 + 0.4 * dot(normalize(v_normal), vec3(0.36, 0.8, 0.48));\n"
    "#endif\n"
    "}\n";

enum { MAX_CARRIERS = 8 }; // each costs a compilation

typedef struct {
    Use use;
    Carried carried;
    Program *program; // NULL if it could not be made
} Carrier;

enum { MAX_SWITCHES = 16 }; // each may double the compilations

static const char SWITCH_PREFIX[] = "fx_has_";

// A uniform whose presence the source tests. A branch would not do: llvmpipe runs both its sides.
typedef struct {
    char macro[64];
    uint64_t key;    // of the uniform
    Shader *defined; // made when first needed; it has only the later switches
} Switch;

struct Shader {
    int references;
    Source vertex, fragment;
    bool default_vertex;
    Raster raster;
    Program *programs[USE_COUNT];
    Carrier carriers[MAX_CARRIERS];
    int carrier_count;
    Switch switches[MAX_SWITCHES];
    int switch_count;
};

static bool is_default(const Stage *stage) { return !stage->path && !stage->text; }

static Stage or_default(Stage stage, const char *text) {
    if (is_default(&stage)) stage.text = text;
    return stage;
}

static bool build_sources(Shader *shader, const ShaderDesc *desc, DiskView *files, Error *err) {
    static const char *const outputs[] = {
        "", "#define fx_internal_normal\n", "#define fx_internal_color\n",
        "#define fx_internal_normal\n#define fx_internal_color\n"};
    const char *defines = desc->defines ? desc->defines : "";
    Stage vertex = or_default(desc->vertex, DEFAULT_VERTEX);
    Stage fragment = or_default(desc->fragment, DEFAULT_FRAGMENT);
    if (!source_build(&shader->vertex, &vertex, shader->default_vertex ? "" : defines, files, err))
        return false;
    if (is_default(&desc->fragment))
        defines = outputs[(source_find_word(&shader->vertex, "v_normal") > 0) +
                          2 * (source_find_word(&shader->vertex, "v_color") > 0)];
    return source_build(&shader->fragment, &fragment, defines, files, err);
}

static bool find_line_switches(Shader *shader, const Source *source, const char *line,
                               const char *end, Error *err) {
    const size_t prefix = strlen(SWITCH_PREFIX);
    Scanner scanner = {.at = line};
    for (Token word; (word = scanner_next_word(&scanner)).kind != TOKEN_END && word.text < end;) {
        bool wanted = word.in_directive && strncmp(word.text, SWITCH_PREFIX, prefix) == 0;
        for (int i = 0; wanted && i < shader->switch_count; i++)
            wanted = !token_is(word, shader->switches[i].macro);
        if (!wanted) continue;
        if (shader->switch_count == MAX_SWITCHES || word.length >= sizeof shader->switches->macro) {
            int number = 1;
            for (const char *c = source->text.data; c < line; c++) number += *c == '\n';
            Location at = source_locate_line(source, number);
            return error_set(err, "%s:%d: a shader may test %d %s names, of up to %zu characters",
                             at.file.text, at.line, MAX_SWITCHES, SWITCH_PREFIX,
                             sizeof shader->switches->macro - 1);
        }
        Switch *found = &shader->switches[shader->switch_count++];
        memcpy(found->macro, word.text, word.length);
        found->key = hash_text(0, found->macro + prefix);
    }
    return true;
}

// Scans only the lines that have the prefix, which are a few among thousands.
static bool find_switches(Shader *shader, const Source *source, Error *err) {
    const char *text = source->text.data, *end = text;
    for (const char *line; (line = strstr(end, SWITCH_PREFIX));) {
        end = line + strcspn(line, "\n");
        while (line > text && line[-1] != '\n') line--;
        if (!find_line_switches(shader, source, line, end, err)) return false;
    }
    return true;
}

const char *shader_warning(const Shader *shader) {
    return shader->vertex.warning ? shader->vertex.warning : shader->fragment.warning;
}

Shader *shader_create(const ShaderDesc *desc, DiskView *files, Error *err) {
    Shader *shader = memory_zeroed(1, sizeof *shader);
    shader->references = 1;
    shader->default_vertex = is_default(&desc->vertex);
    shader->raster = desc->raster;
    if (build_sources(shader, desc, files, err) && find_switches(shader, &shader->vertex, err) &&
        find_switches(shader, &shader->fragment, err) && shader_program(shader, USE_PLAIN, err))
        return shader;
    if (shader_warning(shader)) error_set(err, "%s\n%s", err->message, shader_warning(shader));
    shader_release(shader);
    return NULL;
}

Shader *shader_retain(Shader *shader) {
    shader->references++;
    return shader;
}

void shader_release(Shader *shader) {
    if (!shader || --shader->references) return;
    for (int use = 0; use < USE_COUNT; use++) program_release(shader->programs[use]);
    for (int i = 0; i < shader->carrier_count; i++) program_release(shader->carriers[i].program);
    for (int i = 0; i < shader->switch_count; i++) shader_release(shader->switches[i].defined);
    source_free(&shader->vertex);
    source_free(&shader->fragment);
    free(shader);
}

static Shader *define_switch(const Shader *shader, int index, Error *err) {
    Shader *copy = memory_zeroed(1, sizeof *copy);
    copy->references = 1;
    copy->default_vertex = shader->default_vertex;
    copy->raster = shader->raster;
    for (int i = index + 1; i < shader->switch_count; i++) {
        copy->switches[copy->switch_count] = shader->switches[i];
        copy->switches[copy->switch_count++].defined = NULL;
    }
    char line[sizeof shader->switches->macro + 16];
    snprintf(line, sizeof line, "#define %s 1\n", shader->switches[index].macro);
    if (source_copy_with(&copy->vertex, &shader->vertex, line, err) &&
        source_copy_with(&copy->fragment, &shader->fragment, line, err))
        return copy;
    shader_release(copy);
    return NULL;
}

static bool has_uniform(const UniformList *list, uint64_t key) {
    for (int i = 0; i < list->count; i++) {
        const Uniform *uniform = uniforms_find(list->items[i], key);
        if (uniform && uniform->value.kind != VALUE_NONE) return true;
    }
    return false;
}

Shader *shader_specialise(Shader *shader, const UniformList *own, const UniformList *shared,
                          Error *err) {
    for (int i = 0; shader && i < shader->switch_count;) {
        Switch *tested = &shader->switches[i];
        if (!has_uniform(own, tested->key) && !has_uniform(shared, tested->key)) {
            i++;
            continue;
        }
        if (!tested->defined) tested->defined = define_switch(shader, i, err);
        shader = tested->defined;
        i = 0;
    }
    if (!shader || shader->programs[USE_PLAIN]) return shader;
    untimed_begin(); // only the last copy is compiled, and not on the script's time
    bool compiled = shader_program(shader, USE_PLAIN, err) != NULL;
    untimed_end();
    return compiled ? shader : NULL;
}

uint64_t shader_content_id(const Shader *shader) {
    return hash_bytes(shader->programs[USE_PLAIN]->id, &shader->raster, sizeof shader->raster);
}

bool shader_vertex_mentions(const Shader *shader, const char *name) {
    return source_find_word(&shader->vertex, name) > 0;
}

size_t shader_bytes(const Shader *shader) {
    const size_t driver_bytes = 256 << 10;
    return driver_bytes + shader->vertex.text.size + shader->fragment.text.size;
}

Raster shader_raster(const Shader *shader) { return shader->raster; }

const Source *shader_source(const Shader *shader, bool vertex) {
    return vertex ? &shader->vertex : &shader->fragment;
}

static Program *acquire_fill(const Shader *shader, Error *err) {
    const Source *fragment = &shader->fragment;
    Stage stage = {.text = DEFAULT_VERTEX,
                   .origin_file = fragment->origin_file,
                   .origin_line = fragment->origin_line};
    Source vertex;
    Program *program = NULL;
    if (source_build(&vertex, &stage, "", fragment->files, err))
        program = program_acquire(&(ProgramDesc){.vertex = &vertex, .fragment = fragment}, err);
    source_free(&vertex);
    return program;
}

Program *shader_program(Shader *shader, Use use, Error *err) {
    if (use == USE_FILL && shader->default_vertex) use = USE_PLAIN;
    if (!shader->programs[use]) {
        ProgramDesc desc = {&shader->vertex, &shader->fragment, .clipped = use == USE_CLIPPED};
        shader->programs[use] =
            use == USE_FILL ? acquire_fill(shader, err) : program_acquire(&desc, err);
    }
    return shader->programs[use];
}

Program *shader_carrying_program(Shader *shader, Use use, const Carried *carried) {
    Carrier *carrier = shader->carriers;
    for (; carrier < shader->carriers + shader->carrier_count; carrier++)
        if (carrier->use == use && carrier->carried.count == carried->count &&
            memcmp(carrier->carried.slots, carried->slots, sizeof carried->slots) == 0)
            return carrier->program;
    if (shader->carrier_count == MAX_CARRIERS) return NULL;
    ProgramDesc desc = {&shader->vertex, &shader->fragment, .clipped = use == USE_CLIPPED};
    *carrier =
        (Carrier){use, *carried, carry_acquire_program(carried, shader->programs[use], desc)};
    shader->carrier_count++;
    return carrier->program;
}

Program *shader_acquire_capture(Shader *shader, const char *output, Error *err) {
    if (source_find_word(&shader->vertex, output))
        return program_acquire(
            &(ProgramDesc){&shader->vertex, &shader->fragment, .captured = output}, err);
    if (source_find_word(&shader->fragment, output))
        error_set(err,
                  "'%s' is in the fragment shader, and only a vertex shader's outputs can be "
                  "captured",
                  output);
    else
        error_set(err, "the vertex shader has no output '%s'", output);
    return NULL;
}
