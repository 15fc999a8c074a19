/* Prints the elevation, the clearance and the trailer's pitch at one place on a baked surface. */
#include <stdio.h>
#include <trundle/trundle.h>

#ifdef MESH
extern const trundle_mesh site_mesh;
#define PREPARE(scene, vehicle) trundle_surface_prepare_mesh(scene, &site_mesh, vehicle)
#define HAS_GAP(height) trundle_mesh_height_at(&site_mesh, Q16_INT(-99), 0, height)
#else
extern const trundle_height_map site_map;
#define PREPARE(scene, vehicle) trundle_surface_prepare(scene, &site_map, vehicle)
#define HAS_GAP(height) trundle_height_map_node(&site_map, 0, 0, height)
#endif

extern const trundle_vehicle site_vehicle;
extern const trundle_trailer site_trailers[];
extern const uint32_t site_trailer_count;
extern const int64_t site_origin_east, site_origin_north, site_origin_elevation;

int main(void) {
    trundle_placement placement = {.x = Q16_INT(556010 - site_origin_east),
                                   .z = Q16_INT(site_origin_north - 5394010),
                                   .heading = Q16_ONE / 2};
    trundle_surface_scene scene;
    trundle_surface_train train;
    trundle_surface_pose pose;
    trundle_surface_trailer_pose trailers[TRUNDLE_MAX_TRAILERS];
    trundle_gap3 gap;
    if (PREPARE(&scene, &site_vehicle) ||
        trundle_surface_train_prepare(&train, &scene, site_trailers, site_trailer_count) ||
        trundle_surface_place(&scene, &placement, &pose) ||
        trundle_surface_tow(&train, &pose, NULL, trailers) ||
        trundle_surface_trailer_clearance(&train, 0, trailers, &gap)) {
        return 1;
    }
    q16 height = 0;
    printf("%.5f %.5f %.5f %d\n", (double)site_origin_elevation + pose.body.axle.y / 65536.0,
           gap.clearance / 65536.0, trailers[0].pitch / 65536.0,
           HAS_GAP(&height) == TRUNDLE_OFF_SURFACE);
    return 0;
}
