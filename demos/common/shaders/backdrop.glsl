// The sky, and an endless floor that takes shadows.
#ifndef VERTEX
uniform vec3 floor_color;
uniform float floor_height, grid_step;

float grid_line(vec2 place)
{
    vec2 cells = place / grid_step;
    vec2 pixel = fwidth(cells);
    vec2 line = 1.0 - min(abs(fract(cells + 0.5) - 0.5) / pixel, 1.0);
    return max(line.x, line.y) * (1.0 - smoothstep(0.02, 0.25, max(pixel.x, pixel.y)));
}

void main()
{
    vec3 near = view_point(screen, 0.0);
    vec3 sight = line_of_sight(near);
    vec3 start = (view_to_world * vec4(near, 1.0)).xyz;
    float distance = (floor_height - dot(start, up)) / min(dot(sight, up), -1e-6);
    vec3 point = start + distance * sight;
    vec3 albedo = floor_color * (grid_step > 0.0 ? 1.0 + 0.45 * grid_line(up.z > 0.0 ? point.xy : point.xz) : 1.0);
    vec3 color = sky(sight);
    if (dot(sight, up) < -1e-6 && dot(view_to_world[3].xyz, up) > floor_height) {
        color = through_fog(shade(albedo, 0.0, point, up, sight), distance, sight);
    }
    result = vec4(for_display(color), 1.0);
}
#endif
