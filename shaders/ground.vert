#version 450
#include "common.glsl"

// A square in the plane y = 0 of the object's space, with no vertex buffer. draw.numbers.x is half its side.

layout(location = 0) out vec2 onGround;

void main() {
    const vec2 corners[6] = vec2[](vec2(-1, -1), vec2(-1, 1), vec2(1, 1), vec2(-1, -1), vec2(1, 1), vec2(1, -1));
    onGround = corners[gl_VertexIndex] * draw.numbers.x;
    gl_Position = frame.projection * (object.modelView * vec4(onGround.x, 0.0, onGround.y, 1.0));
}
