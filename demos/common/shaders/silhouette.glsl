#ifndef VERTEX
void main()
{
    result = vec4(read_texel(), 1.0);
}
#endif
