// An instance's id in red and green, and the part of its mesh in blue.
#ifndef VERTEX
void main()
{
    read_texel();
    result = vec4(id_and_part.x >> 8, id_and_part.x & 255, id_and_part.y, 255) / 255.0;
}
#endif
