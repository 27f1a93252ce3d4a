/* Draws a batch's regions into the target, one after another, and queues each one's read-back. */
#include "gl/matrix.h"
#include "gl/picker.h"
#include "gl/state.h"

typedef struct pass {
    octo_gl_picker *picker;
    const octo_gl_functions *gl;
    octo_gl_batch *batch;
    const octo_pick_options *options;
    float planes[OCTO_MAX_SECTION_PLANES][4]; /* In view space. */
    bool is_view_mirrored;                    /* Counter-clockwise in the world is clockwise on screen. */
    float projection[16];                     /* Of the region being drawn. */
    float line_params[4];                     /* As the shaders' `octo_line`. */
} pass;

/* Reversed depth keeps its precision far from the camera, but needs clip control. */
static bool is_reversed(const pass *job)
{
    return octo_gl_has(job->gl, OCTO_GL_CLIP_CONTROL);
}

static void prepare_view(pass *job)
{
    const octo_camera *camera = &job->batch->camera;
    const float *p = camera->projection;
    const bool flips_screen = ((double)p[0] * p[5] < (double)p[1] * p[4]) != camera->clip_y_down;
    job->is_view_mirrored = (flips_screen != (job->batch->depth_sign < 0)) != octo_gl_is_mirror(camera->view);

    const mat4s view = octo_gl_matrix(camera->view);
    const mat4s for_normals = glms_mat4_transpose(glms_mat4_inv(view));
    for (size_t i = 0; i < job->options->section_plane_count; i++) {
        const octo_plane *plane = &job->options->section_planes[i];
        const vec3s point = {{plane->point[0], plane->point[1], plane->point[2]}};
        vec3s normal;
        octo_to_float(octo_normalize(octo_to_double(plane->normal)), normal.raw);
        normal = glms_mat4_mulv3(for_normals, normal, 0);
        glm_vec3_copy(normal.raw, job->planes[i]);
        job->planes[i][3] = -glms_vec3_dot(normal, glms_mat4_mulv3(view, point, 1));
    }
}

/* Has the region fill clip space, with y up and with the depth range of the pass, whatever the camera's are. */
static void crop_projection(pass *job, const octo_gl_pick_region *region)
{
    /* The z and the w that it takes to make a depth that runs from 0 at the near plane to 1 at the far. */
    static const double to_unit_depth[][2] = {[OCTO_DEPTH_MINUS_ONE_TO_ONE] = {0.5, 0.5},
                                              [OCTO_DEPTH_ZERO_TO_ONE] = {1, 0},
                                              [OCTO_DEPTH_ONE_TO_ZERO] = {-1, 1}};
    const octo_camera *camera = &job->batch->camera;
    const octo_rect *view = &camera->viewport;
    const double *unit = to_unit_depth[camera->depth_range];
    const double width = octo_gl_region_size(region, 0);
    const double height = octo_gl_region_size(region, 1);
    const double rows[3][2] = {
        {view->width / width, (2 * ((double)view->x - region->low[0]) + view->width) / width - 1},
        {(camera->clip_y_down ? -view->height : view->height) / height,
         1 - (2 * ((double)view->y - region->low[1]) + view->height) / height},
        {is_reversed(job) ? -unit[0] : 2 * unit[0], is_reversed(job) ? 1 - unit[1] : 2 * unit[1] - 1},
    };
    for (size_t column = 0; column < 16; column += 4) {
        const float w = job->projection[column + 3] = camera->projection[column + 3];
        for (size_t row = 0; row < 3; row++) {
            job->projection[column + row] = (float)(rows[row][0] * camera->projection[column + row] + rows[row][1] * w);
        }
    }
    const float line_params[4] = {(float)width / 2, (float)height / 2, job->options->tolerance,
                                  is_reversed(job) ? 1 : -1};
    memcpy(job->line_params, line_params, sizeof line_params);
}

static const octo_gl_drawn_object *object_of(const pass *job, const octo_gl_draw_item *item)
{
    return &job->batch->objects.items[item->id];
}

static mat4s model_view(const pass *job, const octo_gl_draw_item *item)
{
    return glms_mat4_mul(octo_gl_matrix(job->batch->camera.view), octo_gl_matrix(object_of(job, item)->model));
}

