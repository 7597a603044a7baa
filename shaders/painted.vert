#version 450
#include "common.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 normal;
layout(location = 2) in vec4 colour;
layout(location = 3) in vec2 uv;

layout(location = 0) out vec3 eyePosition;
layout(location = 1) out vec3 shadingNormal;
layout(location = 2) out vec4 albedo;
layout(location = 3) out vec2 onTexture;

void main() {
    eyePosition = (object.modelView * vec4(position, 1.0)).xyz;
    shadingNormal = normal.w > 0.0 ? eyeNormal(normal) : vec3(0.0);
    albedo = vec4(toLinear(colour.rgb), colour.a);
    onTexture = uv;
    gl_Position = frame.projection * vec4(eyePosition, 1.0);
}
