#include "lib/draw/plot/image.h"

#include "lib/draw/plot/canvas.h"

void plot_image(struct plot_figure *figure, struct plot_box box, const struct plot_image *image) {
    cairo_t *cairo = figure->cairo;
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (unsigned char *)image->pixels, CAIRO_FORMAT_RGB24, (int)image->width, (int)image->height,
        (int)(image->width * sizeof *image->pixels));
    cairo_save(cairo);
    cairo_translate(cairo, box.left, box.top);
    cairo_scale(cairo, box.width / (double)image->width, box.height / (double)image->height);
    cairo_set_source_surface(cairo, surface, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cairo), CAIRO_FILTER_NEAREST);
    cairo_paint(cairo);
    cairo_restore(cairo);
    cairo_surface_finish(surface); /* a page that still needs the pixels copies them now */
    cairo_surface_destroy(surface);
}
