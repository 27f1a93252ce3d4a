/* Steps that need no scene. Whatever they are given, an answer with OCTO_OK holds no NaN or infinity. */
#include "support/dvec.h"
#include "trust/model/steps.h"

static bool are_finite(const float *values, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += values[i];
    }
    return isfinite(sum);
}

/* Whichever of `ray` and `pixel` the call did not write starts valid. */
static void check_projection(call *step, octo_status status, const octo_ray *ray, const float pixel[2])
{
    allow_status(step, step->is_extreme, OCTO_ERROR_NO_RAY);
    allow_status(step, step->is_extreme, OCTO_ERROR_OUT_OF_RANGE);
    (void)succeeds(step, status);
    require(are_finite(pixel, 2));
    require(are_finite(ray->origin, 3) && fabs(dvec_length(dvec_of(ray->direction)) - 1) < 1e-5);
    require(isfinite(ray->min_distance) && ray->min_distance >= 0 && ray->max_distance >= ray->min_distance);
}

/* The rest of a camera is the helpers' to check, so any of these may come back once an argument is corrupted. */
static void allow_bad_numbers(call *step)
{
    allow_status(step, step->may_be_invalid, OCTO_ERROR_NOT_FINITE);
    allow_status(step, step->may_be_invalid, OCTO_ERROR_OUT_OF_RANGE);
    allow_status(step, step->may_be_invalid, OCTO_ERROR_ZERO_DIRECTION);
    allow_status(step, step->may_be_invalid, OCTO_ERROR_NO_RAY);
}

void step_set_camera(call *step)
{
    octo_camera camera = {.viewport = {0, 0, 640, 480}, .clip_y_down = draw(step, 2)};
    camera.depth_range = (octo_depth_range)draw(step, 3);
    float v[9] = {-1, 2, -1, 1, 0.5f, 50, 0, 1, 0};
    (void)perturb(step, v, LENGTH(v));
    (void)perturb(step, &camera.viewport.width, 1);
    allow_bad_numbers(step);
    const octo_view_volume volume = {v[0], v[1], v[2], v[3], v[4], v[5]};
    octo_camera *given = GIVEN(step, 1, &camera);
    octo_status status = OCTO_OK;
    switch (draw(step, 4)) {
    case 0:
        status = octo_camera_look_at(given, GIVEN(step, 2, v), GIVEN(step, 3, v + 3), GIVEN(step, 4, v + 6));
        break;
    case 1:
        status = octo_camera_perspective(given, v[3], v[4], v[5]);
        break;
    case 2:
        status = octo_camera_frustum(given, GIVEN(step, 2, &volume));
        break;
    default:
        status = octo_camera_orthographic(given, GIVEN(step, 2, &volume));
    }
    (void)succeeds(step, status);
    require(are_finite(camera.view, 16) && are_finite(camera.projection, 16));
}

static void draw_point(call *step, float point[3])
{
    random_vector(step->source, -20, 20, point);
    corrupt_floats(step, point, 3);
    allow_status(step, true, OCTO_ERROR_BEHIND_CAMERA);
}

void step_use_camera(call *step)
{
    const octo_camera storage = draw_camera(step);
    const octo_camera *camera = GIVEN(step, 1, &storage);
    float in[3];
    float out[2] = {0};
    octo_ray ray = {.direction = {1, 0, 0}};
    octo_status status = OCTO_OK;
    switch (draw(step, 4)) {
    case 0:
        draw_pixel(step, in);
        status = octo_camera_ray(camera, in[0], in[1], GIVEN(step, 2, &ray));
        break;
    case 1:
        status = octo_camera_forward(camera, GIVEN(step, 2, ray.direction));
        break;
    case 2:
        draw_pixel(step, in);
        status = octo_camera_pixel_to_clip(camera, in[0], in[1], GIVEN(step, 2, out));
        break;
    default:
        draw_point(step, in);
        status = octo_camera_world_to_screen(camera, GIVEN(step, 3, in), GIVEN(step, 2, out));
    }
    check_projection(step, status, &ray, out);
    const char *problem = octo_camera_diagnose(&storage, NULL);
    require(!problem || step->may_be_invalid);
    require(!problem || octo_camera_diagnose(&storage, ray.origin) == problem);
}

void step_use_distortion(call *step)
{
    const octo_distortion storage = draw_distortion(step);
    const octo_distortion *distortion = GIVEN(step, 1, &storage);
    float in[3];
    float out[2] = {0};
    octo_ray ray = {.direction = {1, 0, 0}};
    octo_status status = OCTO_OK;
    const unsigned kind = draw(step, 4);
    (kind == 0 ? draw_point : draw_pixel)(step, in);
    if (kind == 0) {
        status = octo_distortion_world_to_screen(distortion, GIVEN(step, 3, in), GIVEN(step, 2, out));
    } else if (kind == 1) {
        status = octo_distortion_ray(distortion, in[0], in[1], GIVEN(step, 2, &ray));
    } else {
        status = (kind == 2 ? octo_distortion_distort : octo_distortion_undistort)(distortion, in[0], in[1],
                                                                                   GIVEN(step, 2, out));
    }
    allow_status(step, kind != 1, OCTO_ERROR_CROPPED);
    check_projection(step, status, &ray, out);
}

static void use_texel(call *step)
{
    octo_texel texel = {.id = (uint32_t)draw(step, 256), .index = 7, .depth = 3};
    corrupt_floats(step, &texel.depth, 1);
    uint32_t channels[4];
    if (!succeeds(step, octo_texel_pack(GIVEN(step, 1, &texel), GIVEN(step, 2, channels)))) {
        return;
    }
    octo_texel decoded;
    require(octo_texel_decode(channels, &decoded) == OCTO_OK);
    require(decoded.id == texel.id && decoded.index == texel.index && decoded.depth == texel.depth);
    octo_ray ray = {.direction = {0.2f, 0.1f, -1}};
    float point[3] = {0};
    corrupt_direction(step, ray.direction, 3);
    allow_bad_numbers(step);
    (void)succeeds(step, octo_texel_reconstruct(texel.depth, GIVEN(step, 3, &ray), GIVEN(step, 4, point)));
    require(are_finite(point, 3));
}

void step_use_ray(call *step)
{
    const unsigned kind = draw(step, 3);
    if (kind == 0) {
        use_texel(step);
        return;
    }
    const octo_ray ray = draw_ray(step);
    octo_plane plane = {.point = {1, 2, 3}};
    octo_plane_hit hit = {0};
    octo_status status = OCTO_OK;
    if (kind == 1) {
        corrupt_floats(step, plane.point, 1);
        status = octo_ray_hit_ground(GIVEN(step, 1, &ray), plane.point[0], GIVEN(step, 2, &hit));
    } else {
        random_direction(step->source, plane.normal);
        corrupt_floats(step, plane.point, 3);
        corrupt_direction(step, plane.normal, 3);
        status = octo_ray_hit_plane(GIVEN(step, 1, &ray), GIVEN(step, 3, &plane), GIVEN(step, 2, &hit));
    }
    if (succeeds(step, status)) {
        require(are_finite(hit.point, 3) && hit.is_hit == (isfinite(hit.distance) != 0));
        require(hit.distance >= ray.min_distance);
    }
}
