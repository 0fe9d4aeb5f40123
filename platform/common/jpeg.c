#include "jpeg.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

#include <jpeglib.h>

/* libjpeg reports a failure by calling a function that must not return. */
struct escape {
    struct jpeg_error_mgr manager;
    jmp_buf to;
};

static void escape_on_error(j_common_ptr codec) {
    longjmp(((struct escape *)codec->err)->to, 1);
}

/* A warning means damaged data, for which libjpeg would make up grey pixels. */
static void escape_on_warning(j_common_ptr codec, int level) {
    if (level < 0)
        escape_on_error(codec);
}

static struct jpeg_error_mgr *escape_init(struct escape *escape) {
    jpeg_std_error(&escape->manager);
    escape->manager.error_exit = escape_on_error;
    escape->manager.emit_message = escape_on_warning;
    return &escape->manager;
}

static J_COLOR_SPACE colour_space(const struct pixels *pixels) {
    if (pixels->channels == 1)
        return JCS_GRAYSCALE;
    return pixels->channels == 3 ? JCS_RGB : JCS_EXT_RGBA;
}

static JSAMPROW row_of(const struct pixels *pixels, JDIMENSION y) {
    return pixels->data + (size_t)y * (size_t)pixels->width * (size_t)pixels->channels;
}

static bool decompress(j_decompress_ptr codec, struct bytes jpeg, const struct pixels *out) {
    if (setjmp(((struct escape *)codec->err)->to))
        return false;
    jpeg_create_decompress(codec);
    jpeg_mem_src(codec, jpeg.data, jpeg.size);
    jpeg_read_header(codec, TRUE);
    if (codec->image_width != (JDIMENSION)out->width ||
        codec->image_height != (JDIMENSION)out->height || jpeg_has_multiple_scans(codec))
        return false;
    codec->out_color_space = colour_space(out);
    jpeg_start_decompress(codec);
    while (codec->output_scanline < codec->output_height)
        jpeg_read_scanlines(codec, &(JSAMPROW){row_of(out, codec->output_scanline)}, 1);
    return true;
}

bool jpeg_decode(void *user, struct bytes jpeg, const struct pixels *out) {
    (void)user;
    struct escape escape;
    struct jpeg_decompress_struct codec = {.err = escape_init(&escape)};
    bool decoded = decompress(&codec, jpeg, out);
    jpeg_destroy_decompress(&codec);
    return decoded;
}

struct jpeg_writer {
    struct jpeg_compress_struct codec;
    struct escape escape;
};

static bool start(struct jpeg_writer *writer, FILE *stream, const struct pixels *shape,
                  int quality) {
    j_compress_ptr codec = &writer->codec;
    codec->err = escape_init(&writer->escape);
    if (setjmp(writer->escape.to))
        return false;
    jpeg_create_compress(codec);
    jpeg_stdio_dest(codec, stream);
    codec->image_width = (JDIMENSION)shape->width;
    codec->image_height = (JDIMENSION)shape->height;
    codec->input_components = shape->channels;
    codec->in_color_space = colour_space(shape);
    jpeg_set_defaults(codec);
    jpeg_set_quality(codec, quality, TRUE);
    /* Halved colour would smear coasts, stars and city lights. */
    codec->comp_info[0].h_samp_factor = codec->comp_info[0].v_samp_factor = 1;
    /* Fitted Huffman tables save a tenth, but need the whole picture in memory twice more. */
    codec->optimize_coding = (int64_t)shape->width * shape->height <= 1 << 22;
    jpeg_start_compress(codec, TRUE);
    return true;
}

struct jpeg_writer *jpeg_writer_create(FILE *stream, const struct pixels *shape, int quality,
                                       struct error *error) {
    struct jpeg_writer *writer = calloc(1, sizeof *writer);
    if (writer && start(writer, stream, shape, quality))
        return writer;
    jpeg_writer_destroy(writer);
    error_out_of_memory(error);
    return NULL;
}

void jpeg_writer_destroy(struct jpeg_writer *writer) {
    if (writer)
        jpeg_destroy_compress(&writer->codec);
    free(writer);
}

bool jpeg_writer_put(void *user, const uint8_t *rows, ptrdiff_t stride, int count,
                     struct error *error) {
    struct jpeg_writer *writer = user;
    if (setjmp(writer->escape.to))
        return error_out_of_memory(error);
    for (int y = 0; y < count; y++)
        jpeg_write_scanlines(&writer->codec, &(JSAMPROW){(JSAMPROW)(rows + y * stride)}, 1);
    if (writer->codec.next_scanline == writer->codec.image_height)
        jpeg_finish_compress(&writer->codec);
    return true;
}

bool jpeg_encode(const struct pixels *in, int quality, uint8_t **data, size_t *size,
                 struct error *error) {
    char *buffer = NULL;
    FILE *stream = open_memstream(&buffer, size);
    if (!stream)
        return error_out_of_memory(error);
    struct jpeg_writer *writer = jpeg_writer_create(stream, in, quality, error);
    bool encoded =
        writer && jpeg_writer_put(writer, in->data, in->width * in->channels, in->height, error);
    jpeg_writer_destroy(writer);
    if (fclose(stream) != 0 || !encoded || !buffer) {
        free(buffer);
        return error_out_of_memory(error);
    }
    *data = (uint8_t *)buffer;
    return true;
}
