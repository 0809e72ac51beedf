// Reading OSC packets. The port itself is tested in tests/cli/sound_window_test.sh.
#include "base/buffer.h"
#include "base/random.h"
#include "editor/osc.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define RAIN "/rain\0\0\0,f\0\0\x3d\xcc\xcc\xcd" // 0.1
#define BUNDLE "#bundle\0\0\0\0\0\0\0\0\1"
#define NESTED BUNDLE "\0\0\0\x24" BUNDLE "\0\0\0\x10" RAIN "\0\0\0\x04/go\0"
#define assert_reads(packet, expected) check(packet, sizeof(packet) - 1, expected)

static void describe(void *text, const OscMessage *message) {
    buffer_format(text, "%s %s", message->address, message->text ? message->text : "");
    for (int i = 0; i < message->count; i++) buffer_format(text, "%.12g ", message->numbers[i]);
}

static void check(const char *packet, size_t size, const char *expected) {
    Buffer text = {0};
    Error err;
    if (!osc_read(packet, size, describe, &text, &err)) buffer_add_text(&text, err.message);
    assert_string_equal(buffer_text(&text), expected);
    buffer_free(&text);
}

static void each_type_is_read(void **state) {
    (void)state;
    assert_reads(RAIN, "/rain 0.1 ");
    assert_reads("/a\0\0,iTF\0\0\0\0\xff\xff\xff\xfe", "/a -2 1 0 ");
    assert_reads("/a\0\0,dh\0\x40\x04\0\0\0\0\0\0\0\0\0\1\0\0\0\0", "/a 2.5 4294967296 ");
    assert_reads("/look\0\0\0,s\0\0wax\0", "/look wax");
    assert_reads(NESTED, "/rain 0.1 /go ");
}

static void what_is_wrong_is_said(void **state) {
    (void)state;
    assert_reads("rain=3\n", "a packet is not OSC");
    assert_reads("/a\0\0,f\0\0\0", "/a: the message is cut short");
    assert_reads("/a\0\0,b\0\0\0\0\0\0", "/a: expected one string or up to four numbers");
    assert_reads(BUNDLE "\0\0\1\0" RAIN, "a bundle is cut short");
}

// Each is in a block of its own size, so that a sanitizer sees a read past its end.
static void a_damaged_packet_is_read_or_refused(void **state) {
    (void)state;
    Random random = random_seeded(1, 0);
    for (int round = 0; round < 5000; round++) {
        size_t size = 1 + random_next(&random) % (sizeof NESTED - 1);
        char *packet = memcpy(malloc(size), NESTED, size);
        packet[random_next(&random) % size] = (char)random_next(&random);
        Buffer text = {0};
        Error err = {""};
        assert_true(osc_read(packet, size, describe, &text, &err) != (err.message[0] != 0));
        buffer_free(&text);
        free(packet);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_type_is_read),
        cmocka_unit_test(what_is_wrong_is_said),
        cmocka_unit_test(a_damaged_packet_is_read_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
