#include "seam.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BOLD_STEP = 48, ROWS_REMEMBERED = 12, SPREADS_PER_WIDTH = 256 };

struct seam {
    struct rows rows;
    struct rows *source;
    float steps[3]; /* from the right edge up to the left, averaged over recent rows */
    uint8_t row[];
};

static void brighten(uint8_t *value, float by) {
    *value = (uint8_t)fminf(fmaxf((float)*value + by + 0.5F, 0), 255);
}

static const uint8_t *seam_next(struct rows *rows, struct error *error) {
    struct seam *seam = (struct seam *)rows;
    const uint8_t *row = seam->source->next(seam->source, error);
    if (!row)
        return NULL;
    memcpy(seam->row, row, rows_stride(rows));
    int channels = rows->channels, spread = rows->size.width / SPREADS_PER_WIDTH;
    for (int c = 0; c < channels; c++) {
        uint8_t *left = seam->row + c, *right = left + rows_stride(rows) - channels;
        int step = abs(*left - *right) < BOLD_STEP ? *left - *right : 0;
        seam->steps[c] += ((float)step - seam->steps[c]) / ROWS_REMEMBERED;
        for (int x = 0; x < spread; x++, left += channels, right -= channels) {
            float share = seam->steps[c] / 2 * (1 - ((float)x + 0.5F) / (float)spread);
            brighten(left, -share);
            brighten(right, share);
        }
    }
    return seam->row;
}

static void seam_destroy(struct rows *rows) {
    rows_destroy(((struct seam *)rows)->source);
    free(rows);
}

struct rows *seam_mended(struct rows *source, struct error *error) {
    if (!source)
        return NULL;
    struct seam *seam = allocate(sizeof *seam + rows_stride(source), error);
    if (!seam) {
        rows_destroy(source);
        return NULL;
    }
    seam->rows = (struct rows){source->size, source->channels, seam_next, seam_destroy};
    seam->source = source;
    return &seam->rows;
}
