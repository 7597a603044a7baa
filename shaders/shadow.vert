#version 450
#include "common.glsl"

layout(location = 0) in vec3 position;

void main() {
    gl_Position = frame.toShadow * (object.modelView * vec4(position, 1.0));
}
