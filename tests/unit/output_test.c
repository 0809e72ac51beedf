#include "os/file.h"
#include "os/output.h"

#include <dirent.h>
#include <fcntl.h>
#include <ftw.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cmocka.h>

static Error err;
static Path folder;

static int enter_folder(void **state) {
    (void)state;
    folder = path_from("/tmp/rainbox-output-XXXXXX");
    return mkdtemp(folder.text) ? chdir(folder.text) : -1;
}

static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *walk) {
    (void)info, (void)kind, (void)walk;
    return remove(path);
}

static int remove_folder(void **state) {
    (void)state;
    return nftw(folder.text, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static void save(const char *path, const char *text) {
    assert_true(output_save(path, text, strlen(text), &err));
}

static void assert_holds(const char *path, const char *text) {
    Buffer contents = {0};
    assert_true(file_read(path, 100, &contents, &err));
    assert_string_equal(contents.data, text);
    buffer_free(&contents);
}

static int count_entries(void) {
    DIR *listing = opendir(".");
    int count = -2;
    while (listing && readdir(listing)) count++;
    if (listing) closedir(listing);
    return count;
}

static void an_older_file_stays_until_the_commit(void **state) {
    (void)state;
    save("a", "old");
    Output output;
    assert_true(output_open(&output, "a", &err) && output_write(&output, "new", 3, &err));
    assert_holds("a", "old");
    assert_true(output_commit(&output, &err));
    assert_holds("a", "new");
    assert_int_equal(count_entries(), 1);
}

static void abandoning_and_checking_leave_nothing(void **state) {
    (void)state;
    Output output;
    assert_true(output_open(&output, "a", &err) && output_write(&output, "new", 3, &err));
    output_abandon(&output);
    assert_true(output_check("b", &err));
    assert_int_equal(count_entries(), 0);
}

static void links_stay_links_even_to_a_missing_file(void **state) {
    (void)state;
    assert_true(output_make_folder("deep/er/", &err));
    assert_int_equal(symlink("er/real", "deep/second"), 0);
    assert_int_equal(symlink("deep/second", "first"), 0);
    save("first", "one");
    save("first", "two");
    assert_holds("deep/er/real", "two");
    assert_int_equal(symlink("loop", "loop"), 0);
    assert_false(output_save("loop", "x", 1, &err));
}

static void permissions_follow_the_umask_or_the_older_file(void **state) {
    (void)state;
    struct stat info;
    umask(027);
    save("a", "old");
    assert_int_equal(stat("a", &info), 0);
    assert_int_equal(info.st_mode & 0777, 0640);
    chmod("a", 0604);
    save("a", "new");
    assert_int_equal(stat("a", &info), 0);
    assert_int_equal(info.st_mode & 0777, 0604);
}

static void a_pipe_is_written_and_not_replaced(void **state) {
    (void)state;
    assert_int_equal(mkfifo("pipe", 0600), 0);
    int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    save("pipe", "sent");
    char got[8] = {0};
    assert_int_equal(read(reader, got, sizeof got), 4);
    assert_string_equal(got, "sent");
    close(reader);
}

static void errors_name_the_file_and_the_cause(void **state) {
    (void)state;
    assert_false(output_save("no/a", "x", 1, &err));
    assert_string_equal(err.message, "cannot write 'no/a': there is no folder 'no'");
    assert_true(output_make_folder("f", &err));
    assert_false(output_save("f", "x", 1, &err));
    assert_string_equal(err.message, "cannot write 'f': Is a directory");
    save("a", "old");
    assert_false(output_save_new("a", "x", 1, &err));
    assert_false(output_make_folder("a/b", &err));
    assert_holds("a", "old");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, enter_folder, remove_folder)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(an_older_file_stays_until_the_commit),
        TEST(abandoning_and_checking_leave_nothing),
        TEST(links_stay_links_even_to_a_missing_file),
        TEST(permissions_follow_the_umask_or_the_older_file),
        TEST(a_pipe_is_written_and_not_replaced),
        TEST(errors_name_the_file_and_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
