#include "media/model/gltf/gltf_data.h"
#include "media/model/gltf/gltf_parts.h"
#include "media/model/reading.h"

#include "base/memory.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { GL_NEAREST = 9728, GL_CLAMP_TO_EDGE = 33071, GL_MIRRORED_REPEAT = 33648 };

static const char SPECULAR[] = "KHR_materials_specular", CLEARCOAT[] = "KHR_materials_clearcoat",
                  SHEEN[] = "KHR_materials_sheen", TRANSMISSION[] = "KHR_materials_transmission",
                  VOLUME[] = "KHR_materials_volume";

static const struct {
    const char *extension, *key;
    FactorKind kind;
    ModelFactor fallback;
} FACTORS[] = {
    {"KHR_materials_ior", "ior", FACTOR_IOR, {1, {1.5f}}},
    {SPECULAR, "specularFactor", FACTOR_SPECULAR, {1, {1}}},
    {SPECULAR, "specularColorFactor", FACTOR_SPECULAR_COLOR, {3, {1, 1, 1}}},
    {CLEARCOAT, "clearcoatFactor", FACTOR_CLEARCOAT, {1, {0}}},
    {CLEARCOAT, "clearcoatRoughnessFactor", FACTOR_CLEARCOAT_ROUGHNESS, {1, {0}}},
    {SHEEN, "sheenColorFactor", FACTOR_SHEEN_COLOR, {3, {0}}},
    {SHEEN, "sheenRoughnessFactor", FACTOR_SHEEN_ROUGHNESS, {1, {0}}},
    {TRANSMISSION, "transmissionFactor", FACTOR_TRANSMISSION, {1, {0}}},
    {VOLUME, "thicknessFactor", FACTOR_THICKNESS, {1, {0}}},
    {VOLUME, "attenuationColor", FACTOR_ATTENUATION_COLOR, {3, {1, 1, 1}}},
};

static const struct {
    const char *extension, *key;
    MapKind kind;
} MAPS[] = {
    {SPECULAR, "specularTexture", MAP_SPECULAR},
    {SPECULAR, "specularColorTexture", MAP_SPECULAR_COLOR},
    {CLEARCOAT, "clearcoatTexture", MAP_CLEARCOAT},
    {CLEARCOAT, "clearcoatRoughnessTexture", MAP_CLEARCOAT_ROUGHNESS},
    {CLEARCOAT, "clearcoatNormalTexture", MAP_CLEARCOAT_NORMAL},
    {SHEEN, "sheenColorTexture", MAP_SHEEN_COLOR},
    {SHEEN, "sheenRoughnessTexture", MAP_SHEEN_ROUGHNESS},
    {TRANSMISSION, "transmissionTexture", MAP_TRANSMISSION},
    {VOLUME, "thicknessTexture", MAP_THICKNESS},
};

static void read_picture(Entry image) {
    ModelPicture *picture = &image.gltf->model->pictures[image.index];
    if (picture->name.size || picture->contents.size) return;
    const char *uri = entry_text(image, "uri", NULL);
    if (!uri) {
        Bytes bytes = gltf_view_bytes(entry_follow_required(image, "bufferView", GLTF_VIEWS));
        if (gltf_spend(image.gltf, (double)bytes.size))
            buffer_add(&picture->contents, bytes.data, bytes.size);
    } else if (!gltf_decode_uri(image, uri, &picture->contents)) {
        buffer_add_text(&picture->name, uri);
    }
    if (!picture->name.size && !picture->contents.size) gltf_fail(image, "it is empty");
}

// glTF scales, turns and then shifts, with v down.
static UvMapping read_mapping(Entry reference) {
    Entry transform = entry_extension(reference, "KHR_texture_transform");
    size_t set = entry_size(transform, "texCoord", entry_size(reference, "texCoord", 0));
    float offset[2] = {0, 0}, scale[2] = {1, 1}, angle = entry_number(transform, "rotation", 0);
    entry_numbers(transform, "offset", offset, 2);
    entry_numbers(transform, "scale", scale, 2);
    float c = cosf(angle), s = sinf(angle);
    return (UvMapping){set < INT16_MAX ? (int)set : 0,
                       {{c * scale[0], -s * scale[1], offset[0] + s * scale[1]},
                        {s * scale[0], c * scale[1], 1 - c * scale[1] - offset[1]}}};
}

static MapWrap read_wrap(Entry sampler, const char *key) {
    size_t wrap = entry_size(sampler, key, 0);
    return wrap == GL_CLAMP_TO_EDGE     ? MAP_CLAMP
           : wrap == GL_MIRRORED_REPEAT ? MAP_MIRROR
                                        : MAP_REPEAT;
}

static void read_map(Entry owner, const char *key, ModelMap *map) {
    Entry reference = entry_object(owner, key);
    if (!reference.json) return;
    Entry texture = entry_follow_required(reference, "index", GLTF_TEXTURES);
    Entry webp = entry_extension(texture, "EXT_texture_webp");
    Entry image = entry_follow(entry_has(webp, "source") ? webp : texture, "source", GLTF_IMAGES);
    if (!image.json) {
        reading_warn(owner.gltf->model, "textures[%zu] has no image that rainbox reads",
                     texture.index);
        return;
    }
    read_picture(image);
    Entry sampler = entry_follow(texture, "sampler", GLTF_SAMPLERS);
    *map = (ModelMap){.picture = image.index + 1,
                      .wraps = {read_wrap(sampler, "wrapS"), read_wrap(sampler, "wrapT")},
                      .nearest = entry_size(sampler, "magFilter", 0) == GL_NEAREST,
                      .uv = read_mapping(reference)};
}

