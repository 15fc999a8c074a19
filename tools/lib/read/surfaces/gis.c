/* Loading the module that holds GDAL, and coordinate systems by way of it. */
#include "lib/base/array.h"
#include "lib/base/text.h"
#include "lib/read/source.h"
#include "lib/read/surfaces/readers.h"

#include <dlfcn.h>
#include <libgen.h>
#include <limits.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_PIPED_BYTES = 1 << 30, MAX_SYSTEM_BYTES = 1 << 16 };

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

static bool is_plain_file(const struct source *source) {
    struct stat file;
    return source->owned && stat(source->name, &file) == 0 && S_ISREG(file.st_mode);
}

bool gis_file_of(struct source *source, struct gis_file *file, struct diagnostics *diagnostics) {
    bool is_plain = is_plain_file(source);
    bool read = is_plain || source_read_all(source, MAX_PIPED_BYTES, diagnostics);
    *file = (struct gis_file){is_plain ? source->name : NULL, source->bytes, source->size};
    return read;
}

bool has_sidecar(const struct source *source, const char *addition) {
    char path[PATH_MAX];
    return snprintf(path, sizeof path, "%s%s", source->name, addition) < PATH_MAX &&
           is_plain_file(source) && access(path, F_OK) == 0;
}

static bool find_prj(const struct source *source, char path[PATH_MAX]) {
    const char *dot = strrchr(source->name, '.');
    size_t stem = dot && !strchr(dot, '/') ? (size_t)(dot - source->name) : strlen(source->name);
    for (int is_upper = 0; is_upper < 2 && is_plain_file(source); is_upper++) {
        snprintf(path, PATH_MAX, "%.*s.%s", (int)stem, source->name, is_upper ? "PRJ" : "prj");
        if (access(path, F_OK) == 0) {
            return true;
        }
    }
    return false;
}

bool has_prj(const struct source *source) {
    char path[PATH_MAX];
    return find_prj(source, path);
}

/* Leaves the text empty if there is no such file. */
static bool read_prj(const struct source *source, char *text, struct diagnostics *diagnostics) {
    char path[PATH_MAX];
    struct source beside;
    struct lines lines = {0};
    if (!find_prj(source, path)) {
        return true;
    }
    bool read = source_open(&beside, path, diagnostics) && lines_open(&lines, &beside, diagnostics);
    for (char *line = NULL; read && lines.number < 1000 && (line = lines_next(&lines));) {
        text_append(text, MAX_SYSTEM_BYTES, "%s\n", trimmed(line));
    }
    read = read && !lines.failed;
    lines_close(&lines);
    source_close(&beside);
    return read;
}

bool system_read(struct gis_system *system, const struct system_claim *claim, const char *file,
                 struct diagnostics *diagnostics) {
    char *beside = calloc(MAX_SYSTEM_BYTES, 1);
    bool read = (beside || diag_no_memory(diagnostics)) &&
                (claim->text || !claim->source || read_prj(claim->source, beside, diagnostics));
    const char *text = claim->text ? claim->text : beside;
    char module[PATH_MAX];
    if (read && *text && claim->text && claim->unit && !find_module(module)) {
        /* LandXML, whose own unit is nearly always a true length. */
        diag_warn_at(diagnostics, file, 0,
                     "without GDAL, its coordinate system is not read, and its lengths are taken "
                     "as true; " HOW_TO_ADD);
    } else if (read && *text) {
        const struct gis *gis = gis_load(file, diagnostics);
        struct gis_report report = {"", ""};
        double unit = claim->unit ? unit_in_metres(claim->unit) : 0;
        read = gis &&
               (gis->study_system(text, unit, system, &report) || claim->may_be_unknown ||
                diag_fail_at(diagnostics, file, 0,
                             "%s is not understood; mend it, or for a surface say what its "
                             "numbers count, as in {units} m",
                             claim->text ? "its coordinate system" : "the .prj file beside it"));
    }
    free(beside);
    return read;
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
