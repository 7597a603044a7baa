// A material's maps, in the order of scene.Material.Maps. This mirrors mapUniforms in vk/maps.go.

const int colourAt = 0, normalAt = 1, emissiveAt = 2, roughnessAt = 3, occlusionAt = 4;

struct Placement {
    vec4 u; // the rows of a transform; w is 1 for the second UVs
    vec4 v; // w is the map's strength
};

layout(set = 3, binding = 0) uniform Maps {
    Placement of[5];
} maps;

layout(set = 3, binding = 1) uniform sampler2D colourMap;
layout(set = 3, binding = 2) uniform sampler2D normalMap;
layout(set = 3, binding = 3) uniform sampler2D emissiveMap;
layout(set = 3, binding = 4) uniform sampler2D roughnessMap;
layout(set = 3, binding = 5) uniform sampler2D occlusionMap;

// It takes both sets of UVs, with v down.
vec2 onMap(int which, vec4 uvs) {
    vec3 uv = vec3(maps.of[which].u.w > 0.0 ? uvs.zw : uvs.xy, 1.0);
    return vec2(dot(maps.of[which].u.xyz, uv), dot(maps.of[which].v.xyz, uv));
}
