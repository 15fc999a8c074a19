/* The triangles that still matter to a span. */
#include "lib/base/array.h"
#include "lib/check/surface/search.h"

struct sieve {
    struct pile *pile;
    triangle_test *test;
    void *context;
    size_t owner;
};

static int32_t sift_one(void *context, const trundle_point3 corners[3]) {
    const struct sieve *sieve = context;
    struct vector3 triangle[3] = {vector3_of(corners[0]), vector3_of(corners[1]),
                                  vector3_of(corners[2])};
    if (!sieve->test(sieve->context, triangle)) {
        return 1;
    }
    /* The corners may be in the pile, which may move. */
    struct listed_triangle listed = {{corners[0], corners[1], corners[2]}, sieve->owner};
    struct pile *pile = sieve->pile;
    pile->is_out_of_memory |= !ARRAY_PUSH(pile->triangles, pile->capacity, pile->count, listed);
    return !pile->is_out_of_memory;
}

struct shortlist source_sift(const struct triangle_source *source, triangle_test *test,
                             void *context, size_t owner) {
    struct pile *pile = source->pile;
    struct sieve sieve = {pile, test, context, owner};
    size_t first = pile ? pile->count : 0;
    if (pile && source->list.is_made) {
        for (size_t i = 0; i < source->list.count; i++) {
            sift_one(&sieve, pile->triangles[source->list.first + i].corners);
        }
    } else {
        trundle_box box = {q16_nearest(source->low.x), q16_nearest(source->low.z),
                           q16_nearest(source->high.x), q16_nearest(source->high.z)};
        trundle_surface_triangles(source->scene, &box, sift_one, &sieve);
    }
    return (struct shortlist){true, first, pile ? pile->count - first : 0};
}

void source_surround(struct triangle_source *source, const struct vector3 *points, size_t count,
                     double room) {
    room += LSB;
    source->low = (struct vector3){INFINITY, 0, INFINITY};
    source->high = (struct vector3){-INFINITY, 0, -INFINITY};
    for (size_t i = 0; i < count; i++) {
        source->low.x = lesser(source->low.x, points[i].x - room);
        source->low.z = lesser(source->low.z, points[i].z - room);
        source->high.x = greater(source->high.x, points[i].x + room);
        source->high.z = greater(source->high.z, points[i].z + room);
    }
}

struct shortlist shortlist_take(const struct pile *pile, struct shortlist *list, size_t owner) {
    struct shortlist own = {list->is_made, list->first, 0};
    while (own.count < list->count && pile->triangles[own.first + own.count].owner == owner) {
        own.count++;
    }
    list->first += own.count;
    list->count -= own.count;
    return own;
}
