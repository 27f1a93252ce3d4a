/* How the inspector asks what is under the pointer. */
#include "inspector/inspector.h"

static const float snap_points = 16.0f;

const char *const method_names[METHOD_COUNT] = {
    [METHOD_TRIANGLES] = "triangles", [METHOD_BOXES] = "boxes", [METHOD_GPU] = "gpu"};

octo_precision picking_precision(method chosen)
{
    return chosen == METHOD_BOXES ? OCTO_PRECISION_ORIENTED_BOX : OCTO_PRECISION_BEST;
}

octo_pick_options picking_model_options(const inspector *self)
{
    return (octo_pick_options){
        .precision = picking_precision(self->method),
        .section_planes = &self->app->environment.section,
        .section_plane_count = self->section_axis == NO_AXIS ? 0 : 1,
        .section_caps = true,
    };
}

void picking_apply(inspector *self)
{
    const octo_pick_options options = picking_model_options(self);
    must(octo_manager_set_pick_options(self->manager, &options));
}

void picking_set_method(inspector *self, method chosen)
{
    if (chosen == METHOD_GPU && !self->gpu) {
        const octo_gl_picker_desc desc = {.get_proc_address = SDL_GL_GetProcAddress};
        const octo_status status = octo_gl_picker_create(self->document->scene, &desc, &self->gpu);
        if (status != OCTO_OK) {
            inspector_say(self, "no GPU picking: %s", octo_status_message(status));
            return;
        }
    }
    if (self->gpu) {
        must(octo_gl_picker_set_manager(self->gpu, chosen == METHOD_GPU ? self->manager : NULL));
    }
    self->method = chosen;
    picking_apply(self);
}

bool picking_is_part(const inspector *self, octo_object object)
{
    return octo_object_is_within(self->document->scene, object, self->document->model.root);
}

static bool is_unselected(octo_object part, void *open_document)
{
    return !document_is_selected(open_document, part);
}

/* This is called when the measure tool is chosen, so that opening a model does not pay for the index. */
void picking_index_creases(const inspector *self)
{
    const model *loaded = &self->document->model;
    for (size_t i = 0; i < loaded->mesh_count; i++) {
        (void)octo_mesh_index_creases(loaded->meshes[i].mesh); /* A mesh that is refused only snaps more slowly. */
    }
}

/* Wide enough for the cracks between the faces of a CAD export, but never much over half a pixel. */
static float weld_distance(const inspector *self)
{
    return fminf(1e-4f * box_radius(&self->document->bounds), 5e-4f * self->app->orbit.distance);
}

bool picking_snap(const inspector *self, float x, float y, bool skips_selection, octo_snap_point *found)
{
    if (!self->snaps) {
        return false;
    }
    octo_pick_options options = picking_model_options(self);
    options.precision = OCTO_PRECISION_BEST;
    options.object_filter = skips_selection ? is_unselected : NULL;
    options.filter_user = self->document;
    const octo_snap_query query = {
        .camera = &self->app->camera,
        .x = x,
        .y = y,
        .radius = snap_points * self->app->camera.pixels_per_point,
        .unoccluded_only = true,
        .options = &options,
        .kinds = self->tool == TOOL_MEASURE ? OCTO_SNAP_KIND_ALL : OCTO_SNAP_KIND_NONE,
        .weld_distance = weld_distance(self),
    };
    size_t count = 0;
    must(octo_snap(self->document->scene, &query, found, 1, &count));
    return count == 1;
}

void picking_describe(const document *open, const octo_hit *hit, char *text, size_t size)
{
    static const char *const primitives[] = {
        [OCTO_SHAPE_TRIANGLES] = "triangle", [OCTO_SHAPE_LINES] = "segment", [OCTO_SHAPE_POINTS] = "point"};
    octo_object_info part;
    octo_mesh_info mesh;
    must(octo_object_get_info(open->scene, hit->object, &part));
    must(octo_mesh_get_info(part.mesh, &mesh));
    char what[32] = "box";
    if (hit->is_cap) {
        (void)snprintf(what, sizeof what, "cap");
    } else if (hit->triangle != OCTO_NO_INDEX) {
        (void)snprintf(what, sizeof what, "%s %u", primitives[mesh.shape], hit->triangle);
    }
    (void)snprintf(text, size, "%s at %s %s %s", what, COORDINATE(open, hit->point, 0), COORDINATE(open, hit->point, 1),
                   COORDINATE(open, hit->point, 2));
}
