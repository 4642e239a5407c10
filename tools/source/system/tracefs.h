/* SPDX-License-Identifier: GPL-2.0 */
/* The numbers and layouts of the kernel's tracepoints. */
#ifndef A4XX_SOURCE_SYSTEM_TRACEFS_H
#define A4XX_SOURCE_SYSTEM_TRACEFS_H

/* These print nothing, and return a negative errno on failure. @event is "system/name". */

/* As perf does, mounts tracefs where no init system has. */
int tracefs__ensure_mounted(void);
int tracefs__id(const char *event);
int tracefs__field_offset(const char *event, const char *field);

#endif
