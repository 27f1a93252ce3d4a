/* Draws a batch's regions into the target, one after another, and queues each one's read-back. */
#include "gl/picker.h"
#include "gl/state.h"

typedef struct pass {
    octo_gl_picker *picker;
    const octo_gl_functions *gl;
    octo_gl_batch *batch;
    const octo_pick_options *options;

    /* Of the region being drawn. The last two are the shaders' uniforms of the same names. */
    const octo_gl_window *window;
    octo_gl_crop crop;
    bool has_depth_bias;
    float reach[3][4];
    float planes[OCTO_GL_MOST_PLANES][4];
} pass;

/* For an app's program. Reversed depth keeps its precision far from the camera, but needs clip control. */
static bool is_reversed(const pass *job)
{
    return octo_gl_has(job->gl, OCTO_GL_CLIP_CONTROL);
}

static const octo_gl_drawn_object *object_of(const pass *job, const octo_gl_draw_item *item)
{
    return &job->batch->objects.items[item->id];
}

/* An orthographic depth may start anywhere. It starts at the object nearest to the eye's plane, to stay small. */
static octo_half_space choose_depth(const pass *job)
{
    octo_half_space depth = job->batch->depth;
    double start = 0;
    for (size_t i = 0; i < job->picker->items.count && !job->batch->projection.is_perspective; i++) {
        const octo_gl_drawn_object *drawn = object_of(job, &job->picker->items.items[i]);
        const octo_half_space local = octo_half_space_to_local(&depth, &drawn->world);
        const octo_interval range = octo_half_space_range(&local, &drawn->bounds);
        const double nearest = octo_clamp(0, range.low, range.high);
        start = i == 0 || fabs(nearest) < fabs(start) ? nearest : start;
    }
    depth.offset -= start;
    return depth;
}

/* `max_distance` is a sphere around the eye, or without one a plane behind the near plane. */
static void prepare_limits(pass *job)
{
    const octo_gl_batch *batch = job->batch;
    const octo_projection *projection = &batch->projection;
    octo_half_space within_reach = {.offset = 1};
    if (!projection->is_perspective && isfinite(batch->max_distance)) {
        const double rate = octo_dot(projection->near_plane.gradient, batch->depth.gradient);
        within_reach = octo_half_space_mix(&within_reach, batch->max_distance * rate, &projection->near_plane, -1);
    }
    for (size_t axis = 0; axis < 3; axis++) {
        octo_gl_store(job->crop.steps[axis], projection->is_perspective ? 1.0 / batch->max_distance : 0,
                      job->reach[axis]);
    }
    octo_gl_crop_plane(&job->crop, &projection->near_plane, job->planes[0]);
    octo_gl_crop_plane(&job->crop, &projection->far_plane, job->planes[1]);
    octo_gl_crop_plane(&job->crop, &within_reach, job->planes[2]);
    for (size_t i = 0; i < batch->section_planes.count; i++) {
        const octo_half_space kept = octo_half_space_from_section(&batch->section_planes.items[i]);
        octo_gl_crop_plane(&job->crop, &kept, job->planes[OCTO_GL_CAMERA_PLANES + i]);
    }
}

static void prepare_region(pass *job, octo_gl_pick_region *region)
{
    region->depth = choose_depth(job);
    job->window = &region->window;
    job->crop = octo_gl_make_crop(&job->batch->projection, &region->depth, job->window);
    job->has_depth_bias = false;
    for (size_t i = 0; i < job->picker->items.count; i++) {
        job->has_depth_bias |= job->picker->items.items[i].depth_bias > 0;
    }
    prepare_limits(job);
}

