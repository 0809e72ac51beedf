#include "glsl/probe.h"

#include "base/memory.h"

#include <stdio.h>
#include <string.h>

#define OUTPUTS "layout(location = 0) out vec4 fx_i_out0; layout(location = 1) out vec4 fx_i_out1; "

static const char *const ASK_NAMES[ASK_INDEX] = {
    "undiscard", "erase", "infinity", "first_step", "last_step", "first_stop",
    "last_stop", "depth", "nth",      "step",       "leaf",      "part"};

static const char COMMON[] =
    "int fx_i_steps = 0; int fx_i_visits = 0; bool fx_i_dead = false; bool fx_i_now = false; "
    "vec4 fx_i_value = vec4(0.0); vec4 fx_i_facts = vec4(0.0); ";

static const char *const HELPERS[] = {
    [PROBE_COVER] = "",
    [PROBE_SEARCH] =
        "ivec2 fx_i_found = ivec2(0); "
        "void fx_i_pass(int stop, int depth) { fx_i_steps += int(!fx_i_dead); "
        "bool meets = all(lessThanEqual(ivec4(fx_i_first_step, fx_i_steps, fx_i_first_stop, stop), "
        "ivec4(fx_i_steps, fx_i_last_step, stop, fx_i_last_stop))); "
        "meets = all(bvec3(meets, depth <= fx_i_depth, !fx_i_dead)); fx_i_visits += int(meets); "
        "bool wanted = all(bvec2(meets, uint(fx_i_visits - 1) <= uint(fx_i_nth - 1))); "
        "fx_i_found = wanted ? ivec2(fx_i_steps, stop) : fx_i_found; } ",
    [PROBE_VALUE] =
        "void fx_i_arrive() { fx_i_visits++; fx_i_now = !fx_i_dead && (fx_i_step > 0 ? "
        "fx_i_steps == fx_i_step : fx_i_nth == 0 || fx_i_visits == fx_i_nth); } "
        "void fx_i_keep(int leaf, vec4 v, int type) { if (fx_i_now && leaf == fx_i_leaf) { "
        "fx_i_value = v; fx_i_facts = vec4(float(type), float(fx_i_visits), 0.0, 1.0); } } ",
    // By their bits, since a driver may assume that isnan is never true.
    [PROBE_NAN] =
        "void fx_i_keep(int stop, vec4 v, int type) { "
        "bool bad = any(greaterThan(floatBitsToUint(v) & 0x7fffffffu, "
        "uvec4(0x7f800000u - uint(fx_i_infinity)))); "
        "bad = all(bvec3(bad, !fx_i_now, !fx_i_dead)); fx_i_now = any(bvec2(fx_i_now, bad)); "
        "fx_i_value.xy = bad ? vec2(float(fx_i_steps), float(stop)) : fx_i_value.xy; } ",
};

static const char *const ENDINGS[] = {
    [PROBE_COVER] =
        "fx_i_value = vec4(vec2(fx_i_ids), gl_FragCoord.z, 1.0) * float(1 - fx_i_erase); ",
    [PROBE_SEARCH] = "fx_i_value = vec4(vec2(fx_i_found), float(fx_i_visits), float(fx_i_steps)); ",
    [PROBE_VALUE] = "",
    [PROBE_NAN] = "",
};

static const char *const SCALARS[] = {"float", "int", "uint", "bool"};
static const char *const VECTORS[] = {"vec", "ivec", "uvec", "bvec"};
static const char *const PADDING[] = {"", ", 0, 0, 0", ", 0, 0", ", 0", ""}; // by rows

TypeName probe_type_name(int base, int columns, int rows) {
    TypeName name;
    if (columns > 1 && columns != rows)
        snprintf(name.text, sizeof name.text, "mat%dx%d", columns, rows);
    else if (rows > 1)
        snprintf(name.text, sizeof name.text, "%s%d", columns > 1 ? "mat" : VECTORS[base], rows);
    else
        snprintf(name.text, sizeof name.text, "%s", SCALARS[base]);
    return name;
}

