#version 450
#include "common.glsl"

// draw.numbers.xy is the window's size in pixels.

layout(location = 0) in vec2 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec4 srgb;

layout(location = 0) out vec4 colour;
layout(location = 1) out vec2 onAtlas;

void main() {
    colour = srgb;
    onAtlas = uv;
    gl_Position = vec4(position / draw.numbers.xy * 2.0 - 1.0, 0.0, 1.0);
}
