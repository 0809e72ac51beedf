#include "player/recording.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/suggest.h"
#include "base/text.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Each is written in the oldest version that can hold it. Version 2 adds `key`, and `dolly`.
enum { RECORDING_VERSION = 2, PRESET_VERSION = 2 };
enum { MAX_FILE_SIZE = 256 << 20, MAX_PARAMS = 4096 };
static const int64_t MAX_TICK = INT64_C(1) << 40; // 580 years

static const char *const EVENT_NAMES[] = {"down", "up",    "mouse", "wheel", "turn",  "zoom",
                                          "pan",  "dolly", "size",  "set",   "reset", NULL};
enum { EVENT_RESET = EVENT_KIND_COUNT }; // an EVENT_PARAM without text

static int value_count(EventKind kind) {
    return kind == EVENT_WHEEL || kind == EVENT_ZOOM || kind == EVENT_DOLLY ? 1 : 2;
}

// Writing

static void add_assignment(Buffer *text, const Override *param) {
    buffer_format(text, "%s=", param->name);
    for (const char *c = param->text; *c; c++) {
        bool outer_space = (c == param->text || !c[1]) && *c == ' '; // it could be taken for layout
        if (*c == '\\' || iscntrl((unsigned char)*c) || outer_space) {
            buffer_format(text, "\\x%02x", (unsigned char)*c);
        } else {
            buffer_add(text, c, 1);
        }
    }
}

// The version that these need.
static int version_for(const Overrides *overrides) {
    for (size_t i = 0; i < overrides->count; i++)
        if (keys_lines(overrides->items[i].text) || strchr(overrides->items[i].name, '.')) return 2;
    return 1;
}

// A line for each plain value, after `start`, and then a paragraph for each parameter's keys.
static void add_overrides(Buffer *text, const Overrides *overrides, const char *start) {
    for (size_t i = 0; i < overrides->count; i++) {
        if (keys_lines(overrides->items[i].text)) continue;
        buffer_add_text(text, start);
        add_assignment(text, &overrides->items[i]);
        buffer_add_text(text, "\n");
    }
    for (size_t i = 0; i < overrides->count; i++) {
        const char *line = keys_lines(overrides->items[i].text);
        if (line) buffer_add_text(text, "\n");
        while (line && *line) {
            int length = (int)strcspn(line, "\n");
            buffer_format(text, "key %s %.*s\n", overrides->items[i].name, length, line);
            line += length + (line[length] != '\0');
        }
    }
}

static void add_event(Buffer *text, const Event *event) {
    bool reset = event->kind == EVENT_PARAM && !event->param.text;
    buffer_format(text, "%" PRId64 " %s", event->tick,
                  EVENT_NAMES[reset ? EVENT_RESET : (int)event->kind]);
    if (event->kind == EVENT_DOWN || event->kind == EVENT_UP) {
        buffer_format(text, " %s", input_key_name(event->key));
    } else if (event->kind == EVENT_SIZE) {
        buffer_format(text, " %dx%d", (int)event->values[0], (int)event->values[1]);
    } else if (reset) {
        buffer_format(text, " %s", event->param.name);
    } else if (event->kind == EVENT_PARAM) {
        buffer_add_text(text, " ");
        add_assignment(text, &event->param);
    } else {
        for (int i = 0; i < value_count(event->kind); i++)
            buffer_format(text, " %s", param_format_numbers(&event->values[i], 1).text);
    }
    buffer_add_text(text, "\n");
}

void recording_format(const Journal *journal, Buffer *text) {
    int version = version_for(&journal->overrides);
    for (size_t i = 0; i < journal->count; i++)
        if (journal->events[i].kind == EVENT_DOLLY) version = 2;
    buffer_format(text, "rainbox recording %d\nseed %" PRId64 "\nsize %dx%d\nquality %s\n", version,
                  journal->seed, journal->width, journal->height, QUALITY_NAMES[journal->quality]);
    buffer_format(text, "ticks %" PRId64 "\n", journal->end);
    add_overrides(text, &journal->overrides, "set ");
    for (size_t i = 0; i < journal->count; i++) add_event(text, &journal->events[i]);
}

void preset_format(const Overrides *overrides, Buffer *text) {
    buffer_format(text, "rainbox preset %d\n", version_for(overrides));
    add_overrides(text, overrides, "");
}

// Reading. Each function cuts up the line that it is given.

static char *trim(char *text) {
    while (isspace((unsigned char)*text)) text++;
    char *end = text + strlen(text);
    while (end > text && isspace((unsigned char)end[-1])) *--end = '\0';
    return text;
}