static void write_overload(Buffer *text, const Probe *probe, int base, int columns, int rows) {
    buffer_format(text, "void fx_i_put(int k, %s v) { ", probe_type_name(base, columns, rows).text);
    if (columns > 1 && probe->kind == PROBE_NAN)
        buffer_format(text, "for (int i = 0; i < %d; i++) fx_i_keep(k, vec4(v[i]%s)", columns,
                      PADDING[rows]);
    else if (columns > 1)
        buffer_format(text, "fx_i_keep(k, vec4(v[min(fx_i_part, %d)]%s)", columns - 1,
                      PADDING[rows]);
    else if (base == PROBE_INT || base == PROBE_UINT)
        buffer_format(text,
                      "uvec4 u = uvec4(v%s); fx_i_keep(k, fx_i_part == 0 ? vec4(v%s) : "
                      "vec4(fx_i_part == 1 ? u >> 16 : u & 65535u)",
                      PADDING[rows], PADDING[rows]);
    else
        buffer_format(text, "fx_i_keep(k, vec4(v%s)", PADDING[rows]);
    buffer_format(text, ", %d); } ", 100 * base + 10 * columns + rows);
}

static void write_header(Buffer *text, const Probe *probe) {
    buffer_format(text, "uniform int " PROBE_UNIFORM "[%d]; %s", ASK_COUNT, COMMON);
    for (int i = 0; i < ASK_INDEX; i++) buffer_format(text, "int fx_i_%s; ", ASK_NAMES[i]);
    buffer_add_text(text, probe->vertex ? "flat out vec4 fx_i_flat0; flat out vec4 fx_i_flat1; "
                                        : OUTPUTS "flat in ivec2 fx_i_ids; ");
    buffer_add_text(text, HELPERS[probe->kind]);
    if (probe->kind != PROBE_VALUE && probe->kind != PROBE_NAN) return;
    buffer_format(text,
                  "int fx_i_index(int k, int n) { return min(" PROBE_UNIFORM "[%d + k], n - 1); } ",
                  ASK_INDEX);
    for (int rows = 1; rows <= 4; rows++) {
        for (int base = PROBE_FLOAT; base <= PROBE_BOOL; base++)
            write_overload(text, probe, base, 1, rows);
        for (int columns = 2; rows > 1 && columns <= 4; columns++)
            write_overload(text, probe, PROBE_FLOAT, columns, rows);
    }
}

static void write_main(Buffer *text, const Probe *probe, bool sets_depth) {
    buffer_add_text(text, " void main() { ");
    for (int i = 0; i < ASK_INDEX; i++)
        buffer_format(text, "fx_i_%s = " PROBE_UNIFORM "[%d]; ", ASK_NAMES[i], i);
    buffer_format(text, "fx_i_main(); %s", ENDINGS[probe->kind]);
    if (probe->kind == PROBE_COVER && sets_depth)
        buffer_add_text(text, "fx_i_value.z = gl_FragDepth * fx_i_value.w; ");
    if (probe->kind == PROBE_NAN && !probe->vertex)
        buffer_add_text(text, "if (!fx_i_now) discard; ");
    buffer_add_text(text, probe->vertex
                              ? "fx_i_flat0 = fx_i_value; fx_i_flat1 = fx_i_facts; "
                                "gl_Position = vec4(0.0, 0.0, 0.0, 1.0); gl_PointSize = 1.0; }\n"
                              : "fx_i_out0 = fx_i_value; fx_i_out1 = fx_i_facts; }\n");
}

// Leaves

static bool holds_numbers(Token type) {
    for (size_t i = 0; i < COUNT_OF(SCALARS); i++)
        if (token_is(type, SCALARS[i]) || (type.length == strlen(VECTORS[i]) + 1 &&
                                           strncmp(type.text, VECTORS[i], type.length - 1) == 0))
            return true;
    return strncmp(type.text, "mat", 3) == 0;
}

typedef struct {
    const StageOutline *outline;
    Buffer *text; // NULL only counts
    Buffer path;
    int number; // that each leaf is given; -1 numbers them in turn
    int count;
} Leaves;

static void add_leaf(Leaves *leaves, const char *suffix) {
    if (leaves->text)
        buffer_format(leaves->text, "fx_i_put(%d, %s%s); ",
                      leaves->number < 0 ? leaves->count : leaves->number,
                      buffer_text(&leaves->path), suffix);
    leaves->count++;
}

