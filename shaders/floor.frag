#version 450
#include "common.glsl"
#include "lighting.glsl"

// draw.colour lightens it.

layout(location = 0) in vec2 onGround;

layout(location = 0) out vec4 result;

// The integral of a square wave of period 2.
vec2 zigzag(vec2 p) {
    return abs(fract(p * 0.5) * 2.0 - 1.0);
}

void main() {
    // Averaging each wave over the pixel keeps the far squares from shimmering.
    vec2 pixel = fwidth(onGround) + 1e-3;
    vec2 wave = (zigzag(onGround + pixel * 0.5) - zigzag(onGround - pixel * 0.5)) / pixel;
    vec3 albedo = mix(vec3(0.06, 0.07, 0.09), vec3(0.1, 0.115, 0.145), 0.5 + 0.5 * wave.x * wave.y) + draw.colour.rgb;
    vec3 eyePosition = (object.modelView * vec4(onGround.x, 0.0, onGround.y, 1.0)).xyz;
    result = vec4(shade(albedo, 0.0, eyePosition, normalize(object.modelView[1].xyz)), 0.0);
}
