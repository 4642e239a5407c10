/* SPDX-License-Identifier: GPL-2.0 */
/* Reads YAML into jansson's values. Only a build with libyaml has it. */
#ifndef A4XX_REQUEST_YAML_H
#define A4XX_REQUEST_YAML_H

struct json_t;

/* Scalars become strings, or null. Reports its errors. The caller releases *@document. */
int yaml__load(const char *path, const char *text, struct json_t **document);

#endif
