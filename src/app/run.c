// `rainbox run`.
#include "app/launch.h"
#include "editor/controls.h"
#include "editor/drop.h"
#include "gfx/gfx.h"
#include "gfx/present.h"
#include "os/clock.h"
#include "os/interrupt.h"
#include "os/output.h"
#include "window/platform.h"

#include <math.h>

// A smaller window starts with the panel hidden. In points.
enum { PANEL_LEAST_WIDTH = 560, PANEL_LEAST_HEIGHT = 320 };
// While the user drags the window's edge the picture is only stretched, since each new size may
// cost a reload, now and in every replay.
static const double RESIZE_SETTLE_S = 0.1;
static const double LONGEST_WAIT_S = 0.25; // in case a signal does not end it

typedef struct {
    const Arguments *arguments;
    Transport transport;
    PanelView view;
    Panel *panel;
    Controls controls;
    bool quit, damaged;
    bool minimised;
    int64_t troubles_seen;
    double resized_s;
    int refused_size[2];
    double next_frame_s;
    double stalled_s; // spent without a working scene
    bool record;      // until another scene is dropped on the window
    int status;
} Run;

static void set_title(const Player *player) {
    Buffer title = {0};
    buffer_format(&title, "%s - rainbox", saving_stem(player).text);
    window_set_title(buffer_text(&title));
    buffer_free(&title);
}

static void end_recording(Run *run) {
    Error err;
    if (run->record && !launch_save_recording(run->transport.player, run->arguments->record, &err))
        run->status = report_error(&err, STATUS_FAILED);
    run->record = false;
}

static void handle_drop(Run *run, const char *path) {
    Transport opened;
    if (!drop_file(&run->transport, path, &opened)) return;
    end_recording(run);
    transport_close(&run->transport);
    run->transport = opened;
    set_title(run->transport.player);
}

static void handle_events(Run *run) {
    WindowEvent event;
    while (window_next_event(&event)) {
        if (event.kind == WINDOW_QUIT) {
            run->quit = true;
        } else if (event.kind == WINDOW_DROP) {
            handle_drop(run, event.text.text);
        } else if (event.kind != WINDOW_DAMAGE) {
            controls_handle(&run->controls, &event);
        }
        if (event.kind != WINDOW_MOTION || run->view.shown) run->damaged = true;
    }
    WindowState state = window_state();
    if (state.width != run->view.width || state.height != run->view.height)
        run->resized_s = clock_seconds();
    run->view.width = state.width;
    run->view.height = state.height;
    run->view.scale = state.scale;
    run->minimised = state.minimised;
}

// In the past, the scene keeps the size that it had then, unless the user has just resized.
static void follow_size(Run *run) {
    Transport *transport = &run->transport;
    const Player *player = transport->player;
    int width = run->view.width, height = run->view.height;
    if (clock_seconds() - run->resized_s < RESIZE_SETTLE_S || player_seeking(player, NULL, NULL))
        return;
    bool in_past = player_tick(player) < player_journal(player)->end;
    bool refused = width == run->refused_size[0] && height == run->refused_size[1] &&
                   transport->rejected.active;
    bool asked = run->resized_s > 0;
    run->resized_s = 0;
    if ((in_past && !asked) || refused || transport_resize(transport, width, height)) return;
    run->refused_size[0] = width;
    run->refused_size[1] = height;
    run->damaged = true;
}

static void paint(Run *run) {
    if (run->troubles_seen != run->transport.troubles) run->view.error_folded = false;
    run->troubles_seen = run->transport.troubles;
    if (run->view.error_folded && run->transport.rejected.passing)
        run->transport.rejected.active = false;
    present_window(panel_draw(run->panel), run->view.width, run->view.height);
    window_set_typing(panel_typing(run->panel));
    window_swap();
    gfx_end_frame();
    run->damaged = false;
}

static bool is_stalled(const Transport *transport) {
    return transport->halted.active || !player_scene(transport->player);
}

// A run of a given length also ends if its scene is stuck on an error.
static bool has_ended(const Run *run) {
    const Transport *transport = &run->transport;
    return !player_seeking(transport->player, NULL, NULL) &&
           (double)transport->played + run->stalled_s * TICKS_PER_SECOND >=
               (double)transport->last_tick;
}

