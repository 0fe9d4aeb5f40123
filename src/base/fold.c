#include "base/fold.h"

#include "base/bytes.h"
#include "base/text.h"

#include <string.h>

/* The plain letter for each code point from `first` on. A capital stands for two letters. */
static const struct {
    uint32_t first;
    const char *letters;
} blocks[] = {
    {0x00c0, "aaaaaaAceeeeiiiidnooooo ouuuuyTSaaaaaaAceeeeiiiidnooooo ouuuuyTy"
             "aaaaaaccccccccddddeeeeeeeeeegggggggghhhhiiiiiiiiiiIIjjkkklllllll"
             "lllnnnnnnnnnooooooOOrrrrrrssssssssttttttuuuuuuuuuuuuwwyyyzzzzzzs"},
    {0x01a0, "oo"},
    {0x01af, "uu"},
    {0x0218, "sstt"},
    {0x1ea0, "aaaaaaaaaaaaaaaaaaaaaaaaeeeeeeeeeeeeeeeeiiiioooooooooooooooooooo"
             "oooouuuuuuuuuuuuuuyyyyyyyy"},
};

/* A space for punctuation, and 0 for an accent on its own. */
static char plain_letter(uint32_t code) {
    if (code < 0x80) {
        char c = text_lower((char)code);
        return (char)((c >= 'a' && c <= 'z') || text_is_digit(c) ? c : ' ');
    }
    if (code >= 0x300 && code < 0x370)
        return 0;
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        if (code - blocks[i].first < strlen(blocks[i].letters))
            return blocks[i].letters[code - blocks[i].first];
    bool is_mark = code < 0xc0 || (code >= 0x2b0 && code < 0x300) || (code >> 8) == 0x20;
    return is_mark ? ' ' : '?';
}

void fold_words(const char *text, char *out, size_t size) {
    static const char pairs[] = "AaeOoeSssTthIij";
    size_t length = 0;
    while (*text && length + 2 < size) {
        char letter = plain_letter(text_take_character(&text));
        const char *pair = letter != text_lower(letter) ? strchr(pairs, letter) : NULL;
        if (pair) {
            out[length++] = pair[1];
            out[length++] = pair[2];
        } else if (letter && (letter != ' ' || (length > 0 && out[length - 1] != ' '))) {
            out[length++] = letter;
        }
    }
    if (length > 0 && out[length - 1] == ' ')
        length--;
    out[length] = '\0';
}
