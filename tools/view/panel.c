#include "view/panel.h"

#include <stdarg.h>
#include <string.h>
#include <sys/param.h>

enum { NAME_LETTERS = 11, COLUMN_GAP = 3, BUTTON_PADDING = 2, MOST_KEYS = 32 };

static const struct rgba raised = {74, 90, 112, 255};
static const struct rgba knob = {90, 220, 240, 255};

static struct panel_row *add_row(struct view_panel *panel, const char *name) {
    panel->row_count += panel->row_count < PANEL_ROWS;
    struct panel_row *row = &panel->rows[panel->row_count - 1];
    *row = (struct panel_row){.name = name, .colour = panel_bright};
    return row;
}

struct panel_row *panel_add(struct view_panel *panel, const char *name, const char *format, ...) {
    struct panel_row *row = add_row(panel, name);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(row->value, sizeof row->value, format, arguments);
    va_end(arguments);
    return row;
}

void panel_add_slider(struct view_panel *panel, int32_t slider, float share) {
    struct panel_row *row = add_row(panel, "");
    row->slider = slider;
    row->share = glm_clamp_zo(share);
}

void panel_add_swatch(struct view_panel *panel, struct rgba colour, const char *meaning) {
    panel_add(panel, "", "    %s", meaning)->swatch = colour;
}

void panel_add_buttons(struct view_panel *panel, const struct panel_button buttons[BUTTONS_A_ROW]) {
    struct panel_row *row = add_row(panel, "");
    memcpy(row->buttons, buttons, sizeof row->buttons);
}

/* In the heights of a letter. */
#define ROW_HEIGHT 1.2F
#define CARD_PADDING 0.6F
#define CARD_MARGIN 0.8F

static vec2s card_size(vec2s letter, size_t letters, uint32_t rows) {
    const float padding = roundf(CARD_PADDING * letter.y);
    return xy((float)letters * letter.x + 2 * padding,
              (float)(rows - 1) * roundf(ROW_HEIGHT * letter.y) + letter.y + 2 * padding);
}

/* Given its bottom right corner. Returns where its text starts. */
static vec2s draw_card(const struct pen *pen, vec2s corner, vec2s size) {
    const float padding = roundf(CARD_PADDING * pen->letter.y);
    overlay_box(pen->flat, glms_vec2_sub(corner, size), size, padding, panel_card);
    return glms_vec2_adds(glms_vec2_sub(corner, size), padding);
}

static vec2s cell_at(const struct pen *pen, vec2s origin, size_t letter, uint32_t row) {
    return xy(origin.x + (float)letter * pen->letter.x,
              origin.y + (float)row * roundf(ROW_HEIGHT * pen->letter.y));
}

static void add_spot(struct view_panel *panel, struct panel_spot spot) {
    if (panel->spot_count < PANEL_SPOTS) {
        panel->spots[panel->spot_count++] = spot;
    }
}

/* Each is followed by a space. */
static size_t button_letters(const struct panel_row *row) {
    size_t letters = 0;
    for (uint32_t i = 0; i < BUTTONS_A_ROW && row->buttons[i].label != NULL; i++) {
        letters += strlen(row->buttons[i].label) + BUTTON_PADDING + 1;
    }
    return letters;
}

static void draw_buttons(struct view_panel *panel, const struct pen *pen,
                         const struct panel_row *row, vec2s corner) {
    for (uint32_t i = 0; i < BUTTONS_A_ROW && row->buttons[i].label != NULL; i++) {
        const struct panel_button *button = &row->buttons[i];
        const vec2s size =
            xy((float)(strlen(button->label) + BUTTON_PADDING) * pen->letter.x, pen->letter.y + 1);
        overlay_box(pen->flat, corner, size, pen->letter.y / 4, raised);
        overlay_text(pen->flat, xy(corner.x + pen->letter.x, corner.y), button->label,
                     panel_bright);
        add_spot(panel, (struct panel_spot){corner, size, button->key, 0});
        corner.x += size.x + pen->letter.x;
    }
}

static void draw_slider(struct view_panel *panel, const struct pen *pen,
                        const struct panel_row *row, vec2s corner, float width) {
    const vec2s from = xy(corner.x, corner.y + pen->letter.y / 2);
    const vec2s to = xy(from.x + width, from.y);
    overlay_line(pen->flat, from, to, pen->letter.y / 4, raised);
    overlay_disc(pen->flat, glms_vec2_lerp(from, to, row->share), 0.42F * pen->letter.y, knob);
    add_spot(panel, (struct panel_spot){corner, xy(width, pen->letter.y), 0, row->slider});
}

static size_t name_letters(const struct panel_row *row) {
    return row->name[0] != '\0' ? NAME_LETTERS : 0;
}

