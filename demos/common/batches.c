#include "common/batches.h"

#include "common/opengl.h"

/* Up to INSTANCES, each is also the location of its attribute. */
enum { POSITIONS, NORMALS, UVS, COLORS, PARTS, INSTANCES, INDICES, SKIN, BUFFER_COUNT };
enum { POSE_UNIT = 6, SKIN_UNIT };

typedef struct batch {
    octo_mesh *mesh;
    GLuint vertex_array, buffers[BUFFER_COUNT], texture, skin_texture;
    GLenum mode;
    GLsizei corner_count;
    GLint skin_counts[4]; /* Of vertices, influences, joints and morphs. */
    bool is_indexed, is_closed, is_one_sided, is_blended;
    float cutoff;
    LIST_OF(instance) instances[PASS_COUNT];
} batch;

typedef struct shared_texture {
    const uint8_t *pixels;
    octo_wrap wrap_u, wrap_v;
    GLuint name;
} shared_texture;

struct batches {
    LIST_OF(batch) by_mesh; /* In the order of the meshes' addresses. */
    LIST_OF(shared_texture) textures;
    GLuint white;
    LIST_OF(float) poses;
    GLuint pose_buffer, pose_texture;
};

static void bind_buffer_texture(GLenum unit, GLuint texture, GLuint buffer)
{
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_BUFFER, texture);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, buffer);
    glActiveTexture(GL_TEXTURE0);
}

batches *batches_create(void)
{
    batches *self = allocate(1, sizeof *self);
    self->white = gl_create_texture(GL_RGBA8, 1, 1, (const uint8_t[]){255, 255, 255, 255});
    glGenBuffers(1, &self->pose_buffer);
    glBindBuffer(GL_TEXTURE_BUFFER, self->pose_buffer);
    glGenTextures(1, &self->pose_texture);
    bind_buffer_texture(POSE_UNIT, self->pose_texture, self->pose_buffer);
    return self;
}

void batches_destroy(batches *self)
{
    for (size_t i = 0; i < self->by_mesh.count; i++) {
        batch *each = &self->by_mesh.items[i];
        octo_mesh_release(each->mesh);
        glDeleteVertexArrays(1, &each->vertex_array);
        glDeleteBuffers(BUFFER_COUNT, each->buffers);
        glDeleteTextures(1, &each->skin_texture);
        for (int p = 0; p < PASS_COUNT; p++) {
            free(each->instances[p].items);
        }
    }
    for (size_t i = 0; i < self->textures.count; i++) {
        glDeleteTextures(1, &self->textures.items[i].name);
    }
    glDeleteTextures(1, &self->white);
    glDeleteTextures(1, &self->pose_texture);
    glDeleteBuffers(1, &self->pose_buffer);
    free(self->poses.items);
    free(self->by_mesh.items);
    free(self->textures.items);
    free(self);
}

static GLuint upload_texture(batches *self, const surface *appearance)
{
    static const GLint wraps[] = {
        [OCTO_WRAP_REPEAT] = GL_REPEAT, [OCTO_WRAP_CLAMP] = GL_CLAMP_TO_EDGE, [OCTO_WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    for (size_t i = 0; i < self->textures.count; i++) {
        const shared_texture *other = &self->textures.items[i];
        if (other->pixels == appearance->texture && other->wrap_u == appearance->wrap_u &&
            other->wrap_v == appearance->wrap_v) {
            return other->name;
        }
    }
    const GLuint name = gl_create_texture(GL_SRGB8_ALPHA8, appearance->width, appearance->height, appearance->texture);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wraps[appearance->wrap_u]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wraps[appearance->wrap_v]);
    list_add(&self->textures, ((shared_texture){appearance->texture, appearance->wrap_u, appearance->wrap_v, name}));
    return name;
}

static vec3s *smooth_normals(const octo_mesh *mesh, const octo_mesh_info *info)
{
    vec3s *normals = allocate(info->vertex_count, sizeof *normals);
    for (uint32_t i = 0; i < info->primitive_count; i++) {
        octo_primitive face;
        must(octo_mesh_get_primitive(mesh, i, &face));
        for (int corner = 0; corner < 3; corner++) {
            const vec3s here = vec3_from(face.positions[corner]);
            const vec3s out = glms_vec3_sub(vec3_from(face.positions[(corner + 1) % 3]), here);
            const vec3s back = glms_vec3_sub(vec3_from(face.positions[(corner + 2) % 3]), here);
            vec3s *sum = &normals[face.vertices[corner]];
            *sum = vec3_along(*sum, glms_vec3_crossn(out, back), glms_vec3_angle(out, back));
        }
    }
    for (size_t i = 0; i < info->vertex_count; i++) {
        normals[i] = glms_vec3_normalize(normals[i]);
    }
    return normals;
}

static void upload_attribute(const batch *target, GLuint location, const float *values, GLint floats, size_t count)
{
    if (values) {
        glBindBuffer(GL_ARRAY_BUFFER, target->buffers[location]);
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * (size_t)floats * sizeof *values), values, GL_STATIC_DRAW);
        gl_set_attribute(location, floats, 0, 0);
    }
}

