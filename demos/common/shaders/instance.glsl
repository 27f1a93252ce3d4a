// Morphs, skins and places one instance of a mesh.
VARYING vec3 world_point, view_position, smooth_normal;
VARYING vec4 color;
VARYING vec2 uv;
flat VARYING vec4 glow_and_gloss;
flat VARYING float handedness;
flat VARYING ivec2 id_and_part;
VARYING float vertex_alpha;
uniform vec4 section;

#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec4 vertex_color;
layout(location = 4) in float part;
layout(location = 5) in mat4 instance_world;
layout(location = 9) in vec4 instance_color;
layout(location = 10) in vec4 instance_glow_and_gloss;
layout(location = 11) in vec3 pose_glowing_part_and_id;
uniform samplerBuffer poses, skin;
uniform ivec4 skin_counts; // Of vertices, influences, joints and morphs.
uniform mat4 world_to_view;
invariant gl_Position;

vec3 morph_offset(int pose)
{
    vec3 sum = vec3(0.0);
    for (int i = 0; i < skin_counts.w; i++) {
        float weight = texelFetch(poses, pose + 4 * skin_counts.z + i).x;
        sum += weight * texelFetch(skin, skin_counts.x * (skin_counts.y + i) + gl_VertexID).xyz;
    }
    return sum;
}

mat4 blend_joints(int pose)
{
    mat4 sum = mat4(skin_counts.y > 0 ? 0.0 : 1.0);
    for (int i = 0; i < skin_counts.y; i++) {
        vec2 joint_and_weight = texelFetch(skin, skin_counts.y * gl_VertexID + i).xy;
        int at = pose + 4 * int(joint_and_weight.x);
        sum += joint_and_weight.y * mat4(texelFetch(poses, at), texelFetch(poses, at + 1), texelFetch(poses, at + 2),
                                         texelFetch(poses, at + 3));
    }
    return sum;
}

void main()
{
    int pose = int(pose_glowing_part_and_id.x);
    float glowing_part = pose_glowing_part_and_id.y;
    mat4 world = pose < 0 ? instance_world : instance_world * blend_joints(pose);
    vec4 point = world * vec4(pose < 0 ? position : position + morph_offset(pose), 1.0);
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
    vertex_alpha = vertex_color.a;
    id_and_part = ivec2(pose_glowing_part_and_id.z, part);
    gl_ClipDistance[0] = -dot(section, point);
    gl_Position = view_projection * point;
}
#else
uniform sampler2D image;
uniform float cutoff;
uniform bool is_one_sided, is_blended;

bool is_back_face()
{
    return gl_FrontFacing != (handedness > 0.0);
}

vec4 read_texel()
{
    vec4 texel = texture(image, uv);
    if (texel.a * vertex_alpha < cutoff || (is_one_sided && is_back_face() && section == vec4(0.0))) {
        discard;
    }
    return vec4(texel.rgb, is_blended ? texel.a : 1.0);
}
#endif
