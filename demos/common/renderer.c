#include "common/renderer.h"

#include "common/frame.h"

renderer *renderer_create(void)
{
    renderer *self = allocate(1, sizeof *self);
    for (int i = 0; i < PROGRAM_COUNT; i++) {
        self->programs[i] = i == PROGRAM_OVERLAY ? 0 : gl_link((program)i);
    }
    self->batches = batches_create();
    glGenVertexArrays(1, &self->empty_array);
    glGenVertexArrays(1, &self->line_array);
    glBindVertexArray(self->line_array);
    glGenBuffers(1, &self->line_buffer);
    glBindBuffer(GL_ARRAY_BUFFER, self->line_buffer);
    gl_set_attribute(0, 3, sizeof(line_vertex), offsetof(line_vertex, position));
    gl_set_attribute(1, 4, sizeof(line_vertex), offsetof(line_vertex, color));
    return self;
}

void renderer_destroy(renderer *self)
{
    for (int i = 0; i < PROGRAM_COUNT; i++) {
        glDeleteProgram(self->programs[i]);
    }
    glDeleteVertexArrays(1, &self->empty_array);
    glDeleteVertexArrays(1, &self->line_array);
    glDeleteBuffers(1, &self->line_buffer);
    targets_free(&self->targets);
    batches_destroy(self->batches);
    free(self->in_view.items);
    free(self->lines.items);
    free(self);
}

void renderer_add_mesh(renderer *self, octo_mesh *mesh, const surface *appearance)
{
    batches_add_mesh(self->batches, mesh, appearance);
}

void renderer_forget_scene(renderer *self)
{
    batches_destroy(self->batches);
    self->batches = batches_create();
    self->shadow_drawn.radius = 0.0f;
}

void renderer_add_box(renderer *self, const octo_box *box, const float *matrix, color stroke)
{
    const mat4s to_world = matrix ? mat4_from(matrix) : glms_mat4_identity();
    for (int corner = 0; corner < 8; corner++) {
        for (int axis_bit = 1; axis_bit < 8; axis_bit *= 2) {
            if (corner & axis_bit) {
                const vec3s from = glms_mat4_mulv3(to_world, box_corner(box, corner), 1.0f);
                const vec3s to = glms_mat4_mulv3(to_world, box_corner(box, corner ^ axis_bit), 1.0f);
                list_add(&self->lines, ((line_vertex){from, stroke}));
                list_add(&self->lines, ((line_vertex){to, stroke}));
            }
        }
    }
}

void renderer_clear_boxes(renderer *self)
{
    self->lines.count = 0;
}

/* Returns the passes that an object takes part in, each as `1 << pass`. */
static unsigned dress(const frame *now, octo_object object, const octo_object_info *info, instance *placed)
{
    const look *worn = info->user_data;
    *placed = (instance){.color = color_mix(worn->color, worn->tint, worn->tint.a), .gloss = worn->gloss};
    placed->color.a = worn->color.a;
    placed->pose = batches_add_pose(now->renderer->batches, worn);
    placed->glowing_part = worn->glows_in_part ? (float)worn->glowing_part : -1.0f;
    placed->id = worn->id;
    must(octo_object_get_world_matrix(octo_manager_scene(now->manager), object, placed->world));
    memcpy(placed->glow, worn->glow, sizeof placed->glow);
    if (glm_vec3_max(placed->glow) <= 0.0f) {
        must(octo_hover_get_glow(now->manager, object, placed->glow));
    }
    if (info->priority > 0) {
        return 1u << PASS_ON_TOP;
    }
    const unsigned body = worn->color.a < 1.0f ? 1u << PASS_TRANSLUCENT : 1u << PASS_OPAQUE | 1u << PASS_SHADOW;
    if (worn->shows_through) {
        return body | 1u << PASS_GHOST_GLOW;
    }
    return glm_vec3_max(placed->glow) > 0.0f ? body | 1u << PASS_GLOW : body;
}

/* Culls the scene with a camera, and hands what is left to the batches of the wanted passes. */
static size_t gather(const frame *now, const octo_camera *camera, unsigned wanted)
{
    renderer *self = now->renderer;
    octo_scene *scene = octo_manager_scene(now->manager);
    octo_scene_stats stats;
    must(octo_scene_get_stats(scene, &stats));
    list_reserve(&self->in_view, stats.objects);
    const octo_region region = {.camera = camera,
                                .options = &(octo_pick_options){.precision = OCTO_PRECISION_WORLD_BOX}};
    must(octo_select(scene, &region, self->in_view.items, self->in_view.capacity, &self->in_view.count));
    for (size_t i = 0; i < self->in_view.count; i++) {
        octo_object_info info;
        must(octo_object_get_info(scene, self->in_view.items[i], &info));
        instance placed;
        const unsigned passes = info.user_data ? wanted & dress(now, self->in_view.items[i], &info, &placed) : 0;
        for (unsigned p = 0; p < PASS_COUNT; p++) {
            if (passes >> p & 1) {
                octo_mesh *model = ((const look *)info.user_data)->mesh;
                batches_add_instance(self->batches, model ? model : info.mesh, (pass)p, &placed);
            }
        }
    }
    batches_upload_poses(self->batches);
    return self->in_view.count;
}