/* A texel for each influence of each vertex, with its joint and weight, and then one for each morph offset. */
static void upload_skin(batch *target, const octo_skin_desc *skin, size_t vertex_count)
{
    const uint32_t given_count = skin->influence_count > 0 ? skin->influence_count : 4;
    const uint32_t influence_count = skin->joints ? given_count : 0;
    const size_t influences = influence_count * vertex_count;
    const size_t count = influences + skin->morph_count * vertex_count;
    float(*texels)[4] = allocate(count, sizeof *texels);
    for (size_t i = 0; i < influences; i++) {
        texels[i][0] = skin->joints[i];
        texels[i][1] = skin->weights[i];
    }
    for (size_t i = influences; i < count; i++) {
        memcpy(texels[i], &skin->morph_offsets[3 * (i - influences)], sizeof(float[3]));
    }
    glBindBuffer(GL_TEXTURE_BUFFER, target->buffers[SKIN]);
    glBufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)(count * sizeof *texels), texels, GL_STATIC_DRAW);
    free(texels);
    glGenTextures(1, &target->skin_texture);
    const GLint counts[] = {(GLint)vertex_count, (GLint)influence_count, (GLint)skin->joint_count,
                            (GLint)skin->morph_count};
    memcpy(target->skin_counts, counts, sizeof counts);
}

/* Parts must not share vertices. */
static void upload_parts(const batch *target, const octo_mesh_info *info)
{
    float *parts = allocate(info->vertex_count, sizeof *parts);
    for (uint32_t part = 0; part < info->part_count; part++) {
        uint32_t first = 0;
        uint32_t count = 0;
        must(octo_mesh_get_part(target->mesh, part, &first, &count));
        for (uint32_t i = first; i < first + count; i++) {
            octo_primitive face;
            must(octo_mesh_get_primitive(target->mesh, i, &face));
            parts[face.vertices[0]] = parts[face.vertices[1]] = parts[face.vertices[2]] = (float)part;
        }
    }
    upload_attribute(target, PARTS, parts, 1, info->vertex_count);
    free(parts);
}

static void upload_vertices(batch *target, const surface *appearance)
{
    octo_mesh_info info;
    must(octo_mesh_get_info(target->mesh, &info));
    target->mode = GL_TRIANGLES;
    size_t corners = 3 * info.primitive_count;
    if (info.shape == OCTO_SHAPE_LINES) {
        target->mode = GL_LINES;
        corners = 2 * info.primitive_count;
    } else if (info.shape == OCTO_SHAPE_POINTS) {
        target->mode = GL_POINTS;
        corners = info.primitive_count;
    }
    target->corner_count = (GLsizei)corners;
    vec3s *smoothed = appearance->is_smooth ? smooth_normals(target->mesh, &info) : NULL;
    upload_attribute(target, POSITIONS, info.positions, 3, info.vertex_count);
    upload_attribute(target, NORMALS, smoothed ? smoothed->raw : appearance->normals, 3, info.vertex_count);
    upload_attribute(target, UVS, appearance->uvs ? appearance->uvs : info.uvs, 2, info.vertex_count);
    upload_attribute(target, COLORS, appearance->colors, 4, info.vertex_count);
    free(smoothed);
    if (appearance->skin) {
        upload_skin(target, appearance->skin, info.vertex_count);
    }
    if (info.part_count > 0) {
        upload_parts(target, &info);
    }
    target->is_indexed = info.indices != NULL;
    if (target->is_indexed) {
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, target->buffers[INDICES]);
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(corners * sizeof(uint32_t)), info.indices, GL_STATIC_DRAW);
    }
}

