/* Hybrid A* (Dolgov, Thrun, Montemerlo and Diebel). A tree of short moves grows from the start,
 * with at most one pose to each cell of place and headings, until one of its poses can be linked
 * exactly to the goal. A second tree grows back in time from the goal, since a tight spot is far
 * easier to leave than to hit. If either runs out of poses, both start again with finer moves and
 * cells.
 *
 * A move is not tried on the ground until its turn comes, and most never are.
 *
 * A short route hugs what it passes. So before one is kept, the search is run again for one that
 * leaves some room, and that is taken if it costs little more. */
#include "lib/route/planner.h"

#define GREED 1.5             /* the weight of the cost to come, against the cost so far */
#define COST_OF_TIGHTNESS 0.5 /* of a step, so that a route keeps its distance where it can */
#define MOST_ARTICULATION 1.2 /* rad; further round, a drawbar fouls most vehicles */
#define LOCK_USED 0.998       /* so that a file's rounding cannot take a move past the lock */
#define COST_OF_ROOM 0.03     /* the share more that a roomier route may cost, and one size */

enum { LEVELS = 3, COARSE_HEADINGS = 32, GOAL_HEADINGS = 360, ROOTS = 18 };
enum { POSES_IN_A_TURN = 200, LEAST_POSES_FOR_ROOM = 10000 };

/* Of a cell each way, where the tree must hit a narrow. */
enum { PARTS_NEAR_NARROW = 4 };

struct node {
    struct search_entry entry;
    struct node *parent; /* NULL at a root */
    struct course_pose pose;
    struct move move; /* between the parent and this, as it is driven */
    bool is_tight;
    double cost;    /* from the root */
    double guided;  /* the guide's distance from here to the other end */
    double to_come; /* an estimate of the cost of that */
    enum { NODE_UNTRIED, NODE_GROWN, NODE_DEAD } state;
};

struct tree {
    struct planner *planner;
    bool is_from_goal;
    int level;
    GPtrArray *nodes;  /* parents first */
    GHashTable *grown; /* by cell */
    GSequence *queue;
    double since_link; /* steps grown since a link was last tried */
};

/* Each level halves the moves and the cells. */
static double step_of(const struct tree *tree) {
    return ldexp(tree->planner->size / 2, -tree->level);
}

static double heading_step_of(const struct tree *tree) {
    return ldexp(2 * M_PI / (double)COARSE_HEADINGS, -tree->level);
}

/* What is left to drive, between a node and the other end. */
static struct link link_of(const struct tree *tree, const struct node *node) {
    const struct planner *planner = tree->planner;
    if (tree->is_from_goal) {
        return (struct link){planner->start, node->pose, .after = node->move,
                             .most_tight = SIZE_MAX};
    }
    return (struct link){node->pose, planner->goal, .before = node->move, .most_tight = SIZE_MAX,
                         .ends_route = true};
}

/* ---- Growing a tree ---- */

/* The cells are so small that a straight move always leaves its own. */
static void find_cell(const struct tree *tree, struct node *node, int parts) {
    const struct course_pose *pose = &node->pose;
    double side = 0.7 * step_of(tree);
    double place[2 + MAX_BODIES] = {pose->axles[0].x / side, pose->axles[0].y / side};
    for (size_t body = 0; body < tree->planner->kinematics.body_count; body++) {
        double angle = pose->headings[body] - (body > 0 ? pose->headings[body - 1] : 0);
        place[2 + body] = remainder(angle, 2 * M_PI) / heading_step_of(tree);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(place); i++) {
        node->entry.cell[i] = (int32_t)lround(place[i] * parts) * (PARTS_NEAR_NARROW / parts);
    }
}

