/* The commands of `trundle`. Each takes its own name as argv[0], and returns an exit status. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "lib/sheet/sheet.h"
#include "options/options.h"
#include "options/output.h"

int place_command(int argc, char **argv);
int check_command(int argc, char **argv);
int map_command(int argc, char **argv);
int route_command(int argc, char **argv);
int fix_command(int argc, char **argv);
int bake_command(int argc, char **argv);
int vehicles_command(int argc, char **argv);
int grounds_command(int argc, char **argv);

/* ---- Steps that several share ---- */

struct opened {
    trundle_rig *rig;
    trundle_site *site;
};

/* Opens the request's rig and site, and prints what that has to say. Close them either way. */
bool request_open(struct opened *opened, const struct request *request);
void request_close(struct opened *opened);

/* Writes the drawing whole, if one is wanted, or says why not. */
bool write_drawing(const struct subject *subject, const struct drawing_settings *settings);

#endif
