// One triangle over the whole target, on the far plane.
VARYING vec2 screen;

#ifdef VERTEX
void main()
{
    screen = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(2.0 * screen - 1.0, 1.0, 1.0);
}
#endif
