#include "verify/newton/newton.h"

#define FEATURE_ANGLE 0.5F /* rad */

void newton_load(struct newton_scene *scene, const trundle_scene *from,
                 struct float_vector *points) {
    *scene = (struct newton_scene){.most_height = 0};
    textbook_float_load(&scene->given, from, points);
    scene->feature = scene->given.wheelbase;
    for (uint32_t i = 0; i < scene->given.wave_count; i++) {
        float amplitude = fabsf(scene->given.waves[i].amplitude);
        float wavenumber = fabsf(scene->given.waves[i].wavenumber);
        scene->most_height += amplitude;
        scene->most_slope += amplitude * wavenumber;
        scene->most_bend += amplitude * wavenumber * wavenumber;
        if (scene->feature * wavenumber > FEATURE_ANGLE) {
            scene->feature = FEATURE_ANGLE / wavenumber;
        }
    }
}

struct textbook_float_wheel newton_rest(const struct newton_scene *scene, float x) {
    return scene->given.points ? newton_profile_rest(scene, scene->given.radius, x)
                               : newton_waves_rest(scene, scene->given.radius, x);
}

struct textbook_float_wheel newton_touch(const struct newton_scene *scene, float x) {
    return newton_waves_touch(scene, x);
}

bool newton_reach(const struct newton_scene *scene, struct textbook_float_pose *pose) {
    pose->rounds = 0;
    return scene->given.points ? newton_profile_reach(scene, pose)
                               : newton_waves_reach(scene, pose);
}
