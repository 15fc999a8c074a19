/* A GIF has one set of 255 colours for all its frames, so that nothing flickers. To choose them,
 * the box of colours with the most spread is cut at its mean, until there are enough boxes. */
#include "view/viewer.h"

#include <cgif.h>
#include <stdlib.h>

/* Colours are counted in a cube of cells. The GIF's 256th colour is for transparency. */
enum { PALETTE_COLOURS = 255, PALETTE_BITS = 6, PALETTE_CELLS = 1 << 3 * PALETTE_BITS };

enum { CHANNELS = 3, DROPPED_BITS = 8 - PALETTE_BITS };

struct gif {
    CGIF_Config config;
    CGIF *encoder;
    uint8_t colours[PALETTE_COLOURS][CHANNELS];

    uint32_t counts[PALETTE_CELLS];
    uint32_t used[PALETTE_CELLS];   /* the cells that were counted, box by box */
    uint8_t nearest[PALETTE_CELLS]; /* a colour's index plus 1, once it has been looked up */
    uint8_t indices[];              /* of one frame */
};

struct colour_box {
    uint32_t first, end; /* in `used` */
    double mean[CHANNELS];
    double spread; /* the weighted sum of squares along its widest channel */
    uint32_t widest;
};

static uint32_t cell_of(int32_t red, int32_t green, int32_t blue) {
    const int32_t levels[] = {red, green, blue};
    uint32_t cell = 0;
    for (uint32_t i = 0; i < CHANNELS; i++) {
        const int32_t level = levels[i] < 0 ? 0 : levels[i] > UINT8_MAX ? UINT8_MAX : levels[i];
        cell |= (uint32_t)level >> DROPPED_BITS << PALETTE_BITS * i;
    }
    return cell;
}

static int32_t level_of(uint32_t cell, uint32_t channel) {
    const uint32_t step = cell >> PALETTE_BITS * channel & ((1U << PALETTE_BITS) - 1);
    return (int32_t)(step << DROPPED_BITS | 1U << (DROPPED_BITS - 1));
}

void gif_sample(struct gif *gif, const struct rgba *pixels) {
    for (size_t i = 0; i < (size_t)gif->config.width * gif->config.height; i++) {
        gif->counts[cell_of(pixels[i].r, pixels[i].g, pixels[i].b)]++;
    }
}

static struct colour_box measure(const struct gif *gif, uint32_t first, uint32_t end) {
    struct colour_box box = {.first = first, .end = end};
    for (uint32_t channel = 0; channel < CHANNELS && first < end; channel++) {
        double total = 0;
        double sum = 0;
        double squares = 0;
        for (uint32_t i = first; i < end; i++) {
            /* A root of the count, so that a wide sky leaves some colours for small lamps. */
            const double weight = pow(gif->counts[gif->used[i]], 0.7);
            const double level = level_of(gif->used[i], channel);
            total += weight;
            sum += weight * level;
            squares += weight * level * level;
        }
        box.mean[channel] = sum / total;
        if (end - first > 1 && squares - sum * box.mean[channel] > box.spread) {
            box.spread = squares - sum * box.mean[channel];
            box.widest = channel;
        }
    }
    return box;
}

/* Moves the cells below the mean to the front, and returns where the rest begin. */
static uint32_t split(struct gif *gif, const struct colour_box *box) {
    uint32_t middle = box->first;
    for (uint32_t i = box->first; i < box->end; i++) {
        const uint32_t cell = gif->used[i];
        if (level_of(cell, box->widest) < box->mean[box->widest]) {
            gif->used[i] = gif->used[middle];
            gif->used[middle++] = cell;
        }
    }
    return middle;
}

