#include "view/viewer.h"

enum { LEAST_SIDE = 16, MOST_SIDE = 8192, MOST_PAN = 60000, NOT_GIVEN = -1 };

static const char summary[] =
    "Drives a car over the ground and draws it: in a window, on the console, or into a PNG or a "
    "GIF. K lists the keys. The car starts at --at or --from, and turns back at --from and "
    "--to, or at a profile's ends. On a --surface it tours by itself until you drive it with the "
    "arrow keys or a game pad, or click where it should go.";

static const char examples[] =
    "  trundle-view --profile road.csv --radius 0.3 --wheelbase 2.8\n"
    "  trundle-view --profile driveway --vehicle b85 --camera side --worst\n"
    "  trundle-view --surface yard --vehicle rover\n"
    "  trundle-view --at 0.6 --round 2 --out bracket.png\n"
    "  trundle-view --wave 0.4 --wave 0.1,3 --camera orbit --out drive.gif\n";

static bool option_size(const struct option_spec *option, const char *text) {
    g_auto(GStrv) sides = g_strsplit_set(text, "xX", -1);
    bool valid = g_strv_length(sides) == 2;
    for (size_t i = 0; i < 2 && valid; i++) {
        gint64 pixels = 0;
        valid = g_ascii_string_to_signed(sides[i], 10, LEAST_SIDE, MOST_SIDE, &pixels, NULL);
        ((int32_t *)option->target)[i] = (int32_t)pixels;
    }
    return valid || option_refuse(option, text, "pixels such as 1280x720, each from 16 to 8192");
}

/* Whether it is exactly so many numbers, with commas between them, and none larger than `most`. */
static bool scan_numbers(const char *text, double *numbers, size_t count, double most) {
    for (size_t i = 0; i < count; i++) {
        struct decimal number;
        text = decimal_scan(text, unit_metre, &number);
        if (text == NULL || *text++ != (i + 1 < count ? ',' : '\0') ||
            fabs(decimal_to_double(number)) > most) {
            return false;
        }
        numbers[i] = decimal_to_double(number);
    }
    return true;
}

static bool option_look(const struct option_spec *option, const char *text) {
    double *angles = option->target;
    return (scan_numbers(text, angles, 2, INFINITY) && angles[1] >= 0 &&
            angles[1] <= ELEVATION_MOST) ||
           option_refuse(option, text, "degrees such as 40,15, the second from 0 to 89");
}

static bool option_pan(const struct option_spec *option, const char *text) {
    return scan_numbers(text, option->target, 3, MOST_PAN) ||
           option_refuse(option, text, "three lengths such as 1,-0.5,0, each within 60 km");
}

static bool option_out(const struct option_spec *option, const char *text) {
    return path_has_extension(text, ".png") || path_has_extension(text, ".gif")
               ? option_text(option, text)
               : fail("--out: the name must end in .png or .gif, not '%s'", text);
}

static bool option_articulation(const struct option_spec *option, const char *text) {
    struct view_settings *s = option->target;
    if (s->articulation_count == TRUNDLE_MAX_TRAILERS) {
        return fail("--articulation is given more often than there can be trailers");
    }
    return angle_parse(text, &s->articulations[s->articulation_count++]) ||
           option_refuse(option, text, ANGLE_FORMS);
}

/* Refuses the first fault that the settings have. */
static bool check(const struct view_settings *s) {
    const struct request *request = &s->request;
    const double speed = fabs(decimal_to_double(s->speed.metres));
    const bool on_surface = request_has_surface(request);
    const bool has_course = settings_give_course(s);
    if (s->zoom < ZOOM_LEAST || s->zoom > ZOOM_MOST) {
        return fail("--zoom must be from %g to %g", ZOOM_LEAST, ZOOM_MOST);
    }
    const struct possible_fault faults[] = {
        {s->speed.given && (speed < 0.0001 || speed > 1000),
         "--speed must be from 0.1 mm to 1 km a second, either way; --paused stands still"},
        {s->no_smoothing && s->quality == QUALITY_AUTO + 1,
         "--quality best is smoothed; leave out --no-smoothing"},
        {!isnan(s->look[0]) && s->camera != CAMERA_ORBIT, "--look is for --camera orbit"},
        {s->device != NULL && s->backend != BACKEND_KMS, "--device is for --backend kms"},
        {s->worst && (request->at.given || s->start.given),
         "--worst and --at or --start both say where to start; give one"},
        {s->value != VALUE_WORST && s->drape == NULL,
         "--value says what a --drape holds, and there is none"},
        {s->along.given && (!has_course || s->worst),
         "--along says where to start on a --path or --poses, in place of --worst"},
        {!on_surface && (request->check.path != NULL || s->drape != NULL),
         "--path and --drape go with a --surface, and there is none"},
        {on_surface && (s->construction || s->ghost || s->start.given),
         "--construction, --round, --ghost and --start are for ground along a line"},
        {on_surface && !has_course && s->worst, "on a surface, --worst needs a --path or --poses"},
        {on_surface && has_course &&
             (request->at.given || request->surface.heading.given || request->surface.steer.given),
         "a path sets the place, heading and steer; --along says where on it to start"},
        {s->articulation_count >
             (on_surface && request->at.given ? request->vehicle.trailer_count : 0),
         "--articulation goes with --at on a surface, once for each --trailer at most"}};
    return print_outcome(diag_rule_out(&program.context, NULL, faults, COUNT_OF(faults)));
}

