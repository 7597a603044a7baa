#version 450
#include "common.glsl"

// Draws round whatever the scene marked in its alpha. draw.numbers: where the scene starts; the width in pixels.

layout(set = 1, binding = 0) uniform sampler2D scene;

layout(location = 0) out vec4 result;

float marked(vec2 offset) {
    vec2 pixel = gl_FragCoord.xy - draw.numbers.xy + offset * draw.numbers.z;
    return textureLod(scene, pixel / vec2(textureSize(scene, 0)), 0.0).a;
}

void main() {
    const float d = 0.7071;
    float near = marked(vec2(1, 0)) + marked(vec2(-1, 0)) + marked(vec2(0, 1)) + marked(vec2(0, -1)) +
                 marked(vec2(d, d)) + marked(vec2(-d, d)) + marked(vec2(d, -d)) + marked(vec2(-d, -d));
    result = vec4(draw.colour.rgb, min(near * 0.6, 1.0) * (1.0 - marked(vec2(0))));
}