static void palette_choose(struct gif *gif) {
    uint32_t used = 0;
    for (uint32_t cell = 0; cell < PALETTE_CELLS; cell++) {
        if (gif->counts[cell] > 0) {
            gif->used[used++] = cell;
        }
    }
    struct colour_box boxes[PALETTE_COLOURS] = {measure(gif, 0, used)};
    for (uint32_t count = 1; count < PALETTE_COLOURS; count++) {
        struct colour_box *worst = boxes;
        for (uint32_t i = 1; i < count; i++) {
            worst = boxes[i].spread > worst->spread ? &boxes[i] : worst;
        }
        if (worst->spread > 0) {
            const uint32_t middle = split(gif, worst);
            boxes[count] = measure(gif, middle, worst->end);
            *worst = measure(gif, worst->first, middle);
        }
    }
    for (uint32_t i = 0; i < PALETTE_COLOURS * CHANNELS; i++) {
        gif->colours[i / CHANNELS][i % CHANNELS] =
            (uint8_t)lround(boxes[i / CHANNELS].mean[i % CHANNELS]);
    }
}

static uint8_t find_nearest(const struct gif *gif, uint32_t cell) {
    int32_t least = INT32_MAX;
    uint32_t best = 0;
    for (uint32_t i = 0; i < PALETTE_COLOURS; i++) {
        int32_t distance = 0;
        for (uint32_t channel = 0; channel < CHANNELS; channel++) {
            const int32_t off = level_of(cell, channel) - gif->colours[i][channel];
            distance += off * off;
        }
        if (distance < least) {
            least = distance;
            best = i;
        }
    }
    return (uint8_t)best;
}

/* Dithered in a fixed pattern. The pixels start at the bottom row, and the indices at the top. */
static void palette_map(struct gif *gif, const struct rgba *pixels, size_t width, size_t height) {
    static const int32_t dither[2][2] = {{-2, 1}, {2, -1}};
    for (size_t y = 0; y < height; y++) {
        for (size_t x = 0; x < width; x++) {
            const struct rgba pixel = pixels[(height - 1 - y) * width + x];
            const int32_t shift = dither[y % 2][x % 2];
            const uint32_t cell = cell_of(pixel.r + shift, pixel.g + shift, pixel.b + shift);
            if (gif->nearest[cell] == 0) {
                gif->nearest[cell] = (uint8_t)(find_nearest(gif, cell) + 1);
            }
            gif->indices[y * width + x] = (uint8_t)(gif->nearest[cell] - 1);
        }
    }
}

static int write_bytes(void *stream, const uint8_t *bytes, size_t count) {
    return fwrite(bytes, 1, count, stream) == count ? 0 : -1;
}

struct gif *gif_create(FILE *stream, uint16_t width, uint16_t height) {
    struct gif *gif = calloc(1, sizeof *gif + (size_t)width * height);
    if (gif != NULL) {
        gif->config = (CGIF_Config){.pGlobalPalette = gif->colours[0],
                                    .numGlobalPaletteEntries = PALETTE_COLOURS,
                                    .attrFlags = CGIF_ATTR_IS_ANIMATED,
                                    .numLoops = CGIF_INFINITE_LOOP,
                                    .width = width,
                                    .height = height,
                                    .pWriteFn = write_bytes,
                                    .pContext = stream};
    }
    return gif;
}

bool gif_add_frame(struct gif *gif, const struct rgba *pixels, uint16_t centiseconds) {
    if (gif->encoder == NULL) {
        palette_choose(gif);
        gif->encoder = cgif_newgif(&gif->config);
    }
    palette_map(gif, pixels, gif->config.width, gif->config.height);
    CGIF_FrameConfig frame = {.pImageData = gif->indices,
                              .delay = centiseconds,
                              .genFlags =
                                  CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW};
    return gif->encoder != NULL && cgif_addframe(gif->encoder, &frame) == CGIF_OK;
}

bool gif_finish(struct gif *gif) {
    const bool ended = gif != NULL && gif->encoder != NULL && cgif_close(gif->encoder) == CGIF_OK;
    free(gif);
    return ended;
}
