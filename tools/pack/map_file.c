#include "map_file.h"

#include "imagery/pack.h"

#include <stdlib.h>
#include <string.h>
#include <vips/vips.h>

enum { STRIP_ROWS = 16, EVEREST_M = 8849 };

struct map_file {
    struct rows rows;
    const char *path;
    enum map_kind kind;
    VipsImage *image;
    VipsRegion *strip;
    int y;
    uint8_t *grey_row;
};

static bool unreadable(const char *path, struct error *error) {
    const char *cause = vips_error_buffer();
    return error_set(error, ERROR_DATA,
                     "%s is cut short or damaged (%.*s); download or export it again", path,
                     (int)strcspn(cause, "\n"), cause);
}

static bool check_size(const char *path, int width, int height, struct error *error) {
    if (width > PACK_MAX_WIDTH)
        return error_set(error, ERROR_DATA, "%s is %d pixels wide; scale it to %d or less", path,
                         width, PACK_MAX_WIDTH);
    /* Odd widths, and grids that hold both poles, are a pixel off. */
    if (llabs(width - 2LL * height) > 1 || width < 2)
        return error_set(error, ERROR_DATA,
                         "%s is %d x %d, not 2:1; use an equirectangular map of the whole Earth, "
                         "with no border",
                         path, width, height);
    return true;
}

static VipsImage *load(const char *path, struct error *error) {
    /* Through a source, because libvips takes brackets in a file's name for options. */
    VipsSource *source = vips_source_new_from_file(path);
    const char *loader = source ? vips_foreign_find_load_source(source) : NULL;
    VipsImage *image = NULL;
    if (loader) {
        /* libjpeg only warns of damage, while other formats warn of harmless things. */
        VipsFailOn fail_on = strstr(loader, "Jpeg") ? VIPS_FAIL_ON_WARNING : VIPS_FAIL_ON_ERROR;
        image = vips_image_new_from_source(source, "", "access", VIPS_ACCESS_SEQUENTIAL, "fail_on",
                                           fail_on, NULL);
    }
    VIPS_UNREF(source);
    if (!loader)
        error_set(error, ERROR_DATA,
                  "%s is not a picture, or is cut short; use a whole JPEG, PNG or TIFF map", path);
    else if (!image)
        unreadable(path, error);
    return image;
}

/* Takes the result of a libvips operation that has written `*next`. */
static bool step(struct map_file *map, int failed, VipsImage **next) {
    if (failed)
        return false;
    g_object_unref(map->image);
    map->image = *next;
    return true;
}

static bool convert(struct map_file *map, struct error *error) {
    VipsImage *next = NULL;
    VipsBandFormat format = map->image->BandFmt;
    if (map->image->Bands == 1 && format != VIPS_FORMAT_UCHAR && format != VIPS_FORMAT_USHORT) {
        if (map->kind != MAP_HEIGHT)
            return error_set(error, ERROR_DATA,
                             "%s holds measurements, not shades; export it with 8 or 16 bits",
                             map->path);
        int failed = vips_linear1(map->image, &next, 255.0 / EVEREST_M, 0.5, "uchar", TRUE, NULL);
        return step(map, failed, &next) || unreadable(map->path, error);
    }
    bool grey = map->image->Bands <= 2 && map->kind != MAP_COLOUR;
    VipsInterpretation space = grey ? VIPS_INTERPRETATION_B_W : VIPS_INTERPRETATION_sRGB;
    int bands = grey ? 1 : 3;
    bool ok = step(map, vips_colourspace(map->image, &next, space, NULL), &next);
    if (ok && map->image->Bands == bands + 1)
        ok = step(map, vips_flatten(map->image, &next, NULL), &next);
    ok = ok && step(map, vips_extract_band(map->image, &next, 0, "n", bands, NULL), &next) &&
         step(map, vips_cast_uchar(map->image, &next, NULL), &next);
    return ok || unreadable(map->path, error);
}

static uint8_t grey_of(const uint8_t *rgb, enum map_kind kind) {
    int luma = (77 * rgb[0] + 150 * rgb[1] + 29 * rgb[2] + 128) / 256; /* ITU-R BT.601 */
    /* Lights are white or warm. Ground with at most 3/4 as much red as blue goes out. */
    int light = rgb[0] - 3 * (rgb[2] - rgb[0]);
    return (uint8_t)(kind == MAP_LIGHTS ? VIPS_CLIP(0, light, luma) : luma);
}

static const uint8_t *map_next(struct rows *rows, struct error *error) {
    struct map_file *map = (struct map_file *)rows;
    int y = map->y++;
    VipsRect strip = {0, y, rows->size.width, VIPS_MIN(STRIP_ROWS, rows->size.height - y)};
    if (y % STRIP_ROWS == 0 && vips_region_prepare(map->strip, &strip) != 0) {
        unreadable(map->path, error);
        return NULL;
    }
    const uint8_t *row = VIPS_REGION_ADDR_TOPLEFT(map->strip) +
                         (size_t)(y % STRIP_ROWS) * VIPS_REGION_LSKIP(map->strip);
    if (map->image->Bands == rows->channels)
        return row;
    for (int x = 0; x < rows->size.width; x++, row += 3)
        map->grey_row[x] = grey_of(row, map->kind);
    return map->grey_row;
}

static void map_destroy(struct rows *rows) {
    struct map_file *map = (struct map_file *)rows;
    VIPS_UNREF(map->strip);
    VIPS_UNREF(map->image);
    free(map->grey_row);
    free(map);
}

struct rows *map_file_open(const char *path, enum map_kind kind, struct error *error) {
    struct map_file *map = allocate(sizeof *map, error);
    if (!map)
        return NULL;
    *map = (struct map_file){
        .rows = {.channels = kind == MAP_COLOUR ? 3 : 1, .next = map_next, .destroy = map_destroy},
        .path = path,
        .kind = kind,
        .image = load(path, error),
    };
    if (map->image && check_size(path, map->image->Xsize, map->image->Ysize, error) &&
        convert(map, error)) {
        map->rows.size = (struct size){map->image->Xsize, map->image->Ysize};
        map->strip = vips_region_new(map->image);
        map->grey_row = malloc((size_t)map->image->Xsize);
        if (map->strip && map->grey_row)
            return &map->rows;
        error_out_of_memory(error);
    }
    map_destroy(&map->rows);
    return NULL;
}
