#include "display/kms/terminal.h"

#include <fcntl.h>
#include <linux/vt.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/ioctl.h>
#include <unistd.h>

static atomic_bool asked;

static void remember(int number) {
    (void)number;
    asked = true;
}

/* 0 unless the node is a virtual terminal. */
static int32_t number_shown(int node) {
    struct vt_stat state = {0};
    return ioctl(node, VT_GETSTATE, &state) == 0 ? state.v_active : 0;
}

void kms_terminal_open(struct kms_terminal *terminal) {
    /* The program's own, or over SSH whichever is shown, which takes root. */
    static const char *const paths[] = {"/dev/tty", "/dev/tty0"};
    const struct vt_mode mode = {.mode = VT_PROCESS, .relsig = SIGUSR1};
    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = remember, .sa_flags = SA_RESTART}, NULL);
    for (uint32_t i = 0; i < sizeof paths / sizeof paths[0]; i++) {
        terminal->node = open(paths[i], O_RDWR | O_NOCTTY | O_CLOEXEC);
        terminal->number = number_shown(terminal->node);
        if (terminal->number != 0 && ioctl(terminal->node, VT_SETMODE, &mode) == 0) {
            return;
        }
        if (terminal->node >= 0) {
            close(terminal->node);
        }
    }
    terminal->node = -1;
}

void kms_terminal_close(struct kms_terminal *terminal) {
    if (terminal->node >= 0) {
        if (kms_terminal_must_release()) {
            kms_terminal_release(terminal);
        }
        ioctl(terminal->node, VT_SETMODE, &(struct vt_mode){.mode = VT_AUTO});
        close(terminal->node);
        terminal->node = -1;
    }
}

bool kms_terminal_must_release(void) {
    return atomic_exchange(&asked, false);
}

void kms_terminal_release(const struct kms_terminal *terminal) {
    ioctl(terminal->node, VT_RELDISP, 1);
}

bool kms_terminal_is_shown(const struct kms_terminal *terminal) {
    return terminal->node < 0 || number_shown(terminal->node) == terminal->number;
}

void kms_terminal_change(const struct kms_terminal *terminal, int32_t number) {
    if (number != 0) {
        ioctl(terminal->node, VT_ACTIVATE, number);
    }
}