static void add_leaves(Leaves *leaves, VariableType type, int arrays) {
    size_t size = leaves->path.size;
    if (type.dimensions) {
        if (ASK_INDEX + arrays == ASK_COUNT) return;
        add_leaf(leaves, ".length()");
        Buffer array = {0};
        buffer_add_text(&array, buffer_text(&leaves->path));
        buffer_format(&leaves->path, "[fx_i_index(%d, %s.length())]", arrays, buffer_text(&array));
        buffer_free(&array);
        type.dimensions--;
        add_leaves(leaves, type, arrays + 1);
    } else if (type.last_field == OUTLINE_NONE) {
        if (holds_numbers(type.name)) add_leaf(leaves, "");
    } else {
        for (int at = type.last_field; at != OUTLINE_NONE;) {
            const Variable *field = &leaves->outline->variables[at];
            buffer_truncate(&leaves->path, size);
            buffer_format(&leaves->path, ".%.*s", (int)field->name.length, field->name.text);
            add_leaves(leaves, field->type, arrays);
            at = field->previous;
        }
    }
    buffer_truncate(&leaves->path, size);
}

int probe_leaf_count(const StageOutline *outline, VariableType type, int arrays_around) {
    Leaves leaves = {.outline = outline};
    add_leaves(&leaves, type, arrays_around);
    buffer_free(&leaves.path);
    return leaves.count;
}

bool probe_shows(const StageOutline *outline, const Stop *stop, int variable) {
    const Variable *shown = &outline->variables[variable];
    return shown->kind < KIND_FIXED && outline_find(outline, stop->scope, shown->name) == variable;
}

static void write_tokens(const StageOutline *outline, int start, int end, Buffer *text) {
    const Token *tokens = outline->code.tokens.items;
    for (int i = start; i < end; i++)
        token_write(&tokens[i], i > start ? &tokens[i - 1] : NULL, text);
}

// PROBE_NAN looks at what the stop has set. To main's first, that is the inputs.
static void write_variables(const StageOutline *outline, const Probe *probe, int index,
                            Buffer *text) {
    const Stop *stop = &outline->stops[index];
    bool all = probe->kind == PROBE_VALUE;
    bool enters = token_is(outline->functions[stop->function].name, "main") &&
                  (!index || stop[-1].function != stop->function);
    Leaves leaves = {outline, text, .number = all ? -1 : index};
    for (int at = stop->scope; at != OUTLINE_NONE && (all || enters || at >= stop->first_fresh);
         at = outline->variables[at].previous) {
        const Variable *variable = &outline->variables[at];
        if (!probe_shows(outline, stop, at) || (!all && enters && variable->kind != KIND_INPUT))
            continue;
        buffer_truncate(&leaves.path, 0);
        buffer_add(&leaves.path, variable->name.text, variable->name.length);
        add_leaves(&leaves, variable->type, 0);
    }
    if (!all && stop->target_end) {
        buffer_truncate(&leaves.path, 0);
        write_tokens(outline, stop->target_start, stop->target_end, &leaves.path);
        add_leaves(&leaves, stop->target_type, 0);
    }
    buffer_free(&leaves.path);
}

// Edits

static void write_stop(const StageOutline *outline, const Probe *probe, int index, Buffer *text) {
    if (probe->kind == PROBE_COVER) return;
    if (probe->kind == PROBE_SEARCH) {
        buffer_format(text, " fx_i_pass(%d, %d); ", index,
                      outline->functions[outline->stops[index].function].depth);
        return;
    }
    buffer_add_text(text, " fx_i_steps++; ");
    if (probe->kind == PROBE_VALUE && index != probe->stop) return;
    if (probe->kind == PROBE_VALUE) buffer_add_text(text, "fx_i_arrive(); ");
    if (probe->expression)
        buffer_format(text, "fx_i_put(0, (%s)); ", probe->expression);
    else
        write_variables(outline, probe, index, text);
}

