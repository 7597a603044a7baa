#version 450

layout(set = 1, binding = 0) uniform sampler2D occlusion;
layout(location = 0) out vec4 result;

void main() {
    result = vec4(0.0, 0.0, 0.0, texelFetch(occlusion, ivec2(gl_FragCoord.xy), 0).r);
    if (result.a < 0.01) { // in software blending is what costs
        discard;
    }
}
