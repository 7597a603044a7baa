#version 450
#include "common.glsl"
#include "place.glsl"

// Edges, vertices and normals of a mesh. draw.numbers: a point's size; how far to come forward, as a share of the depth.

layout(location = first) in vec3 position;
layout(location = first + 1) in vec4 normal;

layout(location = 0) out vec4 colour;

void main() {
    vec3 eye, eyeNormal;
    toEye(position, normal, eye, eyeNormal);
    gl_ClipDistance[0] = depthUnderSection(eye);
    if (normal.w > 0.9) {
        eye += eyeNormal * object.normalLength;
    }
    eye -= (frame.orthographic > 0.0 ? vec3(0.0, 0.0, -abs(eye.z)) : eye) * draw.numbers.y;
    colour = draw.colour;
    gl_Position = frame.projection * vec4(eye, 1.0);
    gl_PointSize = draw.numbers.x;
}
