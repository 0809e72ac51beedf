#include "player/player_state.h"

void player_log(Player *player, Event event) {
    Failure unused; // only a resize can fail
    event.tick = player->head.tick;
    journal_add(&player->journal, event);
    playhead_apply(&player->head, &event, &unused);
}

void player_log_view(Player *player) {
    if (!player->has_view || player->head.tick < player->journal.end) return;
    Orbit view = player->view, logged = player->head.orbit;
    if (view.yaw != logged.yaw || view.pitch != logged.pitch)
        player_log(player, (Event){.kind = EVENT_TURN, .values = {view.yaw, view.pitch}});
    if (view.zoom != logged.zoom)
        player_log(player, (Event){.kind = EVENT_ZOOM, .values = {view.zoom}});
    if (view.pan[0] != logged.pan[0] || view.pan[1] != logged.pan[1])
        player_log(player, (Event){.kind = EVENT_PAN, .values = {view.pan[0], view.pan[1]}});
    if (view.dolly != logged.dolly)
        player_log(player, (Event){.kind = EVENT_DOLLY, .values = {view.dolly}});
}

void player_watch(Player *player, const Playhead *head) {
    file_changes_free(&player->watch);
    file_changes_extend(&player->watch, scene_context(head->scene)->files);
    player->load = head == &player->head ? LOAD_ON_SHOW : LOAD_REJECTED;
    if (player->load == LOAD_REJECTED && player->head.scene)
        file_changes_also(&player->watch, scene_context(player->head.scene)->files);
}
