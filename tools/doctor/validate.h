/* SPDX-License-Identifier: GPL-2.0 */
/* doctor --validate: tests the counters against work that is known. It needs libperf. */
#ifndef A4XX_DOCTOR_VALIDATE_H
#define A4XX_DOCTOR_VALIDATE_H

#include "doctor/doctor.h"

/* Opens and reads one event, which finds what no file shows, such as a security module. */
void try_counting(struct doctor *doctor);

/* What fails is a finding. Returns a negative errno if it could not go on to the end. */
int validate(struct doctor *doctor);

#endif
