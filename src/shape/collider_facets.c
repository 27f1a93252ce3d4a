/*
 * The surface is a profile revolved about the y axis. A patch is a stretch of each, and halving patches gives a BVH
 * that is never stored. No patch crosses a coordinate plane of its arcs, so its corners bound it.
 */
#include "shape/collider_facets.h"

#include "geometry/box.h"

/* A quarter turn is halved this many times. The finest facets are within 6e-7 of the radius. */
enum { FEWEST_HALVINGS = 2, MOST_HALVINGS = 10 };

/* Four quarters of the top, the side and the bottom. */
enum { ROOT_PATCHES = 12 };

#define QUARTER_TURN 1.5707963267948966

/* Part of a circle of radius 1, or with no halvings left a straight line. */
typedef struct arc {
    double ends[2][2];
    unsigned halvings;
} arc;

typedef struct patch {
    arc around;        /* x and z, anticlockwise from above */
    arc profile;       /* distance from the axis and height, in radii, from the top down */
    double offsets[2]; /* added to the heights of the profile's ends */
    float score;
} patch;

typedef struct facet_search {
    double radius;
    const octo_primitive_visitor *visitor;
    float limit;
    size_t stack_size;
    patch stack[ROOT_PATCHES + 2 * MOST_HALVINGS];
} facet_search;

/* A chord over an angle a sags by less than a^2 / 8 radii, and a facet has one in each direction. */
static unsigned halvings_for(double radius, double tolerance)
{
    unsigned halvings = FEWEST_HALVINGS;
    while (halvings < MOST_HALVINGS && radius * QUARTER_TURN * QUARTER_TURN / 4 > tolerance * (1u << 2 * halvings)) {
        halvings++;
    }
    return halvings;
}

/* The same ends give the same middle, so neighbouring patches share their corners exactly. */
static void halve(arc *first, arc *second)
{
    const double sum[2] = {first->ends[0][0] + first->ends[1][0], first->ends[0][1] + first->ends[1][1]};
    const double length = sqrt(sum[0] * sum[0] + sum[1] * sum[1]);
    for (int i = 0; i < 2; i++) {
        first->ends[1][i] = second->ends[0][i] = sum[i] / length;
    }
    first->halvings--;
    second->halvings--;
}

static void get_corner(const facet_search *search, const patch *part, int down, int around, float corner[3])
{
    const double from_axis = search->radius * part->profile.ends[down][0];
    corner[0] = (float)(from_axis * part->around.ends[around][0]);
    corner[1] = (float)(search->radius * part->profile.ends[down][1] + part->offsets[down]);
    corner[2] = (float)(from_axis * part->around.ends[around][1]);
}

/* Keeps the patches from `siblings` upwards in order, with the lowest score on top. */
static void push(facet_search *search, size_t siblings, patch part)
{
    octo_box box = octo_empty_box();
    for (int i = 0; i < 4; i++) {
        float corner[3];
        get_corner(search, &part, i / 2, i % 2, corner);
        octo_box_add_point(&box, corner);
    }
    part.score = search->visitor->score(&box, search->visitor->user);
    if (part.score > search->limit) {
        return;
    }
    size_t place = search->stack_size++;
    for (; place > siblings && search->stack[place - 1].score < part.score; place--) {
        search->stack[place] = search->stack[place - 1];
    }
    search->stack[place] = part;
}

static void push_roots(facet_search *search, const octo_round_solid *solid, unsigned halvings)
{
    static const double quarters[5][2] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}, {0, 1}};
    const double bulge = solid->has_flat_ends ? 0 : 1;
    const double profile[4][2] = {{0, bulge}, {1, 0}, {1, 0}, {0, -bulge}};
    for (int i = 0; i < ROOT_PATCHES; i++) {
        const int quarter = i % 4;
        const int down = i / 4;
        const bool is_side = down == 1;
        patch part = {.around.halvings = halvings, .profile.halvings = is_side || solid->has_flat_ends ? 0 : halvings};
        memcpy(part.around.ends, &quarters[quarter], sizeof part.around.ends);
        memcpy(part.profile.ends, &profile[down], sizeof part.profile.ends);
        part.offsets[0] = down < 2 ? solid->half_length : -solid->half_length;
        part.offsets[1] = down < 1 ? solid->half_length : -solid->half_length;
        if (!is_side || solid->half_length > 0) {
            push(search, 0, part);
        }
    }
}

/* A patch that meets the axis is one triangle, and any other is two. */
static void visit_patch(facet_search *search, const patch *part)
{
    for (int down = 0; down < 2 && search->limit >= 0; down++) {
        if (part->profile.ends[down][0] > 0) {
            octo_shape_primitive facet = {.number = OCTO_NO_INDEX, .corner_count = 3};
            get_corner(search, part, 0, 0, facet.corners.at[0]);
            get_corner(search, part, 1, 1 - down, facet.corners.at[1]);
            get_corner(search, part, down, 1, facet.corners.at[2]);
            search->limit = search->visitor->visit(&facet, search->visitor->user);
        }
    }
}

void octo_visit_facets(const octo_round_solid *solid, octo_search_settings *search,
                       const octo_primitive_visitor *visitor)
{
    facet_search facets;
    facets.radius = solid->radius;
    facets.visitor = visitor;
    facets.limit = visitor->limit;
    facets.stack_size = 0;
    push_roots(&facets, solid, halvings_for(solid->radius, visitor->tolerance));
    while (facets.stack_size > 0 && facets.limit >= 0) {
        patch first = facets.stack[--facets.stack_size];
        if (first.score > facets.limit) {
            continue;
        }
        search->stats.nodes_visited++;
        if (first.around.halvings == 0 && first.profile.halvings == 0) {
            search->stats.triangles_tested += 2;
            visit_patch(&facets, &first);
            continue;
        }
        patch second = first;
        if (first.around.halvings > first.profile.halvings) {
            halve(&first.around, &second.around);
        } else {
            halve(&first.profile, &second.profile);
        }
        const size_t siblings = facets.stack_size;
        push(&facets, siblings, first);
        push(&facets, siblings, second);
    }
}
