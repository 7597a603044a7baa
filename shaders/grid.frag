#version 450
#include "common.glsl"

// Lines at 1, 10 and 100 units. draw.numbers: half the side; the strength of the finest lines; the middle of the fade.
// draw.colour.xy is where the origin lies among the coarsest lines, z is how bright they are, and its alpha is theirs.

layout(location = 0) in vec2 onGround;

layout(location = 0) out vec4 result;

float lines(vec2 pixel, float spacing) {
    vec2 away = abs(fract((onGround + draw.colour.xy) / spacing + 0.5) - 0.5) * spacing / pixel;
    vec2 cover = (1.0 - min(away, 1.0)) * (1.0 - smoothstep(0.05, 0.25, pixel / spacing));
    return max(cover.x, cover.y);
}

void main() {
    vec2 pixel = fwidth(onGround);
    float fine = draw.numbers.y;
    float ones = 0.35 * fine * lines(pixel, 1.0);
    float tens = mix(0.35, 1.0, fine) * lines(pixel, 10.0);
    float strength = max(max(ones, tens), lines(pixel, 100.0));
    float fade = 1.0 - smoothstep(0.15, 0.8, distance(onGround, draw.numbers.zw) / draw.numbers.x);
    result = vec4(vec3(0.22, 0.25, 0.33) * draw.colour.z, draw.colour.a * strength * fade);
    if (result.a < 0.002) { // most of it, and in software blending is what costs
        discard;
    }
}
