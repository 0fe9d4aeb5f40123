#include "settings/values.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

static void *member(const struct option_value *value, struct settings *settings) {
    return (char *)settings + value->option->offset;
}

bool value_refuse(const struct option_value *value, const char *wanted) {
    return error_set(value->error, ERROR_USAGE, "--%s takes %s, not '%.200s'", value->option->name,
                     wanted, value->text);
}

/* Which of the words, with | between them, `text` is; or -1. */
static int choose(const char *words, const char *text) {
    for (int index = 0; *words; index++) {
        size_t size = strcspn(words, "|");
        const char *at = words;
        if (strlen(text) == size && text_take(&at, text))
            return index;
        words += size + (words[size] == '|');
    }
    return -1;
}

bool value_is_no(const char *text) {
    return choose("no|false|off|0", text) >= 0;
}

static bool read_yes_or_no(const struct option_value *value, bool *yes) {
    if (choose("yes|true|on|1", value->text) < 0 && !value_is_no(value->text))
        return value_refuse(value, "yes or no");
    *yes = !value_is_no(value->text);
    return true;
}

bool value_switch(const struct option_value *value, struct settings *settings) {
    return read_yes_or_no(value, member(value, settings));
}

bool value_mode(const struct option_value *value, struct settings *settings) {
    enum mode mode = (enum mode)value->option->kind;
    bool yes = false;
    if (!read_yes_or_no(value, &yes))
        return false;
    if (yes || settings->mode == mode)
        settings->mode = yes ? mode : MODE_WINDOW;
    return true;
}

static bool read_in_range(const struct option_value *value, bool whole, double *number) {
    const struct option_row *option = value->option;
    double read = 0;
    if (text_to_number(value->text, &read) && read >= option->lowest && read <= option->highest &&
        (!whole || read == floor(read))) {
        *number = read;
        return true;
    }
    char wanted[128];
    const char *hint = whole ? ", in digits alone" : ", with a decimal point and no comma";
    snprintf(wanted, sizeof wanted, "a %snumber from %.10g to %.10g%s", whole ? "whole " : "",
             option->lowest, option->highest, strchr(value->text, ',') ? hint : "");
    return value_refuse(value, wanted);
}

bool value_number(const struct option_value *value, struct settings *settings) {
    return read_in_range(value, false, member(value, settings));
}

bool value_count(const struct option_value *value, struct settings *settings) {
    double number = 0;
    if (!read_in_range(value, true, &number))
        return false;
    *(int *)member(value, settings) = (int)number;
    return true;
}

static bool copy_text(const struct option_value *value, char *out, size_t size) {
    size_t length = strlen(value->text);
    if (length >= size)
        return error_set(value->error, ERROR_USAGE, "--%s takes at most %zu bytes; shorten it",
                         value->option->name, size - 1);
    memcpy(out, value->text, length + 1);
    return true;
}

bool value_text(const struct option_value *value, struct settings *settings) {
    return copy_text(value, member(value, settings), value->option->size);
}

bool value_output(const struct option_value *value, struct settings *settings) {
    static const enum output_format formats[] = {OUTPUT_PNG, OUTPUT_JPEG, OUTPUT_JPEG, OUTPUT_Y4M};
    const char *ending = strcmp(value->text, "-") == 0 ? ".y4m" : strrchr(value->text, '.');
    int index = ending ? choose(".png|.jpg|.jpeg|.y4m", ending) : -1;
    if (index < 0)
        return value_refuse(value, "a name that ends in .png, .jpg or .y4m, or - to pipe video");
    if (!value_text(value, settings))
        return false;
    settings->output_format = formats[index];
    return true;
}

bool value_imagery(const struct option_value *value, struct settings *settings) {
    int count = value->is_first ? 0 : settings->imagery_count;
    if (count == SETTINGS_MAX_IMAGERY)
        return error_set(value->error, ERROR_USAGE, "--imagery may be given at most %d times",
                         SETTINGS_MAX_IMAGERY);
    if (!copy_text(value, settings->imagery[count], sizeof settings->imagery[count]))
        return false;
    settings->imagery_count = count + 1;
    return true;
}

static bool take_side(const char **cursor, int *side_px) {
    text_skip_spaces(cursor);
    bool read = text_take_digits(cursor, 1, 9, side_px);
    text_skip_spaces(cursor);
    return read && *side_px >= 1 && *side_px <= SETTINGS_MAX_SIDE_PX;
}

bool value_size(const struct option_value *value, struct settings *settings) {
    const char *at = value->text;
    int width = 0, height = 0;
    if (!take_side(&at, &width) || !(text_take(&at, "x") || text_take(&at, "×")) ||
        !take_side(&at, &height) || *at)
        return value_refuse(value, "a size such as 1920x1080, from 1 to 16384 a side");
    settings->width_px = width;
    settings->height_px = height;
    return true;
}

bool value_rotate(const struct option_value *value, struct settings *settings) {
    int quarters = choose(value->option->choices, value->text);
    if (quarters < 0)
        return value_refuse(value, "0, 90, 180 or 270");
    settings->rotate_deg = 90 * quarters;
    return true;
}

bool value_air(const struct option_value *value, struct settings *settings) {
    int index = choose(value->option->choices, value->text);
    if (index < 0)
        return value_refuse(value, "scatter or fog");
    settings->air = (enum air_model)index;
    return true;
}

static bool refuse_layer(const struct option_value *value, const char *word) {
    for (const char *at = value->option->choices; *at;) {
        char layer[16];
        size_t size = strcspn(at, "|");
        snprintf(layer, sizeof layer, "%.*s", (int)size, at);
        if (text_slips(word, layer) != TEXT_FAR)
            return error_set(value->error, ERROR_USAGE,
                             "--layers has no layer '%s'; did you mean %s?", word, layer);
        at += size + (at[size] == '|');
    }
    return error_set(value->error, ERROR_USAGE, "--layers has no layer '%s'; choose from %s", word,
                     value->option->choices);
}

bool value_layers(const struct option_value *value, struct settings *settings) {
    unsigned layers = settings->layers, named = settings->layers_named;
    const char *at = value->text + strspn(value->text, ", ");
    bool is_exact = *at != '+' && *at != '-';
    if (is_exact) {
        layers = 0;
        named = ~0U;
    }
    do {
        bool off = *at == '-', has_sign = off || *at == '+';
        if (has_sign == is_exact)
            return value_refuse(value, "either a list such as ground,air or changes such as "
                                       "+craft,-clouds");
        at += has_sign;
        char word[40];
        size_t size = strcspn(at, ", ");
        snprintf(word, sizeof word, "%.*s", (int)size, at);
        int index = choose(value->option->choices, word);
        if (index < 0)
            return refuse_layer(value, word);
        layers = off ? layers & ~(1U << index) : layers | 1U << index;
        named |= 1U << index;
        at += size + strspn(at + size, ", ");
    } while (*at);
    settings->layers = layers;
    settings->layers_named = named;
    return true;
}
