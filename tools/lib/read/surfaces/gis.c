/* Loading the module that holds GDAL, and coordinate systems by way of it. */
#include "lib/base/array.h"
#include "lib/base/text.h"
#include "lib/read/surfaces/readers.h"

#include <dlfcn.h>
#include <glib.h>
#include <libgen.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_SYSTEM_BYTES = 1 << 16 };

#define HOW_TO_ADD "install the package trundle-gis, or install libgdal-dev and build trundle again"

/* From the folder of the program, or of the shared library, that this code is part of. */
static const char *const module_folders[] = {"../lib/trundle", ".", "../../../trundle"};

static bool find_module(char path[PATH_MAX]) {
    Dl_info symbol;
    struct link_map *self = NULL;
    char own[PATH_MAX];
    if (!dladdr1(module_folders, &symbol, (void **)&self, RTLD_DL_LINKMAP) ||
        !realpath(*self->l_name ? self->l_name : "/proc/self/exe", own)) {
        return false;
    }
    const char *folder = dirname(own);
    for (size_t i = 0; i < COUNT_OF(module_folders); i++) {
        if (snprintf(path, PATH_MAX, "%s/%s/" GIS_MODULE, folder, module_folders[i]) < PATH_MAX &&
            access(path, F_OK) == 0) {
            return true;
        }
    }
    return false;
}

/* It is never unloaded, so a second call only finds it again. */
const struct gis *gis_load(const char *file, struct diagnostics *diagnostics) {
    char path[PATH_MAX];
    bool is_found = find_module(path);
    void *module = is_found ? dlopen(path, RTLD_LAZY) : NULL;
    const struct gis *gis = module ? dlsym(module, "trundle_gis") : NULL;
    if (!gis) {
        diag_add(diagnostics, SEVERITY_ERROR, file, 0, "this needs GDAL (%s); " HOW_TO_ADD,
                 is_found ? dlerror() : "trundle's module for it is not here");
    }
    return gis;
}

bool gis_tell(bool is_done, const struct gis_report *report, const char *file,
              struct diagnostics *diagnostics) {
    if (is_done && *report->warning) {
        diag_warn_at(diagnostics, file, 0, "%s", report->warning);
    }
    return is_done || diag_fail_at(diagnostics, file, 0, "%s",
                                   *report->error ? report->error : "GDAL failed on it");
}

const struct gis *gis_load_for(struct source *source, struct gis_file *file,
                               struct diagnostics *diagnostics) {
    const char *path = source_path(source);
    bool read = path || source_read_all(source, GIS_MAX_BYTES_IN_MEMORY, diagnostics);
    *file = (struct gis_file){path, source->bytes, .size = source->size};
    return read ? gis_load(source->name, diagnostics) : NULL;
}

/* ---- Files beside a file ---- */

bool has_sidecar(const struct source *source, const char *addition) {
    g_autofree char *path = g_strconcat(source->name, addition, NULL);
    return source_path(source) && access(path, F_OK) == 0;
}

bool find_prj(const char *path, char prj[PATH_MAX]) {
    snprintf(prj, PATH_MAX, "%.*s.PRJ", path_stem_length(path), path);
    if (access(prj, F_OK) != 0) {
        snprintf(prj, PATH_MAX, "%.*s.prj", path_stem_length(path), path);
    }
    return access(prj, F_OK) == 0;
}

/* Leaves the text empty if there is no such file. */
static bool read_prj(const char *path, char *text, struct diagnostics *diagnostics) {
    char prj[PATH_MAX];
    struct source source;
    struct lines lines = {0};
    if (!path || !find_prj(path, prj)) {
        return true;
    }
    bool read =
        source_open(&source, prj, diagnostics) && lines_open(&lines, &source, NULL, diagnostics);
    for (char *line = NULL; read && lines.number < 1000 && (line = lines_next(&lines));) {
        text_append(text, MAX_SYSTEM_BYTES, "%s\n", trimmed(line));
    }
    lines_close(&lines);
    source_close(&source);
    return read && !lines.failed;
}

/* ---- Coordinate systems ---- */

bool system_read(struct gis_system *system, const struct system_claim *claim, const char *file,
                 struct diagnostics *diagnostics) {
    char beside[MAX_SYSTEM_BYTES] = "";
    if (!claim->text && !read_prj(claim->beside, beside, diagnostics)) {
        return false;
    }
    const char *text = claim->text ? claim->text : beside;
    text = !*text && claim->has_longitudes ? "EPSG:4326" : text;
    if (!*text) {
        return true;
    }
    char module[PATH_MAX];
    if (claim->text && claim->unit && !find_module(module)) {
        /* LandXML, whose own unit is nearly always a true length. */
        diag_warn_at(diagnostics, file, 0,
                     "without GDAL, its coordinate system is not read, and its lengths are taken "
                     "as true; " HOW_TO_ADD);
        return true;
    }
    const struct gis *gis = gis_load(file, diagnostics);
    double unit = claim->unit ? unit_in_metres(claim->unit) : 0;
    return gis && (gis->study_system(text, unit, system) || claim->may_be_unknown ||
                   diag_fail_at(diagnostics, file, 0,
                                "%s is not understood; mend it, or for a surface say what its "
                                "numbers count, as in {units} m",
                                claim->text ? "its coordinate system" : "the .prj file beside it"));
}

/* The module is there, since it read them. */
bool systems_agree(const struct gis_system *one, const struct gis_system *other) {
    const struct gis *gis = gis_load(NULL, &(struct diagnostics){.note_count = 0});
    return gis && gis->is_same_system(one->text, other->text);
}

bool system_move_points(const char *from, const char *to, struct vector3 *points, size_t count,
                        const char *file, struct diagnostics *diagnostics) {
    const struct gis *gis = gis_load(file, diagnostics);
    struct gis_report report = {0};
    return gis &&
           gis_tell(gis->move_points(from, to, points, count, &report), &report, file, diagnostics);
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