static void read_metallic_roughness(Entry pbr, ModelMaterial *out) {
    entry_numbers(pbr, "baseColorFactor", out->color, 4);
    out->metallic = entry_number(pbr, "metallicFactor", 1);
    out->roughness = entry_number(pbr, "roughnessFactor", 1);
    read_map(pbr, "baseColorTexture", &out->maps[MAP_COLOR]);
    read_map(pbr, "metallicRoughnessTexture", &out->maps[MAP_METALLIC_ROUGHNESS]);
}

// An index of refraction of 0 makes the specular colour the reflectance itself.
static void read_specular_glossiness(Entry pbr, ModelMaterial *out) {
    entry_numbers(pbr, "diffuseFactor", out->color, 4);
    out->roughness = 1 - entry_number(pbr, "glossinessFactor", 1);
    out->factors[FACTOR_IOR] = (ModelFactor){1, {0}};
    out->factors[FACTOR_SPECULAR_COLOR] = (ModelFactor){3, {1, 1, 1}};
    entry_numbers(pbr, "specularFactor", out->factors[FACTOR_SPECULAR_COLOR].values, 3);
    read_map(pbr, "diffuseTexture", &out->maps[MAP_COLOR]);
    read_map(pbr, "specularGlossinessTexture", &out->maps[MAP_SPECULAR_COLOR]);
    out->maps[MAP_GLOSSINESS] = out->maps[MAP_SPECULAR_COLOR];
}

static void read_layers(Entry material, ModelMaterial *out) {
    for (size_t i = 0; i < COUNT_OF(FACTORS); i++) {
        Entry extension = entry_extension(material, FACTORS[i].extension);
        if (!extension.json) continue;
        ModelFactor *factor = &out->factors[FACTORS[i].kind];
        *factor = FACTORS[i].fallback;
        if (factor->width == 1)
            factor->values[0] = entry_number(extension, FACTORS[i].key, factor->values[0]);
        else
            entry_numbers(extension, FACTORS[i].key, factor->values, 3);
    }
    for (size_t i = 0; i < COUNT_OF(MAPS); i++)
        read_map(entry_extension(material, MAPS[i].extension), MAPS[i].key,
                 &out->maps[MAPS[i].kind]);
    Entry coat_normals =
        entry_object(entry_extension(material, CLEARCOAT), "clearcoatNormalTexture");
    if (coat_normals.json)
        out->factors[FACTOR_CLEARCOAT_NORMAL_SCALE] =
            (ModelFactor){1, {entry_number(coat_normals, "scale", 1)}};
    float distance = entry_number(entry_extension(material, VOLUME), "attenuationDistance", 0);
    if (distance > 0 && distance < FLT_MAX)
        out->factors[FACTOR_ATTENUATION_DISTANCE] = (ModelFactor){1, {distance}};
}

static void read_material(Entry material, ModelMaterial *out) {
    static const char *const ALPHA_MODES[] = {"OPAQUE", "MASK", "BLEND", NULL};
    *out = (ModelMaterial){
        .color = {1, 1, 1, 1},
        .normal_scale = entry_number(entry_object(material, "normalTexture"), "scale", 1),
        .occlusion_strength =
            entry_number(entry_object(material, "occlusionTexture"), "strength", 1),
        .alpha_cutoff = entry_number(material, "alphaCutoff", 0.5f),
        .alpha = entry_choice(material, "alphaMode", ALPHA_MODES),
        .double_sided = entry_flag(material, "doubleSided"),
        .unlit = entry_extension(material, "KHR_materials_unlit").json != NULL,
    };
    reading_set_name(out->name, entry_text(material, "name", ""));
    Entry older = entry_extension(material, "KHR_materials_pbrSpecularGlossiness");
    if (older.json)
        read_specular_glossiness(older, out);
    else
        read_metallic_roughness(entry_object(material, "pbrMetallicRoughness"), out);
    entry_numbers(material, "emissiveFactor", out->emissive, 3);
    Entry brighter = entry_extension(material, "KHR_materials_emissive_strength");
    for (int i = 0; i < 3; i++) out->emissive[i] *= entry_number(brighter, "emissiveStrength", 1);
    read_map(material, "emissiveTexture", &out->maps[MAP_EMISSIVE]);
    read_map(material, "normalTexture", &out->maps[MAP_NORMAL]);
    read_map(material, "occlusionTexture", &out->maps[MAP_OCCLUSION]);
    read_layers(material, out);
}

void gltf_read_materials(Gltf *gltf) {
    Model *model = gltf->model;
    size_t count = gltf->lists[GLTF_MATERIALS].count, images = gltf->lists[GLTF_IMAGES].count;
    model->pictures = gltf_allocate(gltf, images, sizeof *model->pictures);
    model->materials = gltf_allocate(gltf, count + 1, sizeof *model->materials);
    gltf->uv_plans = gltf_allocate(gltf, count + 1, sizeof *gltf->uv_plans);
    if (gltf->failed) return;
    model->picture_count = images;
    model->material_count = count + 1;
    for (size_t i = 0; i < model->material_count; i++) {
        if (i < count)
            read_material(gltf_entry(gltf, GLTF_MATERIALS, i), &model->materials[i]);
        else
            model->materials[i] = material_plain(false);
        if (!material_plan_uvs(&model->materials[i], &gltf->uv_plans[i]))
            reading_warn(model,
                         "materials[%zu] uses more than two sets of uvs, so some of its maps "
                         "read the wrong one",
                         i);
    }
}
