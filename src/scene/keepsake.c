#include "scene/keepsake.h"

#include "base/bundle.h"
#include "base/memory.h"
#include "base/output.h"
#include "base/quote.h"
#include "media/png.h"
#include "scene/recording.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_bundled(const Player *player) {
    Path scenes = bundle_path("scripts/scenes/");
    return strncmp(player_path(player), scenes.text, strlen(scenes.text)) == 0;
}

Path keepsake_folder(const Player *player) {
    return is_bundled(player) ? path_from(".") : path_folder(player_path(player));
}

Path keepsake_stem(const Player *player) {
    const char *path = player_path(player);
    Path stem = path_stem(path);
    if (strcmp(stem.text, "main") != 0) return stem;
    char *folder = realpath(path_folder(path).text, NULL);
    if (folder && *path_name(folder) && *path_name(folder) != '.')
        stem = path_from(path_name(folder));
    free(folder);
    return stem;
}

static Path numbered(const char *folder, const Player *player, int number, const char *ending) {
    Buffer name = {0};
    buffer_format(&name, "%s_%d%s", keepsake_stem(player).text, number, ending);
    Path path = path_join(folder, buffer_text(&name));
    buffer_free(&name);
    return path;
}

static Path first_free(const char *folder, const Player *player, const char *ending) {
    int number = 1;
    while (file_exists(numbered(folder, player, number, ending).text)) number++;
    return numbered(folder, player, number, ending);
}

// Frees the bytes.
static bool save_new(const char *path, Buffer *bytes, Error *err) {
    bool ok = bytes->failed ? error_set(err, "cannot write '%s': out of memory", path)
                            : output_save_new(path, bytes->data, bytes->size, err);
    buffer_free(bytes);
    return ok;
}

static bool save_picture(Texture *picture, const char *path, Error *err) {
    Image image;
    if (!texture_read(picture, 0, 0, &image, err)) return false;
    Buffer bytes = {0};
    bool ok = png_encode(&image, (PngOptions){0}, &bytes, err) && save_new(path, &bytes, err);
    buffer_free(&bytes);
    image_free(&image);
    return ok;
}

bool keepsake_screenshot(const Player *player, Path *written, Error *err) {
    if (!player_picture(player)) return error_set(err, "there is no picture yet");
    *written = first_free(".", player, ".png");
    return save_picture(player_picture(player), written->text, err);
}

bool keepsake_preset(const Player *player, Path *written, Error *err) {
    if (!player_scene(player)) return error_set(err, "the scene has not loaded");
    const Params *params = &scene_context(player_scene(player))->params;
    Overrides values = {0};
    for (size_t i = 0; i < params->count; i++) {
        const Param *param = &params->items[i];
        // A default may be a path from the scene's folder, and a preset's paths start elsewhere.
        bool maybe_path = param->type == PARAM_STRING && !param->choices;
        if (!maybe_path || strcmp(param->text, param->default_text) != 0)
            overrides_set(&values, param->name, param->text);
    }
    Buffer text = {0};
    preset_format(&values, &text);
    overrides_free(&values);
    *written = first_free(keepsake_folder(player).text, player, ".preset");
    return save_new(written->text, &text, err);
}

struct TestWriter {
    Player *player;
};

TestWriter *test_writer_create(const Player *player) {
    Journal journal = journal_copy(player_journal(player));
    journal_cut(&journal, player_tick(player));
    TestWriter *writer = memory_zeroed(1, sizeof *writer);
    writer->player = player_create(&(PlayerDesc){
        .path = player_path(player),
        .settings = player_settings(player),
        .recording = &journal,
    });
    player_set_orbit(writer->player, player_orbit(player));
    player_aim(writer->player, journal.end, true);
    journal_free(&journal);
    return writer;
}

void test_writer_destroy(TestWriter *writer) {
    if (writer) player_destroy(writer->player);
    free(writer);
}

const Player *test_writer_player(const TestWriter *writer) { return writer->player; }

static void format_test(const Player *player, const char *recording, Buffer *text) {
    Path folder = path_folder(player_path(player));
    const char *scene = path_name(is_bundled(player) ? folder.text : player_path(player));
    buffer_add_text(text, "fx.test(\"the recorded run ends in the same picture\", function(t)\n");
    buffer_add_text(text, "  local scene = t:open(");
    quote_lua(text, scene);
    buffer_add_text(text, ", { replay = ");
    quote_lua(text, recording);
    buffer_format(text, " })\n  scene:step(%" PRId64 ")\n", player_tick(player));
    buffer_add_text(text, "  t:snapshot(scene, \"end\")\nend)\n");
}

static bool write_test(const Player *player, Texture *picture, Path *test, Error *err) {
    Path folder = keepsake_folder(player), recording, snapshots;
    int number = 0;
    do {
        number++;
        *test = numbered(folder.text, player, number, "_test.lua");
        recording = numbered(folder.text, player, number, ".replay");
        snapshots = numbered(path_join(folder.text, "snapshots").text, player, number, "_test");
    } while (file_exists(test->text) || file_exists(recording.text) || file_exists(snapshots.text));

    // The test comes last, so that it never exists without what it needs.
    Buffer text = {0};
    if (!output_make_folder(snapshots.text, err) ||
        !save_picture(picture, path_join(snapshots.text, "end.png").text, err))
        return false;
    recording_format(player_journal(player), &text);
    if (!save_new(recording.text, &text, err)) return false;
    format_test(player, path_name(recording.text), &text);
    return save_new(test->text, &text, err);
}

TestProgress test_writer_continue(TestWriter *writer, double budget_s, Path *written,
                                  Failure *failure) {
    Player *player = writer->player;
    if (!player_pursue(player, budget_s, failure)) return TEST_FAILED;
    if (player_seeking(player, NULL, NULL)) return TEST_UNDER_WAY;
    Frame frame = {.time = (double)player_tick(player) / TICKS_PER_SECOND};
    Texture *picture = player_draw(player, frame, failure);
    return picture && write_test(player, picture, written, &failure->error) ? TEST_WRITTEN
                                                                            : TEST_FAILED;
}
