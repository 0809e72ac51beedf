#include "player/playhead.h"

#include "api/core/fx.h"
#include "scene/checkpoint.h"

static bool load(Playhead *head, const Carryover *carryover, bool quiet, Failure *failure) {
    head->scene = scene_create(&(SceneDesc){
        .path = head->path,
        .settings = head->settings,
        .overrides = &head->overrides,
        .resume = carryover,
        .cache = head->cache,
        .quiet = quiet,
    });
    head->broken = !scene_load(head->scene, failure);
    if (head->exact && !head->broken) checkpoint_prepare(head->scene);
    return !head->broken;
}

bool playhead_start(Playhead *to, const Playhead *model, const Journal *journal, Failure *failure) {
    *to = (Playhead){
        .path = model->path,
        .cache = model->cache,
        .settings = {journal->width, journal->height, journal->seed, journal->quality,
                     model->settings.access},
        .overrides = overrides_copy(&journal->overrides),
        .exact = model->exact,
        .quiet = model->quiet,
    };
    return load(to, NULL, to->quiet, failure) && playhead_catch_up(to, journal, failure);
}

bool playhead_resume(Playhead *to, const Playhead *from, const Carryover *carryover, bool quiet,
                     Failure *failure) {
    *to = *from;
    to->overrides = overrides_copy(&from->overrides);
    to->exact = false;
    return load(to, carryover, quiet, failure);
}

void playhead_set_quiet(Playhead *head, bool quiet) {
    head->quiet = quiet;
    scene_set_quiet(head->scene, quiet);
}

static int find_callbacks(lua_State *L) {
    bool *found = lua_touserdata(L, 1);
    *found = fx_push_callback(L, "update") || fx_push_callback(L, "draw");
    return 0;
}

bool playhead_is_idle(const Playhead *head) {
    bool found = false;
    Failure failure;
    scene_run_tool(head->scene, find_callbacks, &found, NULL, LIMIT_CALLBACK_TIME, &failure);
    return !found;
}

static void set_param(Playhead *head, const Override *param) {
    Error refusal;
    if (head->scene) scene_set_param(head->scene, param->name, param->text, &refusal);
    overrides_set(&head->overrides, param->name, param->text);
}

static void release_buttons(Playhead *head) {
    const Params *params = &scene_context(head->scene)->params;
    for (size_t i = 0; i < params->count; i++) {
        const Param *param = &params->items[i];
        if (param->button && param->numbers[0] != 0)
            set_param(head, &(Override){param->name, NULL});
    }
}

bool playhead_tick(Playhead *head, Failure *failure) {
    scene_set_orbit(head->scene, head->orbit);
    head->broken = !scene_tick(head->scene, &head->input, failure);
    if (head->broken) return false;
    head->tick++;
    for (int key = 0; key < KEY_COUNT; key++) head->input.keys[key] &= KEY_DOWN;
    head->input.wheel = 0;
    release_buttons(head);
    return true;
}

bool playhead_catch_up(Playhead *head, const Journal *journal, Failure *failure) {
    size_t i = journal_first_after(journal, head->tick - 1);
    for (; i < journal->count && journal->events[i].tick == head->tick; i++) {
        // The rest still apply after a failure, so that a mended scene can resume from here.
        if (!playhead_apply(head, &journal->events[i], failure)) head->broken = true;
    }
    return !head->broken;
}

bool playhead_step(Playhead *head, const Journal *journal, Failure *failure) {
    return playhead_tick(head, failure) && playhead_catch_up(head, journal, failure);
}

static bool reload_at_size(Playhead *head, int width, int height, Failure *failure) {
    Carryover *carryover = scene_carry_over(head->scene, failure);
    if (!carryover) return false;
    Playhead fresh = *head;
    fresh.overrides = overrides_copy(&head->overrides);
    fresh.settings.width = width;
    fresh.settings.height = height;
    fresh.exact = head->exact && !scene_drew_into_kept(head->scene);
    bool ok = load(&fresh, carryover, head->quiet, failure);
    carryover_destroy(carryover);
    playhead_free(ok ? head : &fresh);
    if (ok) *head = fresh;
    return ok;
}

static bool resize(Playhead *head, int width, int height, Failure *failure) {
    if (head->scene && !head->broken) {
        if (scene_context(head->scene)->read_size_while_loading)
            return reload_at_size(head, width, height, failure);
        *failure = (Failure){0};
        if (!scene_resize(head->scene, width, height, &failure->error)) return false;
    }
    head->settings.width = width;
    head->settings.height = height;
    return true;
}

bool playhead_apply(Playhead *head, const Event *event, Failure *failure) {
    const double *values = event->values;
    switch (event->kind) {
    case EVENT_DOWN: head->input.keys[event->key] |= KEY_DOWN | KEY_PRESSED; break;
    case EVENT_UP:
        head->input.keys[event->key] = (head->input.keys[event->key] & KEY_PRESSED) | KEY_RELEASED;
        break;
    case EVENT_MOUSE:
        head->input.mouse[0] = values[0];
        head->input.mouse[1] = values[1];
        break;
    case EVENT_WHEEL: head->input.wheel += values[0]; break;
    case EVENT_TURN:
        head->orbit.yaw = values[0];
        head->orbit.pitch = values[1];
        break;
    case EVENT_ZOOM: head->orbit.zoom = values[0]; break;
    case EVENT_PAN:
        head->orbit.pan[0] = values[0];
        head->orbit.pan[1] = values[1];
        break;
    case EVENT_DOLLY: head->orbit.dolly = values[0]; break;
    case EVENT_SIZE: return resize(head, (int)values[0], (int)values[1], failure);
    case EVENT_PARAM: set_param(head, &event->param); break;
    case EVENT_KIND_COUNT: break;
    }
    return true;
}

void playhead_free(Playhead *head) {
    scene_destroy(head->scene);
    overrides_free(&head->overrides);
    *head = (Playhead){0};
}
