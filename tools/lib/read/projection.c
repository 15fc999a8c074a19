#include "lib/read/projection.h"

#include "lib/base/array.h"
#include "lib/base/text.h"

#include <proj.h>
#include <stdlib.h>
#include <string.h>

/* A coordinate system, taken apart. Either part may be NULL. */
struct crs {
    PJ_CONTEXT *context;
    PJ *plan, *vertical;
};

/* Takes `part`, and leaves off any transformation to another datum. */
static PJ *unbound(PJ_CONTEXT *context, PJ *part) {
    if (!part || proj_get_type(part) != PJ_TYPE_BOUND_CRS) {
        return part;
    }
    PJ *source = proj_get_source_crs(context, part);
    proj_destroy(part);
    return source;
}

static struct crs crs_open(const char *definition) {
    struct crs crs = {.context = proj_context_create()};
    proj_log_level(crs.context, PJ_LOG_NONE);
    PJ *whole = unbound(crs.context, proj_create(crs.context, definition));
    PJ_TYPE type = whole ? proj_get_type(whole) : PJ_TYPE_UNKNOWN;
    if (type == PJ_TYPE_COMPOUND_CRS) {
        crs.plan = unbound(crs.context, proj_crs_get_sub_crs(crs.context, whole, 0));
        crs.vertical = unbound(crs.context, proj_crs_get_sub_crs(crs.context, whole, 1));
        proj_destroy(whole);
    } else if (type == PJ_TYPE_VERTICAL_CRS) {
        crs.vertical = whole;
    } else {
        crs.plan = whole;
    }
    return crs;
}

static void crs_close(struct crs *crs) {
    proj_destroy(crs->plan);
    proj_destroy(crs->vertical);
    proj_context_destroy(crs->context);
}

static double unit_of(const struct crs *crs, const PJ *part) {
    double metres = 0;
    PJ *axes = part ? proj_crs_get_coordinate_system(crs->context, part) : NULL;
    if (axes) {
        proj_cs_get_axis_info(crs->context, axes, 0, NULL, NULL, NULL, &metres, NULL, NULL, NULL);
    }
    proj_destroy(axes);
    return metres;
}

static bool is_mercator(const struct crs *crs) {
    const char *method = NULL;
    PJ *conversion = proj_crs_get_coordoperation(crs->context, crs->plan);
    if (conversion) {
        proj_coordoperation_get_method_info(crs->context, conversion, &method, NULL, NULL);
    }
    bool found = method && (starts_with(method, "Mercator") || strstr(method, "Pseudo Mercator"));
    proj_destroy(conversion);
    return found;
}

static enum projection_kind kind_of(const struct crs *crs) {
    switch (proj_get_type(crs->plan)) {
    case PJ_TYPE_GEOGRAPHIC_2D_CRS:
    case PJ_TYPE_GEOGRAPHIC_3D_CRS:
        return PROJECTION_DEGREES;
    case PJ_TYPE_PROJECTED_CRS:
        return is_mercator(crs) ? PROJECTION_MERCATOR : PROJECTION_TRUE_TO_SCALE;
    case PJ_TYPE_ENGINEERING_CRS:
        return PROJECTION_TRUE_TO_SCALE;
    default:
        return PROJECTION_UNKNOWN;
    }
}

static int epsg_code_of(const struct crs *crs) {
    enum { EQUIVALENT = 70 }; /* PROJ's confidence where only the names differ */
    int *confidence = NULL;
    int code = 0;
    PJ_OBJ_LIST *matches = proj_identify(crs->context, crs->plan, "EPSG", NULL, &confidence);
    if (matches && proj_list_get_count(matches) > 0 && confidence[0] > EQUIVALENT) {
        PJ *match = proj_list_get(crs->context, matches, 0);
        code = (int)strtol(proj_get_id_code(match, 0), NULL, 10);
        proj_destroy(match);
    }
    proj_list_destroy(matches);
    proj_int_list_destroy(confidence);
    return code;
}

struct projection_facts projection_study(const char *definition) {
    struct crs crs = crs_open(definition);
    struct projection_facts facts = {.kind = crs.plan ? kind_of(&crs) : PROJECTION_UNKNOWN,
                                     .vertical_unit = unit_of(&crs, crs.vertical)};
    if (facts.kind == PROJECTION_TRUE_TO_SCALE || facts.kind == PROJECTION_MERCATOR) {
        facts.unit = unit_of(&crs, crs.plan);
    }
    crs_close(&crs);
    return facts;
}

int projection_epsg_code(const char *definition) {
    struct crs crs = crs_open(definition);
    int code = crs.plan ? epsg_code_of(&crs) : 0;
    crs_close(&crs);
    return code;
}

struct vector projection_to_degrees(const char *definition, struct vector point) {
    struct crs crs = crs_open(definition);
    PJ *globe = crs.plan ? proj_crs_get_geodetic_crs(crs.context, crs.plan) : NULL;
    PJ *change =
        globe ? proj_create_crs_to_crs_from_pj(crs.context, crs.plan, globe, NULL, NULL) : NULL;
    PJ *east_first = change ? proj_normalize_for_visualization(crs.context, change) : NULL;
    struct vector degrees = {0, 0};
    if (east_first) {
        PJ_COORD result = proj_trans(east_first, PJ_FWD, proj_coord(point.x, point.y, 0, 0));
        degrees = (struct vector){result.xy.x, result.xy.y};
    }
    proj_destroy(east_first);
    proj_destroy(change);
    proj_destroy(globe);
    crs_close(&crs);
    return degrees;
}

char *projection_esri_text(const char *definition) {
    struct crs crs = crs_open(definition);
    const char *text = crs.plan ? proj_as_wkt(crs.context, crs.plan, PJ_WKT1_ESRI, NULL) : NULL;
    char *copy = text ? strdup(text) : NULL;
    crs_close(&crs);
    return copy;
}

const struct unit *unit_of_length(double metres) {
    static const char *const names[] = {"m", "ft", "usft", "mm", "cm", "km", "in", "yd"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const struct unit *unit = unit_named(names[i]);
        if (fabs(metres / unit_in_metres(unit) - 1) < 1e-7) {
            return unit;
        }
    }
    return NULL;
}

void projection_free(struct projection *projection) {
    free(projection->definition);
    free(projection->keys);
    free(projection->numbers);
    free(projection->words);
    *projection = (struct projection){0};
}
