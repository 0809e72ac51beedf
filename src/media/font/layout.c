#include "media/font/layout.h"

#include "base/memory.h"

#include <fribidi.h>
#include <hb.h>
#include <math.h>
#include <stdlib.h>

// Each list has an entry for each character.
typedef struct {
    Typeface *face;
    const LayoutDesc *desc;
    uint32_t *text, *scripts;
    FriBidiCharType *types;
    FriBidiBracketType *brackets;
    FriBidiLevel *levels; // odd where the text runs from right to left
    FriBidiStrIndex *order;
    int length, line_count;
    float width;
    Buffer glyphs; // of ShapedGlyph
} Setter;

static bool is_shared_script(uint32_t script) {
    return script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED;
}

// Spaces, digits and punctuation join the script before them, or else the one after.
static void find_scripts(Setter *setter) {
    uint32_t *scripts = setter->scripts;
    for (int i = 0; i < setter->length; i++) {
        scripts[i] = hb_unicode_script(hb_unicode_funcs_get_default(), setter->text[i]);
        if (i > 0 && is_shared_script(scripts[i])) scripts[i] = scripts[i - 1];
    }
    for (int i = setter->length - 2; i >= 0; i--)
        if (is_shared_script(scripts[i])) scripts[i] = scripts[i + 1];
}

static bool decode(Setter *setter, const char *text, size_t size, Error *err) {
    const hb_codepoint_t invalid = UINT32_MAX;
    hb_buffer_t *buffer = hb_buffer_create();
    hb_buffer_set_replacement_codepoint(buffer, invalid);
    hb_buffer_add_utf8(buffer, text, (int)size, 0, (int)size);
    unsigned count = 0;
    const hb_glyph_info_t *characters = hb_buffer_get_glyph_infos(buffer, &count);
    bool ok = true;
    for (unsigned i = 0; ok && i < count; i++) {
        uint32_t character = characters[i].codepoint;
        if (character == invalid)
            ok = error_set(err, "the text is not UTF-8, at byte %u", characters[i].cluster + 1);
        else if (character != '\r' && character != 0xFEFF)
            setter->text[setter->length++] = character == '\t' ? ' ' : character;
    }
    hb_buffer_destroy(buffer);
    return ok;
}

// Shapes the characters that `order` lists from `start` to `end`, and returns their width.
static float shape(Setter *setter, int start, int end, float y) {
    Point pen = {0, y};
    const FriBidiStrIndex *order = setter->order;
    for (int from = start, to; from < end; from = to) {
        int first = order[from];
        for (to = from + 1; to < end; to++)
            if (setter->levels[order[to]] != setter->levels[first] ||
                setter->scripts[order[to]] != setter->scripts[first])
                break;
        int last = order[to - 1];
        TextRun run = {setter->text, setter->length,         first < last ? first : last,
                       to - from,    setter->scripts[first], setter->levels[first] % 2};
        typeface_shape(setter->face, &run, &pen, &setter->glyphs);
    }
    return pen.x;
}

static void set_line(Setter *setter, int start, int end, FriBidiParType direction) {
    if (!fribidi_reorder_line(0, setter->types + start, end - start, 0, direction,
                              setter->levels + start, NULL, setter->order + start))
        setter->glyphs.failed = true;
    float spacing = setter->desc->line_spacing > 0 ? setter->desc->line_spacing : 1;
    float y = -(float)setter->line_count++ * spacing * typeface_line_height(setter->face);
    size_t first = setter->glyphs.size / sizeof(ShapedGlyph);
    float width = shape(setter, start, end, y);
    ShapedGlyph *glyphs = (ShapedGlyph *)setter->glyphs.data;
    for (size_t i = first; i < setter->glyphs.size / sizeof *glyphs; i++)
        glyphs[i].at.x -= width * (float)setter->desc->align / 2;
    setter->width = fmaxf(setter->width, width);
}

static int skip(const Setter *setter, int at, int end, bool spaces) {
    while (at < end && (setter->text[at] == ' ') == spaces) at++;
    return at;
}

// Where the line that begins at `start` ends. It has at least one word.
static int find_break(Setter *setter, int start, int end) {
    if (setter->desc->width <= 0) return end;
    size_t kept = setter->glyphs.size;
    float width = 0;
    int at = start;
    while (at < end) {
        int next = skip(setter, skip(setter, at, end, true), end, false);
        width += shape(setter, at, next, 0);
        if (at > start && width > setter->desc->width) break;
        at = next;
    }
    buffer_truncate(&setter->glyphs, kept);
    return at;
}

static void set_paragraph(Setter *setter, int start, int end) {
    FriBidiParType direction = FRIBIDI_PAR_ON; // that of its first letter
    if (!fribidi_get_par_embedding_levels_ex(setter->types + start, setter->brackets + start,
                                             end - start, &direction, setter->levels + start))
        setter->glyphs.failed = true;
    do {
        int line_end = find_break(setter, start, end);
        set_line(setter, start, line_end, direction);
        start = skip(setter, line_end, end, true);
    } while (start < end);
}

