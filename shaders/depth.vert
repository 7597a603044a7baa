#version 450
#include "common.glsl"
#include "place.glsl"

layout(location = first) in vec3 position;

void main() {
    vec3 eye, unused;
    toEye(position, vec4(0.0), eye, unused);
    gl_ClipDistance[0] = depthUnderSection(eye);
    gl_Position = frame.projection * vec4(eye, 1.0);
}
