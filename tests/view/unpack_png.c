/* Prints a PNG as a binary PPM, which Python reads a hundred times faster than it unpacks a PNG. */
#include <png.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (argc != 2 || !png_image_begin_read_from_file(&image, argv[1]) ||
        image.format != PNG_FORMAT_RGB) {
        fprintf(stderr, "expected an 8-bit RGB PNG. %s\n", image.message);
        return 1;
    }
    void *pixels = malloc(PNG_IMAGE_SIZE(image));
    const int done = pixels != NULL && png_image_finish_read(&image, NULL, pixels, 0, NULL) &&
                     printf("P6\n%u %u\n255\n", image.width, image.height) > 0 &&
                     fwrite(pixels, PNG_IMAGE_SIZE(image), 1, stdout) == 1;
    free(pixels);
    return done ? 0 : 1;
}