static void add_node(struct tree *tree, struct node node) {
    struct guidance guidance = guide_ask(tree->planner->guides[tree->is_from_goal], &node.pose);
    find_cell(tree, &node, guidance.is_near_narrow ? PARTS_NEAR_NARROW : 1);
    if (g_hash_table_contains(tree->grown, &node)) {
        return;
    }
    struct link link = link_of(tree, &node);
    node.guided = guidance.distance;
    if (isnan(node.guided)) {
        node.guided = node.parent ? node.parent->guided + fabs(node.move.length) : 0;
    }
    node.to_come = greater(node.guided, link_cost(tree->planner, &link));
    node.entry.priority = node.cost + GREED * node.to_come;
    node.entry.serial = tree->nodes->len;
    struct node *kept = g_memdup2(&node, sizeof node);
    g_ptr_array_add(tree->nodes, kept);
    tree->planner->pose_count++;
    entry_push(tree->queue, &kept->entry);
}

static void add_child(struct tree *tree, struct node *parent, struct move move) {
    const struct planner *planner = tree->planner;
    add_node(tree, (struct node){.parent = parent,
                                 .pose = moved_by(planner, &parent->pose,
                                                  part_of(move, tree->is_from_goal ? -1 : 1)),
                                 .move = move,
                                 .cost = parent->cost + move_cost(planner, parent->move, move)});
}

static void add_children(struct tree *tree, struct node *parent) {
    const struct planner *planner = tree->planner;
    for (int way = 1; way >= (planner->problem->ends.no_reverse ? 1 : -1); way -= 2) {
        double length = way * step_of(tree);
        for (int lock = -2; lock <= 2; lock++) {
            add_child(tree, parent, (struct move){length, length / planner->radius * lock / 2});
        }
    }
    for (int way = -1; way <= 1 && planner->spins; way += 2) {
        add_child(tree, parent, (struct move){0, way * 2 * heading_step_of(tree)});
    }
}

static struct leg leg_of(const struct tree *tree, const struct node *node) {
    return (struct leg){tree->is_from_goal ? node->pose : node->parent->pose, node->move,
                        node->is_tight};
}

/* Kills a node and all that grew from it, which gives their cells back to others. */
static void prune(struct tree *tree, struct node *faulty) {
    faulty->state = NODE_DEAD;
    g_hash_table_remove_all(tree->grown);
    g_sequence_remove_range(g_sequence_get_begin_iter(tree->queue),
                            g_sequence_get_end_iter(tree->queue));
    for (guint i = 0; i < tree->nodes->len; i++) {
        struct node *node = g_ptr_array_index(tree->nodes, i);
        if (node->parent && node->parent->state == NODE_DEAD) {
            node->state = NODE_DEAD;
        } else if (node->state == NODE_GROWN) {
            g_hash_table_add(tree->grown, node);
        } else if (node->state == NODE_UNTRIED) {
            entry_push(tree->queue, &node->entry);
        }
    }
}

static struct course_pose in_line(const struct kinematics *kinematics, struct vector rear,
                                  double heading) {
    const double headings[MAX_BODIES] = {heading, heading, heading, heading};
    return kinematics_pose(kinematics, rear, headings);
}

static void plant(struct tree *tree) {
    const struct planner *planner = tree->planner;
    tree->nodes = g_ptr_array_new_with_free_func(g_free);
    tree->grown = entry_table_new(NULL);
    tree->queue = g_sequence_new(NULL);
    tree->since_link = INFINITY;
    const struct course_pose *root = tree->is_from_goal ? &planner->goal : &planner->start;
    int count = tree->is_from_goal && planner->problem->ends.any_heading ? ROOTS << tree->level : 1;
    for (int i = 0; i < count; i++) {
        double heading = root->headings[0] + 2 * M_PI * i / count;
        struct course_pose pose =
            i == 0 ? *root : in_line(&planner->kinematics, root->axles[0], heading);
        if (!fault_at(&planner->check, &pose).kind) {
            add_node(tree, (struct node){.pose = pose});
        }
    }
}

static void fell(struct tree *tree) {
    g_clear_pointer(&tree->queue, g_sequence_free);
    g_clear_pointer(&tree->grown, g_hash_table_destroy);
    g_clear_pointer(&tree->nodes, g_ptr_array_unref);
}

