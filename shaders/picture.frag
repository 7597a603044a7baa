#version 450
#include "common.glsl"

// A reference image, unlit, on a square of side 2. draw.colour.a is its opacity.

layout(set = 1, binding = 0) uniform sampler2D image;
layout(location = 0) in vec2 onGround;
layout(location = 0) out vec4 result;

void main() {
    vec4 texel = texture(image, onGround * 0.5 + 0.5);
    result = vec4(toLinear(texel.rgb), texel.a * draw.colour.a);
}
