// All lighting is in eye space, and in linear colour. These blocks mirror vk/uniforms.go.

const int maxLights = 8;

struct Light {
    vec4 position;    // w is 0 for a directional light
    vec4 direction;   // the way that it shines; w is the cosine of a spot's cutoff, or -2
    vec4 colour;      // w is a spot's exponent
    vec4 attenuation;
};

layout(set = 0, binding = 0) uniform Frame {
    mat4 projection;
    mat4 toShadow;
    float ambient;
    float shadowTexel; // its size in the world; 0 without shadows
    float orthographic;
    vec4 eyeHigh;      // in the world, in two parts
    vec4 eyeLow;
    vec4 section;      // a plane; what is on its negative side is cut away
    mat4 toEnvironment;
    vec4 environment;  // x multiplies its light, and y that of the lamps beside it
    Light lights[maxLights];
} frame;

layout(set = 0, binding = 1) uniform Object {
    mat4 modelView;
    mat4 normalView; // the inverse transpose
    float mirrored;
    float outlined;
    float normalLength;
    uint bones;     // 0 in the rest pose
    uint firstBone;
    uint firstRest; // 0 if it has none
} object;

layout(push_constant) uniform Draw {
    vec4 colour;
    vec4 numbers; // each shader says what they are
    // Only for a material.
    vec4 base;     // w is its opacity
    vec4 ambient;  // w is how metallic it is
    vec4 specular; // w is its shininess
    vec4 emissive; // w is its roughness
} draw;

float depthUnderSection(vec3 eyePosition) {
    return dot(frame.section, vec4(eyePosition, 1.0));
}

vec3 toLinear(vec3 srgb) {
    return mix(srgb / 12.92, pow((srgb + 0.055) / 1.055, vec3(2.4)), greaterThan(srgb, vec3(0.04045)));
}
