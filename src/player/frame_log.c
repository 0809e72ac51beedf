#include "player/frame_log.h"

static bool draw_aside(Player *player, double time, Failure *failure) {
    Scene *scene = player_scene(player);
    const Settings *settings = &scene_context(scene)->settings;
    *failure = (Failure){0};
    Texture *screen = scene_create_screen(settings->width, settings->height, &failure->error);
    if (!screen) return false;
    KeptList before = kept_copy(&scene_context(scene)->kept);
    bool ok = scene_draw(scene, &(Frame){screen, time, .orbit = player_orbit(player)}, failure);
    for (size_t i = 0; i < before.count; i++) {
        Texture *now = scene_kept_texture(scene, before.items[i].name);
        Texture *then = before.items[i].texture;
        if (now && texture_content_id(now) != texture_content_id(then))
            ok = texture_assign(now, then, &failure->error) && ok;
    }
    kept_free(&before);
    texture_release(screen);
    return ok;
}

DrawLog *frame_log_take(Player *player, double time, bool step, Failure *failure) {
    draw_log_begin();
    bool ok = (!step || player_seek(player, player_tick(player) + 1, failure)) &&
              draw_aside(player, time, failure);
    DrawLog *log = draw_log_end();
    if (ok) return log;
    draw_log_destroy(log);
    return NULL;
}
