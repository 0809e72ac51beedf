// The fuzz targets for models. assimp and Draco are not ours, and run in a process of their own.
#pragma once

#include "base/limits.h"
#include "media/model/assimp/mtl.h"
#include "media/model/gltf/gltf.h"
#include "media/model/model_format.h"
#include "media/model/reading.h"
#include "require.h"

// Any buffer that it names is the file itself, so that the fuzzer can change those bytes too.
static bool read_itself(void *file, const char *name, Buffer *contents, Error *err) {
    (void)name, (void)err;
    buffer_add(contents, ((const Buffer *)file)->data, ((const Buffer *)file)->size);
    return true;
}

static void fuzz_gltf(char *text, size_t size) {
    Error err = {""};
    require(limit_parse("gpu_memory=16M", &err), "the limit is set");
    Buffer file = {.data = text, .size = size};
    Model model = {0};
    GltfOutcome outcome = gltf_read(&model, &file, &(ModelFiles){read_itself, &file}, false, &err);
    if (outcome == GLTF_READ && reading_finish(&model, &err)) {
        Geometry whole;
        if (model_merge(&model, &whole, &err))
            for (size_t i = 0; i < whole.index_count; i++)
                require(whole.indices[i] < whole.vertex_count, "every index has a vertex");
        geometry_free(&whole);
    } else if (outcome == GLTF_READ || outcome == GLTF_FAILED) {
        require(*err.message, "a refusal says why");
        require(!strstr(err.message, "the file is damaged"), "the reader finds a fault itself");
    }
    model_free(&model);
}

// As an OBJ, and as its material library.
static void fuzz_obj(char *text, size_t size) {
    Buffer obj = {0}, mtl = {0};
    buffer_add(&obj, text, size);
    buffer_add(&mtl, text, size);
    Error err = {""};
    size_t line = 0;
    require(model_format_prepare(MODEL_OBJ, &obj, &line, &err) || *err.message,
            "a refusal says why");
    MtlMaps maps = {0};
    model_format_tidy(&mtl);
    mtl_take_maps(&mtl, &maps);
    for (size_t i = 0, count; i < maps.count; i++)
        require(*maps.items[i].file && mtl_find_maps(&maps, maps.items[i].material, &count),
                "a map has a file, and is found by its material");
    mtl_free_maps(&maps);
    buffer_free(&obj);
    buffer_free(&mtl);
}
