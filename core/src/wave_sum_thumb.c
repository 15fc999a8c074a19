/* wave_sum.c for Cortex-M0, step for step, in three quarters of the instructions that GCC takes.
 * The self-test's hash proves that they give the same bits. */
#include "waves.h"

#ifdef THUMB_1_ASSEMBLY

typedef char offsets_are_as_below[offsetof(trundle_scene, ground.count) == 12 &&
                                          offsetof(trundle_scene, prepared.waves) == 92 &&
                                          sizeof(trundle_prepared_wave) == 24
                                      ? 1
                                      : -1];

/* clang-format off */
__attribute__((naked)) void trundle_sum_waves(UNUSED const trundle_scene *scene, UNUSED q16 origin,
                                              UNUSED local x, UNUSED ground_sample *sum) {
    __asm__(
        ".syntax unified\n"
        /* r0: the wave; ip: the height; lr: the slope; stack: whole, fraction, count, bend, sum */
        "push {r3-r7, lr}\n"
        "ldr r3, [r0, #12]\n adds r0, #92\n"
        "asrs r4, r2, #5\n adds r1, r4\n movs r4, #31\n ands r2, r4\n"
        "movs r4, #0\n mov ip, r4\n mov lr, r4\n"
        "push {r1-r4}\n"
        "cmp r3, #0\n bne 1f\n b 4f\n"

        /* r1: the phase; r2: the step */
        "1: ldm r0!, {r3-r5}\n"
        "muls r2, r4\n asrs r2, #5\n adds r3, r2\n muls r4, r1\n adds r3, r4\n"
        MUL_HIGH("r1", "r5", "r2", "r4", "r6")
        "adds r1, r3\n"
        "lsls r2, r1, #10\n ldr r3, =25736\n"
        MUL_SHORT("r2", "r3", "r4")

        /* r6, r7: the table's sine and cosine */
        "lsrs r1, #21\n adds r1, #1\n lsrs r1, #1\n uxtb r3, r1\n lsls r3, #2\n"
        "ldr r4, =trundle_quarter_sine\n ldr r6, [r4, r3]\n"
        "ldr r4, =trundle_quarter_sine + 1024\n subs r4, r3\n ldr r7, [r4]\n"
        "lsrs r3, r1, #10\n bcc 2f\n negs r6, r6\n negs r7, r7\n"
        "2: lsrs r1, #9\n bcc 3f\n negs r3, r6\n movs r6, r7\n movs r7, r3\n"

        /* r6, r3: the same after the step */
        "3: asrs r1, r2, #15\n"
        "asrs r3, r7, #15\n muls r3, r1\n asrs r3, #9\n adds r3, r6\n"
        MUL_SHORT("r3", "r1", "r4")
        "asrs r3, #7\n subs r3, r7, r3\n"
        "asrs r4, r6, #15\n muls r4, r1\n asrs r4, #9\n subs r7, r4\n"
        MUL_HIGH_30("r7", "r2", "r1", "r4", "r5")
        "asrs r7, #6\n adds r6, r7\n"

        /* The three sums */
        "ldm r0!, {r1, r2, r4}\n"
        "asrs r5, r6, #16\n muls r4, r5\n ldr r5, [sp, #12]\n adds r4, r5\n str r4, [sp, #12]\n"
        MUL_HIGH("r2", "r3", "r4", "r5", "r7")
        "add lr, r2\n"
        MUL_HIGH("r1", "r6", "r4", "r5", "r7")
        "add ip, r1\n"

        "ldr r3, [sp, #8]\n subs r3, #1\n beq 4f\n"
        "str r3, [sp, #8]\n ldr r1, [sp]\n ldr r2, [sp, #4]\n b 1b\n"

        "4: add sp, #12\n pop {r2, r3}\n mov r0, ip\n mov r1, lr\n stm r3!, {r0-r2}\n"
        "pop {r4-r7, pc}\n"
        ".ltorg\n");
}
/* clang-format on */

#endif
