#version 450
#include "common.glsl"

// draw.numbers.x is how far above a section it is still drawn.

layout(location = 0) in vec3 eyePosition;
layout(location = 1) in vec4 srgb;

layout(location = 0) out vec4 colour;

void main() {
    colour = vec4(toLinear(srgb.rgb), srgb.a);
    gl_ClipDistance[0] = depthUnderSection(eyePosition) + draw.numbers.x;
    gl_Position = frame.projection * vec4(eyePosition, 1.0);
}
