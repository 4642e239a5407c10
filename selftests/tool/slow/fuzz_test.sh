#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Builds each target of selftests/tool/fuzz with libFuzzer, ASan and UBSan, and runs it from its seeds
# for FUZZ_SECONDS. An input that fails is kept in build/fuzz. ONLY names the targets to run.
# shellcheck source=selftests/lib.sh
. "$(dirname "$0")/../../lib.sh"

clang=$(command -v clang-19 || command -v clang)
build=$TOP/build/fuzz
cflags='-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all'

fuzz() {
	[ -n "$clang" ] || skip "needs clang"
	make -s -C "$TOP/tools" O="$build" CC="$clang" CFLAGS="$cflags -fsanitize=fuzzer-no-link" \
		NO_LIBPERF=1 NO_LIBBPF=1 NO_NCURSES=1 "$build/tools/liba4xx-perf.a"
	# shellcheck disable=SC2046,SC2086
	"$clang" -std=gnu11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 $cflags -fsanitize=fuzzer \
		-I"$TOP/tools" -I"$TOP/uapi" "$TOP/selftests/tool/fuzz/$1.c" \
		"$build/tools/liba4xx-perf.a" $(cat "$build/tools/libs") -o "$build/$1"

	# New inputs go in the first directory, so the seeds stay as they are.
	mkdir corpus
	"$build/$1" -seed=1 -max_total_time="${FUZZ_SECONDS:-8}" -timeout=30 -close_fd_mask=3 \
		-artifact_prefix="$build/$1-" corpus "$TOP/selftests/tool/fuzz/$1.seeds" 2>log ||
		fail "$(tail -n 60 log)"
	[ -n "$(ls corpus)" ] || fail "no input reached new code: $(tail -n 5 log)"
}

for source in "$TOP"/selftests/tool/fuzz/*.c; do
	target=$(basename "$source" .c)
	eval "$target() { fuzz $target; }"
	set -- "$@" "$target"
done
run_tests "$@"
