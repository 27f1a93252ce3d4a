#include "demos/gltf_writer.h"

#include "demos/scratch.h"

#include <stdio.h>
#include <string.h>

enum { ROOM = 2048 };

static struct {
    char bytes[ROOM], views[ROOM], accessors[ROOM];
    size_t size, count;
} file;

void gltf_add(const void *bytes, size_t size, const char *fields)
{
    const char *comma = file.count++ > 0 ? "," : "";
    assert_in_range(file.size + size, 0, ROOM);
    memcpy(file.bytes + file.size, bytes, size);
    (void)snprintf(strchr(file.views, '\0'), ROOM - strlen(file.views),
                   "%s{'buffer':0,'byteOffset':%zu,'byteLength':%zu}", comma, file.size, size);
    (void)snprintf(strchr(file.accessors, '\0'), ROOM - strlen(file.accessors), "%s{%s}", comma, fields);
    file.size += (size + 3) / 4 * 4;
}

void gltf_add_floats(const char *type, size_t count, const float *values, size_t size)
{
    char fields[128];
    (void)snprintf(fields, sizeof fields, "'bufferView':%zu,'componentType':5126,'type':'%s','count':%zu", file.count,
                   type, count);
    gltf_add(values, size, fields);
}

void gltf_begin(void)
{
    memset(&file, 0, sizeof file);
    GLTF_FLOATS("VEC3", 4, -1, 1, 0, -1, -1, 0, 1, 1, 0, 1, -1, 0);
    gltf_add((const uint8_t[]){0, 1, 2, 2, 1, 3}, 6, "'bufferView':1,'componentType':5121,'type':'SCALAR','count':6");
    GLTF_FLOATS("VEC2", 4, 0, 0, 0, 1, 1, 0, 1, 1);
}

const char *gltf_write(const char *format, ...)
{
    char members[ROOM];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(members, sizeof members, format, arguments);
    va_end(arguments);
    char json[4 * ROOM];
    (void)snprintf(json, sizeof json,
                   "{'asset':{'version':'2.0'},'buffers':[{'uri':'model.bin','byteLength':%zu}],'bufferViews':[%s],"
                   "'accessors':[%s],\n%s}",
                   file.size, file.views, file.accessors, members);
    for (char *quote = strchr(json, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    scratch_write_bytes("model.bin", file.bytes, ROOM);
    scratch_write("model.gltf", json);
    return "model.gltf";
}
