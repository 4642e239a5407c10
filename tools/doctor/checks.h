/* SPDX-License-Identifier: GPL-2.0 */
/* The checks of plain "doctor". They only read files. */
#ifndef A4XX_DOCTOR_CHECKS_H
#define A4XX_DOCTOR_CHECKS_H

#include "doctor/doctor.h"
#include "doctor/system.h"

/* Returns whether there is an enabled GPU that the module supports. */
bool check_device_tree(struct doctor *doctor, const struct system *system);
void check_gpu_driver(struct doctor *doctor, const struct system *system, bool has_gpu);
void check_kernel(struct doctor *doctor, const struct system *system);
void check_module(struct doctor *doctor, const struct system *system, bool has_gpu);
void check_permissions(struct doctor *doctor, const struct system *system);
void check_bpf(struct doctor *doctor, const struct system *system);

#endif
