#include "scene/drop.h"

#include "scene/source.h"

static bool takes_model(const Player *player) {
    Error err;
    const Scene *scene = player_scene(player);
    const Param *param = scene ? params_find(&scene_context(scene)->params, "model", &err) : NULL;
    return param && param->type == PARAM_STRING;
}

bool drop_file(Transport *transport, const char *path, Path *scene) {
    Error err;
    if (path_is_folder(path) || path_has_extension(path, ".lua") || source_is_shader(path)) {
        if (source_locate(path, ".", scene, &err)) return true;
        transport_announce(transport, "", err.message);
    } else if (path_has_extension(path, ".preset")) {
        transport_load_preset(transport, path);
    } else if (takes_model(transport->player)) {
        transport_set_params(transport, &(Override){"model", (char *)path}, 1);
    } else {
        transport_announce(transport, path_name(path),
                           " is not a scene or a preset, and this scene has no parameter 'model'");
    }
    return false;
}

void drop_open_scene(Transport *transport, const char *path) {
    Settings settings = player_settings(transport->player);
    int64_t remaining = transport->last_tick - transport->played;
    double frame_s = transport->frame_s;
    int (*report)(const Failure *) = transport->report;
    transport_close(transport);
    Player *player = player_create(&(PlayerDesc){.path = path, .settings = settings, .live = true});
    transport_open(transport, player, 0, report);
    transport->last_tick = remaining;
    transport->frame_s = frame_s;
}
