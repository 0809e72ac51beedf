// The site's st_assert: a failure paints the pixel red, green, blue or yellow, by its number.
vec4 rb_failure = vec4(0.0);

void st_assert(bool holds, int number) {
    if (holds) return;
    bool other = number < 0 || number > 2;
    rb_failure = vec4(number == 0 || other, number == 1 || other, number == 2, 1.0);
}

void st_assert(bool holds) { st_assert(holds, 0); }

vec4 rb_assert_color(vec4 color) { return rb_failure.a > 0.0 ? rb_failure : color; }
