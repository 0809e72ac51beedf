// `rainbox render`: checks what is asked for, then exports it once, or after every save.
#include "app/export/export.h"
#include "app/launch.h"
#include "os/clock.h"
#include "os/console.h"
#include "os/interrupt.h"
#include "os/output.h"
#include "window/platform.h"

#include <math.h>
#include <stdio.h>

static const double QUIET_POLL_S = 0.05, SETTLING_POLL_S = 0.005;

typedef struct {
    const Arguments *arguments;
    Player *player;
    Destination destination;
    int64_t frames;
} Render;

// Without a length, a film or a series lasts as long as its recording.
static bool choose_length(Render *render, Error *err) {
    const Arguments *arguments = render->arguments;
    const Destination *destination = &render->destination;
    bool many = destination->video || destination->mark_length;
    render->frames = arguments->frames;
    if (!render->frames && many && arguments->replay) {
        double end_s = (double)player_journal(render->player)->end / TICKS_PER_SECOND;
        double frames = (end_s - arguments->time_s) * arguments->fps;
        render->frames = (int64_t)fmax(1, ceil(frames - 1e-6));
    }
    if (!render->frames && destination->video)
        return error_set(err, "a film needs a length: give --duration SECONDS or --frames N");
    if (!render->frames) render->frames = 1;
    if (render->frames == 1 || many) return true;
    return error_set(err,
                     "'%s' holds one frame, not %lld; name a series such as 'frame%%04d.png', or a "
                     ".mp4, .webm or .gif file",
                     destination->path, (long long)render->frames);
}

static bool check_gif_rate(double fps, Error *err) {
    if (fps > GIF_MAX_FPS)
        return error_set(err, "a GIF holds at most %d frames a second; lower --fps", GIF_MAX_FPS);
    if (fps > GIF_MAX_BROWSER_FPS && console_is_terminal(stderr))
        fprintf(stderr, "rainbox: browsers play a GIF of more than --fps %d too slowly\n",
                GIF_MAX_BROWSER_FPS);
    return true;
}

static bool plan(Render *render, Error *err) {
    const Arguments *arguments = render->arguments;
    if (!arguments->output) return error_set(err, "render needs a file to write: -o picture.png");
    Destination *destination = &render->destination;
    return destination_parse(destination, arguments->output, err) && choose_length(render, err) &&
           (destination->video != VIDEO_GIF || check_gif_rate(arguments->fps, err)) &&
           output_check(destination_frame(destination, 0).text, err) &&
           (!arguments->record || output_check(arguments->record, err));
}

static int render_once(const Render *render) {
    const Arguments *arguments = render->arguments;
    int status = export_frames(render->player, arguments, &render->destination, render->frames);
    Error err;
    if (status == STATUS_OK && arguments->record &&
        !launch_save_recording(render->player, arguments->record, &err))
        return report_error(&err, STATUS_FAILED);
    return status;
}

static bool wait_for_save(Player *player) {
    while (!interrupt_requested()) {
        ChangeState state = player_poll_files(player);
        if (state == CHANGE_SAVED) return true;
        clock_sleep(state == CHANGE_SETTLING ? SETTLING_POLL_S : QUIET_POLL_S);
    }
    return false;
}

// A failure leaves the last picture in place, and waits for the save that mends it.
static int render_on_every_save(const Render *render) {
    int status = render_once(render);
    if (status == STATUS_USAGE) return status;
    for (;; status = render_once(render)) {
        if (status == STATUS_OK) fprintf(stderr, "rainbox: wrote '%s'\n", render->destination.path);
        if (!wait_for_save(render->player)) return STATUS_INTERRUPTED;
    }
}

int command_render(const Arguments *arguments) {
    int status = STATUS_OK;
    Render render = {.arguments = arguments, .player = launch_player(arguments, &status)};
    if (!render.player) return status;
    Error err;
    bool planned = plan(&render, &err);
    bool opened = planned && platform_open_headless(&err);
    if (opened)
        status = arguments->watch ? render_on_every_save(&render) : render_once(&render);
    else
        status = report_error(&err, planned ? STATUS_FAILED : STATUS_USAGE);
    player_destroy(render.player);
    if (opened) platform_close();
    return status;
}
