#include "support/picture.h"

#include "support/expect.h"

#include <stdlib.h>
#include <sys/param.h>

void picture_free(struct picture *picture) {
    test_free(picture->rgba);
    picture->rgba = NULL;
}

const uint8_t *picture_at(const struct picture *picture, int x, int y) {
    if (x < 0 || y < 0 || x >= picture->width || y >= picture->height)
        fail_msg("(%d, %d) is outside the picture", x, y);
    return picture->rgba + 4 * (y * picture->width + x);
}

double picture_grey(const struct picture *picture, int x, int y) {
    const uint8_t *pixel = picture_at(picture, x, y);
    return (pixel[0] + pixel[1] + pixel[2]) / 3.0;
}

static struct cupola_rect grown_to_hold(struct cupola_rect box, int x, int y) {
    if (box.width == 0)
        return (struct cupola_rect){x, y, 1, 1};
    int left = MIN(box.x, x), top = MIN(box.y, y);
    return (struct cupola_rect){left, top, MAX(box.x + box.width, x + 1) - left,
                                MAX(box.y + box.height, y + 1) - top};
}

struct picture_light picture_measure(const struct picture *picture, struct cupola_rect area,
                                     double floor) {
    if (area.width == 0)
        area = (struct cupola_rect){0, 0, picture->width, picture->height};
    struct picture_light light = {0};
    int count = 0;
    for (int y = MAX(area.y, 0); y < MIN(area.y + area.height, picture->height); y++) {
        for (int x = MAX(area.x, 0); x < MIN(area.x + area.width, picture->width); x++, count++) {
            double grey = picture_grey(picture, x, y);
            for (int i = 0; i < 3; i++)
                light.mean[i] += picture_at(picture, x, y)[i];
            light.peak = fmax(light.peak, grey);
            if (grey <= floor)
                continue;
            light.sum += grey - floor;
            light.x += (grey - floor) * (x + 0.5);
            light.y += (grey - floor) * (y + 0.5);
            light.lit_count++;
            light.bounds = grown_to_hold(light.bounds, x, y);
        }
    }
    assert_true(count > 0);
    for (int i = 0; i < 3; i++)
        light.mean[i] /= count;
    light.x = light.sum > 0 ? light.x / light.sum : NAN;
    light.y = light.sum > 0 ? light.y / light.sum : NAN;
    return light;
}

struct cupola_rect picture_around(double x, double y, int radius) {
    return (struct cupola_rect){(int)floor(x) - radius, (int)floor(y) - radius, 2 * radius + 1,
                                2 * radius + 1};
}

struct picture_difference picture_compare(const struct picture *whole, const struct picture *part,
                                          int x, int y) {
    struct picture_difference difference = {0};
    for (int row = 0; row < part->height; row++) {
        for (int column = 0; column < part->width; column++) {
            const uint8_t *a = picture_at(whole, x + column, y + row);
            const uint8_t *b = picture_at(part, column, row);
            for (int i = 0; i < 3; i++) {
                difference.largest = MAX(difference.largest, abs(a[i] - b[i]));
                difference.mean += abs(a[i] - b[i]);
            }
        }
    }
    difference.mean /= 3.0 * part->width * part->height;
    return difference;
}

struct picture picture_turn(const struct picture *picture) {
    int width = picture->height, height = picture->width;
    struct picture turned = {test_malloc((size_t)(4 * width * height)), width, height};
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            memcpy(turned.rgba + 4 * (y * width + x), picture_at(picture, y, width - 1 - x), 4);
    return turned;
}
