#include "base/sink.h"

enum {
    CHUNK_SIZE = 64 * 1024
};

static void pass_on(Sink *sink, size_t size)
{
    const Bytes bytes = {sink->buffer->str, size};
    if (sink->digest) {
        digest_add(sink->digest, bytes);
    }
    sink->pass_on(sink, bytes);
    g_string_erase(sink->buffer, 0, (gssize)size);
}

void sink_drain(Sink *sink)
{
    if (sink->pass_on && sink->buffer->len >= CHUNK_SIZE + SINK_TAIL) {
        pass_on(sink, sink->buffer->len - SINK_TAIL);
    }
}

void sink_flush(Sink *sink)
{
    if (sink->pass_on) {
        pass_on(sink, sink->buffer->len);
    }
}
