// Darkens creases, and lays a halo around glowing objects. The image's alpha marks where those are seen.
#ifndef VERTEX
uniform sampler2D image, sharp_effects, soft_effects, wide_effects;

void main()
{
    vec4 scene = texture(image, screen);
    vec4 soft = texture(soft_effects, screen);
    vec3 spill = 0.5 * texture(sharp_effects, screen).rgb + 1.3 * soft.rgb + 1.5 * texture(wide_effects, screen).rgb;
    float strength = max(max(spill.r, spill.g), max(spill.b, 1e-4));
    vec3 halo = mix(spill / strength, vec3(1.0), 0.6 * smoothstep(0.7, 1.8, strength));
    result = vec4(mix(scene.rgb * soft.a, halo, min(strength, 1.0) * (1.0 - pow(scene.a, 4.0))), 1.0);
}
#endif
