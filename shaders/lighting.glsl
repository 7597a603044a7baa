layout(set = 0, binding = 2) uniform sampler2D shadowMap;

// A pipeline is compiled for each kind of lighting. With these fixed the loop unrolls, which in software saves a third
// of a frame.
layout(constant_id = 0) const int lightCount = 0;
layout(constant_id = 1) const bool anyLamp = true; // any light that is not directional
layout(constant_id = 2) const bool shadows = true;

// How much of the key light gets to a point: four depth tests, blended.
float unshadowed(vec3 position, vec3 normal) {
    vec3 at = (frame.toShadow * vec4(position + normal * (2.0 * frame.shadowTexel), 1.0)).xyz;
    if (max(abs(at.x), abs(at.y)) >= 1.0) {
        return 1.0;
    }
    vec2 size = vec2(textureSize(shadowMap, 0));
    vec2 texel = (at.xy * 0.5 + 0.5) * size - 0.5;
    vec4 lit = step(textureGather(shadowMap, (floor(texel) + 1.0) / size), vec4(max(at.z, 0.0) + 5e-5));
    vec2 share = fract(texel);
    return mix(mix(lit.w, lit.z, share.x), mix(lit.x, lit.y, share.x), share.y);
}

vec3 towardEye(vec3 position) {
    return frame.orthographic > 0.0 ? vec3(0.0, 0.0, 1.0) : normalize(-position);
}

// The light that gets to a point from a lamp, but for shadows.
vec3 lampLight(int i, vec3 position, out vec3 toLight) {
    toLight = -frame.lights[i].direction.xyz;
    float strength = 1.0;
    if (anyLamp && frame.lights[i].position.w > 0.0) {
        vec3 offset = frame.lights[i].position.xyz - position;
        float d = length(offset);
        float onAxis = dot(offset / d, toLight);
        toLight = offset / d;
        strength /= dot(frame.lights[i].attenuation.xyz, vec3(1.0, d, d * d));
        if (frame.lights[i].direction.w >= -1.0) {
            bool inCone = onAxis >= frame.lights[i].direction.w;
            strength *= inCone ? pow(max(onAxis, 1e-6), frame.lights[i].colour.w) : 0.0;
        }
    }
    return frame.lights[i].colour.rgb * strength;
}

// Ambient, Lambert and Blinn-Phong.
vec3 shade(vec3 albedo, vec3 ambient, vec3 specular, float shininess, vec3 position, vec3 normal) {
    vec3 toEye = towardEye(position);
    vec3 colour = ambient * frame.ambient;
    float keyShare = shadows ? unshadowed(position, normal) : 1.0;
    for (int i = 0; i < lightCount; i++) {
        vec3 toLight;
        vec3 light = lampLight(i, position, toLight) * (i == 0 ? keyShare : 1.0);
        float lambert = dot(normal, toLight);
        if (lambert > 0.0) {
            float highlight = pow(max(dot(normal, normalize(toLight + toEye)), 1e-6), shininess);
            colour += light * (albedo * lambert + specular * highlight);
        }
    }
    return colour;
}

vec3 shade(vec3 albedo, float specular, vec3 position, vec3 normal) {
    return shade(albedo, albedo, vec3(specular), 40.0, position, normal);
}
