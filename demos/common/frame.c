#include "common/frame.h"

vec4s frame_section(const environment *around)
{
    const vec3s normal = vec3_from(around->section.normal);
    return glms_vec4(normal, -glms_vec3_dot(normal, vec3_from(around->section.point)));
}

static mat4s view_projection(const octo_camera *camera)
{
    return glms_mat4_mul(mat4_from(camera->projection), mat4_from(camera->view));
}

void frame_use(const frame *now, program which, const octo_camera *camera)
{
    glUseProgram(now->renderer->programs[which]);
    gl_set_matrix("view_projection", view_projection(camera));
    gl_set_matrix("world_to_view", mat4_from(camera->view));
    gl_set_matrix("view_to_world", glms_mat4_inv(mat4_from(camera->view)));
    gl_set_matrix("clip_to_view", glms_mat4_inv(mat4_from(camera->projection)));
    glUniform4fv(gl_uniform("section"), 1, frame_section(now->around).raw);
}

void frame_use_lit(const frame *now, program which)
{
    const environment *around = now->around;
    const target *shadow = &now->renderer->targets.shadow;
    frame_use(now, which, now->camera);
    glUniform3fv(gl_uniform("sun_direction"), 1, glms_vec3_normalize(around->sun_direction).raw);
    glUniform3fv(gl_uniform("up"), 1, vec3_upright(xyz(0, 1, 0), around->is_z_up).raw);
    gl_set_linear_color("sun_color", around->sun, 1.15f);
    gl_set_linear_color("ambient_color", around->ambient, 1.0f);
    gl_set_linear_color("zenith_color", around->zenith, 1.0f);
    gl_set_linear_color("horizon_color", around->horizon, 1.0f);
    gl_set_linear_color("floor_color", around->floor, 1.0f);
    glUniform1f(gl_uniform("floor_height"), around->floor_height);
    glUniform1f(gl_uniform("grid_step"), around->grid_step);
    const float away = glms_vec3_norm(glms_mat4_mulv3(mat4_from(now->camera->view), around->shadow_centre, 1.0f));
    glUniform2f(gl_uniform("fog_range"), away + around->fog_start, away + around->fog_end);
    gl_set_matrix("world_to_shadow", view_projection(&now->sun));
    glUniform1f(gl_uniform("shadow_texel"), 2.0f * around->shadow_radius / (float)shadow->width);
    gl_set_texture("shadow_map", 1, shadow->depth);
}

void frame_cover_target(const renderer *self)
{
    glBindVertexArray(self->empty_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

static void blur(const renderer *self, const target *source, const target *scratch, const target *result)
{
    glUseProgram(self->programs[PROGRAM_BLUR]);
    target_bind(scratch);
    gl_set_texture("image", 0, source->color);
    glUniform2f(gl_uniform("stride"), 1.0f / (float)scratch->width, 0.0f);
    frame_cover_target(self);
    target_bind(result);
    gl_set_texture("image", 0, scratch->color);
    glUniform2f(gl_uniform("stride"), 0.0f, 1.0f / (float)result->height);
    frame_cover_target(self);
}

static void draw_effects(const frame *now)
{
    renderer *self = now->renderer;
    const targets *images = &self->targets;
    target_bind(&images->sharp);
    frame_use(now, PROGRAM_OCCLUSION, now->camera);
    gl_set_texture("depth_image", 2, images->resolved.depth);
    frame_cover_target(self);

    frame_use(now, PROGRAM_GLOW, now->camera);
    gl_set_texture("depth_image", 2, images->resolved.depth);
    glEnable(GL_BLEND);
    glBlendEquation(GL_MAX);
    glEnable(GL_CLIP_DISTANCE0);
    glUniform1f(gl_uniform("covered_share"), 0.0f);
    batches_draw(self->batches, PASS_GLOW);
    glUniform1f(gl_uniform("covered_share"), 0.14f);
    batches_draw(self->batches, PASS_GHOST_GLOW);
    glDisable(GL_CLIP_DISTANCE0);
    glBlendEquation(GL_FUNC_ADD);
    glDisable(GL_BLEND);

    blur(self, &images->sharp, &images->soft_scratch, &images->soft);
    blur(self, &images->soft, &images->wide_scratch, &images->wide);
}

static void compose(const renderer *self)
{
    const targets *images = &self->targets;
    target_bind(&(target){.width = images->resolved.width, .height = images->resolved.height});
    glUseProgram(self->programs[PROGRAM_COMPOSE]);
    gl_set_texture("image", 0, images->resolved.color);
    gl_set_texture("sharp_effects", 3, images->sharp.color);
    gl_set_texture("soft_effects", 4, images->soft.color);
    gl_set_texture("wide_effects", 5, images->wide.color);
    frame_cover_target(self);
}

void frame_finish(const frame *now)
{
    targets_resolve(&now->renderer->targets);
    draw_effects(now);
    compose(now->renderer);
}