static bool read_integer(const char *text, int64_t least, int64_t most, const char *what,
                         int64_t *value, Error *err) {
    char *end;
    errno = 0;
    *value = strtoll(text, &end, 10);
    if (end > text && !*end && !errno && *value >= least && *value <= most) return true;
    return error_set(err, "'%.40s' is not a valid %s", text, what);
}

static bool read_size(char *text, int *width, int *height, Error *err) {
    char *cross = strchr(text, 'x');
    if (!cross) return error_set(err, "expected a size such as 1280x720, got '%.40s'", text);
    *cross = '\0';
    int64_t across, down;
    if (!read_integer(text, 1, INT32_MAX, "width", &across, err) ||
        !read_integer(cross + 1, 1, INT32_MAX, "height", &down, err))
        return false;
    *width = (int)across;
    *height = (int)down;
    return limit_check(LIMIT_IMAGE_SIDE, (double)(across > down ? across : down), "the size", err);
}

static bool check_name(const char *name, Error *err) {
    const char *c = name;
    while (isalnum((unsigned char)*c) || *c == '_' || *c == '.') c++;
    return (c > name && !*c) || error_set(err, "'%.40s' is not a parameter's name", name);
}

static bool read_assignment(char *text, Override *param, Error *err) {
    char *equals = strchr(text, '=');
    if (!equals) return error_set(err, "expected NAME=VALUE, got '%.40s'", text);
    *equals = '\0';
    // Stored files have "a= b" for a text that starts with a space, but never "a = b".
    bool spaced = equals > text && isblank((unsigned char)equals[-1]);
    *param = (Override){trim(text), spaced ? trim(equals + 1) : equals + 1};
    text_unescape(param->text);
    return check_name(param->name, err);
}

static bool read_override(char *line, Overrides *overrides, Error *err) {
    Override param = {0};
    if (!read_assignment(line, &param, err)) return false;
    if (overrides->count >= MAX_PARAMS) return error_set(err, "too many parameters");
    if (!keys_lines(overrides_get(overrides, param.name)))
        overrides_set(overrides, param.name, param.text);
    return true;
}

// Keys take the place of a plain value, wherever that stands.
static bool read_key(char *rest, Overrides *overrides, Error *err) {
    const char *name = text_take_word(&rest), *earlier = keys_lines(overrides_get(overrides, name));
    if (!*rest) return error_set(err, "expected key NAME SECONDS VALUE [EASE]");
    if (!check_name(name, err)) return false;
    if (overrides->count >= MAX_PARAMS) return error_set(err, "too many parameters");
    Buffer text = {0};
    buffer_format(&text, KEYS_MARK "%s%s\n", earlier ? earlier : "", rest);
    bool good =
        text.failed ? error_set(err, "out of memory") : keys_check_last(keys_lines(text.data), err);
    if (good) overrides_set(overrides, name, text.data);
    buffer_free(&text);
    return good;
}

// In version 1, "key = 3" sets a parameter of that name.
static bool read_preset_line(char *line, void *overrides, Error *err) {
    size_t word = strcspn(line, " \t");
    char *rest = line + word + strspn(line + word, " \t");
    if (word == 3 && strncmp(line, "key", 3) == 0 && *rest != '=')
        return read_key(rest, overrides, err);
    return read_override(line, overrides, err);
}

static bool read_values(char *rest, Event *event, Error *err) {
    for (int i = 0; i < value_count(event->kind); i++) {
        char *end, *word = text_take_word(&rest);
        event->values[i] = strtod(word, &end);
        if (end == word || *end || !(fabs(event->values[i]) <= 1e9))
            return error_set(err, "expected a number, got '%.40s'", word);
    }
    return !*rest || error_set(err, "unexpected '%.40s'", rest);
}

static bool read_event(const char *tick, char *rest, Event *event, Error *err) {
    if (!read_integer(tick, 0, MAX_TICK, "tick", &event->tick, err)) return false;
    const char *word = text_take_word(&rest);
    int kind = suggest_index(word, EVENT_NAMES), width = 0, height = 0;
    if (kind < 0)
        return error_set(err, "unknown event '%.40s' (%s)", word,
                         suggest_hint(word, EVENT_NAMES).text);
    event->kind = kind == EVENT_RESET ? EVENT_PARAM : (EventKind)kind;
    switch (kind) {
    case EVENT_DOWN:
    case EVENT_UP:
        event->key = input_key(rest);
        return event->key >= 0 || error_set(err, "unknown key '%.40s'", rest);
    case EVENT_SIZE:
        if (!read_size(rest, &width, &height, err)) return false;
        event->values[0] = width;
        event->values[1] = height;
        return true;
    case EVENT_PARAM: return read_assignment(rest, &event->param, err);
    case EVENT_RESET: event->param = (Override){rest, NULL}; return check_name(rest, err);
    default: return read_values(rest, event, err);
    }
}

