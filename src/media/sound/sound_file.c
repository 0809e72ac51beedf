#include "media/sound/sound_file.h"

#include "base/limits.h"
#include "base/memory.h"
#include "os/file.h"
#include "os/library.h"

#include <sndfile.h>
#include <stdio.h>
#include <string.h>

enum { ID3_TAG_BYTES = 128, LARGEST_MP3_FRAME = 2881 };
enum { MP3_RATE_RANGE = 40 }; // from 8 to 320 kbit/s

// With its codecs it takes some milliseconds to load, which a silent scene should not pay.
static struct {
    SNDFILE *(*open)(SF_VIRTUAL_IO *io, int mode, SF_INFO *info, void *data);
    sf_count_t (*read)(SNDFILE *file, float *samples, sf_count_t frames);
    int (*error)(SNDFILE *file);
    const char *(*strerror)(SNDFILE *file);
    SF_CHUNK_ITERATOR *(*find_chunk)(SNDFILE *file, const SF_CHUNK_INFO *chunk);
    int (*chunk_size)(const SF_CHUNK_ITERATOR *iterator, SF_CHUNK_INFO *chunk);
    int (*close)(SNDFILE *file);
} sndfile;

static bool load_library(Error *err) {
    static const LibraryFunction functions[] = {
        {"sf_open_virtual", (void *)&sndfile.open},
        {"sf_readf_float", (void *)&sndfile.read},
        {"sf_error", (void *)&sndfile.error},
        {"sf_strerror", (void *)&sndfile.strerror},
        {"sf_get_chunk_iterator", (void *)&sndfile.find_chunk},
        {"sf_get_chunk_size", (void *)&sndfile.chunk_size},
        {"sf_close", (void *)&sndfile.close},
    };
    return sndfile.open || library_load(SNDFILE_LIBRARY, functions, COUNT_OF(functions), err) ||
           error_prefix(err, "sound files need libsndfile: ");
}

// The library gets bytes and no path, so it opens no other file.
typedef struct {
    Buffer bytes;
    sf_count_t at;
    sf_count_t claimed_size; // may be past the bytes, where only its last few can be read
} SoundBytes;

static sf_count_t source_size(void *data) { return ((SoundBytes *)data)->claimed_size; }
static sf_count_t source_tell(void *data) { return ((SoundBytes *)data)->at; }

static sf_count_t source_seek(sf_count_t offset, int whence, void *data) {
    SoundBytes *source = data;
    sf_count_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? source->at : source_size(data);
    if (offset < -from || offset > SF_COUNT_MAX - from) return -1;
    return source->at = from + offset;
}

static sf_count_t source_read(void *out, sf_count_t size, void *data) {
    SoundBytes *source = data;
    sf_count_t left = (sf_count_t)source->bytes.size - source->at;
    if (left < 0 && size == ID3_TAG_BYTES && source->at + size == source->claimed_size) {
        memset(out, 0, ID3_TAG_BYTES);
        source->at += size;
        return size;
    }
    if (size > left) size = left;
    if (size <= 0) return 0;
    memcpy(out, source->bytes.data + source->at, (size_t)size);
    source->at += size;
    return size;
}

// The library takes a short WAV for a whole one. A program that wrote to a pipe could not know the
// size, and left one near the largest.
static bool wav_is_cut(SNDFILE *file, const SoundBytes *source) {
    const unsigned unknown_size = 0x7FFF0000;
    SF_CHUNK_INFO chunk = {.id = "data", .id_size = 4};
    const SF_CHUNK_ITERATOR *found = sndfile.find_chunk(file, &chunk);
    return found && !sndfile.chunk_size(found, &chunk) && chunk.datalen < unknown_size &&
           chunk.datalen > source->claimed_size - source->at;
}

