#include "view/gif.h"

#include <cgif.h>
#include <stdlib.h>

struct gif {
    FILE *stream;
    CGIF *encoder;
    uint16_t width, height;
    struct palette palette;
    uint8_t indices[];
};

struct gif *gif_create(FILE *stream, uint16_t width, uint16_t height) {
    struct gif *gif = calloc(1, sizeof *gif + (size_t)width * height);
    if (gif != NULL) {
        gif->stream = stream;
        gif->width = width;
        gif->height = height;
    }
    return gif;
}

void gif_sample(struct gif *gif, const struct rgba *pixels) {
    palette_count(&gif->palette, pixels, (size_t)gif->width * gif->height);
}

static int write_bytes(void *stream, const uint8_t *bytes, size_t count) {
    return fwrite(bytes, 1, count, stream) == count ? 0 : -1;
}

static bool start_encoder(struct gif *gif) {
    palette_choose(&gif->palette);
    CGIF_Config config = {.pGlobalPalette = gif->palette.colours[0],
                          .numGlobalPaletteEntries = PALETTE_COLOURS,
                          .attrFlags = CGIF_ATTR_IS_ANIMATED,
                          .numLoops = CGIF_INFINITE_LOOP,
                          .width = gif->width,
                          .height = gif->height,
                          .pWriteFn = write_bytes,
                          .pContext = gif->stream};
    gif->encoder = cgif_newgif(&config);
    return gif->encoder != NULL;
}

bool gif_add_frame(struct gif *gif, const struct rgba *pixels, uint16_t centiseconds) {
    if (gif->encoder == NULL && !start_encoder(gif)) {
        return false;
    }
    palette_map(&gif->palette, pixels, gif->width, gif->height, gif->indices);
    CGIF_FrameConfig frame = {.pImageData = gif->indices,
                              .delay = centiseconds,
                              .genFlags =
                                  CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW};
    return cgif_addframe(gif->encoder, &frame) == CGIF_OK;
}

bool gif_finish(struct gif *gif) {
    const bool ended = gif != NULL && gif->encoder != NULL && cgif_close(gif->encoder) == CGIF_OK;
    free(gif);
    return ended;
}
