#include "cli/drawing/draw.h"

#include "cli/drawing/cad.h"
#include "cli/drawing/sheet.h"
#include "options/output.h"

bool draw(const struct drawing_settings *settings, const struct subject *subject) {
    if (!settings->path) {
        return true;
    }
    struct output output = {0};
    struct diagnostics diagnostics = {0};
    bool drawn =
        output_open(&output, settings->path) &&
        print_diagnostics(&diagnostics,
                          settings->is_dxf
                              ? draw_cad(subject, settings->title, output.stream, &diagnostics)
                              : draw_sheet(subject, settings, output.stream, &diagnostics)) &&
        output_commit(&output);
    output_abandon(&output);
    return drawn;
}
