#version 450
#include "common.glsl"

// The soft shadow under the model, on a square of side 2. draw.colour.a is its strength.

layout(set = 1, binding = 0) uniform sampler2D footprint;
layout(location = 0) in vec2 onGround;
layout(location = 0) out vec4 result;

void main() {
    float shade = textureLod(footprint, onGround * 0.5 + 0.5, 0.0).r;
    result = vec4(0.0, 0.0, 0.0, draw.colour.a * smoothstep(0.0, 1.0, shade * (2.0 - shade)));
    if (result.a < 0.004) {
        discard;
    }
}
