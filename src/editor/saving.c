#include "editor/saving.h"

#include "media/image/png.h"
#include "os/bundle.h"
#include "os/disk.h"
#include "os/output.h"
#include "player/recording.h"

#include <stdio.h>
#include <string.h>

bool saving_is_bundled(const Player *player) {
    Path scenes = bundle_path("scripts/scenes/");
    return strncmp(player_path(player), scenes.text, strlen(scenes.text)) == 0;
}

Path saving_folder(const Player *player) {
    return saving_is_bundled(player) ? path_from(".") : path_folder(player_path(player));
}

Path saving_stem(const Player *player) {
    const char *path = player_path(player);
    Path stem = path_stem(path);
    if (strcmp(stem.text, "main") != 0) return stem;
    Path folder;
    if (!disk_real_path(path_folder(path).text, &folder)) return stem;
    const char *name = path_name(folder.text);
    return *name && *name != '.' ? path_from(name) : stem;
}

Path saving_numbered(const char *folder, const Player *player, int number, const char *ending) {
    Buffer name = {0};
    buffer_format(&name, "%s_%d%s", saving_stem(player).text, number, ending);
    Path path = path_join(folder, buffer_text(&name));
    buffer_free(&name);
    return path;
}

static Path first_free(const char *folder, const Player *player, const char *ending) {
    int number = 1;
    while (file_exists(saving_numbered(folder, player, number, ending).text)) number++;
    return saving_numbered(folder, player, number, ending);
}

bool saving_write(const char *path, Buffer *bytes, Error *err) {
    bool ok = bytes->failed ? error_set(err, "cannot write '%s': out of memory", path)
                            : output_save_new(path, bytes->data, bytes->size, err);
    buffer_free(bytes);
    return ok;
}

bool saving_write_picture(Texture *picture, const char *path, Error *err) {
    Image image;
    if (!texture_read(picture, 0, 0, &image, err)) return false;
    Buffer bytes = {0};
    bool ok = png_encode(&image, (PngOptions){0}, &bytes, err) && saving_write(path, &bytes, err);
    buffer_free(&bytes);
    image_free(&image);
    return ok;
}

bool saving_screenshot(const Player *player, Path *written, Error *err) {
    if (!player_picture(player)) return error_set(err, "there is no picture yet");
    *written = first_free(".", player, ".png");
    return saving_write_picture(player_picture(player), written->text, err);
}

// What every system takes as the name of a file that is not hidden.
static bool check_name(const char *name, Error *err) {
    enum { MAX_NAME = 100 };
    bool good = *name != '.' && strlen(name) <= MAX_NAME;
    for (const char *c = name; *c; c++)
        if ((unsigned char)*c < ' ' || strchr("/\\:*?\"<>|", *c)) good = false;
    return good ||
           error_set(err, "a preset's name has up to %d bytes, no dot first, and none of %s",
                     MAX_NAME, "/\\:*?\"<>|");
}

static bool write_named(const Player *player, const char *name, Buffer *text, Path *written,
                        Error *err) {
    Path file;
    snprintf(file.text, sizeof file.text, "%s.preset", name);
    *written = path_join(saving_folder(player).text, file.text);
    bool ok = text->failed ? error_set(err, "out of memory")
                           : output_save(written->text, text->data, text->size, err);
    buffer_free(text);
    return ok;
}

bool saving_preset(const Player *player, const char *name, Path *written, Error *err) {
    if (!check_name(name, err)) return false;
    if (!player_scene(player)) return error_set(err, "the scene has not loaded");
    const Params *params = &scene_context(player_scene(player))->params;
    Overrides values = {0};
    for (size_t i = 0; i < params->count; i++) {
        const Param *param = &params->items[i];
        if (param->button && !param->keys.count) continue;
        // A default may be a path from the scene's folder, and a preset's paths start elsewhere.
        bool maybe_path = param->type == PARAM_STRING && !param->choices;
        if (!maybe_path || strcmp(param->text, param->default_text) != 0)
            overrides_set(&values, param->name, param->text);
    }
    for (int i = 0; i < CAMERA_PARAMS; i++)
        overrides_set(&values, params->camera[i].name, params->camera[i].text);
    Buffer text = {0};
    preset_format(&values, &text);
    overrides_free(&values);
    if (*name) return write_named(player, name, &text, written, err);
    *written = first_free(saving_folder(player).text, player, ".preset");
    return saving_write(written->text, &text, err);
}
