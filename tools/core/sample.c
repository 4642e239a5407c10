// SPDX-License-Identifier: GPL-2.0
#include <math.h>

#include "core/sample.h"

u64 count__scale_up(const struct count *count)
{
	return fmin(round((double)count->value * count->enabled / count->running), 0x1p63);
}
