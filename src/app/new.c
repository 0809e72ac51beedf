#include "app/commands.h"
#include "base/memory.h"
#include "base/quote.h"
#include "os/bundle.h"
#include "os/output.h"
#include "scene/locate.h"
#include "window/platform.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { LARGEST_FILE = 1 << 30 };

typedef struct {
    char *name;   // within the new folder
    char *source; // a file to copy, or NULL
    char *text;   // what it holds otherwise
} Entry;

// All is planned before anything is written, so that a clash leaves the folder as it was.
typedef struct {
    Entry *entries;
    size_t count, capacity;
    Path scene; // the file that the scene starts in, within the new folder
} Plan;

static void plan_add(Plan *plan, const char *name, const char *source, const char *text) {
    for (size_t i = 0; i < plan->count; i++)
        if (strcmp(plan->entries[i].name, name) == 0) return;
    plan->entries = memory_grow(plan->entries, plan->count, &plan->capacity, sizeof(Entry));
    plan->entries[plan->count++] =
        (Entry){memory_copy_text(name), source ? memory_copy_text(source) : NULL,
                text ? memory_copy_text(text) : NULL};
}

static void plan_free(Plan *plan) {
    for (size_t i = 0; i < plan->count; i++) {
        free(plan->entries[i].name);
        free(plan->entries[i].source);
        free(plan->entries[i].text);
    }
    free(plan->entries);
}

// Leaves out hidden files, and links, which could lead anywhere.
static bool plan_folder(Plan *plan, const char *root, const char *within, Error *err) {
    Path folder = path_join(root, within);
    DIR *directory = opendir(folder.text);
    if (!directory) return error_set(err, "cannot read '%s': %s", folder.text, strerror(errno));
    bool ok = true;
    for (const struct dirent *entry; ok && (entry = readdir(directory));) {
        Path name = path_join(within, entry->d_name), source = path_join(root, name.text);
        struct stat status;
        if (entry->d_name[0] == '.' || lstat(source.text, &status) != 0) continue;
        if (S_ISDIR(status.st_mode))
            ok = plan_folder(plan, root, name.text, err);
        else if (S_ISREG(status.st_mode))
            plan_add(plan, name.text, source.text, NULL);
        else
            fprintf(stderr, "rainbox: not copying '%s', which is no plain file\n", source.text);
    }
    closedir(directory);
    return ok;
}

// A lone file may share its folder with anything, so only what it reads there goes with it.
static bool plan_lone_file(Plan *plan, const Arguments *arguments, const char *path, Error *err) {
    if (locate_is_shader(path)) plan->scene = path_from(path_name(path));
    plan_add(plan, plan->scene.text, path, NULL);
    if (!platform_open_headless(err)) return false;
    Player *player = player_create(&(PlayerDesc){.path = path, .settings = arguments->settings});
    Failure failure;
    bool ok = player_start(player, &failure) && player_seek(player, 1, &failure) &&
              player_draw(player, (Frame){0}, &failure);
    if (!ok) *err = failure.error;

    Path folder = path_folder(path);
    size_t skipped = strcmp(folder.text, ".") == 0 ? 0 : strlen(folder.text) + 1;
    DiskView *files = ok ? scene_context(player_scene(player))->files : NULL;
    for (size_t i = 0; ok && i < disk_view_count(files); i++) {
        const char *source = disk_view_path(files, i);
        if (strlen(source) <= skipped || strcmp(source, path) == 0) continue;
        const char *name = source + skipped;
        bool inside = strcmp(path_join(folder.text, name).text, source) == 0 && name[0] != '/' &&
                      !strstr(name, "../");
        Path found;
        Error ignored;
        if (inside && disk_view_find(files, ".", source, &found, &ignored))
            plan_add(plan, name, found.text, NULL);
    }
    player_destroy(player);
    platform_close();
    return ok;
}

static void plan_extras(Plan *plan) {
    Buffer text = {0};
    buffer_add_text(&text, "{\n  \"runtime.version\": \"Lua 5.4\",\n  \"workspace.library\": [");
    quote_json(&text, bundle_path("scripts").text);
    buffer_add_text(&text, "],\n  \"workspace.checkThirdParty\": false,\n"
                           "  \"diagnostics.disable\": [\"duplicate-set-field\"]\n}\n");
    plan_add(plan, ".luarc.json", NULL, buffer_text(&text));

    buffer_truncate(&text, 0);
    buffer_add_text(&text, "-- Run this with `rainbox test`.\n\n"
                           "fx.test(\"the scene runs for a second and draws\", function(t)\n"
                           "  local scene = t:open(");
    quote_lua(&text, plan->scene.text);
    buffer_add_text(&text, ", { size = { 320, 180 } })\n"
                           "  scene:step(60)\n"
                           "  t:equal({ scene:image():size() }, { 320, 180 })\n"
                           "  -- To keep a look that you like, add this line and run"
                           " `rainbox test --update` once:\n"
                           "  -- t:snapshot(scene, \"one-second\")\n"
                           "end)\n");
    plan_add(plan, "main_test.lua", NULL, buffer_text(&text)); // unless the scene brought its own
    buffer_free(&text);
}

static bool check_free(const Plan *plan, const char *folder, Error *err) {
    for (size_t i = 0; i < plan->count; i++) {
        Path path = path_join(folder, plan->entries[i].name);
        struct stat status;
        if (lstat(path.text, &status) == 0)
            return error_set(err, "'%s' exists already, so nothing was written", path.text);
    }
    return true;
}

static bool write_entry(const Entry *entry, const char *folder, Error *err) {
    Path path = path_join(folder, entry->name);
    Buffer contents = {0};
    if (entry->text) buffer_add_text(&contents, entry->text);
    bool ok = (!entry->source || file_read(entry->source, LARGEST_FILE, &contents, err)) &&
              output_make_folder(path_folder(path.text).text, err) &&
              output_save_new(path.text, buffer_text(&contents), contents.size, err);
    buffer_free(&contents);
    return ok;
}

static void print_command(const char *command, const char *path, const char *purpose) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./";
    const char *quote = path[strspn(path, plain)] ? "'" : "";
    printf("  rainbox %-4s %s%s", command, quote, path[0] == '-' ? "./" : "");
    for (const char *c = path; *c; c++) printf(*c == '\'' ? "'\\'%c" : "%c", *c);
    printf("%s    # %s\n", quote, purpose);
}

int command_new(const Arguments *arguments) {
    const char *folder = arguments->operands[0];
    Path source = bundle_path("scripts/template/main.lua");
    Error err;
    if (arguments->from && !locate_scene(arguments->from, ".", &source, &err))
        return report_error(&err, STATUS_USAGE);

    Plan plan = {.scene = path_from("main.lua")};
    bool ok = strcmp(path_name(source.text), "main.lua") == 0
                  ? plan_folder(&plan, path_folder(source.text).text, ".", &err)
                  : plan_lone_file(&plan, arguments, source.text, &err);
    plan_extras(&plan);
    ok = ok && check_free(&plan, folder, &err);
    for (size_t i = 0; ok && i < plan.count; i++) ok = write_entry(&plan.entries[i], folder, &err);
    if (ok) {
        bool is_shader = locate_is_shader(plan.scene.text);
        printf("Made %zu files in %s. Next:\n", plan.count, folder);
        print_command("run", is_shader ? path_join(folder, plan.scene.text).text : folder,
                      "edit and save while it runs");
        print_command("test", folder, "check it");
    }
    plan_free(&plan);
    return ok ? STATUS_OK : report_error(&err, STATUS_FAILED);
}
