#include "api/core/loaded.h"

#include "base/hash.h"
#include "base/limits.h"
#include "os/file.h"

#include <string.h>

enum { MAX_ENTRIES = 1024 };
static const double SHARE_OF_GPU_MEMORY = 0.25;

static Loaded entries[MAX_ENTRIES]; // the most recently used last
static size_t count, bytes;

static Loaded take_out(size_t index) {
    Loaded loaded = entries[index];
    memmove(&entries[index], &entries[index + 1], (--count - index) * sizeof *entries);
    bytes -= loaded.bytes;
    return loaded;
}

static void put_last(Loaded loaded) {
    entries[count++] = loaded;
    bytes += loaded.bytes;
}

static void drop(size_t index) {
    Loaded loaded = take_out(index);
    loaded.release(loaded.value);
}

static size_t index_of(uint64_t key) {
    size_t index = 0;
    while (index < count && entries[index].key != key) index++;
    return index;
}

void *loaded_find(uint64_t key, uint64_t version) {
    size_t index = index_of(key);
    if (index == count) return NULL;
    if (entries[index].version != version) {
        drop(index);
        return NULL;
    }
    put_last(take_out(index));
    return entries[count - 1].value;
}

void loaded_keep(Loaded loaded) {
    size_t index = index_of(loaded.key);
    if (index < count) drop(index);
    double room = SHARE_OF_GPU_MEMORY * limit_get(LIMIT_GPU_MEMORY);
    while (count == MAX_ENTRIES || (count && (double)(bytes + loaded.bytes) > room)) drop(0);
    put_last(loaded);
}

uint64_t loaded_stamp(uint64_t version, const char *path) {
    FileStamp stamp = file_stamp(path);
    return hash_bytes(version, &stamp, sizeof stamp);
}
