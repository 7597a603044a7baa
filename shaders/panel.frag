#version 450

layout(set = 1, binding = 0) uniform sampler2D atlas;

layout(location = 0) in vec4 colour;
layout(location = 1) in vec2 onAtlas;

layout(location = 0) out vec4 result;

void main() {
    result = colour * textureLod(atlas, onAtlas, 0.0);
}
