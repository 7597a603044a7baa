// Takes a vertex of a mesh to eye space. Each shader that includes this is also compiled as SKINNED and as INSTANCED.
// The bending mirrors internal/motion/rig/skin.go.
#ifdef SKINNED
const int first = 2; // of the locations of a plain vertex

layout(location = 0) in uvec4 bones;
layout(location = 1) in vec4 shares;

layout(set = 0, binding = 3) readonly buffer Bones {
    mat4 transforms[];
};

mat4 blend(uint from) {
    mat4 sum = mat4(1.0);
    for (int k = 0; k < 4; k++) {
        if (bones[k] < object.bones) {
            sum += shares[k] * (transforms[from + bones[k]] - mat4(1.0));
        }
    }
    return sum;
}

mat4 bend() {
    mat4 posed = blend(object.firstBone);
    if (object.firstRest == 0) {
        return posed;
    }
    mat4 rest = blend(object.firstRest);
    return determinant(mat3(rest)) == 0.0 ? posed : posed * inverse(rest);
}
#elif defined(INSTANCED)
const int first = 5;

// These mirror instance in vk/instancing.go. The object's own matrices then hold only the camera's rotation.
layout(location = 0) in mat3 axes;
layout(location = 3) in vec3 high;
layout(location = 4) in vec3 low;
#else
const int first = 0;
#endif

mat3 forAreas(mat3 m) {
    return mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
}

// The low three channels hold a normal; the top two bits are 0 for none, 1 for a shading normal, 3 for a normal's tip.
void toEye(vec3 position, vec4 encoded, out vec3 eyePosition, out vec3 eyeNormal) {
    vec3 normal = encoded.xyz * (1023.0 / 511.0) - 1.0;
#ifdef SKINNED
    mat4 m = bend();
    position = (m * vec4(position, 1.0)).xyz;
    normal = forAreas(mat3(m)) * normal;
#elif defined(INSTANCED)
    precise vec3 fromEye = (high - frame.eyeHigh.xyz) + (low - frame.eyeLow.xyz);
    position = axes * position + fromEye;
    float longest = max(length(axes[0]), max(length(axes[1]), length(axes[2])));
    normal = forAreas(axes / longest) * normal * (1.0 - 2.0 * object.mirrored);
#endif
    eyePosition = (object.modelView * vec4(position, 1.0)).xyz;
    eyeNormal = encoded.w > 0.0 ? normalize(mat3(object.normalView) * normal) : vec3(0.0);
}

// A selected object comes a hair nearer, so that it hides a copy which lies just where it does.
vec4 surfaceToClip(vec3 eye) {
    vec4 clip = frame.projection * vec4(eye, 1.0);
    float depth = frame.orthographic > 0.0 ? frame.projection[2][2] * abs(eye.z) : clip.z;
    clip.z += 2e-5 * object.outlined * depth;
    return clip;
}
