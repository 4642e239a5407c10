/* SPDX-License-Identifier: GPL-2.0 */
/* The subcommands. Each takes its own name as argv[0], and returns the exit status. */
#ifndef A4XX_CMD_COMMANDS_H
#define A4XX_CMD_COMMANDS_H

int cmd_list(int argc, char **argv);
int cmd_plan(int argc, char **argv);
int cmd_stat(int argc, char **argv);
int cmd_record(int argc, char **argv);
int cmd_top(int argc, char **argv);
int cmd_report(int argc, char **argv);
int cmd_diff(int argc, char **argv);
int cmd_doctor(int argc, char **argv);

#endif
