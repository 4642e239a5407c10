/* SPDX-License-Identifier: GPL-2.0 */
/* Why the kernel refused to open an event, and what to do about it. */
#ifndef A4XX_SOURCE_SYSTEM_REFUSAL_H
#define A4XX_SOURCE_SYSTEM_REFUSAL_H

/* Reports @err, a negative errno from perf_event_open(). Returns the error to pass up. */
int refusal__report(const char *event_name, int err);

#endif