// Time passes in whole frame periods, so that ticks fall evenly on frames.
static double take_elapsed(Run *run) {
    double period_s = 1 / run->arguments->fps;
    double periods = 1 + floor((clock_seconds() - run->next_frame_s) / period_s);
    run->next_frame_s += periods * period_s;
    return periods * period_s;
}

static double next_work_s(const Run *run) {
    const Transport *transport = &run->transport;
    if (run->minimised) return INFINITY;
    if (player_seeking(transport->player, NULL, NULL) || transport->test_writer) return 0;
    if (run->damaged || transport_busy(transport)) return run->next_frame_s;
    return fmax(run->next_frame_s, fmin(transport->next_look_s, panel_next_change_s(run->panel)));
}

static void work(Run *run) {
    Transport *transport = &run->transport;
    bool was_playing = transport_playing(transport);
    double elapsed_s = take_elapsed(run);
    if (is_stalled(transport)) run->stalled_s += elapsed_s;
    controls_update(&run->controls);
    follow_size(run);
    bool changed = transport_update(transport, was_playing ? elapsed_s : 0);
    if (changed || run->damaged || clock_seconds() >= panel_next_change_s(run->panel)) paint(run);
}

static void loop(Run *run) {
    handle_events(run);
    paint(run);
    run->next_frame_s = clock_seconds();
    while (!run->quit && !interrupt_requested() && !has_ended(run)) {
        window_wait(fmin(next_work_s(run) - clock_seconds(), LONGEST_WAIT_S));
        handle_events(run);
        if (run->minimised) run->next_frame_s = clock_seconds();
        if (clock_seconds() >= next_work_s(run)) work(run);
    }
}

static int play(Run *run, Player *player) {
    const Arguments *arguments = run->arguments;
    Transport *transport = &run->transport;
    WindowState state = window_state();
    Failure failure;
    if (!arguments->replay) player_resize(player, state.width, state.height, &failure);
    set_title(player);
    present_window(NULL, state.width, state.height); // while the scene loads
    window_swap();
    int64_t first_tick = scene_ticks_before(arguments->time_s);
    if (!transport_open(transport, player, first_tick, report_failure)) return STATUS_USAGE;
    if (arguments->frames) {
        double last_s = arguments->time_s + (double)(arguments->frames - 1) / arguments->fps;
        transport->last_tick = scene_ticks_before(last_s) - first_tick;
    }
    transport->frame_s = 1 / arguments->fps;
    run->view = (PanelView){
        .width = state.width,
        .height = state.height,
        .mouse = {-1, -1},
        .shown = state.width >= PANEL_LEAST_WIDTH * state.scale &&
                 state.height >= PANEL_LEAST_HEIGHT * state.scale,
    };
    run->panel = panel_create(transport, &run->view);
    run->controls = (Controls){.transport = transport, .panel = run->panel, .view = &run->view};
    run->record = arguments->record != NULL;
    loop(run);
    player_stop_seeking(transport->player);
    if (player_scene(transport->player)) end_recording(run);
    if (interrupt_requested()) return STATUS_INTERRUPTED;
    return is_stalled(transport) ? STATUS_FAILED : run->status;
}

int command_run(const Arguments *arguments) {
    Run run = {.arguments = arguments};
    Error err;
    int status = STATUS_OK;
    Player *player = launch_player(arguments, &status);
    if (!player) return status;
    Settings settings = player_settings(player);
    bool exact = arguments->size_given || arguments->replay;
    if ((arguments->record && !output_check(arguments->record, &err)) ||
        !window_open("rainbox", settings.width, settings.height, exact, &err)) {
        player_destroy(player);
        return report_error(&err, STATUS_FAILED);
    }
    if (gfx_info()->software && !arguments->quality_given && !arguments->replay)
        player_set_quality(player, QUALITY_LOW);
    status = play(&run, player);
    panel_destroy(run.panel);
    transport_close(&run.transport);
    platform_close();
    return status;
}