// Returns whether the edit has taken its token's place.
static bool write_edit(const StageOutline *outline, const Probe *probe, Edit edit, Buffer *text) {
    if (edit.kind == EDIT_OPEN || edit.kind == EDIT_CLOSE) {
        buffer_add_text(text, edit.kind == EDIT_OPEN ? " { " : " } ");
    } else if (edit.kind == EDIT_STOP) {
        write_stop(outline, probe, edit.subject, text);
    } else if (edit.kind == EDIT_RETURN_END) {
        buffer_add_text(text, ");");
        write_stop(outline, probe, edit.subject, text);
        buffer_add_text(text, " return " OUTLINE_RESULT "; }");
    } else if (edit.kind == EDIT_OUTPUT) {
        return !probe->vertex;
    } else {
        const Function *function = &outline->functions[edit.subject];
        bool is_void = token_is(outline->code.tokens.items[function->type_start], "void");
        buffer_add_text(text, " {");
        if (!is_void) {
            write_tokens(outline, function->type_start, function->type_end, text);
            buffer_add_text(text, edit.kind == EDIT_RETURN ? " " OUTLINE_RESULT " = ("
                                                           : " " OUTLINE_RESULT ";");
        }
        if (edit.kind == EDIT_DISCARD)
            buffer_format(text, " if (fx_i_undiscard == 0) discard; fx_i_dead = true; return %s; }",
                          is_void ? "" : OUTLINE_RESULT);
    }
    return edit.kind >= EDIT_RETURN;
}

// Writes the #version and each #extension, and returns the line that the text has come to.
static int write_directives(const Source *source, const StageOutline *outline, Buffer *text) {
    buffer_add(text, source->text.data, source->version_size);
    const Tokens *extensions = &outline->code.extensions;
    for (size_t i = 0; i < extensions->count; i++) {
        const char *start = extensions->items[i].text;
        buffer_format(text, "#%.*s\n", (int)strcspn(start, "\n"), start);
    }
    return 2 + (int)extensions->count;
}

// Without a probe, it only renames main.
static void write_code(const StageOutline *outline, const Probe *probe, int line, Buffer *text) {
    const Token *tokens = outline->code.tokens.items;
    size_t next_edit = 0;
    for (int at = 0; tokens[at].kind != TOKEN_END; at++) {
        bool replaced = false;
        for (; probe && next_edit < outline->edit_count && outline->edits[next_edit].token == at;
             next_edit++)
            replaced = write_edit(outline, probe, outline->edits[next_edit], text);
        for (; line < tokens[at].line; line++) buffer_add_text(text, "\n");
        if (token_is(tokens[at], "main"))
            buffer_add_text(text, " fx_i_main ");
        else if (!replaced)
            token_write(&tokens[at], at ? &tokens[at - 1] : NULL, text);
        else
            buffer_add_text(text, " ");
    }
}

static bool uses(const StageOutline *outline, const char *word) {
    const Token *token = outline->code.tokens.items;
    while (token->kind != TOKEN_END && !token_is(*token, word)) token++;
    return token->kind != TOKEN_END;
}

void probe_rewrite(const Source *source, const StageOutline *outline, const Probe *probe,
                   Buffer *text) {
    int line = write_directives(source, outline, text);
    write_header(text, probe);
    bool covers = probe->kind == PROBE_COVER, sets_depth = uses(outline, "gl_FragDepth");
    if (covers && !sets_depth && !uses(outline, "discard"))
        buffer_add_text(text, "void fx_i_main() {}");
    else
        write_code(outline, probe, line, text);
    write_main(text, probe, sets_depth);
}

void probe_rewrite_other(const Source *source, const StageOutline *outline, const Probe *probe,
                         Buffer *text) {
    int line = write_directives(source, outline, text);
    if (probe->vertex) {
        buffer_add_text(text, OUTPUTS
                        "flat in vec4 fx_i_flat0; flat in vec4 fx_i_flat1; "
                        "void main() { fx_i_out0 = fx_i_flat0; fx_i_out1 = fx_i_flat1; }\n");
        return;
    }
    write_code(outline, NULL, line, text);
    buffer_add_text(text, " flat out ivec2 fx_i_ids; void main() { fx_i_main(); "
                          "fx_i_ids = ivec2(gl_VertexID, gl_InstanceID); }\n");
}