static bool set_text(Setter *setter, const char *text, size_t size, Error *err) {
    if (!decode(setter, text, size, err)) return false;
    find_scripts(setter);
    fribidi_get_bidi_types(setter->text, setter->length, setter->types);
    fribidi_get_bracket_types(setter->text, setter->length, setter->types, setter->brackets);
    for (int i = 0; i < setter->length; i++) setter->order[i] = i;
    for (int start = 0, end = 0; end <= setter->length; end++) {
        if (end < setter->length && setter->text[end] != '\n') continue;
        set_paragraph(setter, start, end);
        start = end + 1;
    }
    return !setter->glyphs.failed || error_set(err, "out of memory for the text");
}

static void place(Layout *layout, size_t index, Point at) {
    const Outline *outline = &layout->outlines[index];
    if (!outline_count(outline)) return;
    Point low = {at.x + outline->low.x, at.y + outline->low.y};
    Point high = {at.x + outline->high.x, at.y + outline->high.y};
    if (layout->glyph_count) {
        low = (Point){fminf(low.x, layout->low.x), fminf(low.y, layout->low.y)};
        high = (Point){fmaxf(high.x, layout->high.x), fmaxf(high.y, layout->high.y)};
    }
    layout->low = low;
    layout->high = high;
    layout->glyphs[layout->glyph_count++] = (PlacedGlyph){index, at};
}

// A colour font may map a symbol to a glyph that has layers or an image, and no outline.
static bool is_blank_symbol(uint32_t character, const Outline *outline) {
    const uint32_t blank_braille = 0x2800;
    return !outline_count(outline) && character != blank_braille &&
           hb_unicode_general_category(hb_unicode_funcs_get_default(), character) ==
               HB_UNICODE_GENERAL_CATEGORY_OTHER_SYMBOL;
}

static bool read_outlines(Layout *layout, const Setter *setter, Error *err) {
    const ShapedGlyph *glyphs = (const ShapedGlyph *)setter->glyphs.data;
    size_t count = setter->glyphs.size / sizeof *glyphs, curves = 0;
    if (count > 4 * (size_t)LAYOUT_MOST_BYTES)
        return error_set(err, "the font turns the text into too many glyphs");
    layout->glyphs = memory_zeroed(count + 1, sizeof *layout->glyphs);
    layout->outlines = memory_zeroed(count + 1, sizeof *layout->outlines);
    layout->missing = memory_zeroed(count + 1, sizeof *layout->missing);
    uint32_t *kinds = memory_zeroed(count + 1, sizeof *kinds); // the glyph of each outline
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        size_t index = 0;
        while (index < layout->outline_count && kinds[index] != glyphs[i].glyph) index++;
        Outline *outline = &layout->outlines[index];
        if (index == layout->outline_count) {
            kinds[layout->outline_count++] = glyphs[i].glyph;
            ok = typeface_outline(setter->face, glyphs[i].glyph, outline, err);
            curves += outline_count(outline);
        }
        if (curves > LAYOUT_MOST_CURVES)
            ok = error_set(err, "the text's glyphs are past the limit of %d curves",
                           LAYOUT_MOST_CURVES);
        if (!glyphs[i].glyph || is_blank_symbol(glyphs[i].character, outline))
            layout->missing[layout->missing_count++] = glyphs[i].character;
        place(layout, index, glyphs[i].at);
    }
    free(kinds);
    return ok;
}

bool layout_text(Layout *layout, Typeface *face, const char *text, size_t size,
                 const LayoutDesc *desc, Error *err) {
    *layout = (Layout){0};
    if (size > LAYOUT_MOST_BYTES)
        return error_set(err, "a text of %zu bytes is past the limit of %d", size,
                         LAYOUT_MOST_BYTES);
    Setter setter = {
        .face = face,
        .desc = desc,
        .text = memory_zeroed(size + 1, sizeof *setter.text),
        .scripts = memory_zeroed(size + 1, sizeof *setter.scripts),
        .types = memory_zeroed(size + 1, sizeof *setter.types),
        .brackets = memory_zeroed(size + 1, sizeof *setter.brackets),
        .levels = memory_zeroed(size + 1, sizeof *setter.levels),
        .order = memory_zeroed(size + 1, sizeof *setter.order),
    };
    bool ok = set_text(&setter, text, size, err) && read_outlines(layout, &setter, err);
    layout->width = setter.width;
    free(setter.text);
    free(setter.scripts);
    free(setter.types);
    free(setter.brackets);
    free(setter.levels);
    free(setter.order);
    buffer_free(&setter.glyphs);
    return ok;
}

void layout_free(Layout *layout) {
    for (size_t i = 0; i < layout->outline_count; i++) buffer_free(&layout->outlines[i].curves);
    free(layout->outlines);
    free(layout->glyphs);
    free(layout->missing);
    *layout = (Layout){0};
}
