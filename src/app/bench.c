#include "app/launch.h"
#include "base/memory.h"
#include "base/quote.h"
#include "gfx/draw/profile.h"
#include "gfx/gfx.h"
#include "os/clock.h"
#include "os/process.h"
#include "os/untimed.h"
#include "window/platform.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The first frames compile shaders and fill the queue, so a run that can spare them leaves them
// out.
enum { DEFAULT_FRAMES = 300, WARM_UP_FRAMES = 3, MAX_PASSES = 128 };

static const double MIB = 1024 * 1024;

typedef struct {
    double *values;
    size_t count, capacity;
} Measurements;

typedef struct {
    PassProfile last;
    Measurements gpu_ms;
} PassFigures;

typedef struct {
    int64_t frames;
    double load_ms, first_frame_ms;
    Measurements frame_ms, lua_ms, lua_growth;
    PassFigures passes[MAX_PASSES];
    size_t pass_count;
    int draw_calls;
} Figures;

static void measurements_add(Measurements *measurements, double value) {
    measurements->values = memory_grow(measurements->values, measurements->count,
                                       &measurements->capacity, sizeof value);
    measurements->values[measurements->count++] = value;
}

static int compare_numbers(const void *a, const void *b) {
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

// By nearest rank.
static double percentile(Measurements *measurements, double share) {
    if (!measurements->count) return 0;
    qsort(measurements->values, measurements->count, sizeof(double), compare_numbers);
    return measurements->values[(size_t)ceil(share * (double)measurements->count) - 1];
}

static void note_passes(Figures *figures, const Profile *profile) {
    figures->draw_calls = profile->draw_calls;
    for (const PassProfile *pass = profile->passes; pass < profile->passes + profile->count;
         pass++) {
        size_t i = 0;
        while (i < figures->pass_count && strcmp(figures->passes[i].last.name, pass->name) != 0)
            i++;
        if (i == MAX_PASSES) continue;
        if (i == figures->pass_count) figures->pass_count++;
        figures->passes[i].last = *pass;
        if (pass->gpu_ms > 0) measurements_add(&figures->passes[i].gpu_ms, pass->gpu_ms);
    }
}

static bool measure(Player *player, const Arguments *arguments, Figures *figures,
                    Failure *failure) {
    double began_s = clock_seconds();
    if (!player_start(player, failure)) return false;
    gfx_finish();
    figures->load_ms = 1000 * (clock_seconds() - began_s);
    if (!player_seek(player, scene_ticks_before(arguments->time_s), failure)) return false;
    gfx_finish();
    for (int64_t i = 0; i < figures->frames; i++) {
        double time_s = arguments->time_s + (double)i / arguments->fps;
        double lua_bytes = (double)scene_lua_memory(player_scene(player)),
               native_s = untimed_seconds();
        began_s = clock_seconds();
        profile_begin(true);
        double lua_began_s = clock_seconds();
        bool ok = player_seek(player, scene_ticks_before(time_s), failure) &&
                  player_draw(player, (Frame){.time = time_s}, failure);
        double lua_s = clock_seconds() - lua_began_s - (untimed_seconds() - native_s);
        const Profile *profile = profile_end();
        if (!ok) return false;
        gfx_end_frame();
        if (figures->frames == 1) gfx_finish();
        double frame_ms = 1000 * (clock_seconds() - began_s);
        if (i == 0) figures->first_frame_ms = frame_ms;
        if (i < WARM_UP_FRAMES && figures->frames > WARM_UP_FRAMES) continue;
        measurements_add(&figures->frame_ms, frame_ms);
        measurements_add(&figures->lua_ms, 1000 * lua_s);
        measurements_add(&figures->lua_growth,
                         (double)scene_lua_memory(player_scene(player)) - lua_bytes);
        note_passes(figures, profile);
    }
    gfx_finish();
    return true;
}

static void print_json_string(const char *text) {
    Buffer quoted = {0};
    quote_json(&quoted, text);
    fputs(buffer_text(&quoted), stdout);
    buffer_free(&quoted);
}

static void print_json(Figures *figures, const Scene *scene) {
    const Settings *settings = &scene_context(scene)->settings;
    printf("{\n  \"version\": 1,\n  \"renderer\": ");
    print_json_string(gfx_info()->renderer);
    printf(",\n  \"width\": %d,\n  \"height\": %d,\n  \"quality\": \"%s\",\n  \"frames\": %lld,\n",
           settings->width, settings->height, QUALITY_NAMES[settings->quality],
           (long long)figures->frames);
    printf("  \"load_ms\": %.3f,\n  \"first_frame_ms\": %.3f,\n", figures->load_ms,
           figures->first_frame_ms);
    printf("  \"frame_ms\": {\"median\": %.3f, \"p99\": %.3f},\n",
           percentile(&figures->frame_ms, 0.5), percentile(&figures->frame_ms, 0.99));
    printf("  \"lua_ms\": {\"median\": %.3f, \"p99\": %.3f},\n", percentile(&figures->lua_ms, 0.5),
           percentile(&figures->lua_ms, 0.99));
    printf("  \"draw_calls\": %d,\n", figures->draw_calls);
    printf("  \"memory_bytes\": {\"lua\": %zu, \"lua_per_frame\": %.0f, \"gpu\": %zu, \"peak\": "
           "%.0f},\n",
           scene_lua_memory(scene), fmax(percentile(&figures->lua_growth, 0.5), 0), gfx_memory(),
           process_peak_bytes());
    printf("  \"passes\": [");
    for (size_t i = 0; i < figures->pass_count; i++) {
        PassFigures *pass = &figures->passes[i];
        printf("%s\n    {\"name\": ", i ? "," : "");
        print_json_string(pass->last.name);
        printf(", \"gpu_ms\": %.3f, \"draw_calls\": %d}", percentile(&pass->gpu_ms, 0.5),
               pass->last.draw_calls);
    }
    printf("\n  ]\n}\n");
}

static void print_table(Figures *figures, const Scene *scene) {
    const Settings *settings = &scene_context(scene)->settings;
    printf("%lld frames at %dx%d, %s quality, on %s\n\n", (long long)figures->frames,
           settings->width, settings->height, QUALITY_NAMES[settings->quality],
           gfx_info()->renderer);
    printf("load        %9.2f ms, then %.2f ms for the first frame\n", figures->load_ms,
           figures->first_frame_ms);
    printf("frame       %9.2f ms median, %.2f ms p99\n", percentile(&figures->frame_ms, 0.5),
           percentile(&figures->frame_ms, 0.99));
    printf("Lua         %9.2f ms median, %.2f ms p99\n", percentile(&figures->lua_ms, 0.5),
           percentile(&figures->lua_ms, 0.99));
    printf("draw calls  %9d\n", figures->draw_calls);
    printf("Lua memory  %9.1f MiB, %.0f bytes allocated a frame\n",
           (double)scene_lua_memory(scene) / MIB, fmax(percentile(&figures->lua_growth, 0.5), 0));
    printf("GPU memory  %9.1f MiB\n", (double)gfx_memory() / MIB);
    printf("peak memory %9.1f MiB\n\n%-24s %9s %11s\n", process_peak_bytes() / MIB, "pass",
           "GPU ms", "draw calls");
    for (PassFigures *pass = figures->passes; pass < figures->passes + figures->pass_count; pass++)
        printf("%-24s %9.3f %11d\n", pass->last.name, percentile(&pass->gpu_ms, 0.5),
               pass->last.draw_calls);
}

static void figures_free(Figures *figures) {
    for (size_t i = 0; i < figures->pass_count; i++) free(figures->passes[i].gpu_ms.values);
    free(figures->frame_ms.values);
    free(figures->lua_ms.values);
    free(figures->lua_growth.values);
}

int command_bench(const Arguments *arguments) {
    int status = STATUS_OK;
    Player *player = launch_player(arguments, &status);
    if (!player) return status;
    Figures figures = {.frames = arguments->frames ? arguments->frames : DEFAULT_FRAMES};
    Failure failure = {0};
    if (!platform_open_headless(&failure.error))
        status = report_error(&failure.error, STATUS_FAILED);
    else if (!measure(player, arguments, &figures, &failure))
        status = report_failure(&failure);
    else
        (arguments->json ? print_json : print_table)(&figures, player_scene(player));
    figures_free(&figures);
    player_destroy(player);
    platform_close();
    return status;
}
