VARYING vec4 color;

#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 vertex_color;

void main()
{
    color = vertex_color;
    gl_Position = view_projection * vec4(position, 1.0);
}
#else
void main()
{
    result = color;
}
#endif
