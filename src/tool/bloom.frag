// The passes of bloom and tone mapping. `pass` is a `PostPass` of hdr_target.cpp.
in vec2 uv;
uniform sampler2D source;
uniform sampler2D glow;
uniform int pass;
uniform float amount;
out vec4 fragment;

// A half float overflows at 65504.
vec4 finite(vec4 colour) {
    return clamp(mix(colour, vec4(0.0), isnan(colour)), 0.0, 6e4);
}

float peak(vec3 colour) {
    return max(colour.r, max(colour.g, colour.b));
}

vec3 blurred(sampler2D picture) {
    vec3 sum = vec3(0.0);
    for (int tap = 0; tap < 9; ++tap) {
        vec2 offset = vec2(tap % 3 - 1, tap / 3 - 1);
        vec3 colour = finite(texture(picture, uv + offset / vec2(textureSize(picture, 0)))).rgb;
        if (pass == 0) {
            colour *= clamp(peak(colour) - amount, 0.0, 64.0) / max(peak(colour), 1e-6);
        }
        sum += colour * ((2.0 - abs(offset.x)) * (2.0 - abs(offset.y)) / 16.0);
    }
    return sum;
}

// It leaves values up to the knee alone, and turns what is very bright towards white.
vec3 tone_mapped(vec3 colour) {
    const float knee = 0.75;
    vec3 above = colour + 0.04 * max(peak(colour) - 1.0, 0.0) - knee;
    return knee + mix(above, (1.0 - knee) * above / (abs(above) + 1.0 - knee), greaterThan(above, vec3(0.0)));
}

void main() {
    if (pass <= 2) {
        fragment = vec4(blurred(source), 1.0);
        return;
    }
    fragment = finite(texelFetch(source, ivec2(uv * vec2(textureSize(source, 0))), 0));
    if (amount > 0.0) {
        fragment.rgb += blurred(glow) * amount;
    }
    fragment.rgb = pass == 4 ? tone_mapped(fragment.rgb) : fragment.rgb;
}