static bool check_header(SNDFILE *file, const SF_INFO *info, const SoundBytes *source, Error *err) {
    int type = info->format & SF_FORMAT_TYPEMASK;
    bool is_plain = (info->format & SF_FORMAT_SUBMASK) <= SF_FORMAT_DOUBLE; // so none is read yet
    if (info->channels > 2)
        return error_set(err, "it has %d channels, and only mono and stereo are played",
                         info->channels);
    if (info->samplerate < SOUND_LEAST_RATE || info->samplerate > SOUND_MOST_RATE)
        return error_set(err, "its rate of %d Hz is not from %d to %d", info->samplerate,
                         SOUND_LEAST_RATE, SOUND_MOST_RATE);
    if ((type == SF_FORMAT_WAV || type == SF_FORMAT_WAVEX) && is_plain && wav_is_cut(file, source))
        return error_set(err, "it is cut short");
    return info->frames == SF_COUNT_MAX || type == SF_FORMAT_MPEG ||
           limit_check(LIMIT_SOUND_MEMORY, sound_bytes(info->frames, info->channels),
                       "its decoded size", err);
}

// A header may not know the length, so the samples are gathered first.
static bool read_samples(SNDFILE *file, const SF_INFO *info, Buffer *samples, Error *err) {
    enum { BLOCK_FRAMES = 4096 };
    float block[2 * BLOCK_FRAMES];
    sf_count_t frames = 0;
    for (sf_count_t got; (got = sndfile.read(file, block, BLOCK_FRAMES)) > 0; frames += got) {
        if (sndfile.error(file)) break;
        buffer_add(samples, block, (size_t)sound_bytes(got, info->channels));
        if (samples->failed) return error_set(err, "out of memory");
        if (!limit_check(LIMIT_SOUND_MEMORY, (double)samples->size, "its decoded size", err))
            return false;
    }
    if (sndfile.error(file)) return error_set(err, "it is damaged (%s)", sndfile.strerror(file));
    int type = info->format & SF_FORMAT_TYPEMASK;
    // An Ogg file's length is in its last page. An MP3's may be a guess from its first frame.
    bool is_known =
        type == SF_FORMAT_OGG || (type != SF_FORMAT_MPEG && info->frames != SF_COUNT_MAX);
    if (is_known && frames < info->frames) return error_set(err, "it is damaged or cut short");
    return frames > 0 || error_set(err, "it holds no samples");
}

static Sound *decode(SoundBytes *source, bool *stopped_early, Error *err) {
    SF_VIRTUAL_IO io = {source_size, source_seek, source_read, NULL, source_tell};
    SF_INFO info = {0};
    SNDFILE *file = sndfile.open(&io, SFM_READ, &info, source);
    if (!file) {
        error_set(err, "it is not a whole WAV, Ogg, FLAC or MP3 file (%s)", sndfile.strerror(NULL));
        return NULL;
    }
    Buffer samples = {0};
    Sound *sound = NULL;
    if (check_header(file, &info, source, err) && read_samples(file, &info, &samples, err))
        sound = sound_create((int64_t)(samples.size / sizeof(float)) / info.channels, info.channels,
                             info.samplerate, err);
    *stopped_early = sound && (info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_MPEG &&
                     source->claimed_size - source->at > LARGEST_MP3_FRAME;
    if (sound && samples.data) memcpy(sound->samples, buffer_text(&samples), samples.size);
    buffer_free(&samples);
    sndfile.close(file);
    if (!sound || sound_seal(sound, err)) return sound;
    sound_release(sound);
    return NULL;
}

// If an MP3 does not state its length, the library guesses it from the file's size and the first
// frame's bit rate, and reads no further. A file that seems larger is read to its end.
static Sound *decode_whole(SoundBytes *source, Error *err) {
    bool stopped_early = false;
    source->claimed_size = (sf_count_t)source->bytes.size;
    Sound *sound = decode(source, &stopped_early, err);
    if (!stopped_early) return sound;
    sound_release(sound);
    source->at = 0;
    source->claimed_size *= MP3_RATE_RANGE;
    return decode(source, &stopped_early, err);
}

Sound *sound_file_load(const char *path, Error *err) {
    SoundBytes source = {0};
    Sound *sound = NULL;
    if (limit_check(LIMIT_SOUND_MEMORY, (double)file_stamp(path).size, "its size", err) &&
        load_library(err) && file_read(path, SIZE_MAX, &source.bytes, err))
        sound = decode_whole(&source, err);
    buffer_free(&source.bytes);
    if (!sound) error_prefix(err, "cannot load '%s': ", path);
    return sound;
}
