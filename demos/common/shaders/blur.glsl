// A Gaussian of nine texels along one axis, in five filtered reads.
#ifndef VERTEX
uniform sampler2D image;
uniform vec2 stride;

void main()
{
    result = 0.227 * texture(image, screen) +
             0.3162 * (texture(image, screen + 1.385 * stride) + texture(image, screen - 1.385 * stride)) +
             0.0703 * (texture(image, screen + 3.231 * stride) + texture(image, screen - 3.231 * stride));
}
#endif
