#version 450

// Blurs the view of the model from the ground, in which what is lower is darker. The nearer taps lie closer together.

layout(set = 1, binding = 0) uniform sampler2D nearness;
layout(location = 0) out vec4 result;

const int taps = 48;
const float side = 128.0;  // of the result: footprintSize in vk/occlusion.go
const float radius = 0.13; // as a share of that

void main() {
    float sum = 0.0;
    for (int i = 0; i < taps; i++) {
        float angle = 2.39996 * float(i);
        vec2 offset = radius * (float(i) + 0.5) / float(taps) * vec2(cos(angle), sin(angle));
        float near = textureLod(nearness, gl_FragCoord.xy / side + offset, 0.0).r;
        sum += near * near;
    }
    result = vec4(sum / float(taps));
}
