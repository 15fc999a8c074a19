#include "view/panel.h"

#include <glib.h>

enum { NAME_LETTERS = 11, BUTTON_PADDING = 2, KEY_LETTERS = 11, KEY_COLUMN = 26 };

/* In the heights of a letter. */
#define ROW_HEIGHT 1.2F
#define CARD_PADDING 0.6F
#define CARD_MARGIN 0.8F

static const struct rgba raised = {74, 90, 112, 255};
static const struct rgba knob = {90, 220, 240, 255};

struct panel_row *panel_add_row(struct view_panel *panel, struct panel_row row) {
    panel->row_count += panel->row_count < PANEL_ROWS;
    panel->rows[panel->row_count - 1] = row;
    return &panel->rows[panel->row_count - 1];
}

struct panel_row *panel_add(struct view_panel *panel, const char *name, struct rgba colour,
                            const char *format, ...) {
    struct panel_row row = {.name = name, .colour = colour};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(row.value, sizeof row.value, format, arguments);
    va_end(arguments);
    return panel_add_row(panel, row);
}

void panel_add_figure(struct view_panel *panel, const char *name, const char *figure,
                      const char *unit, bool is_bad) {
    panel_add(panel, name, is_bad ? panel_red : panel_bright, "%*s %s", panel->digits, figure,
              unit);
}

void panel_add_length(struct view_panel *panel, const char *name, trundle_q48 length,
                      const struct unit *unit, bool is_bad) {
    panel_add_figure(panel, name, wide_text(length, unit).text, unit->name, is_bad);
}

void panel_add_angle(struct view_panel *panel, const char *name, double radians, bool is_bad) {
    panel_add_figure(panel, name, fixed_text(radians * 180 / M_PI, 2).text, "deg", is_bad);
}

static vec2s card_size(vec2s letter, size_t letters, size_t rows) {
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

static vec2s cell_at(const struct pen *pen, vec2s origin, size_t letter, size_t row) {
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

void panel_measure(struct view_panel *panel, vec2s letter) {
    panel->corner = xy(0, 0);
    for (const struct panel_row *row = panel->rows; row < panel->rows + panel->row_count; row++) {
        const size_t name = row->name != NULL ? NAME_LETTERS : 0;
        panel->letters = MAX(panel->letters, name + strlen(row->value) + button_letters(row));
        panel->corner = glms_vec2_adds(card_size(letter, panel->letters, panel->row_count),
                                       roundf(CARD_MARGIN * letter.y));
    }
}

static void draw_row(struct view_panel *panel, const struct pen *pen, const struct panel_row *row,
                     vec2s left) {
    const vec2s letter = pen->letter;
    overlay_text(pen->flat, left, row->name != NULL ? row->name : "", panel_dim);
    overlay_text(pen->flat, cell_at(pen, left, row->name != NULL ? NAME_LETTERS : 0, 0), row->value,
                 row->colour);
    if (row->swatch.a != 0) {
        overlay_box(pen->flat, left, xy(3 * letter.x, letter.y), 2, row->swatch);
    }
    if (row->slide != NULL) {
        const vec2s size = xy((float)(panel->letters - 2) * letter.x, letter.y);
        const vec2s from = xy(left.x + letter.x, left.y + letter.y / 2);
        const vec2s at = xy(from.x + glm_clamp_zo(row->share) * size.x, from.y);
        overlay_line(pen->flat, from, xy(from.x + size.x, from.y), letter.y / 4, raised);
        overlay_disc(pen->flat, at, 0.42F * letter.y, knob);
        add_spot(panel, (struct panel_spot){xy(from.x, left.y), size, 0, row->slide});
    }
    vec2s corner = cell_at(pen, left, panel->letters + 1 - button_letters(row), 0);
    for (uint32_t i = 0; i < BUTTONS_A_ROW && row->buttons[i].label != NULL; i++) {
        const char *label = row->buttons[i].label;
        const vec2s size = xy((float)(strlen(label) + BUTTON_PADDING) * letter.x, letter.y + 1);
        overlay_box(pen->flat, corner, size, letter.y / 4, raised);
        overlay_text(pen->flat, xy(corner.x + letter.x, corner.y), label, panel_bright);
        add_spot(panel, (struct panel_spot){corner, size, row->buttons[i].key, NULL});
        corner.x += size.x + letter.x;
    }
}

void panel_draw(struct view_panel *panel, const struct pen *pen) {
    const vec2s size = card_size(pen->letter, panel->letters, panel->row_count);
    const vec2s origin = draw_card(pen, panel->corner, size);
    for (uint32_t i = 0; i < panel->row_count; i++) {
        draw_row(panel, pen, &panel->rows[i], cell_at(pen, origin, 0, i));
    }
    /* Last, so that it takes only the clicks that miss the others. */
    add_spot(panel, (struct panel_spot){glms_vec2_sub(panel->corner, size), size, 0, NULL});
}

/* A slider's knob overhangs its ends. */
const struct panel_spot *panel_spot_at(const struct view_panel *panel, vec2s pixel) {
    for (uint32_t i = 0; i < panel->spot_count; i++) {
        const struct panel_spot *spot = &panel->spots[i];
        const vec2s in = glms_vec2_sub(pixel, spot->corner);
        const float over = spot->slide != NULL ? spot->size.y / 2 : 0;
        if (in.x >= -over && in.x <= spot->size.x + over && in.y >= 0 && in.y <= spot->size.y) {
            return spot;
        }
    }
    return NULL;
}

/* In as many columns as fit. */
void panel_draw_keys(const struct key_binding *own, const struct pen *pen) {
    static const char *const common[][2] = {{"Space", "go, pause"},  {", .", "step"},
                                            {"PgUp PgDn", "speed"},  {"R", "reverse"},
                                            {"1 2 3", "camera"},     {"WASD, drag", "orbit"},
                                            {"- +, wheel", "zoom"},  {"Home", "start"},
                                            {"Backspace", "reset"},  {"X", "worst scrape"},
                                            {"Enter", "print view"}, {"P", "panel"},
                                            {"K", "these keys"},     {"Q", "quit"}};
    size_t count = COUNT(common);
    while (own[count - COUNT(common)].names != NULL) {
        count++;
    }
    const vec2s corner = glms_vec2_subs(xy((float)pen->view->width, (float)pen->view->height),
                                        roundf(CARD_MARGIN * pen->letter.y));
    const size_t room = (size_t)fmaxf(corner.x / pen->letter.x / (float)KEY_COLUMN, 1);
    const size_t rows = (count - 1) / room + 1;
    const size_t letters = ((count - 1) / rows + 1) * KEY_COLUMN - 2;
    const vec2s origin = draw_card(pen, corner, card_size(pen->letter, letters, rows));
    for (size_t i = 0; i < count; i++) {
        const bool is_own = i >= COUNT(common);
        const vec2s at = cell_at(pen, origin, i / rows * KEY_COLUMN, i % rows);
        overlay_text(pen->flat, at, is_own ? own->names : common[i][0], panel_amber);
        overlay_text(pen->flat, cell_at(pen, at, KEY_LETTERS, 0),
                     is_own ? (own++)->does : common[i][1], panel_bright);
    }
}
