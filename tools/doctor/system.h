/* SPDX-License-Identifier: GPL-2.0 */
/* The system under examination: the running one, or a copy of its files below a directory. */
#ifndef A4XX_DOCTOR_SYSTEM_H
#define A4XX_DOCTOR_SYSTEM_H

#include <glob.h>

#include "util/base.h"

#define DEVICE_TREE "/sys/firmware/devicetree/base"

struct system {
	const char *root; /* "" for the running system */
	char release[128];
	char *config; /* the kernel's, or NULL if it cannot be found */
};

void system__init(struct system *system, const char *root);
void system__exit(struct system *system);

/* These take absolute paths, and put the root before them. */

__printf(2, 3) bool system__has(const struct system *system, const char *pattern, ...);
/* The paths found start with the root. The caller calls globfree(), even if there are none. */
size_t system__glob(const struct system *system, const char *pattern, glob_t *found);
/* The file's first line, or "" if it cannot be read. */
const char *system__line(const struct system *system, const char *path, char *line, size_t size);
/* The whole file with a NUL after it, or NULL. The caller frees it. @len may be NULL. */
char *system__read(const struct system *system, const char *path, size_t *len);

/* Whether CONFIG_@name is y or m. Needs system->config. */
bool system__option(const struct system *system, const char *name);
/* Whether this process has a capability in effect. */
bool system__capable(const struct system *system, unsigned int capability);

#endif
