// Matcaps: the light that a surface gives back depends only on the way that it faces the eye.

layout(constant_id = 3) const int matcap = 0; // in the order of view.MatcapNames

vec3 matcapped(vec3 albedo, vec3 position, vec3 normal) {
    const vec3 key = vec3(-0.30, 0.78, 0.55);
    float wrapped = dot(normal, key) * 0.5 + 0.5;
    vec3 mirrored = reflect(-towardEye(position), normal);
    float gleam = max(dot(mirrored, key), 1e-4);
    if (matcap == 1) {
        float fill = max(dot(normal, vec3(0.85, -0.15, 0.5)), 0.0);
        return albedo * (0.1 + 0.85 * wrapped * wrapped * wrapped + 0.14 * fill) + 0.1 * pow(gleam, 16.0);
    }
    if (matcap == 2) {
        float sky = smoothstep(-0.25, 0.1, mirrored.y) * (1.0 - 0.45 * mirrored.y);
        float lamp = smoothstep(0.6, 0.95, mirrored.x);
        return albedo * (0.08 + 0.3 * wrapped + 0.6 * sky + 0.3 * lamp) + 0.5 * pow(gleam, 50.0);
    }
    if (matcap == 3) {
        float rim = pow(1.0 - clamp(normal.z, 0.0, 0.999), 3.0);
        return albedo * vec3(0.9, 0.26, 0.16) * (0.1 + wrapped * wrapped + 0.4 * rim) + 0.25 * pow(gleam, 24.0);
    }
    float band = sin(24.0 * mirrored.y); // stripes break where surfaces do not meet smoothly
    return albedo * mix(0.06, 1.4, smoothstep(-0.15, 0.15, band));
}