/* A box is drawn as the unit cube, stretched. */
static octo_gl_instance instance_of(const pass *job, const octo_gl_draw_item *item)
{
    const octo_gl_drawn_object *drawn = object_of(job, item);
    const bool is_aligned = drawn->precision == OCTO_PRECISION_WORLD_BOX;
    const octo_affine world = is_aligned ? octo_affine_identity() : drawn->world;
    octo_dvec3 origin = octo_to_double(item->geometry.origin);
    octo_dvec3 size = {1, 1, 1};
    if (item->kind == OCTO_GL_BOXES) {
        const octo_box box = is_aligned ? octo_affine_box(&drawn->world, &drawn->bounds) : drawn->bounds;
        origin = octo_box_centre(&box);
        size = octo_scale(octo_box_half_size(&box), 2);
    }
    const size_t plane_count = OCTO_GL_CAMERA_PLANES + (drawn->is_cut ? job->batch->section_planes.count : 0);
    octo_gl_instance instance = {.labels = {item->id, (uint32_t)plane_count}};
    for (size_t axis = 0; axis < 3; axis++) {
        const octo_half_space row = octo_half_space_to_local(&job->crop.axes[axis], &world);
        const octo_dvec3 stretched = {row.gradient.x * size.x, row.gradient.y * size.y, row.gradient.z * size.z};
        octo_gl_store(stretched, octo_half_space_at(&row, origin), instance.to_crop[axis]);
    }
    return instance;
}

static octo_status upload_instances(const pass *job)
{
    const size_t count = job->picker->items.count;
    OCTO_TRY(OCTO_ARRAY_RESERVE(&job->picker->heap, &job->picker->instances, count));
    octo_gl_instance *instances = job->picker->instances.items;
    for (size_t i = 0; i < count; i++) {
        instances[i] = instance_of(job, &job->picker->items.items[i]);
    }
    job->gl->BindBuffer(GL_ARRAY_BUFFER, job->picker->instance_buffer);
    job->gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof(octo_gl_instance)), instances, GL_STREAM_DRAW);
    return OCTO_OK;
}

static void use_program(const pass *job, const octo_gl_program *program, const octo_gl_draw_item *item)
{
    const octo_gl_functions *gl = job->gl;
    const octo_gl_mask *masks[] = {
        [OCTO_GL_ALPHA_MASK] = &item->alpha_mask, [OCTO_GL_TILE_MASK] = &item->geometry.solid};
    const bool is_perspective = job->batch->projection.is_perspective;
    const float frame[4] = {(float)octo_gl_window_size(job->window, 0) / 2,
                            (float)octo_gl_window_size(job->window, 1) / 2, item->half_width, is_perspective ? 1 : 0};
    const float ranking[4] = {item->depth_bias, !is_perspective || job->has_depth_bias ? 1 : 0};
    gl->UseProgram(program->name);
    gl->Uniform4fv(program->frame, 1, frame);
    gl->Uniform4fv(program->ranking, 1, ranking);
    gl->Uniform4fv(program->reach, 3, job->reach[0]);
    gl->Uniform4fv(program->planes, (GLsizei)(OCTO_GL_CAMERA_PLANES + job->batch->section_planes.count),
                   job->planes[0]);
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
    job->gl->FrontFace(item->is_mirrored != job->crop.is_mirrored ? GL_CW : GL_CCW);
}

static void find_model_view(const float view[16], const octo_affine *world, float model_view[16])
{
    for (size_t row = 0; row < 4; row++) {
        const octo_half_space in_world = {{view[row], view[4 + row], view[8 + row]}, view[12 + row], 0};
        const octo_half_space local = octo_half_space_to_local(&in_world, world);
        float values[4];
        octo_gl_store(local.gradient, local.offset, values);
        for (size_t column = 0; column < 4; column++) {
            model_view[4 * column + row] = values[column];
        }
    }
}

