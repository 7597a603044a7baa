#version 450
#include "common.glsl"

// draw.numbers.xy is the size of the view, which may be larger than the occlusion's picture.

layout(set = 1, binding = 0) uniform sampler2D occlusion;
layout(location = 0) out vec4 result;

void main() {
    result = vec4(0.0, 0.0, 0.0, textureLod(occlusion, gl_FragCoord.xy / draw.numbers.xy, 0.0).r);
    if (result.a < 0.01) { // in software blending is what costs
        discard;
    }
}