static octo_status upload_instances(const pass *job)
{
    const octo_gl_draw_item *items = job->picker->items.items;
    const size_t count = job->picker->items.count;
    OCTO_TRY(OCTO_ARRAY_RESERVE(&job->picker->heap, &job->picker->instances, count));
    octo_gl_instance *instances = job->picker->instances.items;
    for (size_t i = 0; i < count; i++) {
        const mat4s by_rows = glms_mat4_transpose(model_view(job, &items[i]));
        memcpy(instances[i].model_view, &by_rows, sizeof instances[i].model_view);
        instances[i].id = items[i].id;
    }
    job->gl->BindBuffer(GL_ARRAY_BUFFER, job->picker->instance_buffer);
    job->gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof(octo_gl_instance)), instances, GL_STREAM_DRAW);
    return OCTO_OK;
}

static void use_program(const pass *job, const octo_gl_program *program, const octo_gl_draw_item *item)
{
    const octo_gl_functions *gl = job->gl;
    const GLsizei plane_count = item->is_cut ? (GLsizei)job->options->section_plane_count : 0;
    const octo_gl_mask *masks[] = {
        [OCTO_GL_ALPHA_MASK] = &item->alpha_mask, [OCTO_GL_TILE_MASK] = &item->geometry.solid};
    gl->UseProgram(program->name);
    gl->UniformMatrix4fv(program->projection, 1, GL_FALSE, job->projection);
    gl->Uniform4fv(program->line_params, 1, job->line_params);
    gl->Uniform1i(program->plane_count, plane_count);
    gl->Uniform4fv(program->planes, plane_count, job->planes[0]);
    for (GLuint unit = 0; unit < OCTO_GL_TEXTURE_UNITS; unit++) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->BindTexture(GL_TEXTURE_2D, masks[unit]->texture);
        gl->Uniform1i(program->masks[unit], (GLint)unit);
        gl->Uniform4iv(program->mask_shapes[unit], 1, masks[unit]->shape);
    }
}

static void set_faces(const pass *job, const octo_gl_draw_item *item)
{
    (item->faces == OCTO_FACES_BOTH ? job->gl->Disable : job->gl->Enable)(GL_CULL_FACE);
    job->gl->CullFace(item->faces == OCTO_FACES_BACK ? GL_FRONT : GL_BACK);
    job->gl->FrontFace(item->is_mirrored != job->is_view_mirrored ? GL_CW : GL_CCW);
}

static void call_drawer(const pass *job, const octo_gl_draw_item *item)
{
    const octo_gl_drawer_entry *entry = item->drawer;
    octo_gl_draw draw = {.object = entry->object, .id = item->id};
    octo_gl_store_matrix(model_view(job, item), draw.model_view);
    memcpy(draw.projection, job->projection, sizeof draw.projection);
    if (entry->program.name != 0) {
        use_program(job, &entry->program, item);
        job->gl->UniformMatrix4fv(entry->program.model_view, 1, GL_FALSE, draw.model_view);
        job->gl->Uniform1ui(entry->program.object_id, draw.id);
    }
    job->gl->BindVertexArray(0); /* So that the drawer cannot harm the picker's. */
    entry->drawer.draw(&draw, entry->drawer.user);
}

/* Neither GL 3.3 nor ES 3.0 has a base instance, so the attributes are pointed at the first. */
static void draw_instances(const pass *job, const octo_gl_draw_item *item, size_t first, size_t count)
{
    const octo_gl_functions *gl = job->gl;
    const octo_gl_geometry *geometry = &item->geometry;
    const GLsizei stride = (3 + geometry->extra_floats) * (GLsizei)sizeof(float);
    use_program(job, geometry->is_wide_lines ? &job->picker->wide_lines : &job->picker->surfaces, item);
    gl->BindVertexArray(job->picker->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, geometry->buffer);
    gl->VertexAttribPointer(OCTO_GL_POSITION, 3, GL_FLOAT, GL_FALSE, stride, NULL);
    if (geometry->extra_floats > 0) {
        gl->VertexAttribPointer(OCTO_GL_EXTRA, geometry->extra_floats, GL_FLOAT, GL_FALSE, stride,
                                octo_gl_offset(3 * sizeof(float)));
    } else {
        gl->VertexAttribPointer(OCTO_GL_EXTRA, 1, GL_FLOAT, GL_FALSE, stride, NULL); /* Read, but not used. */
    }
    const size_t start = first * sizeof(octo_gl_instance);
    gl->BindBuffer(GL_ARRAY_BUFFER, job->picker->instance_buffer);
    gl->VertexAttribIPointer(OCTO_GL_OBJECT_ID, 1, GL_UNSIGNED_INT, sizeof(octo_gl_instance),
                             octo_gl_offset(start + offsetof(octo_gl_instance, id)));
    for (GLuint row = 0; row < 3; row++) {
        gl->VertexAttribPointer(OCTO_GL_MODEL_VIEW + row, 4, GL_FLOAT, GL_FALSE, sizeof(octo_gl_instance),
                                octo_gl_offset(start + row * sizeof(float[4])));
    }
    gl->DrawArraysInstanced(GL_TRIANGLES, 0, geometry->vertex_count, (GLsizei)count);
}

