// The silhouettes of glowing objects, at half size.
#ifndef VERTEX
uniform sampler2D depth_image;
uniform float covered_share;

void main()
{
    read_texel();
    vec2 screen = 2.0 * gl_FragCoord.xy / vec2(textureSize(depth_image, 0));
    float nearest = view_point(screen, texture(depth_image, screen).r).z;
    bool is_covered = view_position.z + fwidth(view_position.z) < 1.002 * nearest;
    result = vec4(0.5 * glow_and_gloss.rgb * (is_covered ? covered_share : 1.0), 0.0);
}
#endif
