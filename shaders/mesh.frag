#version 450
#include "common.glsl"
#include "lighting.glsl"
#include "matcap.glsl"

// draw.colour tints the surface by its alpha. The alpha written marks what gets an outline.

layout(location = 0) in vec3 eyePosition;
layout(location = 1) in vec3 shadingNormal;
layout(location = 2) in vec3 albedo;

layout(location = 0) out vec4 result;

void main() {
    // A flat face takes its normal from the slope of its positions, so it needs no vertices of its own. The slopes are
    // normalised first, since their product would underflow for a tiny model.
    vec3 normal = normalize(cross(normalize(dFdy(eyePosition)), normalize(dFdx(eyePosition))));
    bool back = gl_FrontFacing == (object.mirrored > 0.0);
    if (dot(shadingNormal, shadingNormal) > 1e-4) {
        normal = normalize(back ? -shadingNormal : shadingNormal);
    }
    vec3 surface = mix(back ? vec3(0.45, 0.12, 0.2) : albedo, draw.colour.rgb, draw.colour.a);
    vec3 lit = matcap > 0 ? matcapped(surface, eyePosition, normal) : shade(surface, 0.12, eyePosition, normal);
    result = vec4(lit, object.outlined);
}
