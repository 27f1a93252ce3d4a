// Ambient occlusion from depth alone, after McGuire and others, "The Alchemy screen-space ambient obscurance
// algorithm". It goes into alpha, and clears the colour for the glow.
#ifndef VERTEX
uniform sampler2D depth_image;

vec3 point_at(vec2 pixel)
{
    vec2 place = (floor(pixel) + 0.5) / vec2(textureSize(depth_image, 0));
    return view_point(place, texture(depth_image, place).r);
}

// The step to the nearer neighbour, which is less likely to lie on another surface.
vec3 tangent(vec3 centre, vec2 pixel, vec2 offset)
{
    vec3 ahead = point_at(pixel + offset) - centre;
    vec3 behind = centre - point_at(pixel - offset);
    return normalize(abs(ahead.z) < abs(behind.z) ? ahead : behind);
}

void main()
{
    const int samples = 8;
    vec2 size = vec2(textureSize(depth_image, 0));
    vec2 pixel = floor(screen * size - 0.25) + 0.5;
    float depth = texture(depth_image, pixel / size).r;
    if (depth <= 0.001 || depth >= 1.0) {
        result = vec4(0.0, 0.0, 0.0, 1.0);
        return;
    }
    vec3 centre = point_at(pixel);
    vec3 normal = normalize(cross(tangent(centre, pixel, vec2(1, 0)), tangent(centre, pixel, vec2(0, 1))));
    float pixels = 0.025 * size.y;
    float reach = 2.0 * distance(view_point((pixel + vec2(pixels, 0)) / size, depth), centre);
    float noise = fract(52.98 * fract(dot(gl_FragCoord.xy, vec2(0.0671, 0.00584))));
    float hidden = 0.0;
    for (int i = 0; i < samples; i++) {
        float angle = 2.4 * float(i) + 6.283 * noise;
        vec2 offset = (2.0 + pixels * (float(i) + noise) / float(samples)) * vec2(cos(angle), sin(angle));
        vec3 towards = (point_at(pixel + offset) - centre) / reach;
        hidden += max(dot(normal, normalize(towards)) - 0.15, 0.0) * max(1.0 - dot(towards, towards), 0.0);
    }
    result = vec4(0.0, 0.0, 0.0, 1.0 - min(1.1 * hidden / float(samples), 0.6));
}
#endif
