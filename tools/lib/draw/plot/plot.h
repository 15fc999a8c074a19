/* Charts and drawings through Cairo and Pango, as SVG, PNG or PDF.
 *
 * Open a figure, add a panel, draw in it in the data's own units, add the next panel, and close the
 * figure. Places on the figure are in points (1/72 in) from its top left. Text is UTF-8, in any
 * script that has a font, and is only ever drawn, so it may come from a user. Errors are kept until
 * plot_close. */
#ifndef TRUNDLE_PLOT_PLOT_H
#define TRUNDLE_PLOT_PLOT_H

#include "lib/draw/plot/figure.h"
#include "lib/draw/plot/image.h"
#include "lib/draw/plot/marks.h"
#include "lib/draw/plot/panel.h"
#include "lib/draw/plot/paper.h"
#include "lib/draw/plot/style.h"
#include "lib/draw/plot/text.h"

#endif
