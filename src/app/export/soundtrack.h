// The mix of an export, gathered tick by tick as the export moves through time.
#pragma once

#include "os/output.h"
#include "player/player.h"

// Times count frames of the mix. It must not move while it is open.
typedef struct {
    Output output; // 16-bit stereo, with the low byte first
    bool is_wav;   // otherwise it has no header, and stays empty while the scene has no sound
    int64_t first, end, written_to;
    int64_t tick; // the next to be mixed
    double peak;
    int64_t first_clip; // if the peak is above 1
} Soundtrack;

// With no path it goes to a temporary file, for a video to take in.
bool soundtrack_open(Soundtrack *track, const char *wav_path, double start_s, double length_s,
                     Error *err);
// player_seek, which mixes the ticks that it passes. A track that is not open mixes nothing.
bool soundtrack_seek(Soundtrack *track, Player *player, int64_t tick, Failure *failure);
// Runs the ticks that the track still lacks, and warns if it has clipped.
bool soundtrack_complete(Soundtrack *track, Player *player, Failure *failure);
void soundtrack_close(Soundtrack *track); // drops what was not committed
