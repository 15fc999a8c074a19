/* Usage: print-shapes FILE
 * Prints a line for each shape that is read: its layer, then east and north of each point. */
#include "lib/read/format.h"
#include "lib/read/surface.h"

int main(int argc, char **argv) {
    struct diagnostics diagnostics = {0};
    const struct read_options options = {0};
    struct shapes shapes = {.file = "input", .options = &options, .diagnostics = &diagnostics};
    struct source source;
    if (argc != 2 || !source_open(&source, argv[1], &diagnostics)) {
        return 2;
    }
    const bool is_read = shapes_read(&source, &shapes);
    for (size_t i = 0; is_read && i < shapes.count; i++) {
        const struct shape *shape = &shapes.items[i];
        printf("%s", shapes.layers[shape->layer].name);
        for (size_t j = 0; j < shape->count + (shape->kind == FEATURE_AREA); j++) {
            const struct vector3 point = shapes.points[shape->first + j % shape->count];
            printf(" %.6f %.6f", point.x, point.y);
        }
        putchar('\n');
    }
    fputs(diagnostics.error, stderr);
    shapes_free(&shapes);
    source_close(&source);
    return !is_read;
}
