// Carrying uniforms with instances, against its own absence, over generated shaders that reuse the
// uniform's name in every way that we can think of.
#include "workshop.h"

#include "base/memory.h"
#include "base/random.h"
#include "gfx/draw/profile.h"

enum { SHADERS = 24, DRAWS = 128 };

typedef struct {
    const char *declarations, *term;
    bool allows_carrying;
} Piece;

static const Piece PIECES[] = {
    {"float twice(float k) { return 2.0 * k; }", "twice(k + 1.0)", true},
    {"float hidden() { float k = 3.0; return k; }", "hidden()", true},
    {"struct Own { float k; };", "Own(k).k", true},
    {"#define SCALED (k * 4.0)", "SCALED", true},
    {"#define PLUS(k) (k + 5.0)", "PLUS(k)", true},
    {"uniform float k2 = 6.0, kk = 7.0;", "(k2 + kk + 1.e0)", true},
    {"struct Light { float k; }; uniform Light light;", "light.k", false},
    {"struct Lamp { float k; }; uniform Lamp lamps[2];", "lamps[1].k", false},
    {"struct Sun { float k; }; uniform Sun sun;\n#define OF(a, b) a.b", "OF(sun, k)", false},
    {"uniform struct { float k; } moon;", "moon.k", false},
    {"#define JOIN(a, b) a##b\nconst float ka = 9.0;", "JOIN(k, a)", false},
};

// Draw i covers pixel i, and sets k to i. `pass:instances` joins no other draw.
static const char SCENE[] =
    "local shader = fx.shader { fragment = 'a.frag' }\n"
    "local square = fx.mesh.new { positions = { -1,-1,0, 1,-1,0, -1,1,0, 1,1,0 },\n"
    "  mode = 'triangle_strip' }\n"
    "local fixed = { light = { k = 10 }, lamps = { { k = 11 }, { k = 12 } }, sun = { k = 13 },\n"
    "  moon = { k = 14 } }\n"
    "function fx.draw()\n"
    "  local pass = fx.pass { uniforms = fixed }\n"
    "  for i = 0, 127 do\n"
    "    pass:%s square, shader, { k = i }, (2 * i + 1) / 128 - 1, 0, 0, { 1 / 128, 1, 1 })\n"
    "  end\n"
    "end\n";

static int render(const char *call, Image *image) {
    save("scene.lua", SCENE, call);
    Player *player = player_create(
        &(PlayerDesc){.path = "scene.lua", .settings = {.width = DRAWS, .height = 1}});
    Failure failure;
    if (!player_start(player, &failure)) fail_msg("%s", failure.error.message);
    profile_begin(false);
    Texture *picture = player_draw(player, (Frame){0}, &failure);
    int draw_calls = profile_end()->draw_calls;
    assert_non_null(picture);
    assert_true(texture_read(picture, 0, 0, image, &failure.error));
    player_destroy(player);
    return draw_calls;
}

static bool save_shader(Random *random) {
    Buffer declarations = {0}, sum = {0};
    bool allows_carrying = true;
    for (size_t i = 0; i < COUNT_OF(PIECES); i++) {
        if (random_next(random) % (PIECES[i].allows_carrying ? 2 : 6)) continue;
        buffer_format(&declarations, "%s\n", PIECES[i].declarations);
        buffer_format(&sum, " + %s", PIECES[i].term);
        allows_carrying &= PIECES[i].allows_carrying;
    }
    save("a.frag",
         "uniform float k;\n%sout vec4 color;\nvoid main() {\n  int sum = int(k%s);\n"
         "  color = vec4(sum & 255, sum >> 8, 255, 255) / 255.0;\n}\n",
         buffer_text(&declarations), buffer_text(&sum));
    buffer_free(&declarations);
    buffer_free(&sum);
    return allows_carrying;
}

static void carried_draws_give_the_bytes_of_draws_kept_apart(void **state) {
    (void)state;
    Random random = random_seeded(1, 0);
    int carried = 0;
    for (int i = 0; i < SHADERS; i++) {
        bool allows_carrying = save_shader(&random);
        Image together, apart;
        int calls = render("draw(", &together);
        assert_int_equal(render("instances(1,", &apart), DRAWS);
        assert_memory_equal(together.pixels, apart.pixels, image_row_size(&apart));
        assert_int_equal(calls < DRAWS, allows_carrying);
        carried += calls < DRAWS;
        image_free(&together);
        image_free(&apart);
    }
    assert_in_range(carried, 5, SHADERS - 5);
}

static void collecting_garbage_does_not_change_which_draws_are_carried(void **state) {
    (void)state;
    save("a.frag", "uniform float k; out vec4 color; void main() { color = vec4(k / 255.0); }");
    static const char litter[] =
        "instances(0, square, shader) end\n"
        "local litter = {}\n"
        "for i = 1, 9 do\n"
        "  litter[i] = fx.texture.new { size = 1, data = { 1, 1, 1, 1 } }\n"
        "end\n"
        "for i = 0, 127 do\n"
        "  if %s then litter[i // 10] = nil collectgarbage() end\n"
        "  pass:draw(";
    int calls[2];
    for (int collects = 0; collects < 2; collects++) {
        char call[512];
        snprintf(call, sizeof call, litter, collects ? "true" : "false");
        Image image;
        calls[collects] = render(call, &image);
        image_free(&image);
    }
    assert_int_equal(calls[1], calls[0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(collecting_garbage_does_not_change_which_draws_are_carried),
        WORKSHOP_TEST(carried_draws_give_the_bytes_of_draws_kept_apart),
    };
    return cmocka_run_group_tests(tests, workshop_open_gl, workshop_close_gl);
}