/* ---- From a branch that has been linked to a route ---- */

static bool is_accepted(const struct planner *planner, const GArray *legs) {
    struct course_pose *poses = g_new(struct course_pose, legs->len + 1);
    poses[0] = planner->start;
    for (size_t i = 0; i < legs->len; i++) {
        const struct leg *leg = leg_at(legs, i);
        poses[i + 1] = i + 1 < legs->len ? leg[1].from : moved_by(planner, &leg->from, leg->move);
    }
    const struct route_problem *problem = planner->problem;
    bool accepts = !has_failed(planner) && problem->accepts(problem->context, poses, legs->len + 1);
    g_free(poses);
    return accepts;
}

static enum route_kind search(struct planner *planner);

/* Asks for all of the room and then for some of it, unless the legs leave as much already. Each
 * search may take about as long as the first did. */
static bool has_roomier_route(struct planner *planner, GArray *legs) {
    static const double shares[] = {1, 0.3};
    const size_t most_poses = planner->most_poses;
    const size_t allowed = MAX(planner->pose_count, LEAST_POSES_FOR_ROOM);
    planner->has_sought_room = true;
    planner->most_cost = (1 + COST_OF_ROOM) * legs_cost(planner, legs) + planner->size;
    bool is_found = false;
    for (size_t i = 0; i < G_N_ELEMENTS(shares) && !is_found; i++) {
        planner->room = shares[i];
        if (legs_pass(planner, legs, SIZE_MAX)) {
            break;
        }
        planner->most_poses = MIN(planner->pose_count + allowed, ROUTE_MOST_POSES);
        is_found = search(planner) == ROUTE_FOUND;
    }
    planner->room = 0;
    planner->most_cost = INFINITY;
    planner->most_poses = most_poses;
    return is_found;
}

static bool is_accepted_smooth(struct planner *planner, GArray *legs) {
    g_autoptr(GArray) smoothed = g_array_copy(legs);
    legs_smooth(planner, smoothed);
    if (legs_cost(planner, smoothed) > planner->most_cost) {
        planner->most_poses = 0; /* any that it found later would be dearer still */
        return false;
    }
    return (!planner->has_sought_room && has_roomier_route(planner, smoothed)) ||
           is_accepted(planner, smoothed);
}

static bool is_over(const struct planner *planner) {
    return planner->pose_count >= planner->most_poses || has_failed(planner);
}

/* The legs of the link are given, and those of the branch are added to them. */
static bool finish_route(struct tree *tree, struct node *tip, GArray *legs) {
    struct planner *planner = tree->planner;
    g_autoptr(GPtrArray) owners = g_ptr_array_new(); /* each leg's node, or NULL */
    g_ptr_array_set_size(owners, (gint)legs->len);
    for (struct node *node = tip; node->parent; node = node->parent) {
        const struct leg leg = leg_of(tree, node);
        guint index = tree->is_from_goal ? legs->len : 0;
        g_array_insert_val(legs, index, leg);
        g_ptr_array_insert(owners, (gint)index, node);
    }
    if (is_accepted_smooth(planner, legs)) {
        return true;
    }
    if (is_over(planner)) {
        return false;
    }
    planner->fault_count++;
    for (size_t i = 0; i < legs->len; i++) {
        struct move before = i > 0 ? leg_at(legs, i - 1)->move : (struct move){0};
        if (!leg_is_proved(planner, leg_at(legs, i), before)) {
            if (g_ptr_array_index(owners, i)) {
                prune(tree, g_ptr_array_index(owners, i));
            }
            return false;
        }
    }
    /* So the fault was in a shortcut, and now each of those is proved too. */
    planner->fault_count += WARY_OF_ALL_LEGS;
    return is_accepted_smooth(planner, legs) || is_accepted(planner, legs);
}

