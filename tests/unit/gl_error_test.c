// llvmpipe accepts all that a scene can ask, so these tests make it object by standing in for
// calls.
#include "workshop.h"

#include <glad/gl.h>

static int calls_left;

static void object_in_time(void) {
    if (--calls_left == 0) glEnable(GL_TRIANGLES); // GL_INVALID_ENUM, 0x0500
}

static void GLAD_API_PTR fake_draw(GLenum mode, GLsizei count, GLenum type, const void *indices,
                                   GLsizei instances) {
    (void)mode, (void)count, (void)type, (void)indices, (void)instances;
    object_in_time();
}

static void GLAD_API_PTR fake_clear(GLbitfield mask) {
    (void)mask;
    object_in_time();
}

static void assert_blamed(int faulty_call, const char *start) {
    save("scene.lua", "local box, ball, plain = fx.mesh.box(), fx.mesh.sphere(), fx.shader {}\n"
                      "local target = fx.texture.new { size = 4 }\n"
                      "local first = fx.pass { target = target, name = 'first', clear = {0,0,0} }\n"
                      "first:draw(box, plain)\n"
                      "first:draw(box, plain, 1, 0, 0)\n"
                      "local second = fx.pass { target = target }\n"
                      "coroutine.wrap(function()\n"
                      "  second:draw(ball, plain)\n"
                      "end)()\n");
    PFNGLDRAWELEMENTSINSTANCEDPROC draw = glDrawElementsInstanced;
    PFNGLCLEARPROC clear = glClear;
    glDrawElementsInstanced = fake_draw;
    glClear = fake_clear;
    calls_left = faulty_call;
    Player *player = create_player(false);
    Failure failure;
    bool started = player_start(player, &failure);
    player_destroy(player);
    glDrawElementsInstanced = draw;
    glClear = clear;
    assert_false(started);
    assert_starts(failure.error.message, start);
}

static void an_error_in_a_clear_names_its_pass_and_line(void **state) {
    (void)state;
    assert_blamed(1, "scene.lua:3: in pass 'first': OpenGL error 0x0500");
}

static void an_error_in_gathered_draws_names_the_first_though_it_shows_later(void **state) {
    (void)state;
    assert_blamed(2, "scene.lua:4: in pass 'first': OpenGL error 0x0500");
}

static void an_error_in_the_last_draw_names_its_line_inside_a_coroutine(void **state) {
    (void)state;
    assert_blamed(3, "scene.lua:8: in a pass with no name: OpenGL error 0x0500");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(an_error_in_a_clear_names_its_pass_and_line),
        WORKSHOP_TEST(an_error_in_gathered_draws_names_the_first_though_it_shows_later),
        WORKSHOP_TEST(an_error_in_the_last_draw_names_its_line_inside_a_coroutine),
    };
    return cmocka_run_group_tests(tests, workshop_open_gl, workshop_close_gl);
}
