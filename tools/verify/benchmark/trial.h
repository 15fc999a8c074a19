/* A trial is one method on one scene: a list of calls, each of which a meter measures.
 *
 * Each file in methods/ is a table of methods, and makes a program with trial.c and a meter. */
#ifndef BENCHMARK_TRIAL_H
#define BENCHMARK_TRIAL_H

#include "verify/benchmark/scenes.h"

/* ---- Methods ---- */

/* The shapes of trundle_place and trundle_surface_place, so that those are measured with nothing
 * around them. */
typedef trundle_status line_call(const trundle_scene *scene, q16 x, trundle_pose *pose);
typedef trundle_status terrain_call(const trundle_surface_scene *scene,
                                    const trundle_placement *placement, trundle_surface_pose *pose);

struct method {
    const char *name;
    const char *task;    /* what its results are: one of the tasks in judge.c */
    const char *symbols; /* what a program must link to do this, for the flash column */
    uint32_t needs;      /* traits of a scene */
    const char *only;    /* the name of its one scene, or NULL */
    uint32_t most_calls; /* 0 for all that the scene has */
    uint32_t more_ram;   /* than the prepared scene */
    bool is_peer;        /* so the flash and RAM of that scene do not count */

    /* What is measured: one of these. */
    line_call *along;
    terrain_call *over;
    q16 (*unary)(q16 a);
    q16 (*binary)(q16 a, q16 b);

    /* Each of these may be left out, and none is measured. */
    void (*open)(void);  /* once on each scene; it may change trial.method */
    void (*start)(void); /* sets a moving car going; its calls are a step apart */
    void (*load)(void);  /* before each call; on a terrain, it has the core's pose */
    void (*store)(void); /* gives the results, if they are not the call's own */
};

#define UNARY(name, function) "routine", #function, .only = (name), .unary = (function)
#define BINARY(name, function) "routine", #function, .only = (name), .binary = (function)

/* One with no name ends them. */
extern const struct method methods[];

/* What a call is given. The scenes are prepared by the core. */
extern trundle_scene line_scene;
extern struct trial {
    struct method method;
    uint32_t call;
    q16 x;
    trundle_pose pose;
    trundle_surface_scene site;
    trundle_surface_pose *stance;
} trial;
extern char trial_text[32]; /* what parsing reads and printing writes */

/* Prepares line_scene again. */
trundle_status trial_prepare(void);

/* For a method that counts turns from where it starts: what the judge has counted by then. */
trundle_q48 spin_so_far(const trundle_wheel *wheel);

/* For `store`. A call that gives no results has failed. */
void store_fixed(trundle_q48 value);
void store_float(float value);
void store_pose(const trundle_pose *pose);
void store_stance(const trundle_surface_pose *pose);

/* For a routine that parses, and one that prints. */
void load_text(void);
void store_text(void);

/* ---- Meters: instructions on an emulated chip, picoseconds on the host ---- */

/* Each platform's main calls this with words: the method's name, those of the scenes or "all", and
 * perhaps "first=N" to make only so many calls on each. */
void run_trials(const char *wanted, void (*write)(const char *text));

void trial_load(uint32_t call);
void trial_call(void);

/* Puts an empty function in the method's place, to find what measuring itself costs. Returns how
 * many instructions that has. */
uint32_t trial_idle(bool idle);

void meter_open(uint32_t calls);

/* Makes the loaded call, and returns its cost. */
uint64_t meter_call(void);

#endif
