#include "editor/remembered.h"

#include "editor/saving.h"
#include "os/output.h"
#include "player/recording.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char LAYOUT_FILE[] = "panel", LAYOUT_HEADING[] = "rainbox panel 1\nwidth ";

static Path state_file(const char *name) {
    Path folder;
    return disk_state_folder(&folder) ? path_join(folder.text, name) : path_from("");
}

static void store(const char *path, const Buffer *text) {
    Error err;
    if (!*path || text->failed) return;
    if (!output_make_folder(path_folder(path).text, &err) ||
        !output_save(path, text->data, text->size, &err))
        fprintf(stderr, "rainbox: warning: %s\n", err.message);
}

// The scene's name, and FNV-1a of its real path. hash_bytes may differ in another release.
static Path tuned_file(const Player *player) {
    Path real, name;
    if (!disk_real_path(player_path(player), &real)) return path_from("");
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (const char *c = real.text; *c; c++)
        hash = (hash ^ (unsigned char)*c) * UINT64_C(0x100000001b3);
    snprintf(name.text, sizeof name.text, "tuned/%.100s-%016" PRIx64 ".preset",
             saving_stem(player).text, hash);
    return state_file(name.text);
}

// The values at the end of the run, wherever the playhead is, less the defaults and buttons.
static size_t format_latest(const Player *player, Buffer *text) {
    const Journal *journal = player_journal(player);
    Overrides latest = overrides_copy(&journal->overrides);
    for (size_t i = 0; i < journal->count; i++) {
        const Event *event = &journal->events[i];
        if (event->kind == EVENT_PARAM)
            overrides_set(&latest, event->param.name, event->param.text);
    }
    const Params *params = &scene_context(player_scene(player))->params;
    for (size_t i = 0; i < params->count; i++) {
        const Param *param = &params->items[i];
        const char *value = overrides_get(&latest, param->name);
        if (value && !keys_lines(value) &&
            (param->button || strcmp(value, param->default_text) == 0))
            overrides_set(&latest, param->name, NULL);
    }
    preset_format(&latest, text);
    size_t count = latest.count;
    overrides_free(&latest);
    return count;
}

static void open_scene(Tuned *tuned, const Player *player) {
    tuned_free(tuned);
    tuned->scene = path_from(player_path(player));
    tuned->file = tuned_file(player);
    format_latest(player, &tuned->known);
    Error err;
    if (!file_exists(tuned->file.text) || preset_load(tuned->file.text, &tuned->offer, &err))
        return;
    fprintf(stderr, "rainbox: warning: %s\n", err.message);
}

void tuned_follow(Tuned *tuned, const Player *player) {
    if (!player_scene(player)) return;
    if (strcmp(tuned->scene.text, player_path(player)) != 0) open_scene(tuned, player);
    Buffer text = {0};
    size_t count = format_latest(player, &text);
    if (strcmp(buffer_text(&text), buffer_text(&tuned->known)) != 0) {
        if (count)
            store(tuned->file.text, &text);
        else
            disk_remove(tuned->file.text);
    }
    buffer_free(&tuned->known);
    tuned->known = text;
}

Overrides tuned_offer(const Tuned *tuned, const Player *player) {
    Overrides offer = {0};
    for (size_t i = 0; player_scene(player) && i < tuned->offer.count; i++) {
        const Override *item = &tuned->offer.items[i];
        Error err;
        const Param *param =
            params_find(&scene_context(player_scene(player))->params, item->name, &err);
        if (param && (!param->button || keys_lines(item->text)) &&
            (!param->text || strcmp(param->text, item->text) != 0) &&
            param_accepts(param, item->text, &err))
            overrides_set(&offer, item->name, item->text);
    }
    return offer;
}

void tuned_drop_offer(Tuned *tuned, bool for_good) {
    Overrides stored = {0};
    Buffer now = {0}, offered = {0};
    Error err;
    if (for_good && preset_load(tuned->file.text, &stored, &err)) {
        preset_format(&stored, &now);
        preset_format(&tuned->offer, &offered);
        // Or else it holds newer values already.
        if (strcmp(buffer_text(&now), buffer_text(&offered)) == 0) disk_remove(tuned->file.text);
    }
    buffer_free(&now);
    buffer_free(&offered);
    overrides_free(&stored);
    overrides_free(&tuned->offer);
}

void tuned_free(Tuned *tuned) {
    overrides_free(&tuned->offer);
    buffer_free(&tuned->known);
    *tuned = (Tuned){0};
}

double remembered_panel_width(void) {
    enum { MAX_BYTES = 4096 };
    Buffer text = {0};
    Error err;
    bool known = file_read_text(state_file(LAYOUT_FILE).text, MAX_BYTES, &text, &err) &&
                 strncmp(buffer_text(&text), LAYOUT_HEADING, strlen(LAYOUT_HEADING)) == 0;
    long width = known ? strtol(text.data + strlen(LAYOUT_HEADING), NULL, 10) : 0;
    buffer_free(&text);
    return width > 0 ? (double)width : 0;
}

void remember_panel_width(double width) {
    Buffer text = {0};
    buffer_format(&text, "%s%.0f\n", LAYOUT_HEADING, width);
    store(state_file(LAYOUT_FILE).text, &text);
    buffer_free(&text);
}
