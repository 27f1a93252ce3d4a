// Skins and places one instance of a mesh.
VARYING vec3 world_point, view_position, smooth_normal;
VARYING vec4 color;
VARYING vec2 uv;
flat VARYING vec4 glow_and_gloss;
flat VARYING float handedness;
flat VARYING ivec2 id_and_part;

#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec4 vertex_color;
layout(location = 4) in vec4 joints;
layout(location = 5) in vec4 weights;
layout(location = 6) in float part;
layout(location = 7) in mat4 instance_world;
layout(location = 11) in vec4 instance_color;
layout(location = 12) in vec4 instance_glow_and_gloss;
layout(location = 13) in vec3 first_joint_glowing_part_and_id;
uniform samplerBuffer poses;
uniform mat4 world_to_view;
uniform vec4 section;
invariant gl_Position;

mat4 skin(float first_joint)
{
    mat4 sum = mat4(0.0);
    for (int i = 0; i < 4; i++) {
        int at = 4 * int(first_joint + joints[i]);
        sum += weights[i] * mat4(texelFetch(poses, at), texelFetch(poses, at + 1), texelFetch(poses, at + 2),
                                 texelFetch(poses, at + 3));
    }
    return sum;
}

void main()
{
    float first_joint = first_joint_glowing_part_and_id.x;
    float glowing_part = first_joint_glowing_part_and_id.y;
    mat4 world = first_joint < 0.0 ? instance_world : instance_world * skin(first_joint);
    vec4 point = world * vec4(position, 1.0);
    mat3 axes = mat3(world) / (length(world[0].xyz) + length(world[1].xyz));
    mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    world_point = point.xyz;
    view_position = (world_to_view * point).xyz;
    smooth_normal = cofactors * normal;
    handedness = dot(cofactors[0], axes[0]);
    color = instance_color * vertex_color;
    glow_and_gloss = instance_glow_and_gloss;
    if (glowing_part >= 0.0 && part != glowing_part) {
        glow_and_gloss.rgb = vec3(0.0);
    } else if (glowing_part >= 0.0 && glow_and_gloss.rgb != vec3(0.0)) {
        color.rgb = glow_and_gloss.rgb * vertex_color.rgb;
    }
    color.rgb = pow(max(color.rgb, 0.0), vec3(2.2));
    uv = vertex_uv;
    id_and_part = ivec2(first_joint_glowing_part_and_id.z, part);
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
