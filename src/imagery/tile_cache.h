/* Decoded tiles, the least recently used making way for new ones. Its memory is fixed, whatever
 * the size of the maps, and is enough for all the tiles under one row of the strip. */
#ifndef CUPOLA_IMAGERY_TILE_CACHE_H
#define CUPOLA_IMAGERY_TILE_CACHE_H

#include "imagery/pack.h"

struct tile_cache;

/* Returns null when out of memory. */
struct tile_cache *tile_cache_create(const struct host *host);
void tile_cache_destroy(struct tile_cache *cache);

/* The tile's pixels, good until the next call. One that does not decode is black for a while.
 * Layers are told apart by their address, so forget a layer before reusing its memory. */
const uint8_t *tile_cache_get(struct tile_cache *cache, const struct pack_layer *layer,
                              struct pack_tile_id id);

void tile_cache_forget(struct tile_cache *cache, const struct pack_layer *layer);

/* Whether any tile has failed to decode. The first failure is logged. */
bool tile_cache_met_damage(const struct tile_cache *cache);

#endif
