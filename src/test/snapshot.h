// A test's picture against its file in snapshots/<test file's stem>/. That is a PNG. A picture with
// values outside 0 to 1 is held to an EXR, and the PNG beside that is only to look at.
#pragma once

#include "media/image/compare.h"
#include "os/disk_view.h"
#include "test/motion.h"

typedef enum {
    SNAPSHOT_MATCHED,
    SNAPSHOT_PARTIAL, // matched as far as a PNG of clamped values can tell
    SNAPSHOT_UPDATED,
    SNAPSHOT_MISSING,
    SNAPSHOT_RESIZED,
    SNAPSHOT_DIFFERENT,
} SnapshotOutcome;
extern const char *const SNAPSHOT_OUTCOME_NAMES[];

typedef struct {
    double tolerance;
    double outliers; // the share of pixels that may be
    bool alpha;
} SnapshotOptions;
extern const SnapshotOptions SNAPSHOT_DEFAULTS;

typedef struct {
    const char *test_path, *name;
    SnapshotOptions options;
    const Motion *motion; // NULL unless the picture is a sheet of frames
    DiskView *files;      // the test's
    bool update;          // save the picture if it does not match
    bool trust;           // write through links
} SnapshotDesc;

typedef struct {
    SnapshotOutcome outcome;
    Path expected, actual, heat; // the last two are empty unless they were written
    Comparison comparison;
    MotionVerdict frames;
    size_t allowed; // outliers
    Error message;  // why it does not match
} Snapshot;

Path snapshot_folder(const char *test_path);
CompareOptions snapshot_compare_options(SnapshotOptions options);

// Fails only if there is no outcome: on a bad name or picture, or a file that cannot be used.
bool snapshot_check(const SnapshotDesc *desc, const Image *picture, Snapshot *snapshot, Error *err);
