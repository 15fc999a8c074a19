#include "display/kms/keeper.h"

#include "display/backend.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static _Noreturn void keep(const struct kms_output *output, int leash) {
    /* Out of reach of what is sent to the program by its name, its group or its service. */
    sigset_t every_signal;
    sigfillset(&every_signal);
    sigprocmask(SIG_SETMASK, &every_signal, NULL);
    setsid();
    prctl(PR_SET_NAME, "console-keeper");

    char nothing = 0;
    (void)TEMP_FAILURE_RETRY(read(leash, &nothing, 1));
    kms_output_restore(*output);
    _exit(0);
}

bool kms_keeper_start(struct kms_keeper *keeper, const struct kms_output *output,
                      struct display_error *error) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return display_fail(error, "cannot make a pipe: %s", strerror(errno));
    }
    const pid_t process = fork();
    if (process == 0) {
        close(ends[1]);
        keep(output, ends[0]);
    }
    if (process < 0) {
        display_fail(error, "cannot start a process: %s", strerror(errno));
        close(ends[0]);
        close(ends[1]);
        return false;
    }
    close(ends[0]);
    *keeper = (struct kms_keeper){.process = process, .leash = ends[1]};
    /* Suspended by Ctrl-Z from another terminal, the program would hold screen and keyboard. */
    sigaction(SIGTSTP, &(struct sigaction){.sa_handler = SIG_IGN}, &keeper->on_suspend);
    return true;
}

void kms_keeper_finish(struct kms_keeper *keeper) {
    if (keeper->process != 0) {
        close(keeper->leash);
        (void)TEMP_FAILURE_RETRY(waitpid(keeper->process, NULL, 0));
        sigaction(SIGTSTP, &keeper->on_suspend, NULL);
        keeper->process = 0;
    }
}
