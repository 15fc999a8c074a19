/* A scene's ground in the world, for a caller that does not mind which kind it is. */
#include "../ground/triangle.h"
#include "scene.h"

trundle_status trundle_surface_height(const trundle_surface_scene *scene, q16 x, q16 z,
                                      q16 *height) {
    const trundle_status status = check_surface_call(scene, height, height);
    if (status != TRUNDLE_OK) {
        return status;
    }
    return scene->mesh != NULL ? scene->mesh_calls->height_at(scene->mesh, x, z, height)
                               : trundle_height_map_at(&scene->map, x, z, height);
}

/* The columns, or the rows, of cells that meet a range of coordinates. */
struct listed_cells {
    int32_t first, last;
};

static int32_t cell_of(const trundle_height_map *map, trundle_q32 origin, q16 coordinate) {
    const q16 within = clamp(coordinate, -TRUNDLE_SURFACE_SPAN, TRUNDLE_SURFACE_SPAN);
    const trundle_q32 distance = (trundle_q32)within * Q16_ONE - origin;
    return (int32_t)((distance < 0 ? distance - map->spacing + 1 : distance) / map->spacing);
}

static void find_cells(const trundle_height_map *map, trundle_q32 origin, uint32_t nodes, q16 low,
                       q16 high, struct listed_cells *cells) {
    /* An LSB more each way takes in a cell whose corners are rounded into the range. */
    cells->first = cell_of(map, origin + Q16_ONE, low);
    cells->last = cell_of(map, origin - Q16_ONE, high);
    if (!map->repeats) {
        cells->first = greatest(cells->first, 0);
        cells->last = least(cells->last, (int32_t)nodes - 2);
    }
}

/* Returns 0 if it has no height. */
static int32_t find_node(const trundle_height_map *map, int32_t column, int32_t row,
                         trundle_point3 *node) {
    node->x = (q16)((map->x + column * map->spacing + Q16_ONE / 2) >> 16);
    node->y = trundle_map_node(map, column, row);
    node->z = (q16)((map->z + row * map->spacing + Q16_ONE / 2) >> 16);
    return node->y != TRUNDLE_NO_HEIGHT;
}

static void list_cells(const trundle_height_map *map, const trundle_box *box,
                       trundle_triangle_visitor *visit, void *context) {
    struct listed_cells columns;
    struct listed_cells rows;
    find_cells(map, map->x, map->columns, box->west, box->east, &columns);
    find_cells(map, map->z, map->rows, box->north, box->south, &rows);
    for (int32_t row = rows.first; row <= rows.last; row++) {
        for (int32_t column = columns.first; column <= columns.last; column++) {
            /* The first three are the north-west triangle, and the last three the south-east. */
            trundle_point3 nodes[4];
            if (!find_node(map, column, row + 1, &nodes[1]) ||
                !find_node(map, column + 1, row, &nodes[2])) {
                continue;
            }
            if ((find_node(map, column, row, &nodes[0]) && !visit(context, &nodes[0])) ||
                (find_node(map, column + 1, row + 1, &nodes[3]) && !visit(context, &nodes[1]))) {
                return;
            }
        }
    }
}

trundle_status trundle_surface_triangles(const trundle_surface_scene *scene, const trundle_box *box,
                                         trundle_triangle_visitor *visit, void *context) {
    const trundle_status status =
        visit == NULL ? TRUNDLE_NULL_ARGUMENT : check_surface_call(scene, box, box);
    if (status != TRUNDLE_OK) {
        return status;
    }
    if (scene->mesh != NULL) {
        scene->mesh_calls->list(scene->mesh, box, visit, context);
    } else {
        list_cells(&scene->map, box, visit, context);
    }
    return TRUNDLE_OK;
}
