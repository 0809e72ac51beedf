#include "editor/test_writer.h"

#include "base/memory.h"
#include "base/quote.h"
#include "editor/saving.h"
#include "os/output.h"
#include "player/recording.h"

#include <inttypes.h>
#include <stdlib.h>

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
    const char *scene = path_name(saving_is_bundled(player) ? folder.text : player_path(player));
    buffer_add_text(text, "fx.test(\"the recorded run ends in the same picture\", function(t)\n");
    buffer_add_text(text, "  local scene = t:open(");
    quote_lua(text, scene);
    buffer_add_text(text, ", { replay = ");
    quote_lua(text, recording);
    buffer_format(text, " })\n  scene:step(%" PRId64 ")\n", player_tick(player));
    buffer_add_text(text, "  t:snapshot(scene, \"end\")\nend)\n");
}

static bool write_test(const Player *player, Texture *picture, Path *test, Error *err) {
    Path folder = saving_folder(player), recording, snapshots;
    int number = 0;
    do {
        number++;
        *test = saving_numbered(folder.text, player, number, "_test.lua");
        recording = saving_numbered(folder.text, player, number, ".replay");
        snapshots =
            saving_numbered(path_join(folder.text, "snapshots").text, player, number, "_test");
    } while (file_exists(test->text) || file_exists(recording.text) || file_exists(snapshots.text));

    // The test comes last, so that it never exists without what it needs.
    Buffer text = {0};
    if (!output_make_folder(snapshots.text, err) ||
        !saving_write_picture(picture, path_join(snapshots.text, "end.png").text, err))
        return false;
    recording_format(player_journal(player), &text);
    if (!saving_write(recording.text, &text, err)) return false;
    format_test(player, path_name(recording.text), &text);
    return saving_write(test->text, &text, err);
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