static void call_drawer(const pass *job, const octo_gl_draw_item *item, const octo_gl_instance *instance)
{
    const octo_gl_drawer_entry *entry = item->drawer;
    octo_gl_draw draw = {.object = entry->object, .id = item->id};
    find_model_view(job->batch->camera.view, &object_of(job, item)->world, draw.model_view);
    octo_gl_crop_projection(&job->batch->camera, job->window, is_reversed(job), draw.projection);
    if (entry->program.name != 0) {
        use_program(job, &entry->program, item);
        job->gl->Uniform4fv(entry->program.to_crop, 3, instance->to_crop[0]);
        job->gl->Uniform2uiv(entry->program.labels, 1, instance->labels);
    }
    job->gl->BindVertexArray(0); /* So that the drawer cannot harm the picker's. */
    entry->drawer.draw(&draw, entry->drawer.user);
}

/* The vertex numbers, which name the primitives, count from the mesh's start in every run. */
static void draw_visible_parts(const pass *job, const octo_gl_draw_item *item)
{
    const octo_gl_drawn_object *drawn = object_of(job, item);
    const uint32_t corners = item->geometry.is_wide_lines ? 6 : 3;
    octo_mesh_info mesh = {0};
    (void)octo_mesh_get_info(drawn->mesh, &mesh);
    uint32_t run_start = 0;
    for (uint32_t part = 0; part <= mesh.part_count; part++) {
        if (part < mesh.part_count && (item->hidden_parts[part / 32] >> part % 32 & 1u) == 0) {
            continue;
        }
        if (run_start < part) {
            uint32_t first = 0;
            uint32_t last = 0;
            uint32_t count = 0;
            (void)octo_mesh_get_part(drawn->mesh, run_start, &first, &count);
            (void)octo_mesh_get_part(drawn->mesh, part - 1, &last, &count);
            job->gl->DrawArraysInstanced(GL_TRIANGLES, (GLint)(first * corners),
                                         (GLsizei)((last + count - first) * corners), 1);
            job->picker->stats.draw_calls++;
        }
        run_start = part + 1;
    }
}

/* Neither GL 3.3 nor ES 3.0 has a base instance, so the attributes are pointed at the first. */
static void draw_instances(const pass *job, const octo_gl_draw_item *item, size_t first, size_t count)
{
    const octo_gl_functions *gl = job->gl;
    const octo_gl_geometry *geometry = &item->geometry;
    const GLsizei stride = (3 + geometry->extra_floats) * (GLsizei)sizeof(float);
    use_program(job, &job->picker->programs[item->kind], item);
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
    gl->VertexAttribIPointer(OCTO_GL_LABELS, 2, GL_UNSIGNED_INT, sizeof(octo_gl_instance),
                             octo_gl_offset(start + offsetof(octo_gl_instance, labels)));
    for (GLuint row = 0; row < 3; row++) {
        gl->VertexAttribPointer(OCTO_GL_TO_CROP + row, 4, GL_FLOAT, GL_FALSE, sizeof(octo_gl_instance),
                                octo_gl_offset(start + row * sizeof(float[4])));
    }
    if (item->hidden_parts) {
        draw_visible_parts(job, item);
    } else {
        gl->DrawArraysInstanced(GL_TRIANGLES, 0, geometry->vertex_count, (GLsizei)count);
        job->picker->stats.draw_calls++;
    }
}

static octo_gl_layer layer_of(const octo_gl_draw_item *item)
{
    return item->drawer && item->drawer->program.name == 0 ? OCTO_GL_APP_LAYER : OCTO_GL_OWN_LAYER;
}

static bool can_share_call(const octo_gl_draw_item *a, const octo_gl_draw_item *b)
{
    return !a->hidden_parts && !b->hidden_parts && octo_gl_compare_draws(a, b) == 0;
}

