// What every shader starts with. Colours in uniforms are linear.
#ifdef VERTEX
#define VARYING out
#else
#define VARYING in
out vec4 result;
#endif

uniform mat4 view_projection;
uniform mat4 view_to_world;
uniform mat4 clip_to_view;

// `screen` and `depth` run from 0 to 1.
vec3 view_point(vec2 screen, float depth)
{
    vec4 point = clip_to_view * vec4(2.0 * vec3(screen, depth) - 1.0, 1.0);
    return point.xyz / point.w;
}

// The unit direction from the eye to a point in view space, turned into world space.
vec3 line_of_sight(vec3 point)
{
    bool is_orthographic = clip_to_view[2][3] == 0.0;
    return mat3(view_to_world) * (is_orthographic ? vec3(0, 0, -1) : normalize(point));
}
