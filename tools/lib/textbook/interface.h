/* The declarations for one precision, REAL. Include textbook.h, not this. */

typedef struct {
    REAL x, y; /* m */
} TEXTBOOK(point);

typedef struct {
    REAL amplitude, wavenumber, phase;
} TEXTBOOK(wave);

/* The ground is the profile if there are points, else the sum of the waves. */
typedef struct {
    TEXTBOOK(wave) waves[TRUNDLE_MAX_WAVES];
    uint32_t wave_count;
    const TEXTBOOK(point) * points;
    uint32_t point_count;
    REAL radius, wheelbase; /* m */
    enum textbook_form form;
    /* Optional: told of each round, and by how much its trial is farther than the wheelbase. */
    void (*on_round)(void *context, REAL excess);
    void *context;
} TEXTBOOK(scene);

typedef struct {
    TEXTBOOK(point) centre, contact;
} TEXTBOOK(wheel);

typedef struct {
    TEXTBOOK(wheel) rear, front;
    uint32_t rounds; /* how many front wheels were tried */
} TEXTBOOK(pose);

/* Converts a scene of waves or a profile, in the mended form. A profile's points are written to
 * `points`, which has room for them all and outlives the result; waves take NULL. */
void TEXTBOOK(load)(TEXTBOOK(scene) * scene, const trundle_scene *from, TEXTBOOK(point) * points);

/* The method proper, which starts from the x of the rear contact. */
void TEXTBOOK(place)(const TEXTBOOK(scene) * scene, REAL contact, TEXTBOOK(pose) * pose);

/* A contact that puts the method's wheel centre at x, or as near as any does. */
REAL TEXTBOOK(contact_under)(const TEXTBOOK(scene) * scene, REAL x);
