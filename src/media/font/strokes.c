// Thinning keeps a glyph's connections, but grows a twig into each corner and bends the lines where
// they meet. So twigs are cut, and each branch is aimed afresh at the place where it joins others.
#include "media/font/strokes.h"

#include "base/memory.h"
#include "media/font/skeleton.h"

#include <math.h>
#include <stdlib.h>

static const float STRAY_PIXELS = 0.2F; // how far a path may be from the smoothed line

// Where lines end or meet. Nodes that lie within one blot of ink are merged into a `leader`.
typedef struct {
    int leader, branches;
    Point at;
    float depth;
    float normal[3], wanted[2]; // of the least squares for the point nearest to its branches
} Node;

// A line from one node to another, in pixels.
typedef struct {
    int ends[2], first, count;
    int trimmed[2]; // points, at each end
    bool cut;
} Branch;

// No list grows longer than the ink has pixels, times its neighbours.
typedef struct {
    Skeleton skeleton;
    int *node_at; // for each pixel, from 1
    bool *traced;
    Node *nodes;
    Branch *branches;
    Point *points;
    size_t node_count, branch_count, point_count;
    size_t node_capacity, branch_capacity, point_capacity;
} Graph;

static float distance(Point a, Point b) { return hypotf(a.x - b.x, a.y - b.y); }

static Point middle_of(const Graph *graph, int at) {
    int x = at % graph->skeleton.width, y = at / graph->skeleton.width;
    return (Point){(float)x + 0.5F, (float)y + 0.5F};
}

static Node *node_of(const Graph *graph, const Branch *branch, int end) {
    int index = branch->ends[end];
    while (graph->nodes[index].leader != index) index = graph->nodes[index].leader;
    return &graph->nodes[index];
}

static void add_node(Graph *graph, int at) {
    graph->nodes =
        memory_grow(graph->nodes, graph->node_count, &graph->node_capacity, sizeof(Node));
    graph->nodes[graph->node_count] = (Node){.leader = (int)graph->node_count,
                                             .at = middle_of(graph, at),
                                             .depth = skeleton_depth(&graph->skeleton, at)};
    graph->node_at[at] = (int)++graph->node_count;
}

static void add_point(Graph *graph, int at) {
    graph->points =
        memory_grow(graph->points, graph->point_count, &graph->point_capacity, sizeof(Point));
    graph->points[graph->point_count++] = middle_of(graph, at);
}

static void trace_branch(Graph *graph, int start, int at) {
    const Skeleton *skeleton = &graph->skeleton;
    int first = (int)graph->point_count;
    add_point(graph, start);
    for (int before = start; !graph->node_at[at];) {
        add_point(graph, at);
        graph->traced[at] = true;
        const int *step = skeleton->steps;
        while (!skeleton->line[at + *step] || at + *step == before) step++;
        before = at;
        at += *step;
    }
    add_point(graph, at);
    graph->branches =
        memory_grow(graph->branches, graph->branch_count, &graph->branch_capacity, sizeof(Branch));
    Branch *branch = &graph->branches[graph->branch_count++];
    *branch = (Branch){.ends = {graph->node_at[start] - 1, graph->node_at[at] - 1},
                       .first = first,
                       .count = (int)graph->point_count - first};
    for (int end = 0; end < 2; end++) node_of(graph, branch, end)->branches++;
}

static void trace_from(Graph *graph, int at) {
    for (int i = 0; i < 8; i++) {
        int next = at + graph->skeleton.steps[i];
        bool is_new = graph->node_at[next] ? next > at : !graph->traced[next];
        if (graph->skeleton.line[next] && is_new) trace_branch(graph, at, next);
    }
}

static void trace(Graph *graph) {
    const Skeleton *skeleton = &graph->skeleton;
    int area = skeleton->width * skeleton->height;
    for (int at = 0; at < area; at++)
        if (skeleton->line[at] && skeleton_neighbours(skeleton, at) != 2) add_node(graph, at);
    for (int at = 0; at < area; at++)
        if (graph->node_at[at]) trace_from(graph, at);
    for (int at = 0; at < area; at++) { // what is left is rings
        if (!skeleton->line[at] || graph->node_at[at] || graph->traced[at]) continue;
        add_node(graph, at);
        trace_from(graph, at);
    }
}

