#include "lua/syntax_error.h"

#include "base/memory.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

// What web pages and word processors put into code that is pasted from them.
static const struct {
    const char *utf8, *name, *cure;
} IMPOSTORS[] = {
    {"\xC2\xA0", "a no-break space (U+00A0)", "type a plain space"},
    {"\xE2\x80\xAF", "a narrow no-break space (U+202F)", "type a plain space"},
    {"\xE2\x80\x87", "a no-break figure space (U+2007)", "type a plain space"},
    {"\xE2\x80\x82", "an en space (U+2002)", "type a plain space"},
    {"\xE2\x80\x83", "an em space (U+2003)", "type a plain space"},
    {"\xE2\x80\x89", "a thin space (U+2009)", "type a plain space"},
    {"\xE3\x80\x80", "a full-width space (U+3000)", "type a plain space"},
    {"\xE2\x80\x8B", "a zero-width space (U+200B)", "delete it"},
    {"\xEF\xBB\xBF", "a byte order mark (U+FEFF)", "delete it"},
    {"\xE2\x80\x98", "a curly quote (U+2018)", "type '"},
    {"\xE2\x80\x99", "a curly quote (U+2019)", "type '"},
    {"\xE2\x80\x9C", "a curly quote (U+201C)", "type \""},
    {"\xE2\x80\x9D", "a curly quote (U+201D)", "type \""},
    {"\xE2\x80\x93", "an en dash (U+2013)", "type - or --"},
    {"\xE2\x80\x94", "an em dash (U+2014)", "type - or --"},
    {"\xE2\x88\x92", "a minus sign (U+2212)", "type -"},
    {"\xA0", "a no-break space (in Latin-1)", "type a plain space"},
};

// Code starts with ASCII, which UTF-16 pairs with a zero byte.
static bool is_utf16(const char *text, size_t size) {
    return size >= 2 &&
           (!memcmp(text, "\xFF\xFE", 2) || !memcmp(text, "\xFE\xFF", 2) || !text[0] != !text[1]);
}

typedef struct {
    const char *at, *end;
} ChunkText;

static const char *read_byte(lua_State *L, void *data, size_t *size) {
    (void)L;
    ChunkText *reader = data;
    *size = reader->at < reader->end;
    return *size ? reader->at++ : NULL;
}

// Strings on the same line may hold the same byte, so this asks the compiler where it stops.
static const char *find_refused_byte(lua_State *L, const char *text, size_t size, char byte) {
    ChunkText reader = {text, text + size};
    lua_load(L, read_byte, &reader, "=", "t");
    lua_pop(L, 1);
    for (int back = 2; back >= 1; back--) // it reads one byte ahead, unless the text has ended
        if (reader.at - text >= back && reader.at[-back] == byte) return reader.at - back;
    return NULL;
}

static int column_of(const char *text, const char *at) {
    int column = 1;
    for (; at > text && at[-1] != '\n' && at[-1] != '\r'; at--) column += (at[-1] & 0xC0) != 0x80;
    return column;
}

void syntax_error_explain(lua_State *L, const char *path, const char *text, size_t size) {
    static const char near[] = " near '<\\";
    if (is_utf16(text, size)) {
        lua_pop(L, 1);
        lua_pushfstring(L, "%s:1: the file is saved as UTF-16; save it as UTF-8", path);
        return;
    }
    const char *message = lua_tostring(L, -1), *token = message ? strstr(message, near) : NULL;
    long byte = token ? strtol(token + strlen(near), NULL, 10) : 0;
    const char *at = byte >= 0x80 ? find_refused_byte(L, text, size, (char)byte) : NULL;
    if (!at) return;
    const char *name = "a character that is not ASCII";
    const char *cure = "only strings and comments may hold one";
    for (size_t i = 0; i < COUNT_OF(IMPOSTORS); i++) {
        size_t length = strlen(IMPOSTORS[i].utf8);
        if (length > size - (size_t)(at - text) || memcmp(at, IMPOSTORS[i].utf8, length) != 0)
            continue;
        name = IMPOSTORS[i].name;
        cure = IMPOSTORS[i].cure;
    }
    lua_pushlstring(L, message, (size_t)(token - message));
    lua_pushfstring(L, ": column %d has %s; %s", column_of(text, at), name, cure);
    lua_concat(L, 2);
    lua_remove(L, -2);
}
