#version 450
#include "common.glsl"

// Averages the occlusion over a block of four by four, which takes out the pattern of its taps, and adds the
// silhouettes, a little blurred. draw.numbers: -; their strength; how far they spread, in pixels.

layout(set = 1, binding = 0) uniform sampler2D occlusion;
layout(location = 0) out vec4 result;

void main() {
    vec2 size = vec2(textureSize(occlusion, 0));
    vec2 sum = vec2(0.0);
    float silhouette = 0.0;
    for (int i = 0; i < 4; i++) {
        vec2 corner = vec2(i & 1, i >> 1) * 2.0 - 1.0;
        sum += textureLod(occlusion, (gl_FragCoord.xy + corner + 0.5) / size, 0.0).rg;
        silhouette += textureLod(occlusion, (gl_FragCoord.xy + corner * draw.numbers.z) / size, 0.0).b;
    }
    float line = draw.numbers.y * min(1.0, 0.45 * silhouette);
    result = vec4(max(sum.r / max(sum.g, 0.25), line));
}
