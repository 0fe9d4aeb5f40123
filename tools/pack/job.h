/* What cupola-pack makes of each map: from files to a finished pack. */
#ifndef CUPOLA_PACK_JOB_H
#define CUPOLA_PACK_JOB_H

#include "imagery/pack.h"

#include <stdio.h>

struct job {
    const char *paths[PACK_LAYER_COUNT]; /* null for none; the sea comes from day and water */
    bool clouds_drift;
    int quality; /* JPEG's, 1 to 100 */
    void (*progress)(double done);
};

/* Opens and checks every map before it writes to `stream`. */
bool job_run(const struct job *job, FILE *stream, struct error *error);

#endif
