#include "api/data/keys.h"

#include "base/memory.h"
#include "base/suggest.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *const EASE_NAMES[] = {"linear", "step", "smooth", "in", "out", "spline", NULL};
static const double MAX_SECONDS = 1e8;
static const double TIME_SLACK_S = 1e-6; // a key's time is written to six decimals

const char *keys_lines(const char *text) {
    size_t length = strlen(KEYS_MARK);
    return text && strncmp(text, KEYS_MARK, length) == 0 ? text + length : NULL;
}

static bool read_ease(const char *text, Keyframe *key, Error *err) {
    int named = *text ? suggest_index(text, EASE_NAMES) : EASE_LINEAR;
    key->ease = named >= 0 ? (Ease)named : EASE_BEZIER;
    if (named >= 0) return true;
    if (!strchr("0123456789.+-", *text))
        return error_set(err, "unknown ease '%.40s' (%s)", text,
                         suggest_hint(text, EASE_NAMES).text);
    for (int i = 0; i < 4; i++) {
        char *end;
        double handle = key->handles[i] = strtod(text, &end);
        if (end == text || !isfinite(handle) || (i % 2 == 0 && (handle < 0 || handle > 1)) ||
            (i == 3 && *end))
            return error_set(err, "an ease is a name, or x1,y1,x2,y2 with each x from 0 to 1");
        text = end + strspn(end, ", \t");
    }
    return true;
}

static bool read_key(char *rest, Keyframe *key, Error *err) {
    char *end, *time = text_take_word(&rest);
    key->text = text_take_word(&rest);
    key->time = strtod(time, &end);
    if (end == time || *end || !(fabs(key->time) <= MAX_SECONDS))
        return error_set(err, "expected a key's time in seconds, got '%.40s'", time);
    if (!*key->text) return error_set(err, "the key at %g s has no value", key->time);
    if (key->text[strlen(key->text) - 1] == ',' && *rest)
        return error_set(err, "a key's value has no spaces: write 1,0.5,0, or \\x20 in text");
    text_unescape(key->text);
    return read_ease(rest, key, err);
}

static bool refuse_more(Error *err) {
    return error_set(err, "a parameter has at most %d keys", MAX_KEYS);
}

static bool add_line(Keys *keys, const char *line, size_t length, Error *err) {
    if (keys->count == MAX_KEYS) return refuse_more(err);
    char *copy = memcpy(memory_zeroed(length + 1, 1), line, length);
    Keyframe key = {0};
    bool good = read_key(copy, &key, err);
    if (good && keys->count && key.time < keys->items[keys->count - 1].time)
        good = error_set(err, "the key at %g s is earlier than the one before it", key.time);
    if (good) {
        key.text = memory_copy_text(key.text);
        keys->items = memory_grow(keys->items, keys->count, &keys->capacity, sizeof key);
        keys->items[keys->count++] = key;
    }
    free(copy);
    return good;
}

bool keys_parse(const char *lines, Keys *keys, Error *err) {
    *keys = (Keys){0};
    do {
        size_t length = strcspn(lines, "\n");
        if (!add_line(keys, lines, length, err)) {
            keys_free(keys);
            return false;
        }
        lines += length + (lines[length] != '\0');
    } while (*lines);
    return true;
}

bool keys_check_last(const char *lines, Error *err) {
    const char *last = lines, *before = lines;
    int count = 1;
    for (const char *end; (end = strchr(last, '\n')) && end[1]; count++) {
        before = last;
        last = end + 1;
    }
    if (count > MAX_KEYS) return refuse_more(err);
    Keys two;
    bool good = keys_parse(before, &two, err);
    keys_free(&two);
    return good;
}

void keys_free(Keys *keys) {
    for (size_t i = 0; i < keys->count; i++) free(keys->items[i].text);
    free(keys->items);
    *keys = (Keys){0};
}

const Keyframe *keys_before(const Keys *keys, double seconds) {
    size_t low = 0, high = keys->count - 1;
    while (low < high) {
        size_t middle = (low + high + 1) / 2;
        if (keys->items[middle].time <= seconds + TIME_SLACK_S)
            low = middle;
        else
            high = middle - 1;
    }
    return &keys->items[low];
}

static double bezier(double first, double second, double s) {
    return 3 * s * (1 - s) * ((1 - s) * first + s * second) + s * s * s;
}

static double bezier_ease(const double handles[4], double t) {
    double low = 0, high = 1;
    for (int i = 0; i < 40; i++) { // x never falls, so halving finds where it is t
        double middle = (low + high) / 2;
        *(bezier(handles[0], handles[2], middle) < t ? &low : &high) = middle;
    }
    return bezier(handles[1], handles[3], low);
}

static double eased(const Keyframe *to, double t) {
    switch (to->ease) {
    case EASE_LINEAR: return t;
    case EASE_STEP: return 0;
    case EASE_IN: return t * t;
    case EASE_OUT: return t * (2 - t);
    case EASE_BEZIER: return bezier_ease(to->handles, t);
    default: return t * t * (3 - 2 * t);
    }
}

// Of the line between the keys on either side. A jump ends a spline, as the ends do.
static double slope(const Keys *keys, const Keyframe *key, int component) {
    const Keyframe *before = key, *after = key;
    if (key > keys->items && key[-1].time < key->time && key->ease != EASE_STEP) before--;
    if (key + 1 < keys->items + keys->count && key[1].time > key->time && key[1].ease != EASE_STEP)
        after++;
    return (after->numbers[component] - before->numbers[component]) / (after->time - before->time);
}

void keys_blend(const Keys *keys, double seconds, double numbers[4]) {
    const Keyframe *from = keys_before(keys, seconds), *to = from + 1;
    memcpy(numbers, from->numbers, sizeof from->numbers);
    if (to == keys->items + keys->count || seconds <= from->time + TIME_SLACK_S) return;
    double span = to->time - from->time, t = (seconds - from->time) / span, share = eased(to, t);
    for (int i = 0; i < 4; i++) {
        numbers[i] += (to->numbers[i] - from->numbers[i]) * share;
        if (to->ease == EASE_SPLINE) // cubic Hermite
            numbers[i] +=
                (slope(keys, from, i) * (1 - t) - slope(keys, to, i) * t) * t * (1 - t) * span;
    }
}
