#include "media/model/model.h"

#include "media/model/model_format.h"

#include <stdlib.h>

bool model_has_extension(const char *path) {
    ModelFormat format;
    Error unused;
    return model_format_of(path, &format, &unused);
}

void model_free(Model *model) {
    for (size_t i = 0; i < model->part_count; i++) geometry_free(&model->parts[i].geometry);
    for (size_t i = 0; i < model->shape_count; i++) shape_free(&model->shapes[i]);
    for (size_t i = 0; i < model->picture_count; i++) {
        buffer_free(&model->pictures[i].name);
        buffer_free(&model->pictures[i].contents);
    }
    free(model->parts);
    free(model->shapes);
    free(model->materials);
    free(model->pictures);
    free(model->cameras);
    free(model->lamps);
    rig_free(&model->rig);
    buffer_free(&model->unused_maps);
    buffer_free(&model->warnings);
    *model = (Model){0};
}

bool model_merge(const Model *model, Geometry *whole, Error *err) {
    const Geometry **list = (const Geometry **)calloc(model->part_count, sizeof(Geometry *));
    if (!list) return error_set(err, "out of memory");
    for (size_t i = 0; i < model->part_count; i++) list[i] = &model->parts[i].geometry;
    bool merged = geometry_merge(list, model->part_count, whole, err);
    free((void *)list);
    return merged;
}