/* Each priority starts with a clear depth buffer, so it covers all those below it. */
static void draw_items(const pass *job, octo_gl_layer layer)
{
    const octo_gl_draw_item *items = job->picker->items.items;
    const size_t count = job->picker->items.count;
    const bool is_depth_reversed = layer == OCTO_GL_APP_LAYER && is_reversed(job);
    const GLfloat farthest = is_depth_reversed ? 0 : 1;
    job->gl->DepthFunc(is_depth_reversed ? GL_GREATER : GL_LESS);
    for (size_t first = 0, end = 0; first < count && !job->picker->guard.is_destroy_pending; first = end) {
        end = first + 1;
        while (end < count && can_share_call(&items[first], &items[end])) {
            end++;
        }
        if (first == 0 || items[first].priority != items[first - 1].priority) {
            job->gl->ClearBufferfv(GL_DEPTH, 0, &farthest);
        }
        if (layer_of(&items[first]) != layer) {
            continue;
        }
        set_faces(job, &items[first]);
        if (items[first].drawer) {
            call_drawer(job, &items[first], &job->picker->instances.items[first]);
            job->picker->stats.draw_calls++;
        } else {
            draw_instances(job, &items[first], first, end - first);
        }
    }
}

static void draw_layer(const pass *job, const octo_gl_pick_region *region, octo_gl_layer layer)
{
    static const GLuint empty[4] = {OCTO_PICK_EMPTY, OCTO_PICK_EMPTY, OCTO_PICK_EMPTY, OCTO_PICK_EMPTY};
    const octo_gl_functions *gl = job->gl;
    const GLsizei width = octo_gl_window_size(job->window, 0);
    const GLsizei height = octo_gl_window_size(job->window, 1);
    octo_gl_set_viewport(gl, (const GLfloat[]){0, 0, (GLfloat)width, (GLfloat)height},
                         (const GLint[]){0, 0, width, height});
    gl->ClearBufferuiv(GL_COLOR, 0, empty);
    draw_items(job, layer);
    gl->ActiveTexture(GL_TEXTURE0);
    gl->ReadPixels(0, 0, width, height, GL_RGBA_INTEGER, GL_UNSIGNED_INT,
                   octo_gl_offset(octo_gl_first_texel(job->batch, region, layer) * sizeof empty));
}

static octo_status draw_region(pass *job, octo_gl_pick_region *region)
{
    const size_t first_id = job->batch->objects.count;
    OCTO_TRY(octo_gl_build_draw_list(job->picker, job->batch, region, job->options));
    prepare_region(job, region);
    OCTO_TRY(upload_instances(job));
    draw_layer(job, region, OCTO_GL_OWN_LAYER);
    if (job->batch->has_app_layer) {
        draw_layer(job, region, OCTO_GL_APP_LAYER);
    }
    job->picker->stats.objects_drawn += job->picker->items.count;
    return job->batch->is_rectangle
               ? octo_gl_cast_layer(job->picker, job->batch, region, &region->window, first_id, job->options)
               : OCTO_OK;
}

static octo_status draw_regions(pass *job)
{
    const octo_gl_functions *gl = job->gl;
    octo_gl_batch *batch = job->batch;
    octo_gl_pick_region *regions = batch->regions.items;
    gl->GenBuffers(1, &batch->buffer);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, batch->buffer);
    OCTO_TRY(octo_gl_allocate_buffer(gl, GL_PIXEL_PACK_BUFFER, octo_gl_buffer_size(batch), GL_STREAM_READ));
    for (size_t i = 0; i < batch->regions.count; i++) {
        OCTO_TRY(draw_region(job, &regions[i]));
    }
    batch->fence = gl->FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl->Flush(); /* Or the fence might never reach the GPU. */
    return batch->fence ? octo_gl_pick_by_rays(job->picker, batch, job->options) : OCTO_ERROR_GL_FAILED;
}

octo_status octo_gl_draw_batch(octo_gl_picker *picker, octo_gl_batch *batch, const octo_pick_options *options)
{
    pass job = {.picker = picker, .gl = &picker->gl, .batch = batch, .options = options};
    octo_gl_state saved;
    octo_gl_enter_state(job.gl, picker->framebuffer, &saved);
    picker->is_drawing = true;
    const octo_status status = draw_regions(&job);
    picker->is_drawing = false;
    octo_gl_set_state(job.gl, &saved);
    octo_gl_trim_cache(&picker->cache, picker->cache_size);
    return status;
}
