#include "writer.h"

#include "pyramid.h"
#include "tile_coder.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

struct writer {
    FILE *stream;
    const struct writer_desc *desc;
    struct pack pack;
    enum pack_layer_id current;
    struct pack_tile_record *index;
    uint8_t *code;
    int tile_count, tiles_done;
    uint64_t offset;
};

static bool cannot_write(struct error *error) {
    return error_set(error, ERROR_SYSTEM, "cannot write the pack: %s; make room or write elsewhere",
                     strerror(errno));
}

static bool put_bytes(struct writer *writer, const void *data, size_t size, struct error *error) {
    writer->offset += size;
    return fwrite(data, 1, size, writer->stream) == size || cannot_write(error);
}

/* Only level 0 is ever magnified much, so the others can bear twice the loss. */
static int quality_at(int level, int quality) {
    enum { FLOOR = 70 };
    if (level == 0 || quality <= FLOOR)
        return quality;
    return 2 * quality - 100 > FLOOR ? 2 * quality - 100 : FLOOR;
}

static bool put_tile(void *user, struct pack_tile_id id, const struct pixels *tile,
                     struct error *error) {
    struct writer *writer = user;
    const struct writer_desc *desc = writer->desc;
    int quality = quality_at(id.level, desc->layers[writer->current].quality);
    size_t size = tile_encode(tile, quality, writer->code, error);
    if (size == 0)
        return false;
    struct pack_tile_record *record =
        &writer->index[pack_tile_number(&writer->pack.layers[writer->current], id)];
    PACK_PUT(record->offset, writer->offset);
    PACK_PUT(record->size, size);
    PACK_PUT(record->checksum, pack_checksum((struct bytes){writer->code, size}));
    if (desc->progress)
        desc->progress((double)++writer->tiles_done / writer->tile_count);
    return put_bytes(writer, writer->code, size, error);
}

static void lay_out(struct writer *writer, struct pack_header *header) {
    for (enum pack_layer_id id = 0; id < PACK_LAYER_COUNT; id++) {
        const struct writer_layer *layer = &writer->desc->layers[id];
        if (!layer->map)
            continue;
        struct pack_level top = {layer->map->size.width, layer->map->size.height,
                                 writer->tile_count};
        writer->tile_count = pack_lay_out(&writer->pack.layers[id], id, top);
        PACK_PUT(header->layers[id].width, top.width);
        PACK_PUT(header->layers[id].height, top.height);
        PACK_PUT(header->layers[id].flags, layer->drifts ? PACK_FLAG_DRIFTS : 0);
    }
}

static bool finish(struct writer *writer, struct pack_header *header, struct error *error) {
    struct bytes index = {(const uint8_t *)writer->index,
                          (size_t)writer->tile_count * sizeof *writer->index};
    memcpy(header->magic, PACK_MAGIC, sizeof header->magic);
    PACK_PUT(header->version, PACK_VERSION);
    PACK_PUT(header->file_size, writer->offset + index.size);
    PACK_PUT(header->index_checksum, pack_checksum(index));
    PACK_PUT(header->checksum, pack_header_checksum(header));
    return put_bytes(writer, index.data, index.size, error) &&
           (fseek(writer->stream, 0, SEEK_SET) == 0 || cannot_write(error)) &&
           put_bytes(writer, header, sizeof *header, error);
}

bool writer_write(FILE *stream, const struct writer_desc *desc, struct error *error) {
    struct writer writer = {.stream = stream, .desc = desc};
    struct pack_header header = {0};
    lay_out(&writer, &header);
    if (writer.tile_count == 0)
        return error_set(error, ERROR_USAGE, "nothing to pack; name at least one map");
    writer.index = calloc((size_t)writer.tile_count, sizeof *writer.index);
    writer.code = malloc(TILE_CODE_LIMIT);

    bool ok = writer.index && writer.code ? put_bytes(&writer, &header, sizeof header, error)
                                          : error_out_of_memory(error);
    for (; writer.current < PACK_LAYER_COUNT; writer.current++) {
        struct rows *map = desc->layers[writer.current].map;
        if (ok && map)
            ok = pyramid_cut(&writer.pack.layers[writer.current], map,
                             (struct tile_sink){&writer, put_tile}, error);
        rows_destroy(map);
    }
    ok = ok && finish(&writer, &header, error);
    free(writer.index);
    free(writer.code);
    return ok;
}
