// A point of a surface as `fx.material` describes it, and as its `hook` gets it. A layer's fields
// exist only if its macro is defined, which `fx.material` does when given any of its options.

#if defined(MATERIAL_BEHIND) && !defined(MATERIAL_TRANSMISSION)
#define MATERIAL_TRANSMISSION 1
#endif
#if !defined(MATERIAL_LAYERED) && (defined(MATERIAL_WET) || defined(MATERIAL_TRANSMISSION))
#define MATERIAL_LAYERED 1
#endif

// Colours are linear, and positions and directions are in the world.
struct Material {
    vec3 position;
    vec3 normal; // of length 1, on the side that is seen
    vec2 uv;
    vec4 color;
    float metallic;
    float roughness;
    vec3 emission;   // cd/m2
    float occlusion; // scales ambient light
#ifdef MATERIAL_LAYERED
    vec3 reflectance; // of what is not metal, head on: from the index of refraction
    float specular;   // scales that reflection at every angle
#endif
#if defined(MATERIAL_CLEARCOAT) || defined(MATERIAL_WET)
    float clearcoat;
    float clearcoat_roughness;
    vec3 clearcoat_normal;
    float clearcoat_reflectance; // head on
#endif
#ifdef MATERIAL_SHEEN
    vec3 sheen_color;
    float sheen_roughness;
#endif
#ifdef MATERIAL_TRANSMISSION
    float transmission;
    float ior;
    float thickness; // in the mesh's units; 0 is a thin wall
    vec3 absorption; // per unit of thickness
#endif
#ifdef MATERIAL_WET
    float wetness;  // before shelter, from 0 to 1
    float porosity; // how much it darkens, from 0 to 1; below 0, judged by its roughness
#endif
};
