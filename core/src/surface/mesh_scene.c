/* A scene on triangles. Nothing else names the code for meshes, so only this links it. */
#include "../ground/mesh.h"
#include "panel.h"
#include "scene.h"
#include "section.h"

static const struct trundle_mesh_calls mesh_calls = {.open = trundle_mesh_open,
                                                     .triangles = trundle_mesh_triangles,
                                                     .ground = trundle_mesh_ground,
                                                     .plane = trundle_mesh_plane,
                                                     .fill_section = trundle_section_add_mesh,
                                                     .try_panel = trundle_try_triangles,
                                                     .height_at = trundle_mesh_height_at,
                                                     .list = trundle_mesh_list};

COMPACT trundle_status trundle_surface_prepare_mesh(trundle_surface_scene *scene,
                                                    const trundle_mesh *mesh,
                                                    const trundle_vehicle *vehicle) {
    if (scene == NULL) {
        return TRUNDLE_NULL_ARGUMENT;
    }
    scene->prepared = 0;
    const trundle_status status =
        vehicle == NULL ? TRUNDLE_NULL_ARGUMENT : trundle_mesh_check(mesh);
    if (status != TRUNDLE_OK) {
        return status;
    }
    trundle_copy(&scene->map, NULL, sizeof scene->map);
    scene->mesh = mesh;
    scene->mesh_calls = &mesh_calls;
    scene->grid.cell_bits = HEIGHT_Q; /* a unit is 2^-22 m, and there are no cells */
    scene->grid.to_units = ONE(30);
    scene->grid.to_metres = ONE(29);
    return trundle_take_vehicle(scene, vehicle);
}
