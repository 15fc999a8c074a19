/* A GIF has one set of 255 colours for all its frames, so that nothing flickers. Each in turn is
 * the colour of the samples that those before it serve worst. libcgif does the rest. */
#include "view/viewer.h"

#include <cgif.h>

/* Colours are counted in a cube of cells. The GIF's 256th colour is for transparency. */
enum { COLOURS = 255, CELL_LEVELS = 4, SIDE = 256 / CELL_LEVELS, CELLS = SIDE * SIDE * SIDE };

struct gif {
    CGIF_Config config;
    CGIF *encoder;
    uint8_t colours[COLOURS][3];
    uint32_t counts[CELLS];
    uint8_t nearest[CELLS]; /* a colour's index plus 1, once it has been looked up */
    uint8_t indices[];      /* of one frame */
};

static int32_t cell_of(struct rgba pixel, int32_t shift) {
    return CLAMP(pixel.r + shift, 0, 255) / CELL_LEVELS +
           CLAMP(pixel.g + shift, 0, 255) / CELL_LEVELS * SIDE +
           CLAMP(pixel.b + shift, 0, 255) / CELL_LEVELS * SIDE * SIDE;
}

static int32_t level_of(int32_t cell, int32_t channel) {
    static const int32_t strides[] = {1, SIDE, SIDE * SIDE};
    return cell / strides[channel] % SIDE * CELL_LEVELS + CELL_LEVELS / 2;
}

static float squared_distance(int32_t cell, const uint8_t colour[3]) {
    return glms_vec3_norm2(xyz((float)(level_of(cell, 0) - colour[0]),
                               (float)(level_of(cell, 1) - colour[1]),
                               (float)(level_of(cell, 2) - colour[2])));
}

static void choose_colours(struct gif *gif) {
    g_autofree struct {
        int32_t cell;
        float weight, loss;
    } *seen = g_malloc0_n(CELLS, sizeof *seen);
    size_t count = 0;
    for (int32_t cell = 0; cell < CELLS; cell++) {
        if (gif->counts[cell] > 0) {
            /* A root of the count, so that a wide sky leaves some colours for small lamps. */
            seen[count].weight = powf((float)gif->counts[cell], 0.7F);
            seen[count].loss = INFINITY;
            seen[count++].cell = cell;
        }
    }
    for (size_t i = 0, worst = 0; i < COLOURS; i++) {
        for (int32_t channel = 0; channel < 3; channel++) {
            gif->colours[i][channel] = (uint8_t)level_of(seen[worst].cell, channel);
        }
        worst = 0;
        for (size_t j = 0; j < count; j++) {
            const float loss = seen[j].weight * squared_distance(seen[j].cell, gif->colours[i]);
            seen[j].loss = fminf(seen[j].loss, loss);
            worst = seen[j].loss > seen[worst].loss ? j : worst;
        }
    }
}

static uint8_t index_of(struct gif *gif, int32_t cell) {
    if (gif->nearest[cell] == 0) {
        float least = INFINITY;
        for (uint32_t i = 0; i < COLOURS; i++) {
            const float distance = squared_distance(cell, gif->colours[i]);
            gif->nearest[cell] = distance < least ? (uint8_t)(i + 1) : gif->nearest[cell];
            least = fminf(least, distance);
        }
    }
    return (uint8_t)(gif->nearest[cell] - 1);
}

static int write_bytes(void *stream, const uint8_t *bytes, size_t count) {
    return fwrite(bytes, 1, count, stream) == count ? 0 : -1;
}

struct gif *gif_create(FILE *stream, struct display_size size) {
    struct gif *gif = g_malloc0(sizeof *gif + (size_t)size.width * (size_t)size.height);
    gif->config = (CGIF_Config){.pGlobalPalette = gif->colours[0],
                                .numGlobalPaletteEntries = COLOURS,
                                .attrFlags = CGIF_ATTR_IS_ANIMATED,
                                .numLoops = CGIF_INFINITE_LOOP,
                                .width = (uint16_t)size.width,
                                .height = (uint16_t)size.height,
                                .pWriteFn = write_bytes,
                                .pContext = stream};
    return gif;
}

void gif_sample(struct gif *gif, const struct rgba *pixels) {
    for (size_t i = 0; i < (size_t)gif->config.width * gif->config.height; i++) {
        gif->counts[cell_of(pixels[i], 0)]++;
    }
}

/* Dithered in a fixed pattern. The pixels start at the bottom row, and the indices at the top. */
bool gif_add_frame(struct gif *gif, const struct rgba *pixels, double seconds) {
    static const int32_t dither[2][2] = {{-2, 1}, {2, -1}};
    const size_t width = gif->config.width;
    if (gif->encoder == NULL) {
        choose_colours(gif);
        gif->encoder = cgif_newgif(&gif->config);
    }
    for (size_t y = 0; y < gif->config.height; y++) {
        const struct rgba *row = pixels + (gif->config.height - 1 - y) * width;
        for (size_t x = 0; x < width; x++) {
            gif->indices[y * width + x] = index_of(gif, cell_of(row[x], dither[y % 2][x % 2]));
        }
    }
    CGIF_FrameConfig frame = {.pImageData = gif->indices,
                              .delay = (uint16_t)lround(100 * seconds),
                              .genFlags =
                                  CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW};
    return gif->encoder != NULL && cgif_addframe(gif->encoder, &frame) == CGIF_OK;
}

bool gif_finish(struct gif *gif) {
    const bool ended = gif->encoder != NULL && cgif_close(gif->encoder) == CGIF_OK;
    g_free(gif);
    return ended;
}
