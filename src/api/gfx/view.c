#include "api/gfx/view.h"

#include <cglm/cglm.h>
#include <math.h>
#include <string.h>

// In double, so that a camera far from the origin keeps its aim.
typedef struct {
    double right[3], up[3], back[3], distance;
} Axes;

static double dot(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static void cross(const double a[3], const double b[3], double out[3]) {
    for (int i = 0; i < 3; i++)
        out[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
}

static double normalize(double v[3]) {
    double length = sqrt(dot(v, v));
    for (int i = 0; length > 0 && i < 3; i++) v[i] /= length;
    return length;
}

static Axes axes_of(const View *view) {
    Axes axes;
    for (int i = 0; i < 3; i++) axes.back[i] = view->position[i] - view->target[i];
    axes.distance = normalize(axes.back);
    // Looking along `up` leaves the roll open. Seen from above, -z is then the top of the picture.
    const double *const ups[] = {view->up, (double[]){0, 0, axes.back[1] < 0 ? 1 : -1},
                                 (double[]){0, 1, 0}};
    for (int i = 0; i < 3; i++) {
        cross(ups[i], axes.back, axes.right);
        if (normalize(axes.right) > 1e-9) break;
    }
    cross(axes.back, axes.right, axes.up);
    return axes;
}

bool view_has_aim(const View *view) { return view->view_given || axes_of(view).distance > 0; }

bool view_check(const View *view, Error *err) {
    if (!view_has_aim(view))
        return error_set(err, "the camera's position and target are the same point");
    if (view->projection_given) return true;
    if (!(view->far_m > view->near_m))
        return error_set(err, "the camera's far must be past its near");
    return view->ortho_m > 0 || view->near_m > 0 ||
           error_set(err, "the camera's near must be above 0");
}

// Of the eye over the target, in radians. Also gives the unit vectors up and, level, to the eye.
static double elevation_of(const View *view, const Axes *axes, double pole[3], double level[3]) {
    memcpy(pole, view->up, sizeof view->up);
    normalize(pole);
    cross(axes->right, pole, level);
    return atan2(dot(axes->back, pole), dot(axes->back, level));
}

static double short_of_pole(double elevation) {
    const double steepest = 1.55; // radians; the view would flip over the pole
    return fmax(-steepest, fmin(elevation, steepest));
}

void view_orbit(View *view, const Orbit *orbit) {
    bool shifted = orbit->pan[0] || orbit->pan[1] || orbit->dolly;
    if (view->view_given || (!orbit->yaw && !orbit->pitch && !orbit->zoom && !shifted)) return;
    Axes axes = axes_of(view);
    double pole[3], level[3];
    double elevation = short_of_pole(elevation_of(view, &axes, pole, level) + orbit->pitch);
    double distance = axes.distance * exp(orbit->zoom);
    for (int i = 0; i < 3; i++) {
        double around = cos(orbit->yaw) * level[i] + sin(orbit->yaw) * axes.right[i];
        view->position[i] =
            view->target[i] + distance * (cos(elevation) * around + sin(elevation) * pole[i]);
    }
    axes = axes_of(view);
    for (int i = 0; i < 3; i++) {
        double shift = distance * (orbit->pan[0] * axes.right[i] + orbit->pan[1] * axes.up[i] -
                                   orbit->dolly * axes.back[i]);
        view->position[i] += shift;
        view->target[i] += shift;
    }
    view->ortho_m *= exp(orbit->zoom);
}

Orbit view_fly(const View *view, Orbit orbit, const double turn[2], const double move[3]) {
    View was = *view, turned = *view;
    view_orbit(&was, &orbit);
    Axes own = axes_of(view);
    double pole[3], level[3], elevation = elevation_of(view, &own, pole, level);
    Orbit next = {.yaw = orbit.yaw - turn[0], .zoom = orbit.zoom};
    next.pitch = short_of_pole(short_of_pole(elevation + orbit.pitch) + turn[1]) - elevation;
    view_orbit(&turned, &next);
    Axes axes = axes_of(&turned);
    double shift[3];
    for (int i = 0; i < 3; i++) {
        double step = move[0] * axes.right[i] + move[1] * pole[i] - move[2] * axes.back[i];
        shift[i] = (was.position[i] + step * own.distance - turned.position[i]) / axes.distance;
    }
    next.pan[0] = dot(shift, axes.right);
    next.pan[1] = dot(shift, axes.up);
    next.dolly = -dot(shift, axes.back);
    return next;
}

void view_through_face(View *view, int face) {
    static const double ups[6][3] = {{0, -1, 0}, {0, -1, 0}, {0, 0, 1},
                                     {0, 0, -1}, {0, -1, 0}, {0, -1, 0}};
    if (view->view_given) {
        mat4 to_world;
        glm_mat4_inv((vec4 *)view->view, to_world);
        for (int i = 0; i < 3; i++) view->position[i] = to_world[3][i];
    }
    memcpy(view->target, view->position, sizeof view->target);
    view->target[face / 2] += face % 2 ? -1 : 1;
    memcpy(view->up, ups[face], sizeof view->up);
    view->fov_degrees = 90;
    view->ortho_m = 0;
    view->view_given = view->projection_given = false;
}

void view_matrix(const View *view, float out[16]) {
    memcpy(out, view->view, sizeof view->view);
    if (view->view_given) return;
    Axes axes = axes_of(view);
    const double *const rows[] = {axes.right, axes.up, axes.back};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) out[4 * column + row] = (float)rows[row][column];
        out[12 + row] = (float)-dot(rows[row], view->position);
        out[4 * row + 3] = 0;
    }
    out[15] = 1;
}

void view_projection(const View *view, double aspect, float out[16]) {
    float near = (float)view->near_m, far = (float)view->far_m;
    float y = (float)(view->ortho_m / 2), x = (float)(aspect * view->ortho_m / 2);
    if (view->projection_given)
        memcpy(out, view->projection, sizeof view->projection);
    else if (view->ortho_m > 0)
        glm_ortho(-x, x, -y, y, near, far, (vec4 *)out);
    else
        glm_perspective((float)(view->fov_degrees * M_PI / 180), (float)aspect, near, far,
                        (vec4 *)out);
}

void view_ray(const View *view, double aspect, const double point[2], double origin[3],
              double direction[3]) {
    mat4 to_world, to_view;
    view_matrix(view, (float *)to_world);
    view_projection(view, aspect, (float *)to_view);
    bool perspective = to_view[2][3] != 0;
    glm_mat4_inv(to_world, to_world);
    glm_mat4_inv(to_view, to_view);
    vec4 near = {(float)(2 * point[0] - 1), (float)(2 * point[1] - 1), -1, 1};
    glm_mat4_mulv(to_view, near, near);
    glm_vec4_divs(near, near[3], near);
    vec3 start, along;
    glm_mat4_mulv3(to_world, perspective ? (vec3){0, 0, 0} : near, 1, start);
    glm_mat4_mulv3(to_world, perspective ? near : (vec3){0, 0, -1}, 0, along);
    for (int i = 0; i < 3; i++) {
        origin[i] = start[i];
        direction[i] = along[i];
    }
    normalize(direction);
}
