#include "editor/remote.h"

#include "base/hash.h"
#include "base/memory.h"
#include "editor/osc.h"
#include "os/udp.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_PACKET = 1 << 16, MOST_PACKETS_AT_ONCE = 1024, MOST_WARNINGS = 32 };

struct Remote {
    Udp udp;
    Transport *transport; // while it polls
    Overrides changes;    // only the latest value of each counts
    uint64_t warned[MOST_WARNINGS];
    size_t warning_count;
    char packet[LARGEST_PACKET];
};

Remote *remote_open(const char *address, int port, Error *err) {
    Remote *remote = memory_zeroed(1, sizeof *remote);
    if (udp_open(&remote->udp, address, port, err)) return remote;
    free(remote);
    return NULL;
}

int remote_port(const Remote *remote) { return remote->udp.port; }

// Once for each subject, since a fader sends many messages a second.
static void warn(Remote *remote, const char *subject, Error *err) {
    uint64_t hash = hash_text(0, subject);
    for (size_t i = 0; i < remote->warning_count; i++)
        if (remote->warned[i] == hash) return;
    if (remote->warning_count == MOST_WARNINGS) return;
    remote->warned[remote->warning_count++] = hash;
    for (char *at = err->message; *at; at++)
        if ((unsigned char)*at < ' ' || *at == '\x7F') *at = '?';
    transport_announce(remote->transport, "warning: OSC: ", err->message);
}

// A slider stops at its ends, and at whole numbers if it counts.
static double as_a_slider_would(const Param *param, double value) {
    if (!isfinite(value)) return value;
    if (param->integer && param->step >= 1) value = round(value);
    return fmin(fmax(value, param->min), param->max);
}

// NULL if the message does not suit the parameter.
static const char *spell(const Param *param, const OscMessage *message, ParamText *room,
                         Error *err) {
    // The user's own text may name any file, which the scene may then read. A stranger's may not.
    if (param->type == PARAM_STRING && !param->choices) {
        error_set(err, "'%s' is free text, which OSC does not set; give it choices", param->name);
        return NULL;
    }
    if (message->text) return message->text;
    double numbers[OSC_MOST_NUMBERS] = {0};
    if (param->type == PARAM_BOOLEAN && message->count <= 1)
        return !message->count || message->numbers[0] >= 0.5 ? "true" : "false";
    for (int i = 0; param->type == PARAM_STRING && message->count == 1 && param->choices[i]; i++)
        if (message->numbers[0] == i) return param->choices[i];
    for (int i = 0; i < message->count; i++)
        numbers[i] = as_a_slider_would(param, message->numbers[i]);
    *room = param_format_numbers(numbers, message->count);
    return room->text;
}

static void take_message(void *data, const OscMessage *message) {
    Remote *remote = data;
    const Params *params = &scene_context(player_scene(remote->transport->player))->params;
    Error err;
    ParamText room;
    const Param *param = params_find(params, message->address + 1, &err);
    const char *text = param ? spell(param, message, &room, &err) : NULL;
    if (!text || !param_accepts(param, text, &err))
        warn(remote, message->address, &err);
    else if (!param->button || strcmp(text, "true") == 0) // its release must not undo its press
        overrides_set(&remote->changes, param->name, text);
}

bool remote_poll(Remote *remote, Transport *transport) {
    if (!remote || !player_scene(transport->player) || transport->test_writer) return false;
    // During a seek, a value would be taken to have held from the start. It waits.
    if (player_seeking(transport->player, NULL, NULL) && !transport->trying_params) return false;
    remote->transport = transport;
    int packets = 0;
    for (; packets < MOST_PACKETS_AT_ONCE; packets++) {
        ptrdiff_t size = udp_receive(&remote->udp, remote->packet, sizeof remote->packet);
        if (size < 0) break;
        Error err;
        if (!osc_read(remote->packet, (size_t)size, take_message, remote, &err))
            warn(remote, err.message, &err);
    }
    if (remote->changes.count)
        transport_set_params(transport, remote->changes.items, remote->changes.count);
    overrides_free(&remote->changes);
    return packets > 0;
}

void remote_close(Remote *remote) {
    if (!remote) return;
    udp_close(&remote->udp);
    free(remote);
}
