/* SPDX-License-Identifier: GPL-2.0 */
#ifndef A4XX_TEST_VIOLATIONS_H
#define A4XX_TEST_VIOLATIONS_H

#include "model.h"

/* How many violations of one kind a statement causes. They do not fail the run. */
#define violations_in(kind, statement)                                              \
	({                                                                          \
		uint32_t before = model_get(CONTROL_VIOLATIONS + VIOLATION_##kind); \
		model_set(CONTROL_TOLERATE, 1 << VIOLATION_##kind);                 \
		statement;                                                          \
		model_set(CONTROL_TOLERATE, 0);                                     \
		model_get(CONTROL_VIOLATIONS + VIOLATION_##kind) - before;          \
	})

#endif
