#version 450
#include "common.glsl"
#include "place.glsl"

layout(location = first) in vec3 position;
layout(location = first + 1) in vec4 normal;
layout(location = first + 2) in vec4 colour;
layout(location = first + 3) in vec2 uv;
layout(location = first + 4) in vec2 secondUV;

layout(location = 0) out vec3 eyePosition;
layout(location = 1) out vec3 shadingNormal;
layout(location = 2) out vec4 albedo;
layout(location = 3) out vec4 uvs;

void main() {
    toEye(position, normal, eyePosition, shadingNormal);
    albedo = vec4(toLinear(colour.rgb), colour.a);
    uvs = vec4(uv.x, 1.0 - uv.y, secondUV); // an image's first row is its top
    gl_ClipDistance[0] = depthUnderSection(eyePosition);
    gl_Position = surfaceToClip(eyePosition);
}
