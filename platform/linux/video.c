#include "video.h"

#include "common/clocks.h"
#include "headless.h"
#include "report.h"

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>
#include <unistd.h>

#define DEFAULT_LENGTH_S 10.0
#define PROGRESS_INTERVAL_S 0.2

/* Brightness goes straight to the stream. Colour follows it there, so it waits here. */
struct planes {
    FILE *stream;
    int width;
    uint8_t *luma_row;
    uint8_t *cb, *cr; /* where the next row of each goes */
};

/* The weights are those of ITU-R BT.601 for limited range, in 16 bits. */
static void to_luma(uint8_t *restrict luma, const uint8_t *restrict rgba, int width) {
    for (int x = 0; x < width; x++, rgba += 4)
        luma[x] =
            (uint8_t)((16829 * rgba[0] + 33039 * rgba[1] + 6416 * rgba[2] + (33 << 15)) >> 16);
}

static void add_chroma_row(struct planes *planes, const uint8_t *upper, const uint8_t *lower) {
    uint8_t *restrict cb = planes->cb, *restrict cr = planes->cr;
    const int width = planes->width;
    for (int x = 0; x < width; x += 2) {
        const int left = 4 * x, right = 4 * MIN(x + 1, width - 1);
        int sum[3];
        for (int c = 0; c < 3; c++)
            sum[c] = upper[left + c] + upper[right + c] + lower[left + c] + lower[right + c];
        *cb++ = (uint8_t)((-9714 * sum[0] - 19070 * sum[1] + 28784 * sum[2] + (257 << 17)) >> 18);
        *cr++ = (uint8_t)((28784 * sum[0] - 24103 * sum[1] - 4681 * sum[2] + (257 << 17)) >> 18);
    }
    planes->cb = cb;
    planes->cr = cr;
}

static bool put_rows(void *user, const uint8_t *rows, ptrdiff_t stride, int count,
                     struct error *error) {
    (void)error;
    struct planes *planes = user;
    for (int y = 0; y < count; y++) {
        to_luma(planes->luma_row, rows + y * stride, planes->width);
        fwrite(planes->luma_row, 1, (size_t)planes->width, planes->stream);
        if (y % 2 == 0)
            add_chroma_row(planes, rows + y * stride, rows + MIN(y + 1, count - 1) * stride);
    }
    return true;
}

static void write_header(FILE *stream, const struct capture *capture, double fps) {
    long denominator = 1;
    while (denominator < 1000000 && fabs(remainder(fps * (double)denominator, 1)) > 1e-6)
        denominator *= 10;
    fprintf(stream, "YUV4MPEG2 W%d H%d F%ld:%ld Ip A1:1 C420jpeg XCOLORRANGE=LIMITED\n",
            capture->width, capture->height, lround(fps * (double)denominator), denominator);
}

static void show_progress(int done, int count, double elapsed_s) {
    long left_s = lround(elapsed_s / done * (count - done));
    fprintf(stderr, "\rframe %d of %d, %ld:%02ld left\033[K", done, count, left_s / 60,
            left_s % 60);
}

bool video_write(FILE *stream, const struct capture *capture, const struct sources *sources,
                 struct error *error) {
    const struct settings *settings = &sources->settings;
    const int count =
        settings->frames ? settings->frames : (int)ceil(DEFAULT_LENGTH_S * settings->fps);
    const size_t plane_size =
        (size_t)((capture->width + 1) / 2) * (size_t)((capture->height + 1) / 2);
    uint8_t *chroma = malloc(2 * plane_size + (size_t)capture->width);
    if (!chroma)
        return error_out_of_memory(error);

    write_header(stream, capture, settings->fps);
    const bool on_terminal = isatty(STDERR_FILENO);
    double start_s = clock_steady_s(), shown_s = -INFINITY;
    bool done = true;
    for (int i = 0; i < count; i++) {
        struct planes planes = {stream, capture->width, chroma + 2 * plane_size, chroma,
                                chroma + plane_size};
        fputs("FRAME\n", stream);
        done = capture_frame(capture, headless_frame(sources, i / settings->fps), put_rows, &planes,
                             error);
        fwrite(chroma, 2, plane_size, stream);
        sources_shed(sources);
        if (!done || fflush(stream) != 0 || ferror(stream))
            break;
        report_under_way();
        if (on_terminal && clock_steady_s() > shown_s + PROGRESS_INTERVAL_S) {
            shown_s = clock_steady_s();
            show_progress(i + 1, count, shown_s - start_s);
        }
    }
    if (on_terminal)
        fputs("\r\033[K", stderr);
    free(chroma);
    return done;
}