/* A long link is dear and seldom passes, so it is tried less often. */
static bool try_link(struct tree *tree, struct node *node) {
    double to_come = node->to_come;
    tree->since_link++;
    if (tree->since_link * 4 * tree->planner->size < to_come) {
        return false;
    }
    tree->since_link = 0;
    struct link link = link_of(tree, node);
    g_autoptr(GArray) legs = g_array_new(FALSE, FALSE, sizeof(struct leg));
    return link_lay(tree->planner, &link, GREED * to_come + tree->planner->size, legs) &&
           finish_route(tree, node, legs);
}

/* ---- The search ---- */

/* Tries the next few nodes. True if that gives a route. */
static bool grow(struct tree *tree) {
    for (int i = 0; i < POSES_IN_A_TURN && !is_over(tree->planner);) {
        struct node *node = entry_pop(tree->queue);
        if (!node) {
            break;
        }
        if (g_hash_table_contains(tree->grown, node)) {
            continue;
        }
        i++;
        struct leg leg = node->parent ? leg_of(tree, node) : (struct leg){0};
        if (node->parent && !leg_passes(tree->planner, &leg)) {
            node->state = NODE_DEAD;
            continue;
        }
        node->state = NODE_GROWN;
        node->is_tight = leg.is_tight;
        node->cost += leg.is_tight ? COST_OF_TIGHTNESS * step_of(tree) : 0;
        g_hash_table_add(tree->grown, node);
        struct guide *pen = tree->planner->pens[tree->is_from_goal];
        if (pen && tree->planner->room == 0 && guide_rules_out(pen, &node->pose)) {
            tree->planner->most_poses = ROUTE_MOST_POSES; /* so the pen has a gap that it missed */
        }
        add_children(tree, node);
        if (try_link(tree, node)) {
            return true;
        }
    }
    return false;
}

static bool is_spent(const struct tree *tree) {
    return tree->nodes->len > 0 && g_sequence_is_empty(tree->queue);
}

void show_progress(const struct planner *planner) {
    const struct passage_request *check = &planner->problem->check;
    double share = lesser(1, (double)planner->pose_count / (double)ROUTE_MOST_POSES);
    if (check->on_progress && !check->on_progress(check->context, share)) {
        diag_add(planner->diagnostics, SEVERITY_ERROR, NULL, 0, "cancelled");
    }
}

static enum route_kind grow_in_turn(struct tree trees[2]) {
    struct planner *planner = trees[0].planner;
    for (size_t turn = 0; !is_over(planner); turn++) {
        struct tree *tree = &trees[turn % 2];
        if (!tree->nodes) {
            plant(tree);
        }
        if (grow(tree)) {
            return ROUTE_FOUND;
        }
        if (is_spent(tree)) {
            return tree->is_from_goal ? ROUTE_GOAL_SHUT_IN : ROUTE_START_SHUT_IN;
        }
        show_progress(planner);
    }
    return planner->most_poses < ROUTE_MOST_POSES ? ROUTE_CUT_OFF : ROUTE_GAVE_UP;
}

static enum route_kind search(struct planner *planner) {
    for (int level = 0;; level++) {
        struct tree trees[] = {{planner, false, .level = level}, {planner, true, .level = level}};
        enum route_kind kind = grow_in_turn(trees);
        fell(&trees[0]);
        fell(&trees[1]);
        if (level + 1 == LEVELS || (kind != ROUTE_START_SHUT_IN && kind != ROUTE_GOAL_SHUT_IN)) {
            return kind;
        }
    }
}

/* ---- Setting out ---- */

/* A tree is guided to the other end, so it is penned by the other tree's guide. */
static void find_guides(struct planner *planner) {
    planner->guides[0] = guide_new(planner, true, true);
    planner->guides[1] = guide_new(planner, false, true);
    struct guide *pen = guides_race(planner->guides);
    planner->most_poses = pen ? ROUTE_MOST_POSES_IF_CUT_OFF : ROUTE_MOST_POSES;
    for (int i = 0; pen && i < 2; i++) {
        if (planner->guides[i] == pen) {
            planner->pens[1 - i] = pen;
        } else {
            guide_free(planner->guides[i]);
        }
        planner->guides[i] = guide_new(planner, i == 0, false);
    }
}

