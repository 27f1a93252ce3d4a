#ifndef VERTEX
uniform bool is_unlit, marks_inside;

// Faces are lit from whichever side is seen, and flat where the mesh has no normals.
vec3 normal_towards(vec3 sight)
{
    vec3 face = mat3(view_to_world) * cross(normalize(dFdx(view_position)), normalize(dFdy(view_position)));
    vec3 normal = dot(smooth_normal, smooth_normal) > 0.0 ? smooth_normal : face;
    return is_unlit ? -sight : normalize(dot(normal, face) < 0.0 ? -normal : normal);
}

void main()
{
    vec4 texel = read_texel();
    vec3 albedo = color.rgb * texel.rgb;
    vec3 sight = line_of_sight(view_position);
    vec3 normal = normal_towards(sight);
    vec3 lit = is_unlit ? albedo : shade(albedo, glow_and_gloss.a, world_point, normal, sight);
    if (marks_inside && is_back_face()) {
        lit = mix(lit, vec3(0.42, 0.05, 0.09), 0.9);
    }
    float rim = pow(1.0 - min(abs(dot(normal, sight)), 1.0), 3.0);
    lit += glow_and_gloss.rgb * (0.03 + 0.5 * rim);
    result = vec4(for_display(through_fog(lit, length(view_position), sight)), color.a * texel.a);
}
#endif