void panel_measure(struct view_panel *panel, vec2s letter) {
    for (const struct panel_row *row = panel->rows; row < panel->rows + panel->row_count; row++) {
        panel->letters =
            MAX(panel->letters, name_letters(row) + strlen(row->value) + button_letters(row));
    }
    panel->corner = panel->row_count == 0
                        ? xy(0, 0)
                        : glms_vec2_adds(card_size(letter, panel->letters, panel->row_count),
                                         roundf(CARD_MARGIN * letter.y));
}

void panel_draw(struct view_panel *panel, const struct pen *pen) {
    const size_t letters = panel->letters;
    const vec2s size = card_size(pen->letter, letters, panel->row_count);
    const vec2s origin = draw_card(pen, panel->corner, size);
    for (uint32_t i = 0; i < panel->row_count; i++) {
        const struct panel_row *row = &panel->rows[i];
        overlay_text(pen->flat, cell_at(pen, origin, 0, i), row->name, panel_dim);
        overlay_text(pen->flat, cell_at(pen, origin, name_letters(row), i), row->value,
                     row->colour);
        draw_buttons(panel, pen, row, cell_at(pen, origin, letters + 1 - button_letters(row), i));
        if (row->swatch.a != 0) {
            overlay_box(pen->flat, cell_at(pen, origin, 0, i), xy(3 * pen->letter.x, pen->letter.y),
                        2, row->swatch);
        }
        if (row->slider != 0) {
            draw_slider(panel, pen, row, cell_at(pen, origin, 1, i),
                        (float)(letters - 2) * pen->letter.x);
        }
    }
    /* Last, so that it takes only the clicks that miss the others. */
    add_spot(panel,
             (struct panel_spot){.corner = glms_vec2_sub(panel->corner, size), .size = size});
}

/* A slider's knob overhangs its ends. */
const struct panel_spot *panel_spot_at(const struct view_panel *panel, vec2s pixel) {
    for (const struct panel_spot *spot = panel->spots; spot < panel->spots + panel->spot_count;
         spot++) {
        const vec2s in = glms_vec2_sub(pixel, spot->corner);
        const float overhang = spot->slider != 0 ? spot->size.y / 2 : 0;
        if (in.x >= -overhang && in.x <= spot->size.x + overhang && in.y >= 0 &&
            in.y <= spot->size.y) {
            return spot;
        }
    }
    return NULL;
}

/* Returns how many letters wide the list is in columns of `rows`, and draws it if there is an
 * origin. */
static size_t lay_out_keys(const struct key_help *keys, const struct pen *pen, uint32_t rows,
                           const vec2s *origin) {
    size_t letter = 0;
    while (keys->keys != NULL) {
        size_t widths[2] = {0, 0};
        uint32_t count = 0;
        for (; count < rows && keys[count].keys != NULL; count++) {
            widths[0] = MAX(widths[0], strlen(keys[count].keys) + 1);
            widths[1] = MAX(widths[1], strlen(keys[count].does) + COLUMN_GAP);
        }
        for (uint32_t row = 0; origin != NULL && row < count; row++) {
            overlay_text(pen->flat, cell_at(pen, *origin, letter, row), keys[row].keys,
                         panel_amber);
            overlay_text(pen->flat, cell_at(pen, *origin, letter + widths[0], row), keys[row].does,
                         panel_bright);
        }
        letter += widths[0] + widths[1];
        keys += count;
    }
    return letter - COLUMN_GAP;
}

/* In as few rows as fit. */
void panel_draw_keys(const struct key_binding *own, const struct pen *pen) {
    struct key_help keys[MOST_KEYS + 1] = {{"Space", "go, pause"},  {", .", "step"},
                                           {"PgUp PgDn", "speed"},  {"R", "reverse"},
                                           {"1 2 3", "camera"},     {"WASD, drag", "orbit"},
                                           {"- +, wheel", "zoom"},  {"Home", "start"},
                                           {"Backspace", "reset"},  {"X", "worst scrape"},
                                           {"Enter", "print view"}, {"P", "panel"},
                                           {"K", "these keys"},     {"Q", "quit"}};
    for (uint32_t i = 0; i < MOST_KEYS; i++) {
        keys[i] = keys[i].keys == NULL && own->help.keys != NULL ? (own++)->help : keys[i];
    }
    const float room = (float)pen->view->width - 3 * pen->letter.y;
    uint32_t rows = 1;
    while (keys[rows].keys != NULL &&
           (float)lay_out_keys(keys, pen, rows, NULL) * pen->letter.x > room) {
        rows++;
    }
    const vec2s corner = glms_vec2_subs(xy((float)pen->view->width, (float)pen->view->height),
                                        roundf(CARD_MARGIN * pen->letter.y));
    const vec2s origin =
        draw_card(pen, corner, card_size(pen->letter, lay_out_keys(keys, pen, rows, NULL), rows));
    lay_out_keys(keys, pen, rows, &origin);
}
