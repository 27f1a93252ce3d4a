#ifndef VERTEX
void main()
{
    result = vec4(read_texel().rgb, 1.0);
}
#endif
