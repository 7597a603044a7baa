#version 450
#include "common.glsl"
#include "maps.glsl"

// draw is as for painted.frag.

layout(location = 0) in float alpha;
layout(location = 1) in vec4 uvs;

void main() {
    if (draw.base.a * alpha * texture(colourMap, onMap(colourAt, uvs)).a < draw.numbers.x) {
        discard;
    }
}
