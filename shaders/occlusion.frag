#version 450
#include "common.glsl"

// Ambient obscurance from the depths (McGuire and others, "The Alchemy screen-space ambient obscurance algorithm",
// 2011). draw.numbers.x is the radius in pixels. Each pixel of a block of four by four turns its taps another way.
// The result has the occlusion, whether there is a surface, and whether that ends here at a silhouette.

layout(set = 1, binding = 0) uniform sampler2D depths;
layout(location = 0) out vec4 result;

const int taps = 8;

vec3 eyePositionAt(ivec2 pixel) {
    ivec2 size = textureSize(depths, 0);
    float depth = texelFetch(depths, clamp(pixel, ivec2(0), size - 1), 0).r;
    mat4 p = frame.projection;
    vec2 across = ((vec2(pixel) + 0.5) / vec2(size) * 2.0 - 1.0) / vec2(p[0][0], p[1][1]);
    if (frame.orthographic > 0.0) {
        return vec3(across, (depth - p[3][2]) / p[2][2]);
    }
    return vec3(across, -1.0) * (p[3][2] / max(depth, 1e-7));
}

// Of the steps to the two neighbours, the one that stays on the surface. The other may drop off a silhouette.
vec3 slope(ivec2 pixel, ivec2 step, vec3 here, float pixelSize, inout float silhouette) {
    vec3 ahead = eyePositionAt(pixel + step) - here;
    vec3 behind = here - eyePositionAt(pixel - step);
    vec3 gentle = abs(ahead.z) < abs(behind.z) ? ahead : behind;
    if (max(-ahead.z, behind.z) > 4.0 * abs(gentle.z) + 8.0 * pixelSize) {
        silhouette = 1.0;
    }
    return normalize(gentle);
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    if (texelFetch(depths, pixel, 0).r == 0.0) {
        discard;
    }
    vec3 here = eyePositionAt(pixel);
    float pixelSize = 2.0 / (frame.projection[0][0] * float(textureSize(depths, 0).x));
    pixelSize *= frame.orthographic > 0.0 ? 1.0 : -here.z;
    float silhouette = 0.0;
    vec3 down = slope(pixel, ivec2(0, 1), here, pixelSize, silhouette);
    vec3 normal = normalize(cross(down, slope(pixel, ivec2(1, 0), here, pixelSize, silhouette)));
    float radius = draw.numbers.x * pixelSize;
    float turn = float((pixel.x & 3) * 4 + (pixel.y & 3)) / 16.0;
    float sum = 0.0;
    for (int i = 0; i < taps; i++) {
        float angle = 2.39996 * float(i) + 6.28319 * fract(7.0 * turn);
        float reach = 2.0 + draw.numbers.x * (float(i) + turn) / float(taps);
        vec3 other = (eyePositionAt(pixel + ivec2(reach * vec2(cos(angle), sin(angle)))) - here) / radius;
        float away = length(other);
        sum += max(dot(other, normal) / max(away, 1e-4) - 0.12, 0.0) * clamp(1.5 - 0.6 * away, 0.0, 1.0);
    }
    result = vec4(min(2.6 * sum / float(taps), 0.85), 1.0, silhouette, 0.0);
}