/* Where the mesh's batch is, or else where it would go. */
static size_t position_of(const batches *self, const octo_mesh *mesh)
{
    size_t low = 0;
    for (size_t high = self->by_mesh.count; low < high;) {
        const size_t middle = (low + high) / 2;
        if ((uintptr_t)self->by_mesh.items[middle].mesh < (uintptr_t)mesh) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

void batches_add_mesh(batches *self, octo_mesh *mesh, const surface *appearance)
{
    batch added = {
        .mesh = octo_mesh_retain(mesh),
        .texture = appearance->texture ? upload_texture(self, appearance) : self->white,
        .cutoff = appearance->cutoff,
        .is_closed = appearance->is_closed,
        .is_one_sided = appearance->is_one_sided,
        .is_blended = appearance->is_blended,
    };
    glGenVertexArrays(1, &added.vertex_array);
    glBindVertexArray(added.vertex_array);
    glGenBuffers(BUFFER_COUNT, added.buffers);
    upload_vertices(&added, appearance);
    glBindBuffer(GL_ARRAY_BUFFER, added.buffers[INSTANCES]);
    for (GLuint row = 0; row < sizeof(instance) / sizeof(float[4]); row++) {
        gl_set_attribute(INSTANCES + row, 4, sizeof(instance), row * sizeof(float[4]));
        glVertexAttribDivisor(INSTANCES + row, 1);
    }

    const size_t position = position_of(self, mesh);
    list_reserve(&self->by_mesh, self->by_mesh.count + 1);
    batch *place = &self->by_mesh.items[position];
    memmove(place + 1, place, (self->by_mesh.count++ - position) * sizeof *place);
    *place = added;
}

void batches_add_instance(batches *self, octo_mesh *mesh, pass in_pass, const instance *placed)
{
    const size_t position = position_of(self, mesh);
    if (position == self->by_mesh.count || self->by_mesh.items[position].mesh != mesh) {
        batches_add_mesh(self, mesh, &(surface){0});
    }
    list_add(&self->by_mesh.items[position].instances[in_pass], *placed);
}

/* Four texels for each joint, and then one for each morph weight. */
float batches_add_pose(batches *self, const look *worn)
{
    if (worn->joint_count + worn->morph_count == 0) {
        return -1.0f;
    }
    const size_t first = self->poses.count;
    const size_t first_weight = first + 16 * worn->joint_count;
    list_resize(&self->poses, first_weight + 4 * worn->morph_count);
    if (worn->joint_count > 0) {
        memcpy(&self->poses.items[first], worn->joints, worn->joint_count * sizeof *worn->joints);
    }
    for (size_t i = 0; i < worn->morph_count; i++) {
        self->poses.items[first_weight + 4 * i] = worn->morph_weights[i];
    }
    return (float)first / 4.0f;
}

void batches_upload_poses(batches *self)
{
    glBindBuffer(GL_TEXTURE_BUFFER, self->pose_buffer);
    glBufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)(self->poses.count * sizeof(float)), self->poses.items, GL_STREAM_DRAW);
    self->poses.count = 0;
}

void batches_clear_instances(batches *self)
{
    for (size_t i = 0; i < self->by_mesh.count; i++) {
        for (int p = 0; p < PASS_COUNT; p++) {
            self->by_mesh.items[i].instances[p].count = 0;
        }
    }
}

void batches_draw(batches *self, pass in_pass)
{
    const GLint cutoff = gl_uniform("cutoff");
    const GLint is_unlit = gl_uniform("is_unlit");
    const GLint is_one_sided = gl_uniform("is_one_sided");
    const GLint is_blended = gl_uniform("is_blended");
    const GLint skin_counts = gl_uniform("skin_counts");
    glUniform1i(gl_uniform("poses"), POSE_UNIT);
    glUniform1i(gl_uniform("skin"), SKIN_UNIT);
    glVertexAttrib4f(COLORS, 1, 1, 1, 1);
    for (size_t i = 0; i < self->by_mesh.count; i++) {
        batch *each = &self->by_mesh.items[i];
        const size_t count = each->instances[in_pass].count;
        if (count == 0) {
            continue;
        }
        glBindVertexArray(each->vertex_array);
        glBindBuffer(GL_ARRAY_BUFFER, each->buffers[INSTANCES]);
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof(instance)), each->instances[in_pass].items,
                     GL_STREAM_DRAW);
        glBindTexture(GL_TEXTURE_2D, each->texture);
        glUniform1f(cutoff, each->cutoff);
        glUniform1i(is_unlit, each->mode != GL_TRIANGLES || in_pass == PASS_ON_TOP);
        glUniform1i(is_one_sided, each->is_one_sided && each->mode == GL_TRIANGLES);
        glUniform1i(is_blended, each->is_blended);
        if (each->skin_texture) {
            glUniform4iv(skin_counts, 1, each->skin_counts);
            bind_buffer_texture(SKIN_UNIT, each->skin_texture, each->buffers[SKIN]);
        }
        gl_switch(GL_CULL_FACE, each->is_closed);
        gl_switch(GL_SAMPLE_ALPHA_TO_COVERAGE, each->is_blended && in_pass == PASS_OPAQUE);
        if (each->is_indexed) {
            glDrawElementsInstanced(each->mode, each->corner_count, GL_UNSIGNED_INT, NULL, (GLsizei)count);
        } else {
            glDrawArraysInstanced(each->mode, 0, each->corner_count, (GLsizei)count);
        }
    }
    glDisable(GL_CULL_FACE);
    glDisable(GL_SAMPLE_ALPHA_TO_COVERAGE);
}