/* Each priority starts with a clear depth buffer, so it covers all those below it. */
static void draw_items(const pass *job)
{
    const octo_gl_draw_item *items = job->picker->items.items;
    const size_t count = job->picker->items.count;
    const GLfloat farthest = is_reversed(job) ? 0 : 1;
    for (size_t first = 0, end = 0; first < count && !job->picker->guard.is_destroy_pending; first = end) {
        while (end < count && octo_gl_compare_draws(&items[first], &items[end]) == 0) {
            end++;
        }
        if (first == 0 || items[first].priority != items[first - 1].priority) {
            job->gl->ClearBufferfv(GL_DEPTH, 0, &farthest);
        }
        set_faces(job, &items[first]);
        if (items[first].drawer) {
            call_drawer(job, &items[first]);
        } else {
            draw_instances(job, &items[first], first, end - first);
        }
        job->picker->stats.draw_calls++;
    }
    job->picker->stats.objects_drawn += count;
}

static octo_status draw_region(pass *job, const octo_gl_pick_region *region)
{
    static const GLuint empty[4] = {OCTO_PICK_EMPTY, OCTO_PICK_EMPTY, OCTO_PICK_EMPTY, OCTO_PICK_EMPTY};
    const octo_gl_functions *gl = job->gl;
    OCTO_TRY(octo_gl_build_draw_list(job->picker, job->batch, region, job->options));
    OCTO_TRY(upload_instances(job));
    const GLsizei width = octo_gl_region_size(region, 0);
    const GLsizei height = octo_gl_region_size(region, 1);
    crop_projection(job, region);
    octo_gl_set_viewport(gl, (const GLfloat[]){0, 0, (GLfloat)width, (GLfloat)height},
                         (const GLint[]){0, 0, width, height});
    gl->ClearBufferuiv(GL_COLOR, 0, empty);
    draw_items(job);
    gl->ActiveTexture(GL_TEXTURE0);
    gl->ReadPixels(0, 0, width, height, GL_RGBA_INTEGER, GL_UNSIGNED_INT,
                   octo_gl_offset(region->first_texel * sizeof empty));
    return OCTO_OK;
}

static octo_status draw_regions(pass *job)
{
    const octo_gl_functions *gl = job->gl;
    octo_gl_batch *batch = job->batch;
    const octo_gl_pick_region *regions = batch->regions.items;
    gl->GenBuffers(1, &batch->buffer);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, batch->buffer);
    const uint64_t size = (uint64_t)batch->texel_count * sizeof(uint32_t[4]);
    OCTO_TRY(octo_gl_allocate_buffer(gl, GL_PIXEL_PACK_BUFFER, size, GL_STREAM_READ));
    for (size_t i = 0; i < batch->regions.count; i++) {
        OCTO_TRY(draw_region(job, &regions[i]));
    }
    batch->fence = gl->FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl->Flush(); /* Or the fence might never reach the GPU. */
    return batch->fence ? OCTO_OK : OCTO_ERROR_GL_FAILED;
}

octo_status octo_gl_draw_batch(octo_gl_picker *picker, octo_gl_batch *batch, const octo_pick_options *options)
{
    pass job = {.picker = picker, .gl = &picker->gl, .batch = batch, .options = options};
    prepare_view(&job);
    octo_gl_state saved;
    octo_gl_enter_state(job.gl, picker->framebuffer, &saved);
    picker->is_drawing = true;
    const octo_status status = draw_regions(&job);
    picker->is_drawing = false;
    octo_gl_set_state(job.gl, &saved);
    octo_gl_trim_cache(&picker->cache, picker->cache_size);
    return status;
}
