// Places one instance of a mesh.
VARYING vec3 world_point, view_position, smooth_normal;
VARYING vec4 color;
VARYING vec2 uv;
flat VARYING vec4 glow_and_gloss;
flat VARYING float handedness;

#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec4 vertex_color;
layout(location = 4) in mat4 world;
layout(location = 8) in vec4 instance_color;
layout(location = 9) in vec4 instance_glow_and_gloss;
uniform mat4 world_to_view;
uniform vec4 section;
invariant gl_Position;

void main()
{
    vec4 point = world * vec4(position, 1.0);
    mat3 axes = mat3(world) / (length(world[0].xyz) + length(world[1].xyz));
    mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    world_point = point.xyz;
    view_position = (world_to_view * point).xyz;
    smooth_normal = cofactors * normal;
    handedness = dot(cofactors[0], axes[0]);
    color = instance_color * vertex_color;
    color.rgb = pow(max(color.rgb, 0.0), vec3(2.2));
    uv = vertex_uv;
    glow_and_gloss = instance_glow_and_gloss;
    gl_ClipDistance[0] = -dot(section, point);
    gl_Position = view_projection * point;
}
#else
uniform sampler2D image;
uniform float cutoff;

vec3 read_texel()
{
    vec4 texel = texture(image, uv);
    if (texel.a < cutoff) {
        discard;
    }
    return texel.rgb;
}
#endif
