#include "gfx/font.h"

#include <fcntl.h>
#include <math.h>
#include <stb_easy_font.h>
#include <stb_truetype.h>
#include <stdbool.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* Debian's place, Fedora's and Arch's. */
static const char *const font_files[] = {
    "/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf",
    "/usr/share/fonts/dejavu-sans-mono-fonts/DejaVuSansMono.ttf",
    "/usr/share/fonts/TTF/DejaVuSansMono.ttf"};

/* Cells lie this far apart, for letters that lean out of theirs. */
enum { GAP = 4 };

int32_t font_left(const struct font *self, int32_t character) {
    return GAP + (character - FONT_FIRST) % FONT_COLUMNS * (self->width + GAP);
}

int32_t font_top(const struct font *self, int32_t character) {
    return GAP + (character - FONT_FIRST) / FONT_COLUMNS * (self->height + GAP);
}

static uint8_t *pixel_of(struct font *self, int32_t character, int32_t x, int32_t y) {
    return &self->pixels[(font_top(self, character) + y) * FONT_SIDE + font_left(self, character) +
                         x];
}

static void fill(struct font *self, int32_t character, int32_t left, int32_t top, int32_t right,
                 int32_t bottom) {
    for (int32_t y = top; y < bottom; y++) {
        memset(pixel_of(self, character, left, y), UINT8_MAX, (size_t)(right - left));
    }
}

static void draw_outlines(struct font *self, const stbtt_fontinfo *face) {
    const float scale = stbtt_ScaleForPixelHeight(face, (float)self->height);
    int ascent = 0;
    stbtt_GetFontVMetrics(face, &ascent, NULL, NULL);
    for (int32_t character = FONT_FIRST; character < FONT_SOLID; character++) {
        int left = 0;
        int top = 0;
        int right = 0;
        int bottom = 0;
        stbtt_GetCodepointBitmapBox(face, character, scale, scale, &left, &top, &right, &bottom);
        uint8_t *corner =
            pixel_of(self, character, left, top + (int32_t)lroundf((float)ascent * scale));
        stbtt_MakeCodepointBitmap(face, corner, right - left, bottom - top, FONT_SIDE, scale, scale,
                                  character);
    }
}

static bool draw_from_file(struct font *self, const char *path) {
    struct stat about;
    void *bytes = MAP_FAILED;
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return false;
    }
    if (fstat(file, &about) == 0) {
        bytes = mmap(NULL, (size_t)about.st_size, PROT_READ, MAP_PRIVATE, file, 0);
    }
    close(file);
    if (bytes == MAP_FAILED) {
        return false;
    }
    stbtt_fontinfo face;
    const bool readable = stbtt_InitFont(&face, bytes, 0) != 0;
    if (readable) {
        draw_outlines(self, &face);
    }
    munmap(bytes, (size_t)about.st_size);
    return readable;
}

static void draw_strokes(struct font *self, int32_t character) {
    struct {
        float x, y, z;
        uint8_t colour[4];
    } corners[128];
    char text[] = {(char)character, '\0'};
    const int32_t zoom = self->width < 14 ? 1 : self->width / 7;
    const int32_t left = (self->width - zoom * (stb_easy_font_width(text) - 1)) / 2;
    const int32_t top = (self->height - zoom * 9) / 2;
    const int quads = stb_easy_font_print(0, 0, text, NULL, corners, sizeof corners);
    for (int i = 0; i < 4 * quads; i += 4) {
        fill(self, character, left + zoom * (int32_t)corners[i].x,
             top + zoom * (int32_t)corners[i].y, left + zoom * (int32_t)corners[i + 2].x,
             top + zoom * (int32_t)corners[i + 2].y);
    }
}

void font_bake(struct font *self, int32_t height) {
    memset(self->pixels, 0, sizeof self->pixels);
    self->height = height;
    self->width = (int32_t)lroundf(0.53F * (float)height);
    fill(self, FONT_SOLID, 0, 0, self->width, height);
    for (size_t i = 0; i < sizeof font_files / sizeof font_files[0]; i++) {
        if (draw_from_file(self, font_files[i])) {
            return;
        }
    }
    for (int32_t character = FONT_FIRST; character < FONT_SOLID; character++) {
        draw_strokes(self, character);
    }
}
