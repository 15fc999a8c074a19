/* Names for files that nobody asked for by name, and which must therefore replace none. */
#ifndef VIEW_NAMES_H
#define VIEW_NAMES_H

struct file_name {
    char text[48];
};

/* In the current folder: stem.extension, or failing that stem-2.extension and so on. */
struct file_name unused_name(const char *stem, const char *extension);

/* Prints where the file is. */
void print_whole_path(const struct file_name *name);

#endif
