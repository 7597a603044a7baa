#version 450
#include "common.glsl"
#include "place.glsl"

layout(location = first) in vec3 position;
layout(location = first + 2) in vec4 colour;
layout(location = first + 3) in vec2 uv;
layout(location = first + 4) in vec2 secondUV;

layout(location = 0) out float alpha;
layout(location = 1) out vec4 uvs;

void main() {
    vec3 eye, unused;
    toEye(position, vec4(0.0), eye, unused);
    alpha = colour.a;
    uvs = vec4(uv.x, 1.0 - uv.y, secondUV);
    gl_ClipDistance[0] = depthUnderSection(eye);
    gl_Position = frame.toShadow * vec4(eye, 1.0);
}
