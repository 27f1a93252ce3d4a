#include "query/common/visible_parts.h"

typedef struct part_filter {
    const octo_mesh *mesh;
    const octo_hidden_parts *hidden;
    const octo_primitive_visitor *visitor;
    float limit;
    size_t skips_left;
} part_filter;

static float score_box(const octo_box *box, const void *user)
{
    const octo_primitive_visitor *visitor = ((const part_filter *)user)->visitor;
    return visitor->score(box, visitor->user);
}

static float visit_if_visible(const octo_shape_primitive *primitive, void *user)
{
    part_filter *filter = user;
    if (octo_hides_primitive(filter->hidden, filter->mesh, primitive->number)) {
        return --filter->skips_left > 0 ? filter->limit : -1;
    }
    filter->limit = filter->visitor->visit(primitive, filter->visitor->user);
    return filter->limit;
}

static void visit_part(part_filter *filter, uint32_t part, octo_search_settings *search)
{
    const octo_mesh *mesh = filter->mesh;
    const uint32_t *starts = mesh->parts->starts;
    for (uint32_t number = starts[part]; number < starts[part + 1] && filter->limit >= 0; number++) {
        const octo_shape_primitive primitive = octo_primitive_at(mesh, number);
        search->stats.triangles_tested++;
        filter->limit = filter->visitor->visit(&primitive, filter->visitor->user);
    }
}

void octo_visit_visible_parts(const octo_mesh *mesh, const octo_hidden_parts *hidden, octo_search_settings *search,
                              const octo_primitive_visitor *visitor, bool may_repeat)
{
    const size_t restart_cost = (size_t)hidden->visible_primitives + hidden->part_count / 256 + 1;
    part_filter filter = {mesh, hidden, visitor, visitor->limit,
                          may_repeat && !search->is_linear ? restart_cost : SIZE_MAX};
    octo_primitive_visitor filtered = *visitor;
    filtered.score = score_box;
    filtered.visit = visit_if_visible;
    filtered.user = &filter;
    mesh->ops->visit_primitives(mesh, search, &filtered);
    if (filter.skips_left > 0) {
        return;
    }
    for (uint32_t part = octo_next_visible_part(hidden, 0); part < hidden->part_count && filter.limit >= 0;
         part = octo_next_visible_part(hidden, part + 1)) {
        visit_part(&filter, part, search);
    }
}
