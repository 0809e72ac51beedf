#include "editor/drop.h"

#include "media/model/model.h"
#include "os/disk.h"
#include "scene/locate.h"

static bool takes_model(const Player *player) {
    Error err;
    const Scene *scene = player_scene(player);
    const Param *param = scene ? params_find(&scene_context(scene)->params, "model", &err) : NULL;
    return param && param->type == PARAM_STRING;
}

static bool open_scene(Transport *old, const char *path, Transport *opened) {
    Settings settings = player_settings(old->player);
    Player *player = player_create(&(PlayerDesc){.path = path, .settings = settings, .live = true});
    return transport_open_next(old, player, opened);
}

bool drop_file(Transport *transport, const char *path, Transport *opened) {
    Path scene;
    Error err;
    if (path_has_extension(path, ".preset")) {
        transport_load_preset(transport, path);
    } else if (model_has_extension(path) && takes_model(transport->player)) {
        transport_set_params(transport, &(Override){"model", (char *)path}, 1);
    } else if (!disk_is_folder(path) && !path_has_extension(path, ".lua") &&
               !locate_is_shader(path) && !model_has_extension(path)) {
        transport_announce(transport, path_name(path), " is not a scene, a preset or a model");
    } else if (locate_scene(path, ".", &scene, &err)) {
        return open_scene(transport, scene.text, opened);
    } else {
        transport_announce(transport, "", err.message);
    }
    return false;
}
