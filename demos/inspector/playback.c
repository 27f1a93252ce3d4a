/* Plays the model's animations. The renderer and the picks read the same pose. */
#include "inspector/inspector.h"

static const float step_seconds = 1.0f / 30.0f;

static size_t animation_count(const inspector *self)
{
    const asset *source = self->document->model.asset;
    return source ? source->animations.count : 0;
}

static void announce(inspector *self)
{
    const document *open = self->document;
    if (open->animation == ASSET_NONE) {
        inspector_say(self, "%s", animation_count(self) > 0 ? "rest pose" : "the model has no animations");
        return;
    }
    const asset_animation *shown = &open->model.asset->animations.items[open->animation];
    inspector_say(self, "%s animation %zu of %zu \"%s\" at %.2f of %.2f s", self->is_playing ? "playing" : "paused",
                  open->animation + 1, animation_count(self), shown->name.items, open->seconds, shown->duration);
}

void playback_next(inspector *self)
{
    const size_t current = self->document->animation;
    const size_t next = current == ASSET_NONE ? 0 : current + 1;
    self->is_playing = next < animation_count(self);
    document_pose(self->document, self->is_playing ? next : ASSET_NONE, 0.0f);
    announce(self);
}

void playback_toggle(inspector *self)
{
    if (self->document->animation == ASSET_NONE) {
        playback_next(self);
    } else {
        self->is_playing = !self->is_playing;
        announce(self);
    }
}

static void wind(document *open, float seconds)
{
    const float duration = open->model.asset->animations.items[open->animation].duration;
    const float wrapped = duration > 0.0f ? fmodf(open->seconds + seconds, duration) : 0.0f;
    document_pose(open, open->animation, wrapped < 0.0f ? wrapped + duration : wrapped);
}

void playback_step(inspector *self, int steps)
{
    self->is_playing = false;
    if (self->document->animation != ASSET_NONE) {
        wind(self->document, (float)steps * step_seconds);
    }
    announce(self);
}

/* It waits for a drag, which would otherwise lose its hold on the parts. */
void playback_advance(inspector *self)
{
    const document *open = self->document;
    if (self->is_playing && open->model.asset->animations.items[open->animation].duration > 0.0f &&
        !octo_manager_is_dragged(self->manager, self->gizmo)) {
        wind(self->document, self->app->seconds);
        self->app->needs_frame = true;
    }
}
