// Rounded boxes with smooth edges, and glyphs. A glyph has a negative corner radius.
VARYING vec2 place;
VARYING vec3 half_size_and_radius;
VARYING vec4 color;

#ifdef VERTEX
layout(location = 0) in vec4 pixel_and_place;
layout(location = 1) in vec3 shape;
layout(location = 2) in vec4 vertex_color;
uniform vec2 size;

void main()
{
    place = pixel_and_place.zw;
    half_size_and_radius = shape;
    color = vertex_color;
    gl_Position = vec4((2.0 * pixel_and_place.xy / size - 1.0) * vec2(1, -1), 0.0, 1.0);
}
#else
uniform sampler2D image;

void main()
{
    float radius = half_size_and_radius.z;
    float outside = length(max(abs(place) - half_size_and_radius.xy + radius, 0.0)) - radius;
    float coverage = radius < 0.0 ? texelFetch(image, ivec2(place), 0).r : clamp(0.5 - outside, 0.0, 1.0);
    result = vec4(color.rgb, color.a * coverage);
}
#endif