/* What one option implies for another that was not given. */
static void fill_in(struct view_settings *settings) {
    settings->construction |= settings->round > 0;
    settings->paused |= settings->round > 0 || settings->worst;
    if (settings->camera == NOT_GIVEN) {
        const int usual = settings->construction ? CAMERA_SIDE : CAMERA_CHASE;
        settings->camera = isnan(settings->look[0]) ? usual : CAMERA_ORBIT;
    }
    if (settings->device != NULL && settings->backend == BACKEND_AUTO) {
        settings->backend = BACKEND_KMS;
    }
}

bool settings_parse(struct view_settings *s, int argc, char **argv) {
    *s = (struct view_settings){.words = argv + 1, .camera = NOT_GIVEN, .look = {NAN}, .zoom = 1};
    const struct option_spec options[] = {
        {"backend", "auto|glfw|kms|headless",
         "Where to draw. auto takes a window on a desktop, else the console, else writes "
         "trundle.gif and prints its path",
         option_choice, &s->backend},
        {"device", "CARD", "The console's graphics card, such as /dev/dri/card1", option_text,
         &s->device},
        {"size", "WxH", "Pixels (default 1280x720; 640x360 for a GIF)", option_size, s->size},
        {"out", "FILE", "Write a .png or a looping .gif, then exit", option_out, &s->out},
        {"frames", "N", "Exit after N frames; a PNG holds the last", option_count, &s->frames},
        {"camera", "chase|side|orbit", "The view to start with (default chase)", option_choice,
         &s->camera},
        {"look", "BEARING,UP",
         "Where the orbit camera stands: degrees from the car's right side towards its nose, and "
         "above level",
         option_look, s->look},
        {"zoom", "FACTOR", "Above 1 is closer", option_number, &s->zoom},
        {"pan", "AHEAD,UP,RIGHT", "Aim the camera this far from the middle of the vehicle",
         option_pan, s->pan},
        {"speed", "LENGTH", "Distance rolled each second; negative reverses", option_length,
         &s->speed},
        {"paused", NULL, "Start standing still", option_flag, &s->paused},
        {"worst", NULL, "Start standing where the clearance is least", option_flag, &s->worst},
        {"start", "X", "Start with the rear centre here, and still turn back at --from and --to",
         option_station, &s->start},
        {"along", "LENGTH", "Start this far along the path", option_length, &s->along},
        {"articulation", "ANGLE",
         "With --at on a surface, start the next trailer turned this far left", option_articulation,
         s},
        {"drape", "FILE", "Colour the surface by a .tif or .asc from 'trundle map'", option_text,
         &s->drape},
        {"value", "worst|best|share", "What that map holds (default worst)", option_choice,
         &s->value},
        {"construction", NULL, "Show tangents, normals, the centre path and the wheelbase circle",
         option_flag, &s->construction},
        {"round", "N", "Show the construction at round N of the bisection; a GIF goes on from it",
         option_count, &s->round},
        {"ghost", NULL, "Lay the textbook floating-point car over this one", option_flag,
         &s->ghost},
        {"panel", NULL, "Show the panel in a PNG or GIF too", option_flag, &s->panel},
        {"no-panel", NULL, "Start without the panel", option_flag, &s->no_panel},
        {"quality", "auto|best|high|medium|low|lowest",
         "auto finds the best that holds the frame rate, and is best in a file. high gives up "
         "smoothing, medium detail, and the rest resolution",
         option_choice, &s->quality},
        {"no-smoothing", NULL, "Leave edges jagged: the quality is high at most", option_flag,
         &s->no_smoothing},
        {"stats", NULL,
         "On exit, print the renderer, quality, frame times, draw calls and triangles", option_flag,
         &s->stats},
        {0}};
    const struct command command = {.name = "trundle-view",
                                    .summary = summary,
                                    .options = options,
                                    .examples = examples,
                                    .repeatable = "articulation",
                                    .purposes = TRUNDLE_FOR_VIEW};
    if (!request_parse(&s->request, &command, argc, argv)) {
        return false;
    }
    fill_in(s);
    const bool agrees = check(s);
    if (isnan(s->look[0])) {
        s->look[0] = 35;
        s->look[1] = request_has_surface(&s->request) ? 24 : 13;
    }
    return agrees;
}

/* An option may be given by the start of its name. NULL if it is one of the viewer's own. */
static const struct setting *setting_called(const char *option, uint32_t purposes) {
    const size_t length = strlen(option);
    const struct setting *found = NULL;
    const struct setting *setting = NULL;
    for (size_t i = 0; (setting = setting_at(i)) != NULL; i++) {
        if ((setting->purposes & purposes) != 0 && strncmp(setting->name, option, length) == 0 &&
            (found == NULL || setting->name[length] == '\0')) {
            found = setting;
        }
    }
    return is_one_of(option, "out start") ? NULL : found;
}

static void print_for_shell(const char *word) {
    g_autofree char *quoted = g_shell_quote(word);
    const size_t plain = strspn(word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-+=.,/:");
    printf("%s ", plain > 0 && word[plain] == '\0' ? word : quoted);
}

void settings_print_given(const struct view_settings *settings, uint32_t purposes,
                          const char *names) {
    bool kept = false;
    for (char **word = settings->words; *word != NULL; word++) {
        if (strncmp(*word, "--", 2) == 0) {
            const struct phrase name = phrase("%.*s", (int)strcspn(*word + 2, "="), *word + 2);
            const struct setting *setting = setting_called(name.text, settings->request.purposes);
            kept = setting == NULL
                       ? starts_with("drape", name.text) || starts_with("value", name.text)
                       : (setting->purposes & purposes) == 0 && !is_one_of(setting->name, names);
        }
        if (kept) {
            print_for_shell(*word);
        }
    }
}
