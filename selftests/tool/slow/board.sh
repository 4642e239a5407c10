# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash

# with_board FUNCTION [ARGUMENT]...: the board's functions set shell options of their own.
with_board() (
	# shellcheck source=/dev/null
	. "$TOP/selftests/board/lib/all.sh"
	"$@"
)
