/* The declarations for one precision, REAL, whose vector is struct POINT. Include textbook.h, not
 * this. */

struct TEXTBOOK(wave) {
    REAL amplitude, wavenumber, phase;
};

/* The ground is the profile if there are points, else the sum of the waves. */
struct TEXTBOOK(scene) {
    struct TEXTBOOK(wave) waves[TRUNDLE_MAX_WAVES];
    uint32_t wave_count;
    const struct POINT *points;
    uint32_t point_count;
    REAL radius, front_radius; /* m */
    REAL wheelbase;            /* m between the centres */
    enum textbook_form form;
    /* Optional: told of each round, and by how much its trial is farther than the wheelbase. */
    void (*on_round)(void *context, REAL excess);
    void *context;
};

struct TEXTBOOK(wheel) {
    struct POINT centre, contact;
};

struct TEXTBOOK(pose) {
    struct TEXTBOOK(wheel) rear, front;
    uint32_t rounds; /* how many front wheels were tried */
};

/* Converts a scene of waves or a profile, in the mended form. A profile's points are written to
 * `points`, which has room for them all and outlives the result; waves take NULL. */
void TEXTBOOK(load)(struct TEXTBOOK(scene) * scene, const trundle_scene *from,
                    struct POINT *points);

/* The method proper, which starts from the x of the rear contact. */
void TEXTBOOK(place)(const struct TEXTBOOK(scene) * scene, REAL contact,
                     struct TEXTBOOK(pose) * pose);

/* A contact that puts the method's wheel centre at x, or as near as any does. */
REAL TEXTBOOK(contact_under)(const struct TEXTBOOK(scene) * scene, REAL x);