static float length_of(const Graph *graph, const Branch *branch) {
    const Point *points = graph->points + branch->first;
    return fmaxf(distance(points[0], points[branch->count - 1]), 0.7F * (float)(branch->count - 1));
}

// Makes one node of a branch's two.
static void collapse(Graph *graph, Branch *branch) {
    Node *kept = node_of(graph, branch, 0), *other = node_of(graph, branch, 1);
    branch->cut = true;
    kept->branches -= 2;
    if (kept == other) return;
    kept->branches += other->branches;
    kept->at = (Point){(kept->at.x + other->at.x) / 2, (kept->at.y + other->at.y) / 2};
    kept->depth = fmaxf(kept->depth, other->depth);
    other->leader = kept->leader;
}

// A twig adds little to the disc of ink around the node that it leaves.
static bool is_twig(const Graph *graph, const Branch *branch, int tip_end) {
    const Node *tip = node_of(graph, branch, tip_end), *root = node_of(graph, branch, 1 - tip_end);
    bool blunt = tip->depth > 0.45F * root->depth; // a stroke's end, rather than a corner
    return tip->branches == 1 && root->branches > 2 &&
           length_of(graph, branch) + tip->depth < (blunt ? 1.6F : 2.1F) * root->depth;
}

static void collapse_short(Graph *graph, bool ends) {
    for (size_t i = 0; i < graph->branch_count; i++) {
        Branch *branch = &graph->branches[i];
        const Node *a = node_of(graph, branch, 0), *b = node_of(graph, branch, 1);
        bool suits =
            ends ? a->branches == 1 && b->branches == 1 : a->branches > 2 && b->branches > 2;
        if (!branch->cut && suits && length_of(graph, branch) < fmaxf(a->depth, b->depth))
            collapse(graph, branch);
    }
}

static void prune(Graph *graph) {
    collapse_short(graph, false);
    // All are judged before any is cut, so that both prongs of a fork go.
    bool *twigs = memory_zeroed(2 * graph->branch_count + 1, sizeof *twigs);
    for (size_t i = 0; i < 2 * graph->branch_count; i++)
        twigs[i] =
            !graph->branches[i / 2].cut && is_twig(graph, &graph->branches[i / 2], (int)i % 2);
    for (size_t i = 0; i < 2 * graph->branch_count; i++) {
        if (!twigs[i]) continue;
        Branch *branch = &graph->branches[i / 2];
        Node *root = node_of(graph, branch, 1 - (int)i % 2);
        node_of(graph, branch, (int)i % 2)->leader = root->leader;
        root->branches--;
        branch->cut = true;
    }
    free(twigs);
    collapse_short(graph, true);
}

static Point point_from(const Graph *graph, const Branch *branch, int end, int steps) {
    if (steps > branch->count - 1) steps = branch->count - 1;
    return graph->points[branch->first + (end ? branch->count - 1 - steps : steps)];
}

// Drops the bent part at one end, and tells the node which line the rest arrives on.
static void aim(Graph *graph, Branch *branch, int end) {
    Node *node = node_of(graph, branch, end);
    int bent = (int)(1.1F * node->depth), most = (branch->count - 1) / 3;
    int trimmed = branch->trimmed[end] = bent < most ? bent : most;
    Point near = point_from(graph, branch, end, trimmed);
    Point far = point_from(graph, branch, end, 2 * trimmed + 1);
    float length = distance(near, far);
    if (length == 0) return;
    Point across = {(far.y - near.y) / length, (near.x - far.x) / length};
    float offset = across.x * (near.x - node->at.x) + across.y * (near.y - node->at.y);
    node->normal[0] += across.x * across.x;
    node->normal[1] += across.x * across.y;
    node->normal[2] += across.y * across.y;
    node->wanted[0] += across.x * offset;
    node->wanted[1] += across.y * offset;
}

