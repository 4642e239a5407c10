// SPDX-License-Identifier: GPL-2.0
#include <math.h>

#include "core/sample.h"

u64 count__estimate(const struct count *count)
{
	if (!count->running || count->running >= count->enabled)
		return count->running ? count->value : 0;
	return fmin(round((double)count->value * count->enabled / count->running), 0x1p63);
}
