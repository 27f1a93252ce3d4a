/* Interpolation between keyframes, as appendix C of the glTF 2.0 specification defines it. */
#include "model/loader.h"

#include <cglm/quat.h>

/* The last key that is not after the time, or else the first. */
static size_t key_before(const float_list *times, float seconds)
{
    size_t low = 0;
    for (size_t high = times->count; high - low > 1;) {
        const size_t middle = (low + high) / 2;
        *(times->items[middle] <= seconds ? &low : &high) = middle;
    }
    return low;
}

static void slerp(const float *from, const float *to, float amount, double *values)
{
    versor ends[2];
    glm_quat_init(ends[0], from[0], from[1], from[2], from[3]);
    glm_quat_init(ends[1], to[0], to[1], to[2], to[3]);
    glm_quat_normalize(ends[0]);
    glm_quat_normalize(ends[1]);
    /* cglm does not take the short way between two that are nearly opposite. */
    if (glm_quat_dot(ends[0], ends[1]) < 0.0f) {
        glm_vec4_negate(ends[1]);
    }
    versor between;
    glm_quat_slerp(ends[0], ends[1], amount, between);
    for (int i = 0; i < 4; i++) {
        values[i] = between[i];
    }
}

void keyframes_sample(const asset_channel *channel, float seconds, double *values)
{
    const size_t width = channel->width;
    const bool is_cubic = channel->interpolation == ASSET_CUBIC;
    const size_t key = key_before(&channel->times, seconds);
    const float *times = &channel->times.items[key];
    const float *from = &channel->values.items[width * (is_cubic ? 3 * key + 1 : key)];
    if (channel->interpolation == ASSET_STEP || seconds <= times[0] || key + 1 == channel->times.count) {
        for (size_t i = 0; i < width; i++) {
            values[i] = from[i];
        }
        return;
    }
    const double span = (double)times[1] - times[0];
    const double t = (seconds - times[0]) / span;
    if (is_cubic) {
        const double share = t * t * (3 - 2 * t);
        for (size_t i = 0; i < width; i++) {
            const double tangents = (1 - t) * from[width + i] - t * from[2 * width + i];
            values[i] = (1 - share) * from[i] + share * from[3 * width + i] + span * t * (1 - t) * tangents;
        }
    } else if (channel->property == ASSET_ROTATION) {
        slerp(from, from + width, (float)t, values);
    } else {
        for (size_t i = 0; i < width; i++) {
            values[i] = (1 - t) * from[i] + t * from[width + i];
        }
    }
}