static bool prepare(struct planner *planner, const struct route_problem *problem,
                    struct diagnostics *diagnostics) {
    const trundle_surface_train *train = problem->check.passage.train;
    *planner = (struct planner){problem, problem->check, .lone_train = *train,
                                .most_cost = INFINITY, .diagnostics = diagnostics};
    struct passage_request *check = &planner->check;
    check->wants_only_verdict = true;
    check->wants_lift = false;
    check->on_progress = NULL;
    for (size_t body = 1; body < MAX_BODIES; body++) {
        double *limit = &check->limits[body][PASSAGE_ARTICULATION];
        *limit = lesser(*limit, MOST_ARTICULATION);
    }
    planner->lone = *check;
    planner->lone.passage.train = &planner->lone_train;
    planner->lone_train.count = 0;
    if (!kinematics_make(&planner->kinematics, train, diagnostics) ||
        !kinematics_make(&planner->lone_kinematics, &planner->lone_train, diagnostics)) {
        return false;
    }
    const struct kinematics *kinematics = &planner->kinematics;
    double headings[MAX_BODIES];
    for (size_t body = 0; body < kinematics->body_count; body++) {
        const double *given = problem->ends.trailer_headings;
        headings[body] = body > 0 && given ? given[body - 1] : problem->ends.from.heading;
    }
    planner->start = kinematics_pose(kinematics, problem->ends.from.rear, headings);
    planner->goal = in_line(kinematics, problem->ends.to.rear, problem->ends.to.heading);
    planner->size = greater(kinematics->drawbars[0], metres_of(train->scene->vehicle.track));
    planner->ride_height = INFINITY;
    for (size_t body = 0; body < kinematics->body_count; body++) {
        planner->ride_height =
            lesser(planner->ride_height, passage_body(&check->passage, body).ride_height);
    }
    planner->spins = kinematics->turns_on_the_spot && train->count == 0;
    double lock = kinematics->skids ? M_PI / 2 : check->limits[0][PASSAGE_STEER];
    lock = LOCK_USED * lesser(greater(lock, 1e-3), M_PI / 2);
    planner->radius = greater((kinematics->drawbars[0] - kinematics->turning_line) / tan(lock),
                              planner->size * (planner->spins ? 1 : 0.5));
    return true;
}

/* A goal with no heading is impossible only if the vehicle itself can stand there at none. */
static struct pose_fault goal_fault(const struct planner *planner) {
    if (!planner->problem->ends.any_heading) {
        return fault_at(&planner->check, &planner->goal);
    }
    struct pose_fault fault = {0};
    for (int i = GOAL_HEADINGS - 1; i >= 0; i--) {
        double heading = planner->goal.headings[0] + 2 * M_PI * i / (double)GOAL_HEADINGS;
        struct course_pose pose =
            in_line(&planner->lone_kinematics, planner->goal.axles[0], heading);
        fault = fault_at(&planner->lone, &pose);
        if (!fault.kind) {
            break;
        }
    }
    return fault;
}

bool route_search(const struct route_problem *problem, struct route_outcome *outcome,
                  struct diagnostics *diagnostics) {
    struct planner planner;
    if (!prepare(&planner, problem, diagnostics)) {
        return false;
    }
    *outcome = (struct route_outcome){.kind = ROUTE_IMPOSSIBLE,
                                      .start = fault_at(&planner.check, &planner.start),
                                      .goal = goal_fault(&planner)};
    if (!outcome->start.kind && !outcome->goal.kind) {
        trundle_point *padding = pad_vehicle(&planner);
        find_guides(&planner);
        outcome->kind = search(&planner);
        for (int i = 0; i < 2; i++) {
            guide_free(planner.guides[i]);
            guide_free(planner.pens[i]);
        }
        g_free(padding);
    }
    return !has_failed(&planner);
}
