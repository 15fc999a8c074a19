#include "section.h"

enum { SIDE = 24, MOST_COLUMNS = 2401, MOST_POINTS = 16 };

/* Where there are two, the later. */
static double height_at(const struct section_point *points, size_t count, double east) {
    size_t i = 1;
    while (i + 1 < count && points[i].east <= east + 1e-9) {
        i++;
    }
    const struct section_point *from = &points[i - 1];
    return from->height +
           (from[1].height - from->height) * (east - from->east) / (from[1].east - from->east);
}

/* Two rows that repeat. */
static trundle_surface_scene as_map(const struct section_point *points, size_t count, double cell,
                                    const trundle_vehicle *vehicle) {
    static q16 heights[2 * MOST_COLUMNS];
    const uint32_t columns = (uint32_t)lround(SIDE / cell) + 1;
    for (uint32_t i = 0; i < 2 * columns; i++) {
        heights[i] = fixed(height_at(points, count, i % columns * cell));
    }
    const trundle_height_map map = {.heights = {.values = heights},
                                    .columns = columns,
                                    .rows = 2,
                                    .spacing = llround(ldexp(cell, 32)),
                                    .repeats = 1};
    return scene_of(&map, vehicle);
}

trundle_surface_scene extruded(const struct section_point *points, size_t count, double cell,
                               const trundle_vehicle *vehicle) {
    if (cell > 0) {
        return as_map(points, count, cell, vehicle);
    }
    static trundle_point3 corners[2 * MOST_POINTS];
    static trundle_triangle triangles[2 * MOST_POINTS];
    static int32_t room[TRUNDLE_MESH_INDEX_LENGTH(2 * MOST_POINTS)];
    static trundle_mesh mesh;
    mesh = (trundle_mesh){
        .points = corners, .triangles = triangles, .point_count = 2 * (uint32_t)count};
    for (uint32_t i = 0; i < mesh.point_count; i++) {
        const struct section_point *point = &points[i / 2];
        if (isnan(point->east)) {
            continue;
        }
        corners[i] =
            (trundle_point3){fixed(point->east), fixed(point->height), i % 2 ? fixed(-SIDE) : 0};
        if (i >= 2 && !isnan(point[-1].east)) {
            triangles[mesh.triangle_count++] = (trundle_triangle){{i - 2, i - 1, i}};
        }
    }
    trundle_surface_scene scene;
    assert_int_equal(trundle_mesh_index(&mesh, room, COUNT(room)), TRUNDLE_OK);
    assert_int_equal(trundle_surface_prepare_mesh(&scene, &mesh, vehicle), TRUNDLE_OK);
    return scene;
}
