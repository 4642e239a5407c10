/* SPDX-License-Identifier: GPL-2.0 */
/* A render target, and the name of its pixel format. */
#ifndef A4XX_PM4_FORMAT_H
#define A4XX_PM4_FORMAT_H

#include "util/base.h"

struct pm4_target {
	u16 width;
	u16 height;
	u8 color_format; /* 0 for none */
	u8 depth_format;
	u8 srgb;
	u8 padding;
};

/* That of the first colour buffer or, without one, of the depth buffer. */
const char *pm4_target__format(const struct pm4_target *target);

#endif
