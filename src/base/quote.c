#include "base/quote.h"

static void quote(Buffer *buffer, const char *text, const char *control_format) {
    buffer_add_text(buffer, "\"");
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        if (*c == '"' || *c == '\\') buffer_add_text(buffer, "\\");
        buffer_format(buffer, *c < ' ' ? control_format : "%c", *c);
    }
    buffer_add_text(buffer, "\"");
}

void quote_json(Buffer *buffer, const char *text) { quote(buffer, text, "\\u%04x"); }

void quote_lua(Buffer *buffer, const char *text) { quote(buffer, text, "\\x%02x"); }
