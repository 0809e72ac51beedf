#include "app/launch.h"

#include "os/disk.h"
#include "os/output.h"
#include "player/recording.h"
#include "scene/locate.h"

#include <stdio.h>

// An error inside a file already starts with its name and line.
static int report_bad_file(const char *path, const Error *err) {
    if (!file_exists(path) || disk_is_folder(path)) return report_error(err, STATUS_USAGE);
    fprintf(stderr, "%s\n", err->message);
    return STATUS_USAGE;
}

Player *launch_player(const Arguments *arguments, int *status) {
    Error err;
    Path path;
    Overrides preset = {0};
    Journal recording = {0};
    Player *player = NULL;
    if (!locate_scene(arguments->operands[0], ".", &path, &err)) {
        *status = report_error(&err, STATUS_USAGE);
    } else if (arguments->preset && !preset_load(arguments->preset, &preset, &err)) {
        *status = report_bad_file(arguments->preset, &err);
    } else if (arguments->replay && !recording_load(arguments->replay, &recording, &err)) {
        *status = report_bad_file(arguments->replay, &err);
    } else {
        player = player_create(&(PlayerDesc){
            .path = path.text,
            .settings = arguments->settings,
            .overrides = &arguments->overrides,
            .preset = &preset,
            .recording = arguments->replay ? &recording : NULL,
            .size_given = arguments->size_given,
            .seed_given = arguments->seed_given,
            .quality_given = arguments->quality_given,
            .live = arguments->command == COMMAND_RUN,
        });
    }
    overrides_free(&preset);
    journal_free(&recording);
    return player;
}

bool launch_save_recording(const Player *player, const char *path, Error *err) {
    Buffer text = {0};
    recording_format(player_journal(player), &text);
    bool ok = text.failed ? error_set(err, "cannot write '%s': out of memory", path)
                          : output_save(path, text.data, text.size, err);
    buffer_free(&text);
    return ok;
}
