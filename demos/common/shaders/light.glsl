// The sun, the sky and the haze between.
uniform vec3 up, sun_direction, sun_color, ambient_color, zenith_color, horizon_color;
uniform vec2 fog_range;
uniform mat4 world_to_shadow;
uniform float shadow_texel;

#ifndef VERTEX
uniform sampler2DShadow shadow_map;

vec3 sky(vec3 direction)
{
    float height = max(dot(direction, up), 0.0);
    float sunward = max(dot(direction, sun_direction), 0.0);
    return mix(zenith_color, horizon_color, exp(-9.0 * height)) + 0.12 * sun_color * pow(sunward, 5.0);
}

float sunlight(vec3 point, vec3 normal)
{
    vec3 place = 0.5 + 0.5 * (world_to_shadow * vec4(point + 2.0 * shadow_texel * normal, 1.0)).xyz;
    place.z = min(place.z - 2e-4, 1.0);
    vec2 texel = 1.0 / vec2(textureSize(shadow_map, 0));
    float lit = 0.0;
    for (int i = 0; i < 4; i++) {
        lit += 0.25 * texture(shadow_map, place + vec3(texel * (vec2(i & 1, i >> 1) - 0.5) * 1.4, 0.0));
    }
    vec2 from_centre = abs(place.xy - 0.5);
    return mix(lit, 1.0, smoothstep(0.46, 0.5, max(from_centre.x, from_centre.y)));
}

vec3 shade(vec3 albedo, float gloss, vec3 point, vec3 normal, vec3 sight)
{
    float sun = max(dot(normal, sun_direction), 0.0) * sunlight(point, normal);
    float facing = clamp(-dot(normal, sight), 0.0, 1.0);
    vec3 ambient = ambient_color * (0.62 + 0.3 * dot(normal, up) + 0.3 * facing);
    float highlight = pow(max(dot(normal, normalize(sun_direction - sight)), 0.0), 12.0 + 90.0 * gloss);
    vec3 reflection = (0.03 + 0.6 * pow(1.0 - facing, 4.0)) * sky(reflect(sight, normal));
    return albedo * (ambient + sun * sun_color) + gloss * (highlight * sun * sun_color + reflection);
}

vec3 through_fog(vec3 color, float distance, vec3 sight)
{
    float depth = clamp((distance - fog_range.x) / (fog_range.y - fog_range.x), 0.0, 1.0);
    return mix(color, sky(sight), depth * depth * (2.0 - depth));
}

// Rolls bright colours off towards white, and encodes them as sRGB.
vec3 for_display(vec3 color)
{
    vec3 excess = max(color - 0.82, 0.0);
    return pow(min(color, 0.82) + 0.18 * (1.0 - exp(-excess / 0.18)), vec3(1.0 / 2.2));
}
#endif
