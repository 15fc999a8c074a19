/* What is drawn over the picture. */
#ifndef VIEW_PANEL_H
#define VIEW_PANEL_H

#include "display/display.h"
#include "gfx/overlay.h"
#include "lib/check/phrase.h"
#include "render/lens.h"

struct viewer;

/* ---- pen.c: lines and labels at places in the world, which are metres from the anchor ---- */

static const struct rgba ink = {28, 34, 44, 255};
static const struct rgba colour_contact = {0, 200, 90, 255};
static const struct rgba colour_scrape = {235, 20, 30, 255};

struct pen {
    struct overlay *flat;
    const struct lens *view;
    mat4s to_clip;
    float z;        /* of the upright plane in which it draws */
    vec2s letter;   /* pixels */
    vec2s panel;    /* its bottom right corner, which labels keep clear of */
    vec3s tags[16]; /* as they do of each other: the corner and the width of each */
    uint32_t tag_count, captions;
};

/* Sets the size of text that suits a picture, and returns that of one letter. */
vec2s pen_choose_letters(struct overlay *flat, struct display_size size);

vec2s pen_place(const struct pen *pen, trundle_point point);

/* Moves the pen's plane to a point, and returns where in the plane that is. */
vec2s pen_move_to(struct pen *pen, trundle_point3 point);

/* Widths count pixels at the usual size of text, and grow with it. */
void pen_line(const struct pen *pen, vec2s from, vec2s to, float width, struct rgba colour);
void pen_circle(const struct pen *pen, vec2s middle, float radius, float width, struct rgba colour);
void pen_dot(const struct pen *pen, vec2s at, struct rgba colour);

/* On a white tag, with a leader. `away` counts letter heights, right and down. */
void pen_label(struct pen *pen, vec2s at, vec2s away, const char *text, struct rgba colour);

/* Says how deep an underside is in the ground there. */
void pen_scrape(struct pen *pen, vec2s at, q16 clearance, const struct unit *unit);

/* At the top right of the screen, each below the last. A long one takes several lines. */
void pen_caption(struct pen *pen, struct phrase words, struct rgba colour);

/* An arrow for the mouse, at a pixel. */
void pen_pointer(const struct pen *pen, vec2s pixel);

/* ---- panel.c: the card of figures, sliders and buttons, and the list of keys ---- */

enum { PANEL_ROWS = 36, PANEL_SPOTS = 24, BUTTONS_A_ROW = 3 };

static const struct rgba panel_card = {30, 38, 50, 255};
static const struct rgba panel_dim = {160, 178, 198, 255};
static const struct rgba panel_bright = {244, 247, 250, 255};
static const struct rgba panel_amber = {255, 196, 84, 255};
static const struct rgba panel_red = {255, 120, 110, 255};

/* A button does what its key does. */
struct panel_button {
    const char *label; /* NULL ends a row */
    int32_t key;
};

/* Any part may be left out. */
struct panel_row {
    const char *name;
    char value[96];
    struct rgba colour;                                /* of the value */
    struct rgba swatch;                                /* at the left */
    struct panel_button buttons[BUTTONS_A_ROW];        /* at the right */
    void (*slide)(struct viewer *viewer, float share); /* makes the row a slider */
    float share;                                       /* where that stands, from 0 to 1 */
};

/* Where a button or a slider was drawn, or with neither, the card behind them. */
struct panel_spot {
    vec2s corner, size;
    int32_t key;
    void (*slide)(struct viewer *viewer, float share);
};

/* Start from zero, and zero the two counts for each frame. */
struct view_panel {
    int digits;     /* the letters that figures take, so that their ends line up */
    size_t letters; /* across. It never shrinks, or the picture would jump as figures change */
    vec2s corner;   /* at the bottom right; 0 if it has no rows */
    struct panel_row rows[PANEL_ROWS];
    struct panel_spot spots[PANEL_SPOTS];
    uint32_t row_count, spot_count;
};

/* A world's key, or a pair that work opposite ways: 1 for the first and -1 for the second. With
 * neither function, the world looks at whether they are held. */
struct key_binding {
    const char *names, *does; /* NULL ends a list */
    int32_t keys[2];
    void (*act)(struct viewer *viewer);
    void (*step)(struct viewer *viewer, int32_t way);
    bool repeats; /* it acts again while it is held */
};

/* The first two return the row, for the caller to add to. A bad figure is red. */
struct panel_row *panel_add_row(struct view_panel *panel, struct panel_row row);
struct panel_row *panel_add(struct view_panel *panel, const char *name, struct rgba colour,
                            const char *format, ...) PRINTF_LIKE(4);
void panel_add_figure(struct view_panel *panel, const char *name, const char *figure,
                      const char *unit, bool is_bad);
void panel_add_length(struct view_panel *panel, const char *name, trundle_q48 length,
                      const struct unit *unit, bool is_bad);
void panel_add_angle(struct view_panel *panel, const char *name, double radians, bool is_bad);

/* Once it has its rows, and before it is drawn. */
void panel_measure(struct view_panel *panel, vec2s letter);
void panel_draw(struct view_panel *panel, const struct pen *pen);

/* Those of every world, and then its own. */
void panel_draw_keys(const struct key_binding *own, const struct pen *pen);

/* What was drawn at a pixel, or NULL if that is off the card. */
const struct panel_spot *panel_spot_at(const struct view_panel *panel, vec2s pixel);

#endif
