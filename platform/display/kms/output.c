#include "display/kms/output.h"

#include "display/backend.h"
#include "display/kms/choice.h"
#include "display/kms/node.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <xf86drm.h>

#define CARDS "/dev/dri/card*"

/* A card, and the best of its connectors. */
struct candidate {
    const char *path;
    int card;
    int32_t rank;
    drmModeConnector *connector;
    drmModeCrtc *crtc;
};

static void append(struct display_error *error, const char *separator, const char *text) {
    const size_t used = strlen(error->text);
    (void)snprintf(error->text + used, sizeof error->text - used, "%s%s", separator, text);
}

/* The CRTC that feeds the connector now, or else one that can, idle if possible. */
static drmModeCrtc *find_crtc(int card, const drmModeRes *resources,
                              const drmModeConnector *connector) {
    drmModeEncoder *encoder = drmModeGetEncoder(card, connector->encoder_id);
    drmModeCrtc *crtc = encoder != NULL ? drmModeGetCrtc(card, encoder->crtc_id) : NULL;
    drmModeFreeEncoder(encoder);
    if (crtc != NULL) {
        return crtc;
    }
    const uint32_t possible = drmModeConnectorGetPossibleCrtcs(card, connector);
    for (int32_t i = 0; i < resources->count_crtcs && (crtc == NULL || crtc->mode_valid); i++) {
        if ((possible >> i & 1U) != 0) {
            drmModeFreeCrtc(crtc);
            crtc = drmModeGetCrtc(card, resources->crtcs[i]);
        }
    }
    return crtc;
}

static void discard(const struct candidate *loser) {
    drmModeFreeConnector(loser->connector);
    drmModeFreeCrtc(loser->crtc);
    if (loser->card >= 0) {
        close(loser->card);
    }
}

static void choose_connector(struct candidate *self, const drmModeRes *resources) {
    for (int32_t i = 0; i < resources->count_connectors; i++) {
        drmModeConnector *connector = drmModeGetConnector(self->card, resources->connectors[i]);
        const int32_t rank = connector != NULL ? kms_rank_connector(connector) : 0;
        if (rank > self->rank) {
            drmModeFreeConnector(self->connector);
            self->connector = connector;
            self->rank = rank;
        } else {
            drmModeFreeConnector(connector);
        }
    }
    self->crtc = self->rank > 0 ? find_crtc(self->card, resources, self->connector) : NULL;
    if (self->crtc == NULL) {
        self->rank = 0;
    }
}

/* `finding` says what is wrong with a card of rank 0. */
static struct candidate probe(const char *path, struct display_error *finding) {
    struct candidate self = {.path = path, .card = open(path, O_RDWR | O_CLOEXEC | O_NOCTTY)};
    if (self.card < 0) {
        kms_node_explain(path, errno, finding);
        return self;
    }
    drmModeRes *resources = drmModeGetResources(self.card);
    if (resources == NULL || resources->count_connectors == 0) {
        display_fail(finding, "%s: not a display controller", path);
    } else {
        choose_connector(&self, resources);
        display_fail(finding, "%s: no screen is plugged in", path);
    }
    drmModeFreeResources(resources);
    return self;
}

/* Keeps the better of two cards, and adds a line about the new one to the report. */
static void consider(struct candidate *best, const char *path, struct display_error *report) {
    struct display_error finding;
    const struct candidate next = probe(path, &finding);
    append(report, "\n  ", finding.text);
    discard(next.rank > best->rank ? best : &next);
    if (next.rank > best->rank) {
        *best = next;
    }
}

static bool refuse_size(const struct candidate *chosen, const struct display_options *options,
                        struct display_error *error) {
    display_fail(error, "the screen on %s has no %dx%d mode. Leave out --size, or choose from",
                 chosen->path, options->width, options->height);
    const drmModeConnector *connector = chosen->connector;
    for (int32_t i = 0; i < connector->count_modes; i++) {
        const drmModeModeInfo *mode = &connector->modes[i];
        if (kms_choose_mode(connector, NULL, mode->hdisplay, mode->vdisplay) == mode) {
            char size[16];
            (void)snprintf(size, sizeof size, "%dx%d", mode->hdisplay, mode->vdisplay);
            append(error, " ", size);
        }
    }
    return false;
}

static bool adopt(struct kms_output *output, struct candidate *chosen,
                  const struct display_options *options, struct display_error *error) {
    /* Whoever opens a free card becomes its master. */
    if (!drmIsMaster(chosen->card)) {
        return display_fail(error,
                            "another program is DRM master of %s: a desktop, or a second copy of "
                            "this one. Quit it, or leave the desktop with Ctrl-Alt-F2 and run "
                            "this there",
                            chosen->path);
    }
    const drmModeModeInfo *current = chosen->crtc->mode_valid ? &chosen->crtc->mode : NULL;
    const drmModeModeInfo *mode =
        kms_choose_mode(chosen->connector, current, options->width, options->height);
    if (mode == NULL) {
        return refuse_size(chosen, options, error);
    }
    *output =
        (struct kms_output){chosen->card, chosen->connector->connector_id, *chosen->crtc, *mode};
    chosen->card = -1;
    return true;
}

bool kms_output_open(struct kms_output *output, const struct display_options *options,
                     struct display_error *error) {
    struct candidate best = {.card = -1};
    glob_t cards = {0};
    if (options->device != NULL) {
        display_fail(error, "found no screen on that device; those to try are " CARDS);
        consider(&best, options->device, error);
    } else if (glob(CARDS, 0, NULL, &cards) == 0) {
        /* The numbers depend on the board and on the order in which its drivers loaded. */
        display_fail(error, "found no screen on any of " CARDS);
        for (size_t i = 0; i < cards.gl_pathc; i++) {
            consider(&best, cards.gl_pathv[i], error);
        }
    } else {
        display_fail(error, "found no graphics card: nothing matches " CARDS ". On a Raspberry "
                            "Pi, put dtoverlay=vc4-kms-v3d in /boot/firmware/config.txt and "
                            "reboot. --out FILE.gif needs no screen");
    }
    const bool opened = best.rank > 0 && adopt(output, &best, options, error);
    discard(&best);
    globfree(&cards);
    return opened;
}

void kms_output_restore(struct kms_output output) {
    drmModeCrtc *crtc = &output.crtc;
    if (crtc->mode_valid) {
        drmModeSetCrtc(output.card, crtc->crtc_id, crtc->buffer_id, crtc->x, crtc->y,
                       &output.connector, 1, &crtc->mode);
    } else {
        drmModeSetCrtc(output.card, crtc->crtc_id, 0, 0, 0, NULL, 0, NULL);
    }
}