static octo_camera sun_camera(const environment *around)
{
    const float radius = around->shadow_radius;
    octo_camera sun = {.viewport = {0, 0, 1, 1}};
    must(octo_camera_look_at(&sun, around->sun_direction.raw, xyz(0, 0, 0).raw, xyz(0, 1, 0).raw));
    const vec3s at = glms_mat4_mulv3(mat4_from(sun.view), around->shadow_centre, 0.0f);
    memcpy(&sun.view[12], xyz(-at.x, -at.y, -at.z - 2.0f * radius).raw, sizeof(float[3]));
    must(octo_camera_orthographic(&sun, &(octo_view_volume){-radius, radius, -radius, radius, 0.0f, 4.0f * radius}));
    return sun;
}

static void draw_shadows(const frame *now, bool is_lost)
{
    renderer *self = now->renderer;
    const shadow_key drawn = self->shadow_drawn;
    const shadow_key key = {octo_scene_revision(octo_manager_scene(now->manager)), now->around->shadow_centre,
                            now->around->sun_direction, now->around->shadow_radius, frame_section(now->around)};
    if (!is_lost && key.revision == drawn.revision && key.radius == drawn.radius &&
        glms_vec3_eqv(key.centre, drawn.centre) && glms_vec3_eqv(key.sun_direction, drawn.sun_direction) &&
        glms_vec4_eqv(key.section, drawn.section)) {
        return;
    }
    self->shadow_drawn = key;
    (void)gather(now, &now->sun, 1u << PASS_SHADOW);
    target_bind(&self->targets.shadow);
    glClear(GL_DEPTH_BUFFER_BIT);
    frame_use(now, PROGRAM_SILHOUETTE, &now->sun);
    glEnable(GL_CLIP_DISTANCE0);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1.5f, 2.0f);
    batches_draw(self->batches, PASS_SHADOW);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_CLIP_DISTANCE0);
}

static void draw_lines(const frame *now)
{
    renderer *self = now->renderer;
    frame_use(now, PROGRAM_LINE, now->camera);
    glBindVertexArray(self->line_array);
    glBindBuffer(GL_ARRAY_BUFFER, self->line_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(self->lines.count * sizeof(line_vertex)), self->lines.items,
                 GL_STREAM_DRAW);
    glDrawArrays(GL_LINES, 0, (GLsizei)self->lines.count);
}

static void draw_solids(const frame *now)
{
    renderer *self = now->renderer;
    target_bind(&self->targets.multisampled);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_FALSE);
    frame_use_lit(now, PROGRAM_SURFACE);
    glUniform1i(gl_uniform("marks_inside"), glms_vec3_norm2(vec3_from(now->around->section.normal)) > 0.0f);
    glEnable(GL_CLIP_DISTANCE0);
    batches_draw(self->batches, PASS_OPAQUE);
    glDisable(GL_CLIP_DISTANCE0);
    frame_use_lit(now, PROGRAM_BACKDROP);
    frame_cover_target(self);
}

static void draw_see_through(const frame *now)
{
    renderer *self = now->renderer;
    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    draw_lines(now);
    glUseProgram(self->programs[PROGRAM_SURFACE]);
    glUniform1i(gl_uniform("marks_inside"), false);
    glEnable(GL_CLIP_DISTANCE0);
    batches_draw(self->batches, PASS_TRANSLUCENT);
    glDisable(GL_CLIP_DISTANCE0);
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
}

/* Alpha marks what no halo may cover: glowing objects themselves, and the objects on top. */
static void draw_marks(const frame *now)
{
    renderer *self = now->renderer;
    frame_use(now, PROGRAM_SILHOUETTE, now->camera);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_TRUE);
    glEnable(GL_CLIP_DISTANCE0);
    batches_draw(self->batches, PASS_GLOW);
    batches_draw(self->batches, PASS_GHOST_GLOW);
    glDisable(GL_CLIP_DISTANCE0);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);

    glUseProgram(self->programs[PROGRAM_SURFACE]);
    glUniform4f(gl_uniform("section"), 0, 0, 0, 0); /* Mesa clips by what a shader writes, even if told not to. */
    glDepthRange(0.0, 0.001);                       /* The occlusion shader skips this sliver. */
    batches_draw(self->batches, PASS_ON_TOP);
    glDepthRange(0.0, 1.0);
}

size_t renderer_draw(renderer *self, const octo_manager *manager, const octo_camera *camera, const environment *around)
{
    const frame now = {self, manager, camera, around, sun_camera(around)};
    const bool is_resized = targets_resize(&self->targets, (int)camera->viewport.width, (int)camera->viewport.height);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glPointSize(DRAWN_POINT_SIZE * camera->pixels_per_point);
    batches_clear_instances(self->batches);
    draw_shadows(&now, is_resized);
    const size_t count = gather(&now, camera, ~(1u << PASS_SHADOW));
    draw_solids(&now);
    draw_see_through(&now);
    draw_marks(&now);
    glDisable(GL_DEPTH_TEST);
    frame_finish(&now);
    return count;
}

void renderer_draw_ids(renderer *self, const octo_manager *manager, const octo_camera *camera,
                       const environment *around)
{
    const frame now = {self, manager, camera, around, sun_camera(around)};
    if (targets_resize(&self->targets, (int)camera->viewport.width, (int)camera->viewport.height)) {
        self->shadow_drawn.radius = 0.0f;
    }
    batches_clear_instances(self->batches);
    (void)gather(&now, camera, 1u << PASS_OPAQUE);
    target_bind(&self->targets.resolved);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    frame_use(&now, PROGRAM_IDS, camera);
    batches_draw(self->batches, PASS_OPAQUE);
    glDisable(GL_DEPTH_TEST);
}
