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
    Light lights[maxLights];
} frame;

layout(set = 0, binding = 1) uniform Object {
    mat4 modelView;
    mat4 normalView; // the inverse transpose
    float mirrored;
    float outlined;
    float normalLength;
} object;

layout(push_constant) uniform Draw {
    vec4 colour;
    vec4 numbers; // each shader says what they are
    // Only for a material.
    vec4 base;     // w is its opacity
    vec4 ambient;  // w is how metallic it is
    vec4 specular; // w is its shininess
    vec4 emissive;
} draw;

vec3 toLinear(vec3 srgb) {
    return mix(srgb / 12.92, pow((srgb + 0.055) / 1.055, vec3(2.4)), greaterThan(srgb, vec3(0.04045)));
}

// The low three channels hold a normal; the top two bits are 0 for none, 1 for a shading normal, 3 for a normal's tip.
vec3 eyeNormal(vec4 encoded) {
    return normalize(mat3(object.normalView) * (encoded.xyz * (1023.0 / 511.0) - 1.0));
}
