/* SPDX-License-Identifier: GPL-2.0 */
/* The names of pixel formats. */
#ifndef A4XX_PM4_FORMAT_H
#define A4XX_PM4_FORMAT_H

#include "pm4/decoder.h"

/* That of the first colour buffer or, without one, of the depth buffer. */
const char *pm4_target__format(const struct pm4_target *target);

#endif
