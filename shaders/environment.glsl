// glTF's metallic-roughness model, lit from all round and by the lamps.

layout(constant_id = 4) const bool physical = false;

layout(set = 2, binding = 0) uniform sampler2D panorama;

const float pi = 3.14159265;

// This mirrors internal/display/environment.
float roughnessToLevel(float roughness) {
    return 4.0 * pow(roughness, 1.0 / 1.5);
}

vec3 lightFrom(vec3 direction, float roughness) {
    vec3 toward = mat3(frame.toEnvironment) * direction;
    vec2 at = vec2(atan(toward.z, toward.x + 1e-9) / (2.0 * pi) + 0.5, acos(clamp(toward.y, -1.0, 1.0)) / pi);
    return frame.environment.x * textureLod(panorama, at, roughnessToLevel(roughness)).rgb;
}

// What one bounce reflects is x times the reflectance head on, plus y (Karis, "Physically based shading on mobile").
vec2 splitSum(float roughness, float facing) {
    vec4 r = roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    return vec2(-1.04, 1.04) * (min(r.x * r.x, exp2(-9.28 * facing)) * r.x + r.y) + r.zw;
}

// The light of further bounces is put back (Fdez-Agüera, 2019), so that a white surface loses none.
vec3 surrounded(vec3 diffuse, vec3 reflectance, float roughness, vec3 normal, vec3 toEye) {
    vec2 split = splitSum(roughness, max(dot(normal, toEye), 1e-3));
    vec3 once = max(reflectance * split.x + split.y, 0.0);
    float lost = 1.0 - split.x - split.y;
    vec3 mean = reflectance + (1.0 - reflectance) / 21.0;
    vec3 again = lost * once * mean / (1.0 - lost * mean);
    vec3 mirrored = normalize(mix(reflect(-toEye, normal), normal, pow(roughness, 4.0)));
    return once * lightFrom(mirrored, roughness) + (again + diffuse * (1.0 - once - again)) * lightFrom(normal, 1.0);
}

// Lambert and GGX. A lamp's colour is what a white surface that faces it shows.
vec3 lamplit(vec3 diffuse, vec3 reflectance, float roughness, vec3 position, vec3 normal, vec3 toEye) {
    float alphaSquared = pow(max(roughness, 0.08), 4.0);
    float facing = max(dot(normal, toEye), 1e-3);
    float keyShare = shadows ? unshadowed(position, normal) : 1.0;
    vec3 colour = vec3(0.0);
    for (int i = 0; i < lightCount; i++) {
        vec3 toLight;
        vec3 light = lampLight(i, position, toLight) * (i == 0 ? keyShare : 1.0);
        float lambert = max(dot(normal, toLight), 0.0);
        vec3 between = normalize(toLight + toEye + 1e-6);
        float aligned = dot(normal, between);
        float spread = aligned * aligned * (alphaSquared - 1.0) + 1.0;
        float seen = 0.5 / (lambert * sqrt(mix(facing * facing, 1.0, alphaSquared)) +
                            facing * sqrt(mix(lambert * lambert, 1.0, alphaSquared)));
        vec3 fresnel = mix(reflectance, vec3(1.0), pow(clamp(1.0 - dot(toEye, between), 1e-6, 1.0), 5.0));
        colour += light * lambert * mix(diffuse, vec3(seen * alphaSquared / (spread * spread)), fresnel);
    }
    return frame.environment.y * colour;
}

// Khronos's PBR Neutral: colours stay as they were authored, until they near white.
vec3 toneMapped(vec3 colour) {
    const float knee = 0.76, room = 1.0 - knee, whitening = 0.15;
    float least = min(colour.r, min(colour.g, colour.b));
    colour -= least < 0.08 ? least * (1.0 - 6.25 * least) : 0.04;
    float peak = max(colour.r, max(colour.g, colour.b));
    if (peak < knee) {
        return colour;
    }
    float pressed = 1.0 - room * room / (peak + room - knee);
    return mix(vec3(pressed), colour * (pressed / peak), 1.0 / (whitening * (peak - pressed) + 1.0));
}
