/* SPDX-License-Identifier: GPL-2.0 */
/* rocprofv3's job files, in JSON or YAML. */
#ifndef A4XX_REQUEST_JOB_FILE_H
#define A4XX_REQUEST_JOB_FILE_H

#include "request/request.h"

/* Tells them from a counter file of text by what they hold, since stdin has no name. */
bool job_file__is_one(const char *text);
int job_file__parse(struct request *request, const char *path, const char *text);

#endif
