#version 450
#include "common.glsl"
#include "place.glsl"

layout(location = first) in vec3 position;
layout(location = first + 1) in vec4 normal;
layout(location = first + 2) in vec4 colour;

layout(location = 0) out vec3 eyePosition;
layout(location = 1) out vec3 shadingNormal;
layout(location = 2) out vec3 albedo;

void main() {
    toEye(position, normal, eyePosition, shadingNormal);
    albedo = toLinear(colour.rgb);
    gl_ClipDistance[0] = depthUnderSection(eyePosition);
    gl_Position = surfaceToClip(eyePosition);
}