static bool read_recording_line(char *rest, void *data, Error *err) {
    static const char *const settings[] = {"seed", "size", "quality", "ticks", "set", "key", NULL};
    Journal *journal = data;
    const char *word = text_take_word(&rest);
    if (isdigit((unsigned char)*word)) {
        Event event = {0};
        if (!read_event(word, rest, &event, err)) return false;
        if (journal->count && event.tick < journal->events[journal->count - 1].tick)
            return error_set(err, "tick %s comes after a later one", word);
        journal_add(journal, event);
        return true;
    }
    if (journal->count) return error_set(err, "expected a tick, got '%.40s'", word);
    if (strcmp(word, "seed") == 0)
        return read_integer(rest, INT64_MIN, INT64_MAX, "seed", &journal->seed, err);
    if (strcmp(word, "size") == 0) return read_size(rest, &journal->width, &journal->height, err);
    if (strcmp(word, "ticks") == 0)
        return read_integer(rest, 0, MAX_TICK, "number of ticks", &journal->end, err);
    if (strcmp(word, "set") == 0) return read_override(rest, &journal->overrides, err);
    if (strcmp(word, "key") == 0) return read_key(rest, &journal->overrides, err);
    if (strcmp(word, "quality") != 0)
        return error_set(err, "unknown setting '%.40s' (%s)", word,
                         suggest_hint(word, settings).text);
    int quality = suggest_index(rest, QUALITY_NAMES);
    if (quality < 0)
        return error_set(err, "unknown quality '%.40s' (%s)", rest,
                         suggest_hint(rest, QUALITY_NAMES).text);
    journal->quality = (Quality)quality;
    return true;
}

static bool read_heading(char *rest, const char *format, Error *err) {
    if (strcmp(text_take_word(&rest), "rainbox") != 0 || strcmp(text_take_word(&rest), format) != 0)
        return error_set(err, "not a %s: its first line must be 'rainbox %s 1'", format, format);
    int64_t version;
    if (!read_integer(rest, 1, INT64_MAX, "version", &version, err)) return false;
    return version <= (strcmp(format, "preset") == 0 ? PRESET_VERSION : RECORDING_VERSION) ||
           error_set(err, "this %s has version %s, which needs a newer rainbox", format, rest);
}

typedef bool LineReader(char *line, void *data, Error *err);

static bool read_lines(const char *text, size_t size, const char *name, const char *format,
                       LineReader *read_line, void *data, Error *err) {
    size_t at = size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0, number = 0;
    Buffer copy = {0};
    bool ok = true;
    while (ok && (at < size || number == 0)) {
        const char *newline = at < size ? memchr(text + at, '\n', size - at) : NULL;
        size_t length = newline ? (size_t)(newline - text) - at : size - at;
        buffer_truncate(&copy, 0);
        buffer_add(&copy, length ? text + at : "", length);
        at += length + 1;
        number++;
        if (copy.failed) {
            ok = error_set(err, "out of memory");
        } else if (strlen(copy.data) != length) {
            ok = error_set(err, "not a %s: it is not text", format);
        } else if (number == 1) {
            ok = read_heading(trim(copy.data), format, err);
        } else {
            char *line = trim(copy.data);
            ok = !*line || *line == '#' || read_line(line, data, err);
        }
    }
    buffer_free(&copy);
    return ok || error_prefix(err, "%s:%zu: ", name, number);
}

bool recording_parse(const char *text, size_t size, const char *name, Journal *journal,
                     Error *err) {
    *journal = (Journal){.width = 1280, .height = 720};
    if (read_lines(text, size, name, "recording", read_recording_line, journal, err)) return true;
    journal_free(journal);
    return false;
}

bool preset_parse(const char *text, size_t size, const char *name, Overrides *overrides,
                  Error *err) {
    Overrides found = {0};
    bool ok = read_lines(text, size, name, "preset", read_preset_line, &found, err);
    for (size_t i = 0; ok && i < found.count; i++) {
        if (!overrides_get(overrides, found.items[i].name))
            overrides_set(overrides, found.items[i].name, found.items[i].text);
    }
    overrides_free(&found);
    return ok;
}

bool recording_load(const char *path, Journal *journal, Error *err) {
    Buffer text = {0};
    bool ok = file_read(path, MAX_FILE_SIZE, &text, err) &&
              recording_parse(text.data, text.size, path, journal, err);
    buffer_free(&text);
    return ok;
}

bool preset_load(const char *path, Overrides *overrides, Error *err) {
    Buffer text = {0};
    bool ok = file_read(path, MAX_FILE_SIZE, &text, err) &&
              preset_parse(text.data, text.size, path, overrides, err);
    buffer_free(&text);
    return ok;
}
