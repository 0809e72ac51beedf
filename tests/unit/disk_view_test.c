#include "os/disk_view.h"
#include "workshop.h"

static void assert_reads(DiskView *files, const char *name, const char *expected) {
    Path path;
    Buffer text = {0};
    Error err;
    assert_true(disk_view_find(files, ".", name, &path, &err));
    assert_true(disk_view_read_text(files, path.text, file_stamp(path.text), &text, &err));
    assert_string_equal(buffer_text(&text), expected);
    buffer_free(&text);
}

static void kept_text_gives_way_to_a_later_save(void **state) {
    (void)state;
    DiskView *files = disk_view_create(".", NULL);
    save("a.glsl", "\xEF\xBB\xBFone");
    assert_reads(files, "a.glsl", "one");
    assert_reads(files, "a.glsl", "one");
    save("a.glsl", "another");
    assert_reads(files, "a.glsl", "another");
    disk_view_destroy(files);
}

static void a_file_that_was_missing_is_found_once_it_is_saved(void **state) {
    (void)state;
    DiskView *files = disk_view_create(".", NULL);
    Error err;
    assert_int_equal(disk_view_try(files, "late.glsl", &err), PLACE_MISSING);
    save("late.glsl", "here");
    assert_true(disk_view_changed(files));
    assert_reads(files, "late.glsl", "here");
    disk_view_destroy(files);
}

static void a_file_is_known_by_where_its_names_lead(void **state) {
    (void)state;
    DiskView *files = disk_view_create(".", NULL);
    save("a.glsl", "same");
    save("twin.glsl", "same");
    assert_int_equal(symlink("a.glsl", "link.glsl"), 0);
    uint64_t identity = disk_view_identity(files, "a.glsl");
    assert_int_equal(disk_view_identity(files, "./a.glsl"), identity);
    assert_int_equal(disk_view_identity(files, "link.glsl"), identity);
    assert_int_not_equal(disk_view_identity(files, "twin.glsl"), identity);
    disk_view_destroy(files);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(a_file_is_known_by_where_its_names_lead),
        WORKSHOP_TEST(kept_text_gives_way_to_a_later_save),
        WORKSHOP_TEST(a_file_that_was_missing_is_found_once_it_is_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
