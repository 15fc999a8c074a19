/* What a tyre needs of a mesh. Only a program that prepares a mesh links it. */
#include "../ground/mesh.h"
#include "section.h"
#include "step.h"

/* The ground is solid all the way down, so a sheet that ends above another ends in a wall. */
static void add_triangle(struct triangle_query *query, const struct triangle *triangle) {
    struct section *section = (struct section *)query;
    const struct xyz *corners = triangle->corners;
    struct xyz in_view[3];
    for (int32_t i = 0; i < 3; i++) {
        if (!trundle_section_view(section, corners[i].x, corners[i].y, corners[i].z, &in_view[i])) {
            return;
        }
    }
    trundle_section_add(section, &in_view[0], &in_view[1], &in_view[2]);
    for (int32_t i = 0; i < 3; i++) {
        if (triangle->open_edges >> i & 1) {
            trundle_section_add_wall(section, &corners[i], &corners[next_corner(i)]);
        }
    }
}

int32_t trundle_section_add_mesh(struct section *section, struct patch *patch) {
    trundle_section_box(section, mesh_margin(section->tyre));
    section->query.floor = section->tyre->centre.y - section->distance - section->tyre->half_width;
    section->query.visit = add_triangle;
    return trundle_mesh_triangles(patch, &section->query);
}

struct plane_query {
    struct triangle_query query; /* its floor is the highest ground so far */
    trundle_direction *normal;
};

static void take_if_higher(struct triangle_query *query, const struct triangle *triangle) {
    const int32_t height = trundle_height_on(triangle, query->west, query->north, MESH_SLACK);
    if (height <= query->floor) {
        return;
    }
    query->floor = height;
    trundle_direction *normal = ((struct plane_query *)query)->normal;
    struct xyz down;
    if (trundle_is_steep(triangle->corners, &down) || -down.y < (int32_t)magnitude(down.x) + 1 ||
        -down.y < (int32_t)magnitude(down.z)) {
        set_direction(normal, 0, ONE(30), 0);
    } else {
        trundle_direction_along(-down.x, -down.y, -down.z, normal);
    }
}

int32_t trundle_mesh_plane(struct patch *patch, int32_t x, int32_t z, trundle_direction *normal) {
    struct plane_query under;
    under.query.west = under.query.east = x;
    under.query.north = under.query.south = z;
    under.query.floor = TRUNDLE_NO_HEIGHT;
    under.query.visit = take_if_higher;
    under.normal = normal;
    (void)trundle_mesh_triangles(patch, &under.query);
    return under.query.floor;
}