// Moves a node towards the lines of its branches, within its disc of ink.
static void settle(Node *node) {
    const float pull = 0.03F; // back to where it was, which decides if the lines are parallel
    float xx = node->normal[0] + pull, xy = node->normal[1], yy = node->normal[2] + pull;
    float determinant = xx * yy - xy * xy;
    Point move = {(yy * node->wanted[0] - xy * node->wanted[1]) / determinant,
                  (xx * node->wanted[1] - xy * node->wanted[0]) / determinant};
    float share = fminf(1, 0.8F * node->depth / fmaxf(hypotf(move.x, move.y), 1e-6F));
    node->at = (Point){node->at.x + share * move.x, node->at.y + share * move.y};
}

// Lays the branch's ends straight from their nodes, and smooths away the pixels' steps.
static void straighten(const Graph *graph, const Branch *branch) {
    const int passes = 24; // a blur of 3.5 pixels
    Point *points = graph->points + branch->first;
    for (int end = 0; end < 2; end++) {
        int trimmed = branch->trimmed[end];
        Point from = node_of(graph, branch, end)->at, to = point_from(graph, branch, end, trimmed);
        for (int i = 0; i == 0 || i < trimmed; i++) {
            float t = i ? (float)i / (float)trimmed : 0;
            points[end ? branch->count - 1 - i : i] =
                (Point){from.x + t * (to.x - from.x), from.y + t * (to.y - from.y)};
        }
    }
    for (int pass = 0; pass < passes; pass++) {
        Point before = points[0];
        for (int i = 1; i < branch->count - 1; i++) {
            Point here = points[i];
            points[i] = (Point){(before.x + 2 * here.x + points[i + 1].x) / 4,
                                (before.y + 2 * here.y + points[i + 1].y) / 4};
            before = here;
        }
    }
}

static void emit(const Graph *graph, Point point, bool starts, Buffer *paths) {
    const Skeleton *skeleton = &graph->skeleton;
    Point at = {skeleton->corner.x + point.x * skeleton->pixel,
                skeleton->corner.y + point.y * skeleton->pixel};
    buffer_add(paths, &(PathPoint){at, starts}, sizeof(PathPoint));
}

static bool is_straight(const Point *points, int from, int to) {
    Point a = points[from], b = points[to];
    float length = distance(a, b);
    for (int i = from + 1; i < to; i++)
        if (fabsf((b.x - a.x) * (points[i].y - a.y) - (b.y - a.y) * (points[i].x - a.x)) >=
            STRAY_PIXELS * length)
            return false;
    return true;
}

static void emit_branch(const Graph *graph, const Branch *branch, Buffer *paths) {
    const Point *points = graph->points + branch->first;
    emit(graph, points[0], true, paths);
    for (int from = 0, to = 1; to < branch->count; to++) {
        if (to + 1 < branch->count && is_straight(points, from, to + 1)) continue;
        emit(graph, points[to], false, paths);
        from = to;
    }
}

static void emit_all(Graph *graph, Buffer *paths) {
    for (size_t i = 0; i < 2 * graph->branch_count; i++)
        if (!graph->branches[i / 2].cut) aim(graph, &graph->branches[i / 2], (int)i % 2);
    for (size_t i = 0; i < graph->node_count; i++) {
        Node *node = &graph->nodes[i];
        settle(node);
        if (node->leader == (int)i && !node->branches) emit(graph, node->at, true, paths);
    }
    for (size_t i = 0; i < graph->branch_count; i++) {
        if (graph->branches[i].cut) continue;
        straighten(graph, &graph->branches[i]);
        emit_branch(graph, &graph->branches[i], paths);
    }
}

void strokes_find(const Outline *outline, Buffer *paths) {
    Graph graph = {0};
    if (skeleton_find(&graph.skeleton, outline)) {
        size_t area = (size_t)graph.skeleton.width * (size_t)graph.skeleton.height;
        graph.node_at = memory_zeroed(area, sizeof *graph.node_at);
        graph.traced = memory_zeroed(area, sizeof *graph.traced);
        trace(&graph);
        prune(&graph);
        emit_all(&graph, paths);
    } else {
        paths->failed = true;
    }
    skeleton_free(&graph.skeleton);
    free(graph.node_at);
    free(graph.traced);
    free(graph.nodes);
    free(graph.branches);
    free(graph.points);
}
