#version 450
#include "common.glsl"
#include "lighting.glsl"
#include "environment.glsl"
#include "maps.glsl"

// mesh.frag with a material. draw.numbers: the alpha under which there is no surface; whether it blends; whether it is
// unlit; whether it is two-sided.

layout(location = 0) in vec3 eyePosition;
layout(location = 1) in vec3 shadingNormal;
layout(location = 2) in vec4 albedo;
layout(location = 3) in vec4 uvs;

layout(location = 0) out vec4 result;

// The tangents come from the slopes of the UVs (Schüler, "Normal mapping without precomputed tangents", 2006). As in
// MikkTSpace, the second is square to the first.
vec3 bumped(vec3 normal, vec3 across, vec3 down) {
    vec2 at = onMap(normalAt, uvs);
    vec3 bump = texture(normalMap, at).xyz * 2.0 - 1.0;
    vec2 uvAcross = dFdx(at), uvDown = dFdy(at);
    float turn = uvAcross.x * uvDown.y - uvAcross.y * uvDown.x;
    float strength = maps.of[normalAt].v.w;
    if (strength == 0.0 || turn == 0.0) {
        return normal;
    }
    vec3 right = normalize((across * uvDown.y - down * uvAcross.y) / turn);
    vec3 up = normalize((across * uvDown.x - down * uvAcross.x) / turn);
    right = normalize(right - normal * dot(normal, right));
    up = cross(normal, right) * sign(dot(cross(normal, right), up));
    return normalize(strength * (bump.x * right + bump.y * up) + bump.z * normal);
}

// Blinn-Phong, for a view with no environment.
vec3 plainlyLit(vec3 surface, float metallic, vec3 normal) {
    // A highlight dims as it spreads, or a matt material with a white specular colour would be washed out.
    float shininess = max(draw.specular.w, 4.0);
    vec3 specular = mix(draw.specular.rgb * min(1.0, shininess / 40.0), 0.6 * surface, metallic);
    // With nothing round it to reflect, a metal keeps some diffuse colour, or it would be black.
    vec3 diffuse = surface * (1.0 - 0.4 * metallic);
    return shade(diffuse, surface * draw.ambient.rgb, specular, shininess, eyePosition, normal);
}

void main() {
    vec4 texel = texture(colourMap, onMap(colourAt, uvs));
    vec3 glow = draw.emissive.rgb * toLinear(texture(emissiveMap, onMap(emissiveAt, uvs)).rgb);
    vec3 finish = texture(roughnessMap, onMap(roughnessAt, uvs)).rgb;
    float open = mix(1.0, texture(occlusionMap, onMap(occlusionAt, uvs)).r, maps.of[occlusionAt].v.w);

    vec3 across = dFdx(eyePosition), down = dFdy(eyePosition);
    bool back = gl_FrontFacing == (object.mirrored > 0.0);
    float side = back ? -1.0 : 1.0;
    vec3 normal = side * normalize(cross(normalize(down), normalize(across)));
    if (dot(shadingNormal, shadingNormal) > 1e-4) {
        normal = normalize(shadingNormal);
    }
    normal = side * bumped(normal, across, down);

    vec4 base = draw.base * albedo * vec4(toLinear(texel.rgb), texel.a);
    if (base.a < draw.numbers.x) {
        discard;
    }
    vec3 untinted = back && draw.numbers.w == 0.0 ? vec3(0.45, 0.12, 0.2) : base.rgb;
    vec3 surface = mix(untinted, draw.colour.rgb, draw.colour.a);
    float metallic = draw.ambient.w * finish.b;
    vec3 lit = surface;
    if (draw.numbers.z == 0.0 && physical) {
        float roughness = max(draw.emissive.w * finish.g, 1e-3);
        vec3 toEye = towardEye(eyePosition);
        vec3 diffuse = surface * (1.0 - metallic);
        vec3 reflectance = mix(vec3(0.04), surface, metallic);
        lit = toneMapped(open * surrounded(diffuse, reflectance, roughness, normal, toEye) +
                         lamplit(diffuse, reflectance, roughness, eyePosition, normal, toEye) + glow);
    } else if (draw.numbers.z == 0.0) {
        lit = plainlyLit(surface, metallic, normal) + glow;
    }
    result = vec4(lit, draw.numbers.y > 0.0 ? max(base.a, draw.colour.a) : object.outlined);
}
