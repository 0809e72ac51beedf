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

// Makes a player if there is none yet.
static bool set_up(const Arguments *arguments, Player **player, int *status) {
    Error err;
    Path path;
    Overrides preset = {0};
    Journal recording = {0};
    bool good = false;
    if (!locate_scene(arguments->operands[0], ".", &path, &err)) {
        *status = report_error(&err, STATUS_USAGE);
    } else if (arguments->preset && !preset_load(arguments->preset, &preset, &err)) {
        *status = report_bad_file(arguments->preset, &err);
    } else if (arguments->replay && !recording_load(arguments->replay, &recording, &err)) {
        *status = report_bad_file(arguments->replay, &err);
    } else {
        PlayerDesc desc = {
            .path = path.text,
            .settings = arguments->settings,
            .overrides = &arguments->overrides,
            .preset = &preset,
            .recording = arguments->replay ? &recording : NULL,
            .size_given = arguments->size_given,
            .seed_given = arguments->seed_given,
            .quality_given = arguments->quality_given,
            .live = arguments->command == COMMAND_RUN,
        };
        if (*player) player_reset(*player, &desc);
        if (!*player) *player = player_create(&desc);
        good = true;
    }
    overrides_free(&preset);
    journal_free(&recording);
    return good;
}

Player *launch_player(const Arguments *arguments, int *status) {
    Player *player = NULL;
    set_up(arguments, &player, status);
    return player;
}

bool launch_again(Player *player, const Arguments *arguments, int *status) {
    return set_up(arguments, &player, status);
}

bool launch_save_recording(const Player *player, const char *path, Error *err) {
    disk_reenter_working_folder();
    Buffer text = {0};
    recording_format(player_journal(player), &text);
    bool ok = text.failed ? error_set(err, "cannot write '%s': out of memory", path)
                          : output_save(path, text.data, text.size, err);
    buffer_free(&text);
    return ok;
}
