#version 450
#include "common.glsl"
#include "lighting.glsl"

// mesh.frag with a material. draw.numbers: the alpha under which there is no surface; whether it blends; whether it has
// a normal map; whether it is two-sided.

layout(set = 1, binding = 0) uniform sampler2D colourMap;
layout(set = 2, binding = 0) uniform sampler2D normalMap;
layout(set = 3, binding = 0) uniform sampler2D emissiveMap;

layout(location = 0) in vec3 eyePosition;
layout(location = 1) in vec3 shadingNormal;
layout(location = 2) in vec4 albedo;
layout(location = 3) in vec2 onTexture;

layout(location = 0) out vec4 result;

void main() {
    vec2 at = vec2(onTexture.x, 1.0 - onTexture.y); // an image's first row is its top
    vec4 texel = texture(colourMap, at);
    vec3 bump = texture(normalMap, at).xyz * 2.0 - 1.0;
    vec3 glow = toLinear(texture(emissiveMap, at).rgb);
    vec3 across = dFdx(eyePosition), down = dFdy(eyePosition);
    vec2 uvAcross = dFdx(onTexture), uvDown = dFdy(onTexture);
    vec4 base = draw.base * albedo * vec4(toLinear(texel.rgb), texel.a);
    if (base.a < draw.numbers.x) {
        discard;
    }
    vec3 normal = normalize(cross(normalize(down), normalize(across)));
    bool back = gl_FrontFacing == (object.mirrored > 0.0);
    if (dot(shadingNormal, shadingNormal) > 1e-4) {
        normal = normalize(back ? -shadingNormal : shadingNormal);
    }
    // The tangents come from the slopes of the UVs (Schüler, "Normal mapping without precomputed tangents", 2006).
    float turn = uvAcross.x * uvDown.y - uvAcross.y * uvDown.x;
    if (draw.numbers.z > 0.0 && turn != 0.0) {
        vec3 u = normalize((across * uvDown.y - down * uvAcross.y) / turn);
        vec3 v = normalize((down * uvAcross.x - across * uvDown.x) / turn);
        u -= normal * dot(normal, u);
        v -= normal * dot(normal, v);
        normal = normalize(bump.x * u + bump.y * v + bump.z * normal);
    }
    vec3 untinted = back && draw.numbers.w == 0.0 ? vec3(0.45, 0.12, 0.2) : base.rgb;
    vec3 surface = mix(untinted, draw.colour.rgb, draw.colour.a);
    // With nothing round it to reflect, a metal keeps some diffuse colour, or it would be black.
    float metallic = draw.ambient.w;
    // A highlight dims as it spreads, or a matt material with a white specular colour would be washed out.
    float shininess = max(draw.specular.w, 4.0);
    vec3 specular = mix(draw.specular.rgb * min(1.0, shininess / 40.0), 0.6 * surface, metallic);
    vec3 diffuse = surface * (1.0 - 0.4 * metallic);
    vec3 lit = shade(diffuse, surface * draw.ambient.rgb, specular, shininess, eyePosition, normal);
    result = vec4(lit + draw.emissive.rgb * glow, draw.numbers.y > 0.0 ? max(base.a, draw.colour.a) : object.outlined);
}
